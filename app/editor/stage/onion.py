"""The onion skin: the neighbouring frames as tinted ghosts."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from project_schema.project import Timeline

Picture = NDArray[np.uint8]
_EARLIER, _LATER = (80, 80, 255, 255), (255, 190, 70, 255)
"""Red and blue, in the stage's BGRA order."""
_NEAREST_OPACITY = 0.6


def neighbours(timeline: Timeline, time: float, count: int) -> dict[int, float]:
    """The times of the frames on each side, by their distance in frames, the farthest first. A loop wraps."""
    times = {side * away: time + side * away / timeline.fps for away in range(count, 0, -1) for side in (-1, 1)}
    if timeline.loop:
        return {away: moment % timeline.duration for away, moment in times.items()}
    return {away: max(moment, 0) for away, moment in times.items() if -1e-9 <= moment <= timeline.duration + 1e-9}


def with_ghosts(present: Picture, empty: Picture, times: dict[int, float], draw: Callable[[float], Picture]) -> Picture:
    """A ghost shows where its frame is further from the `empty` pixel than the present one is.

    So what stands still, and the present frame itself, keep their colours.
    """

    def content(picture: Picture) -> Picture:
        difference = np.maximum(picture, empty) - np.minimum(picture, empty)
        largest: Picture = np.maximum.reduce([difference[..., channel] for channel in range(4)])
        return largest

    result, own = present.copy(), content(present)
    for away, time in times.items():
        other = content(draw(time))
        seen = other > own
        share = (other[seen] - own[seen])[:, None] / 255 * _NEAREST_OPACITY / abs(away) ** 0.7
        result[seen] = (result[seen] * (1 - share) + share * (_EARLIER if away < 0 else _LATER)).round()
    return result
