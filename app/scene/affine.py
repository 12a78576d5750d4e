"""2 × 3 transforms. Each function takes one, or an array of them with the matrix in the last two axes."""

from typing import Any

import numpy as np

from app.arrays import Floats

IDENTITY: Floats = np.eye(2, 3)
LARGEST = 1e12
"""Deeply nested scales are held to this, so that nothing overflows."""


def pose(x: Any, y: Any, rotation: Any, scale_x: Any, scale_y: Any) -> Floats:
    """Scale, then rotate by degrees, then move."""
    angle = np.radians(rotation)
    cos, sin = np.cos(angle), np.sin(angle)
    parts = cos * scale_x, -sin * scale_y, x, sin * scale_x, cos * scale_y, y
    if np.ndarray not in map(type, parts):
        return np.array(parts).reshape(2, 3)
    result = np.empty((*np.broadcast(*parts).shape, 2, 3))
    for index, part in enumerate(parts):
        result[..., index // 3, index % 3] = part
    return result


def compose(outer: Floats, inner: Floats) -> Floats:
    """`inner`, then `outer`. Spelt out, since a matrix product's rounding can depend on the array's size."""
    if outer.ndim == inner.ndim == 2:
        # The same sums: for one matrix, plain floats are several times quicker.
        (a, b, c), (d, e, f) = inner.tolist()
        rows = [(x * a + y * d, x * b + y * e, x * c + y * f + shift) for x, y, shift in outer.tolist()]
        if max(map(abs, rows[0] + rows[1])) <= LARGEST:
            return np.array(rows)
    result: Floats = outer[..., :, 0:1] * inner[..., 0:1, :] + outer[..., :, 1:2] * inner[..., 1:2, :]
    result[..., :, 2] += outer[..., :, 2]
    return result.clip(-LARGEST, LARGEST)


def turn(matrix: Floats, x: Any, y: Any) -> tuple[Floats, Floats]:
    """Transform directions: no move."""
    return matrix[..., 0, 0] * x + matrix[..., 0, 1] * y, matrix[..., 1, 0] * x + matrix[..., 1, 1] * y


def apply(matrix: Floats, x: Any, y: Any) -> tuple[Floats, Floats]:
    """Transform points."""
    turned_x, turned_y = turn(matrix, x, y)
    return turned_x + matrix[..., 0, 2], turned_y + matrix[..., 1, 2]


def determinant(matrix: Floats) -> Floats:
    return matrix[..., 0, 0] * matrix[..., 1, 1] - matrix[..., 0, 1] * matrix[..., 1, 0]


def inverse(matrix: Floats) -> Floats:
    """The inverse. That of a flattened transform sends everything to the origin."""
    det = determinant(matrix)
    scale = np.divide(1.0, det, out=np.zeros_like(det), where=np.abs(det) > 1e-24)
    result = np.zeros_like(matrix)
    result[..., 0, 0], result[..., 0, 1] = matrix[..., 1, 1] * scale, -matrix[..., 0, 1] * scale
    result[..., 1, 0], result[..., 1, 1] = -matrix[..., 1, 0] * scale, matrix[..., 0, 0] * scale
    result[..., 0, 2], result[..., 1, 2] = turn(result, -matrix[..., 0, 2], -matrix[..., 1, 2])
    return result


def scales(matrix: Floats) -> tuple[Floats, Floats]:
    """The lengths that the x and y axes become."""
    return np.hypot(matrix[..., 0, 0], matrix[..., 1, 0]), np.hypot(matrix[..., 0, 1], matrix[..., 1, 1])


def mean_scale(matrix: Floats) -> Floats:
    """What a radius is multiplied by."""
    scale_x, scale_y = scales(matrix)
    return (scale_x + scale_y) / 2


def heading(matrix: Floats) -> Floats:
    """The direction of the x axis, in degrees."""
    return np.asarray(np.degrees(np.arctan2(matrix[..., 1, 0], matrix[..., 0, 0])))


def unit(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Directions at length 1; zero stays zero."""
    length = np.maximum(np.hypot(x, y), 1e-300)
    return x / length, y / length
