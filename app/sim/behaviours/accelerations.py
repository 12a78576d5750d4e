"""A system's own pushes: gravity, wind, acceleration and rise, and what scales or limits its speed."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from app.jit import inline
from app.sim.batch import Batch
from app.sim.behaviour import Behaviour, Newborn
from app.sim.columns import (
    AX,
    AY,
    CURVE,
    DAMPING,
    DRAWN_VX,
    DRAWN_VY,
    MID_X,
    MID_Y,
    PACE,
    SPAN,
    UY,
    VX,
    VY,
)
from app.sim.curves import sample_curve
from app.sim.drawn import Floats
from app.sim.motion import all_gentle, weights
from app.sim.routine import routine
from app.sim.stepping import Step

if TYPE_CHECKING:
    from app.sim.system import System


@routine
def _push_along(p: Floats, w: Floats, n: int, strength: int, cos: int, sin: int) -> None:
    for i in range(n):
        amount = p[strength, i] * w[CURVE, i]
        w[AX, i] += amount * p[cos, i]
        w[AY, i] += amount * p[sin, i]


def _cos(batch: Batch, degrees: Any) -> Any:
    # Right angles are exact, so that a fall never drifts sideways.
    return np.where(np.mod(degrees, 180) == 90, 0.0, np.cos(np.radians(degrees)))


class SteadyPush(Behaviour):
    """Gravity or wind: a = strength × over_life, along a direction in the scene."""

    def __init__(self, system: "System", name: str) -> None:
        super().__init__(system)
        self.name, path = name, f"modifiers.{name}"
        self.rows = (
            system.live(f"{path}.strength", fresh=True),
            system.live(f"{path}.direction", convert=_cos, fresh=True),
            system.live(f"{path}.direction", convert=lambda batch, degrees: _cos(batch, degrees - 90), fresh=True),
        )

    def push(self, step: Step) -> None:
        step.over_life(step.value(f"modifiers.{self.name}.over_life"))
        step.run(_push_along, *self.rows)


class OwnAcceleration(Behaviour):
    """a = (x, y) + forward × launch direction + radial × r + tangential × r turned left, with r from the emitter."""

    def __init__(self, system: "System") -> None:
        super().__init__(system)
        self.first = system.reserve(7)
        for offset, name in enumerate(("x", "y", "forward", "radial", "tangential")):
            system.live(f"modifiers.acceleration.{name}", fresh=True, row=self.first + offset)
        self.frame = system.frame()

    def spawn(self, born: Newborn) -> None:
        born[self.first + 5], born[self.first + 6] = born.heading

    def push(self, step: Step) -> None:
        step.run(_accelerate, self.first, self.frame)


@routine
def _accelerate(p: Floats, w: Floats, n: int, first: int, frame: int) -> None:
    for i in range(n):
        forward, radial, tangential = p[first + 2, i], p[first + 3, i], p[first + 4, i]
        x, y = w[MID_X, i] - p[frame + 2, i], w[MID_Y, i] - p[frame + 5, i]
        distance = math.sqrt(x * x + y * y)
        x, y = (x / distance, y / distance) if distance > 1e-9 else (0.0, 0.0)
        w[AX, i] += p[first, i] + forward * p[first + 5, i] + radial * x - tangential * y
        w[AY, i] += p[first + 1, i] + forward * p[first + 6, i] + radial * y + tangential * x


class Rise(Behaviour):
    """Adds speed × over_life to the upward motion."""

    def __init__(self, system: "System") -> None:
        super().__init__(system)
        self.speed = system.live("modifiers.rise.speed", fresh=True)

    def push(self, step: Step) -> None:
        step.over_life(step.value("modifiers.rise.over_life"))
        step.run(_rise, self.speed)


@routine
def _rise(p: Floats, w: Floats, n: int, speed: int) -> None:
    for i in range(n):
        w[UY, i] += p[speed, i] * w[CURVE, i]


class SpeedOverLife(Behaviour):
    """Multiplies the distance that the velocity covers, and leaves the velocity itself alone."""

    def spawn(self, born: Newborn) -> None:
        born.p[[DRAWN_VX, DRAWN_VY]] *= sample_curve(self.system.node.particle.speed_over_life, 0.0)

    def push(self, step: Step) -> None:
        step.over_life(step.value("particle.speed_over_life"), PACE)


class SpeedLimit(Behaviour):
    def __init__(self, system: "System") -> None:
        super().__init__(system)
        self.limit = system.live("modifiers.speed_limit.speed")

    def spawn(self, born: Newborn) -> None:
        speed = np.maximum(np.hypot(born[VX], born[VY]), 1e-300)
        born.p[[VX, VY, DRAWN_VX, DRAWN_VY]] *= np.minimum(born[self.limit], speed) / speed

    def restrain(self, step: Step) -> None:
        step.run(_limit, self.limit)


@routine
def _limit(p: Floats, w: Floats, n: int, limit: int) -> None:
    """Cut the acceleration to what ends the step at the limit."""
    _cut(p, w, n, limit, True) if all_gentle(p[DAMPING], w[SPAN], n) else _cut(p, w, n, limit, False)


@inline
def _cut(p: Floats, w: Floats, n: int, limit: int, gentle: bool) -> None:
    for i in range(n):
        kept, near, _ = weights(p[DAMPING, i], w[SPAN, i], gentle)
        x, y = p[VX, i] * kept + w[AX, i] * near, p[VY, i] * kept + w[AY, i] * near
        speed = math.sqrt(x * x + y * y)
        if speed > p[limit, i] and near > 0:
            excess = (1 - p[limit, i] / speed) / near
            w[AX, i] -= x * excess
            w[AY, i] -= y * excess
