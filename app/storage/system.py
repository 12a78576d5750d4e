"""Where the file systems of Windows and macOS differ from Linux's."""

import errno
import os
import re
import sys
import time
import unicodedata
from pathlib import Path, PureWindowsPath

WINDOWS = sys.platform == "win32"
DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)", re.IGNORECASE)
"""Windows takes a name that starts like this for a device, whatever its extension."""
FORBIDDEN = '<>:"/\\|?*'
_IN_USE = (5, 32, 33)
"""Windows' codes for access denied, a sharing violation and a lock violation."""
_WAITS = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8)


def folded(name: str) -> str:
    """Names that fold alike are one name on macOS, which ignores case and Unicode form. Windows ignores case."""
    return unicodedata.normalize("NFC", name).casefold()


def same_entry(one: Path, other: Path) -> bool:
    """Whether this file system takes two spellings of a path for one file."""
    try:
        return one == other or (folded(str(one)) == folded(str(other)) and one.samefile(other))
    except OSError:
        return False


def windows_objection(path: str | os.PathLike[str]) -> str:
    """Why Windows cannot have a file of this path, or nothing."""
    pure = PureWindowsPath(path)
    for part in pure.parts[bool(pure.anchor) :]:
        if odd := [char for char in part if char in FORBIDDEN or char < " "]:
            return f"Windows allows no {odd[0]!r} in a name"
        if DEVICE.match(part):
            return f"Windows reserves the name {part!r} for a device"
    return ""


def writable_path(path: Path) -> Path:
    """The real, absolute path to write to. Raises OSError for a name that this system would misread.

    Windows would write `nul.png` to a device, and `a:b.png` to a hidden stream of the file `a`.
    """
    if WINDOWS and (objection := windows_objection(path)):
        raise OSError(errno.EINVAL, objection)
    return Path(os.path.realpath(path))


def extended(path: Path) -> Path:
    """An absolute path in the form that lifts Windows' limit of 260 characters."""
    text = str(path)
    if not WINDOWS or text.startswith("\\\\?\\"):
        return path
    return Path("\\\\?\\UNC" + text[1:] if text.startswith("\\\\") else "\\\\?\\" + text)


def move(source: Path, target: Path) -> None:
    """Rename over `target`. Windows refuses while either is open, as a new file briefly is in a virus scanner."""
    for wait in (*_WAITS, None):
        try:
            source.replace(target)
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _IN_USE:
                raise
            if wait is None:
                message = f"{target.name} is open in another program, or is read-only"
                raise PermissionError(errno.EACCES, message) from None
            time.sleep(wait)
