"""The scripts that run for each particle at the end of each whole step."""

import numpy as np

from app.sim.behaviour import Behaviour
from app.sim.rows import END, INSTANT
from app.sim.stepping.step import Step
from app.sim.system import System


class ParticleScripts(Behaviour):
    def __init__(self, system: System) -> None:
        super().__init__(system)
        system.can_die |= system.variables.has("die_when")

    def settle(self, step: Step) -> None:
        if not step.whole:
            return
        variables, particles = self.system.variables, step.particles(step.last_moment, step.end.age)
        # One born at this instant has just run its step script.
        stepped = (particles.age > INSTANT) & (particles.age < particles[END])
        variables.script(particles, "particle_step")
        variables.keep(particles, stepped)
        particles[END] = np.where(
            stepped & (variables.script(particles, "die_when") != 0), particles.age, particles[END]
        )
