"""The three phases that a modifier or a force can take part in: spawn, update and display."""

from typing import TYPE_CHECKING, Any

import numpy as np

from app.sim.batch import Batch
from app.sim.births import Births
from app.sim.columns import AGE, BIRTH, END, FADE, LIFE, SPAN, X, Y
from app.sim.curves import VALUE, curve_table, multiply
from app.sim.drawn import Floats
from app.sim.lazy import lazy
from project_schema.values import FLAT, Curve

if TYPE_CHECKING:
    from app.sim.system import System


_ONE = np.ones((1, 1))


class Newborn(Batch):
    """Particles at their births."""

    frame: Floats
    """The emitter's pose at each birth, moved to the event if a trigger caused it."""
    local: tuple[Any, Any, Any, Any]
    """Position and velocity within that pose."""
    heading: tuple[Floats, Floats]
    """The unit direction of each launch, in the scene."""
    tint: Any = 1.0

    def __init__(self, system: "System", births: Births) -> None:
        super().__init__(system, np.zeros((system.rows, len(births))), slice(None), births.time, 0.0)
        self.births = births


class Step:
    """One step of the first `n` particles of `p`, from scene time `t0` to `t1`."""

    def __init__(self, system: "System", p: Floats, w: Floats, n: int, t0: float, t1: float, index: int | None) -> None:
        self.system, self.p, self.w, self.n = system, p, w, n
        self.t0, self.t1, self.time = t0, t1, (t0 + t1) / 2
        self.own0, self.own1 = float(system.clock.own(t0)), float(system.clock.own(t1))
        self._own_node = system.scene.node_at(system.id, self.time)
        self.index = index
        """None in a partial step."""
        self.hits: list[Floats] = []
        """Collisions, a row each: the particle's column, its age, place and velocity, and the speed of impact."""

    def node(self, node_id: str | None = None) -> Any:
        """The system or another node, as it is in the middle of the step."""
        return self.system.scene.node_at(node_id, self.time) if node_id else self._own_node

    def matrix(self, node_id: str) -> Floats:
        return self.system.scene.matrix(node_id, self.time)

    def poses(self, node_id: str) -> tuple[Floats, Floats]:
        """A node's matrices at both ends of the step. If it jumps, it was there all along."""
        scene = self.system.scene
        if not scene.moves(node_id):
            return scene.matrix(node_id, 0.0), scene.matrix(node_id, 0.0)
        last = scene.matrix(node_id, self.last_moment)
        return last if scene.jumps(node_id, self.t0, self.last_moment) else scene.matrix(node_id, self.t0), last

    @property
    def last_moment(self) -> float:
        """The step's end, but short of a loop's seam, where tracks start again."""
        return self.t1 - 1e-11 if self.t1 == self.system.scene.period else self.t1

    def over_life(self, keys: Curve) -> Floats:
        """A life curve's value for each particle. Read it as `values[0, min(i, last)]`: a flat one has one column."""
        if keys is FLAT:
            return _ONE
        table = curve_table(keys)
        if len(table) == 1:
            return table[:, VALUE:]
        values = np.ones((self.n, 1))
        multiply(table, self.w[LIFE, : self.n], values, 0, -np.inf, np.inf)
        return values.reshape(1, -1)

    def batch(self, time: float, age: Floats) -> Batch:
        return Batch(self.system, self.p, slice(self.n), time, age, self.system.step_index(self.t0))

    @lazy
    def middle(self) -> Batch:
        return self.batch(self.time, self.w[AGE, : self.n] + self.w[SPAN, : self.n] / 2)

    @lazy
    def end(self) -> Batch:
        return self.batch(
            self.last_moment, np.clip(self.own1 - self.p[BIRTH, : self.n], 0, np.abs(self.p[END, : self.n]))
        )


class Look(Batch):
    """Particles as they are drawn. Behaviours change these attributes, and never the state."""

    width: Floats
    height: Floats
    deform: tuple[Any, Any, Any, Any] | None = None
    """A 2 × 2 matrix, by rows, applied to the sprite before it is rotated."""
    rotation: Any = 0.0
    rgba: Floats
    """N × 4, straight."""

    def __init__(self, system: "System", p: Floats, chosen: Any, time: Any, age: Floats, now: float) -> None:
        super().__init__(system, p, chosen, time, age, system.step_index(now))
        self.now = now
        self.node = system.scene.node_at(system.id, now)

    def __len__(self) -> int:
        return len(self.age)

    @lazy
    def x(self) -> Floats:
        return self[X]

    @lazy
    def y(self) -> Floats:
        return self[Y]

    @lazy
    def fade(self) -> Floats:
        return self[FADE]

    def deform_by(self, a: Any, b: Any, c: Any, d: Any) -> None:
        if self.deform is not None:
            e, f, g, h = self.deform
            a, b, c, d = a * e + b * g, a * f + b * h, c * e + d * g, c * f + d * h
        self.deform = a, b, c, d


class Behaviour:
    """Override the phases that matter. The constructor reserves rows of the state."""

    def __init__(self, system: "System") -> None:
        self.system = system

    def spawn(self, born: Newborn) -> None:
        """Fill its rows for new particles."""

    def push(self, step: Step) -> None:
        """Add to the acceleration, or to the step's own velocity."""

    def restrain(self, step: Step) -> None:
        """Overrule the pushes, just before particles move."""

    def settle(self, step: Step) -> None:
        """Act on where they have got to."""

    def shift(self, look: Look) -> None:
        """Move where they are drawn."""

    def paint(self, look: Look) -> None:
        """Change their colour and size."""

    def shape(self, look: Look) -> None:
        """Turn, stretch or hide their sprites."""
