"""Typed reading of a document that may hold anything."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from app.arrays import Floats, Ints
from app.errors import EmberstageError
from app.skeleton.limits import LARGEST_NUMBER, RigError
from app.skeleton.reading.cursor import Json


@contextmanager
def inside(what: str, name: object) -> Iterator[None]:
    """Says where an error is."""
    try:
        yield
    except EmberstageError as error:
        raise RigError(f'{what} "{str(name)[:80]}": {error}') from None


def number(owner: Json, key: str, default: float = 0.0) -> float:
    value = owner.get(key)
    if value is None:
        return default
    if not isinstance(value, int | float) or not abs(value) < LARGEST_NUMBER:
        raise RigError(f"{key} must be a number")
    return float(value)


def whole(owner: Json, key: str, default: int = 0) -> int:
    value = number(owner, key, default)
    if abs(value) >= 2**31:
        raise RigError(f"{key} is too large")
    return int(value)


def numbers(owner: Json, key: str) -> Floats:
    values = owner.get(key) or []
    if not isinstance(values, list) or not {*map(type, values)} <= {int, float}:
        raise RigError(f"{key} must be a list of numbers")
    if not max(map(abs, values), default=0) < LARGEST_NUMBER:
        raise RigError(f"{key} holds a number that is too large")
    return np.array(values, np.float64)


def indices(values: Floats, count: int, what: str) -> Ints:
    if len(wrong := values[(values < 0) | (values >= count)]):
        raise RigError(f"it asks for {what} number {wrong[0]:g}, and there are {count}")
    return values.astype(np.int64)


def text(owner: Json, key: str, default: str = "") -> str:
    value = owner.get(key)
    if not isinstance(value, str | None):
        raise RigError(f"{key} must be text")
    return default if value is None else value


def choice(owner: Json, key: str, options: Sequence[str], default: int = 0) -> int:
    """Old versions capitalise differently."""
    value, lower = text(owner, key, options[default]), [option.lower() for option in options]
    if value.lower() not in lower:
        raise RigError(f'{key} is "{value[:40]}", and must be one of {", ".join(options)}')
    return lower.index(value.lower())


def colour(owner: Json, key: str, default: str = "ffffffff") -> list[float]:
    """Four channels."""
    value = text(owner, key, default).removeprefix("#")
    try:
        channels = bytes.fromhex(value.ljust(8, "f") if len(value) == 6 else value)
    except ValueError:
        channels = b""
    if len(channels) != 4:
        raise RigError(f"{key} must be a colour, as rrggbb or rrggbbaa")
    return [channel / 255 for channel in channels]


def section(owner: Json, key: str) -> Json:
    value = owner.get(key) or {}
    if not isinstance(value, dict):
        raise RigError(f"{key[:80]} must be a {{block}}")
    return value


def sections(owner: Json, key: str) -> Iterator[tuple[str, Json]]:
    """The named blocks of a block."""
    found = section(owner, key)
    return ((name, section(found, name)) for name in found)


def listed(owner: Json, key: str, kind: type = dict) -> list[Any]:
    value = owner.get(key) or []
    if not isinstance(value, list) or not all(isinstance(item, kind) for item in value):
        raise RigError(f"{key[:80]} must be a list of {'{blocks}' if kind is dict else 'names'}")
    return value


class Names:
    """The things of one kind, numbered. Of two with one name, the first is found."""

    def __init__(self, what: str, names: Sequence[str]) -> None:
        self.what, self.all = what, tuple(names)
        self._index = {name: index for index, name in reversed(list(enumerate(names)))}

    def __len__(self) -> int:
        return len(self.all)

    def __contains__(self, name: object) -> bool:
        return name in self._index

    def get(self, name: str | None, default: int) -> int:
        return self._index.get(name or "", default)

    def __getitem__(self, name: str) -> int:
        if name not in self._index:
            raise RigError(f'there is no {self.what} "{name[:80]}"')
        return self._index[name]
