"""Spine exports of the templates of an earlier checkout, which EMBERSTAGE_RELEASE names: its own beside ours."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import emberstage
from app.effect.loading import open_project, template_names
from app.record.requests import preset_requests

JSON_TARGET, BINARY_TARGET, PAGE = 3, 10, 2048
_THEIRS = """
import emberstage, json, sys
report = emberstage.load(sys.argv[1]).record(sys.argv[2], "spine")
(size,) = (size for file, size in report.files.items() if file.suffix == ".json")
print(json.dumps([size, report.bytes, report.texture_bytes, any("frame sequence" in note for note in report.notes)]))
"""


def _sizes(release: Path, folder: Path) -> None:
    """Both export the same files, at the default errors. Sizes depend on no machine."""
    print(f"Targets: JSON {JSON_TARGET} times and .skel {BINARY_TARGET} times smaller than the release's JSON.")
    print("* The release kept a part in a frame sequence, whose bytes are in its pages and not in its JSON.")
    columns = ("JSON then", "JSON", "times", ".skel", "times", "all KB then", "all KB", "texture MB then", "texture MB")
    print(f"{'':12}" + "".join(f"{column:>{len(column) + 5}}" for column in columns) + "  missed")
    for file in sorted((release / "assets/templates").glob("*.ember.yaml")):
        effect = emberstage.load(file)
        command = [sys.executable, "-c", _THEIRS, str(file), str(folder / "theirs" / effect.name)]
        printed = subprocess.run(command, cwd=release, check=True, capture_output=True).stdout
        then, all_then, texture_then, had_frames = json.loads(printed.splitlines()[-1])
        sizes: dict[str, tuple[int, int]] = {}
        for ending, target in (("skel", BINARY_TARGET), ("json", JSON_TARGET)):
            report = effect.record(folder / ending / effect.name, "spine", binary=ending == "skel")
            sizes = {ending: ((report.out / f"{effect.name}.{ending}").stat().st_size, target)} | sizes
        row = [f"{then:,}", *(cell for size, _ in sizes.values() for cell in (f"{size:,}", f"{then / size:.2f}"))]
        row += [f"{size / 2**10:,.0f}" for size in (all_then, report.bytes)]
        row += [f"{size / 2**20:.1f}" for size in (texture_then, report.texture_bytes)]
        missed = ", ".join(name for name, (size, target) in sizes.items() if size * target > then)
        cells = "".join(f"{cell:>{len(column) + 5}}" for cell, column in zip(row, columns, strict=True))
        print(f"{effect.name + '*' * had_frames:12}{cells}  {missed}", flush=True)


def _pages(folder: Path) -> bool:
    print(f"\nThe Spine presets of today's templates. Target: one page of {PAGE} px.")
    fit = True
    for opened in (open_project(f"template:{name}") for name in template_names()):
        names = [preset.name for preset in opened.project.exports if preset.format == "spine"]
        for request in preset_requests(opened, folder / opened.name, names) if names else ():
            pages = request.run().pages
            fit &= (fits := len(pages) == 1 and max(pages[0]) <= PAGE)
            print(f"{opened.name + '/' + request.out.name:40}{pages}{'' if fits else '  missed'}", flush=True)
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
