"""The fewest cubic curves that pass near timed points. Each curve's parameter runs evenly with time."""

from typing import NamedTuple

import numpy as np

from app.arrays import Floats, Ints
from app.kernels.jit import kernel

_ROUNDS = 20
_STIFFNESS = 1e-8
"""Keeps a curve straight where too few points say how it bends."""
_BENDS = np.array([[1, -2, 1, 0], [-2, 5, -4, 1], [1, -4, 5, -2], [0, 1, -2, 1]], float)
"""The sum of the squares of the control points' second differences."""


class Spline(NamedTuple):
    knots: Floats
    """N + 1 times."""
    curves: Floats
    """N × 4 × 2 control points. Each curve starts where the one before it ends."""

    def at(self, times: Floats) -> Floats:
        index = (np.searchsorted(self.knots, times) - 1).clip(0, len(self.curves) - 1)
        done = ((times - self.knots[index]) / np.diff(self.knots)[index]).clip(0, 1)
        left = 1 - done
        shares = np.column_stack(
            [left * left * left, 3 * left * left * done, 3 * left * done * done, done * done * done]
        )
        return np.asarray((shares[..., None] * self.curves[index]).sum(axis=1))

    def covering(self, start: float, end: float) -> "Spline":
        """Only the curves that those times need."""
        first = min(max(int(np.searchsorted(self.knots, start, "right")) - 1, 0), len(self.curves) - 1)
        last = min(max(int(np.searchsorted(self.knots, end)), first + 1), len(self.curves))
        return Spline(self.knots[first : last + 1], self.curves[first:last])


def fit_spline(times: Floats, points: Floats, slack: Floats, most: int) -> Spline | None:
    """`times` rise, and each point may be missed by its `slack`. None if that takes more than `most` curves."""
    ends, curves = np.zeros(most + 1, np.int64), np.empty((most, 4, 2))
    count = _follow(times, np.ascontiguousarray(points), slack, ends, curves)
    return Spline(times[ends[: count + 1]], curves[:count]) if ends[count] == len(times) - 1 else None


@kernel
def _follow(times: Floats, points: Floats, slack: Floats, ends: Ints, curves: Floats) -> int:
    """Each curve goes as far as it can."""
    tried, importance = np.empty((4, 2)), np.empty(len(times))
    for count in range(len(curves)):
        first = ends[count]
        for k in range(2):
            start = curves[count - 1, 3, k] if count else points[0, k]
            for a in range(4):
                curves[count, a, k] = start + (points[first + 1, k] - start) * a / 3
        reached, too_far, stride = first + 1, len(times), 8
        while reached + 1 < too_far:
            last = min(reached + stride, too_far - 1) if too_far == len(times) else (reached + too_far) // 2
            tried[0, 0], tried[0, 1] = curves[count, 0, 0], curves[count, 0, 1]
            if _fits(times, points, slack, first, last, tried, importance):
                reached, stride = last, stride * 4
                for a in range(4):
                    curves[count, a, 0], curves[count, a, 1] = tried[a, 0], tried[a, 1]
            else:
                too_far = last
        ends[count + 1] = reached
        if reached == len(times) - 1:
            return count + 1
    return len(curves)


@kernel
def _fits(
    times: Floats, points: Floats, slack: Floats, first: int, last: int, curve: Floats, importance: Floats
) -> bool:  # fmt: skip
    """Lawson's method, as in `segments`. Only the first curve may move its start."""
    rows, shares, fixed = np.empty((4, 6)), np.empty(4), int(first > 0)
    for turn in range(_ROUNDS + 1):
        largest = total = weight = 0.0
        rows.fill(0.0)
        for i in range(first + fixed, last + 1):
            done = (times[i] - times[first]) / (times[last] - times[first])
            left, square = 1 - done, 0.0
            shares[0], shares[1] = left * left * left, 3 * left * left * done
            shares[2], shares[3] = 3 * left * done * done, done * done * done
            for k in range(2 if turn else 0):
                off = -points[i, k]
                for a in range(4):
                    off += shares[a] * curve[a, k]
                square += off * off / (slack[i] * slack[i])
            own = importance[i] if turn else 1.0
            largest, total, weight = max(largest, square), total + own * square, weight + own
            importance[i] = own * (np.sqrt(square) + 0.01) if turn else own
            for a in range(4):
                term = shares[a] * importance[i] / (slack[i] * slack[i])
                rows[a, 4], rows[a, 5] = rows[a, 4] + term * points[i, 0], rows[a, 5] + term * points[i, 1]
                for b in range(4):
                    rows[a, b] += term * shares[b]
        # No curve's largest error is less than the least mean.
        if turn and (largest <= 1 or not total <= weight):
            return bool(largest <= 1 and total <= weight)
        _solve(rows, fixed, curve)
    return False


@kernel
def _solve(rows: Floats, fixed: int, curve: Floats) -> None:
    stiffness = _STIFFNESS * (rows[0, 0] + rows[1, 1] + rows[2, 2] + rows[3, 3])
    for a in range(4):
        for b in range(4):
            rows[a, b] += stiffness * _BENDS[a, b]
    for a in range(fixed, 4):
        for b in range(a + 1, 4):
            ratio = rows[b, a] / rows[a, a]
            for column in range(6):
                rows[b, column] -= ratio * rows[a, column]
    for a in range(3, fixed - 1, -1):
        for k in range(2):
            rest = rows[a, 4 + k]
            for b in range(4):
                rest -= rows[a, b] * curve[b, k] if b > a or b < fixed else 0.0
            curve[a, k] = rest / rows[a, a]
