"""Moving, stretching and reversing keys in time. Each function selects the keys in their new places."""

from collections.abc import Callable, Collection
from typing import cast

import numpy as np
from msgspec.structs import replace

from app.editor.i18n import tr
from app.editor.model import keying
from app.editor.model.document import Document
from app.editor.model.keying import KeyId
from app.editor.model.playback import tidied
from app.scene.curves import sample_curve
from project_schema.project import Project
from project_schema.values import Ease, Key

Bezier = tuple[float, float, float, float]


def extent(keys: Collection[KeyId]) -> tuple[float, float]:
    """The times of the first and the last key."""
    times = [time for _, time in keys]
    return min(times), max(times)


def retime(
    document: Document, project: Project, keys: Collection[KeyId], new_time: Callable[[float], float], label: str
) -> None:
    """A drag passes the project and the keys as they were at its start, so that passing over a key loses nothing."""
    times = {time: tidied(project.timeline, new_time(time)) for _, time in keys}
    document.apply(keying.map_keys(project, keys, lambda key: replace(key, at=times[key.at])), label)
    document.selected_keys = {(target, times[time]) for target, time in keys}


def shift(document: Document, project: Project, keys: Collection[KeyId], seconds: float) -> None:
    """The keys stop together when the first one reaches 0."""
    seconds = max(seconds, -extent(keys)[0])
    retime(document, project, keys, lambda time: time + seconds, tr("Move keys"))


def stretch(document: Document, project: Project, keys: Collection[KeyId], start: float, end: float) -> None:
    """Scale the keys' times so that they run from `start` to `end`. They may fall between frames, so none merge."""
    first, last = extent(keys)
    factor = (end - start) / (last - first)
    retime(document, project, keys, lambda time: start + (time - first) * factor, tr("Stretch keys"))


def reverse(document: Document) -> None:
    """Play the selected keys backwards within the time that they cover. Each span's easing is mirrored with it."""
    project, keys = document.project, document.selected_keys
    first, last = extent(keys)
    for track in project.tracks:
        own = [key for key in track.keys if (track.target, key.at) in keys]
        # A key eases the span after it. The span that follows the selection keeps its easing.
        eases = [own[-1].ease, *(mirrored(key.ease) for key in own[:-1])] if own else []
        eased = [replace(key, ease=ease) for key, ease in zip(own, eases, strict=True)]
        project = keying.with_keys(project, track.target, [*track.keys, *eased]) if own else project
    retime(document, project, keys, lambda time: first + last - time, tr("Reverse keys"))


def mirrored(ease: Ease) -> Ease:
    """The easing g with g(t) = 1 - f(1 - t). A step has no mirror image, and stays a step."""
    if isinstance(ease, tuple):
        x1, y1, x2, y2 = (round(1 - number, 9) for number in ease)
        return x2, y2, x1, y1
    if ease.startswith("ease_in_out") or not ease.startswith("ease_"):
        return ease
    old, new = ("ease_in", "ease_out") if "ease_in" in ease else ("ease_out", "ease_in")
    return cast(Ease, ease.replace(old, new))


def bezier_of(ease: Ease) -> Bezier:
    """The handles of an easing. A named one gets the nearest cubic, with its handles a third of the way in."""
    if isinstance(ease, tuple):
        return ease
    t = np.linspace(0, 1, 17)
    heights = sample_curve((Key(at=0.0, value=0.0, ease=ease), Key(at=1.0, value=1.0)), t)
    weights = np.column_stack([3 * (1 - t) ** 2 * t, 3 * (1 - t) * t**2])
    y1, y2 = np.linalg.lstsq(weights, heights - t**3, rcond=None)[0].round(9).tolist()
    return 1 / 3, y1, 2 / 3, y2
