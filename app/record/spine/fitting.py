"""The cheapest keys, joined by lines and Bézier curves, that keep within an error of some samples.

`weights` turns a difference into a share of the allowed error. A row is vectors of `together` numbers, and the longest
counts. Keys need not lie on the samples: passing on both sides of them takes fewer.
"""

import math
from typing import NamedTuple

import numpy as np

from app.arrays import Flags, Floats, Ints
from app.kernels.jit import inline, kernel, no_alloc

PIECES = 10
"""A runtime plays a curve as this many straight pieces."""
_THINNING = 0.04
"""The share of the error that goes to leaving out samples before the search."""
_HANDLES = np.array([[1 / 3, 2 / 3], [0.15, 0.45], [0.55, 0.85], [0.18, 0.82], [0.45, 0.55]])
"""The times of a curve's handles that are tried, as shares of its span."""
_ROUNDS = 10
_REST = 0.15
"""In seconds: how long a pause must be to be seen as one."""
# The entries of `rules`.
_TOGETHER, _WIDEST, _SHARED, _LOW, _HIGH = range(5)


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


class Run(NamedTuple):
    """K keys. A run of one key holds its value."""

    times: Floats
    values: Floats
    curves: Floats
    """K × 2 × (1 + channels): the time and values of both handles that follow each key. NaN for a line."""
    digits: int
    cost: int

    def at(self, times: Floats) -> Floats:
        """What a runtime makes of it."""
        keys = np.column_stack([self.times, self.values])
        s = np.linspace(0, 1, PIECES + 1)[:-1, None]
        basis = np.hstack([(1 - s) ** 3, 3 * (1 - s) ** 2 * s, 3 * (1 - s) * s * s, s**3])
        corners = [
            key[None] if np.isnan(curve[0, 0]) else basis @ np.vstack([key, curve, keys[index + 1]])
            for index, (key, curve) in enumerate(zip(keys, self.curves, strict=True))
        ]
        line = np.vstack(corners)
        return np.column_stack([np.interp(times, line[:, 0], channel) for channel in line[:, 1:].T])


def fit(times: Floats, values: Floats, weights: Floats, style: Style, joins: bool) -> Run:
    """`values` and `weights` are samples × channels. Values get no more digits than the error needs.

    The first key keeps its sample's value. So does the last if it `joins` a loop's start or another animation.
    """
    channels = values.shape[1]
    weights = np.maximum(np.broadcast_to(weights, values.shape), 1e-9) / (1 - _THINNING)
    # Rounding may take all of the error where that is least, and about half of it elsewhere.
    finest = max(0.75 * weights.max(), 1.5 * float(np.median(weights.max(axis=1))))
    digits = 0 if style.whole else max(math.ceil(math.log10(finest)), 0)
    low, high = (values - 1 / weights).max(axis=0), (values + 1 / weights).min(axis=0)
    for held in (values[0].round(digits), ((low + high) / 2).round(digits).clip(*style.bounds)):
        if (((values - held) * weights) ** 2).reshape(-1, style.together).sum(axis=1).max() <= 1:
            return Run(times[:1], held[None], np.full((1, 2, 1 + channels), np.nan), digits, style.key_cost)
    exact = 10.0**digits / (0.51 * math.sqrt(style.together))
    weights = np.where(_resting(times, values)[:, None], np.maximum(weights, exact), weights)
    kept = thinned(times, values, weights / _THINNING, style.together, style.widest / 2)
    # A sample that stays answers for those left out on both sides of it.
    after = np.maximum.reduceat(weights, kept)
    weights = np.maximum(after, np.vstack([after[:1], after[:-1]]))
    times, values, count = times[kept], np.ascontiguousarray(values[kept]), len(kept)
    rules = np.array([style.together, style.widest, style.shared, *style.bounds], float)
    handles = _HANDLES[: 0 if style.curve_cost is None else None]
    prices = np.array([style.key_cost, style.key_cost + (style.curve_cost or 0)], float)
    if joins:
        weights[-1] = np.maximum(weights[-1], exact)
    costs, before = np.full(count, np.inf), np.zeros(count, np.int64)
    arrivals = np.full((count, 3, 1 + channels), np.nan)
    arrivals[0, 2] = times[0], *values[0].round(digits)
    _search(times, values, weights, rules, 10.0**digits, handles, prices, costs, before, arrivals)
    path = [count - 1]
    while path[-1]:
        path.append(before[path[-1]])
    keys = arrivals[path[::-1]]
    return Run(keys[:, 2, 0], keys[:, 2, 1:], np.roll(keys[:, :2], -1, axis=0), digits, int(costs[-1]))


