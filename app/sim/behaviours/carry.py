"""`space: local`: a moving emitter carries its live particles along.

A particle is its launch, played out in the emitter's space, plus what forces have added in the scene's. Only the
first part is carried, and no transform is ever inverted for it, so a scale can pass through zero.
"""

from typing import TYPE_CHECKING

import numpy as np

from app.sim import affine
from app.sim.behaviour import Behaviour, Newborn
from app.sim.births import TRIGGERED
from app.sim.columns import AGE, BIRTH, DAMPING, PACE, SPAN, VX, VY, X, Y
from app.sim.drawn import Floats
from app.sim.motion import displace, in_physics, weights
from app.sim.routine import routine
from app.sim.stepping import Step

if TYPE_CHECKING:
    from app.sim.system import System


class Carry(Behaviour):
    def __init__(self, system: "System") -> None:
        super().__init__(system)
        self.local, self.frame = system.reserve(4), system.frame()

    def spawn(self, born: Newborn) -> None:
        emitter = self.system.scene.matrices(self.system.id, born.time)
        for offset, values in enumerate(born.local):
            born[self.local + offset] = values
        for offset, values in enumerate(affine.apply(affine.inverse(emitter), born[X], born[Y])):
            born[self.local + offset] = np.where(born.births.table[TRIGGERED], values, born[self.local + offset])
        born.p[self.frame : self.frame + 6] = emitter.reshape(-1, 6).T

    def push(self, step: Step) -> None:
        jumps = self.system.scene.jumps(self.system.id, step.t0, step.last_moment)
        matrix = step.poses(self.system.id)[1]
        step.run(_carry, self.local, self.frame, matrix, -np.inf if jumps else step.own1)


@routine
def _carry(p: Floats, w: Floats, n: int, local: int, frame: int, matrix: Floats, own1: float) -> None:
    for i in range(n):
        if not in_physics(p, w, i):
            continue
        x, y, vx, vy = p[local, i], p[local + 1, i], p[local + 2, i], p[local + 3, i]
        a, b, move_x = matrix[0, 0] - p[frame, i], matrix[0, 1] - p[frame + 1, i], matrix[0, 2] - p[frame + 2, i]
        c, d, move_y = matrix[1, 0] - p[frame + 3, i], matrix[1, 1] - p[frame + 4, i], matrix[1, 2] - p[frame + 5, i]
        displace(p, w, i, a * x + b * y + move_x, c * x + d * y + move_y, own1 - p[BIRTH, i] - w[AGE, i])
        p[VX, i] += a * vx + b * vy
        p[VY, i] += c * vx + d * vy
        kept, near, _ = weights(p[DAMPING, i], w[SPAN, i], False)
        p[local, i], p[local + 1, i] = x + vx * near * w[PACE, i], y + vy * near * w[PACE, i]
        p[local + 2, i], p[local + 3, i] = vx * kept, vy * kept
        for entry in range(6):
            p[frame + entry, i] = matrix[entry // 3, entry % 3]
