"""A project's references to asset files: finding, mending and rewriting them."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import takewhile
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import TypeVar

from app.encoding import TextError
from app.regions import split_region
from app.storage.overrides import override_text, override_value
from app.storage.system import folded
from project_schema.codec.describe import Field
from project_schema.codec.paths import PathError, field_at, leaves, with_value_in
from project_schema.codec.tree import map_nodes, walk
from project_schema.project import Project
from project_schema.values import Spec

S = TypeVar("S", bound=Spec)
_MAX_SEARCHED = 100_000


def _is_link(reference: str) -> bool:
    return bool(reference) and not reference.startswith(("builtin:", "template:"))


def _own_assets(struct: Spec, prefix: str = "") -> Iterator[tuple[str, Field, str]]:
    return (leaf for leaf in leaves(struct, prefix) if leaf[1].kind == "asset" and leaf[2] is not None)


def assets(project: Project) -> Iterator[tuple[str, Field, str]]:
    """The path, field and reference of every asset."""
    yield from _own_assets(project)
    for node, _ in walk(project.nodes):
        yield from _own_assets(node, f"{node.id}.")
    for path, _, field, named in _overridden_assets(project):
        yield from ((path, field, link) for link in ([named] if isinstance(named, str) else named))


def _overridden_assets(project: Project) -> Iterator[tuple[str, str, Field, str | list[str]]]:
    """The assets that an animation's or a variant's `set` names: where the override is, its target, and its value."""
    if not project.animations and not project.exports:
        return
    for path, _, assignment in leaves(project):
        if path.split(".")[-2:-1] != ["set"]:
            continue
        target, _, text = (part.strip() for part in assignment.partition("="))
        with suppress(PathError, TextError):  # A wrong override is reported where it is applied.
            field, value = field_at(project, target), override_value(text)
            field = field.item if field.kind == "list" and field.item else field
            is_list = isinstance(value, list) and all(isinstance(item, str) for item in value)
            if field.kind == "asset" and (is_list or isinstance(value, str)):
                yield path, target, field, value


def links(project: Project) -> Iterator[tuple[str, Field, str]]:
    """The assets that are files. For a region of an atlas, that is the atlas."""
    return ((path, field, split_region(link)[0]) for path, field, link in assets(project) if _is_link(link))


def with_links(project: Project, change: Callable[[Field, str], str]) -> Project:
    """The project with each file reference replaced."""

    def changed(struct: S) -> S:
        for path, field, link in _own_assets(struct):
            if (new := renamed(field, link)) != link:
                struct = with_value_in(struct, path.split("."), new)
        return struct

    def renamed(field: Field, link: str) -> str:
        file, region = split_region(link)
        return change(field, file) + region if _is_link(link) else link

    for path, target, field, named in list(_overridden_assets(project)):
        new = renamed(field, named) if isinstance(named, str) else [renamed(field, link) for link in named]
        if new != named:
            project = with_value_in(project, path.split("."), f"{target}={override_text(new)}")
    return changed(map_nodes(project, changed))


def is_absolute(link: str) -> bool:
    """On any system: a project may come from another."""
    return bool(PureWindowsPath(link).anchor)


def located(folder: Path, link: str) -> Path:
    return Path(os.path.realpath(folder / link))


def link_to(file: Path, folder: Path) -> str:
    """How a project in `folder` refers to a file."""
    try:
        return Path(os.path.relpath(file, os.path.realpath(folder))).as_posix()
    except ValueError:
        # It is on another Windows drive.
        return file.as_posix()


def is_file(path: Path) -> bool:
    """Unlike `Path.is_file`, also False for a name that is too long or may not be looked at."""
    return os.path.isfile(path)  # noqa: PTH113


def _true_case(folder: Path, link: str) -> str:
    """A reference spelt as the disk spells it, if exactly one file matches but for letter case."""
    if is_file(folder / link):
        return link
    found = Path()
    try:
        for part in PurePosixPath(link).parts:
            if not (folder / found / part).exists():
                (part,) = (entry.name for entry in (folder / found).iterdir() if folded(entry.name) == folded(part))
            found /= part
    except (OSError, ValueError):
        return link
    return found.as_posix()


def with_true_case(project: Project, folder: Path) -> Project:
    return with_links(project, lambda _, link: _true_case(folder, link))


def missing_links(project: Project, folder: Path) -> list[str]:
    return sorted({link for _, _, link in links(project) if not is_file(folder / link)})


def relink(project: Project, folder: Path, search: Path) -> Project:
    """Point each missing asset at the file of its name under `search`; of several, the most alike in its folders."""
    missing = {link: [folded(part) for part in link.split("/")] for link in missing_links(project, folder)}
    found: dict[str, list[Path]] = {parts[-1]: [] for parts in missing.values()}
    seen = 0
    for parent, _, names in os.walk(search):
        for name in names:
            found.get(folded(name), []).append(Path(parent, name))
        if (seen := seen + len(names) + 1) > _MAX_SEARCHED:
            break

    def best(_field: Field, link: str) -> str:
        if link not in missing or not found[missing[link][-1]]:
            return link

        def unlike(file: Path) -> tuple[int, int, Path]:
            pairs = zip(missing[link][::-1], map(folded, file.parts[::-1]), strict=False)
            return -len(list(takewhile(lambda pair: pair[0] == pair[1], pairs))), len(file.parts), file

        return link_to(min(found[missing[link][-1]], key=unlike).resolve(), folder)

    return with_links(project, best)
