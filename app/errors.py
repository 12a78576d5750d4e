"""The one exception that users see."""


class EmberstageError(Exception):
    """Bad input or a failed write. The message names the cause in plain words."""


class Cancelled(Exception):
    """The caller no longer wants the result. Nothing was changed."""
