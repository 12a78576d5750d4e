"""Count `min`: while it emits, libGDX tops the live count up to this at every frame.

A system has no live count to read, so the births that this takes are worked out here, for average lives.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from app.importers.draft import FRAME
from app.importers.libgdx.sections import Emitter, Section

FORESEEN = 30.0
"""Seconds. After this the top-ups go on at their mean rate."""
_SHARES = (np.arange(16) + 0.5) / 16


def _spread(section: Section, place: float, factor: float) -> Any:
    """Values that stand for all that its low and high may be drawn as, at one place in the cycle."""
    low, high = (first + (last - first) * _SHARES for first, last in map(section.ends, ("low", "high")))
    scale = float(np.interp(place, *np.transpose(section.points)))
    return (low[:, None] * (1 if section.relative else 1 - scale) + high * scale).ravel() * factor


def longest_life(emitter: Emitter) -> float:
    return max(float(_spread(emitter["life"], at, 0.001).max()) for at, _ in emitter["life"].points)


def highest_rate(emitter: Emitter) -> float:
    return max(float(_spread(emitter["emission"], at, 1).max()) for at, _ in emitter["emission"].points)


def top_ups(emitter: Emitter, least: float, most: float, duration: float, sleep: float | None) -> Any:
    """The births in each frame after the first burst. `sleep` is None for an emitter that runs once."""
    frames = round((min(duration, FORESEEN) if sleep is None else FORESEEN) / FRAME) + 1
    places = np.linspace(0, 1, 33)
    rates = [np.maximum(_spread(emitter["emission"], at, FRAME), 0).mean() for at in places]
    lives = []
    for at in places:
        life = _spread(emitter["life"], at, 0.001) - _spread(emitter["life offset"], at, 0.001).mean()
        lives.append(np.bincount(np.clip(np.round(life / FRAME), 1, frames).astype(int)) / len(life))
    alive, deaths, added = 0.0, np.zeros(2 * frames + 1), np.zeros(frames)
    for frame in range(frames):
        alive -= deaths[frame]
        place = (frame * FRAME + 1e-9) % (np.inf if sleep is None else duration + sleep) / duration
        if place < 1:
            at = round(place * (len(places) - 1))
            emitted = max(min(rates[at], most - alive), 0)
            added[frame] = max(least - alive - emitted, 0)
            alive += emitted + added[frame]
            deaths[frame : frame + len(lives[at])] += (emitted + added[frame]) * lives[at]
    added[0] = 0
    return added


def as_rates(added: Any, tolerance: float, goes_on: bool) -> list[tuple[float, float]]:
    """A few steady rates, each with the time that it starts at, whose total stays near that of the births."""
    totals = np.concatenate([[0.0], np.cumsum(added)])
    corners = np.array([0, *_corners(totals, 0, len(added), tolerance)])
    rates = [*np.diff(totals[corners]) / np.diff(corners), added[len(added) // 2 :].mean() * goes_on]
    return [(float(frame * FRAME), round(float(rate / FRAME), 3)) for frame, rate in zip(corners, rates, strict=True)]


def _corners(totals: Any, first: int, last: int, tolerance: float) -> Iterator[int]:
    """Douglas-Peucker, in order and without the first point."""
    ends = [last]
    while ends:
        part = totals[first : ends[-1] + 1]
        errors = np.abs(part - np.linspace(part[0], part[-1], len(part)))
        if errors.max() > tolerance:
            ends.append(first + int(errors.argmax()))
        else:
            yield (first := ends.pop())
