"""Captures an effect as frames, as its export options ask."""

import math
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import partial

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from app.draw.view import View
from app.effect.effect import Effect
from app.effect.normals import as_normals
from app.errors import EmberstageError
from app.record.job import Job
from app.record.outputs import export_name
from app.record.pixels import PixelRect, border, bounds, visible
from app.record.report import Report
from app.record.spans import Span
from app.resources.image import Pixels, straighten
from app.scene.timestep import exact
from app.sim.display.particles import Event
from project_schema.codec.limits import MAX_PIXELS
from project_schema.exports import MAX_FRAMES, Export
from project_schema.values import MAX_SIDE, rgba

FAINT = 2
"""A difference, out of 255, that does not count as touching the edge."""


class Capture:
    """What every format is written from."""

    def __init__(self, effect: Effect, options: Export, job: Job, report: Report) -> None:
        self.options, self.job, self.report = options, job, report
        self.renderer = effect.renderer
        self.share = 1.0
        """Of a sheet's texels, if other effects have frames there too."""
        self.background = options.background or effect.project.canvas.background
        self.effects = _parts(effect, options)
        self.spans = report.spans = [_span(part, played, options) for part, played in self.effects.items()]
        self.windows: dict[str, tuple[float, float]] = {}
        """The exact times that a part starts and ends at, where they need not be those of frames."""
        canvas = effect.project.canvas
        x, y = options.region_origin if options.crop == "region" else (0.0, 0.0)
        width, height = options.region_size if options.crop == "region" else (canvas.width, canvas.height)
        self._region = (x - canvas.width / 2, canvas.height / 2 - y, width, height)
        self.aim(options.scale)

    def aim(self, scale: float) -> None:
        self.scale, self.view = scale, View.of_region(*self._region, scale)
        width, height, samples = self.view.width, self.view.height, self.options.supersample
        if max(width, height) * samples > MAX_SIDE or width * height * samples**2 > MAX_PIXELS:
            raise EmberstageError(
                f"frames of {width * samples:,} × {height * samples:,} px are over the limit of {MAX_SIDE:,} a side "
                f"and {MAX_PIXELS:,} pixels: lower the scale{' or the supersampling' if samples > 1 else ''}"
            )
        self.window = PixelRect(0, 0, width, height)
        """The part of the view that is written."""
        if self.options.crop == "content" and self.options.format != "spine":
            self.window = self._content()
        self.report.size, self.report.scale, self.report.cut = self.window[2:], scale, {}

    def _content(self) -> PixelRect:
        """Over the whole timeline, so that ranges recorded apart are cropped alike."""
        touched = np.zeros((self.view.height, self.view.width), bool)
        for span in self.spans:
            timeline = _span(span.part, self.effects[span.part], replace(self.options, first_frame=0, end_frame=None))
            self.job.total += len(timeline.frames)
            for frame in self.job.over(timeline.frames):
                touched |= visible(self._expose(span, frame, "#00000000", straight=False))
        return bounds(touched)

    @property
    def pivot(self) -> tuple[float, float]:
        """Where the canvas's centre is in a frame, in shares of it from the top left."""
        x, y = self.view.matrix[:, 2].tolist()
        return (x - self.window.x) / self.window.width, (y - self.window.y) / self.window.height

    @property
    def straight(self) -> bool:
        return self.options.alpha == "straight"

    def frame(self, span: Span, frame: int, *, straight: bool) -> Pixels:
        pixels = self._expose(span, frame, self.background, straight=straight)
        if frame in span.frames and self._touches_edge(pixels, straight):
            self.report.add_cut(span.part, frame)
        return np.ascontiguousarray(self.window.of(pixels))

    def frames(self, span: Span, *, straight: bool | None = None) -> Iterator[tuple[int, Pixels]]:
        """A span's frames, with the export's alpha unless told. The next is drawn while the caller encodes this one."""
        straight = self.straight if straight is None else straight
        with ThreadPoolExecutor(1, "frames") as pool:
            coming = pool.submit(self.frame, span, span.frames[0], straight=straight)
            for frame in self.job.over(span.frames):
                pixels = coming.result()
                if frame + 1 in span.frames:
                    coming = pool.submit(self.frame, span, frame + 1, straight=straight)
                yield frame, pixels

    def motion(self, span: Span, frame: int) -> NDArray[np.float32]:
        """H × W × 2: the pixels moved right and down by the next frame."""
        moved = self.effects[span.part].motion(span.time(frame), float(1 / span.fps), self.view, self.options.only)
        return self.window.of(moved)

    def normals(self, span: Span, frame: int) -> Pixels:
        effect, time = self.effects[span.part], span.time(frame)
        drawn = as_normals(effect.moment(time), effect.draw_list(time, self.options.only))
        return self.window.of(self.renderer.render(drawn, self.view))

    def events(self, span: Span) -> list[Event]:
        """Arrivals and markers, timed from the span's first frame."""
        effect, start = self.effects[span.part], span.time(span.frames.start)
        end = span.time(span.frames.stop)
        if span.frames.start == 0 and self.options.end_frame is None:
            end = max(end, effect.simulation.duration)
        start, end = self.windows.get(span.part, (start, end))
        return [Event(e.time - start, e.name, e.node) for e in effect.events() if start <= e.time <= end]

    def _expose(self, span: Span, frame: int, background: str, *, straight: bool) -> Pixels:
        effect, options, view = self.effects[span.part], self.options, self.view
        side, instants = options.supersample, options.motion_blur
        render = partial(effect.render, only=options.only, background=background, cancelled=self.job.cancelled)
        if side == instants == 1:
            return render(span.time(frame), view, straight=straight)
        fine = View(view.width * side, view.height * side, view.matrix * side)
        total = np.zeros((view.height, view.width, 4), np.uint32)
        for instant in range(instants):
            self.job.check()
            # The shutter opens at the frame's time, so that no frame looks before its span.
            time = float((frame + exact(options.shutter) * Fraction(instant, instants)) / span.fps)
            pixels = render(time, fine)
            for row, column in np.ndindex(side, side):
                total += pixels[row::side, column::side]
        count = instants * side * side
        mean = ((total + count // 2) // count).astype(np.uint8)
        return straighten(mean) if straight else mean

    def _touches_edge(self, pixels: Pixels, straight: bool) -> bool:
        edge = border(pixels).astype(float)
        if straight:
            edge[:, :3] *= edge[:, 3:] / 255
        *color, alpha = rgba(self.background)
        return bool(np.abs(edge - np.array([*color, 1.0]) * alpha * 255).max() > FAINT)


def _parts(effect: Effect, options: Export) -> dict[str, Effect]:
    """What is played for each span: the clips of a loop, every animation, or just one."""
    is_range = bool(options.first_frame or options.end_frame is not None)
    holds_all = options.format in ("sheet", "spine") and options.animation is None and not is_range
    if holds_all and len(effect.animations) > 1 and not options.clips:
        return {name: effect.playing(name) for name in effect.animations}
    effect = effect if options.animation is None else effect.playing(options.animation)
    if not options.clips:
        return {"": effect}
    if not effect.timeline.loop:
        raise EmberstageError("only a loop has an intro and an outro: switch on timeline.loop")
    if is_range:
        raise EmberstageError("a range of frames cannot be combined with intro and outro clips")
    intro, outro = (effect.playing(effect.animation, part) for part in ("intro", "outro"))
    return {"intro": intro, "loop": effect, "outro": outro}


def _span(part: str, effect: Effect, options: Export) -> Span:
    timeline = effect.timeline
    fps = options.fps or timeline.fps
    length = effect.simulation.duration * fps
    # An outro ends on a frame in which nothing is left.
    count = math.ceil(length - 1e-9) + 1 if effect.part == "outro" else max(round(length), 1)
    frames = range(options.first_frame, count if options.end_frame is None else options.end_frame)
    if not frames:
        raise EmberstageError(f"frames {frames.start}:{frames.stop} are none; the timeline has frames 0:{count}")
    if len(frames) > MAX_FRAMES:
        raise EmberstageError(f"{len(frames):,} frames are more than the limit of {MAX_FRAMES:,}")
    loops = timeline.loop and effect.part == "whole" and len(frames) % count == 0
    animation = export_name(timeline.name, options) if timeline.name and not options.clips else ""
    return Span(part, frames, exact(fps), loops, animation)
