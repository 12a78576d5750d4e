"""The shape of the span between two keys."""

import numpy as np
from numpy.typing import ArrayLike

from app.arrays import Floats
from app.expr.easing import NAMED, eased
from app.kernels.jit import inline, no_alloc
from project_schema.values import Ease

LINEAR, STEP, BEZIER, PENNER = 0, 1, 2, 3
EASE_SIZE = 5
_eased = inline(eased)


def pack_ease(shape: Ease) -> tuple[float, float, float, float, float]:
    """An easing as numbers that a kernel can read: its sort, then four parameters."""
    if isinstance(shape, tuple):
        x1, y1, x2, y2 = shape
        return BEZIER, min(max(x1, 0.0), 1.0), y1, min(max(x2, 0.0), 1.0), y2
    if shape in ("linear", "step"):
        return LINEAR if shape == "linear" else STEP, 0, 0, 0, 0
    family, mode = NAMED.get(shape) or NAMED[f"{shape}_quad"]
    return PENNER, family, mode, 0, 0


@inline
def _cubic(first: float, second: float, s: float) -> float:
    return 3 * (1 - s) * s * ((1 - s) * first + s * second) + s * s * s


@no_alloc
def ease_at(sort: float, a: float, b: float, c: float, d: float, t: float) -> float:
    """A packed easing at `t`, held outside 0..1."""
    if t <= 0.0 or t >= 1.0:
        return 0.0 if t <= 0.0 else 1.0
    if sort == LINEAR:
        return t
    if sort == STEP:
        return 0.0
    if sort == PENNER:
        return float(_eased(int(a), int(b), t))
    # Newton's method, kept inside a shrinking bracket because the slope can be zero.
    low, high, s = 0.0, 1.0, t
    for _ in range(60):
        error = _cubic(a, c, s) - t
        if abs(error) < 1e-14:
            break
        low, high = (low, s) if error > 0 else (s, high)
        s -= error / (3 * (1 - s) ** 2 * a + 6 * (1 - s) * s * (c - a) + 3 * s * s * (1 - c))
        if not low < s < high:
            s = (low + high) / 2
    return _cubic(b, d, s)


@no_alloc
def _ease_all(packed: Floats, t: Floats) -> None:
    for i in range(len(t)):
        t[i] = ease_at(packed[0], packed[1], packed[2], packed[3], packed[4], t[i])


def ease(shape: Ease, t: ArrayLike) -> Floats:
    """How far a span has got at each `t` from 0 to 1."""
    result = np.array(t, dtype=np.float64, order="C")
    _ease_all(np.array(pack_ease(shape), dtype=np.float64), result.reshape(-1))
    return result
