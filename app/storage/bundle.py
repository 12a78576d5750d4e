"""Gathers a project's assets, clips' own included, under names that stay inside one folder."""

import posixpath
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path

from app.errors import EmberstageError
from app.storage.companions import companions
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


def _beside(name: str, page: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), page))


def _names_for(wanted: str, pages: dict[str, Path]) -> Iterator[str]:
    """A file's pages cannot be renamed, so if their names are taken they all go to a folder of their own."""
    if not pages:
        return iter(numbered(wanted))
    return chain([wanted], (f"assets/{number}/{posixpath.basename(wanted)}" for number in count(2)))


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
            pages = self._pages(file)
            name = next(n for n in _names_for(wanted, pages) if self._has_room(n, file, pages))
            self._names[file] = name
            self._taken.add(folded(name))
            self._store(asset, file, name)
            for page, source in pages.items():
                self._names.setdefault(source, _beside(name, page))
                self._taken.add(folded(_beside(name, page)))
                self._store(asset, source, _beside(name, page))
        return posixpath.relpath(f"/{self._names[file]}", f"/{home}")

    def _pages(self, file: Path) -> dict[str, Path]:
        pages = companions(file)
        for page in filter(leaves_folder, pages):
            self.warnings.append(f"{file.name} names {page}, which is outside its folder, so that was not saved")
        return {page: located(file.parent, page) for page in pages if not leaves_folder(page)}

    def _has_room(self, name: str, file: Path, pages: dict[str, Path]) -> bool:
        wanted = {name: file} | {_beside(name, page): source for page, source in pages.items()}
        return all(
            self.members.get(place) == source or (folded(place) not in self._taken and self.is_free(place, source))
            for place, source in wanted.items()
        )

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
