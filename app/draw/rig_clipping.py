"""A clipping attachment's polygon as triangles, for a mask."""

import numpy as np

from app.skeleton.tables import Points


def filled(outline: Points) -> Points:
    """T × 3. It is cut into level strips at its corners, and each strip is filled from one edge to the next."""
    start, end, levels = outline, np.roll(outline, -1), np.unique(outline.imag)
    middles = (levels[:-1, None] + levels[1:, None]) / 2
    strip, edge = np.nonzero((start.imag < middles) != (end.imag < middles))
    start, along = start[edge], (end - start)[edge]
    low, high = (start + along * ((levels[strip + side] - start.imag) / along.imag) for side in (0, 1))
    order = np.lexsort(((low + high).real, strip))
    (low_left, low_right), (high_left, high_right) = (points[order].reshape(-1, 2).T for points in (low, high))
    return np.stack([low_left, low_right, high_left, low_right, high_right, high_left], axis=1).reshape(-1, 3)


def convex_hull(outline: Points) -> Points:
    hull: list[complex] = []
    ordered = np.sort(outline).tolist()
    for half in (ordered, ordered[::-1]):
        first = len(hull)
        for point in half:
            while len(hull) > first + 1 and ((hull[-1] - hull[-2]).conjugate() * (point - hull[-1])).imag <= 0:
                hull.pop()
            hull.append(point)
        del hull[-1:]
    return np.array(hull, complex)
