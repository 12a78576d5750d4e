"""Transform constraints: properties of one bone drive properties of others."""

from typing import Any

from app.arrays import Floats
from app.kernels.jit import inline, no_alloc
from app.skeleton.posing.bones import along, angle, axes_of, handedness, heading, localise, place, shortest, turn
from app.skeleton.tables import (
    ORIGIN,
    PER_BONE,
    ROTATION,
    SCALE_X,
    SCALE_Y,
    SHEAR_Y,
    X_AXIS,
    Y_AXIS,
    Points,
    Records,
    X,
    Y,
)


@no_alloc
def measure(values: Floats, world: Points, rule: Any, field: int, version: int) -> float:
    """A property of a constraint's source, with its offset."""
    source, offset = rule.target, rule.offsets[field]
    if rule.local_source:
        return float(values[source * PER_BONE + field] + offset)
    x_axis, y_axis = axes_of(world, source)
    if field == ROTATION:
        degrees = angle(x_axis) + offset * handedness(world, source)
        return float(degrees + 360 if degrees < 0 else degrees)
    if field == SHEAR_Y:
        between = angle(y_axis) - angle(x_axis)
        return float(between - 90 + offset if version >= 43 else shortest(between) - 90)
    if field >= SCALE_X:
        return float(abs(x_axis if field == SCALE_X else y_axis) + offset)
    point = world[source, ORIGIN] + along((x_axis, y_axis), complex(rule.offsets[X], rule.offsets[Y]))
    return float(point.real if field == X else point.imag)


@inline
def _drive_local(values: Floats, at: int, field: int, value: float, mix: float, adds: bool, version: int) -> None:
    now, scales = values[at + field], SCALE_X <= field <= SCALE_Y
    if scales and version == 38 and now <= 0:
        return
    if adds:
        values[at + field] = now * (1 + (value - 1) * mix) if scales else now + value * mix
    elif scales:
        if now != 0:
            values[at + field] = (now + (value - now) * mix) / (now if version < 43 else 1.0)
    elif version > 38 or field != SHEAR_Y:
        turns = version < 42 and (field == ROTATION or field == SHEAR_Y)  # noqa: SIM109
        values[at + field] += (shortest(value - now) if turns else value - now) * mix


@inline
def _drive_world(world: Points, bone: int, field: int, value: float, mix: float, rule: Any, version: int) -> None:
    adds, origin = rule.additive, world[bone, ORIGIN]
    x_axis, y_axis = axes_of(world, bone)
    if field == ROTATION:
        turn(world, bone, shortest(value if adds else value - angle(x_axis)) * mix)
    elif field == X:
        world[bone, ORIGIN] += (value if adds else value - origin.real) * mix
    elif field == Y:
        world[bone, ORIGIN] += 1j * (value if adds else value - origin.imag) * mix
    elif field == SHEAR_Y:
        change = value if adds else shortest(value + 90 - angle(y_axis) + angle(x_axis))
        if version < 43:
            change += rule.offsets[SHEAR_Y] * handedness(world, rule.target)
        world[bone, Y_AXIS] *= heading(change * mix)
    else:
        axis = X_AXIS if field == SCALE_X else Y_AXIS
        if (length := 1.0 if adds else abs(world[bone, axis])) != 0:
            world[bone, axis] *= 1 + (value / length - 1) * mix


@inline
def apply_transform(
    bones: Records, links: Records, values: Floats, world: Points, members: Any, rule: Any, version: int
) -> None:
    acts = False
    for field in range(6):
        acts |= values[rule.values + field] != 0
    for bone in members[: len(members) * acts]:
        for index in range(rule.links, rule.links_end):
            link = links[index]
            mix = values[rule.values + link.target]
            if mix == 0 or (mix < 0 and version < 43 and link.target == SHEAR_Y and not rule.local_target):
                continue
            value = link.offset + (measure(values, world, rule, link.source, version) - link.origin) * link.scale
            if rule.clamp:
                value = min(max(value, min(link.offset, link.most)), max(link.offset, link.most))
            if rule.local_target:
                _drive_local(values, bone * PER_BONE, link.target, value, mix, rule.additive != 0, version)
            else:
                _drive_world(world, bone, link.target, value, mix, rule, version)
        if rule.local_target:
            place(bones, values, world, bone)
        else:
            localise(bones, values, world, bone, version)
