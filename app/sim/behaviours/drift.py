"""A fluid carries particles."""

import numpy as np

from app.arrays import Floats
from app.fluid.played import Played
from app.kernels.routines import routine
from app.scene import affine
from app.sim.behaviour import Behaviour
from app.sim.rows import CURVE, MID_X, MID_Y, UX
from app.sim.stepping.step import Step
from app.sim.system import System


class Drift(Behaviour):
    """u = share × over_life × the fluid's velocity, where a particle is halfway through the step."""

    def __init__(self, system: System, fluid: Played) -> None:
        super().__init__(system)
        self.fluid, self.share = fluid, system.number_row("modifiers.drift.share")

    def push(self, step: Step) -> None:
        fluid, (before, after) = self.fluid, step.poses(self.fluid.id)
        pose, seconds = (before + after) / 2, step.t1 - step.t0
        into = affine.inverse(affine.compose(pose, fluid.box.from_cells))
        scene = self.system.scene
        if into.any() and seconds > 0 and scene.exists(fluid.id, step.time):
            velocity = np.array(affine.turn(pose / scene.base.speed, *fluid.velocity(scene.base.outer(step.time))))
            if before is not after:
                velocity += np.array(affine.apply(after - before, *fluid.box.centres)) / seconds
            step.over_life(step.value("modifiers.drift").over_life)
            step.run(_drift, self.share, velocity, into, (step.own1 - step.own0) / 2)


@routine
def _drift(state: Floats, scratch: Floats, n: int, share: int, grid: Floats, into: Floats, half: float) -> None:
    rows, columns = grid.shape[1], grid.shape[2]
    for i in range(n):
        u = v = 0.0
        # The second pass looks where the first one leads, so that particles do not spiral out of eddies.
        for _ in range(2):
            x, y = scratch[MID_X, i] + u * half, scratch[MID_Y, i] + v * half
            x, y = into[0, 0] * x + into[0, 1] * y + into[0, 2], into[1, 0] * x + into[1, 1] * y + into[1, 2]
            if not (0 <= x <= columns and 0 <= y <= rows):
                break
            x, y = min(max(x - 0.5, 0.0), columns - 1.0), min(max(y - 0.5, 0.0), rows - 1.0)
            left, low = min(int(x), columns - 2), min(int(y), rows - 2)
            u = v = 0.0
            for corner in range(4):
                column, row = left + (corner & 1), low + (corner >> 1)
                weight = (1 - abs(x - column)) * (1 - abs(y - row)) * state[share, i] * scratch[CURVE, i]
                u, v = u + grid[0, row, column] * weight, v + grid[1, row, column] * weight
        scratch[UX, i] += u
        scratch[UX + 1, i] += v
