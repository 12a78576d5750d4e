"""Seats new slots among a rig's own, in the setup pose and in every draw order key."""

from collections.abc import Mapping, Sequence

from app.record.spine.pools import offsets
from app.record.spine.timelines import Fields

BEHIND, IN_FRONT = -1, -2
"""A new slot's seat is one of these, or the number of the old slot that it is just in front of."""


def order_at(key: Fields, names: Sequence[str]) -> list[str]:
    """The slots from back to front."""
    numbers = {name: number for number, name in enumerate(names)}
    moved = {numbers[move["slot"]] + int(move.get("offset", 0)): move["slot"] for move in key.get("offsets") or ()}
    taken = set(moved.values())
    rest = (name for name in names if name not in taken)
    return [moved[place] if place in moved else next(rest) for place in range(len(names))]


class Seating:
    def __init__(self, old: Sequence[str], seats: Mapping[str, int]) -> None:
        """`seats` lists the new slots from back to front."""
        self._old, self._new, self._seats = old, list(seats), seats
        self._old_numbers = {name: number for number, name in enumerate(old)}
        self.setup = self._together(old, self._new)
        self._numbers = {name: number for number, name in enumerate(self.setup)}

    def _together(self, old: Sequence[str], new: Sequence[str]) -> list[str]:
        seated: dict[int, list[str]] = {BEHIND: [], IN_FRONT: []}
        for name in new:
            seated.setdefault(self._seats[name], []).append(name)
        middle = (each for name in old for each in (name, *seated.get(self._old_numbers[name], ())))
        return [*seated[BEHIND], *middle, *seated[IN_FRONT]]

    def keys(self, old_keys: Sequence[Fields], new_keys: Sequence[Fields] = ()) -> list[Fields]:
        """One list that keeps the rig's slots in their order and the effect's in theirs."""
        tagged = [(key, False) for key in old_keys] + [(key, True) for key in new_keys]
        old, new, by_time = list(self._old), self._new, dict[float, Fields]()
        for key, is_new in sorted(tagged, key=lambda pair: pair[0].get("time", 0)):
            old, new = (old, order_at(key, self._new)) if is_new else (order_at(key, self._old), new)
            moves = offsets([self._numbers[name] for name in self._together(old, new)])
            # Times that are one 32-bit float share a key.
            moment = round(key.get("time", 0), 5)
            kept = key | by_time.get(moment, {})
            kept.pop("offsets", None)
            by_time[moment] = kept | (
                {"offsets": [{"slot": self.setup[s], "offset": n} for s, n in moves]} if moves else {}
            )
        return list(by_time.values())