def _resting(times: Floats, values: Floats) -> Flags:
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


@no_alloc
def _lay_out(times: Floats, values: Floats, weights: Floats, first: int, last: int, out: Floats, table: Floats) -> int:
    """Fills a row for each sample and each corner of the span: four shares of the control points, then a place for
    its importance, the values and the weights. Between two rows both the samples and the curve are straight."""
    channels, curved = values.shape[1], not np.isnan(out[0, 0])
    pieces, rows, i = PIECES if curved else 1, 0, first + 1
    b0, b1, b2, b3, began = 1.0, 0.0, 0.0, 0.0, times[first]
    for piece in range(1, pieces + 1):
        s = piece / pieces
        e0, e1, e2, e3 = (1 - s) ** 3, 3 * (1 - s) ** 2 * s, 3 * (1 - s) * s * s, s**3
        ends = times[last]
        if piece < pieces:
            ends = e0 * times[first] + e1 * out[0, 0] + e2 * out[1, 0] + e3 * times[last]
        while True:
            time = min(times[i], ends)
            along, share = (time - began) / (ends - began), (time - times[i - 1]) / (times[i] - times[i - 1])
            table[rows, 0], table[rows, 1] = b0 + (e0 - b0) * along, b1 + (e1 - b1) * along
            table[rows, 2], table[rows, 3], table[rows, 4] = b2 + (e2 - b2) * along, b3 + (e3 - b3) * along, 1.0
            for k in range(channels):
                table[rows, 5 + k] = values[i - 1, k] + (values[i, k] - values[i - 1, k]) * share
                table[rows, 5 + channels + k] = weights[i, k] if share == 1 else min(weights[i - 1, k], weights[i, k])
            rows += 1
            if times[i] >= ends:
                break
            i += 1
        b0, b1, b2, b3, began = e0, e1, e2, e3, ends
    return rows


@no_alloc
def _solve(table: Floats, rows: int, start: Floats, out: Floats) -> None:
    """Least squares for the end value, and for the handles of a curve."""
    channels = len(start)
    for k in range(channels):
        aa = ab = ac = bb = bc = cc = ay = by = cy = 0.0
        for row in range(rows):
            w = table[row, 4] * table[row, 5 + channels + k] ** 2
            a, b, c, y = table[row, 1], table[row, 2], table[row, 3], table[row, 5 + k] - start[k]
            aa, ab, ac, ay = aa + w * a * a, ab + w * a * b, ac + w * a * c, ay + w * a * y
            bb, bc, by, cc, cy = bb + w * b * b, bc + w * b * c, by + w * b * y, cc + w * c * c, cy + w * c * y
        if np.isnan(out[0, 0]):
            out[0, 1 + k], out[1, 1 + k], out[2, 1 + k] = start[k], start[k], start[k] + cy / cc
            continue
        bb, bc, by = bb - ab * ab / aa, bc - ab * ac / aa, by - ab * ay / aa
        end = (cy - ac * ay / aa - bc * by / bb) / (cc - ac * ac / aa - bc * bc / bb)
        second = (by - bc * end) / bb
        out[0, 1 + k] = start[k] + (ay - ab * second - ac * end) / aa
        out[1, 1 + k], out[2, 1 + k] = start[k] + second, start[k] + end


