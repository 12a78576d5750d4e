"""The course that a particle takes, found from the bones of its trail, which each pass along it in turn.

A place on it is x and y, then the share that is made there of each move that the game may give to a target.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from app.arrays import Floats
from app.record.spine.fitting import thinned
from app.record.spine.sampling import Lifespan
from app.record.spine.splines import Spline, fit_spline
from app.record.spine.timelines import Samples

_SHARES, _MOST = (0.6, 0.85), 0.9
"""Of a bone's error: what a course is tried with, and what it may ever take. The bone's own keys get the rest."""
_BIN, _CORNER = 0.005, 0.2
"""In seconds, and as a share of the error: how closely the rows that a course is fitted to follow the samples."""
_SAME = 0.25
"""In pixels: a trail that ends one animation this near to one that starts another is the same trail."""


class Leg(NamedTuple):
    """One life of one trail: all of its particle's journey, or what lies between two of a loop's seams."""

    life: Lifespan
    places: list[tuple[float, Samples]]
    """Of each bone, with how far it is along the trail from the head."""


class Course(NamedTuple):
    spline: Spline
    """By the particle's age."""
    age: float
    """At time 0."""
    reach: float
    """The seconds that a full-grown trail covers."""

    def ages(self, times: Floats, behind: float) -> Floats:
        """How old the particle was where a bone is."""
        return _ages(times, self.age, behind, self.reach)

    def misses(self, times: Floats, behind: float, origin: Floats) -> tuple[Floats, Floats]:
        """Where it puts a bone, from where that should be; and how much further off it may be between two samples."""
        off = self.spline.at(_halved(self.ages(times, behind)))[:, :2] - _halved(origin)
        far = np.pad(np.hypot(*off.T), 1)
        return off[::2], np.maximum(np.maximum(far[:-2:2], far[2::2]) - far[1::2], 0)


def courses(legs: Sequence[Leg], reach: float, most: int) -> list[Course]:
    """One for each leg. None at all if they would take more than `most` curves, or if the bones keep to none."""
    found: dict[int, Course] = {}
    for ages in _journeys(legs, reach):
        spline = _spline([(legs[number], age) for number, age in ages.items()], reach, most)
        if spline is None:
            return []
        for number, age in ages.items():
            times = legs[number].life.times
            found[number] = Course(spline.covering(_ages(times[:1], age, 1, reach)[0], times[-1] + age), age, reach)
            most -= len(found[number].spline.curves)
    return [found[number] for number in range(len(legs))]


def _ages(times: Floats, age: float, behind: float, reach: float) -> Floats:
    """A young trail spreads its points over all of the life so far."""
    return times + age - behind * np.minimum(times + age, reach)


def _journeys(legs: Sequence[Leg], reach: float) -> list[dict[int, float]]:
    """The legs that lead into each other, each with the particle's age at time 0. They share a course, so that no trail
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


def _halved(rows: Floats) -> Floats:
    """With another row halfway between each two."""
    twice = rows.repeat(2, axis=0)
    return (twice[:-1] + twice[1:]) / 2


def _spline(legs: Sequence[tuple[Leg, float]], reach: float, most: int) -> Spline | None:
    """Fitted to the corners that each bone passes and to a row for every `_BIN`, and then checked against all rows."""
    bones = [(_ages(own.times, age, behind, reach), own) for leg, age in legs for behind, own in leg.places]
    columns = zip(*((ages, own.values, own.weights) for ages, own in bones), strict=True)
    ages, places, weights = map(np.concatenate, columns)
    bins = ((ages - ages.min()) / _BIN).astype(int)
    strictest = np.zeros((bins.max() + 1, places.shape[1]))
    np.maximum.at(strictest, bins, weights)
    starts = np.cumsum([0, *(len(own.times) for _, own in bones)])
    corners = (
        start + thinned(own.times, own.values, own.weights / _CORNER, places.shape[1])
        for start, (_, own) in zip(starts, bones, strict=False)
    )
    chosen = np.concatenate([*corners, np.unique(bins, return_index=True)[1]])
    chosen = chosen[np.unique(np.rint(ages[chosen] * 1e5), return_index=True)[1]]
    ages, places, slack = map(_halved, (ages[chosen], places[chosen], 1 / strictest[bins[chosen]]))
    for share in _SHARES if len(ages) > 1 and most > 0 else ():
        spline = fit_spline(ages, places, slack * share, min(most, len(ages)))
        if spline and all(_keeps_to(spline, *bone) for bone in bones):
            return spline
    return None


def _keeps_to(spline: Spline, ages: Floats, bone: Samples) -> bool:
    off = (spline.at(_halved(ages)) - _halved(bone.values)) / _halved(1 / bone.weights)
    # Samples follow the corners of places, and not those of shares.
    off[1::2, 2:] = 0
    return bool((off * off).sum(axis=1).max() <= _MOST**2)
