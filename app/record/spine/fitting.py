"""The cheapest keys, joined by lines and Bézier curves, that keep within an error of some samples.

`weights` turns a difference into a share of the allowed error. A row is vectors of `together` numbers, and the longest
counts. Keys need not lie on the samples: passing on both sides of them takes fewer.
"""

import math
from typing import NamedTuple

import numpy as np

from app.arrays import Flags, Floats, Ints
from app.kernels.jit import inline, kernel, no_alloc
from app.record.spine.digits import trim
from app.record.spine.segments import (
    BASIS,
    END,
    FIRST,
    FIRST_TIME,
    PER_UNIT,
    PIECES,
    SECOND_TIME,
    START,
    WORK,
    corner,
    fits,
    holds,
)

_THINNING = 0.03
"""The share of the error that goes to leaving out samples before the search."""
_TRIMMING = 0.7
"""The share of the error within which digits are taken off. A digit is not worth the rest."""
_GUESSES = np.array([[1 / 3, 2 / 3], [0.15, 0.45], [0.55, 0.85]])
"""Where the search for a curve's handles starts from, as shares of its span."""
_REST = 0.15
"""In seconds: how long a pause must be to be seen as one."""


class Style(NamedTuple):
    """What a kind of timeline allows, and what its keys cost in bytes."""

    together: int
    key_cost: int
    curve_cost: int | None
    """None where keys are joined only by lines."""
    shared: bool = False
    """Whether one easing serves all channels, as in Spine 3.8."""
    widest: float = math.inf
    """How far a channel may move between two keys."""
    bounds: tuple[float, float] = (-math.inf, math.inf)
    whole: bool = False
    """Whether values are whole numbers."""
    terse: bool = True
    """Whether digits cost bytes."""
    twins: int = 1
    """How many equal channels each one stands for."""


class Run(NamedTuple):
    """K keys. A run of one key holds its value."""

    times: Floats
    values: Floats
    segments: Floats
    """K - 1 × channels × 6, as `segments` lays them out. A line's handles are NaN."""
    cost: int
    steps: bool = False
    """Whether its last values must last until the next run begins."""

    def at(self, times: Floats) -> Floats:
        """What a runtime makes of it."""
        out = np.empty((len(times), self.values.shape[1]))
        _play(self.times, self.values, self.segments, np.ascontiguousarray(times), out)
        return out

    def corners(self) -> Floats:
        """The times at which it bends, in no order."""
        spans = np.stack([self.times[:-1], self.times[1:]], axis=-1)[:, None].repeat(self.values.shape[1], axis=1)
        inner = np.concatenate([spans[..., ::-1], self.segments[..., FIRST_TIME:]], axis=-1) @ BASIS[1:-1].T
        return np.append(self.times, inner[~np.isnan(inner)])


