"""Kernels that turn the living into rows and matrices for drawing."""

import math

import numpy as np

from app.jit import kernel
from app.sim.columns import BIRTH, END, INSTANT, LIFETIME
from app.sim.drawn import Floats, Ints

_SINE = tuple((-1) ** k / math.factorial(2 * k + 1) for k in range(8, -1, -1))
_COSINE = tuple((-1) ** k / math.factorial(2 * k) for k in range(8, -1, -1))


@kernel
def living(p: Floats, n: int, own: float, rows: Ints) -> tuple[Ints, Floats]:
    """The columns of those alive at an own time, and a copy of some of their rows followed by age and life."""
    alive, count = np.empty(n, np.int64), 0
    for i in range(n):
        alive[count] = i
        count += max(own - p[BIRTH, i], 0.0) < p[END, i] - INSTANT
    taken = np.empty((len(rows) + 2, count))
    first = alive[0] if count else 0
    unbroken = count == 0 or alive[count - 1] - first == count - 1
    for k in range(len(rows) + 2):
        source, target = p[rows[k] if k < len(rows) else BIRTH if k == len(rows) else LIFETIME, first:], taken[k]
        if unbroken:
            for i in range(count):
                target[i] = source[i]
        else:
            for i in range(count):
                target[i] = source[np.uint64(alive[i] - first)]
    age, life = taken[len(rows)], taken[len(rows) + 1]
    for i in range(count):
        age[i] = max(own - age[i], 0.0)
        life[i] = age[i] / max(life[i], 1e-12)
    return alive[:count], taken


@kernel
def cos_sin(degrees: Floats) -> tuple[Floats, Floats]:
    """By Taylor series within 45° of a right angle: unlike libm's calls it vectorises, and right angles are exact."""
    cos, sin = np.empty(len(degrees)), np.empty(len(degrees))
    for i in range(len(degrees)):
        quarters = np.rint(degrees[i] * (1 / 90))
        x = min(max(degrees[i] - 90 * quarters, -46.0), 46.0) * (math.pi / 180)
        c = s = 0.0
        for k in range(len(_SINE)):
            c, s = c * (x * x) + _COSINE[k], s * (x * x) + _SINE[k]
        s *= x
        quarter = quarters - 4 * np.floor(quarters * 0.25)
        odd, sign = (quarter == 1) | (quarter == 3), -1.0 if quarter >= 2 else 1.0
        cos[i], sin[i] = sign * (-s if odd else c), sign * (c if odd else s)
    return cos, sin


@kernel
def matrices(a: Floats, b: Floats, c: Floats, d: Floats, width: Floats, height: Floats, x: Floats, y: Floats) -> Floats:
    """N × 2 × 3, from the rows of 2 × 2 matrices that act on sprites of a size, and their places."""
    out = np.empty((len(x), 2, 3))
    for i in range(len(x)):
        out[i, 0, 0], out[i, 0, 1], out[i, 0, 2] = a[i] * width[i], b[i] * height[i], x[i]
        out[i, 1, 0], out[i, 1, 1], out[i, 1, 2] = c[i] * width[i], d[i] * height[i], y[i]
    return out
