"""One step of a system, as its behaviours see it."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from app.sim.batch import Batch
from app.sim.columns import AGE, BIRTH, CURVE, END, LIFE, OWN0, OWN1, SPAN, WHOLE
from app.sim.curves import curve_table, evaluate
from app.sim.drawn import Floats, Ints
from app.sim.lazy import lazy
from app.sim.routine import Argument, Call, listed, perform, routine
from project_schema.paths import value_in
from project_schema.values import Curve

if TYPE_CHECKING:
    from app.sim.system import System


class Step:
    """One step of the first `n` particles of `p`, from scene time `t0` to `t1`.

    It notices whether a behaviour reads anything that differs from step to step. One that does not, and only runs
    routines, is not asked again: its calls are kept. A routine reads the times from `now`.
    """

    def __init__(self, system: "System", p: Floats, w: Floats, n: int, t0: float, t1: float, whole: bool) -> None:
        self.system, self.now = system, system.now
        self._tables, self._times = (p, w, n), (t0, t1)
        self._moment: list[float] = system.moment(t0, t1, whole)
        self.calls: list[Call] = []
        """Those that wait to be performed."""
        self.consulted = False
        self.hits: list[Floats] = []
        """Collisions, a row each: the particle's column, its age, place and velocity, and the speed of impact."""

    def run(self, kernel: routine, *arguments: Argument) -> None:
        self.calls.append(kernel.bound(arguments))

    def flush(self) -> None:
        if self.calls:
            p, w, n = self._tables
            perform(listed(self.calls), p, w, np.array([n]), np.array([self._moment]), self.now, np.inf)
            self.calls = []

    def _consult(self) -> tuple[Floats, Floats, int]:
        self.consulted = True
        self.flush()
        return self._tables

    @property
    def p(self) -> Floats:
        return self._consult()[0]

    @property
    def w(self) -> Floats:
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
        """False in a partial step."""
        self.consulted = True
        return bool(self._moment[WHOLE])

    @property
    def time(self) -> float:
        """Its middle."""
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
        """A field of the system, likewise. Keys on its other fields make no difference."""
        system = self.system
        node = self.node(system.id) if system.scene.tracks_under(system.id, path) else system.node
        return value_in(node, path.split("."))

    def matrix(self, node_id: str) -> Floats:
        scene = self.system.scene
        return scene.matrix(node_id, self.time if scene.moves(node_id) else 0.0)

    def poses(self, node_id: str) -> tuple[Floats, Floats]:
        """A node's matrices at both ends of the step. If it jumps, it was there all along."""
        scene = self.system.scene
        if not scene.moves(node_id):
            return scene.matrix(node_id, 0.0), scene.matrix(node_id, 0.0)
        last = scene.matrix(node_id, self.last_moment)
        return last if scene.jumps(node_id, self.t0, self.last_moment) else scene.matrix(node_id, self.t0), last

    def over_life(self, keys: Curve, row: int = CURVE) -> None:
        """Put a life curve's value for each particle in a row of the scratch."""
        self.run(_over_life, curve_table(keys), row)

    def batch(self, time: float, age: Floats) -> Batch:
        return Batch(self.system, self.p, slice(self.n), time, age, self.system.step_index(self.t0))

    @property
    def middle(self) -> Batch:
        self._consult()
        return self._middle

    @property
    def end(self) -> Batch:
        self._consult()
        return self._end

    @lazy
    def _middle(self) -> Batch:
        _, w, n = self._tables
        return self.batch(self.time, w[AGE, :n] + w[SPAN, :n] / 2)

    @lazy
    def _end(self) -> Batch:
        p, _, n = self._tables
        return self.batch(self.last_moment, np.clip(self.own1 - p[BIRTH, :n], 0, np.abs(p[END, :n])))


@routine
def _over_life(p: Floats, w: Floats, n: int, table: Floats, row: int) -> None:
    evaluate(table, 0, w[LIFE], w[row], n)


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
        step.flush()
