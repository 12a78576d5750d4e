"""Path constraints: bones are strung along Bézier curves. Each point of a path is three vertices: in, on and out."""

from typing import Any

from app.arrays import Floats
from app.kernels.jit import inline, no_alloc
from app.skeleton.posing.bones import angle, handedness, heading, localise, shortest, turn, unit
from app.skeleton.posing.keys import CHORDS, bezier
from app.skeleton.posing.vertices import place_vertices
from app.skeleton.tables import ORIGIN, PATH_POSITION, PATH_SPACING, ROTATION, X_AXIS, Points, Tables, X, Y

_LENGTH, _FIXED, _PERCENT, _PROPORTIONAL = range(4)
_TANGENT, _CHAIN, _CHAIN_SCALE = range(3)
_ROUGH_CHORDS = 4
"""Players measure a whole curve by this many straight lines, and places within it by CHORDS."""
Curve = tuple[complex, complex, complex, complex]


@inline
def _curve(points: Points, count: int, index: int) -> Curve:
    return (
        points[3 * index + 1],
        points[3 * index + 2],
        points[(3 * index + 3) % count],
        points[(3 * index + 4) % count],
    )


@no_alloc
def _walk(curve: Curve, chords: int, distance: float) -> tuple[float, float]:
    """Follow its chords for a distance, or to the end. Gives the distance covered and the curve's parameter there."""
    covered, before = 0.0, curve[0]
    for chord in range(chords):
        point = bezier(curve, (chord + 1) / chords)
        length = abs(point - before)
        if covered + length >= distance and length > 0:
            return distance, (chord + (distance - covered) / length) / chords
        covered, before = covered + length, point
    return covered, 1.0


@no_alloc
def _locate(points: Points, ends: Floats, shape: Any, distance: float) -> tuple[complex, complex]:
    """The place at a distance along the path, and the way that it runs there. An open path goes straight on."""
    count, total = shape.vertices, ends[-1]
    if shape.closed:
        distance = distance % total if total > 0 else 0.0
    elif distance < 0 or distance > total:
        way = points[2] - points[1] if distance < 0 else points[count - 2] - points[count - 3]
        way = unit(way) if way != 0 else 1 + 0j
        return points[1] + way * distance if distance < 0 else points[count - 2] + way * (distance - total), way
    index = 0
    while index < len(ends) - 1 and distance > ends[index]:
        index += 1
    start, curve = ends[index - 1] if index else 0.0, _curve(points, count, index)
    share = (distance - start) / (ends[index] - start) if ends[index] > start else 0.0
    if shape.constant_speed:
        share = _walk(curve, CHORDS, share * _walk(curve, CHORDS, 1e300)[0])[1]
    way, rest = curve[1] - curve[0], 1 - share
    if share >= 0.001:
        way = way * (rest * rest) + (curve[2] - curve[1]) * (2 * rest * share) + (curve[3] - curve[2]) * (share * share)
    return bezier(curve, share), way


@inline
def _gap(length: float, scale: float, spacing: float, mode: int, version: int) -> float:
    """From a bone to the next, before any share of the path's length is applied."""
    if mode == _PERCENT:
        return spacing
    if length < 1e-5:
        return spacing if version >= 40 else 0.0
    return scale * (length if mode == _PROPORTIONAL else spacing + (length if mode == _LENGTH else 0.0))


@inline
def apply_path(
    rig: Tables, values: Floats, world: Points, members: Any, rule: Any, shape: Any, points: Points, room: Floats
) -> None:
    mix, mix_x, mix_y = values[rule.values + ROTATION], values[rule.values + X], values[rule.values + Y]
    if mix == 0 and mix_x == 0 and mix_y == 0:
        return
    place_vertices(rig.influences, values, world, shape, shape.deform, points)
    ends, total = room[: shape.vertices // 3 - 1 + shape.closed], 0.0
    for index in range(len(ends)):
        total += _walk(_curve(points, shape.vertices, index), _ROUGH_CHORDS, 1e300)[0]
        ends[index] = total if shape.constant_speed else rig.numbers[shape.lengths + index]
    spacing, mode, tangent = values[rule.values + PATH_SPACING], rule.spacing_mode, rule.rotate_mode == _TANGENT
    factor = ends[-1] if mode == _PERCENT else 1.0
    if mode == _PROPORTIONAL:
        total = 0.0
        for bone in members[: len(members) - tangent]:
            if rig.bones[bone].length >= 1e-5:
                total += rig.bones[bone].length * abs(world[bone, X_AXIS])
        factor = ends[-1] * (spacing / total if total > 0 else 1 / (len(members) + 1 - tangent))
    distance = values[rule.values + PATH_POSITION] * (ends[-1] if rule.position_mode else 1.0)
    offset = rule.offsets[ROTATION] * handedness(world, rig.slots[rule.target].bone)
    here, way = _locate(points, ends, shape, distance)
    for bone in members:
        length, scale = rig.bones[bone].length, abs(world[bone, X_AXIS])
        rigid = rig.version == 38 and mode == _FIXED and rule.rotate_mode != _CHAIN_SCALE
        gap = spacing if rigid else _gap(length, scale, spacing, mode, rig.version) * factor
        distance += gap
        there, next_way = _locate(points, ends, shape, distance)
        shift = here - world[bone, ORIGIN]
        world[bone, ORIGIN] += complex(shift.real * mix_x, shift.imag * mix_y)
        if rule.rotate_mode == _CHAIN_SCALE and length * scale >= 1e-5:
            # Part by part, so that an axis of no length keeps its signs, and with them its side.
            axis, stretch = world[bone, X_AXIS], 1 + (abs(there - here) / (length * scale) - 1) * mix
            world[bone, X_AXIS] = complex(axis.real * stretch, axis.imag * stretch)
        if mix > 0:
            aim = way if tangent else next_way if abs(gap) < 1e-5 else there - here
            degrees = angle(aim) - angle(world[bone, X_AXIS])
            if rule.rotate_mode == _CHAIN and offset == 0:
                # A rigid chain: the next bone starts at this one's tip, though that be off the path.
                there += (here + world[bone, X_AXIS] * heading(degrees) * length - there) * mix
            turn(world, bone, shortest(degrees + offset) * mix)
        localise(rig.bones, values, world, bone, rig.version)
        here, way = there, next_way
