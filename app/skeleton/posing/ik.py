"""Inverse kinematics: one bone points at a target, or two reach for it."""

import math
from typing import Any

from app.arrays import Floats
from app.kernels.jit import inline
from app.skeleton.posing.bones import angle, axes_of, heading, inherited, measured_in, origin_of, place
from app.skeleton.tables import (
    BEND,
    COMPRESS,
    IK_MIX,
    INHERIT,
    NO_ROTATION,
    NO_SCALE,
    NORMAL,
    ONLY_TRANSLATION,
    ORIGIN,
    PER_BONE,
    ROTATION,
    SCALE_X,
    SCALE_Y,
    SHEAR_X,
    SHEAR_Y,
    SOFTNESS,
    STRETCH,
    UNIFORM,
    VOLUME,
    Points,
    Records,
    X,
    Y,
)


@inline
def _girth(stretch: float, mode: int) -> float:
    """What stretching a bone along its length does to its other axis."""
    if mode == VOLUME:
        return 1 / stretch if stretch >= 0.7 else 1 / (0.25 + 0.45 / 0.7 * stretch)
    return stretch if mode == UNIFORM else 1.0


@inline
def _stretch(values: Floats, at: int, ratio: float, mix: float, mode: int) -> None:
    stretch = 1 + (ratio - 1) * mix
    values[at + SCALE_X] *= stretch
    values[at + SCALE_Y] *= _girth(stretch, mode)


@inline
def _turn_to(values: Floats, at: int, degrees: float, mix: float) -> None:
    backwards = 180.0 if values[at + SCALE_X] < 0 else 0.0
    turn = degrees + backwards - values[at + ROTATION]
    # Players take off one whole turn at most, which shows when a mix is partial.
    values[at + ROTATION] += (turn - math.copysign(360, turn) if abs(turn) > 180 else turn) * mix


@inline
def _point(bones: Records, values: Floats, world: Points, bone: int, rule: Any, scales: bool) -> None:
    at, parent, goal = bone * PER_BONE, bones[bone].parent, world[rule.target, ORIGIN]
    axes, mode, mix = axes_of(world, parent), values[at + INHERIT], values[rule.values + IK_MIX]
    if mode == NO_ROTATION:
        axes = inherited(axes, mode, 0.0)
    straight = goal - world[bone, ORIGIN]
    way = measured_in(axes, goal - origin_of(world, parent)) - complex(values[at + X], values[at + Y])
    way = straight if mode == ONLY_TRANSLATION else way
    _turn_to(values, at, angle(way) - values[at + SHEAR_X], mix)
    length, distance = bones[bone].length * values[at + SCALE_X], abs(straight if mode >= NO_SCALE else way)
    if scales and length > 1e-4 and values[rule.values + (COMPRESS if distance < length else STRETCH)]:
        _stretch(values, at, distance / length, mix, rule.scale_y)


@inline
def _elbow(upper: float, wide: float, tall: float, distance: float) -> float:
    """The cosine of the bend that reaches a distance, or comes nearest to it.

    The tip lies at upper + wide·cos + i·tall·sin, so its distance squared is a quadratic in the cosine.
    """
    a, b, c = wide * wide - tall * tall, upper * wide, upper * upper + tall * tall - distance * distance
    if b * b >= a * c:
        q = -b - math.sqrt(b * b - a * c)
        one, other = c / q, q / a
        if abs(other) <= 1 and (abs(one) > 1 or abs(upper + wide * other) < abs(upper + wide * one)):
            return other
        if abs(one) <= 1:
            return one
    best = 1.0
    for cosine in (-1.0, min(max(-b / a, -1.0), 1.0)):
        if abs((a * cosine + 2 * b) * cosine + c) < abs((a * best + 2 * b) * best + c):
            best = cosine
    return best


@inline
def _reach(bones: Records, values: Floats, world: Points, bone: int, child: int, rule: Any, version: int) -> bool:
    """False if the child lies on its parent, which can then only point."""
    at, child_at, parent = bone * PER_BONE, child * PER_BONE, bones[bone].parent
    mix, stretches = values[rule.values + IK_MIX], values[rule.values + STRETCH]
    wide, tall, child_scale = abs(values[at + SCALE_X]), abs(values[at + SCALE_Y]), abs(values[child_at + SCALE_X])
    mirror = -1.0 if (values[at + SCALE_X] < 0) != (values[at + SCALE_Y] < 0) else 1.0
    even = abs(wide - tall) <= 1e-4
    if not even or (stretches and version >= 40):
        values[child_at + Y] = 0
    joint, axes = complex(values[child_at + X], values[child_at + Y]), axes_of(world, parent)
    own = axes_of(world, bone)
    upper = abs(measured_in(axes, own[0] * joint.real + own[1] * joint.imag))
    if upper < 1e-4:
        values[child_at + ROTATION] = 0
        return False
    way = measured_in(axes, world[rule.target, ORIGIN] - world[bone, ORIGIN])
    lower, distance = bones[child].length * child_scale, abs(way)
    full, softness = upper + lower * wide, values[rule.values + SOFTNESS] * wide * (child_scale + 1) / 2
    if softness != 0 and distance > full - softness:
        # A parabola eases the distance into the full reach.
        distance = (
            full if distance >= full + softness else distance - (distance - full + softness) ** 2 / (4 * softness)
        )
    if even:
        cosine = (distance**2 - upper**2 - (lower * wide) ** 2) / (2 * upper * lower * wide)
        cosine = max(cosine, -1.0) if cosine < 1 else 1.0
    else:
        cosine = _elbow(upper, lower * wide, lower * tall, distance)
    bend = math.degrees(math.acos(cosine)) * values[rule.values + BEND]
    tip = upper + lower * complex(wide * heading(bend).real, tall * heading(bend).imag)
    aside = angle(joint) * mirror
    _turn_to(values, at, angle(way) - angle(tip) - aside, mix)
    _turn_to(values, child_at, (bend + aside - values[child_at + SHEAR_X]) * mirror, mix)
    if even and stretches and distance > full:
        _stretch(values, at, distance / full, mix, rule.scale_y if version >= 40 else 0)
    if version < 43:
        values[at + SHEAR_X] = values[at + SHEAR_Y] = 0
    return True


@inline
def apply_ik(bones: Records, values: Floats, world: Points, members: Any, rule: Any, version: int) -> None:
    bone, child = members[0], members[-1]
    if values[rule.values + IK_MIX] == 0:
        return
    alone = rule.count == 1
    if not alone and version >= 42 and values[bone * PER_BONE + INHERIT] + values[child * PER_BONE + INHERIT] != NORMAL:
        return
    if alone or not _reach(bones, values, world, bone, child, rule, version):
        _point(bones, values, world, bone, rule, alone)
    place(bones, values, world, bone)
    place(bones, values, world, child)
