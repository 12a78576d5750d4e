"""The one exception that users see."""


class EmberstageError(Exception):
    """Bad input or a failed write. The message names the cause in plain words."""


class DeviceError(EmberstageError):
    """A GPU is missing, has failed or is lost."""


class Cancelled(Exception):
    """The caller no longer wants the result. Nothing was changed."""
