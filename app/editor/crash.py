"""What the user is told about an error that nobody expected."""

from app.editor.i18n import tr
from app.errors import EmberstageError
from app.storage import crashlog


def log_crash(error: BaseException) -> str:
    """Write the traceback to the log, and return the message."""
    log, cause = crashlog.log_crash(error), f"{type(error).__name__}: {error}"
    if log is None:
        return cause
    return tr("Something went wrong: {cause}. Your project is kept. The details are in {log}", cause=cause, log=log)


def explain(error: Exception) -> str:
    """The message for any failure. An unexpected one is also logged."""
    return str(error) if isinstance(error, EmberstageError) else log_crash(error)
