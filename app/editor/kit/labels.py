"""Text that is only read: labels, headings, messages that can be selected, and tooltips. Also the progress bar."""

import html
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

import pygame
from pygame import FRect
from pygame.event import Event
from pygame_gui.core import ObjectID, UIContainer
from pygame_gui.elements import UILabel, UIProgressBar, UITextBox, UITooltip

from app.editor.kit import theme
from app.editor.kit.element import Widget
from app.editor.kit.keyboard import ENTER
from app.editor.kit.layout import cut_left, cut_top
from app.editor.kit.manager import Manager
from app.editor.kit.painter import Painter, wrapped

Paragraphs: TypeAlias = Sequence[tuple[str, theme.Color]]
_MOST_CHARACTERS = 6000
"""Laying out more than this takes pygame_gui a noticeable time."""


class _LabelLook(NamedTuple):
    text: str
    style: str
    size: str


class Label(Widget, UILabel):
    LAYER = 3

    def create(self, container: UIContainer) -> None:
        look = self.placement.look
        assert isinstance(look, _LabelLook)
        ids = ObjectID(look.size or None, look.style or None)
        UILabel.__init__(self, self.placement.box, look.text, self.ui, container, object_id=ids)

    def restyle(self) -> None:
        look = self.placement.look
        assert isinstance(look, _LabelLook)
        self.text, self.font = look.text, None
        self.use_style(look.style, look.size)
        self.rebuild_from_changed_theme_data()

    def hover_point(self, hover_x: float, hover_y: float) -> bool:
        return False


def label(
    p: Painter,
    text: str,
    rect: FRect,
    style: str = "",
    align: Literal["left", "centre", "right"] = "left",
    size: str = "",
    key: str = "",
) -> None:
    """One line. `style` and `size` are the theme's, such as `@muted` and `#small`.

    Give a `key` to a label whose text keeps changing, so that it stays one element.
    """
    pixels = p.whole(theme.font_size(size))
    if text := theme.elided(text, pixels, p.whole(rect.w) + 1):
        # The element is only as large as its text, so that it can be reused wherever that text is shown.
        width, height = (side / p.scale for side in theme.text_size(text, pixels))
        x = rect.x + (rect.w - width) * {"left": 0, "centre": 0.5, "right": 1}[align]
        place = FRect(x, rect.centery - height / 2 + 0.01, width, height)
        p.widget(Label, key, place, look=_LabelLook(text, style, size))


def heading(p: Painter, area: FRect, title: str) -> FRect:
    """Cut a panel's title bar off `area`, and return the part of it after the title."""
    bar = cut_top(area, theme.BAR)
    p.fill(bar, theme.HEADER)
    bar.inflate_ip(-8, 0)
    cut_left(bar, 6)
    label(p, title, cut_left(bar, p.width(title) + 2, 8))
    return bar


def _markup(paragraphs: Paragraphs) -> str:
    """pygame_gui reads HTML, so names, paths and messages are escaped."""
    parts, room = [], _MOST_CHARACTERS
    for text, color in paragraphs:
        if room > 0:
            shown = text if len(text) <= room else text[:room] + "..."
            lines = (html.escape(theme.printable(line)) for line in shown.split("\n"))
            parts.append(f'<font color="{theme.hex_of(color)}">{"<br>".join(lines)}</font>')
        room -= len(text)
    return "<br>".join(parts)


class TextView(Widget, UITextBox):
    """Wrapped text that can be scrolled, selected and copied."""

    POOLED = False

    def create(self, container: UIContainer) -> None:
        text, box = str(self.placement.look), self.placement.box
        UITextBox.__init__(self, text, box, self.ui, container=container, allow_split_dashes=False)

    def restyle(self) -> None:
        self.set_text(str(self.placement.look))

    def _build_scrollbar_for_oversized_text(self, *offsets: int) -> None:
        self.scroll_bar_width = round(10 * self.ui.scale)
        super()._build_scrollbar_for_oversized_text(*offsets)
        assert self.scroll_bar is not None and self.scroll_bar.button_container is not None
        # It would lie under the view's background, and take no clicks.
        for element in (self.scroll_bar, self.scroll_bar.button_container):
            element.starting_height = self.LAYER
            element.change_layer(self.layer)

    def process_event(self, event: Event) -> bool:
        bar = self.scroll_bar
        if event.type == pygame.MOUSEWHEEL and bar and self.hovered:
            bar.set_scroll_from_start_percentage(bar.start_percentage - event.precise_y * bar.visible_percentage / 4)
        elif (
            event.type == pygame.KEYDOWN
            and bar
            and self.is_focused
            and event.key in (pygame.K_PAGEUP, pygame.K_PAGEDOWN)
        ):
            pages = 1 if event.key == pygame.K_PAGEDOWN else -1
            bar.set_scroll_from_start_percentage(bar.start_percentage + pages * bar.visible_percentage)
        else:
            return not (event.type == pygame.KEYDOWN and event.key in ENTER) and super().process_event(event)
        self.redraw_from_text_block()
        return True

    def update(self, time_delta: float) -> None:
        super().update(time_delta)
        if self.selection_in_progress or (self.scroll_bar and self.scroll_bar.has_moved_recently):
            self.redraw_from_text_block()
            self.ui.stale = True


def text_view(p: Painter, key: str, rect: FRect, paragraphs: Paragraphs) -> None:
    if rect.w > 60 and rect.h > 16:
        p.widget(TextView, key, rect, look=_markup(paragraphs), focusable=True, cursor=pygame.SYSTEM_CURSOR_IBEAM)


class Tooltip(UITooltip):
    """Text under a rectangle: a tooltip, or the hints of a text entry."""

    def __init__(self, ui: Manager, anchor: FRect, paragraphs: Paragraphs) -> None:
        self.lines = [(line, color) for text, color in paragraphs for line in wrapped(text, 300)][:14]
        width = max(ui.width(line) for line, _ in self.lines) + 24
        super().__init__(_markup(self.lines), (0, 0), ui, wrap_width=round(width * ui.scale))
        room, under = ui.pixels(ui.bounds.inflate(-8, -8)), ui.pixels(anchor.inflate(0, 4))
        place = pygame.Rect(under.bottomleft, self.rect.size)
        if place.bottom > room.bottom:
            place.bottom = under.top
        self.set_position(place.clamp(room).topleft)
        ui.stale = True


class ProgressBar(Widget, UIProgressBar):
    POOLED = False

    def create(self, container: UIContainer) -> None:
        UIProgressBar.__init__(self, self.placement.box, self.ui, container)
        self.restyle()

    def restyle(self) -> None:
        assert isinstance(self.placement.look, float)
        self.set_current_progress(self.placement.look)
        self.rebuild()

    def status_text(self) -> str:
        return ""


def progress_bar(p: Painter, key: str, rect: FRect, share: float) -> None:
    p.widget(ProgressBar, key, rect, look=round(float(min(share, 1)), 2))
