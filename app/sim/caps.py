"""Which births a system's cap admits."""

import numpy as np

from app.jit import in_place
from app.sim.columns import BIRTH, END, INSTANT
from app.sim.drawn import Flags, Floats, Ints


def admit(p: Floats, first: int, n: int, cap: int, own0: float) -> bool:
    """Turn away each birth from `first` up to `n` that finds the system full at its instant. True if any were."""
    if n <= cap or first == n:
        return False
    deaths = p[BIRTH, :n] + p[END, :n]
    living = (p[END, :n] >= 0) & (deaths > own0 + INSTANT)
    living[first:] = True
    dying = np.flatnonzero(living & (deaths <= p[BIRTH, n - 1] + INSTANT))
    alive = int(np.count_nonzero(living[:first]))
    return _admit(p, first, n, cap, alive, dying[np.argsort(deaths[dying], kind="stable")])


@in_place
def _admit(p: Floats, first: int, n: int, cap: int, alive: int, dying: Ints) -> bool:
    refused, dead = False, 0
    for i in range(first, n):
        while dead < len(dying) and p[BIRTH, dying[dead]] + abs(p[END, dying[dead]]) <= p[BIRTH, i] + INSTANT:
            # One with no lifetime comes up before its own birth, and is never counted.
            if p[END, dying[dead]] > INSTANT:
                alive -= 1
            dead += 1
        if alive >= cap:
            refused = True
            p[END, i] = -max(p[END, i], INSTANT)
        elif p[END, i] > INSTANT:
            alive += 1
    return refused


def admitted_for_good(births: Floats, lifetimes: Floats, cap: int, period: float | None) -> Flags:
    """Admit births, given in time order, by their nominal lifetimes. In a loop, lives wrap around the period."""
    laps, rest = np.divmod(np.maximum(lifetimes - INSTANT, 0), period or np.inf)
    ends = births + rest
    stops = np.where(
        rest > 0, np.maximum(np.searchsorted(births, ends), np.arange(len(births)) + 1), np.arange(len(births))
    )
    wraps = np.searchsorted(births, ends - (period or np.inf))
    admitted, (ending, crowd) = np.zeros(len(births), np.bool_), np.zeros((2, len(births) + 1), np.int64)
    _admit_around(laps.astype(np.int64), stops, wraps, cap, ending, crowd, admitted)
    return admitted


@in_place
def _admit_around(laps: Ints, stops: Ints, wraps: Ints, cap: int, ending: Ints, crowd: Ints, admitted: Flags) -> None:
    """Life i covers every birth instant `laps` times, and also those from its own up to `stops`, and up to `wraps`."""
    always = running = 0
    for i in range(len(laps)):
        running -= ending[i]
        crowd[i] = running
        room = cap - always - laps[i]
        fits = running + (stops[i] > i) <= room
        # Later instants are never more crowded than this one, so only the earlier ones need a look.
        for j in range(i if laps[i] else min(wraps[i], i)):
            if not fits:
                break
            fits = crowd[j] + (j < wraps[i]) <= room
        if fits:
            admitted[i] = True
            always += laps[i]
            for j in range(wraps[i]):
                crowd[j] += 1
            if stops[i] > i:
                running += 1
                crowd[i] += 1
                ending[stops[i]] += 1