@no_alloc
def _write_down(start: Floats, rules: Floats, per_unit: float, out: Floats) -> bool:
    """Makes the solution one that a file can hold, if it can."""
    length = 0.0
    for k in range(len(start)):
        out[2, 1 + k] = min(max(np.rint(out[2, 1 + k] * per_unit) / per_unit, rules[_LOW]), rules[_HIGH])
        length += (out[2, 1 + k] - start[k]) ** 2
        if not abs(out[2, 1 + k] - start[k]) <= rules[_WIDEST]:
            return False
    for handle in range(2):
        share = 0.0
        for k in range(len(start)):
            share += (out[handle, 1 + k] - start[k]) * (out[2, 1 + k] - start[k]) / max(length, 1e-30)
        for k in range(len(start)):
            shared = start[k] + np.rint(share * 1e4) / 1e4 * (out[2, 1 + k] - start[k])
            out[handle, 1 + k] = shared if rules[_SHARED] else np.rint(out[handle, 1 + k] * per_unit) / per_unit
    return True


@no_alloc
def _fits(table: Floats, rows: int, start: Floats, rules: Floats, per_unit: float, out: Floats) -> bool:
    """Lawson's method: rows that stray count for more in each round, which leads towards the least largest error."""
    channels, together = len(start), int(rules[_TOGETHER])
    for _ in range(_ROUNDS):
        _solve(table, rows, start, out)
        if not _write_down(start, rules, per_unit, out):
            return False
        largest = mean = total = 0.0
        for row in range(rows):
            most = 0.0
            for vector in range(0, channels, together):
                square = 0.0
                for k in range(vector, vector + together):
                    value = table[row, 0] * start[k] + table[row, 3] * out[2, 1 + k]
                    value += table[row, 1] * out[0, 1 + k] + table[row, 2] * out[1, 1 + k]
                    square += ((value - table[row, 5 + k]) * table[row, 5 + channels + k]) ** 2
                most = square if not square <= most else most
            largest, mean, total = max(largest, most), mean + table[row, 4] * most, total + table[row, 4]
            table[row, 4] *= math.sqrt(most) + 0.01
        if not mean <= 1.1 * total:
            return False
        if largest <= 1:
            return True
    return False


@no_alloc
def _aim(begins: float, ends: float, shares: Floats, out: Floats) -> bool:
    """Sets a curve's handles in time, with few digits."""
    per_second = 10.0 ** math.ceil(math.log10(12 / (ends - begins)))
    for handle in range(2):
        out[handle, 0] = np.rint((begins + (ends - begins) * shares[handle]) * per_second) / per_second
    return ends - begins > 0.004


@kernel
def _search(
    times: Floats, values: Floats, weights: Floats, rules: Floats, per_unit: float, handles: Floats, prices: Floats,
    costs: Floats, before: Ints, arrivals: Floats,
) -> None:  # fmt: skip
    """From the cheapest key so far, goes as far as a line and a curve can. `arrivals` takes the handles and key."""
    count, channels = values.shape
    table, out = np.empty((count + 2 * PIECES, 5 + 2 * channels)), np.empty((3, 1 + channels))
    best, first = np.empty_like(out), 0
    costs[0] = prices[0]
    while first < count - 1:
        start, reached = arrivals[first, 2, 1:], first + 1
        best[:] = np.nan
        for k in range(channels):
            best[2, 1 + k] = np.rint(values[reached, k] * per_unit) / per_unit
        for shape in range(-1, len(handles)):
            too_far, stride, known = count, 1, reached
            while reached + 1 < too_far:
                last = min(reached + stride, count - 1) if too_far == count else (reached + too_far) // 2
                out[0, 0] = out[1, 0] = np.nan
                aimed = shape < 0 or _aim(times[first], times[last], handles[shape], out)
                rows = _lay_out(times, values, weights, first, last, out, table) if aimed else 0
                if aimed and _fits(table, rows, start, rules, per_unit, out):
                    reached, stride = last, stride * 2
                    for handle in range(3):
                        for k in range(1 + channels):
                            best[handle, k] = out[handle, k]
                else:
                    too_far = last
            cost = costs[first] + prices[min(shape + 1, 1)]
            if (shape < 0 or reached > known) and cost < costs[reached]:
                costs[reached], before[reached], best[2, 0] = cost, first, times[reached]
                for handle in range(3):
                    for k in range(1 + channels):
                        arrivals[reached, handle, k] = best[handle, k]
        cheapest = count - 1
        for later in range(count - 2, first, -1):
            cheapest = later if costs[later] < costs[cheapest] else cheapest
        first = cheapest
