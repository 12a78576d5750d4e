"""Whole poses: keys, then bones and constraints in turn, then what each slot shows."""

from typing import NamedTuple

from app.arrays import Floats, Ints
from app.kernels.jit import inline, no_alloc
from app.skeleton.posing.bones import place
from app.skeleton.posing.ik import apply_ik
from app.skeleton.posing.keys import animate
from app.skeleton.posing.path import apply_path
from app.skeleton.posing.physics import apply_physics
from app.skeleton.posing.transform import apply_transform, measure
from app.skeleton.posing.vertices import place_vertices
from app.skeleton.tables import (
    CLIPPING,
    DARK,
    IK,
    NAME,
    PATH,
    PATH_SHAPE,
    PER_BONE,
    PHYSICS,
    SLIDER_MIX,
    SLIDER_TIME,
    TRANSFORM,
    Points,
    Records,
    Skin,
    Tables,
)

NOW, SINCE, SECONDS = range(3)
"""The columns of a clock: the animation's time, its time at the step before, and the seconds that physics advances."""
_FAR = 1e9


class Workspace(NamedTuple):
    values: Floats
    animated: Floats
    """The bones' values before any constraint."""
    points: Points
    lengths: Floats


class Poses(NamedTuple):
    """Each array has a row for each copy of the rig."""

    world: Points
    """N × bones × 3: the origin and the two axes."""
    shown: Records
    """N × slots, back to front. With no columns, only bones are posed."""
    points: Points
    springs: Floats
    """Given as they were at the step before, and advanced."""


@inline
def _tamed(point: complex) -> complex:
    """Springs can blow up, and scales multiply."""
    return point if abs(point.real) + abs(point.imag) < _FAR else 0j


@inline
def _constrain(
    rig: Tables, skin: Skin, work: Workspace, world: Points, springs: Floats, index: int, seconds: float
) -> None:
    rule, values = rig.constraints[index], work.values
    members = rig.indices[rule.first : rule.first + rule.count]
    if rule.kind == IK:
        apply_ik(rig.bones, values, world, members, rule, rig.version)
    elif rule.kind == TRANSFORM:
        apply_transform(rig.bones, rig.links, values, world, members, rule, rig.version)
    elif rule.kind == PATH:
        row = skin.attachments[int(values[rig.slots[rule.target].values + NAME])]
        if row >= 0 and rig.attachments[row].kind == PATH_SHAPE:
            apply_path(rig, values, world, members, rule, rig.attachments[row], work.points, work.lengths)
    elif rule.kind == PHYSICS:
        if len(springs):
            apply_physics(rig.bones, values, world, rule, springs[rule.spring :], seconds, rig.version)
    elif values[rule.values + SLIDER_MIX] != 0:
        time, duration = values[rule.values + SLIDER_TIME], rig.animations[rule.animation].duration
        if rule.target >= 0:
            link = rig.links[rule.links]
            time = link.offset + (measure(values, world, rule, link.source, rig.version) - link.origin) * link.scale
            time = max(time, 0.0) if not rule.loop else time
        time = time % duration if rule.loop and duration > 0 else time
        animate(rig, values, rule.animation, time, time, values[rule.values + SLIDER_MIX], rule.additive != 0)


@inline
def _show(rig: Tables, skin: Skin, values: Floats, world: Points, shown: Records, points: Points) -> None:
    used, clip, clip_end = 0, -1, -1
    for position in range(len(shown)):
        out, index = shown[position], int(values[rig.order + position])
        slot = rig.slots[index]
        row = skin.attachments[int(values[slot.values + NAME])] if skin.active[slot.bone] else -1
        out.slot, out.attachment, out.first, out.clipped_by = index, -1, used, clip
        if row >= 0 and rig.attachments[row].kind != PATH_SHAPE:
            shape = rig.attachments[row]
            frame = values[shape.sequence] if shape.sequence >= 0 else -1.0
            row += int(min(frame, shape.frames - 1.0)) if frame >= 0 else shape.frame
            out.attachment, shape = row, rig.attachments[row]
            place_vertices(rig.influences, values, world, shape, shape.deform, points[used:])
            for vertex in range(used, used + shape.vertices):
                points[vertex] = _tamed(points[vertex])
            used += shape.vertices
            for channel in range(NAME):
                tint = shape.color[channel] if channel < DARK else slot.two_colours
                out.color[channel] = values[slot.values + channel] * tint
            if shape.kind == CLIPPING and clip < 0:
                clip, clip_end = position, shape.end
                continue
        if index == clip_end:
            clip = -1


@no_alloc
def pose(
    rig: Tables, skin: Skin, animation: int, clocks: Floats, copies: Ints, chained: bool, work: Workspace, out: Poses
) -> None:
    """Animation -1 is the setup pose. If the copies are `chained`, each takes over the springs of the one before."""
    values = work.values
    for copy in copies:
        world, springs = out.world[copy], out.springs[copy]
        for index in range(len(springs) if chained and copy else 0):
            springs[index] = out.springs[copy - 1, index]
        for index in range(len(values)):
            values[index] = rig.setup[index]
        if animation >= 0:
            animate(rig, values, animation, clocks[copy, NOW], clocks[copy, SINCE], 1.0, False)
        for index in range(len(work.animated)):
            work.animated[index] = values[index]
        for step in skin.schedule:
            if step < 0:
                _constrain(rig, skin, work, world, springs, ~step, clocks[copy, SECONDS])
                continue
            # Version 3.8 forgets what constraints did to a bone when it places the bone again.
            for index in range(step * PER_BONE, (step + (rig.version == 38)) * PER_BONE):
                values[index] = work.animated[index]
            place(rig.bones, values, world, step)
        for bone in range(len(world)):
            for column in range(3):
                world[bone, column] = _tamed(world[bone, column])
        _show(rig, skin, values, world, out.shown[copy], out.points[copy])
