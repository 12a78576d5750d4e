"""The three phases that a modifier or a force can take part in: spawn, update and display."""

from typing import Any

from app.arrays import Floats
from app.lazy import lazy
from app.sim.emission.newborn import Newborn
from app.sim.particle_set import ParticleSet
from app.sim.rows import FADE, X, Y
from app.sim.stepping.step import Step
from app.sim.system import System


class Look(ParticleSet):
    """Particles as they are drawn. Behaviours change these attributes, and never the state."""

    width: Floats
    height: Floats
    deform: tuple[Any, Any, Any, Any] | None = None
    """A 2 × 2 matrix, by rows, applied to the sprite before it is rotated."""
    rotation: Any = 0.0
    rgba: Floats
    """N × 4, straight."""

    def __init__(self, system: System, state: Floats, chosen: Any, time: Any, age: Floats, now: float) -> None:
        super().__init__(system.variables, state, chosen, time, age, system.step_index(now))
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

    moves_particles = False
    """Whether its `move` takes the place of the usual integration."""

    def __init__(self, system: System) -> None:
        self.system = system

    def acts_in(self, phase: str) -> bool:
        """Whether it overrides that method."""
        return getattr(type(self), phase) is not getattr(Behaviour, phase)

    @property
    def acts_in_steps(self) -> bool:
        return any(map(self.acts_in, ("push", "restrain", "move", "settle")))

    def spawn(self, born: Newborn) -> None:
        """Fill its rows for new particles."""

    def adopt(self, particles: Newborn, ages: Floats) -> None:
        """Take over particles from another animation. Rows that `system.inherits` lacks are as `spawn` left them."""

    def push(self, step: Step) -> None:
        """Add to the acceleration, or to the step's own velocity."""

    def restrain(self, step: Step) -> None:
        """Overrule the pushes, just before particles move."""

    def move(self, step: Step) -> None:
        """Advance positions and velocities, if `moves_particles` is set."""

    def settle(self, step: Step) -> None:
        """Act on where they have got to."""

    def shift(self, look: Look) -> None:
        """Move where they are drawn."""

    def paint(self, look: Look) -> None:
        """Change their colour and size."""

    def shape(self, look: Look) -> None:
        """Turn, stretch or hide their sprites."""
