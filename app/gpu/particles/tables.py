"""Curves, lattices and vector fields, one after another in a buffer of four-float entries."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from app.arrays import Floats
from app.gpu.commands import Commands, Range
from app.scene.curves import VALUE, sample
from app.scene.easing import LINEAR

_PIECES = 128
"""The straight pieces that stand for an eased span."""
_MOST_ENTRIES = 1 << 22


def _entries(rows: Floats) -> Floats:
    rows = rows.reshape(-1, rows.shape[-1])
    return np.pad(rows, ((0, 0), (0, 4 - rows.shape[1])))


def _straightened(table: Floats) -> Floats:
    """Keys as curves.wgsl reads them. A span ends on a key of its own, so that the next may start with a jump."""
    places, values = [table[:1, 0]], [table[:1, VALUE:]]
    for key, following in pairwise(table):
        span = np.linspace(key[0], following[0], 2 if key[1] == LINEAR else _PIECES + 1)
        places.append(span)
        values.append(sample(table, np.minimum(span, following[0] - 1e-9)).T)
    at, value = np.concatenate([*places, table[-1:, 0]]), np.concatenate([*values, table[-1:, VALUE:]])
    return np.stack([_entries(at[:, None]), _entries(value)], axis=1).reshape(-1, 4)


class Tables:
    """Arrays are known by identity, and never move."""

    def __init__(self) -> None:
        self._parts: list[Floats] = [np.zeros((1, 4))]
        self._places: dict[int, tuple[Floats, int, int]] = {}
        self._size = 1
        self._buffer: Range | None = None

    @property
    def is_full(self) -> bool:
        """Keyed curves and slices are new at each step, so they would fill any buffer in time."""
        return self._size > _MOST_ENTRIES or len(self._parts) > 4096

    def _place(self, array: Floats, convert: Callable[[Floats], Floats]) -> tuple[int, int]:
        if id(array) not in self._places:
            self._parts.append(entries := convert(array))
            self._places[id(array)] = array, self._size, len(entries)
            self._size, self._buffer = self._size + len(entries), None
        return self._places[id(array)][1:]

    def curve(self, table: Floats) -> tuple[int, int]:
        """Its first entry, and its count of keys."""
        first, count = self._place(table, _straightened)
        return first, count // 2

    def rows(self, array: Floats) -> int:
        """The first of its entries, one for each run of its last axis."""
        return self._place(array, _entries)[0]

    def buffer(self, commands: Commands) -> Range:
        self._buffer = self._buffer or commands.kept(np.concatenate(self._parts).astype(np.float32))
        return self._buffer
