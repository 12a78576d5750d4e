"""A bone's place in the world from its local values, and the reverse."""

import math

from app.arrays import Floats
from app.kernels.jit import inline, no_alloc
from app.skeleton.tables import (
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
    X_AXIS,
    Y_AXIS,
    Points,
    Records,
    X,
    Y,
)

Axes = tuple[complex, complex]


@inline
def heading(degrees: float) -> complex:
    return complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))


@inline
def angle(way: complex) -> float:
    return math.degrees(math.atan2(way.imag, way.real))


@inline
def shortest(degrees: float) -> float:
    """The same turn, from -180 to 180."""
    return degrees if abs(degrees) <= 180 else 180 - (180 - degrees) % 360


@inline
def unit(way: complex) -> complex:
    return way * (1 / max(abs(way), 1e-300))


@inline
def cross(one: complex, other: complex) -> float:
    return one.real * other.imag - one.imag * other.real


@inline
def along(axes: Axes, way: complex) -> complex:
    x, y = way.real, way.imag
    return complex(axes[0].real * x + axes[1].real * y, axes[0].imag * x + axes[1].imag * y)


@inline
def measured_in(axes: Axes, way: complex) -> complex:
    """The reverse of `along`. Flattened axes give nothing."""
    area = cross(axes[0], axes[1])
    return complex(cross(way, axes[1]) / area, cross(axes[0], way) / area) if abs(area) > 1e-12 else 0j


@inline
def axes_of(world: Points, bone: int) -> Axes:
    """Those of the skeleton for bone -1."""
    return (world[bone, X_AXIS], world[bone, Y_AXIS]) if bone >= 0 else (1 + 0j, 1j)


@inline
def origin_of(world: Points, bone: int) -> complex:
    return world[bone, ORIGIN] if bone >= 0 else 0j


@inline
def handedness(world: Points, bone: int) -> float:
    """-1 if it is mirrored."""
    return 1.0 if cross(world[bone, X_AXIS], world[bone, Y_AXIS]) > 0 else -1.0


@inline
def turn(world: Points, bone: int, degrees: float) -> None:
    by = heading(degrees)
    world[bone, X_AXIS] *= by
    world[bone, Y_AXIS] *= by


@no_alloc
def inherited(axes: Axes, mode: float, rotation: float) -> Axes:
    """What a bone keeps of its parent's axes."""
    if mode == NORMAL:
        return axes
    if mode == ONLY_TRANSLATION:
        return 1 + 0j, 1j
    area = cross(axes[0], axes[1])
    if mode == NO_ROTATION:
        # The parent's stretch, along the parent's own directions.
        flat = abs(axes[0]) <= 0.01
        way = -1j * unit(axes[1]) if flat else unit(axes[0])
        kept = (0j, axes[1]) if flat else (axes[0], 1j * way * (abs(area) / abs(axes[0])))
    else:
        # The bone points where the parent would have it, at its own size.
        way = heading(rotation)
        ahead = unit(along(axes, way))
        kept = ahead, ahead * (-1j if mode == NO_SCALE and area < 0 else 1j)
    return along(kept, way.conjugate()), along(kept, 1j * way.conjugate())


@no_alloc
def place(bones: Records, values: Floats, world: Points, bone: int) -> None:
    parent, at = bones[bone].parent, bone * PER_BONE
    axes, rotation = axes_of(world, parent), values[at + ROTATION]
    world[bone, ORIGIN] = origin_of(world, parent) + along(axes, complex(values[at + X], values[at + Y]))
    if parent >= 0 and values[at + INHERIT] != NORMAL:
        axes = inherited(axes, values[at + INHERIT], rotation)
    ahead = heading(rotation + values[at + SHEAR_X])
    aside = ahead if values[at + SHEAR_X] == values[at + SHEAR_Y] else heading(rotation + values[at + SHEAR_Y])
    world[bone, X_AXIS] = along(axes, ahead * values[at + SCALE_X])
    world[bone, Y_AXIS] = along(axes, complex(-aside.imag, aside.real) * values[at + SCALE_Y])


@no_alloc
def localise(bones: Records, values: Floats, world: Points, bone: int, version: int) -> None:
    """Find the local values that give a bone the place that a constraint has moved it to."""
    parent, at = bones[bone].parent, bone * PER_BONE
    axes = axes_of(world, parent)
    position = measured_in(axes, world[bone, ORIGIN] - origin_of(world, parent))
    if version >= 42 and parent >= 0:
        rotation = angle(measured_in(axes, world[bone, X_AXIS])) if version >= 43 else values[at + ROTATION]
        axes = inherited(axes, values[at + INHERIT], rotation)
    x_axis, y_axis = measured_in(axes, world[bone, X_AXIS]), measured_in(axes, world[bone, Y_AXIS])
    mirror = -1.0 if cross(x_axis, y_axis) < 0 else 1.0
    rotation = angle(x_axis) if abs(x_axis) > 1e-4 else angle(y_axis) - 90
    values[at + X], values[at + Y], values[at + ROTATION] = position.real, position.imag, rotation
    values[at + SCALE_X], values[at + SCALE_Y] = abs(x_axis), abs(y_axis) * mirror
    values[at + SHEAR_X], values[at + SHEAR_Y] = 0.0, shortest(angle(y_axis * mirror) - 90 - rotation)
    if version < 43 and abs(x_axis) > 1e-4:
        # These versions measure the height square to the x axis, and before 4.2 the shear the other way round.
        seen = y_axis * unit(x_axis).conjugate()
        values[at + SCALE_Y] = seen.imag
        values[at + SHEAR_Y] = math.degrees(math.atan2(seen.real, seen.imag)) * (-1 if version == 42 else 1)
