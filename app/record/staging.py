"""An export is written aside, and takes the earlier one's place only when it is complete.

The staging folder holds `new/`, which the export writes, and a lock that the system frees when its process dies. To
commit, a journal of the new files is written, the earlier files move to `old/`, the new ones move into place, and the
journal is removed. So whoever finds a journal can put everything back.
"""

import json
import os
import shutil
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import BaseFileLock, FileLock

from app.errors import EmberstageError
from app.storage.atomic import TEMPORARY, sweep, temporary_name
from app.storage.files import cause
from app.storage.system import extended, move, same_entry

_MAX_NAMED = 6
_STARTING_SECONDS = 60
"""A staging folder without `new/` may be about to take its lock, if it is younger than this."""


class OutputExists(EmberstageError):
    """Files are in the way. Ask, then record again with `force`."""

    def __init__(self, message: str, files: Sequence[Path] = ()) -> None:
        super().__init__(message)
        self.files = list(files)
        """Everything that `force` would replace or remove."""


@dataclass(frozen=True)
class Destination:
    """The files in `folder` that `own_name` knows are this export's. No other is ever touched."""

    folder: Path
    own_name: Callable[[str], str | None]
    """How this export would spell a file's name, or None if it would write no such file."""
    force: bool
    sources: Collection[Path] = ()
    """Files that the effect is made from."""

    def earlier(self) -> list[str]:
        """The names of the files that the export will replace or remove."""
        folder = extended(self.folder)
        names = sorted(entry.name for entry in folder.iterdir()) if folder.is_dir() else []
        names = [name for name in names if (own := self.own_name(name)) and same_entry(folder / name, folder / own)]
        found = [self.folder / name for name in names]
        for entry in found:
            real = extended(entry.resolve())
            if any(same_entry(real, extended(source)) for source in self.sources):
                raise EmberstageError(f"{entry}: the effect is made from this file, so export to another place")
            if not real.is_file():
                raise EmberstageError(f"{entry}: is a folder or a device, and the export needs a file there")
        if found and not self.force:
            others = names[1:] if len(names) <= _MAX_NAMED else [f"{len(names) - 1} more files up to {names[-1]}"]
            listed = ", ".join([str(found[0]), *others])
            verb = "exist" if others else "exists"
            raise OutputExists(f"{listed} {verb} already; use --force to replace", found)
        return names


@contextmanager
def staged(destination: Destination, label: Path, warnings: list[str]) -> Iterator[Path]:
    """An empty folder to write into. On leaving, its files move to the destination; on any error, nothing does.

    What it cleans up after a killed export is added to `warnings`, or to its error.
    """
    folder = extended(destination.folder)
    created: list[Path] = []
    cleaned: list[str] = []
    try:
        created = [place for place in (folder, *folder.parents) if not os.path.lexists(place)]
        if folder.exists() and not folder.is_dir():
            raise EmberstageError(f"{destination.folder}: is a file, and the export needs a folder there")
        cleaned = [f"{destination.folder}: {done}" for done in _clean_up(folder)]
        warnings += cleaned
        destination.earlier()
        with _staging_folder(folder) as work:
            yield work / "new"
            _commit(work, destination.earlier())
        created = []
    except OSError as error:
        raise EmberstageError("\n".join([*cleaned, f"{label}: cannot be written: {cause(error)}"])) from None
    except EmberstageError as error:
        error.args = ("\n".join([*cleaned, str(error)]),)
        raise
    finally:
        for place in created:
            with suppress(OSError):
                place.rmdir()
    sweep(folder)


def _lock(work: Path) -> BaseFileLock:
    return FileLock(work / "lock", timeout=0, thread_local=False)


@contextmanager
def _staging_folder(folder: Path) -> Iterator[Path]:
    work = folder / temporary_name()
    work.mkdir(parents=True)
    lock = _lock(work)
    try:
        # Some network shares have no locks. Nobody can then take this one, so nobody cleans the folder up.
        with suppress(OSError, NotImplementedError):
            lock.acquire()
        (work / "new").mkdir()
        yield work
    finally:
        # If the earlier files cannot be put back now, the folder stays for the next export to do it.
        with suppress(OSError):
            _dismantle(work, lock)


def _commit(work: Path, earlier: list[str]) -> None:
    folder = work.parent
    new = {file.name: _stamp(file) for file in sorted((work / "new").iterdir())}
    for name in new:
        # A file system may fold names in ways that `own_name` does not foresee.
        if name not in earlier and os.path.lexists(folder / name) and not _is_among(folder, name, earlier):
            raise FileExistsError(f"{name} is the name of another file there")
    if len(new) == 1 and earlier == list(new):
        move(work / "new" / earlier[0], folder / earlier[0])
        return
    (work / "old").mkdir()
    (work / "journal.part").write_bytes(json.dumps(new).encode())
    move(work / "journal.part", work / "journal")
    for name in earlier:
        move(folder / name, work / "old" / name)
    for name in new:
        move(work / "new" / name, folder / name)
    (work / "journal").unlink()


def _is_among(folder: Path, name: str, names: list[str]) -> bool:
    return any(same_entry(folder / name, folder / other) for other in names)


def _stamp(file: Path) -> list[int]:
    status = file.stat()
    return [status.st_size, status.st_mtime_ns]


def _roll_back(work: Path) -> bool:
    """Undo a commit that was begun, and say whether there was one. A file that has changed since is left alone."""
    journal, folder = work / "journal", work.parent
    if not journal.exists():
        return False
    try:
        new = dict(json.loads(journal.read_bytes()))
    except (ValueError, TypeError):
        new = {}
    for file in sorted(folder.iterdir()):
        if file.name in new and not (work / "new" / file.name).exists() and _stamp(file) == new[file.name]:
            move(file, work / "new" / file.name)
    for file in sorted((work / "old").iterdir()):
        if not os.path.lexists(folder / file.name):
            move(file, folder / file.name)
    journal.unlink()
    return True


def _dismantle(work: Path, lock: BaseFileLock) -> bool:
    """Remove a staging folder, and say whether earlier files had to be put back first."""
    try:
        restored = _roll_back(work)
        for part in ("old", "new"):
            shutil.rmtree(work / part, ignore_errors=True)
    finally:
        # Windows cannot delete a lock that is held.
        lock.release()
    shutil.rmtree(work, ignore_errors=True)
    return restored


def _clean_up(folder: Path) -> Iterator[str]:
    """Remove the staging folders of killed exports, and say what was done."""
    for work in sorted(folder.glob(f"{TEMPORARY}*.tmp")):
        lock = _lock(work)
        try:
            young = time.time() - work.stat().st_mtime < _STARTING_SECONDS
            if work.is_symlink() or not work.is_dir() or (young and not (work / "new").exists()):
                continue
            lock.acquire()
        except (OSError, NotImplementedError):
            continue
        if _dismantle(work, lock):
            yield "an export was killed while it replaced files here; they were put back as they had been before it"
        else:
            yield "an export was killed here; its unfinished files were cleaned up"
