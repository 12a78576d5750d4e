"""What the commands print. Results go to stdout, and everything else to stderr."""

import re
import sys
from collections.abc import Iterable


def _printable(text: object) -> str:
    """A name from a file must not steer the terminal."""
    return re.sub("[\0-\11\13-\37\177-\x9f]", "?", str(text))


def say(text: object) -> None:
    print(_printable(text), flush=True)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"warning: {_printable(warning)}", file=sys.stderr)


def fail(error: object) -> int:
    """Print each line of an error, and give the exit status."""
    for line in _printable(error).split("\n"):
        print(f"error: {line}", file=sys.stderr)
    return 1
