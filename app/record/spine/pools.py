"""Shares a few bones and slots among many pictures, and keeps them in order wherever the order shows.

A draw order key lists every slot that is out of place, so it is dear. Spare slots on the same bones mostly avoid them.
"""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from app.arrays import Floats
from app.record.spans import Span
from app.record.spine.sampling import Lifespan

_RATE = 50
"""The stretches in a second over which a picture's box is taken."""


class Extent(NamedTuple):
    """Where something is over time."""

    first: int
    boxes: Floats
    """From the stretch `first` on: left, bottom, and the negatives of right and top. So the least of two holds both."""

    @classmethod
    def of(cls, life: Lifespan, margin: float) -> "Extent":
        points = life.values[:, :-4].reshape(len(life.times), -1, 2)
        boxes = np.hstack([points.min(axis=1), -points.max(axis=1)]) - margin
        stretches = (life.times * _RATE).astype(int)
        least = np.full((stretches[-1] - stretches[0] + 1, 4), np.inf)
        for ends in (stretches[:-1], stretches[1:]):
            np.minimum.at(least, ends - stretches[0], np.minimum(boxes[:-1], boxes[1:]))
        return cls(int(stretches[0]), least)

    @classmethod
    def around(cls, extents: Sequence["Extent"]) -> "Extent":
        boxes = np.full((max(first + len(own) for first, own in extents), 4), np.inf)
        for first, own in extents:
            np.minimum(boxes[first : first + len(own)], own, out=boxes[first : first + len(own)])
        return cls(0, boxes)

    def meets(self, other: "Extent") -> bool:
        first = max(self.first, other.first)
        a, b = self.boxes[first - self.first :], other.boxes[first - other.first :]
        count = min(len(a), len(b))
        return bool((a[:count] < -b[:count, [2, 3, 0, 1]]).all(axis=1).any())


class Visit(NamedTuple):
    """A picture's claim on the pool."""

    life: Lifespan
    extent: Extent
    paint: Hashable | None
    """Pictures with the same paint, such as added light or one flat colour, look the same in any order."""
    shown: list[int]
    """The span's visits that are on show as it begins, from back to front."""

    def clashes(self, other: "Visit") -> bool:
        return (self.paint is None or self.paint != other.paint) and self.extent.meets(other.extent)


@dataclass
class Pool:
    """It has as many bones as there are pictures on show at the peak, and at most `spare` more slots for each."""

    spare: int
    bones: list[int] = field(default_factory=list)
    """Each slot's."""
    orders: dict[Span, list[tuple[float, list[int]]]] = field(default_factory=dict)
    """From when some slots must lie in a certain order, from the back."""

    def allot(self, span: Span, visits: Sequence[Visit], check: Callable[[], None]) -> list[int]:
        """Each visit's slot."""
        slots: list[int] = []
        free_at = [0.0] * len(set(self.bones))
        placed = list(range(len(self.bones)))
        self.orders[span] = [(0.0, placed)]
        for number, visit in enumerate(visits):
            check()
            on = visit.life.on
            if not any(time <= on for time in free_at):
                free_at.append(0.0)
            free = {bone for bone, time in enumerate(free_at) if time <= on}
            at = visit.shown.index(number)
            behind, before = (
                [other for other in side if other < number] for side in (visit.shown[:at], visit.shown[at:])
            )
            rank = {slot: place for place, slot in enumerate(placed)}
            highest = sorted(behind, key=lambda other: -rank[slots[other]])
            floor = next((rank[slots[other]] for other in highest if visit.clashes(visits[other])), -1)
            waiting = [*placed[floor + 1 :], *(slot for slot in range(len(self.bones)) if slot not in rank)]
            slot = next((slot for slot in waiting if self.bones[slot] in free), None)
            sparest = min(free, key=self.bones.count) if slot is None else 0
            if slot is None and self.bones.count(sparest) <= self.spare:
                slot = len(self.bones)
                self.bones.append(sparest)
            if slot is None or any(visit.clashes(visits[other]) for other in before):
                slot = self.bones.index(sparest) if slot is None else slot
                placed = [*(slots[other] for other in behind), slot, *(slots[other] for other in before)]
                self.orders[span].append((on, placed))
            elif slot not in rank:
                placed.append(slot)
            slots.append(slot)
            free_at[self.bones[slot]] = visit.life.off
        return slots

    def whole_orders(self, span: Span) -> list[tuple[float, list[int]]]:
        """Slots that are not needed until the next key stay as near their setup places as they can."""
        orders = []
        for time, placed in self.orders.get(span, ()):
            listed = iter(placed)
            needed = set(placed)
            orders.append((time, [next(listed) if slot in needed else slot for slot in range(len(self.bones))]))
        return orders


def offsets(order: Sequence[int]) -> list[tuple[int, int]]:
    """Slots and their moves, in setup order. Spine fills in the longest run that is in order by itself."""
    tails: list[int] = []
    before: dict[int, int | None] = {}
    for slot in order:
        length = bisect_left(tails, slot)
        before[slot] = tails[length - 1] if length else None
        tails[length : length + 1] = [slot]
    still, last = set(), tails[-1] if tails else None
    while last is not None:
        still.add(last)
        last = before[last]
    return sorted((slot, place - slot) for place, slot in enumerate(order) if slot not in still)
