"""Unsaved work, kept in the user's data folder. Each window has its own folder there, locked while it lives."""

import json
import logging
import secrets
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
import platformdirs
from filelock import BaseFileLock, FileLock

from app.errors import EmberstageError
from app.storage.atomic import replacing
from app.storage.bundle import Bundle
from app.storage.links import located, with_links
from app.storage.pack import MAIN, extract, opened_zip, write_zip
from app.storage.scratch import is_borrowed, scratch_folder
from app.storage.source import parse_source, project_bytes
from project_schema.codec.describe import Field
from project_schema.project import Project

GENERATIONS = 5
INTERVAL_SECONDS = 5.0
_NOTE = "autosave.json"
_KEPT = "kept"
_MARK = "kept:"
"""Starts a reference to an asset that is stored with the autosave."""
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Work:
    """Everything that a window would lose."""

    project: Project
    name: str
    path: Path | None = None
    """Where it was last saved."""
    folder: Path | None = None


class _Note(msgspec.Struct):
    name: str
    path: str | None
    folder: str | None
    time: float


def autosave_root() -> Path:
    return platformdirs.user_data_path("emberstage", appauthor=False) / "autosave"


def _lock(session: Path) -> BaseFileLock:
    """Raises OSError while another window holds it. The system frees it when its process dies."""
    lock = FileLock(session / "lock", timeout=0, thread_local=False)
    lock.acquire()
    return lock


def _generations(session: Path) -> list[Path]:
    return sorted(session.glob("*.zip"), reverse=True)


class Autosaver:
    """Writes the newest posted work on its own thread, at once and then at most every `interval` seconds."""

    def __init__(self, root: Path | None = None, interval: float = INTERVAL_SECONDS) -> None:
        self.session = (root or autosave_root()) / secrets.token_hex(8)
        self.error: str | None = None
        """Why the last write failed. It is tried again."""
        self._interval = interval
        self._held: BaseFileLock | None = None
        self._count = 0
        self._waiting: Work | None = None
        self._posting, self._writing = threading.Lock(), threading.Lock()
        self._wake, self._stop = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="autosave", daemon=True)
        self._thread.start()

    def post(self, work: Work) -> None:
        """Returns at once."""
        with self._posting:
            self._waiting = work
        self._wake.set()

    def flush(self) -> None:
        """Write what is waiting now."""
        with self._writing:
            if (work := self._waiting) is None:
                return
            try:
                self._write(work)
            except (EmberstageError, OSError) as error:
                _log.warning("Autosave failed: %s", error)
                self.error = str(error)
                self._wake.set()
                return
            with self._posting:
                self.error, self._waiting = None, None if self._waiting is work else self._waiting

    def clear(self) -> None:
        """The work was saved, or given up."""
        with self._writing:
            self._waiting = None
            for generation in _generations(self.session):
                with suppress(OSError):
                    generation.unlink()

    def close(self, *, keep: bool = False) -> None:
        """`keep` leaves the work to be offered at the next start."""
        self._stop.set()
        self._wake.set()
        self._thread.join()
        if keep:
            self.flush()
        if self._held:
            self._held.release()
        if not keep:
            shutil.rmtree(self.session, ignore_errors=True)

    def _run(self) -> None:
        while self._wake.wait() and not self._stop.is_set():
            self._wake.clear()
            self.flush()
            if self._stop.wait(self._interval):
                return

    def _write(self, work: Work) -> None:
        self.session.mkdir(parents=True, exist_ok=True)
        self._held = self._held or _lock(self.session)
        self._count += 1
        path = self.session / f"{self._count:012}.zip"
        with replacing(path) as file:
            write_zip(file, _members(work), path)
        for old in _generations(self.session)[GENERATIONS:]:
            # Windows cannot delete a file that a backup program is reading. The next write tries again.
            with suppress(OSError):
                old.unlink()


def _members(work: Work) -> dict[str, Path | bytes]:
    """Scratch folders may be gone after a crash, so their assets are stored too: painted maps, and a pack's."""
    start, bundle = located(work.folder or Path(), ""), Bundle(lambda *_: True)

    def kept(asset: Field, link: str) -> str:
        file = located(start, link)
        if is_borrowed(file):
            return _MARK + bundle.add(asset, link, start)
        return file.as_posix() if is_borrowed(start) else link

    text = project_bytes(with_links(work.project, kept), MAIN)
    path = str(work.path.absolute()) if work.path else None
    note = _Note(work.name, path, str(start) if work.folder else None, time.time())
    members = {f"{_KEPT}/{name}": content for name, content in bundle.members.items()}
    # Unlike msgspec, json can write a file name that is not valid Unicode.
    return members | {_NOTE: json.dumps(msgspec.to_builtins(note)).encode(), MAIN: text}


@dataclass(frozen=True)
class Recovery:
    """The newest readable work of a window that did not close."""

    work: Work
    time: float
    session: Path

    def discard(self) -> None:
        shutil.rmtree(self.session, ignore_errors=True)


def recoveries(root: Path | None = None) -> list[Recovery]:
    """Newest first. Nothing that is found here can raise."""
    return sorted(_recoveries(root or autosave_root()), key=lambda recovery: -recovery.time)


def _recoveries(root: Path) -> Iterator[Recovery]:
    for session in root.glob("*"):
        # A folder without generations may belong to a window that is about to take its lock.
        if not (generations := _generations(session)):
            continue
        try:
            _lock(session).release()
        except OSError:
            continue
        for generation in generations:
            try:
                yield _read(generation)
                break
            except (EmberstageError, OSError, ValueError, msgspec.MsgspecError) as error:
                _log.warning("Skipped an unreadable autosave: %s", error)


def _read(generation: Path) -> Recovery:
    root = scratch_folder()
    with opened_zip(generation) as members:
        extract(members, root)
    note = msgspec.convert(json.loads((root / _NOTE).read_bytes()), _Note)
    folder = Path(note.folder) if note.folder else None
    prefix = f"{(root / _KEPT).as_posix()}/"
    if folder and is_borrowed(folder):
        folder, prefix = root / _KEPT, ""
    project = parse_source((root / MAIN).read_bytes(), str(generation)).project()
    project = with_links(project, lambda _, link: link.replace(_MARK, prefix, 1))
    work = Work(project, note.name, Path(note.path) if note.path else None, folder)
    return Recovery(work, note.time, generation.parent)
