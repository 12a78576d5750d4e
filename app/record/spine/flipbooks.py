"""A flipbook as one attachment that plays its frames by itself, which Spine has from 4.1 on."""

import math
from collections.abc import Iterator
from itertools import count, takewhile

import numpy as np

from app.arrays import Ints
from app.record.spine.sampling import Lifespan
from app.record.spine.timelines import Fields, switch_time

_LATE = 5e-4
"""In seconds: how far a change of frame may be from where sampling found it, which is as near again to the truth."""


def frame_changes(life: Lifespan) -> tuple[list[float], Ints]:
    """From when each cutout shows, and its number."""
    changes = np.flatnonzero(np.diff(life.cutout)) + 1
    switches = map(switch_time, ((life.times[changes - 1] + life.times[changes]) / 2).tolist())
    return [life.on, *switches], life.cutout[[0, *changes]]


def sequence_keys(life: Lifespan, places: Ints) -> Iterator[tuple[float, Fields]]:
    """One for each stretch of frames that follow each other at an even pace. `places` gives each cutout's frame."""
    starts, numbers = frame_changes(life)
    times, frames, first = [*starts, float(life.times[-1])], places[numbers].tolist(), 0
    while first < len(frames):
        tried = ((*_stretch(times[first:], frames[first:], len(places), mode), mode) for mode in ("once", "loop"))
        length, delay, mode = max(tried, key=lambda found: found[0])
        fields: Fields = {"mode": mode, "delay": delay} if length > 1 else {}
        yield times[first], fields | ({"index": frames[first]} if frames[first] else {})
        first += length


def _stretch(times: list[float], frames: list[int], total: int, mode: str) -> tuple[int, float]:
    """How many of the frames one key can play, and with what delay."""

    def follows(step: int) -> bool:
        due = frames[0] + step
        return step < len(frames) and frames[step] == (due % total if mode == "loop" else due)

    low, high, found = 0.0, math.inf, (1, 0.0)
    for step in takewhile(follows, count(1)):
        passed = times[step] - times[0]
        low, high = max(low, (passed - _LATE) / step), min(high, (passed + _LATE) / step)
        if low > high:
            break
        # The frame after it must not come before the next key.
        is_last = mode == "once" and frames[step] == total - 1
        least = low if is_last else max(low, (times[step + 1] - times[0]) / (step + 1))
        if least <= high:
            found = step + 1, float(f"{(least + high) / 2:.6g}")
    return found
