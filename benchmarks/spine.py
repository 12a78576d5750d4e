"""Spine exports of the templates of an earlier checkout, which EMBERSTAGE_RELEASE names: its own beside ours."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import emberstage
from app.effect.loading import open_project, template_names
from app.record.requests import preset_requests
from app.skeleton.reading.document import read_document
from app.skeleton.writing.binary import write_binary

JSON_TARGET, BINARY_TARGET, PAGE = 3, 10, 2048
WIDER = 1, 2, 4, 8, 16
"""Position errors, in pixels, that a binary file which misses its target is tried at."""
_THEIRS = """
import emberstage, json, sys
report = emberstage.load(sys.argv[1], json.loads(sys.argv[3])).record(sys.argv[2], "spine")
(size,) = (size for file, size in report.files.items() if file.suffix == ".json")
filmed = [note.split(":")[0] for note in report.notes if "frame sequence" in note]
print(json.dumps([size, report.bytes, report.texture_bytes, filmed]))
"""


class Export(NamedTuple):
    """In bytes."""

    skeleton: int
    files: int
    texture: int


class Comparison(NamedTuple):
    name: str
    filmed: list[str]
    """The nodes that the release kept in frame sequences."""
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


def _ours(file: Path, folder: Path, changes: dict[str, bool], **options: Any) -> tuple[Export, Path]:
    effect = emberstage.load(file, changes)
    report = effect.record(tempfile.mkdtemp(dir=folder), "spine", **options)
    (written,) = (each for each in report.files if each.suffix in (".json", ".skel"))
    return Export(written.stat().st_size, report.bytes, report.texture_bytes), written


def _compare(release: Path, file: Path, folder: Path, without: Sequence[str] = ()) -> Comparison:
    """Both export the same file, at the default errors."""
    changes = {f"{node}.enabled": False for node in without}
    command = [sys.executable, "-c", _THEIRS, str(file), tempfile.mkdtemp(dir=folder), json.dumps(changes)]
    printed = subprocess.run(command, cwd=release, check=True, capture_output=True).stdout
    *theirs, filmed = json.loads(printed.splitlines()[-1])
    (text, _), (binary, written) = (_ours(file, folder, changes, binary=each) for each in (False, True))
    return Comparison(file.name.split(".")[0], filmed, Export(*theirs), text, binary, _parts(written))


def _error_that_meets(file: Path, folder: Path, one: Comparison) -> str:
    target = one.theirs.skeleton // BINARY_TARGET
    # Where the bones, slots and attachments alone are too many bytes, no key can help.
    for error in WIDER if one.parts[0] <= target else ():
        if _ours(file, folder, {}, binary=True, position_error=error)[0].skeleton <= target:
            return f"{error} px"
    return f"over {WIDER[-1]} px" if one.parts[0] <= target else ""


def _row(cells: Sequence[object]) -> None:
    print(f"{cells[0]:<28}" + "".join(f"{cell:>15{',' * isinstance(cell, int)}}" for cell in cells[1:]), flush=True)


def _ratios(one: Comparison, mark: str = "") -> None:
    then = one.theirs.skeleton
    sizes = [cell for own in (one.text, one.binary) for cell in (own.skeleton, f"{then / own.skeleton:.2f}")]
    _row([one.name + mark, then, *sizes, ", ".join(one.missed)])


def _sizes(release: Path, folder: Path) -> bool:
    """Sizes depend on no machine."""
    print(f"Targets: JSON {JSON_TARGET} times and .skel {BINARY_TARGET} times smaller than the release's JSON.")
    print("* The release kept a part in a frame sequence, whose bytes are in its pages and not in its JSON.")
    _row(heads := ["Bytes", "JSON then", "JSON", "times", ".skel", "times", "missed"])
    found, files = [], {file.name.split(".")[0]: file for file in sorted(release.glob("assets/templates/*.ember.yaml"))}
    for file in files.values():
        found.append(one := _compare(release, file, folder))
        _ratios(one, "*" * bool(one.filmed))
    for name in ("JSON", ".skel"):
        print(f"{name}: {sum(name not in one.missed for one in found)} of {len(found)} meet the target.")
    print(
        "\nThose marked * by all of their files, ours with a .skel, and by texture memory. This excuses no miss above."
    )
    _row(["Bytes", "files then", "files", "times", "texture then", "texture", "times", "grew"])
    for one in (one for one in found if one.filmed):
        pairs = {"files": (one.theirs.files, one.binary.files), "texture": (one.theirs.texture, one.binary.texture)}
        cells = [cell for then, now in pairs.values() for cell in (then, now, f"{then / now:.2f}")]
        _row([one.name, *cells, ", ".join(name for name, (then, now) in pairs.items() if now > then)])
    print("\nThose marked * that miss, without the nodes that the release kept in frames. Nor does this.")
    _row(heads)
    for one in (one for one in found if one.filmed and one.missed):
        _ratios(_compare(release, files[one.name], folder, one.filmed))
    print("\nWhat is in each .skel that misses, and the position error at which it would not.")
    _row(["Bytes", "target", "before any key", "bones' keys", "slots' keys", "other keys", "met at"])
    for one in (one for one in found if ".skel" in one.missed):
        met = _error_that_meets(files[one.name], folder, one)
        _row([one.name, one.theirs.skeleton // BINARY_TARGET, *one.parts, met])
    return not any(one.missed for one in found)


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
        are_small = True
        if release := os.environ.get("EMBERSTAGE_RELEASE"):
            are_small = _sizes(Path(release).resolve(), Path(folder))
        else:
            print(
                "Sizes are skipped. Run `git worktree add ../release a518b83`, and set EMBERSTAGE_RELEASE=../release."
            )
        return _pages(Path(folder)) and are_small
