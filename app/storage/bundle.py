"""Gathers a project's assets, clips' own included, under names that stay inside one folder."""

import posixpath
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from app.errors import EmberstageError
from app.storage.files import read_bytes
from app.storage.links import is_absolute, is_file, located, with_links, with_true_case
from app.storage.names import has_project_ending, is_pack, is_project_text, numbered, safe_name
from app.storage.source import parse_source, project_bytes
from app.storage.system import folded, windows_objection
from project_schema.codec.describe import Field


def leaves_folder(name: str) -> bool:
    return is_absolute(name) or posixpath.normpath(name).split("/")[0] == ".."


def is_clip_text(asset: Field, file: Path) -> bool:
    """Whether an asset is another project, with references of its own."""
    return (asset.asset == "project" or has_project_ending(file.name)) and not is_pack(file) and is_file(file)


@dataclass
class Bundle:
    is_free: Callable[[str, Path], bool]
    """Whether a name may be given to a file."""
    members: dict[str, Path | bytes] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    foreign_clips: list[Path] = field(default_factory=list)
    """Clips that are not named as projects, so that the files they use are not known."""
    _names: dict[Path, str] = field(default_factory=dict)
    _taken: set[str] = field(default_factory=set)

    def add(self, asset: Field, link: str, folder: Path, home: str = "") -> str:
        """Take in a file that a project in the bundle's folder `home` refers to. Returns the new reference."""
        file = located(folder, link)
        if file not in self._names:
            wanted = posixpath.normpath(posixpath.join(home, link))
            if is_absolute(link) or leaves_folder(wanted) or windows_objection(wanted):
                wanted = f"assets/{safe_name(posixpath.basename(link))}"
            name = next(n for n in numbered(wanted) if folded(n) not in self._taken and self.is_free(n, file))
            self._names[file] = name
            self._taken.add(folded(name))
            self._store(asset, file, name)
        return posixpath.relpath(f"/{self._names[file]}", f"/{home}")

    def _store(self, asset: Field, file: Path, name: str) -> None:
        if is_clip_text(asset, file):
            self.members[name] = self._clip(file, name)
            self.foreign_clips += [] if is_project_text(name) else [file]
        elif is_file(file):
            self.members[name] = file
        else:
            self.warnings.append(f"{name} is missing, so only its name was saved")

    def _clip(self, file: Path, name: str) -> Path | bytes:
        try:
            clip = with_true_case(parse_source(read_bytes(file), str(file)).project(), file.parent)
        except EmberstageError:
            self.warnings.append(f"{name} is not a readable project, so it was saved without any assets of its own")
            return file
        home = posixpath.dirname(name)
        return project_bytes(with_links(clip, lambda asset, link: self.add(asset, link, file.parent, home)), name)
