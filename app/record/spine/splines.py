"""The fewest cubic curves that pass near timed points. Each curve's parameter runs evenly with time."""

import math
from typing import NamedTuple

import numpy as np

from app.arrays import Floats, Ints
from app.kernels.jit import inline, kernel, no_alloc

_ROUNDS = 20
_STIFFNESS, _STRAIGHT = 1e-9, 0.002
"""A curve keeps straight where too few points say how it bends, and the more so the nearer it is to lasting only these
seconds. A brief one would swing wide between points that disagree."""
_BENDS = np.array([[1, -2, 1, 0], [-2, 5, -4, 1], [1, -4, 5, -2], [0, 1, -2, 1]], float)
"""The sum of the squares of the control points' second differences."""


class Spline(NamedTuple):
    knots: Floats
    """N + 1 times."""
    curves: Floats
    """N × 4 control points. Each curve starts where the one before it ends."""

    def at(self, times: Floats) -> Floats:
        index = (np.searchsorted(self.knots, times) - 1).clip(0, len(self.curves) - 1)
        done = ((times - self.knots[index]) / np.diff(self.knots)[index]).clip(0, 1)
        left, (start, first, second, end) = 1 - done, self.curves[index].transpose(1, 2, 0)
        return np.asarray(
            left * left * (left * start + 3 * done * first) + done * done * (3 * left * second + done * end)
        ).T

    def covering(self, start: float, end: float) -> "Spline":
        """Only the curves that those times need."""
        first = min(max(int(np.searchsorted(self.knots, start, "right")) - 1, 0), len(self.curves) - 1)
        last = min(max(int(np.searchsorted(self.knots, end)), first + 1), len(self.curves))
        return Spline(self.knots[first : last + 1], self.curves[first:last])


def fit_spline(times: Floats, points: Floats, slack: Floats, most: int) -> Spline | None:
    """`times` rise. `slack` is how far each number of each point may be missed, if the others are met. None if that
    takes more than `most` curves."""
    ends, curves = np.zeros(most + 1, np.int64), np.empty((most, 4, points.shape[1]))
    times, points, weights = (np.array(part, np.float64, order="C") for part in (times, points, 1 / slack**2))
    count = _follow(times, points, weights, ends, curves)
    return Spline(times[ends[: count + 1]], curves[:count]) if ends[count] == len(times) - 1 else None


@kernel
def _follow(times: Floats, points: Floats, weights: Floats, ends: Ints, curves: Floats) -> int:
    """Each curve goes as far as it can."""
    size = points.shape[1]
    tried, importance, rows = np.empty((4, size)), np.empty(len(times)), np.empty((size, 4, 5))
    for count in range(len(curves)):
        first = ends[count]
        for k in range(size):
            tried[0, k] = curves[count - 1, 3, k] if count else points[0, k]
            for a in range(4):
                curves[count, a, k] = tried[0, k] + (points[first + 1, k] - tried[0, k]) * a / 3
        reached, too_far, stride = first + 1, len(times), 8
        while reached + 1 < too_far:
            last = min(reached + stride, too_far - 1) if too_far == len(times) else (reached + too_far) // 2
            if _fits(times, points, weights, first, last, tried, importance, rows):
                reached, stride = last, stride * 4
                for n in range(4 * size):
                    curves[count, n % 4, n // 4] = tried[n % 4, n // 4]
            else:
                too_far = last
        ends[count + 1] = reached
        if reached == len(times) - 1:
            return count + 1
    return len(curves)


@inline
def _shares(done: float) -> tuple[float, float, float, float]:
    left = 1 - done
    return left * left * left, 3 * left * left * done, 3 * left * done * done, done * done * done


@no_alloc
def _fits(
    times: Floats, points: Floats, weights: Floats, first: int, last: int, curve: Floats, importance: Floats,
    rows: Floats,
) -> bool:  # fmt: skip
    """Lawson's method, as in `segments`. Only the first curve may move its start."""
    fixed, size = int(first > 0), points.shape[1]
    brevity = _STRAIGHT / (times[last] - times[first])
    for turn in range(_ROUNDS + 1):
        largest = total = weight = 0.0
        for n in range(20 * size):
            rows[n // 20, n // 5 % 4, n % 5] = 0.0
        for i in range(first + fixed, last + 1):
            shares, square = _shares((times[i] - times[first]) / (times[last] - times[first])), 0.0
            for k in range(size if turn else 0):
                off = -points[i, k]
                for a in range(4):
                    off += shares[a] * curve[a, k]
                square += off * off * weights[i, k]
            own = importance[i] if turn else 1.0
            largest, total, weight = max(largest, square), total + own * square, weight + own
            importance[i] = own * (math.sqrt(square) + 0.01) if turn else own
            for k in range(size):
                for a in range(fixed, 4):
                    term = shares[a] * importance[i] * weights[i, k]
                    rows[k, a, 4] += term * points[i, k]
                    for b in range(4):
                        rows[k, a, b] += term * shares[b]
        # No curve's largest error is less than the least mean.
        if turn and (largest <= 1 or not total <= weight):
            return bool(largest <= 1 and total <= weight)
        for k in range(size):
            _solve(rows, k, fixed, _STIFFNESS + brevity * brevity * brevity * brevity, curve)
    return False


@inline
def _solve(rows: Floats, k: int, fixed: int, stiffness: float, curve: Floats) -> None:
    stiffness *= rows[k, 1, 1] + rows[k, 2, 2] + rows[k, 3, 3]
    for a in range(4):
        for b in range(4):
            rows[k, a, b] += stiffness * _BENDS[a, b]
    for a in range(fixed, 4):
        for b in range(a + 1, 4):
            ratio = rows[k, b, a] / rows[k, a, a]
            for column in range(5):
                rows[k, b, column] -= ratio * rows[k, a, column]
    for a in range(3, fixed - 1, -1):
        rest = rows[k, a, 4]
        for b in range(4):
            rest -= rows[k, a, b] * curve[b, k] if b > a or b < fixed else 0.0
        curve[a, k] = rest / rows[k, a, a]
