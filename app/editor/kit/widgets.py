"""Buttons, switches and boxes. Each paints itself and declares its spot."""

from collections.abc import Callable
from typing import Any

import pygame
from pygame import FRect, Vector2

from app.editor.kit import theme
from app.editor.kit.painter import Painter
from app.editor.kit.spots import Drag, Pointer, Typed
from app.editor.kit.theme import Color

Action = Callable[[], object]


def cut_left(rect: FRect, width: float, gap: float = 0) -> FRect:
    """Take a strip off a rectangle's left side, and return the strip."""
    strip = FRect(rect.x, rect.y, min(width, max(rect.w, 0)), rect.h)
    rect.update(strip.right + gap, rect.y, max(rect.w - strip.w - gap, 0), rect.h)
    return strip


def cut_right(rect: FRect, width: float, gap: float = 0) -> FRect:
    width = min(width, max(rect.w, 0))
    strip = FRect(rect.right - width, rect.y, width, rect.h)
    rect.w = max(rect.w - width - gap, 0)
    return strip


def cut_top(rect: FRect, height: float, gap: float = 0) -> FRect:
    strip = FRect(rect.x, rect.y, rect.w, min(height, max(rect.h, 0)))
    rect.update(rect.x, strip.bottom + gap, rect.w, max(rect.h - strip.h - gap, 0))
    return strip


def cut_bottom(rect: FRect, height: float, gap: float = 0) -> FRect:
    strip = FRect(rect.x, rect.bottom - height, rect.w, height)
    rect.h = max(rect.h - height - gap, 0)
    return strip


def columns(rect: FRect, count: int, gap: float = 4) -> list[FRect]:
    width = (rect.w - gap * (count - 1)) / count
    return [FRect(rect.x + index * (width + gap), rect.y, width, rect.h) for index in range(count)]


def around(centre: Vector2 | tuple[float, float], radius: float) -> FRect:
    return FRect(centre[0] - radius, centre[1] - radius, 2 * radius, 2 * radius)


def button(p: Painter, key: str, rect: FRect, label: str, action: Action, *, primary: bool = False) -> None:
    lit = p.spot(key, rect, click=lambda _: action())
    color = theme.PRIMARY if primary else theme.RAISED
    p.fill(rect, theme.mix(color, theme.WHITE, 0.1) if lit else color, theme.RADIUS)
    p.text(label, rect.inflate(-8, 0), theme.WHITE if primary else theme.TEXT, "centre")


def icon_button(
    p: Painter,
    key: str,
    rect: FRect,
    icon: str,
    action: Action,
    tip: str,
    *,
    on: bool = False,
    tint: Color | None = None,
) -> None:
    if rect.w < 12:
        return
    lit = p.spot(key, rect, click=lambda _: action(), tip=tip)
    if on or lit:
        side = min(rect.w, rect.h) - 2
        color = theme.mix(theme.HEADER, tint, 0.3) if tint else theme.SELECTED
        p.fill(around(rect.center, side / 2), color if on else theme.RAISED, theme.RADIUS)
    p.icon(icon, rect.center, tint or (theme.WHITE if on or lit else theme.MUTED), 15 if rect.w > 22 else 13)


def checkbox(p: Painter, key: str, rect: FRect, on: bool, action: Action, tip: str = "") -> None:
    lit = p.spot(key, rect, click=lambda _: action(), tip=tip)
    box = FRect(rect.x, rect.centery - 8, 16, 16)
    p.fill(box, theme.PRIMARY if on else theme.WELL, 3)
    if lit or not on:
        p.border(box, theme.ACCENT if lit else theme.LINE, 3)
    if on:
        p.icon("check", box.center, theme.WHITE, 12)


def switch(p: Painter, key: str, rect: FRect, on: bool, action: Action, tip: str = "") -> None:
    lit = p.spot(key, rect, click=lambda _: action(), tip=tip)
    track = FRect(rect.centerx - 12, rect.centery - 7, 24, 14)
    p.fill(track, theme.PRIMARY if on else theme.LINE, 7)
    knob = (track.right - 7.5 if on else track.x + 6.5, track.centery - 0.5)
    p.dot(knob, 5, theme.WHITE if on or lit else theme.MUTED)


def well(p: Painter, rect: FRect, lit: bool) -> None:
    """The sunken background of a value."""
    p.fill(rect, theme.WELL, theme.RADIUS)
    if lit:
        p.border(rect, theme.LINE, theme.RADIUS)


def text_box(
    p: Painter, key: str, rect: FRect, typed: Typed, hint: str = "", color: Color = theme.TEXT, **handlers: Any
) -> None:
    well(p, rect, p.spot(key, rect, typed=lambda: typed, cursor=pygame.SYSTEM_CURSOR_IBEAM, **handlers))
    p.text(typed.text or hint, rect.inflate(-12, 0), color if typed.text else theme.FAINT)


def dropdown(p: Painter, key: str, rect: FRect, label: str, action: Action, color: Color = theme.TEXT) -> None:
    lit = p.spot(key, rect, click=lambda _: action())
    p.fill(rect, theme.LINE if lit else theme.RAISED, theme.RADIUS)
    p.text(label, FRect(rect.x + 7, rect.y, rect.w - 26, rect.h), color)
    p.icon("chevron-down", (rect.right - 11, rect.centery), theme.MUTED, 12)


def heading(p: Painter, area: FRect, title: str) -> FRect:
    """Cut a panel's title bar off `area`, and return the part of it after the title."""
    bar = cut_top(area, theme.BAR)
    p.fill(bar, theme.HEADER)
    bar.inflate_ip(-8, 0)
    cut_left(bar, 6)
    p.text(title, cut_left(bar, p.width(title) + 2, 8))
    return bar


def marquee(p: Painter, box: FRect | None) -> None:
    if box is not None:
        p.wash(box, theme.ACCENT, 36)
        p.border(box, theme.ACCENT)


class Scroll:
    """The vertical scrolling of one area."""

    def __init__(self) -> None:
        self.offset = 0.0
        self.view = FRect()
        self.height = 0.0

    def begin(self, p: Painter, key: str, view: FRect) -> float:
        """Declare the area, and return where its content starts."""
        self.view = view.copy()
        self.move_to(self.offset)
        p.spot(key, view, wheel=lambda _, turn: self.move_to(self.offset - turn.y * 2 * theme.ROW))
        return view.y - self.offset

    def end(self, p: Painter, key: str, bottom: float) -> bool:
        """Draw the bar, given where the content ended. True if the content shrank, and must be painted again."""
        view, before = self.view, self.offset
        self.height = bottom - view.y + self.offset
        self.move_to(self.offset)
        if self.height > view.h > 0:
            length = max(view.h * view.h / self.height, 24)
            ratio = max(view.h - length, 1) / (self.height - view.h)

            def drag(press: Pointer) -> Drag:
                start = self.offset
                return Drag(lambda now: self.move_to(start + (now.at.y - press.at.y) / ratio))

            thumb = FRect(view.right - 7, view.y + self.offset * ratio, 7, length)
            lit = p.spot(f"{key}:bar", thumb, drag=drag)
            p.fill(thumb.inflate(-3, -4), theme.FAINT if lit else theme.LINE, 2)
        return self.offset != before

    def move_to(self, offset: float) -> None:
        self.offset = round(max(min(offset, self.height - self.view.h), 0))

    def reveal(self, rect: FRect) -> None:
        self.move_to(self.offset + max(rect.bottom + 4 - self.view.bottom, 0) + min(rect.y - 4 - self.view.y, 0))
