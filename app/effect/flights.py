"""Finds the frames in which a flight to a timed attractor is out of the picture, where nobody would see it."""

from collections.abc import Callable, Collection, Iterator
from itertools import groupby

import numpy as np

from app.draw.moment import Moment
from app.draw.view import View
from app.effect.effect import Effect


def flight_warnings(
    effect: Effect, frames: range | None = None, fps: float | None = None, view: View | None = None,
    only: Collection[str] | None = None, check: Callable[[], None] = lambda: None,
) -> list[str]:  # fmt: skip
    """A warning for each system with such frames. By default it looks at the whole timeline, on the canvas.

    `check` is called for each frame, and may raise to stop the search.
    """
    canvas, timeline = effect.project.canvas, effect.timeline
    fps = fps or timeline.fps
    frames = range(max(round(timeline.duration * fps), 1)) if frames is None else frames
    view = view or View.of_canvas(canvas.width, canvas.height)
    systems = [
        system
        for system in effect.simulation.systems_with_flights()
        if only is None or effect.scene.is_within(system, only)
    ]
    found = {system: list(_frames_outside(effect, system, frames, fps, view, check)) for system in systems}
    return [
        f"{system}: a flight leaves the picture in frames {frame_ranges(outside)}"
        for system, outside in found.items()
        if outside
    ]


def _frames_outside(
    effect: Effect, system: str, frames: range, fps: float, view: View, check: Callable[[], None]
) -> Iterator[int]:
    """A particle that starts outside and flies in has not left, so only those that have been seen count."""
    timeline = effect.timeline
    # A flight that crosses a loop's seam was seen in the iteration before.
    period = round(timeline.duration * fps) if timeline.loop and effect.part == "whole" else 0
    seen = np.empty(0, np.uint64)
    for frame in range(frames.start - period if period else 0, frames.stop):
        check()
        time = (frame % period if period else frame) / fps
        particles = effect.simulation.particles(time, only=[system])[system]
        matrices = Moment(effect.scene, effect.resources, time).seen(particles.matrix)
        x, y = view.to_pixels(matrices[:, :, 2]).T
        inside = (x >= 0) & (x <= view.width) & (y >= 0) & (y <= view.height)
        known = np.isin(particles.id, seen)
        seen = particles.id[inside | known]
        left = known & ~inside & (particles.color[:, 3] > 0)
        if frame in frames and left.any() and (left & effect.simulation.in_flight(system, time)).any():
            yield frame


def frame_ranges(frames: list[int]) -> str:
    """Frames 1, 2, 3 and 7 as `1-3, 7`."""
    runs = [[frame for _, frame in run] for _, run in groupby(enumerate(frames), lambda pair: pair[1] - pair[0])]
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
