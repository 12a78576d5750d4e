"""Physics constraints: a bone lags behind its motion, and damped springs bring it back."""

import math
from typing import Any

from app.arrays import Floats
from app.kernels.jit import inline
from app.skeleton.posing.bones import angle, heading, localise, shortest
from app.skeleton.posing.ik import girth
from app.skeleton.tables import (
    DAMPING,
    GRAVITY,
    INERTIA,
    MASS,
    ORIGIN,
    PER_SPRING,
    PHYSICS_MIX,
    RESET,
    ROTATION,
    SCALE_X,
    SHEAR_X,
    STRENGTH,
    WIND,
    X_AXIS,
    Y_AXIS,
    Points,
    Records,
    X,
    Y,
)

# A spring's state. Offsets, speeds and the offsets before the latest ticks are each by ROTATION, X, Y and SCALE_X.
_OFFSET, _SPEED, _EARLIER, _STARTED, _SPARE_TIME, _ROOT, _TIP = 0, 4, 8, 12, 13, 14, 16
_SHOWN = 18


@inline
def _limited(way: complex, most: float) -> complex:
    return complex(min(max(way.real, -most), most), min(max(way.imag, -most), most))


@inline
def _tick(state: Floats, field: int, force: float, values: Floats, rule: Any) -> None:
    """Semi-implicit Euler. The damping is what is left of a speed after a 60th of a second."""
    pull = force - state[_OFFSET + field] * values[rule.values + STRENGTH]
    state[_SPEED + field] += pull * rule.step / values[rule.values + MASS]
    state[_OFFSET + field] += state[_SPEED + field] * rule.step
    state[_SPEED + field] *= abs(values[rule.values + DAMPING]) ** (60 * rule.step)


@inline
def _advance(state: Floats, values: Floats, world: Points, length: float, rule: Any, seconds: float) -> None:
    bone, amounts, mix = rule.target, rule.offsets, values[rule.values + PHYSICS_MIX]
    inertia, most, origin = values[rule.values + INERTIA], rule.limit * seconds, world[bone, ORIGIN]
    weather = complex(values[rule.values + WIND], -values[rule.values + GRAVITY])
    turns, stretches = amounts[ROTATION] > 0 or amounts[SHEAR_X] > 0, amounts[SCALE_X] > 0
    left = _limited((complex(state[_ROOT], state[_ROOT + 1]) - origin) * inertia, most)
    state[_OFFSET + X] += left.real
    state[_OFFSET + Y] += left.imag
    # Where the tip was, seen from where the bone now is.
    moved = _limited(complex(state[_SHOWN], state[_SHOWN + 1]) - origin, most)
    facing, reach = angle(world[bone, X_AXIS]), length * abs(world[bone, X_AXIS])
    share = (amounts[ROTATION] + amounts[SHEAR_X]) * mix if turns else 0.0
    if turns:
        behind = angle(moved + complex(state[_TIP], state[_TIP + 1])) - facing
        state[_OFFSET + ROTATION] += (
            math.radians(shortest(behind - math.degrees(state[_OFFSET + ROTATION]) * share)) * inertia
        )
    way = heading(facing + math.degrees(state[_OFFSET + ROTATION]) * share)
    if stretches and reach > 0:
        state[_OFFSET + SCALE_X] += (moved * way.conjugate()).real * inertia / reach
    state[_SPARE_TIME] += seconds
    if state[_SPARE_TIME] >= rule.step - 1e-9:
        for field in range(4):
            state[_EARLIER + field] = state[_OFFSET + field]
    while state[_SPARE_TIME] >= rule.step - 1e-9:
        state[_SPARE_TIME] -= rule.step
        felt = weather * way.conjugate()
        _tick(state, X, weather.real * rule.reference, values, rule)
        _tick(state, Y, weather.imag * rule.reference, values, rule)
        if stretches:
            _tick(state, SCALE_X, felt.real, values, rule)
        if turns:
            _tick(state, ROTATION, felt.imag * length / rule.reference, values, rule)
            way = heading(facing + math.degrees(state[_OFFSET + ROTATION]) * share)


@inline
def apply_physics(
    bones: Records, values: Floats, world: Points, rule: Any, state: Floats, seconds: float, version: int
) -> None:
    bone, amounts, mix = rule.target, rule.offsets, values[rule.values + PHYSICS_MIX]
    if values[rule.values + RESET]:
        for index in range(PER_SPRING):
            state[index] = 0
        seconds = 0.0
    if mix == 0:
        return
    origin, length = world[bone, ORIGIN], bones[bone].length
    if state[_STARTED] and seconds > 0:
        _advance(state, values, world, length, rule, seconds)
    state[_STARTED], state[_ROOT], state[_ROOT + 1] = 1, origin.real, origin.imag
    shift = complex(state[_OFFSET + X] * max(amounts[X], 0), state[_OFFSET + Y] * max(amounts[Y], 0))
    world[bone, ORIGIN] += shift * mix
    state[_SHOWN], state[_SHOWN + 1] = origin.real, origin.imag
    degrees = math.degrees(state[_OFFSET + ROTATION]) * mix
    world[bone, X_AXIS] *= heading(degrees * (max(amounts[ROTATION], 0) + max(amounts[SHEAR_X], 0)))
    world[bone, Y_AXIS] *= heading(degrees * max(amounts[ROTATION], 0))
    stretch = 1 + state[_OFFSET + SCALE_X] * mix * max(amounts[SCALE_X], 0)
    world[bone, X_AXIS] *= stretch
    world[bone, Y_AXIS] *= girth(abs(stretch), rule.scale_y)
    tip = world[bone, X_AXIS] * length
    state[_TIP], state[_TIP + 1] = tip.real, tip.imag
    localise(bones, values, world, bone, version)
