"""`space: local`: a moving emitter carries its live particles along.

A particle is its launch, played out in the emitter's space, plus what forces have added in the scene's. Only the
first part is carried, and no transform is ever inverted for it, so a scale can pass through zero.
"""

import numpy as np

from app.arrays import Floats
from app.kernels.routines import routine
from app.scene import affine
from app.sim.behaviour import Behaviour
from app.sim.emission.births import TRIGGERED
from app.sim.emission.newborn import Newborn
from app.sim.rows import AGE, BIRTH, DAMPING, PACE, SPAN, VX, VY, X, Y
from app.sim.stepping.motion import displace, in_physics, weights
from app.sim.stepping.step import Step
from app.sim.system import System


class Carry(Behaviour):
    def __init__(self, system: System) -> None:
        super().__init__(system)
        self.local, self.frame = system.reserve(4, "carry"), system.emitter_rows()

    def spawn(self, born: Newborn) -> None:
        emitter = self.system.scene.matrices(self.system.id, born.time)
        for offset, values in enumerate(born.local):
            born[self.local + offset] = values
        for offset, values in enumerate(affine.apply(affine.inverse(emitter), born[X], born[Y])):
            born[self.local + offset] = np.where(born.births.table[TRIGGERED], values, born[self.local + offset])
        born.state[self.frame : self.frame + 6] = emitter.reshape(-1, 6).T

    def adopt(self, particles: Newborn, ages: Floats) -> None:
        emitter = self.system.scene.matrix(self.system.id, 0.0)
        particles.state[self.frame : self.frame + 6] = emitter.reshape(6, 1)
        if "carry" not in self.system.inherits:
            back = affine.inverse(emitter)
            local = *affine.apply(back, particles[X], particles[Y]), *affine.turn(back, particles[VX], particles[VY])
            particles.state[self.local : self.local + 4] = local

    def push(self, step: Step) -> None:
        jumps = self.system.scene.jumps(self.system.id, step.t0, step.last_moment)
        matrix = step.poses(self.system.id)[1]
        step.run(_carry, self.local, self.frame, matrix, -np.inf if jumps else step.own1)


@routine
def _carry(state: Floats, scratch: Floats, n: int, local: int, frame: int, matrix: Floats, own1: float) -> None:
    for i in range(n):
        if not in_physics(state, scratch, i):
            continue
        x, y, vx, vy = state[local, i], state[local + 1, i], state[local + 2, i], state[local + 3, i]
        a, b, move_x = (
            matrix[0, 0] - state[frame, i],
            matrix[0, 1] - state[frame + 1, i],
            matrix[0, 2] - state[frame + 2, i],
        )
        c, d, move_y = (
            matrix[1, 0] - state[frame + 3, i],
            matrix[1, 1] - state[frame + 4, i],
            matrix[1, 2] - state[frame + 5, i],
        )
        displace(
            state, scratch, i, a * x + b * y + move_x, c * x + d * y + move_y, own1 - state[BIRTH, i] - scratch[AGE, i]
        )
        state[VX, i] += a * vx + b * vy
        state[VY, i] += c * vx + d * vy
        kept, near, _ = weights(state[DAMPING, i], scratch[SPAN, i], False)
        state[local, i], state[local + 1, i] = x + vx * near * scratch[PACE, i], y + vy * near * scratch[PACE, i]
        state[local + 2, i], state[local + 3, i] = vx * kept, vy * kept
        for entry in range(6):
            state[frame + entry, i] = matrix[entry // 3, entry % 3]
