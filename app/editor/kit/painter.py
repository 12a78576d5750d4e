"""Draws in unscaled window units, so that panels need not know the UI scale."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, Literal, TypeAlias

import numpy as np
import pygame
import pygame.gfxdraw
from numpy.typing import ArrayLike
from pygame import FRect, Rect, Surface, Vector2
from pygame.typing import Point

from app.editor.kit import theme
from app.editor.kit.placement import Placement
from app.editor.kit.pointer import HitRegion, Scrollable
from app.editor.kit.theme import Color

DrawCalls: TypeAlias = list[tuple[Callable[..., object], tuple[Any, ...]]]
"""Drawing calls, which are much quicker to repeat than to work out."""
_FAR = 1e6
_STRIP_PIXELS = 16_384
_WORLD = FRect(-_FAR, -_FAR, 2 * _FAR, 2 * _FAR)


@lru_cache(maxsize=16)
def _tint_strip(size: tuple[int, int], color: tuple[int, ...]) -> Surface:
    strip = Surface(size, pygame.SRCALPHA)
    strip.fill(color)
    return strip


@lru_cache(maxsize=256)
def _disc(radius: float, color: Color, rim: Color | None, scale: float) -> Surface:
    reach = int((radius + 1.2) * scale) + 2
    disc = Surface((2 * reach + 1, 2 * reach + 1), pygame.SRCALPHA)
    disc.fill((*(rim or color)[:3], 0))
    if rim is not None:
        pygame.draw.aacircle(disc, rim, (reach, reach), (radius + 1.2) * scale)
    pygame.draw.aacircle(disc, color, (reach, reach), radius * scale)
    return disc


class Painter:
    """One painting of one element. It also collects the hit regions and the widgets that are declared meanwhile."""

    def __init__(self, surface: Surface, origin: Point, scale: float, scissor: FRect) -> None:
        self.surface, self.scale, self.scissor = surface, scale, scissor
        self._left, self._top = origin[0], origin[1]
        self.regions: list[HitRegion] = []
        self.placements: list[Placement] = []
        self.scroll: Scrollable | None = None
        """The scrolled area that is being painted."""
        self.everything = False
        """Whether a long form must also declare what is far out of view."""
        self.pointer: Vector2 | None = None
        """Where the pointer hovers, unless it is over another panel or busy."""
        self.active = ""
        """The key of the region being pressed."""
        self.watched: list[FRect] = []
        """The rectangles that the painting has looked for the pointer in."""
        self._recorded: DrawCalls | None = None

    def _put(self, draw: Callable[..., object], *arguments: Any) -> None:
        draw(self.surface, *arguments)
        if self._recorded is not None:
            self._recorded.append((draw, arguments))

    @contextmanager
    def recording(self) -> Iterator[DrawCalls]:
        """Record what is drawn inside, except for fading."""
        self._recorded = []
        try:
            yield self._recorded
        finally:
            self._recorded = None

    def replay(self, calls: DrawCalls) -> None:
        for draw, arguments in calls:
            draw(self.surface, *arguments)

    def region(self, key: str, rect: FRect, **handlers: Any) -> bool:
        """Declare a hit region. True if it is hovered or pressed."""
        seen = rect.clip(self.scissor)
        self.regions.append(HitRegion(key=key, rect=rect.copy(), visible=seen, scroll=self.scroll, **handlers))
        return self.active == key or self.over(rect)

    def widget(self, kind: type[Any], key: str, rect: FRect, drawn: FRect | None = None, **fields: Any) -> None:
        """Ask for an element of a `Widget` class. It answers the pointer in `rect`, and may be `drawn` smaller."""
        box, scissor = Rect([round(side * self.scale) for side in drawn or rect]), self.box(self.scissor)
        if box.w > 0 and box.h > 0:
            fields |= {"box": box, "scissor": scissor.move(self._left, self._top), "scroll": self.scroll}
            self.placements.append(
                Placement(kind=kind, key=key, rect=rect.copy(), visible=rect.clip(self.scissor), **fields)
            )

    def over(self, rect: FRect) -> bool:
        self.watched.append(rect.clip(self.scissor))
        return self.pointer is not None and rect.collidepoint(self.pointer) and self.scissor.collidepoint(self.pointer)

    @contextmanager
    def scissored(self, rect: FRect) -> Iterator[None]:
        outer, self.scissor = self.scissor, rect.clip(self.scissor)
        self._put(Surface.set_clip, self.box(self.scissor))
        try:
            yield
        finally:
            self.scissor = outer
            self._put(Surface.set_clip, self.box(outer))

    @contextmanager
    def faded(self, opacity: float) -> Iterator[None]:
        """Everything drawn inside is translucent as one picture."""
        before = self.surface.copy()
        yield
        before.set_alpha(round((1 - opacity) * 255))
        self.surface.blit(before)

    def pixel(self, point: Point) -> tuple[float, float]:
        x, y = point[0] * self.scale - self._left, point[1] * self.scale - self._top
        return min(max(x, -_FAR), _FAR), min(max(y, -_FAR), _FAR)

    def box(self, rect: FRect) -> Rect:
        scale, rect = self.scale, rect if _WORLD.contains(rect) else rect.clip(_WORLD)
        left, top = round(rect.x * scale), round(rect.y * scale)
        width, height = round(rect.right * scale) - left, round(rect.bottom * scale) - top
        return Rect(left - self._left, top - self._top, width if width > 0 else 0, height if height > 0 else 0)

    def whole(self, length: float) -> int:
        return round(length * self.scale)

    # Shapes

    def fill(self, rect: FRect, color: Color, radius: float = 0) -> None:
        self._put(pygame.draw.rect, color, self.box(rect), 0, self.whole(radius))

    def border(self, rect: FRect, color: Color, radius: float = 0) -> None:
        self._put(pygame.draw.rect, color, self.box(rect), int(self.scale), self.whole(radius))

    def wash(self, rect: FRect, color: Color, alpha: int) -> None:
        """A translucent fill."""
        box = self.box(rect.clip(self.scissor))
        # A strip of a few rows stays in the processor's cache.
        rows = min(box.h, _STRIP_PIXELS // max(box.w, 1) + 1)
        for top in range(box.top, box.bottom, rows) if box else ():
            strip = _tint_strip((box.w, rows), (*color, alpha))
            self._put(Surface.blit, strip, (box.x, top), (0, 0, box.w, box.bottom - top))

    def _pixels(self, points: ArrayLike | Sequence[Point]) -> Any:
        return np.asarray(points, dtype=np.float64) * self.scale - (self._left, self._top)

    def lines(
        self, points: ArrayLike | Sequence[Point], color: Color, width: float = 1, *, closed: bool = False
    ) -> None:
        pixels = np.minimum(np.maximum(self._pixels(points), -_FAR), _FAR)
        if len(pixels) < 2:
            return
        # Only hairlines are smooth at their joints, so a wider line is several of them.
        reach = (width * self.scale - 1) / 2
        shifts = [(0.0, 0.0)] if reach < 0.2 or reach > 0.6 else []
        if reach >= 0.2:
            shifts += [(reach, 0), (-reach, 0), (0, reach), (0, -reach)]
        for shift in shifts:
            self._put(pygame.draw.aalines, color, closed, (pixels + shift).tolist())

    def hairline(self, start: Point, end: Point, color: Color) -> None:
        if self.scale > 1:
            self.lines([start, end], color)
        else:
            self._put(pygame.draw.aaline, color, self.pixel(start), self.pixel(end))

    def polygon(self, points: ArrayLike | Sequence[Point], color: Color, alpha: int = 255) -> None:
        pixels = np.minimum(np.maximum(self._pixels(points), -2), (self.surface.width + 2, self.surface.height + 2))
        if alpha == 255:
            self._put(pygame.draw.polygon, color, pixels.round().tolist())
            self._put(pygame.draw.aalines, color, True, pixels.tolist())
        else:
            self._put(pygame.gfxdraw.filled_polygon, pixels.round().tolist(), (*color, alpha))

    def dot(self, centre: Point, radius: float, color: Color, rim: Color | None = None) -> None:
        image, (x, y) = _disc(radius, color, rim, self.scale), self.pixel(centre)
        self._put(Surface.blit, image, (int(x) - image.width // 2, int(y) - image.height // 2))

    def diamond(self, centre: Point, radius: float, color: Color, *, hollow: bool = False) -> None:
        x, y = round(centre[0]), round(centre[1])
        points = [(x - radius, y), (x, y - radius), (x + radius, y), (x, y + radius)]
        if hollow:
            self.lines(points, color, closed=True)
        else:
            self.polygon(points, color)

    def well(self, rect: FRect, lit: bool = False) -> None:
        """The sunken background of a value."""
        self.fill(rect, theme.WELL, theme.RADIUS)
        if lit:
            self.border(rect, theme.LINE, theme.RADIUS)

    def marquee(self, box: FRect | None) -> None:
        """The box that a drag selects with."""
        if box is not None:
            self.wash(box, theme.ACCENT, 36)
            self.border(box, theme.ACCENT)

    def checker(self, rect: FRect, cell: float = 5) -> None:
        with self.scissored(rect):
            self.fill(rect, (70, 72, 78))
            for row in range(int(rect.h / cell) + 1):
                for column in range(row % 2, int(rect.w / cell) + 1, 2):
                    self.fill(FRect(rect.x + column * cell, rect.y + row * cell, cell, cell), (112, 114, 120))

    # Pictures and text

    def picture(self, image: Surface, rect: FRect) -> None:
        """Stretch a straight-alpha image over a rectangle."""
        box = self.box(rect)
        if box:
            self._put(
                Surface.blit, image if image.size == box.size else pygame.transform.smoothscale(image, box.size), box
            )

    def icon(self, name: str, centre: Point, color: Color = theme.MUTED, size: float = 14) -> None:
        image = theme.icon_image(name, self.whole(size), color)
        x, y = self.pixel(centre)
        self._put(Surface.blit, image, (round(x - image.width / 2), round(y - image.height / 2)))

    def width(self, text: str, size: float = theme.FONT_SIZE) -> float:
        return theme.text_width(text, self.whole(size)) / self.scale

    def text(
        self,
        text: str,
        rect: FRect,
        color: Color = theme.TEXT,
        align: Literal["left", "centre", "right"] = "left",
        size: float = theme.FONT_SIZE,
    ) -> None:
        """One line, centred from top to bottom."""
        box = self.box(rect)
        if not text or box.w < 4 or not rect.colliderect(self.scissor):
            return
        image = theme.text_image(text, self.whole(size), color, box.w + 1)
        spare = box.w - image.width
        x = box.x + {"left": 0, "centre": spare // 2, "right": spare}[align]
        self._put(Surface.blit, image, (x, box.y + (box.h - image.height) // 2 - int(self.scale) // 2))


def wrapped(text: str, room: float, size: int = theme.FONT_SIZE) -> list[str]:
    """Break text into lines: at spaces, or anywhere in Chinese and in long words."""
    lines: list[str] = []
    for paragraph in text.splitlines():
        line = ""
        for character in paragraph[:2000]:
            if line and theme.text_width(line + character, size) > room:
                head, _, tail = line.rpartition(" ") if character.isascii() else ("", "", "")
                lines.append(head or line)
                line = tail if head else ""
            line += character
        lines.append(line)
    return lines
