"""The three phases that a modifier or a force can take part in: spawn, update and display."""

from typing import TYPE_CHECKING, Any

import numpy as np

from app.sim.batch import Batch
from app.sim.births import Births
from app.sim.columns import FADE, X, Y
from app.sim.drawn import Floats
from app.sim.lazy import lazy
from app.sim.stepping import Step

if TYPE_CHECKING:
    from app.sim.system import System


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
        self.now, self.count = now, len(age)
        self.node = system.scene.node_at(system.id, now)

    def __len__(self) -> int:
        return self.count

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
