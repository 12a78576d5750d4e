"""Which frame of a clip shows, and how large it is drawn."""

import math

import numpy as np

from app.arrays import Floats
from app.draw.moment import Moment
from app.resources.image import Image
from app.resources.resources import Clip

_NUDGE = 1e-9
_LONGEST_SIDE = 4096
_ENLARGED = 1.05
"""Up to this, enlarging a picture does not show."""


def zoom_for(clip: Clip, boxes: Floats) -> float:
    """The power of two at which a clip is sharp in the largest of `boxes`, each from the unit square to pixels."""
    sides = np.hypot(boxes[..., 0, :2], boxes[..., 1, :2]) / (clip.width, clip.height)
    wanted = min(float(np.nanmax(sides, initial=1.0)) / _ENLARGED, _LONGEST_SIDE)
    most = math.floor(math.log2(_LONGEST_SIDE / max(clip.width, clip.height)))
    return 2.0 ** max(min(math.ceil(math.log2(wanted)), most), 0)


def _within(clip: Clip, played: Floats, loop: bool) -> Floats:
    last = max(round(clip.duration * clip.fps) - 1, 0) / clip.fps
    return np.maximum((played + _NUDGE) % clip.duration - _NUDGE, 0) if loop else np.minimum(played, last)


def frame_now(moment: Moment, clip: Clip, start: float, speed: float, loop: bool, zoom: float) -> Image | None:
    """At the scene's exact time; None before it starts.

    A looping clip in a looping scene repeats a whole number of times.
    """
    time = moment.time
    if loop and moment.scene.rhythm is not None:
        speed = moment.scene.snap_rate(speed / clip.duration) * clip.duration
        time = moment.scene.cyclic_time(time, speed / clip.duration)
    elif time < start - _NUDGE:
        return None
    return clip.frame(max(float(_within(clip, np.array((time - start) * speed), loop)), 0.0), zoom)


def frames_by_age(clip: Clip, played: Floats, loop: bool, zoom: float) -> tuple[tuple[Image, ...], np.ndarray]:
    """The clip's own frames that particles show, and each particle's index into them."""
    shown, index = np.unique(np.floor(_within(clip, played, loop) * clip.fps + _NUDGE), return_inverse=True)
    return tuple(clip.frame(frame / clip.fps, zoom) for frame in shown.tolist()), index
