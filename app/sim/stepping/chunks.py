"""Runs routines over the particles a chunk at a time, so that a chunk stays in the processor's cache for many steps.

This is allowed because a routine treats each particle by itself.
"""

from app.arrays import Floats, Ints
from app.kernels.jit import inline, no_alloc
from app.kernels.routines import enter, from_column
from app.sim.rows import BIRTH, CHUNK, END, OWN0


@inline
def _all_dead(state: Floats, n: int, before: float) -> bool:
    staying = 0
    for i in range(n):
        staying += state[BIRTH, i] + state[END, i] >= before
    return staying == 0


@no_alloc
def run_routines(
    calls: Ints, state: Floats, scratch: Floats, counts: Ints, moments: Floats, now: Floats, linger: float
) -> None:
    """Take a step for each entry of `counts`, on that many particles, with `now` set to its row of `moments`.

    If `scratch` is only a chunk wide, every chunk uses it in turn. A chunk is skipped once all of its particles have
    been dead for `linger` seconds.
    """
    for first in range(0, counts[-1], CHUNK):
        chunk, own_scratch = from_column(state, first), from_column(scratch, first if scratch.shape[1] > CHUNK else 0)
        for step in range(len(counts)):
            n = min(counts[step] - first, CHUNK)
            for entry in range(len(now)):
                now[entry] = moments[step, entry]
            for call in range(0 if _all_dead(chunk, n, now[OWN0] - linger) else len(calls)):
                enter(calls[call, 0], (chunk, own_scratch, n), calls[call, 1])
