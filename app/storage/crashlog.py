"""The log of unexpected errors."""

import platform
import time
import traceback
from pathlib import Path

import platformdirs

_MAX_BYTES = 1 << 20


def log_crash(error: BaseException) -> Path | None:
    """Add an error to the log, and say where that is. None if it cannot be written."""
    path = platformdirs.user_log_path("emberstage", appauthor=False) / "errors.log"
    heading = f"\n{time.strftime('%Y-%m-%d %H:%M:%S')}, Python {platform.python_version()}, {platform.platform()}\n"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _MAX_BYTES:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.writelines([heading, *traceback.format_exception(error)])
    except OSError:
        return None
    return path
