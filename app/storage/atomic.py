"""Writes that leave either the whole old file or the whole new one."""

import errno
import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from app.errors import EmberstageError
from app.storage.files import cause
from app.storage.system import extended, move, writable_path

TEMPORARY = ".emberstage-"
_ABANDONED_SECONDS = 24 * 3600


def temporary_name() -> str:
    return f"{TEMPORARY}{secrets.token_hex(6)}.tmp"


def sweep(folder: Path) -> None:
    """Remove the files that killed saves left here a day or more ago."""
    with suppress(OSError):
        for leftover in folder.glob(f"{TEMPORARY}*.tmp"):
            if leftover.is_file() and time.time() - leftover.stat().st_mtime > _ABANDONED_SECONDS:
                leftover.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is complete and on disk. Links are followed."""
    temporary = None
    try:
        target = extended(writable_path(path))
        temporary = target.parent / temporary_name()
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "the file is read-only")
        if target.exists() and not target.is_file():
            raise OSError(errno.EISDIR, "it is a folder or a device, not a file")
        target.parent.mkdir(parents=True, exist_ok=True)
        with temporary.open("xb") as file:
            # Some shares and memory cards have no permissions to keep.
            with suppress(OSError):
                shutil.copymode(target, temporary)
            yield file
            file.flush()
            os.fsync(file.fileno())
        move(temporary, target)
    except OSError as error:
        raise EmberstageError(f"{path}: cannot be saved: {cause(error)}") from None
    finally:
        with suppress(OSError):
            if temporary:
                temporary.unlink()
    _sync_folder(target.parent)


def write_file(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


def _sync_folder(folder: Path) -> None:
    """Make the rename survive a power cut, where the system can."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
