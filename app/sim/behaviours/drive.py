"""Position, velocity and rotation set outright, in the emitter's space."""

from typing import Any

import numpy as np

from app.scene import affine
from app.sim.behaviour import Behaviour, Look
from app.sim.emission.newborn import Newborn
from app.sim.particle_set import ParticleSet
from app.sim.rows import AX, AY, DRAWN_VX, DRAWN_VY, FROM_X, FROM_Y, SPAN, VX, VY, X, Y
from app.sim.stepping.step import Step
from app.sim.system import System


class Drive(Behaviour):
    def __init__(self, system: System) -> None:
        super().__init__(system)
        self.spec, self.frame = system.modifier("drive"), system.emitter_rows()
        self.places = self.spec.x is not None or self.spec.y is not None
        self.steers = self.spec.velocity_x is not None or self.spec.velocity_y is not None

    def _driven(self, particles: ParticleSet, names: tuple[str, str], rows: tuple[int, int], transform: Any) -> Any:
        """The pair with its set axes replaced."""
        is_set = [getattr(self.spec, name) is not None for name in names]
        frame = particles.state[self.frame : self.frame + 6, particles.chosen].T.reshape(-1, 2, 3)
        own = (0, 0) if all(is_set) else transform(affine.inverse(frame), particles[rows[0]], particles[rows[1]])
        parts = (
            particles.number(f"modifiers.drive.{name}", fresh=True) if is_set[i] else own[i]
            for i, name in enumerate(names)
        )
        return transform(frame, *parts)

    def _place(self, particles: ParticleSet) -> Any:
        return self._driven(particles, ("x", "y"), (X, Y), affine.apply)

    def _velocity(self, particles: ParticleSet) -> Any:
        return self._driven(particles, ("velocity_x", "velocity_y"), (VX, VY), affine.turn)

    def spawn(self, born: Newborn) -> None:
        if self.places:
            born[X], born[Y] = self._place(born)
        if self.steers:
            born[VX], born[VY] = born[DRAWN_VX], born[DRAWN_VY] = self._velocity(born)

    def restrain(self, step: Step) -> None:
        if self.steers:
            step.middle[VX], step.middle[VY] = self._velocity(step.middle)
            for row, name in ((AX, "velocity_x"), (AY, "velocity_y")):
                if getattr(self.spec, name) is not None:
                    step.scratch[row, : step.n] = 0.0

    def settle(self, step: Step) -> None:
        if self.places:
            span, particles, place = step.scratch[SPAN, : step.n], step.end, self._place(step.end)
            for row, drawn, start, value in zip((X, Y), (DRAWN_VX, DRAWN_VY), (FROM_X, FROM_Y), place, strict=True):
                particles[row] = np.where(span > 0, value, particles[row])
                velocity = (value - step.scratch[start, : step.n]) / np.maximum(span, 1e-9)
                particles[drawn] = np.where(span > 1e-9, velocity, particles[drawn])

    def shape(self, look: Look) -> None:
        if self.spec.rotation is not None:
            look.rotation = look.number("modifiers.drive.rotation")
