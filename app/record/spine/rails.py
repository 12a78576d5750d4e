"""Rails: a particle's path is stored once, and a path constraint strings its trail's bones along it.

Every point of a trail passes where its head has been, so keys would store that path again for each bone. A rail's
`lengths` hold seconds where Spine's editor puts distances, which lets two straight timelines time all of the bones.
The editor would measure them anew, so only a binary skeleton has rails.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from app.arrays import Floats
from app.record.spine.fitting import Run, thinned
from app.record.spine.model import Bone, Rail
from app.record.spine.poses import Motion, moving_cost
from app.record.spine.sampling import Lifespan
from app.record.spine.segments import END, START
from app.record.spine.splines import Spline, fit_spline
from app.record.spine.timelines import Fields, Track, short
from project_schema.exports import Export

_SHARES, _MOST = (0.6, 0.85), 0.9
"""Of a bone's error: what a rail is tried with, and what it may ever take. The bone's turn and width get the rest."""
_CURVE_COST, _LIFE_COST, _RAIL_COST = 28, 75, 130
"""In bytes. A life has its keys and a curve that leads to the next, and a rail has its slot and its constraint."""
_BIN, _CORNER = 0.005, 0.2
"""In seconds, and as a share of the error: how closely the rows that a rail is fitted to follow the samples."""
_GAP = 0.05
"""In seconds: the room between two lives on a rail."""
_SAME = 0.25
"""In pixels: a trail that ends one animation this near to one that starts another is the same trail."""


class Rider(NamedTuple):
    """One of a trail's bones, with a motion for each life."""

    bone: Bone
    behind: float
    """How far along the trail it is, from the head."""
    motions: list[Motion]


class Trail(NamedTuple):
    """One mesh."""

    lives: list[Lifespan]
    riders: list[Rider]
    """From the head."""


class _Path(NamedTuple):
    spline: Spline
    """By the particle's age."""
    age: float
    """At time 0."""


class _Leg(NamedTuple):
    """One life of one trail: all of its particle's journey, or what lies between two of a loop's seams."""

    life: Lifespan
    riders: list[tuple[float, Motion]]


class Laid(NamedTuple):
    rail: Rail
    path: Fields
    motions: dict[Bone, list[Motion]]
    """What is left for the bones' own keys."""


