"""Particles carried along a path."""

from typing import TYPE_CHECKING, Any

import numpy as np

from app.jit import in_place
from app.sim.behaviour import Behaviour, Newborn
from app.sim.columns import AGE, DRAWN_VX, DRAWN_VY, LIFETIME, SPAN, X, Y
from app.sim.curves import sample_curve
from app.sim.drawn import Floats
from app.sim.motion import displace, in_physics
from app.sim.stepping import Step

if TYPE_CHECKING:
    from app.sim.system import System


class FollowPath(Behaviour):
    """The path's point takes the place of the emitter's origin."""

    def __init__(self, system: "System") -> None:
        super().__init__(system)
        self.spec = system.modifier("follow_path")
        self.speed = None if self.spec.speed is None else system.live("modifiers.follow_path.speed")
        self.share, self.point = system.reserve(), system.reserve(2)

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
                born.p[[DRAWN_VX, DRAWN_VY]] += np.stack([along_x, along_y]) * born[self.speed]

    def push(self, step: Step) -> None:
        if self.spec.path:
            p, w, n = step.p, step.w, step.n
            table = self.system.scene.path_table(self.spec.path, step.last_moment)
            if self.speed is not None:
                p[self.share, :n] += p[self.speed, :n] * w[SPAN, :n] / max(table.length, 1e-9)
            life = (w[AGE, :n] + w[SPAN, :n]) / np.maximum(p[LIFETIME, :n], 1e-12)
            _follow(p, w, n, self.point, *table.at(p[self.share, :n] + self._progress(step.node(self.system.id), life)))


@in_place
def _follow(p: Floats, w: Floats, n: int, point: int, x: Floats, y: Floats) -> None:
    for i in range(n):
        if in_physics(p, w, i):
            displace(p, w, i, x[i] - p[point, i], y[i] - p[point + 1, i], w[SPAN, i])
            p[point, i], p[point + 1, i] = x[i], y[i]
