"""Spine exports of the templates of an earlier checkout, which EMBERSTAGE_RELEASE names: its own beside ours."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import emberstage
from app.effect.loading import open_project, template_names
from app.record.requests import preset_requests
from app.skeleton.reading.document import read_document
from app.skeleton.writing.binary import write_binary

JSON_TARGET, BINARY_TARGET, PAGE = 3, 10, 2048
_THEIRS = """
import emberstage, json, sys
report = emberstage.load(sys.argv[1]).record(sys.argv[2], "spine")
(size,) = (size for file, size in report.files.items() if file.suffix == ".json")
print(json.dumps([size, report.bytes, report.texture_bytes, any("frame sequence" in note for note in report.notes)]))
"""


class Export(NamedTuple):
    """In bytes."""

    skeleton: int
    files: int
    texture: int


class Comparison(NamedTuple):
    name: str
    had_frames: bool
    theirs: Export
    text: Export
    binary: Export
    parts: list[int]
    """Of the binary file: before any key, bones' keys, slots' keys, and all other keys."""

    @property
    def missed(self) -> list[str]:
        targets = (("JSON", self.text, JSON_TARGET), (".skel", self.binary, BINARY_TARGET))
        return [name for name, ours, target in targets if ours.skeleton * target > self.theirs.skeleton]


def _parts(file: Path) -> list[int]:
    document = read_document(file.read_bytes())

    def size(*sections: str) -> int:
        kept = {name: {key: own[key] for key in sections if key in own} for name, own in document["animations"].items()}
        return len(write_binary(document | {"animations": kept}))

    sizes = [0, size(), size("bones"), size("bones", "slots"), file.stat().st_size]
    return [after - before for before, after in pairwise(sizes)]


def _compare(release: Path, file: Path, folder: Path) -> Comparison:
    """Both export the same file, at the default errors."""
    effect, ours = emberstage.load(file), []
    command = [sys.executable, "-c", _THEIRS, str(file), str(folder / "theirs" / effect.name)]
    printed = subprocess.run(command, cwd=release, check=True, capture_output=True).stdout
    *theirs, had_frames = json.loads(printed.splitlines()[-1])
    for ending in ("json", "skel"):
        report = effect.record(folder / ending / effect.name, "spine", binary=ending == "skel")
        written = report.out / f"{effect.name}.{ending}"
        ours.append(Export(written.stat().st_size, report.bytes, report.texture_bytes))
    return Comparison(effect.name, had_frames, Export(*theirs), ours[0], ours[1], _parts(written))


def _row(cells: Sequence[object]) -> None:
    print(f"{cells[0]:<28}" + "".join(f"{cell:>15{',' * isinstance(cell, int)}}" for cell in cells[1:]), flush=True)


def _sizes(release: Path, folder: Path) -> None:
    """Sizes depend on no machine."""
    print(f"Targets: JSON {JSON_TARGET} times and .skel {BINARY_TARGET} times smaller than the release's JSON.")
    print("* The release kept a part in a frame sequence, whose bytes are in its pages and not in its JSON.")
    _row(["Bytes", "JSON then", "JSON", "times", ".skel", "times", "missed"])
    found = []
    for file in sorted((release / "assets/templates").glob("*.ember.yaml")):
        found.append(one := _compare(release, file, folder))
        then = one.theirs.skeleton
        sizes = [cell for own in (one.text, one.binary) for cell in (own.skeleton, f"{then / own.skeleton:.2f}")]
        _row([one.name + "*" * one.had_frames, then, *sizes, ", ".join(one.missed)])
    for name in ("JSON", ".skel"):
        print(f"{name}: {sum(name not in one.missed for one in found)} of {len(found)} meet the target.")
    print(
        "\nThose marked * by all of their files, ours with a .skel, and by texture memory. This excuses no miss above."
    )
    _row(["Bytes", "files then", "files", "times", "texture then", "texture", "times", "grew"])
    for one in (one for one in found if one.had_frames):
        pairs = {"files": (one.theirs.files, one.binary.files), "texture": (one.theirs.texture, one.binary.texture)}
        cells = [cell for then, now in pairs.values() for cell in (then, now, f"{then / now:.2f}")]
        _row([one.name, *cells, ", ".join(name for name, (then, now) in pairs.items() if now > then)])
    print("\nWhat is in each .skel that misses.")
    _row(["Bytes", "target", "before any key", "bones' keys", "slots' keys", "other keys"])
    for one in (one for one in found if ".skel" in one.missed):
        _row([one.name, one.theirs.skeleton // BINARY_TARGET, *one.parts])


def _pages(folder: Path) -> bool:
    print(f"\nThe Spine presets of today's templates. Target: one page of {PAGE} px.")
    _row(["", "skeleton bytes", "pages", "largest side", "missed"])
    fit = True
    for opened in (open_project(f"template:{name}") for name in template_names()):
        names = [preset.name for preset in opened.project.exports if preset.format == "spine"]
        for request in preset_requests(opened, folder / opened.name, names) if names else ():
            report = request.run()
            size = sum(size for file, size in report.files.items() if file.suffix in (".json", ".skel"))
            side = max(map(max, report.pages))
            fit &= (fits := len(report.pages) == 1 and side <= PAGE)
            _row([f"{opened.name}/{request.out.name}", size, len(report.pages), side, "" if fits else "page"])
    return fit


def run() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        if release := os.environ.get("EMBERSTAGE_RELEASE"):
            _sizes(Path(release).resolve(), Path(folder))
        else:
            print(
                "Sizes are skipped. Run `git worktree add ../release a518b83`, and set EMBERSTAGE_RELEASE=../release."
            )
        return _pages(Path(folder))
