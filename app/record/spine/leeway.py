"""How far a bone's points are from their places, and how much further one timeline may take them.

A pose is a row of x, y, rotation, both shears and both scales. Points are complex numbers.
"""

import math

import numpy as np

from app.arrays import Floats
from app.kernels.jit import inline, kernel

_DEGREE = math.pi / 180


@inline
def _directions(poses: Floats, i: int) -> tuple[complex, complex]:
    x, y = (poses[i, 2] + poses[i, 3]) * _DEGREE, (poses[i, 2] + poses[i, 4]) * _DEGREE
    return complex(math.cos(x), math.sin(x)), complex(-math.sin(y), math.cos(y))


@inline
def _differences(wanted: Floats, fitted: Floats, i: int) -> tuple[complex, complex, complex]:
    """Of the origin and of both axes."""
    (x, y), (true_x, true_y) = _directions(fitted, i), _directions(wanted, i)
    origin = complex(fitted[i, 0] - wanted[i, 0], fitted[i, 1] - wanted[i, 1])
    return origin, x * fitted[i, 5] - true_x * wanted[i, 5], y * fitted[i, 6] - true_y * wanted[i, 6]


@inline
def _square(vector: complex) -> float:
    return vector.real * vector.real + vector.imag * vector.imag


@kernel
def strays(wanted: Floats, fitted: Floats, points: Floats) -> Floats:
    """The furthest that any point is from its place, for each pair of poses."""
    out = np.empty(len(wanted))
    for i in range(len(wanted)):
        (origin, x, y), most = _differences(wanted, fitted, i), 0.0
        for n in range(len(points)):
            most = max(most, _square(origin + x * points[n, 0] + y * points[n, 1]))
        out[i] = math.sqrt(most)
    return out


@kernel
def leeway(wanted: Floats, fitted: Floats, points: Floats, allowed: Floats, moves: Floats) -> Floats:
    """How many times `moves` may be added to each fitted pose, or taken from it, before a point strays too far.

    An error across those that a point already has takes far less of what is allowed than one along them.
    """
    out = np.empty(len(wanted))
    for i in range(len(wanted)):
        (origin, off_x, off_y), (x, y), least = _differences(wanted, fitted, i), _directions(fitted, i), 1e9
        turn_x, turn_y = (moves[2] + moves[3]) * _DEGREE, (moves[2] + moves[4]) * _DEGREE
        x, y = x * complex(moves[5], turn_x * fitted[i, 5]), y * complex(moves[6], turn_y * fitted[i, 6])
        for n in range(len(points)):
            off = origin + off_x * points[n, 0] + off_y * points[n, 1]
            way = complex(moves[0], moves[1]) + x * points[n, 0] + y * points[n, 1]
            speed, far = math.sqrt(_square(way)) + 1e-12, math.sqrt(_square(off))
            along = abs(off.real * way.real + off.imag * way.imag) / speed
            # A turn takes a point along an arc, which leaves the straight way by up to this much.
            limit = allowed[i] - allowed[i] ** 2 / (2 * speed) * max(turn_x, turn_y)
            room = math.sqrt(limit * limit - far * far + along * along) - along if limit > far else 0.0
            least = min(least, max(room, allowed[i] - far, 0.01 * allowed[i]) / speed)
        out[i] = least
    return out
