"""Reads whole files, with a clear error for any that cannot be read."""

import stat
from pathlib import Path

from app.errors import EmberstageError

MAX_FILE_BYTES = 16 * 1024 * 1024


def cause(error: Exception) -> str:
    """The system's words for a failure, without its codes and paths."""
    return getattr(error, "strerror", None) or str(error)


def require_file(path: Path) -> int:
    """An ordinary file's size. Reading a pipe or a device might never end."""
    try:
        status = path.stat()
    except FileNotFoundError:
        raise EmberstageError(f"{path}: no such file") from None
    except (OSError, ValueError) as error:
        raise EmberstageError(f"{path}: cannot be read: {cause(error)}") from None
    if not stat.S_ISREG(status.st_mode):
        raise EmberstageError(f"{path}: is {'a folder' if path.is_dir() else 'a device or a pipe'}, not a file")
    return status.st_size


def read_bytes(path: Path) -> bytes:
    """A whole file, within the size limit."""
    if require_file(path) > MAX_FILE_BYTES:
        raise EmberstageError(f"{path}: too large: the size limit of a project file is 16 MB")
    try:
        return path.read_bytes()
    except OSError as error:
        raise EmberstageError(f"{path}: cannot be read: {cause(error)}") from None
