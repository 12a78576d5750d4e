"""Physics constraints: a bone lags behind its motion, and damped springs bring it back."""

import math
from typing import Any

from app.arrays import Floats
from app.kernels.jit import inline
from app.skeleton.posing.bones import angle, heading, localise, shortest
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
    UNIFORM,
    VOLUME,
    WIND,
    X_AXIS,
    Y_AXIS,
    Points,
    Records,
    X,
    Y,
)

# A spring's state. Offsets, speeds and the offsets' latest changes are each by ROTATION, X, Y and SCALE_X.
_OFFSET, _SPEED, _LATEST, _STARTED, _SPARE_TIME, _ROOT, _TIP, _SHOWN, _CLOCK = 0, 4, 8, 12, 13, 14, 16, 18, 20


@inline
def _limited(way: complex, most: float) -> complex:
    return complex(min(max(way.real, -most), most), min(max(way.imag, -most), most))


@inline
def _tick(state: Floats, field: int, force: float, values: Floats, rule: Any) -> None:
    """Semi-implicit Euler. The damping is what is left of a speed after a 60th of a second."""
    pull = force - state[_OFFSET + field] * values[rule.values + STRENGTH]
    state[_SPEED + field] += pull * rule.step / values[rule.values + MASS]
    state[_OFFSET + field] += state[_SPEED + field] * rule.step
    state[_LATEST + field] += state[_SPEED + field] * rule.step
    state[_SPEED + field] *= abs(values[rule.values + DAMPING]) ** (60 * rule.step)


@inline
def _ticks(state: Floats, seconds: float, step: float) -> int:
    """How many are due. Time is summed as a game sums it, so that rounding delays the same ticks."""
    before, count = state[_CLOCK], 0
    state[_CLOCK] += seconds
    state[_SPARE_TIME] += state[_CLOCK] - before
    while state[_SPARE_TIME] >= step:
        state[_SPARE_TIME] -= step
        count += 1
    return count


@inline
def _shown(state: Floats, field: int, delay: float) -> float:
    return float(state[_OFFSET + field] - state[_LATEST + field] * delay)


@inline
def _slide(state: Floats, values: Floats, rule: Any, origin: complex, most: float, ticks: int) -> None:
    left = _limited((complex(state[_ROOT], state[_ROOT + 1]) - origin) * values[rule.values + INERTIA], most)
    state[_OFFSET + X] += left.real
    state[_OFFSET + Y] += left.imag
    if ticks:
        state[_LATEST + X] = state[_LATEST + Y] = 0
    for _ in range(ticks):
        _tick(state, X, values[rule.values + WIND] * rule.reference, values, rule)
        _tick(state, Y, -values[rule.values + GRAVITY] * rule.reference, values, rule)


@inline
def _swing(
    state: Floats, values: Floats, rule: Any, axis: complex, length: float, moved: complex, ticks: int, delay: float
) -> None:
    """`moved` leads to where the bone was last shown, and `delay` is the one that it was shown with."""
    amounts, inertia = rule.offsets, values[rule.values + INERTIA]
    weather = complex(values[rule.values + WIND], -values[rule.values + GRAVITY])
    turns, stretches = amounts[ROTATION] > 0 or amounts[SHEAR_X] > 0, amounts[SCALE_X] > 0
    facing, reach = angle(axis), length * abs(axis)
    share = (amounts[ROTATION] + amounts[SHEAR_X]) * values[rule.values + PHYSICS_MIX] if turns else 0.0
    if turns:
        behind = angle(moved + complex(state[_TIP], state[_TIP + 1])) - facing
        turn = shortest(behind - math.degrees(_shown(state, ROTATION, delay)) * share)
        state[_OFFSET + ROTATION] += math.radians(turn) * inertia
    way = heading(facing + math.degrees(_shown(state, ROTATION, delay)) * share)
    if stretches and reach > 0:
        state[_OFFSET + SCALE_X] += (moved * way.conjugate()).real * inertia / reach
    if ticks:
        state[_LATEST + ROTATION] = state[_LATEST + SCALE_X] = 0
    for _ in range(ticks):
        felt = weather * way.conjugate()
        if stretches:
            _tick(state, SCALE_X, felt.real, values, rule)
        if turns:
            _tick(state, ROTATION, felt.imag * length / rule.reference, values, rule)
            way = heading(facing + math.degrees(state[_OFFSET + ROTATION]) * share)


@inline
def _delay(state: Floats, rule: Any, version: int) -> float:
    """From 4.3 on, what is shown trails the springs by up to a tick, so that it moves smoothly between ticks."""
    return float(max(1 - state[_SPARE_TIME] / rule.step, 0.0)) if version >= 43 else 0.0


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
    origin, length, most = world[bone, ORIGIN], bones[bone].length, rule.limit * seconds
    moves, delay_before = state[_STARTED] and seconds > 0, _delay(state, rule, version)
    ticks = _ticks(state, seconds, rule.step) if moves else 0
    delay = _delay(state, rule, version)
    if moves:
        _slide(state, values, rule, origin, most, ticks)
    shift = complex(_shown(state, X, delay) * max(amounts[X], 0), _shown(state, Y, delay) * max(amounts[Y], 0))
    shown = world[bone, ORIGIN] = origin + shift * mix
    if moves:
        moved = _limited(complex(state[_SHOWN], state[_SHOWN + 1]) - shown, most)
        _swing(state, values, rule, world[bone, X_AXIS], length, moved, ticks, delay_before)
    degrees = math.degrees(_shown(state, ROTATION, delay)) * mix
    world[bone, X_AXIS] *= heading(degrees * (max(amounts[ROTATION], 0) + max(amounts[SHEAR_X], 0)))
    world[bone, Y_AXIS] *= heading(degrees * max(amounts[ROTATION], 0))
    stretch = 1 + _shown(state, SCALE_X, delay) * mix * max(amounts[SCALE_X], 0)
    world[bone, X_AXIS] *= stretch
    if rule.scale_y == VOLUME:
        # Below 0.7 a straight line takes over, so that a flattened bone is only four times as wide.
        world[bone, Y_AXIS] *= 1 / abs(stretch) if abs(stretch) >= 0.7 else 4 - (4 - 1 / 0.7) / 0.7 * abs(stretch)
    elif rule.scale_y == UNIFORM:
        world[bone, Y_AXIS] *= stretch
    tip, state[_STARTED] = world[bone, X_AXIS] * length, 1
    for at, point in ((_ROOT, origin), (_SHOWN, shown), (_TIP, tip)):
        state[at], state[at + 1] = point.real, point.imag
    localise(bones, values, world, bone, version)
