"""The states of a fluid that are kept, within a budget of memory."""

from app.fluid.solver import State

BUDGET = 256 << 20
"""Bytes, shared by the fluids of one effect."""
_RECENT = 6


class Checkpoints:
    """Every state while they fit. Then every second is dropped, and so on, so that they stay evenly spread.

    The first state is always kept, and so are the last few used, which playing on will need.
    """

    def __init__(self, first: int, state: State) -> None:
        self.budget = BUDGET
        self._first, self._every, self._size = first, 1, state.nbytes
        self._spread = {first: state}
        self._recent: dict[int, State] = {}

    @property
    def nbytes(self) -> int:
        return len(self._spread.keys() | self._recent.keys()) * self._size

    def latest(self, step: int) -> tuple[int, State]:
        """The last one at or before a step, which must not be before the first."""
        known = self._spread | self._recent
        at = step if step in known else max(each for each in known if each <= step)
        return at, known[at]

    def offer(self, step: int, state: State) -> None:
        room = self.budget // self._size
        self._recent.pop(step, None)
        self._recent[step] = state
        if len(self._recent) > min(_RECENT, max(room // 2, 3)):
            del self._recent[next(iter(self._recent))]
        if (step - self._first) % self._every == 0:
            self._spread[step] = state
        while len(self._spread) > max(room - _RECENT, room // 2, 1):
            self._every *= 2
            self._spread = {at: kept for at, kept in self._spread.items() if (at - self._first) % self._every == 0}
