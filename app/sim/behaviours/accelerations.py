"""A system's own pushes: gravity, wind, acceleration and rise, and what scales or limits its speed."""

import math
from typing import Any

import numpy as np

from app.arrays import Floats
from app.kernels.jit import inline
from app.kernels.routines import routine
from app.scene.curves import sample_curve
from app.sim.behaviour import Behaviour
from app.sim.emission.newborn import Newborn
from app.sim.particle_set import ParticleSet
from app.sim.rows import AX, AY, CURVE, DAMPING, DRAWN_VX, DRAWN_VY, MID_X, MID_Y, PACE, SPAN, UY, VX, VY
from app.sim.stepping.motion import all_gentle, weights
from app.sim.stepping.step import Step
from app.sim.system import System


@routine
def _push_along(state: Floats, scratch: Floats, n: int, strength: int, cos: int, sin: int) -> None:
    for i in range(n):
        amount = state[strength, i] * scratch[CURVE, i]
        scratch[AX, i] += amount * state[cos, i]
        scratch[AY, i] += amount * state[sin, i]


def _cos(particles: ParticleSet, degrees: Any) -> Any:
    # Right angles are exact, so that a fall never drifts sideways.
    return np.where(np.mod(degrees, 180) == 90, 0.0, np.cos(np.radians(degrees)))


class SteadyPush(Behaviour):
    """Gravity or wind: a = strength × over_life, along a direction in the scene."""

    def __init__(self, system: System, name: str) -> None:
        super().__init__(system)
        self.name, path = name, f"modifiers.{name}"
        self.rows = (
            system.number_row(f"{path}.strength", fresh=True),
            system.number_row(f"{path}.direction", convert=_cos, fresh=True),
            system.number_row(
                f"{path}.direction", convert=lambda particles, degrees: _cos(particles, degrees - 90), fresh=True
            ),
        )

    def push(self, step: Step) -> None:
        step.over_life(step.value(f"modifiers.{self.name}.over_life"))
        step.run(_push_along, *self.rows)


class OwnAcceleration(Behaviour):
    """a = (x, y) + forward × launch direction + radial × r + tangential × r turned left, with r from the emitter."""

    def __init__(self, system: System) -> None:
        super().__init__(system)
        self.first = system.reserve(7, "acceleration")
        for offset, name in enumerate(("x", "y", "forward", "radial", "tangential")):
            system.number_row(f"modifiers.acceleration.{name}", fresh=True, row=self.first + offset)
        self.frame = system.emitter_rows()

    def spawn(self, born: Newborn) -> None:
        born[self.first + 5], born[self.first + 6] = born.heading

    def push(self, step: Step) -> None:
        step.run(_accelerate, self.first, self.frame)


@routine
def _accelerate(state: Floats, scratch: Floats, n: int, first: int, frame: int) -> None:
    for i in range(n):
        forward, radial, tangential = state[first + 2, i], state[first + 3, i], state[first + 4, i]
        x, y = scratch[MID_X, i] - state[frame + 2, i], scratch[MID_Y, i] - state[frame + 5, i]
        distance = math.sqrt(x * x + y * y)
        x, y = (x / distance, y / distance) if distance > 1e-9 else (0.0, 0.0)
        scratch[AX, i] += state[first, i] + forward * state[first + 5, i] + radial * x - tangential * y
        scratch[AY, i] += state[first + 1, i] + forward * state[first + 6, i] + radial * y + tangential * x


class Rise(Behaviour):
    """Adds speed × over_life to the upward motion."""

    def __init__(self, system: System) -> None:
        super().__init__(system)
        self.speed = system.number_row("modifiers.rise.speed", fresh=True)

    def push(self, step: Step) -> None:
        step.over_life(step.value("modifiers.rise.over_life"))
        step.run(_rise, self.speed)


@routine
def _rise(state: Floats, scratch: Floats, n: int, speed: int) -> None:
    for i in range(n):
        scratch[UY, i] += state[speed, i] * scratch[CURVE, i]


class SpeedOverLife(Behaviour):
    """Multiplies the distance that the velocity covers, and leaves the velocity itself alone."""

    def spawn(self, born: Newborn) -> None:
        born.state[[DRAWN_VX, DRAWN_VY]] *= sample_curve(self.system.node.particle.speed_over_life, 0.0)

    def push(self, step: Step) -> None:
        step.over_life(step.value("particle.speed_over_life"), PACE)


class SpeedLimit(Behaviour):
    def __init__(self, system: System) -> None:
        super().__init__(system)
        self.limit = system.number_row("modifiers.speed_limit.speed")

    def spawn(self, born: Newborn) -> None:
        speed = np.maximum(np.hypot(born[VX], born[VY]), 1e-300)
        born.state[[VX, VY, DRAWN_VX, DRAWN_VY]] *= np.minimum(born[self.limit], speed) / speed

    def restrain(self, step: Step) -> None:
        step.run(_limit, self.limit)


@routine
def _limit(state: Floats, scratch: Floats, n: int, limit: int) -> None:
    """Cut the acceleration to what ends the step at the limit."""
    _cut(state, scratch, n, limit, True) if all_gentle(state[DAMPING], scratch[SPAN], n) else _cut(
        state, scratch, n, limit, False
    )


@inline
def _cut(state: Floats, scratch: Floats, n: int, limit: int, gentle: bool) -> None:
    for i in range(n):
        kept, near, _ = weights(state[DAMPING, i], scratch[SPAN, i], gentle)
        x, y = state[VX, i] * kept + scratch[AX, i] * near, state[VY, i] * kept + scratch[AY, i] * near
        speed = math.sqrt(x * x + y * y)
        if speed > state[limit, i] and near > 0:
            excess = (1 - state[limit, i] / speed) / near
            scratch[AX, i] -= x * excess
            scratch[AY, i] -= y * excess
