"""One fluid through time: any step, reached from the nearest checkpoint.

A fluid never repeats by itself, so a loop is steered shut. It is warmed up before time 0, and over the second half of
the period each state is drawn towards the one a period earlier, until the last is exactly that of time 0. Velocity is
drawn in first. The same sources then make the same smoke, so little of it is left to mix.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from app.fluid.checkpoints import Checkpoints
from app.fluid.solver import Forcing, Solver, State

Check = Callable[[], None]
"""Called between steps. It may raise to cancel the work, which leaves everything usable."""


class Join(NamedTuple):
    """Over the `steps` before `end`, a run is steered into other states."""

    end: int
    steps: int
    target: Callable[[int], State]
    """The state to steer towards at a step."""


class Run:
    def __init__(
        self, solver: Solver, forcing: Callable[[int], Forcing], first: int, start: State, join: Join | None = None
    ) -> None:
        self.solver, self.forcing, self.first, self._join = solver, forcing, first, join
        self.checkpoints = Checkpoints(first, start)

    def state(self, step: int, check: Check) -> State:
        """At the start of a step."""
        step = max(step, self.first)
        at, state = self.checkpoints.latest(step)
        while at < step:
            check()
            state = self._steered(self.solver.step(state, self.forcing(at)), at + 1)
            at += 1
            self.checkpoints.offer(at, state)
        self.checkpoints.offer(at, state)
        return state

    def _steered(self, state: State, step: int) -> State:
        join = self._join
        if join is None or not 0 <= (left := join.end - step) < join.steps:
            return state
        target = join.target(step)
        if left == 0:
            return target
        # The share of the difference that is still allowed falls smoothly from 1 to 0.
        now, before = (x * x * (3 - 2 * x) for x in (left / join.steps, (left + 1) / join.steps))
        for own, other, power in zip(state, target, (3, 1), strict=True):
            own += (other - own) * np.float32(1 - (now / before) ** power)
        return state
