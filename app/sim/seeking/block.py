"""A system on its way through one block of steps.

All of a block's births are made before its first step, and its dead are removed after its last. So the table keeps its
size within a block, and a step needs nothing but kernels.
"""

from typing import Any

import numpy as np

from app.arrays import Floats, Ints
from app.kernels.threads import aside
from app.lazy import lazy
from app.sim.compiled import CompiledSystem
from app.sim.emission.caps import admit
from app.sim.rows import AGE, BIRTH, DRAWN_VX, DRAWN_VY, END, FROM_X, FROM_Y, GONE, INSTANT, SCRATCH_ROWS, X, Y
from app.sim.stepping.chunks import run_routines
from app.sim.stepping.step import Step

AT_ONCE = 200_000
"""About how many particles times steps go by between two chances to cancel."""


class BlockPlayer:
    """`state` holds the survivors of earlier blocks, then this block's births. The first `n` have been born."""

    def __init__(
        self, system: CompiledSystem, steps: range, survivors: Floats, newborn: Floats, times: Floats, opening: bool
    ) -> None:
        self.system, self.steps, self.index = system, steps, steps.start
        self.start, self.end = system.scene.steps.time(steps.start), system.scene.steps.time(steps.stop)
        self.opening = opening
        """Whether births and events at the block's very start are its own, as in the first block."""
        self.newborn = (
            newborn if any(trigger.when == "birth" for trigger in system.node.triggers) else newborn[:, :0].copy()
        )
        """As they were born, if a trigger wants that."""
        # Births that are kept for later are part of a larger table. Any others are the block's to write to.
        is_all = not survivors.shape[1] and newborn.base is None and self.newborn is not newborn
        self.state = newborn if is_all else np.concatenate([survivors, newborn], axis=1)
        self.old: int = survivors.shape[1]
        self.n = self.old
        self.hits: list[Floats] = []
        self.passings: dict[float, list[Floats]] = {t.at_age: [] for t in system.node.triggers if t.when == "age"}
        """Particles as they passed the ages that triggers wait for, in rows like those of `hits`."""
        self.capped = False
        self._times = times
        self._moments, self._counts = _plan(system, steps, times)
        self._counts += self.old
        # A loop has admitted its births beforehand.
        self._room = system.node.emission.max_particles if system.scene.period is None else self.state.shape[1]
        if opening:
            self._commit(self._step(self.state, self.start, self.start, False))

    @property
    def time(self) -> float:
        return self.system.scene.steps.time(self.index)

    @lazy
    def _scratch(self) -> Floats:
        return np.empty((SCRATCH_ROWS, self.state.shape[1]))

    def advance(self, until: int) -> None:
        """Take one step. If no step needs Python, take several towards `until`, up to `AT_ONCE` particle steps."""
        system, first = self.system, self.index - self.steps.start
        last = min(until - self.steps.start, first + AT_ONCE // (self.state.shape[1] + 1) + 1)
        n, calls = int(self._counts[last - 1]), system.updates.fixed
        if calls is None or n > self._room or self.passings:
            self._commit(self._step(self.state, self.time, system.scene.steps.time(self.index + 1), True))
            self.index += 1
        else:
            self._run_fixed(calls, self.state, self._counts[first:last], self._moments[first:last])
            self.index, self.n = self.index + last - first, n

    def peek(self, time: float) -> tuple[Floats, int]:
        """The table, and how many are born, at a time within the next step. Nothing is committed."""
        system, start = self.system, self.time
        if time <= start:
            return self.state, self.n
        n, calls = self._born_by(time), system.updates.fixed
        state = self.state[:, :n].copy()
        if calls is None or n > self._room:
            self._step(state, start, time, False)
        else:
            self._run_fixed(calls, state, np.array([n]), np.array([system.moment(start, time, False)]))
        return state, n

    def _run_fixed(self, calls: Ints, state: Floats, counts: Ints, moments: Floats) -> None:
        system = self.system
        # Triggers read the dead when the block closes.
        linger = np.inf if system.node.triggers else system.linger + INSTANT
        aside(run_routines, calls, state, system.scratch, counts, moments, system.now, linger)

    def _born_by(self, time: float) -> int:
        return self.old + int(self._times.searchsorted(time + INSTANT, "right"))

    def _step(self, state: Floats, t0: float, t1: float, whole: bool) -> tuple[Step, bool]:
        step = Step(self.system, state, lambda: self._scratch, self._born_by(t1), t0, t1, whole)
        if self.passings:
            step.flush()  # `_passing` reads the scratch.
        capped = admit(state, self.n, step.n, self._room, step.own0)
        if step.n:
            self.system.updates.take(step)
        return step, capped

    def _commit(self, taken: tuple[Step, bool]) -> None:
        step, capped = taken
        self.n = step.n
        self.capped |= capped
        self.hits += step.hits
        for age, rows in self.passings.items():
            rows.append(_passing(step, age))

    def dead(self) -> Any:
        return self.state[BIRTH] + self.state[END] <= self.system.clock.own(self.time) + INSTANT

    def unreported(self) -> Any:
        """The particles that the cap admitted, and whose deaths no earlier block has reported."""
        return (self.state[GONE] == 0) & (self.state[END] >= 0)

    def own_to_scene(self, own: Floats) -> Floats:
        """Scene times for events, held within the block."""
        first = self.start if self.opening else self.start + 2 * INSTANT
        return np.asarray(np.clip(self.system.clock.scene(own), first, self.end))

    def survivors(self) -> Floats:
        """Those that the next block needs."""
        state = self.state
        keep = (state[END] >= 0) & (
            state[BIRTH] + state[END] + self.system.linger > self.system.clock.own(self.time) + INSTANT
        )
        chosen = np.flatnonzero(keep)
        unbroken = len(chosen) and chosen[-1] - chosen[0] + 1 == len(chosen)
        kept = state[:, chosen[0] : chosen[-1] + 1].copy() if unbroken else state.take(chosen, axis=1)
        kept[GONE] = self.dead()[chosen]
        return kept


def _plan(system: CompiledSystem, steps: range, births: Floats) -> tuple[Floats, Ints]:
    """Each step's moment, and how many of the births have come by its end."""
    times = np.array([system.scene.steps.time(index) for index in range(steps.start, steps.stop + 1)])
    moments = np.array(system.moment(times[:-1], times[1:], np.ones(len(steps)))).T.copy()
    return moments, births.searchsorted(times[1:] + INSTANT, "right")


def _passing(step: Step, age: float) -> Floats:
    state, scratch, n = step.state, step.scratch, step.n
    before, after = scratch[AGE, :n], np.maximum(step.own1 - state[BIRTH, :n], 0)
    unseen = (before + INSTANT < age) | ((before == 0) & (after > INSTANT) & (age <= INSTANT))
    chosen = np.flatnonzero(unseen & (age <= after + INSTANT) & (age <= state[END, :n]))
    share = ((age - before) / np.maximum(np.minimum(after, state[END, :n]) - before, INSTANT))[chosen].clip(0, 1)
    x, y = (scratch[a, chosen] + (state[b, chosen] - scratch[a, chosen]) * share for a, b in ((FROM_X, X), (FROM_Y, Y)))
    columns = np.broadcast_arrays(chosen, age, x, y, state[DRAWN_VX, chosen], state[DRAWN_VY, chosen], 0.0, 0.0, 0.0)
    return np.stack(columns, axis=1)
