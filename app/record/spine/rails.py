"""Rails: a particle's course is stored once, and a path constraint strings its trail's bones along it.

Every point of a trail passes where its head has been, so keys would store that course again for each bone. A rail's
`lengths` hold seconds where Spine's editor puts distances, which lets two straight timelines time all of the bones.
The editor would measure them anew, so only a binary skeleton has rails.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from app.arrays import Floats
from app.record.spine.courses import Course, Leg, courses
from app.record.spine.fitting import Run
from app.record.spine.model import Bone, Rail
from app.record.spine.poses import Motion, moving_cost
from app.record.spine.sampling import Lifespan
from app.record.spine.segments import END, START
from app.record.spine.timelines import Fields, Samples, Track, short
from project_schema.exports import Export

_CURVE_COST, _LIFE_COST, _RAIL_COST = 28, 75, 130
"""In bytes. A life has its keys and a curve that leads to the next, and a rail has its slot and its constraint."""
_STEERED_CURVE_COST, _STEERED_BONE_COST = 70, 170
"""About what a target that the game moves adds to a rail's curve, and to each life of a bone that has keys instead."""
_GAP = 0.05
"""In seconds: the room between two lives on a rail."""


class Rider(NamedTuple):
    """One of a trail's bones, in each of its lives."""

    bone: Bone
    behind: float
    """How far along the trail it is, from the head."""
    motions: list[Motion]
    shares: list[list[Samples]]
    """Of the move of each target."""

    def places(self, life: int) -> Samples:
        span, times, origin, *_ = motion = self.motions[life]
        shares = [own[life] for own in self.shares]
        weights = [(1 / motion.allowed)[:, None].repeat(2, axis=1), *(own.weights for own in shares)]
        return Samples(span, times, np.hstack([origin, *(own.values for own in shares)]), np.hstack(weights))


class Trail(NamedTuple):
    """One mesh."""

    lives: list[Lifespan]
    riders: list[Rider]
    """From the head."""


class Laid(NamedTuple):
    rail: Rail
    path: Fields
    motions: dict[Bone, list[Motion]]
    """What is left for the bones' own keys."""


def lay_rails(
    trails: Sequence[Trail], targets: Sequence[Bone], reach: float, segments: int, options: Export
) -> list[Laid]:
    """One for each trail, or none if keys take fewer bytes, or if the trails do not keep to their particles' courses.

    `reach` is the seconds that a full-grown trail covers."""
    costs = {
        rider.bone: moving_cost(rider.motions, options) + _STEERED_BONE_COST * len(targets) * len(rider.motions)
        for trail in trails
        for rider in trail.riders
    }
    best, most, price = list[Laid](), 0.0, _CURVE_COST + _STEERED_CURVE_COST * len(targets)
    # A head turns a corner sharply and the rest rounds it off, so heads may do better with keys of their own.
    for choice in (trails, [trail._replace(riders=trail.riders[1:]) for trail in trails]):
        budget = sum(costs[rider.bone] for trail in choice for rider in trail.riders)
        budget -= sum(_RAIL_COST + _LIFE_COST * len(trail.lives) for trail in choice)
        legs = [
            Leg(life, [(rider.behind, rider.places(number)) for rider in riders])
            for lives, riders in choice
            for number, life in enumerate(lives)
        ]
        found = courses(legs, reach, int((budget - most) // price))
        if found and (saved := budget - price * sum(len(course.spline.curves) for course in found)) > most:
            listed = iter(found)
            best = [_laid([next(listed) for _ in lives], riders, targets, segments) for lives, riders in choice]
            most = saved
    return best


def _laid(lives: Sequence[Course], riders: Sequence[Rider], targets: Sequence[Bone], segments: int) -> Laid:
    """The courses lie one after another."""
    columns = [round((1 - rider.behind) * segments) for rider in reversed(riders)]
    stride, holder = math.gcd(*columns) or 1, riders[0].bone.parent
    assert holder
    # The constraint spaces its bones evenly, so one that comes after a gap is also listed for each place in the gap.
    counts = [(column - before) // stride for before, column in pairwise([-stride, *columns])]
    bones = [rider.bone for rider, count in zip(reversed(riders), counts, strict=True) for _ in range(count)]
    knots, points, offsets = [-_GAP], [], []
    for (own, curves), *_ in lives:
        offsets.append(knots[-1] + _GAP - own[0])
        knots += (own + offsets[-1]).tolist()
        # Handles that lie on their points make the step to the next course begin and end at rest.
        points += [curves[0, [0, 0]], np.concatenate(curves[:, 1:]), curves[-1, 3:]]
    rail = Rail(bones, Track("position", []), Track("spacing", []))
    for course, offset, motion in zip(lives, offsets, riders[0].motions, strict=True):
        start, grown, end = motion.times[0], round(course.reach - course.age, 6), motion.times[-1]
        times = np.unique(np.clip([start, grown, end], start, end))
        tail, head = course.ages(times, 1), course.ages(times, 0)
        rail.position.runs.append((motion.span, _lines(times, tail + offset)))
        rail.spacing.runs.append((motion.span, _lines(times, (head - tail) * stride / segments / knots[-1])))
    places = np.vstack(points)
    path: Fields = {"type": "path", "constantSpeed": False, "lengths": [*knots[2:], knots[-1]]}
    path |= {"vertexCount": len(places), "vertices": _vertices(places, holder, targets)}
    left = {
        rider.bone: [_left(motion, rider.behind, course) for motion, course in zip(rider.motions, lives, strict=True)]
        for rider in riders
    }
    return Laid(rail, path, left)


def _vertices(places: Floats, holder: Bone, targets: Sequence[Bone]) -> list[float | Bone]:
    """A target's move is where its bone is, less where that bone's parent is. So a weight on each gives a share of it.

    A second constraint on the trail's bones would not do: between two, players turn a mirrored bone over."""
    listed: list[float | Bone] = []
    for x, y, *shares in places.tolist():
        point = [short(x - holder.place[0], 3), short(y - holder.place[1], 3)]
        pulls = [(target, share) for target, share in zip(targets, np.round(shares, 4).tolist(), strict=True) if share]
        listed += [1 + 2 * len(pulls), holder, *point, 1] if targets else point
        for target, share in pulls:
            assert target.parent
            listed += [target, 0, 0, share, target.parent, 0, 0, -share]
    return listed


def _lines(times: Floats, values: Floats) -> Run:
    column = values.round(8)[:, None]
    segments = np.full((len(times) - 1, 1, 6), np.nan)
    segments[:, :, END], segments[:, :, START] = column[1:], column[:-1]
    return Run(times, column, segments, 0)


def _left(motion: Motion, behind: float, course: Course) -> Motion:
    off, between = course.misses(motion.times, behind, motion.origin)
    return motion._replace(origin=0 * motion.origin, allowed=motion.allowed - between, off=off)
