"""Particles at their births."""

from typing import Any

import numpy as np

from app.arrays import Floats
from app.sim.emission.births import Births
from app.sim.particle_set import ParticleSet
from app.sim.system import System


class Newborn(ParticleSet):
    system: System
    frame: Floats
    """The emitter's pose at each birth, moved to the event if a trigger caused it."""
    local: tuple[Any, Any, Any, Any]
    """Position and velocity within that pose."""
    heading: tuple[Floats, Floats]
    """The unit direction of each launch, in the scene."""
    tint: Any = 1.0

    def __init__(self, system: System, births: Births) -> None:
        super().__init__(system.variables, np.zeros((system.rows, len(births))), slice(None), births.time, 0.0)
        self.births = births
