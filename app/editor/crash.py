"""What happens to an error that nobody expected."""

import time
import traceback

from app.editor.i18n import tr
from app.editor.settings import config_folder


def log_crash(error: BaseException) -> str:
    """Write the traceback to the log, and return what to tell the user."""
    log, cause = config_folder() / "errors.log", f"{type(error).__name__}: {error}"
    try:
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"{time.ctime()}\n{''.join(traceback.format_exception(error))}\n")
    except OSError:
        return cause
    return tr("Something went wrong: {cause}. Your project is kept. The details are in {log}", cause=cause, log=log)
