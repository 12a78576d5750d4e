"""Imports a PSD into a project, for the first time or again."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from app.errors import EmberstageError
from app.importers.psd.merging import Merge
from app.importers.psd.reading import Psd
from app.storage.links import link_to
from app.storage.names import safe_name
from app.storage.scratch import scratch_folder
from app.storage.system import folded
from project_schema.codec.decode import set_all
from project_schema.codec.problems import SchemaError
from project_schema.codec.tree import walk
from project_schema.nodes import Group
from project_schema.project import Project


class WithPsd(NamedTuple):
    project: Project
    group: str
    """The id of the group that holds its layers."""
    warnings: tuple[str, ...]


def psd_groups(project: Project, name: str) -> list[str]:
    """The groups that came from a file of this name."""
    groups = (node for node, _ in walk(project.nodes) if isinstance(node, Group))
    return [group.id for group in groups if group.psd and folded(group.psd.name) == folded(name)]


def with_psd(project: Project, folder: Path | None, psd: Psd, group: str | None = None) -> WithPsd:
    """Updates `group`, or else every group that came from a file of this name, or else adds one.

    The pictures wait in a scratch folder, and saving copies them beside the project.
    An empty project takes the PSD's size.
    """
    scratch, files = cache(scratch_folder), dict[bytes, str]()

    def store(name: str, png: bytes) -> str:
        if png not in files:
            # A folder each, since two names may differ only in their letter case.
            file = scratch() / str(len(files)) / safe_name(name)
            try:
                file.parent.mkdir()
                file.write_bytes(png)
            except OSError as error:
                raise EmberstageError(f"{psd.name}: its pictures cannot be stored: {error.strerror}") from None
            files[png] = link_to(file, folder) if folder else file.as_posix()
        return files[png]

    if not project.nodes:
        project = replace(project, canvas=replace(project.canvas, width=psd.size[0], height=psd.size[1]))
    targets: list[str | None] = [group] if group else [*psd_groups(project, psd.name)]
    warnings: list[str] = []
    for target in targets or [None]:
        merge = Merge(project, psd, target, store)
        project, warnings = merge.project, warnings + merge.warnings
    try:
        return WithPsd(set_all(project, {}), merge.group, tuple(dict.fromkeys(warnings)))
    except SchemaError as error:
        raise EmberstageError(f"{psd.name}: {error}") from None
