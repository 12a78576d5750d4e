"""Which births a system's cap admits."""

import numpy as np

from app.arrays import Flags, Floats, Ints
from app.kernels.jit import no_alloc
from app.sim.rows import BIRTH, END, INSTANT


def admit(state: Floats, first: int, n: int, cap: int, own0: float) -> bool:
    """Turn away each birth from `first` up to `n` that finds the system full at its instant. True if any were."""
    if n <= cap or first == n:
        return False
    deaths = state[BIRTH, :n] + state[END, :n]
    living = (state[END, :n] >= 0) & (deaths > own0 + INSTANT)
    living[first:] = True
    dying = np.flatnonzero(living & (deaths <= state[BIRTH, n - 1] + INSTANT))
    alive = int(np.count_nonzero(living[:first]))
    return _admit(state, first, n, cap, alive, dying[np.argsort(deaths[dying], kind="stable")])


@no_alloc
def _admit(state: Floats, first: int, n: int, cap: int, alive: int, dying: Ints) -> bool:
    refused, dead = False, 0
    for i in range(first, n):
        while (
            dead < len(dying) and state[BIRTH, dying[dead]] + abs(state[END, dying[dead]]) <= state[BIRTH, i] + INSTANT
        ):
            # One with no lifetime comes up before its own birth, and is never counted.
            if state[END, dying[dead]] > INSTANT:
                alive -= 1
            dead += 1
        if alive >= cap:
            refused = True
            state[END, i] = -max(state[END, i], INSTANT)
        elif state[END, i] > INSTANT:
            alive += 1
    return refused


def admitted_for_good(births: Floats, lifetimes: Floats, cap: int, period: float | None) -> Flags:
    """Admit births, given in time order, by their nominal lifetimes. In a loop, lives wrap around the period."""
    iterations, rest = np.divmod(np.maximum(lifetimes - INSTANT, 0), period or np.inf)
    ends = births + rest
    stops = np.where(
        rest > 0, np.maximum(np.searchsorted(births, ends), np.arange(len(births)) + 1), np.arange(len(births))
    )
    wraps = np.searchsorted(births, ends - (period or np.inf))
    admitted, (ending, crowd) = np.zeros(len(births), np.bool_), np.zeros((2, len(births) + 1), np.int64)
    _admit_around(iterations.astype(np.int64), stops, wraps, cap, ending, crowd, admitted)
    return admitted


@no_alloc
def _admit_around(
    iterations: Ints, stops: Ints, wraps: Ints, cap: int, ending: Ints, crowd: Ints, admitted: Flags
) -> None:
    """Life i is alive at every birth `iterations[i]` times over, once more at births i to `stops[i]`, and once more,
    after the seam, at births 0 to `wraps[i]`. It is admitted if that takes none of them past the cap.
    """
    always = running = 0
    for i in range(len(iterations)):
        running -= ending[i]
        crowd[i] = running
        room = cap - always - iterations[i]
        fits = running + (stops[i] > i) <= room
        # Later instants are never more crowded than this one, so only the earlier ones need a look.
        for j in range(i if iterations[i] else min(wraps[i], i)):
            if not fits:
                break
            fits = crowd[j] + (j < wraps[i]) <= room
        if fits:
            admitted[i] = True
            always += iterations[i]
            for j in range(wraps[i]):
                crowd[j] += 1
            if stops[i] > i:
                running += 1
                crowd[i] += 1
                ending[stops[i]] += 1
