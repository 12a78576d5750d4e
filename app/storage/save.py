"""Saves a project as YAML, JSON or a pack, with its assets kept within reach and nothing lost."""

import filecmp
import os
import shutil
from itertools import count
from pathlib import Path
from typing import NamedTuple

from app.errors import EmberstageError
from app.storage.atomic import replacing, sweep, write_file
from app.storage.bundle import Bundle
from app.storage.files import MAX_FILE_BYTES, read_bytes
from app.storage.links import is_absolute, is_file, link_to, located, with_links
from app.storage.names import PROJECT_ENDINGS, is_pack
from app.storage.pack import MAIN, pack_source, write_zip
from app.storage.scratch import is_borrowed
from app.storage.source import parse_source, project_bytes
from migrations.layout import MigrationError
from project_schema.codec.describe import Field
from project_schema.project import Project


class Saved(NamedTuple):
    project: Project
    """The project with references that start from `folder`."""
    folder: Path
    backup: Path | None
    """Where the file that was replaced is kept, if it held something that saving drops."""
    warnings: list[str]


def save_project(
    project: Project, path: Path | str, folder: Path | None = None, *, keep_original: bool = False
) -> Saved:
    """Save in the form that the extension names.

    `folder` is where the project's references start from now; unset, beside `path`. `keep_original` backs up any
    different file that is replaced.
    """
    path = Path(path)
    if path.suffix.lower() not in PROJECT_ENDINGS:
        raise EmberstageError(f"{path}: a project's name must end in .ember.yaml, .ember.json or .ember.zip")
    home = Path(os.path.realpath(path)).parent
    start = folder or home
    if is_pack(path):
        bundle = Bundle(lambda name, _: name.casefold() != MAIN)
        text = _text(with_links(project, lambda asset, link: bundle.add(asset, link, start)), MAIN)
        if bundle.foreign_clips:
            clip = bundle.foreign_clips[0]
            raise EmberstageError(f"{path}: not saved: a pack's clips must be projects, so convert {clip} first")
        backup = _back_up(path, keep_original or _holds_more(path))
        with replacing(path) as file:
            write_zip(file, {MAIN: text, **bundle.members}, path)
    else:
        bundle = Bundle(lambda name, file: name != path.name and _may_write(home / name, file))
        project = _moved(project, start, home, bundle)
        text = _text(project, path.name)
        # Assets go first, so that the project never names a file that is not there.
        for name, content in bundle.members.items():
            _copy(content, home / name)
        backup = _back_up(path, (keep_original or _holds_more(path)) and not _holds(path, text))
        write_file(path, text)
    sweep(home)
    return Saved(project, start if is_pack(path) else home, backup, bundle.warnings)


def _text(project: Project, name: str) -> bytes:
    text = project_bytes(project, name)
    if len(text) > MAX_FILE_BYTES:
        raise EmberstageError(f"{name}: too large: the size limit of a project file is 16 MB")
    return text


def _moved(project: Project, folder: Path, home: Path, bundle: Bundle) -> Project:
    """The project with references from `home`. Borrowed assets join the bundle, to be copied there."""
    same_folder = located(folder, "") == home

    def move(asset: Field, link: str) -> str:
        file = located(folder, link)
        if is_borrowed(file) and not file.is_relative_to(home):
            return bundle.add(asset, link, folder)
        return link if same_folder or is_absolute(link) else link_to(file, home)

    return with_links(project, move)


def _may_write(place: Path, file: Path) -> bool:
    """A name beside the project is free unless it holds something else."""
    return not os.path.lexists(place) or _holds(place, file)


def _holds(place: Path, content: Path | bytes) -> bool:
    try:
        if isinstance(content, Path):
            return filecmp.cmp(place, content, shallow=False)
        return place.stat().st_size == len(content) and place.read_bytes() == content
    except OSError:
        return False


def _copy(content: Path | bytes, place: Path) -> None:
    if _holds(place, content):
        return
    if isinstance(content, bytes):
        write_file(place, content)
        return
    with replacing(place) as file, content.open("rb") as original:
        shutil.copyfileobj(original, file)


def _holds_more(path: Path) -> bool:
    """Whether the file there has comments, another version's layout, or anything unreadable."""
    if not is_file(path):
        return False
    try:
        source = pack_source(path) if is_pack(path) else parse_source(read_bytes(path), path.name)
        if source.parsed.has_comments or not source.is_current or source.warnings:
            return True
        source.project()
    except (EmberstageError, MigrationError):
        return True
    return False


def write_keeping_original(path: Path, content: bytes) -> Path | None:
    """Write a file. Returns the backup of the different file that it replaced, if there was one."""
    backup = _back_up(path, not _holds(path, content))
    write_file(path, content)
    return backup


def _back_up(path: Path, wanted: bool) -> Path | None:
    if not wanted or not is_file(path) or not path.stat().st_size:
        return None
    names = (path.with_name(f"{path.name}{f'.{number}' if number > 1 else ''}.bak") for number in count(1))
    backup = next(name for name in names if _may_write(name, path))
    try:
        _copy(path, backup)
    except EmberstageError as error:
        raise EmberstageError(f"{path}: not saved, since its original could not be kept: {error}") from None
    return backup
