"""A file's keys, with a record of which have been read, so that none is dropped in silence."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from app.errors import EmberstageError

_REMARK = re.compile(r"\$schema|_*comments?_*\d*|(//|#).*", re.IGNORECASE)


class Fields:
    """One block of keys. Asking for a key's value counts as reading it, and testing for it with `in` does not."""

    def __init__(self, pairs: Iterable[tuple[Any, Any]] = (), fold: Callable[[str], str] = str) -> None:
        """`fold` gives the spelling that keys are matched by. Of two that match, the later one wins."""
        self._fold = fold
        self._values: dict[str, Any] = {}
        self._written: dict[str, str] = {}
        self._overruled: list[str] = []
        self._read: set[str] = set()
        self._skipped: set[str] = set()
        for name, value in pairs:
            self.add(str(name), value)

    def add(self, name: str, value: Any) -> None:
        key = self._fold(name)
        if self._values.get(key, value) != value:
            self._overruled.append(self._written[key])
        self._values[key], self._written[key] = tracked(value), name

    def __contains__(self, name: str) -> bool:
        return self._fold(name) in self._values

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return repr(self._values)

    def get(self, name: str, default: Any = None) -> Any:
        self._read.add(self._fold(name))
        return self._values.get(self._fold(name), default)

    def block(self, name: str) -> "Fields":
        return block(self.get(name), name)

    def items(self) -> Iterator[tuple[str, Any]]:
        """Each key counts as read once it has been reached."""
        return ((name, self.get(name)) for name in self._written.values())

    def peek(self) -> Iterable[Any]:
        """The values, without reading them."""
        return self._values.values()

    def skip(self, *names: str) -> None:
        """For keys that change nothing in their own engine, or have a warning of their own, with all that they hold."""
        self._skipped.update(map(self._fold, names))

    def skip_all(self) -> None:
        self._skipped.update(self._values)

    def skip_unread(self) -> None:
        """Keys that have been read still answer for what they hold."""
        self._skipped.update(self._values.keys() - self._read)

    def refold(self, fold: Callable[[str], str]) -> None:
        """Match keys by another spelling, before any is read."""
        pairs = [(self._written[key], value) for key, value in self._values.items()]
        self._fold, self._values, self._written = fold, {}, {}
        for name, value in pairs:
            self.add(name, value)

    def unread(self) -> Iterator[str]:
        """The path of each key, at any depth, that holds something and was neither read nor skipped."""
        yield from self._overruled
        for key, value in self._values.items():
            name = self._written[key]
            if key in self._skipped or value is None or value == "" or _REMARK.fullmatch(name):
                continue
            yield from (name + path for path in _unread_within(value)) if key in self._read else [name]


def _unread_within(value: Any) -> Iterator[str]:
    if isinstance(value, Fields):
        yield from (f".{path}" for path in value.unread())
    elif isinstance(value, list):
        yield from (f"[{index}]{path}" for index, item in enumerate(value) for path in _unread_within(item))


def tracked(value: Any) -> Any:
    """Plain values, with each dictionary as `Fields`."""
    if isinstance(value, dict):
        return Fields(value.items())
    return [tracked(item) for item in value] if isinstance(value, list) else value


def block(value: Any, name: str) -> Fields:
    """A block of fields, which may be absent."""
    if value is not None and not isinstance(value, Fields | dict):
        raise EmberstageError(f"{name}: must be a block of fields, not {str(value)[:40]!r}")
    return value if isinstance(value, Fields) else Fields((value or {}).items())


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def number(value: Any, name: str, default: float | None = 0.0) -> float:
    """A number however it is written. A missing one is the default, or an error if that is None."""
    if value is None and default is not None:
        return default
    try:
        found = float(value.strip() if isinstance(value, str) else value)
    except (TypeError, ValueError, OverflowError):
        found = math.nan
    if not math.isfinite(found):
        comma = "; write a decimal point, not a comma" if re.fullmatch(r"\s*-?\d+,\d+\s*", str(value)) else ""
        raise EmberstageError(f"{name}: must be a number, not {str(value)[:40]!r}{comma}")
    return min(max(found, -1e9), 1e9)


def flag(value: Any) -> bool:
    return str(value).strip().lower() not in ("", "0", "0.0", "false", "no", "none")
