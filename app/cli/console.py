"""What the commands print. Results go to stdout, and everything else to stderr."""

import errno
import io
import json
import os
import re
import sys
from collections.abc import Iterable, Mapping


def set_up_streams() -> None:
    """Windows gives a pipe its old code page, which cannot hold most names, so it gets UTF-8 unless the user chose."""
    encoding = "utf-8" if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING") else None
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def _printable(text: object) -> str:
    """A name from a file must not steer the terminal."""
    return re.sub("[\0-\11\13-\37\177-\x9f]", "?", str(text))


def say(text: object) -> None:
    try:
        print(_printable(text), flush=True)
    except OSError as error:
        # This is how Windows reports a pipe whose reader has left.
        if error.errno == errno.EINVAL:
            raise BrokenPipeError from None
        raise


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"warning: {_printable(warning)}", file=sys.stderr)


def fail(error: object) -> int:
    """Print each line of an error, and give the exit status."""
    for line in _printable(error).split("\n"):
        print(f"error: {line}", file=sys.stderr)
    return 1


def tell(text: str) -> None:
    """News that is neither a result nor a fault."""
    print(text, file=sys.stderr, flush=True)


def say_json(is_ok: bool, fields: Mapping[str, object]) -> None:
    """One line of ASCII, whatever the console's encoding."""
    say(json.dumps({"version": 1, "ok": is_ok, **fields}))
