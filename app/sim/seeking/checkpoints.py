"""Saved states, so that a seek need not start from the beginning."""

from copy import copy

from app.arrays import Floats

MOST = 48
MAX_BYTES = 256 * 2**20
"""For all the systems of a scene together."""


class Checkpoints:
    """The survivors at the starts of blocks. When it is full, it keeps every second one."""

    def __init__(self, first: int, state: Floats) -> None:
        self.share = 1.0
        self._pinned = {first: state}
        self._spaced: dict[int, Floats] = {}
        self._recent: dict[int, Floats] = {}
        self._stride = 1

    def pin(self, block: int, state: Floats) -> None:
        self._pinned[block] = state

    def offer(self, block: int, state: Floats, needed_soon: bool) -> None:
        if needed_soon:
            self._recent = {**dict(list(self._recent.items())[-2:]), block: state}
        if block % self._stride == 0 and state.nbytes <= self.share * MAX_BYTES / 2:
            self._spaced[block] = state
        while len(self._spaced) > MOST or sum(kept.nbytes for kept in self._spaced.values()) > self.share * MAX_BYTES:
            self._stride *= 2
            self._spaced = {at: kept for at, kept in self._spaced.items() if at and at % self._stride == 0}

    def latest(self, block: int) -> tuple[int, Floats]:
        """The last one at or before a block."""
        known = self._spaced | self._recent | self._pinned
        found = max(at for at in known if at <= block)
        return found, known[found]

    def up_to(self, block: int) -> "Checkpoints":
        """A copy without those after a block."""
        kept = copy(self)
        kept._pinned, kept._spaced, kept._recent = (
            {at: state for at, state in states.items() if at <= block}
            for states in (self._pinned, self._spaced, self._recent)
        )
        return kept
