"""Shares a few bones and slots among many pictures, and keeps them in order wherever the order shows.

A draw order key lists every slot that is out of place, so it is dear. Spare slots on the same bones mostly avoid them,
but take bytes too.
"""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from app.arrays import Floats
from app.record.spans import Span
from app.record.spine.sampling import Lifespan

_RATE = 50
"""The stretches in a second over which a picture's box is taken."""
_ALIKE = 0.6
"""In pixels: how far two sizes may differ for one to stand for the other, at the usual error."""
_SPARES = 3, 1, 0
"""The numbers of spare slots for each bone that are tried."""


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
    seats: list[tuple[Visit, int]] = field(default_factory=list)
    """Each visit with its slot."""

    def allot(self, span: Span, visits: Sequence[Visit], check: Callable[[], None]) -> None:
        slots: list[int] = []
        is_unordered = len({visit.paint for visit in visits}) == 1 and visits[0].paint is not None
        left: dict[int, complex] = {}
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
            usable = [slot for slot in waiting if self.bones[slot] in free]
            slot = usable[0] if usable else None
            if is_unordered and usable:
                # A picture that is as large as the one before it on its bone needs no scale key.
                size = _size(visit.life, 0)
                slot = next((slot for slot in usable if abs(left.get(self.bones[slot], np.inf) - size) <= _ALIKE), slot)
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
            bone, size = self.bones[slot], _size(visit.life, -1)
            free_at[bone], left[bone] = (
                visit.life.off,
                left[bone] if abs(left.get(bone, np.inf) - size) <= _ALIKE else size,
            )
        self.seats += zip(visits, slots, strict=True)

    def cost(self, binary: bool) -> float:
        """About how many bytes its slots and draw order keys take. The keys of other pools repeat its moves."""
        moves = np.array(
            [move for span in self.orders for _, order in self.whole_orders(span) for _, move in offsets(order)]
        )
        if binary:
            return 60 * len(self.bones) + 1.5 * (2 * len(moves) + 4 * int((moves < 0).sum()))
        return 180 * len(self.bones) + 1.5 * 32 * len(moves)

    def whole_orders(self, span: Span) -> list[tuple[float, list[int]]]:
        """Slots that are not needed until the next key stay as near their setup places as they can."""
        orders = []
        for time, placed in self.orders.get(span, ()):
            listed = iter(placed)
            needed = set(placed)
            orders.append((time, [next(listed) if slot in needed else slot for slot in range(len(self.bones))]))
        return orders


def _size(life: Lifespan, sample: int) -> complex:
    """A sprite's width and height."""
    top_left, top_right, bottom_left = life.values[sample, :6].copy().view(complex)
    return complex(abs(top_right - top_left), abs(bottom_left - top_left))


def cheapest_pool(
    visits: Mapping[Span, Sequence[Visit]], binary: bool, check: Callable[[], None], *, has_spares: bool
) -> Pool:
    pools = []
    for spare in _SPARES if has_spares else (0,):
        pools.append(pool := Pool(spare))
        for span, listed in visits.items():
            pool.allot(span, listed, check)
        if len(pool.bones) == len(set(pool.bones)):
            break
    return min(pools, key=lambda pool: pool.cost(binary))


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
