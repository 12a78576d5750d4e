"""Which samples must be keys, for straight lines between them to stay within an error."""

import math

import numpy as np

from app.arrays import Flags, Floats, Ints
from app.kernels.jit import inline, no_alloc


def thinned(times: Floats, values: Floats, weights: Floats | float, together: int, widest: float = math.inf) -> Ints:
    """Douglas-Peucker. `weights` turns differences into shares of the allowed error.

    A row is vectors of `together` numbers, and the longest counts. Column 0 moves at most `widest` between keys.
    """
    kept = np.zeros(len(times), np.bool_)
    kept[[0, -1]] = True
    given = (np.array(part, np.float64, order="C") for part in (times, values, np.broadcast_to(weights, values.shape)))
    times, values, weights = given
    _split(times, values, weights, together, widest, kept)
    return np.flatnonzero(kept)


@inline
def _worst(times: Floats, values: Floats, weights: Floats, together: int, first: int, last: int) -> int:
    """The sample between two keys that strays furthest, or the first key if none strays too far."""
    worst, most = first, 1.0
    for i in range(first + 1, last):
        share = (times[i] - times[first]) / (times[last] - times[first])
        for start in range(0, values.shape[1], together):
            square = 0.0
            for k in range(start, start + together):
                off = (values[first, k] + (values[last, k] - values[first, k]) * share - values[i, k]) * weights[i, k]
                square += off * off
            if square > most:
                worst, most = i, square
    return worst


@no_alloc
def _split(times: Floats, values: Floats, weights: Floats, together: int, widest: float, kept: Flags) -> None:
    first = 0
    while first < len(times) - 1:
        last = first + 1
        while not kept[last]:
            last += 1
        key = _worst(times, values, weights, together, first, last)
        if key == first and abs(values[last, 0] - values[first, 0]) > widest:
            key = (first + last) // 2
        kept[key] = True
        first = last if key == first else first
