"""A file's bytes as text, however it was saved."""

import codecs
import re
import stat
from pathlib import Path

from app.errors import EmberstageError

MAX_FILE_BYTES = 16 * 1024 * 1024
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


class TextError(ValueError):
    """Text that cannot be read at all."""

    def __init__(self, line: int, message: str) -> None:
        self.line = line
        super().__init__(message)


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


def decode_text(data: bytes) -> tuple[str, str]:
    """The text with plain line ends, and a warning if its encoding had to be guessed."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and b"\0" in data[:4] and data[:4].strip(b"\0"):
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    for guess in [encoding] if encoding else ["utf-8", "gb2312", "cp1252", "gb18030"]:
        try:
            text = data.decode(guess)
        except UnicodeDecodeError:
            continue
        guessed = not encoding and guess != "utf-8"
        warning = f"is not UTF-8, and was read as {guess}; check its names and texts" if guessed else ""
        # DOS tools end a file with Ctrl+Z.
        return re.sub("\r+\n?" if "\n" in text else "\r", "\n", text.lstrip("\ufeff").rstrip("\x1a\0")), warning
    raise TextError(1, "is not text in a known encoding; save it as UTF-8")


def line_at(text: str, index: int) -> int:
    return text.count("\n", 0, index) + 1
