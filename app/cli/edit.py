"""`emberstage [FILE]`."""

import os
import sys
from argparse import Namespace

from app.cli.options import COMMANDS
from app.editor.process import tune_for_playback
from app.errors import EmberstageError
from project_schema.codec.paths import suggestion


def run(arguments: Namespace) -> int:
    file = arguments.file
    if file and file.isalpha() and not os.path.lexists(file) and (near := suggestion(file, COMMANDS)):
        raise EmberstageError(f"{file}: no such file or command{near}")
    named = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"))
    if sys.platform not in ("win32", "darwin") and not named:
        raise EmberstageError(
            "there is no display, so the editor cannot open. This needs none: emberstage record template:coins"
        )
    # Before the imports, which it speeds up too.
    tune_for_playback()
    from app.editor.main import run as run_editor

    return run_editor(file, arguments.device)
