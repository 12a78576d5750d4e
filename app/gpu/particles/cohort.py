"""A cohort is the particles that one block of steps gives birth to. They never act on others, so each is stepped by
itself, from its births or from wherever it has got to, and no checkpoints are needed."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from app.arrays import Floats
from app.gpu.commands import Commands, Range
from app.gpu.particles.looks import looks_of
from app.sim.compiled import CompiledSystem
from app.sim.rows import BIRTH, DRAWN_VX, DRAWN_VY, END, INSTANT, ROTATION, SPIN, VX, VY, X, Y

MOVING = [X, Y, VX, VY, DRAWN_VX, DRAWN_VY, ROTATION, SPIN]
"""The rows in a `Motion`, before the two of its heading."""
MOTION_FLOATS = len(MOVING) + 2
PIECE = 1 << 18
"""The most particles in one buffer."""


class Piece:
    """Some of a cohort, in buffers."""

    def __init__(self, commands: Commands, system: CompiledSystem, state: Floats, edges: Floats, dressed: bool) -> None:
        self.count: int = state.shape[1]
        rows = state.astype(np.float32)
        rows[BIRTH], rows[END] = _births(state[BIRTH], edges), np.minimum(state[END], 1e30)
        self.rows = commands.kept(rows)
        self.looks = commands.kept(looks_of(system, state, deaths_of(state) - edges[0])) if dressed else None


def _births(births: Floats, edges: Floats) -> Floats:
    """Since the first edge of a step. One that is on an edge is moved just clear of it, to the side that the CPU has it
    on, since turbulence acts in a step only on those born before its end."""
    gaps = edges[edges.searchsorted(births - INSTANT).clip(max=len(edges) - 1)] - births
    nudge = 4e-7 * max(edges[-1] - edges[0], 1.0)
    return np.asarray(births - edges[0] + np.where(gaps > 0, -nudge, nudge) * (abs(gaps) < INSTANT))


def deaths_of(state: Floats) -> Floats:
    """The own time from which each particle is no longer shown."""
    return np.where(state[END] > INSTANT, state[BIRTH] + state[END] - INSTANT, -np.inf)


class Cohort:
    """Its particles as they were born. `edges` has the own times between the steps of its block."""

    def __init__(
        self, commands: Commands, system: CompiledSystem, births: tuple[Floats, Floats], edges: Floats, dressed: bool,
        again: Callable[[], tuple[Floats, Floats]],
    ) -> None:  # fmt: skip
        """`births` is the state table and the scene times. `again` makes them anew."""
        state, self.times = births
        self.origin, self._again, self._deaths = float(edges[0]), again, np.sort(deaths_of(state))
        self._unseen = np.flatnonzero(state[END] <= INSTANT)
        starts = range(0, state.shape[1], PIECE)
        self.pieces = [Piece(commands, system, state[:, first : first + PIECE], edges, dressed) for first in starts]
        if not dressed:
            self.state = state

    @cached_property
    def state(self) -> Floats:
        """It is large, so it is kept only once particles have been read back."""
        return self._again()[0]

    def alive(self, born: int, own: float) -> int:
        """How many of the first `born` are shown at an own time."""
        unborn_and_unseen = len(self._unseen) - self._unseen.searchsorted(born)
        return int(born - self._deaths.searchsorted(own, "right") + unborn_and_unseen)


class Progress:
    """How far one piece has been stepped, and the buffers that it is shown from."""

    def __init__(self, commands: Commands, piece: Piece) -> None:
        self.piece = piece
        self.motion, self.spare = (commands.buffer(4 * MOTION_FLOATS * piece.count) for _ in range(2))
        """A pass reads the first and writes the second."""
        self.sprites: Range | None = None
        self.steps = 0
