"""Kernels that turn the living into rows and matrices for drawing."""

import math
from typing import Any

import numpy as np

from app.arrays import Floats, Ints, Keys
from app.kernels.jit import inline, no_alloc
from app.kernels.memory import array_at
from app.sim.rows import BIRTH, END, INSTANT, KEY

_SINE = tuple((-1) ** k / math.factorial(2 * k + 1) for k in range(8, -1, -1))
_COSINE = tuple((-1) ** k / math.factorial(2 * k) for k in range(8, -1, -1))


@no_alloc
def living(state: Floats, n: int, own: float, alive: Ints) -> tuple[int, int]:
    """The first column and the count of the live particles. If they have gaps: -1, and `alive` lists them."""
    count, first, last = 0, n, -1
    for i in range(n):
        lives = max(own - state[BIRTH, i], 0.0) < state[END, i] - INSTANT
        count, first, last = count + lives, min(first, i if lives else n), max(last, i if lives else -1)
    if count == 0 or last - first == count - 1:
        return first, count
    count = 0
    for i in range(first, last + 1):
        alive[count] = i
        count += max(own - state[BIRTH, i], 0.0) < state[END, i] - INSTANT
    return -1, count


@no_alloc
def take(state: Floats, own: float, first: int, alive: Ints, rows: Ints, taken: Floats, keys: Keys) -> None:
    """Copy some rows of the living, the last of which is their lifetime, then work out age and life."""
    ages, lives, count = taken[len(rows)], taken[len(rows) + 1], len(keys)
    for k in range(len(rows) + 2):
        source, target = (
            state[rows[k] if k < len(rows) else BIRTH if k == len(rows) else KEY, max(first, 0) :],
            taken[k],
        )
        for i in range(count if first >= 0 else 0):
            target[i] = source[i]
        for i in range(0 if first >= 0 else count):
            target[i] = source[np.uint64(alive[i])]
    for i in range(count):
        keys[i], ages[i] = np.int64(lives[i]), max(own - ages[i], 0.0)
        lives[i] = ages[i] / max(taken[len(rows) - 1, i], 1e-12)


@inline
def _cos_sin(degrees: float) -> tuple[float, float]:
    """By Taylor series within 45° of a right angle: unlike libm's calls it vectorises, and right angles are exact."""
    quarters = np.rint(degrees * (1 / 90))
    x = min(max(degrees - 90 * quarters, -46.0), 46.0) * (math.pi / 180)
    c = s = 0.0
    for k in range(len(_SINE)):
        c, s = c * (x * x) + _COSINE[k], s * (x * x) + _SINE[k]
    s *= x
    quarter = quarters - 4 * np.floor(quarters * 0.25)
    odd, sign = (quarter == 1) | (quarter == 3), -1.0 if quarter >= 2 else 1.0
    return sign * (-s if odd else c), sign * (c if odd else s)


@no_alloc
def _cos_sin_all(degrees: Floats, cos: Floats, sin: Floats) -> None:
    for i in range(len(degrees)):
        cos[i], sin[i] = _cos_sin(degrees[i])


def cos_sin(degrees: Any) -> tuple[Any, Any]:
    """Of one angle, or of an array of them."""
    angles = np.array(degrees, np.float64, copy=None, order="C")
    cos, sin = np.empty(angles.shape), np.empty(angles.shape)
    _cos_sin_all(angles.reshape(-1), cos.reshape(-1), sin.reshape(-1))
    return cos[()], sin[()]


@no_alloc
def turned(out: Floats, rotation: Floats, width: Floats, height: Floats, x: Floats, y: Floats) -> None:
    """Fill N × 2 × 3 matrices for sprites that are only rotated."""
    entries = array_at(out.ctypes.data, np.float64)
    for i in range(len(x)):
        cos, sin = _cos_sin(rotation[i])
        entries[6 * i], entries[6 * i + 1], entries[6 * i + 2] = cos * width[i], -sin * height[i], x[i]
        entries[6 * i + 3], entries[6 * i + 4], entries[6 * i + 5] = sin * width[i], cos * height[i], y[i]


@no_alloc
def deformed(
    out: Floats, a: Floats, b: Floats, c: Floats, d: Floats, width: Floats, height: Floats, x: Floats, y: Floats
) -> None:
    """Fill N × 2 × 3 matrices for sprites that are also deformed, each by a 2 × 2 matrix given by its entries."""
    for i in range(len(x)):
        out[i, 0, 0], out[i, 0, 1], out[i, 0, 2] = a[i] * width[i], b[i] * height[i], x[i]
        out[i, 1, 0], out[i, 1, 1], out[i, 1, 2] = c[i] * width[i], d[i] * height[i], y[i]
