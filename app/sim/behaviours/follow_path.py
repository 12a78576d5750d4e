"""Particles carried along a path."""

from typing import Any

import numpy as np

from app.arrays import Floats
from app.kernels.jit import no_alloc
from app.scene.curves import sample_curve
from app.sim.behaviour import Behaviour
from app.sim.emission.newborn import Newborn
from app.sim.rows import AGE, DRAWN_VX, DRAWN_VY, LIFETIME, SPAN, X, Y
from app.sim.stepping.motion import displace, in_physics
from app.sim.stepping.step import Step
from app.sim.system import System


class FollowPath(Behaviour):
    """The path's point takes the place of the emitter's origin."""

    def __init__(self, system: System) -> None:
        super().__init__(system)
        self.spec = system.modifier("follow_path")
        self.speed = None if self.spec.speed is None else system.number_row("modifiers.follow_path.speed")
        self.share, self.point = system.reserve(1, "path share"), system.reserve(2, "path point")

    def _progress(self, node: Any, life: Any) -> Any:
        return sample_curve(node.modifiers.follow_path.progress, life) if self.speed is None else 0.0

    def spawn(self, born: Newborn) -> None:
        if self.spec.path:
            born[self.share] = born.number("modifiers.follow_path.start")
            share = born[self.share] + self._progress(self.system.node, 0.0)
            x, y, along_x, along_y = self.system.scene.along_path(self.spec.path, share, born.time)
            born[self.point], born[self.point + 1] = x, y
            born[X] += x - born.frame[..., 0, 2]
            born[Y] += y - born.frame[..., 1, 2]
            if self.speed is not None:
                born.state[[DRAWN_VX, DRAWN_VY]] += np.stack([along_x, along_y]) * born[self.speed]

    def push(self, step: Step) -> None:
        if self.spec.path:
            state, scratch, n = step.state, step.scratch, step.n
            table = self.system.scene.path_table(self.spec.path, step.last_moment)
            if self.speed is not None:
                state[self.share, :n] += state[self.speed, :n] * scratch[SPAN, :n] / max(table.length, 1e-9)
            life = (scratch[AGE, :n] + scratch[SPAN, :n]) / np.maximum(state[LIFETIME, :n], 1e-12)
            _follow(
                state,
                scratch,
                n,
                self.point,
                *table.at(state[self.share, :n] + self._progress(step.node(self.system.id), life)),
            )


@no_alloc
def _follow(state: Floats, scratch: Floats, n: int, point: int, x: Floats, y: Floats) -> None:
    for i in range(n):
        if in_physics(state, scratch, i):
            displace(state, scratch, i, x[i] - state[point, i], y[i] - state[point + 1, i], scratch[SPAN, i])
            state[point, i], state[point + 1, i] = x[i], y[i]
