"""Takes off every digit of a run that its error does not need, since JSON pays a byte for each."""

import numpy as np

from app.arrays import Floats, Ints
from app.kernels.jit import inline, kernel
from app.record.spine.segments import END, FIRST, FIRST_TIME, PIECES, START, WORK, holds

_MOST = 7


@inline
def _decimals(number: float) -> int:
    for count in range(_MOST):
        if np.rint(number * 10.0**count) / 10.0**count == number:
            return count
    return _MOST


@kernel
def trim(
    times: Floats, values: Floats, slack: Floats, rules: Floats, is_free: bool, keys: Ints, segments: Floats
) -> int:  # fmt: skip
    """`keys` are the samples that the segments run between. Gives the bytes that points and decimals still take."""
    work, importance, spent = np.empty(WORK), np.empty(len(times) + WORK[0] * PIECES), 0
    for n in range(len(segments)):
        first, last, has_next = keys[n], keys[n + 1], n + 1 < len(segments)
        for a in range(FIRST if np.isnan(segments[n, 0, FIRST]) else 6):
            for k in range(values.shape[1] if a != START or (n == 0 and is_free) else 0):
                old, is_shared = segments[n, k, a], a == END and has_next
                for count in range(_decimals(old) + 1):
                    new = np.rint(old * 10.0**count) / 10.0**count
                    segments[n, k, a] = new
                    if is_shared:
                        segments[n + 1, k, START] = new
                    if new == old or (
                        (a < FIRST_TIME or 0.01 < (new - times[first]) / (times[last] - times[first]) < 0.99)
                        and holds(times, values, slack, first, last, k, rules, segments[n], work, importance)
                        and not (
                            is_shared
                            and not holds(
                                times, values, slack, last, keys[n + 2], k, rules, segments[n + 1], work, importance
                            )
                        )
                    ):
                        spent += count + (count > 0)
                        break
    return spent
