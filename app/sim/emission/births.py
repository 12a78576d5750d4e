"""Particles that are due to be born."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from app.arrays import Floats, Ints, Keys

MAX_BIRTHS = 2_000_000
"""In one system in one block of steps."""

TIME, BIRTH_KEY, SLOT, SLOTS, TRIGGERED, FROM_PLACE, FROM_VELOCITY, FROM_COLOR = 0, 1, 2, 3, 4, 5, 7, 9
_ROWS = 12


@dataclass(frozen=True)
class Births:
    """A column for each birth: its scene time and key, its place among an even spacing, and what a trigger gives it.

    SLOTS is 0 in a stream, which has no count of its own.
    """

    table: Floats

    @staticmethod
    def of(time: Floats, keys: Keys, slot: Any, slots: Any) -> "Births":
        table = np.zeros((_ROWS, len(keys)))
        table[TIME], table[BIRTH_KEY], table[SLOT], table[SLOTS] = time, keys >> np.uint64(11), slot, slots
        table[FROM_COLOR:] = 1.0
        return Births(table)

    @staticmethod
    def merged(parts: Sequence["Births"]) -> "Births":
        """In time order. Of births at one instant, those of earlier parts come first."""
        tables = [part.table for part in parts if len(part)] or [np.empty((_ROWS, 0))]
        table = tables[0] if len(tables) == 1 else np.concatenate(tables, axis=1)
        in_order = (table[TIME, 1:] >= table[TIME, :-1]).all()
        return Births(table if in_order else table.take(np.argsort(table[TIME], kind="stable"), axis=1))

    def __len__(self) -> int:
        return len(self.time)

    def __getitem__(self, chosen: Any) -> "Births":
        return Births(self.table[:, chosen])

    @property
    def time(self) -> Floats:
        return self.table[TIME, ...]

    @property
    def key(self) -> Floats:
        return self.table[BIRTH_KEY, ...]

    def between(self, after: float, until: float) -> "Births":
        due = (self.time > after) & (self.time <= until)
        return self if due.all() else Births(self.table.compress(due, axis=1))


def ragged(counts: Any, limit: int = MAX_BIRTHS) -> tuple[Ints, Ints]:
    """For groups of these sizes, each member's group and its index there, for the first `limit` members."""
    ends = np.minimum(np.cumsum(counts, dtype=np.int64), limit)
    sizes = ends - np.concatenate([[0], ends[:-1]])[: len(ends)]
    group = np.repeat(np.arange(len(sizes)), sizes)
    return group, np.arange(len(group)) - (ends - sizes)[group]
