"""When each particle sets off for an attractor, and when it gets there."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.arrays import Floats, Keys
from app.sim.behaviours.flight import attractors_of
from app.sim.behaviours.pull import START, Pulled
from app.sim.rows import ARRIVED, BIRTH, END, FREE
from app.sim.seeking.playback import Playback, never

_LOOK_AHEAD = 5.0
"""The seconds past the end in which an arrival still counts: its journey may begin before."""


class Journeys(NamedTuple):
    """One row for each particle that arrives. Times are on the animation's clock."""

    id: Keys
    birth: Floats
    departure: Floats
    arrival: Floats
    pace: Floats
    """The particle's own seconds in one of the animation's."""
    target: NDArray[np.str_]

    @staticmethod
    def merged(parts: Iterable[tuple[Any, ...]]) -> "Journeys":
        return Journeys(*map(np.concatenate, zip(*parts, strict=True)))


def journeys(playback: Playback, start: float, end: float) -> Journeys:
    system, rows = playback.system, [(np.empty(0, np.uint64), *np.empty((4, 0)), np.empty(0, str))]
    targets = np.array(["", *(attractor.id for attractor in attractors_of(system))])
    pulls = {pull.number: pull.rows + START for pull in system.behaviours if isinstance(pull, Pulled)}
    starts = np.array([pulls.get(number, FREE) for number in range(len(targets))])
    for lives, state in playback.states_by_block(start - system.linger, end + _LOOK_AHEAD, 0.0, never):
        arrived = (state[ARRIVED] > 0) & np.isfinite(lives.death)
        lives, state = lives[arrived], state[:, arrived]
        number = state[ARRIVED].astype(int)
        age = np.minimum(state[starts[number], np.arange(len(number))], state[END])
        flight = system.clock.scene(state[BIRTH] + state[END]) - system.clock.scene(state[BIRTH] + age)
        departure = lives.death - (playback.scene.base.outer(flight) - playback.scene.base.outer(0.0))
        pace = np.maximum(state[END], 1e-9) / np.maximum(lives.death - lives.birth, 1e-9)
        rows.append((lives.id, lives.birth, departure, lives.death, pace, targets[number]))
    return Journeys.merged(rows)
