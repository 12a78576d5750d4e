"""Moving particles through a step. Constant acceleration and damping integrate exactly, together."""

import math

from app.arrays import Floats
from app.kernels.jit import inline
from app.kernels.routines import routine
from app.sim.rows import (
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
def in_physics(state: Floats, scratch: Floats, i: int) -> bool:
    return bool(scratch[AGE, i] < min(state[END, i], state[FREE, i]))


@routine
def begin(state: Floats, scratch: Floats, n: int, now: Floats) -> None:
    """Work out each particle's part of a step, and clear what pushes add to."""
    # Loops over few rows are vectorised, and one over all of them is not.
    ages, spans, own0, own1 = scratch[AGE], scratch[SPAN], now[OWN0], now[OWN1]
    for i in range(n):
        ages[i] = max(own0 - state[BIRTH, i], 0.0)
    for i in range(n):
        spans[i] = max(min(own1 - state[BIRTH, i], state[END, i], state[FREE, i]) - ages[i], 0.0)
    for i in range(n):
        scratch[LIFE, i] = (ages[i] + spans[i] / 2) / max(state[LIFETIME, i], 1e-12)
    for i in range(n):
        state[FADE, i] = 1.0 if spans[i] > 0 else state[FADE, i]
    for place, velocity, start, middle in ((X, DRAWN_VX, FROM_X, MID_X), (Y, DRAWN_VY, FROM_Y, MID_Y)):
        for i in range(n):
            scratch[start, i] = state[place, i]
        for i in range(n):
            scratch[middle, i] = state[place, i] + state[velocity, i] * spans[i] / 2
    for row, value in ((AX, 0.0), (AY, 0.0), (UX, 0.0), (UY, 0.0), (PACE, 1.0)):
        for i in range(n):
            scratch[row, i] = value


@inline
def advance(state: Floats, scratch: Floats, i: int, span: float, gentle: bool) -> None:
    kept, near, far = weights(state[DAMPING, i], span, gentle)
    pace = scratch[PACE, i]
    state[X, i] += pace * (state[VX, i] * near + scratch[AX, i] * far) + scratch[UX, i] * span
    state[Y, i] += pace * (state[VY, i] * near + scratch[AY, i] * far) + scratch[UY, i] * span
    state[VX, i] = state[VX, i] * kept + scratch[AX, i] * near
    state[VY, i] = state[VY, i] * kept + scratch[AY, i] * near
    state[DRAWN_VX, i], state[DRAWN_VY, i] = pace * state[VX, i] + scratch[UX, i], pace * state[VY, i] + scratch[UY, i]


@inline
def _move(state: Floats, scratch: Floats, n: int, gentle: bool) -> None:
    for i in range(n):
        if in_physics(state, scratch, i):
            advance(state, scratch, i, scratch[SPAN, i], gentle)


@routine
def move(state: Floats, scratch: Floats, n: int) -> None:
    _move(state, scratch, n, True) if all_gentle(state[DAMPING], scratch[SPAN], n) else _move(state, scratch, n, False)


@inline
def displace(state: Floats, scratch: Floats, i: int, x: float, y: float, within: float) -> None:
    """Move a particle this far in a time: as a velocity, so that it still collides, or at once if the time is 0."""
    if within > 1e-9:
        scratch[UX, i] += x / within
        scratch[UY, i] += y / within
    else:
        state[X, i] += x
        state[Y, i] += y