def lay_rails(trails: Sequence[Trail], reach: float, segments: int, options: Export) -> list[Laid]:
    """One for each trail, or none if keys take fewer bytes, or if the trails do not keep to their particles' paths.

    `reach` is the seconds that a full-grown trail covers."""
    costs = {rider.bone: moving_cost(rider.motions, options) for trail in trails for rider in trail.riders}
    # A head turns a corner sharply and the rest rounds it off, so heads may do better with keys of their own.
    choices = trails, [trail._replace(riders=trail.riders[1:]) for trail in trails]
    best, most = list[Laid](), 0.0
    for choice in choices:
        budget = sum(costs[rider.bone] for trail in choice for rider in trail.riders)
        budget -= sum(_RAIL_COST + _LIFE_COST * len(trail.lives) for trail in choice)
        paths = _paths(choice, reach, int((budget - most) // _CURVE_COST))
        if paths and (saved := budget - _CURVE_COST * sum(len(path.spline.curves) for path in paths)) > most:
            listed = iter(paths)
            best = [_laid([next(listed) for _ in lives], riders, reach, segments) for lives, riders in choice]
            most = saved
    return best


def _paths(trails: Sequence[Trail], reach: float, most: int) -> list[_Path]:
    """One for each life. None at all if they would take more than `most` curves."""
    legs = [
        _Leg(life, [(rider.behind, rider.motions[index]) for rider in riders])
        for lives, riders in trails
        for index, life in enumerate(lives)
    ]
    found: dict[int, _Path] = {}
    for ages in _journeys(legs, reach):
        spline = _spline([(legs[number], age) for number, age in ages.items()], reach, most)
        if spline is None:
            return []
        for number, age in ages.items():
            times = legs[number].life.times
            found[number] = _Path(spline.covering(_ages(times[:1], age, 1, reach)[0], times[-1] + age), age)
            most -= len(found[number].spline.curves)
    return [found[number] for number in range(len(legs))]


def _ages(times: Floats, age: float, behind: float, reach: float) -> Floats:
    """How old the particle was where a bone is. It is `age` old at time 0, and a young trail spreads over its life."""
    return times + age - behind * np.minimum(times + age, reach)


def _journeys(legs: Sequence[_Leg], reach: float) -> list[dict[int, float]]:
    """The legs that lead into each other, each with the particle's age at time 0. They share a path, so that no trail
    jumps at a seam."""
    starting = [number for number, leg in enumerate(legs) if leg.life.on == 0]
    links: dict[int, list[tuple[int, float]]] = defaultdict(list)
    starts = np.array([legs[number].life.values[0, :-4] for number in starting])
    for number, (life, _) in enumerate(legs if starting else ()):
        gaps = np.abs(starts - life.values[-1, :-4]).max(axis=1) if math.isinf(life.off) else np.zeros(0)
        for other in (starting[place] for place in np.flatnonzero(gaps <= _SAME)):
            links[number].append((other, life.times[-1]))
            links[other].append((number, -life.times[-1]))

    def is_newborn(number: int) -> bool:
        life, is_led = legs[number].life, any(step < 0 for _, step in links[number])
        middles = life.values[0, :-4].reshape(2, -1, 2).mean(axis=0)
        return life.on > 0 or not (is_led or np.ptp(middles, axis=0).max() > _SAME)

    journeys, seen = [], set[int]()
    for first in sorted(range(len(legs)), key=lambda number: not is_newborn(number)):
        if first not in seen:
            ages, waiting = {first: -legs[first].life.on if is_newborn(first) else reach}, [first]
            for number in waiting:
                for other, step in links[number]:
                    waiting += [other] * (other not in ages)
                    ages.setdefault(other, ages[number] + step)
            journeys.append(ages)
            seen |= ages.keys()
    return journeys


def _rows(behind: float, motion: Motion, age: float, reach: float) -> Floats:
    """The age, x, y and the allowed error, at each sample."""
    return np.column_stack([_ages(motion.times, age, behind, reach), motion.origin, motion.allowed])


def _halved(rows: Floats) -> Floats:
    """With another row halfway between each two."""
    twice = rows.repeat(2, axis=0)
    return (twice[:-1] + twice[1:]) / 2


def _strays(spline: Spline, rows: Floats) -> Floats:
    """At each row, or halfway to one beside it if that is more."""
    rows = _halved(rows)
    strays = np.pad(np.hypot(*(spline.at(rows[:, 0]) - rows[:, 1:3]).T), 1)
    return np.asarray(np.maximum(np.maximum(strays[:-2:2], strays[2::2]), strays[1::2]))


def _spline(legs: Sequence[tuple[_Leg, float]], reach: float, most: int) -> Spline | None:
    """Fitted to the corners that each bone passes and to a row for every `_BIN`, and then checked against all rows."""
    tables = [_rows(behind, motion, age, reach) for leg, age in legs for behind, motion in leg.riders]
    times = [motion.times for leg, _ in legs for _, motion in leg.riders]
    rows = np.vstack(tables)
    bins = ((rows[:, 0] - rows[:, 0].min()) / _BIN).astype(int)
    strictest = np.full(bins.max() + 1, np.inf)
    np.minimum.at(strictest, bins, rows[:, 3])
    starts = np.cumsum([0, *map(len, tables[:-1])])
    corners = (
        start + thinned(own, table[:, 1:3], 1 / (_CORNER * table[:, 3:]), 2)
        for start, own, table in zip(starts, times, tables, strict=True)
    )
    chosen = np.concatenate([*corners, np.unique(bins, return_index=True)[1]])
    chosen = chosen[np.unique(np.rint(rows[chosen, 0] * 1e5), return_index=True)[1]]
    ages, *points, allowed = _halved(np.column_stack([rows[chosen, :3], strictest[bins[chosen]]])).T.copy()
    for share in _SHARES if len(ages) > 1 and most > 0 else ():
        spline = fit_spline(ages, np.column_stack(points), allowed * share, min(most, len(ages)))
        if spline and all((_strays(spline, table) <= table[:, 3] * _MOST).all() for table in tables):
            return spline
    return None


def _laid(paths: Sequence[_Path], riders: Sequence[Rider], reach: float, segments: int) -> Laid:
    """The paths lie one after another."""
    columns = [round((1 - rider.behind) * segments) for rider in reversed(riders)]
    stride, holder = math.gcd(*columns) or 1, riders[0].bone.parent
    assert holder
    # The constraint spaces its bones evenly, so one that comes after a gap is also listed for each place in the gap.
    counts = [(column - before) // stride for before, column in pairwise([-stride, *columns])]
    bones = [rider.bone for rider, count in zip(reversed(riders), counts, strict=True) for _ in range(count)]
    knots, points, offsets = [-_GAP], [], []
    for spline, _ in paths:
        offsets.append(knots[-1] + _GAP - spline.knots[0])
        knots += (spline.knots + offsets[-1]).tolist()
        # Handles that lie on their points make the step to the next path begin and end at rest.
        points += [spline.curves[0, [0, 0]], spline.curves[:, 1:].reshape(-1, 2), spline.curves[-1, 3:]]
    rail = Rail(bones, Track("position", []), Track("spacing", []))
    for (_, age), offset, motion in zip(paths, offsets, riders[0].motions, strict=True):
        start, end = motion.times[[0, -1]]
        times = np.unique(np.array([start, round(reach - age, 6), end]).clip(start, end))
        tail, head = (_ages(times, age, behind, reach) for behind in (1, 0))
        rail.position.runs.append((motion.span, _lines(times, tail + offset)))
        rail.spacing.runs.append((motion.span, _lines(times, (head - tail) * stride / segments / knots[-1])))
    vertices = [short(number, 3) for number in (np.vstack(points) - holder.place).flat]
    path = {"type": "path", "constantSpeed": False, "vertexCount": len(vertices) // 2, "vertices": vertices}
    left = {
        bone: [_left(motion, behind, *own, reach) for motion, own in zip(motions, paths, strict=True)]
        for bone, behind, motions in riders
    }
    return Laid(rail, path | {"lengths": [*knots[2:], knots[-1]]}, left)


def _lines(times: Floats, values: Floats) -> Run:
    column = values.round(8)[:, None]
    segments = np.full((len(times) - 1, 1, 6), np.nan)
    segments[:, :, END], segments[:, :, START] = column[1:], column[:-1]
    return Run(times, column, segments, 0)


def _left(motion: Motion, behind: float, spline: Spline, age: float, reach: float) -> Motion:
    rows = _rows(behind, motion, age, reach)
    off = spline.at(rows[:, 0]) - motion.origin
    between = _strays(spline, rows) - np.hypot(*off.T)
    return motion._replace(origin=0 * motion.origin, allowed=motion.allowed - between, off=off)
