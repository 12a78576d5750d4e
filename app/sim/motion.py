"""Moving particles through a step. Constant acceleration and damping integrate exactly, together."""

import math

from app.jit import inline
from app.sim.columns import (
    AGE,
    AX,
    AY,
    BIRTH,
    DAMPING,
    DRAWN_VX,
    DRAWN_VY,
    END,
    FADE,
    FREE,
    FROM_X,
    FROM_Y,
    LIFE,
    LIFETIME,
    MID_X,
    MID_Y,
    OWN0,
    OWN1,
    PACE,
    SPAN,
    UX,
    UY,
    VX,
    VY,
    X,
    Y,
)
from app.sim.drawn import Floats
from app.sim.routine import routine

GENTLE = 1e-3
"""Below this damping × span, the exponential loses digits. A series stands in for it, and vectorises."""


@inline
def weights(damping: float, span: float, gentle: bool) -> tuple[float, float, float]:
    """What remains of a velocity after a span, the distance that a velocity covers, and that of an acceleration.

    `gentle` is a promise that changes no result. Where it is always true, a loop is left with no branch.
    """
    z = damping * span
    if not gentle and z == 0:
        return 1.0, span, 0.5 * span * span
    if not gentle and z >= GENTLE:
        kept = math.exp(-z)
        near = (1.0 - kept) / damping
        return kept, near, (span - near) / damping
    far = 0.5 - z / 6 + z * z / 24 - z * z * z / 120
    near = 1.0 - z * far
    return 1.0 - z * near, near * span, far * span * span


@inline
def all_gentle(dampings: Floats, spans: Floats, n: int) -> bool:
    strong = 0
    for i in range(n):
        strong += dampings[i] * spans[i] >= GENTLE
    return strong == 0


@inline
def in_physics(p: Floats, w: Floats, i: int) -> bool:
    return bool(w[AGE, i] < min(p[END, i], p[FREE, i]))


@routine
def begin(p: Floats, w: Floats, n: int, now: Floats) -> None:
    """Work out each particle's part of a step, and clear what pushes add to."""
    # Loops over few rows are vectorised, and one over all of them is not.
    ages, spans, own0, own1 = w[AGE], w[SPAN], now[OWN0], now[OWN1]
    for i in range(n):
        ages[i] = max(own0 - p[BIRTH, i], 0.0)
    for i in range(n):
        spans[i] = max(min(own1 - p[BIRTH, i], p[END, i], p[FREE, i]) - ages[i], 0.0)
    for i in range(n):
        w[LIFE, i] = (ages[i] + spans[i] / 2) / max(p[LIFETIME, i], 1e-12)
    for i in range(n):
        p[FADE, i] = 1.0 if spans[i] > 0 else p[FADE, i]
    for place, velocity, start, middle in ((X, DRAWN_VX, FROM_X, MID_X), (Y, DRAWN_VY, FROM_Y, MID_Y)):
        for i in range(n):
            w[start, i] = p[place, i]
        for i in range(n):
            w[middle, i] = p[place, i] + p[velocity, i] * spans[i] / 2
    for row, value in ((AX, 0.0), (AY, 0.0), (UX, 0.0), (UY, 0.0), (PACE, 1.0)):
        for i in range(n):
            w[row, i] = value


@inline
def advance(p: Floats, w: Floats, i: int, span: float, gentle: bool) -> None:
    kept, near, far = weights(p[DAMPING, i], span, gentle)
    pace = w[PACE, i]
    p[X, i] += pace * (p[VX, i] * near + w[AX, i] * far) + w[UX, i] * span
    p[Y, i] += pace * (p[VY, i] * near + w[AY, i] * far) + w[UY, i] * span
    p[VX, i] = p[VX, i] * kept + w[AX, i] * near
    p[VY, i] = p[VY, i] * kept + w[AY, i] * near
    p[DRAWN_VX, i], p[DRAWN_VY, i] = pace * p[VX, i] + w[UX, i], pace * p[VY, i] + w[UY, i]


@inline
def _move(p: Floats, w: Floats, n: int, gentle: bool) -> None:
    for i in range(n):
        if in_physics(p, w, i):
            advance(p, w, i, w[SPAN, i], gentle)


@routine
def move(p: Floats, w: Floats, n: int) -> None:
    _move(p, w, n, True) if all_gentle(p[DAMPING], w[SPAN], n) else _move(p, w, n, False)


@inline
def displace(p: Floats, w: Floats, i: int, x: float, y: float, within: float) -> None:
    """Move a particle this far in a time: as a velocity, so that it still hits things, unless the time is none."""
    if within > 1e-9:
        w[UX, i] += x / within
        w[UY, i] += y / within
    else:
        p[X, i] += x
        p[Y, i] += y