def fit(
    times: Floats, values: Floats, weights: Floats, style: Style, joins: bool, still: Flags | None = None,
    before: Floats | None = None,
) -> Run:  # fmt: skip
    """`values` and `weights` are samples × channels. Values get no more digits than the error needs.

    A key at time 0 keeps its sample's value. So does the last if it `joins` a loop's start or another animation, and so
    do samples that are `still`. Holding the values that the timeline has `before` costs nothing.
    """
    channels = values.shape[1]
    weights = np.maximum(np.broadcast_to(weights, values.shape), 1e-9) / (1 - _THINNING)
    # Rounding may take all of the error where that is least, and about half of it elsewhere.
    finest = max(0.75 * weights.max(), 1.5 * float(weights.mean()))
    coarse = 1.0 if style.whole else 10.0 ** max(math.ceil(math.log10(finest)), 0)
    per_unit = coarse if style.whole or style.terse else coarse * 100
    still = np.zeros(len(times), np.bool_) if still is None else still
    fixed = still.copy()
    fixed[0] |= times[0] == 0
    fixed[-1] |= joins
    low, high = (values - 1 / weights).max(axis=0), (values + 1 / weights).min(axis=0)
    own = values[fixed.argmax()], ((low + high) / 2).clip(*style.bounds)
    for held in (before, *np.rint(np.multiply(own, per_unit)) / per_unit) if (low <= high).all() else ():
        if held is None or np.abs(values[fixed] - held).max(initial=0) > 0.51 / coarse:
            continue
        if (((values - held) * weights) ** 2).reshape(-1, style.together).sum(axis=1).max() <= 1:
            cost = 0 if before is not None and np.array_equal(held, before) else style.key_cost
            return Run(times[:1].copy(), held[None], np.empty((0, channels, 6)), cost)
    exact = coarse / (0.51 * math.sqrt(style.together))
    weights[still] = np.maximum(weights[still], exact)
    kept = thinned(times, values, weights / _THINNING, style.together, style.widest / 2)
    times, values, slack, count = (
        times[kept],
        np.ascontiguousarray(values[kept]),
        _slack(times, 1 / weights, kept),
        len(kept),
    )
    is_free = bool(times[0] > 0)
    if joins:
        slack[-1] = np.minimum(slack[-1], 1 / exact if per_unit == coarse else slack[-1] * _THINNING)
    per_handle_unit, ticks = (per_unit, 25) if style.terse else (per_unit * (100 if style.whole else 1), 100)
    rules = np.array(
        [style.together, style.widest, style.shared, *style.bounds, per_unit, per_handle_unit, ticks], float
    )
    guesses = _GUESSES[: 0 if style.curve_cost is None else None]
    prices = np.array([style.key_cost, style.key_cost + (style.curve_cost or 0)], float)
    costs, sources, arrivals = np.full(count, np.inf), np.zeros(count, np.int64), np.empty((count, channels, 6))
    arrivals[0, :, END] = np.rint(values[0] * per_unit) / per_unit
    _search(times, values, slack, rules, is_free, guesses, prices, costs, sources, arrivals)
    path = [count - 1]
    while path[-1]:
        path.append(sources[path[-1]])
    keys, cost = np.array(path[::-1]), int(costs[-1])
    segments = arrivals[keys[1:]]
    if style.terse and not (style.shared or style.whole):
        decimals = trim(times, values, slack * _TRIMMING, rules, is_free, keys, segments)
        # Prices allow for a point and two decimals.
        cost += (
            decimals - 3 * (np.count_nonzero(~np.isnan(segments[..., START + 1 :])) + channels * len(keys))
        ) * style.twins
    return Run(times[keys], np.vstack([segments[:1, :, START], segments[:, :, END]]), segments, cost)


@kernel
def _slack(times: Floats, slack: Floats, kept: Ints) -> Floats:
    """At the samples that are kept: so little that a straight line between two is within that of all between them."""
    out = np.empty((len(kept), slack.shape[1]))
    for k in range(slack.shape[1]):
        out[0, k] = slack[0, k]
        for n in range(1, len(kept)):
            first, last, ratio = kept[n - 1], kept[n], 1.0
            for i in range(first + 1, last):
                share = (times[i] - times[first]) / (times[last] - times[first])
                ratio = min(ratio, slack[i, k] / (slack[first, k] + (slack[last, k] - slack[first, k]) * share))
            out[n - 1, k], out[n, k] = min(out[n - 1, k], slack[first, k] * ratio), slack[last, k] * ratio
    return out


def resting(times: Floats, values: Floats) -> Flags:
    """Samples that stay still for a while. Their keys must too, or a picture at rest would creep."""
    stretch = np.append(0, (np.abs(np.diff(values, axis=0)).max(axis=1) > 1e-9).cumsum())
    first, last = np.searchsorted(stretch, stretch), np.searchsorted(stretch, stretch, "right") - 1
    return times[last] - times[first] >= _REST


def thinned(times: Floats, values: Floats, weights: Floats | float, together: int, widest: float = math.inf) -> Ints:
    """The samples that straight lines need (Douglas-Peucker). It prefers those whose times have few digits."""
    kept = np.zeros(len(times), np.bool_)
    kept[[0, -1]] = True
    given = (np.array(part, np.float64, order="C") for part in (times, values, np.broadcast_to(weights, values.shape)))
    times, values, weights = given
    digits = (times.round(2) != times).astype(np.int64) + (times.round(3) != times)
    _split(times, values, weights, together, widest, digits, kept)
    return np.flatnonzero(kept)


@inline
def _worst(
    times: Floats, values: Floats, weights: Floats, together: int, digits: Ints, first: int, last: int
) -> int:  # fmt: skip
    """The sample between two keys that strays furthest, or the first key if none strays too far."""
    worst, most, fewest = first, 0.0, 9
    for i in range(first + 1, last):
        share = (times[i] - times[first]) / (times[last] - times[first])
        for start in range(0, values.shape[1], together):
            square = 0.0
            for k in range(start, start + together):
                off = (values[first, k] + (values[last, k] - values[first, k]) * share - values[i, k]) * weights[i, k]
                square += off * off
            if square > 1 and (digits[i] < fewest or (digits[i] == fewest and square > most)):
                worst, most, fewest = i, square, digits[i]
    return worst


