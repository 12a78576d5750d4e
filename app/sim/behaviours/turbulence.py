"""Curl noise: currents with no sources or sinks, so particles swirl without bunching."""

import math
from functools import lru_cache

import numpy as np

from app.arrays import Floats
from app.kernels.jit import inline
from app.kernels.routines import routine
from app.scene.hashing import child_keys, draw
from app.scene.integral import Clock
from app.sim.behaviour import Behaviour
from app.sim.rows import CURVE, MID_X, MID_Y, SPAN, UX, UY
from app.sim.stepping.step import Step
from app.sim.system import System

TILE = 32
GAIN = 1.25
"""Brings the root mean square of the currents to 1."""


@lru_cache(maxsize=64)
def _lattice(root: np.uint64) -> Floats:
    keys = child_keys(root, np.arange(TILE * TILE))
    angle, way = 2 * np.pi * draw(keys, "turbulence.angle"), np.sign(draw(keys, "turbulence.way") - 0.5)
    return np.stack([np.cos(angle), np.sin(angle), way], axis=1)


class Turbulence(Behaviour):
    """u = strength × over_life × curl of gradient noise. The gradients turn with time, so whole turns loop."""

    def __init__(self, system: System) -> None:
        super().__init__(system)
        self.strength = system.number_row("modifiers.turbulence.strength")
        self.phase = system.phase(Clock(system.scene, system.id, "modifiers.turbulence.speed", lambda speed: speed / 2))
        self.lattice = _lattice(system.root)

    def push(self, step: Step) -> None:
        spec = step.value("modifiers.turbulence")
        step.over_life(spec.over_life)
        step.run(_swirl, step.now, self.strength, self.lattice, float(spec.size), self.phase)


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


@routine
def _swirl(
    state: Floats, scratch: Floats, n: int, now: Floats, strength: int, lattice: Floats, size: float, phase: int
) -> None:
    cos, sin = math.cos(2 * math.pi * now[phase]), math.sin(2 * math.pi * now[phase])
    for i in range(n):
        if scratch[SPAN, i] > 0:
            x, y = _curl(lattice, scratch[MID_X, i] / size, scratch[MID_Y, i] / size, cos, sin)
            amount = state[strength, i] * scratch[CURVE, i]
            scratch[UX, i] += x * amount
            scratch[UY, i] += y * amount
