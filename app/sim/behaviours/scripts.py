"""The scripts that run for each particle at the end of each whole step."""

from typing import TYPE_CHECKING

import numpy as np

from app.sim.behaviour import Behaviour
from app.sim.columns import END, INSTANT
from app.sim.stepping import Step

if TYPE_CHECKING:
    from app.sim.system import System


class ParticleScripts(Behaviour):
    def __init__(self, system: "System") -> None:
        super().__init__(system)
        system.can_die |= system.variables.has("die_when")

    def settle(self, step: Step) -> None:
        if not step.whole:
            return
        variables, batch = self.system.variables, step.batch(step.last_moment, step.end.age)
        # One born at this instant has just run its step script.
        stepped = (batch.age > INSTANT) & (batch.age < batch[END])
        variables.script(batch, "particle_step")
        variables.keep(batch, stepped)
        batch[END] = np.where(stepped & (variables.script(batch, "die_when") != 0), batch.age, batch[END])
