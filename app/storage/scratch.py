"""Folders whose files a saved project must not rely on."""

import atexit
import shutil
import tempfile
from functools import cache
from pathlib import Path

import assets

TEMPLATES = Path(assets.__file__).resolve().parent / "templates"
_PREFIX = "emberstage-scratch-"


@cache
def _root() -> Path:
    root = Path(tempfile.mkdtemp(prefix=_PREFIX)).resolve()
    atexit.register(shutil.rmtree, root, ignore_errors=True)
    return root


def scratch_folder() -> Path:
    """A new private folder that lasts as long as this process. Saving copies the assets in it beside the project."""
    return Path(tempfile.mkdtemp(dir=_root()))


def is_borrowed(file: Path) -> bool:
    """Whether a file belongs to a scratch folder or to the installed templates."""
    return file.is_relative_to(TEMPLATES) or any(part.startswith(_PREFIX) for part in file.parts)
