"""Remembers what an export was made from and what it wrote, so that a build need not make it again."""

import hashlib
import json
import os
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

import assets
from app.errors import EmberstageError
from app.record.report import Report
from app.record.requests import ExportRequest
from app.record.summary import summary
from app.storage.atomic import replacing
from project_schema.codec.encode import to_plain


class Earlier(NamedTuple):
    """An export whose files are as it left them."""

    is_current: bool
    """Whether it was made from the same input, and none of its files is missing."""
    summary: dict[str, Any]
    files: tuple[str, ...]
    projects: tuple[Path, ...]
    """The files of the effects that were in it."""


def _digest(file: Path) -> str:
    """Empty if it cannot be read."""
    with suppress(OSError), file.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").hexdigest()
    return ""


@cache
def _program() -> str:
    """Stands for the version. Unlike its number, it changes with every edit of the code and the built-in assets."""
    root = Path(assets.__file__).parents[1]
    patterns = ("app/**/*.py", "project_schema/**/*.py", "assets/images/*.png", "assets/templates/*.*")
    files = sorted(file for pattern in patterns for file in root.glob(pattern))
    return hashlib.sha256("".join(map(_digest, files)).encode()).hexdigest()


def fingerprint(request: ExportRequest) -> str:
    """Other presets and the editor's own settings do not count, nor where the files are."""
    made_from = [
        [
            each.opened.name,
            {name: value for name, value in to_plain(each.opened.project).items() if name not in ("exports", "editor")},
            to_plain(each.options) | {"variants": None},
            sorted([file.name, _digest(file)] for file in each.effect().source_files()),
        ]
        for each in request.members
    ]
    return hashlib.sha256(json.dumps([_program(), request.device, made_from]).encode()).hexdigest()


def _stamp(request: ExportRequest) -> Path:
    """It is not among the files that a game ships."""
    name = hashlib.sha256(os.fsencode(os.path.realpath(request.out.expanduser()))).hexdigest()[:32]
    return platformdirs.user_state_path("emberstage", appauthor=False) / "exports" / f"{name}.json"


def earlier_export(request: ExportRequest, made_from: str) -> Earlier | None:
    """None if nothing is known of one, or if someone has since changed one of its files or added one like them."""
    try:
        stamp = json.loads(_stamp(request).read_bytes())
        files = dict(stamp["files"])
        there = {file.name: _digest(file) for file in request.files_in_the_way(files)}
        if there.items() <= files.items():
            is_current, projects = stamp["input"] == made_from and there == files, stamp.get("projects", ())
            return Earlier(is_current, dict(stamp["summary"]), tuple(files), tuple(map(Path, projects)))
    except (OSError, ValueError, KeyError, TypeError):
        pass
    return None


def stamp(request: ExportRequest, made_from: str, report: Report) -> None:
    files = {file.name: _digest(file) for file in report.files}
    projects = sorted({str(file.resolve()) for member in request.members for file in member.opened.files[:1]})
    known = {"input": made_from, "files": files, "projects": projects, "summary": summary(report)}
    try:
        with replacing(_stamp(request)) as file:
            file.write(json.dumps(known, indent=1).encode())
    except EmberstageError as error:
        report.warnings.append(f"{error}, so this export will not be skipped next time")
