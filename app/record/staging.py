"""An export is written aside, and takes the earlier one's place only when it is complete."""

import os
import shutil
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from app.errors import EmberstageError
from app.storage.atomic import sweep, temporary_name
from app.storage.text import cause


class OutputExists(EmberstageError):
    """An earlier export is in the way. Ask, then record again with `force`."""


@dataclass(frozen=True)
class Destination:
    """The files in `folder` that `owns` accepts are this export's. No other is ever touched."""

    folder: Path
    owns: Callable[[str], object]
    force: bool
    inputs: Collection[Path] = ()
    """Files that the effect is made from."""

    def earlier(self) -> list[Path]:
        if not self.folder.is_dir():
            return []
        found = sorted(entry for entry in self.folder.iterdir() if self.owns(entry.name))
        for entry in found:
            if entry.resolve() in self.inputs:
                raise EmberstageError(f"{entry}: the effect is made from this file, so export to another place")
            if not entry.is_file():
                raise EmberstageError(f"{entry}: is a folder or a device, and the export needs a file there")
        if found and not self.force:
            more = f" and {len(found) - 1} more files of an earlier export exist" if found[1:] else " exists"
            raise OutputExists(f"{found[0]}{more} already; use --force to replace")
        return found


@contextmanager
def staged(destination: Destination, label: Path) -> Iterator[Path]:
    """An empty folder to write into. On leaving, its files move to the destination; on any error, nothing does."""
    folder = destination.folder
    work = folder / temporary_name()
    created: list[Path] = []
    try:
        created = [place for place in (folder, *folder.parents) if not os.path.lexists(place)]
        if folder.exists() and not folder.is_dir():
            raise EmberstageError(f"{folder}: is a file, and the export needs a folder there")
        destination.earlier()
        (work / "new").mkdir(parents=True)
        yield work / "new"
        _commit(work, destination)
        created = []
    except OSError as error:
        raise EmberstageError(f"{label}: cannot be written: {cause(error)}") from None
    finally:
        shutil.rmtree(work, ignore_errors=True)
        for place in created:
            with suppress(OSError):
                place.rmdir()
    sweep(folder)


def _commit(work: Path, destination: Destination) -> None:
    new = {file: destination.folder / file.name for file in (work / "new").iterdir()}
    old = destination.earlier()
    if len(new) == 1 and old == list(new.values()):
        next(iter(new)).replace(old[0])
        return
    moves = [(file, work / f"old-{index}") for index, file in enumerate(old)] + list(new.items())
    begun = 0
    try:
        for source, target in moves:
            begun += 1
            source.replace(target)
    except BaseException:
        for source, target in reversed(moves[:begun]):
            if not os.path.lexists(source):
                target.replace(source)
        raise
