"""Curl noise: currents with no sources or sinks, so particles swirl without bunching."""

import math
from typing import TYPE_CHECKING

import numpy as np

from app.jit import in_place, inline
from app.sim.behaviour import Behaviour, Step
from app.sim.columns import MID_X, MID_Y, SPAN, UX, UY
from app.sim.drawn import Floats
from app.sim.hashing import child_keys, draw
from app.sim.integral import Clock

if TYPE_CHECKING:
    from app.sim.system import System

TILE = 32
GAIN = 1.25
"""Brings the root mean square of the currents to 1."""


class Turbulence(Behaviour):
    """u = strength × over_life × curl of gradient noise. The gradients turn with time, so whole turns loop."""

    def __init__(self, system: "System") -> None:
        super().__init__(system)
        self.strength = system.live("modifiers.turbulence.strength")
        self.clock = Clock(system.scene, system.id, "modifiers.turbulence.speed", lambda speed: speed / 2)
        keys = child_keys(system.root, np.arange(TILE * TILE))
        angle, way = 2 * np.pi * draw(keys, "turbulence.angle"), np.sign(draw(keys, "turbulence.way") - 0.5)
        self.lattice = np.stack([np.cos(angle), np.sin(angle), way], axis=1)

    def push(self, step: Step) -> None:
        spec, turn = step.node().modifiers.turbulence, 2 * math.pi * self.clock.phase(step.time)
        curve = step.over_life(spec.over_life)
        _swirl(
            step.p, step.w, step.n, self.strength, curve, self.lattice, float(spec.size), math.cos(turn), math.sin(turn)
        )


@inline
def _curl(lattice: Floats, x: float, y: float, cos: float, sin: float) -> tuple[float, float]:
    # The lattice is offset and turned, so that its lines and still points avoid the emitter's axes.
    x, y = 0.8 * x + 0.6 * y + 0.37, 0.8 * y - 0.6 * x + 0.21
    column, row = math.floor(x), math.floor(y)
    slope_x = slope_y = 0.0
    for corner in range(4):
        across, up = corner & 1, corner >> 1
        dx, dy = x - column - across, y - row - up
        at = ((row + up) & (TILE - 1)) * TILE + ((column + across) & (TILE - 1))
        gx = lattice[at, 0] * cos - lattice[at, 1] * sin * lattice[at, 2]
        gy = lattice[at, 1] * cos + lattice[at, 0] * sin * lattice[at, 2]
        weight_x, weight_y = 1 - dx * dx * (3 - 2 * abs(dx)), 1 - dy * dy * (3 - 2 * abs(dy))
        height = gx * dx + gy * dy
        slope_x += weight_y * (weight_x * gx - 6 * dx * (1 - abs(dx)) * height)
        slope_y += weight_x * (weight_y * gy - 6 * dy * (1 - abs(dy)) * height)
    return GAIN * (0.8 * slope_y + 0.6 * slope_x), GAIN * (0.6 * slope_y - 0.8 * slope_x)


@in_place
def _swirl(
    p: Floats, w: Floats, n: int, strength: int, curve: Floats, lattice: Floats, size: float, cos: float, sin: float
) -> None:
    last = curve.shape[1] - 1
    for i in range(n):
        if w[SPAN, i] > 0:
            x, y = _curl(lattice, w[MID_X, i] / size, w[MID_Y, i] / size, cos, sin)
            amount = p[strength, i] * curve[0, min(i, last)]
            w[UX, i] += x * amount
            w[UY, i] += y * amount
