"""Paths measured by length, so that equal shares are equal distances."""

from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from app.arrays import Floats
from app.scene import affine
from project_schema.guides import BezierPath, PathPoint

PIECES = 256
"""Straight pieces for each span: under 0.01 px from the curve at the size of a canvas."""


class PathTable:
    """A path as a fine polyline."""

    def __init__(self, x: Floats, y: Floats, closed: bool) -> None:
        distance = np.concatenate([[0.0], np.cumsum(np.hypot(np.diff(x), np.diff(y)))])
        keep = np.concatenate([[True], np.diff(distance) > 1e-12])
        self.x, self.y, self.distance = x[keep], y[keep], distance[keep]
        self.length = float(self.distance[-1])
        self.closed = closed

    @staticmethod
    def of(path: BezierPath, matrix: Floats = affine.IDENTITY) -> "PathTable":
        """The path as a transform places it. Lengths are measured after the transform."""
        return _table(path.points, path.closed, matrix.tobytes())

    def at(self, share: ArrayLike) -> tuple[Floats, Floats]:
        """The points at shares of the length. A closed path wraps, and an open one holds its ends."""
        distance = np.asarray(np.mod(share, 1.0) if self.closed else share) * self.length
        return np.interp(distance, self.distance, self.x), np.interp(distance, self.distance, self.y)

    def tangent(self, share: ArrayLike) -> tuple[Floats, Floats]:
        """The unit directions of travel at shares of the length."""
        reach = 1 / (2 * len(self.x))
        place = np.asarray(share) if self.closed else np.clip(share, 0, 1)
        (x0, y0), (x1, y1) = self.at(place - reach), self.at(place + reach)
        return affine.unit(x1 - x0, y1 - y0)


@lru_cache(maxsize=128)
def _table(points: tuple[PathPoint, ...], closed: bool, matrix: bytes) -> PathTable:
    ends = (*points, *points[:1]) if closed else points
    s = np.linspace(0, 1, PIECES + 1)[1:, None]
    line = [np.array([ends[0].position if ends else (0.0, 0.0)], dtype=np.float64)]
    for start, end in pairwise(ends):
        a, d = np.array(start.position), np.array(end.position)
        b, c = a + start.handle_out, d + end.handle_in
        line.append((1 - s) ** 3 * a + 3 * (1 - s) ** 2 * s * b + 3 * (1 - s) * s**2 * c + s**3 * d)
    x, y = np.concatenate(line).T
    return PathTable(*affine.apply(np.frombuffer(matrix).reshape(2, 3), x, y), closed)
