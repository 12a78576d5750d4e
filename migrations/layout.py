"""Checks an old file's layout, so that a step can trust its keys. Values are checked after the last step."""

import math
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any, TypeAlias

Data: TypeAlias = dict[str, Any]
Fault: TypeAlias = tuple[tuple[str, ...], str]
"""The keys that lead to a value, and what is wrong with it."""

ANY = "any"
NUMBER = "number"
"""A value that a step does arithmetic on."""
SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class MigrationError(ValueError):
    """A file does not follow the layout of its own version."""

    def __init__(self, faults: list[Fault]) -> None:
        self.faults = faults
        super().__init__("; ".join(message for _, message in faults))


def require(data: Data, layout: Data) -> None:
    """A layout is a dict of allowed keys, a list of one item's layout, a tuple of fixed items or a set of words."""
    if faults := list(_faults(data, layout, ())):
        raise MigrationError(faults)


def _faults(value: Any, layout: Any, where: tuple[str, ...]) -> Iterator[Fault]:
    if isinstance(layout, dict):
        if not isinstance(value, dict):
            yield where, "expected a block of fields"
            return
        for key, entry in value.items():
            if key not in layout:
                near = get_close_matches(key[:100].lower(), layout, n=1)
                yield (*where, key), "unknown key" + (f"; did you mean {near[0]!r}?" if near else "")
            elif entry is not None or not isinstance(layout[key], dict):
                yield from _faults(entry, layout[key], (*where, key))
    elif isinstance(layout, list | tuple):
        if not isinstance(value, list) or (isinstance(layout, tuple) and len(value) != len(layout)):
            yield where, "expected a list" + (f" of {len(layout)}" if isinstance(layout, tuple) else "")
            return
        for index, entry in enumerate(value):
            yield from _faults(entry, layout[index % len(layout)], (*where, str(index)))
    elif isinstance(layout, set) and word(value) not in layout:
        yield where, f"expected one of {', '.join(sorted(layout))}"
    elif layout == NUMBER and not _is_number(value):
        yield where, "expected a finite number, without a decimal comma"


def _is_number(value: Any) -> bool:
    try:
        return not isinstance(value, bool) and math.isfinite(float(value))
    except (TypeError, ValueError, OverflowError):
        return False


def word(value: object) -> str:
    return str(value).strip().lower()


def pick(block: Data, *keys: str) -> Data:
    """Those of the keys that are present."""
    return {key: block[key] for key in keys if key in block}