@no_alloc
def _split(
    times: Floats, values: Floats, weights: Floats, together: int, widest: float, digits: Ints, kept: Flags
) -> None:  # fmt: skip
    first = 0
    while first < len(times) - 1:
        last = first + 1
        while not kept[last]:
            last += 1
        key = _worst(times, values, weights, together, digits, first, last)
        for k in range(values.shape[1] if key == first else 0):
            if abs(values[last, k] - values[first, k]) > widest:
                key = (first + last) // 2
        kept[key] = True
        first = last if key == first else first


@kernel
def _search(
    times: Floats, values: Floats, slack: Floats, rules: Floats, is_free: bool, guesses: Floats, prices: Floats,
    costs: Floats, before: Ints, arrivals: Floats,
) -> None:  # fmt: skip
    """From the cheapest key so far, goes as far as a line and a curve can. `arrivals` takes the segment that ends at
    each sample, and comes with the first key's values."""
    count, channels = values.shape
    work, importance = np.empty(WORK), np.empty(count + WORK[0] * PIECES)
    tried, best, first = np.empty((channels, 6)), np.empty((channels, 6)), 0
    costs[0] = prices[0]
    while first < count - 1:
        reached, begins = first + 1, times[first]
        for k in range(channels):
            best[k, START], best[k, FIRST_TIME] = arrivals[first, k, END], np.nan
            best[k, END] = np.rint(values[reached, k] * rules[PER_UNIT]) / rules[PER_UNIT]
        for guess in range(-1, len(guesses)):
            too_far, stride, known = count, 1, reached
            while reached + 1 < too_far:
                last = min(reached + stride, count - 1) if too_far == count else (reached + too_far) // 2
                for k in range(channels):
                    tried[k, START] = arrivals[first, k, END]
                    for a in range(FIRST_TIME, SECOND_TIME + 1 if guess >= 0 else 0):
                        # Once a guess has led to a curve, that curve is the better guess.
                        share = (best[k, a] - begins) / (times[reached] - begins)
                        share = share if reached > known else guesses[guess, a - FIRST_TIME]
                        tried[k, a] = begins + share * (times[last] - begins)
                free = is_free and first == 0
                if fits(times, values, slack, first, last, guess >= 0, free, rules, tried, work, importance):
                    reached, stride, best, tried = last, stride * 2, tried, best
                else:
                    too_far = last
            cost = costs[first] + prices[min(guess + 1, 1)]
            if (guess < 0 or reached > known) and cost < costs[reached]:
                costs[reached], before[reached] = cost, first
                for k in range(channels):
                    for a in range(6):
                        arrivals[reached, k, a] = best[k, a] if guess >= 0 or a < FIRST else np.nan
        # A last key that only holds the values before it is not written.
        rests = first > 0 and costs[first] + 1 < costs[count - 1]
        for k in range(channels):
            for a in range(6):
                tried[k, a] = arrivals[first, k, END] if a < FIRST else np.nan
        for k in range(channels):
            rests = rests and abs(tried[k, END] - values[count - 1, k]) <= slack[count - 1, k]
            rests = rests and holds(times, values, slack, first, count - 1, k, rules, tried, work, importance)
        if rests:
            costs[count - 1], before[count - 1] = costs[first] + 1, first
            for k in range(channels):
                for a in range(6):
                    arrivals[count - 1, k, a] = tried[k, a]
        cheapest = count - 1
        for later in range(count - 2, first, -1):
            cheapest = later if costs[later] < costs[cheapest] else cheapest
        first = cheapest


@no_alloc
def _play(keys: Floats, values: Floats, segments: Floats, times: Floats, out: Floats) -> None:
    for k in range(values.shape[1]):
        key = 0
        for i in range(len(times)):
            while key < len(keys) - 1 and keys[key + 1] <= times[i]:
                key += 1
            out[i, k] = values[key, k]
            if key < len(keys) - 1 and times[i] > keys[key]:
                began, start, ends, end = keys[key], values[key, k], keys[key + 1], values[key + 1, k]
                for piece in range(1, 0 if np.isnan(segments[key, k, FIRST]) else PIECES):
                    time, value = corner(segments[key], k, keys[key], keys[key + 1], piece)
                    if time >= times[i]:
                        ends, end = time, value
                        break
                    began, start = time, value
                out[i, k] = start + (end - start) * (times[i] - began) / (ends - began)
