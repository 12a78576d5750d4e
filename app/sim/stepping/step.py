"""One step of a system, as its behaviours see it."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from app.arrays import Floats, Ints
from app.kernels.routines import Argument, Call, listed, routine
from app.lazy import lazy
from app.scene.curves import curve_table, evaluate
from app.sim.particle_set import ParticleSet
from app.sim.rows import AGE, BIRTH, CURVE, END, LIFE, OWN0, OWN1, SPAN, WHOLE
from app.sim.stepping.chunks import run_routines
from app.sim.system import System
from project_schema.codec.paths import value_in
from project_schema.values import Curve


class Step:
    """One step of the first `n` particles of `state`, from scene time `t0` to `t1`.

    Reading `state`, `scratch`, `n` or a time marks the step as `consulted`. A behaviour that only calls `run` does the
    same in every step, so `Updates` keeps its calls and does not ask it again. A routine reads the times from `now`.
    """

    def __init__(
        self, system: System, state: Floats, scratch: Callable[[], Floats], n: int, t0: float, t1: float, whole: bool
    ) -> None:
        """`scratch` gives one as wide as the table. Until Python reads it, one that is a chunk wide will do."""
        self.system, self.now = system, system.now
        self._tables, self._times, self._wide = (state, system.scratch, n), (t0, t1), scratch
        self._moment: list[float] = system.moment(t0, t1, whole)
        self.calls: list[Call] = []
        """The routines that have been asked for and not yet run."""
        self.consulted = False
        self.hits: list[Floats] = []
        """Collisions, a row each: the particle's column, age, place and velocity, the speed, its count and the wall."""

    def run(self, kernel: routine, *arguments: Argument) -> None:
        self.calls.append(kernel.bound(arguments))

    def flush(self) -> None:
        """Run the calls so far. From now on, every particle's scratch is kept."""
        self._tables = self._tables[0], self._wide(), self._tables[2]
        self.finish()

    def finish(self) -> None:
        if self.calls:
            state, scratch, n = self._tables
            run_routines(listed(self.calls), state, scratch, np.array([n]), np.array([self._moment]), self.now, np.inf)
            self.calls = []

    def _consult(self) -> tuple[Floats, Floats, int]:
        self.consulted = True
        self.flush()
        return self._tables

    @property
    def state(self) -> Floats:
        return self._consult()[0]

    @property
    def scratch(self) -> Floats:
        return self._consult()[1]

    @property
    def n(self) -> int:
        self.consulted = True
        return self._tables[2]

    @property
    def t0(self) -> float:
        self.consulted = True
        return self._times[0]

    @property
    def t1(self) -> float:
        self.consulted = True
        return self._times[1]

    @property
    def own0(self) -> float:
        self.consulted = True
        return self._moment[OWN0]

    @property
    def own1(self) -> float:
        self.consulted = True
        return self._moment[OWN1]

    @property
    def whole(self) -> bool:
        """False in the partial step that reaches a time between two steps."""
        self.consulted = True
        return bool(self._moment[WHOLE])

    @property
    def time(self) -> float:
        """The scene time in the middle of the step."""
        return (self.t0 + self.t1) / 2

    @property
    def last_moment(self) -> float:
        """The step's end, but short of a loop's seam, where tracks start again."""
        return self.t1 - 1e-11 if self.t1 == self.system.scene.period else self.t1

    def node(self, node_id: str) -> Any:
        """A node as it is in the middle of the step."""
        scene = self.system.scene
        return scene.node_at(node_id, self.time) if node_id in scene.tracks else scene.nodes[node_id]

    def value(self, path: str) -> Any:
        """A field of the system in the middle of the step. It marks the step as consulted only if it is keyed."""
        system = self.system
        node = self.node(system.id) if system.scene.tracks_under(system.id, path) else system.node
        return value_in(node, path.split("."))

    def matrix(self, node_id: str) -> Floats:
        scene = self.system.scene
        return scene.matrix(node_id, self.time if scene.moves(node_id) else 0.0)

    def poses(self, node_id: str) -> tuple[Floats, Floats]:
        """A node's matrices at both ends of the step. If a stepped key moves it, both are the later one."""
        scene = self.system.scene
        if not scene.moves(node_id):
            return scene.matrix(node_id, 0.0), scene.matrix(node_id, 0.0)
        last = scene.matrix(node_id, self.last_moment)
        return last if scene.jumps(node_id, self.t0, self.last_moment) else scene.matrix(node_id, self.t0), last

    def over_life(self, keys: Curve, row: int = CURVE) -> None:
        """Put a life curve's value for each particle in a row of the scratch."""
        self.run(_over_life, curve_table(keys), row)

    def particles(self, time: float, age: Floats) -> ParticleSet:
        return ParticleSet(self.system.variables, self.state, slice(self.n), time, age, self.system.step_index(self.t0))

    @property
    def middle(self) -> ParticleSet:
        self._consult()
        return self._middle

    @property
    def end(self) -> ParticleSet:
        self._consult()
        return self._end

    @lazy
    def _middle(self) -> ParticleSet:
        _, scratch, n = self._tables
        return self.particles(self.time, scratch[AGE, :n] + scratch[SPAN, :n] / 2)

    @lazy
    def _end(self) -> ParticleSet:
        state, _, n = self._tables
        return self.particles(self.last_moment, np.clip(self.own1 - state[BIRTH, :n], 0, np.abs(state[END, :n])))


@routine
def _over_life(state: Floats, scratch: Floats, n: int, table: Floats, row: int) -> None:
    evaluate(table, 0, scratch[LIFE], scratch[row], n)


class Updates:
    """What a system does in each step, in order."""

    def __init__(self, updates: Sequence[Callable[[Step], None]]) -> None:
        self._updates: list[Callable[[Step], None] | list[Call]] = list(updates)
        self.fixed: Ints | None = None
        """All of its calls, once it is known that no step needs Python."""

    def take(self, step: Step) -> None:
        varies = False
        for index, update in enumerate(self._updates):
            if isinstance(update, list):
                step.calls += update
                continue
            step.consulted, before = False, len(step.calls)
            update(step)
            varies |= step.consulted
            if not step.consulted:
                self._updates[index] = step.calls[before:]
        if not varies and self.fixed is None:
            self.fixed = listed(step.calls)
        step.finish()
