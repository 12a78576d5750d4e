"""One particle system as its behaviours see it. They ask it for rows of the state table while they are made."""

from collections.abc import Callable, Collection, Hashable
from typing import Any

import numpy as np

from app.arrays import Floats
from app.fluid.played import Played
from app.resources.resources import Resources
from app.scene.integral import Clock
from app.scene.scene import Scene
from app.sim.context import SystemContext
from app.sim.particle_set import ParticleSet
from app.sim.rows import CHUNK, DAMPING, SCRATCH_ROWS, WHOLE
from app.sim.variables import Variables

Value = Callable[[ParticleSet], Any]
"""Gives one number for a set of particles, or a number for each."""


class System(SystemContext):
    def __init__(
        self, scene: Scene, resources: Resources, node_id: str, fluid: Played | None = None,
        inherits: Collection[Hashable] = (),
    ) -> None:  # fmt: skip
        super().__init__(scene, resources, node_id, inherits)
        self.fluid = fluid
        """The one that its particles drift in."""
        self.linger = 0.0
        """How long a dead particle is kept for its trail."""
        self.outlives = bool((expiry := self.modifier("expiry")) and expiry.outlive)
        self.can_die = False
        """Whether anything but age can end a life."""
        self.now: Floats = np.zeros(WHOLE + 1)
        """The times of the step that is being taken, for routines to read. `rows` names its entries."""
        self.scratch = np.empty((SCRATCH_ROWS, CHUNK))
        self.variables = Variables(self)
        self._at_birth: list[tuple[int, Value]] = []
        self.each_step: list[tuple[int, Value]] = []
        self.renewed: list[tuple[str | None, str]] = []
        """The owner and the path of each field in `each_step`."""
        self._present: list[tuple[int, Value]] = []
        """The rows that follow their fields, and do not keep the value from a particle's birth."""
        self._emitter_rows: int | None = None
        self._phases: list[Clock] = []
        self.number_row("particle.damping", keyed=False, fresh=True, row=DAMPING)

    def number_row(
        self,
        path: str,
        owner: str | None = None,
        *,
        convert: Callable[[ParticleSet, Any], Any] = lambda particles, value: value,
        keyed: bool = True,
        fresh: bool = False,
        row: int | None = None,
    ) -> int:
        """A row that holds a field's value for each particle, whether it is fixed, a range, keyed or an expression.

        The row is filled at birth, and again at each step if the value can change. `owner` is the node that has the
        field, if it is not the system. Without `keyed`, keys reach only later births. With `fresh`, an expression makes
        new random draws at each step.
        """

        def value(particles: ParticleSet) -> Any:
            return convert(particles, particles.number(path, owner, fresh))

        row = self.reserve(name=(owner, path)) if row is None else row
        self._at_birth.append((row, value))
        if keyed:
            self._present.append((row, value))
        if self.variables.changes(path, owner, fresh) or (keyed and self.scene.tracks_under(owner or self.id, path)):
            self.each_step.append((row, value))
            self.renewed.append((owner, path))
        return row

    def birth_value(self, path: str, changing: bool = False) -> Value:
        """A field's value at each particle's birth, for drawing. It takes a row only if it cannot be worked out again.

        With `changing`, an expression that can change during a life is evaluated at each draw instead.
        """
        stored = self.scene.tracks_under(self.id, path) or path in self.variables.programs or path in self.inherits
        if not stored or (changing and self.variables.changes(path)):
            return lambda particles: particles.number(path)
        row = self.reserve(name=path)
        self._at_birth.append((row, lambda particles: particles.number(path)))
        return lambda particles: particles[row]

    def emitter_rows(self) -> int:
        """Six rows that hold the emitter's matrix at each birth or, if it carries its particles, at present."""
        if self._emitter_rows is None:
            self._emitter_rows = self.reserve(6, "emitter")
        return self._emitter_rows

    def phase(self, clock: Clock) -> int:
        """An entry of `now` that holds a clock's phase in the middle of each step."""
        self._phases.append(clock)
        self.now = np.zeros(len(self.now) + 1)
        return WHOLE + len(self._phases)

    def moment(self, t0: Any, t1: Any, whole: Any) -> list[Any]:
        """The entries of `now` for a step, or for an array of them."""
        own = self.clock.own
        return [own(t0), own(t1), whole * 1.0, *[clock.phase((t0 + t1) / 2) for clock in self._phases]]
