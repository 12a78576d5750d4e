"""The written frames, read back from disk and played beside the stage, above the report."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice, takewhile
from typing import NamedTuple

import numpy as np
import pygame
from PIL import Image
from pygame import FRect, Surface

from app.editor.editor import Editor
from app.editor.export.costs import worded_costs
from app.editor.i18n import tr, tr_word
from app.editor.job import Job
from app.editor.kit import theme
from app.editor.kit.buttons import dropdown, icon_button
from app.editor.kit.labels import heading, label, text_view
from app.editor.kit.layout import cut_bottom, cut_right, cut_top
from app.editor.kit.menu import Item, menu_opener
from app.editor.kit.painter import Painter, wrapped
from app.editor.kit.view import Panel
from app.editor.messages import tr_message
from app.record.readback import written_frames
from app.record.report import Report
from app.record.spans import Span
from app.record.spine.replay import replayed_frames
from project_schema.exports import VELOCITY_FORMATS, Export

_SIDE = 512
_MOST_FRAMES = 240
"""Of each clip. A longer one is shown with frames left out, so that memory stays bounded."""
_BACKDROPS = {"dark": (24, 25, 29), "grey": (128, 128, 128), "white": (255, 255, 255)}
_LINE = 20


class Preview(NamedTuple):
    span: Span
    frames: dict[int, Image.Image]
    """Premultiplied, by number."""


class Written(NamedTuple):
    report: Report
    options: Export


def load_previews(export: Written, cancelled: Callable[[], bool]) -> list[Preview]:
    previews, (report, options) = [], export
    is_shared = options.atlas and options.format in ("sheet", "spine")
    for span in () if is_shared or options.format in VELOCITY_FORMATS else report.spans:
        if options.format == "spine":
            written = replayed_frames(report, span, report.out)
        else:
            written = written_frames(report.out, report.name, span, options)
        read = takewhile(lambda _: not cancelled(), written)
        frames = {}
        for number, pixels in islice(read, 0, None, math.ceil(len(span.frames) / _MOST_FRAMES)):
            frames[number] = Image.frombytes("RGBa", (pixels.shape[1], len(pixels)), pixels.tobytes())
            frames[number].thumbnail((_SIDE, _SIDE), Image.Resampling.BILINEAR)
        previews += [Preview(span, frames)] if frames else []
    return previews


def _described(report: Report) -> str:
    """The table of costs needs a fixed-width font and a wide pane, so each of its rows becomes a line of words."""
    lines = [tr_message(line.strip()) for line in str(replace(report, costs={})).splitlines()]
    return "\n".join([*lines, *map(": ".join, worded_costs(report.costs, report.total))])


class ResultPanel(Panel):
    """The frame at the playhead is shown, so the two pictures play and scrub together."""

    def __init__(self, editor: Editor, exports: list[Written], previews: list[Preview]) -> None:
        """The previews are those of the first export."""
        super().__init__(editor.ui)
        self.editor, self.exports = editor, exports
        self._show(exports[0], previews)
        self.backdrop = "dark"
        self.text = [
            (text, color)
            for report, _ in exports
            for text, color in (
                (_described(report), theme.MUTED),
                (tr_message("\n".join(report.warnings)), theme.KEYED),
            )
            if text
        ]

    def _show(self, export: Written, previews: list[Preview]) -> None:
        self.export, self.previews = export, {preview.span.part: preview for preview in previews}
        self._animations = any(preview.span.animation for preview in previews)
        """Whether the parts are animations, and not a loop's clips."""
        self._chosen = "loop" if "loop" in self.previews else next(iter(self.previews), "")

    def _read(self, export: Written) -> None:
        """Only one export's frames are kept at a time."""

        def work(reached: Callable[[float], object]) -> list[Preview]:
            # Reporting progress raises once the job is cancelled.
            return load_previews(export, lambda: bool(reached(0.0)))

        Job(self.editor, export.report.out.name, work, partial(self._show, export))

    @property
    def part(self) -> str:
        """Of several animations, it shows the one that the stage does."""
        staged = self.editor.document.animation or self.editor.document.main_name
        return staged if self._animations and staged in self.previews else self._chosen

    @part.setter
    def part(self, part: str) -> None:
        self._chosen = part
        if self._animations and part in self.editor.document.animation_names:
            self.editor.document.show_animation(part)

    def shown(self) -> tuple[int, Surface]:
        """An intro or an outro may be longer than the timeline, so it plays by the clock."""
        span, frames = self.previews[self.part]
        now = math.floor(self.editor.document.time * span.fps + 1e-6)
        if span.part in ("intro", "outro") and not self._animations:
            now, self.behind = math.floor(self.ui.clock() * span.fps) % len(span.frames), True
        # A lap of a rig may begin late in the loop, and end in the next one.
        now += len(span.frames) * (span.loop and now < span.frames.start)
        number = max((number for number in frames if number <= now), default=span.frames.start)
        return number, pygame.image.frombytes(frames[number].tobytes(), frames[number].size, "RGBA")

    def paint(self, p: Painter) -> None:
        area = self.bounds.copy()
        p.fill(area, theme.PANEL)
        bar = heading(p, area, tr("Exported"))
        icon_button(p, "result:close", cut_right(bar, 24, 4), "x", partial(self.editor.show_beside, None), tr("Close"))
        if self.previews:
            self._choice(p, bar, "backdrop", {word: tr_word(word) for word in _BACKDROPS})
            if self.part:
                names = {part: part if self._animations else tr_word(part) for part in self.previews}
                self._choice(p, bar, "part", names)
        if len(self.exports) > 1:
            place = cut_top(area, 28).inflate(-12, -4).move(0, 2)
            items = [Item(e.report.out.name, partial(self._read, e), checked=e is self.export) for e in self.exports]
            dropdown(p, "result:export", place, self.export.report.out.name, menu_opener(self.ui, place, lambda: items))
        lines = sum(len(wrapped(text, area.w - 28)) for text, _ in self.text)
        report = cut_bottom(area, min(lines * _LINE + 16, area.h * 0.4)) if self.previews else area
        text_view(p, "result:report", report.inflate(-16, -8), self.text)
        self._places = area.inflate(-12, -12), bar
        self.follow(p)

    def follow(self, p: Painter) -> None:
        if self.previews:
            self._picture(p, *self._places)

    def _choice(self, p: Painter, bar: FRect, name: str, labels: dict[str, str]) -> None:
        place, chosen = cut_right(bar, 76, 6).inflate(0, -8), getattr(self, name)
        items = [Item(labels[word], partial(setattr, self, name, word), checked=word == chosen) for word in labels]
        dropdown(p, f"result:{name}", place, labels[chosen], menu_opener(self.ui, place, lambda: items))

    def _picture(self, p: Painter, area: FRect, bar: FRect) -> None:
        number, picture = self.shown()
        label(p, f"{tr('Frame')} {number}", bar, "@muted", key="result:frame")
        place = FRect((0, 0), picture.size).fit(area)
        if box := p.box(place):
            # pygame's own premultiplied blend skips or overflows on added light, which has more colour than alpha.
            through = 1 - pygame.surfarray.array_alpha(picture)[..., None] / np.float32(255)
            mixed = pygame.surfarray.array3d(picture) + through * np.array(_BACKDROPS[self.backdrop], np.float32)
            solid = pygame.surfarray.make_surface(np.minimum(mixed + 0.5, 255).astype(np.uint8))
            p.surface.blit(pygame.transform.smoothscale(solid, box.size), box)
