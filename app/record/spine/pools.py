"""Shares a few slots among many particles, and keeps them drawn in the right order."""

import heapq
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

from app.record.spine.sampling import Lifespan


def allot(lifespans: Sequence[Lifespan]) -> list[int]:
    """Each lifespan's slot. There are as many slots as there are pictures on show at the peak."""
    freed: list[tuple[float, int]] = []
    slots = []
    for lifespan in lifespans:
        slot = heapq.heappop(freed)[1] if freed and freed[0][0] <= lifespan.on else len(freed)
        heapq.heappush(freed, (lifespan.off, slot))
        slots.append(slot)
    return slots


def reorderings(
    orders: Sequence[tuple[float, list[int]]], slots: Sequence[int], size: int
) -> Iterator[tuple[float, list[int]]]:
    """The pool's whole order, at each time that the one before no longer does."""
    place = list(range(size))
    for time, lifespans in orders:
        shown = [slots[lifespan] for lifespan in lifespans]
        if any(place[back] > place[front] for back, front in pairwise(shown)):
            # Idle slots wait in front, in the order that they will be needed, which saves later keys.
            coming = slots[max(lifespans) + 1 : max(lifespans) + 1 + size]
            order = list(dict.fromkeys([*shown, *coming, *range(size)]))
            place = sorted(range(size), key=order.__getitem__)
            yield time, order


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
