"""Which frame of a clip shows."""

import numpy as np

from app.arrays import Floats
from app.draw.moment import Moment
from app.resources.image import Image
from app.resources.resources import Clip

_NUDGE = 1e-9


def _within(clip: Clip, played: Floats, loop: bool) -> Floats:
    last = max(round(clip.duration * clip.fps) - 1, 0) / clip.fps
    return np.maximum((played + _NUDGE) % clip.duration - _NUDGE, 0) if loop else np.minimum(played, last)


def frame_now(moment: Moment, clip: Clip, start: float, speed: float, loop: bool) -> Image | None:
    """At the scene's exact time; None before it starts.

    A looping clip in a looping scene repeats a whole number of times.
    """
    time = moment.time
    if loop and moment.scene.rhythm is not None:
        speed = moment.scene.snap_rate(speed / clip.duration) * clip.duration
        time = moment.scene.cyclic_time(time, speed / clip.duration)
    elif time < start - _NUDGE:
        return None
    return clip.frame(max(float(_within(clip, np.array((time - start) * speed), loop)), 0.0))


def frames_by_age(clip: Clip, played: Floats, loop: bool) -> tuple[tuple[Image, ...], np.ndarray]:
    """The clip's own frames that particles show, and each particle's index into them."""
    shown, index = np.unique(np.floor(_within(clip, played, loop) * clip.fps + _NUDGE), return_inverse=True)
    return tuple(clip.frame(frame / clip.fps) for frame in shown.tolist()), index
