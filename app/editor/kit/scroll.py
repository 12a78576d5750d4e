"""Vertical scrolling, with pygame_gui's scroll bar."""

from collections.abc import Hashable

import pygame
from pygame import FRect
from pygame.event import Event
from pygame_gui.core import UIContainer
from pygame_gui.elements import UIVerticalScrollBar

from app.editor.kit import theme
from app.editor.kit.element import Widget
from app.editor.kit.keyboard import stepped
from app.editor.kit.painter import Painter
from app.editor.kit.placement import Placement

_WIDTH, _SHORTEST_THUMB = 10, 28


class Scroll:
    """The scrolling of one area. Only the widgets that are in view exist as elements."""

    def __init__(self) -> None:
        self.offset = 0.0
        self.view = FRect()
        self.height = 0.0

    def begin(self, p: Painter, key: str, view: FRect) -> float:
        """Declare the area, and return where its content starts."""
        self.view = view.copy()
        self.move_to(self.offset)
        p.region(key, view, wheel=lambda _, turn: self.move_to(self.offset - turn.y * 2 * theme.ROW))
        p.scroll = self
        return view.y - self.offset

    def end(self, p: Painter, key: str, bottom: float) -> bool:
        """Add the bar, given where the content ended. True if the content shrank, and must be painted again."""
        view, before, p.scroll = self.view, self.offset, None
        self.height = bottom - view.y + self.offset
        self.move_to(self.offset)
        if self.height > view.h > _SHORTEST_THUMB:
            p.widget(ScrollBar, f"{key}:bar", FRect(view.right - _WIDTH, view.y, _WIDTH, view.h), look=self)
        return self.offset != before

    def move_to(self, offset: float) -> None:
        self.offset = round(max(min(offset, self.height - self.view.h), 0))

    def key(self, event: Event) -> bool:
        """Follow an arrow or a paging key, for an area with nothing to select."""
        rows = stepped(event, round(self.offset / theme.ROW), round(self.height / theme.ROW) + 1)
        if rows is not None:
            self.move_to(rows * theme.ROW)
        return rows is not None

    def reveal(self, rect: FRect) -> None:
        self.move_to(self.offset + max(rect.bottom + 4 - self.view.bottom, 0) + min(rect.y - 4 - self.view.y, 0))


class ScrollBar(Widget, UIVerticalScrollBar):
    """It adds paging by a click on the track. The wheel is left to the scrolled area."""

    LAYER = 5

    @property
    def scroll(self) -> Scroll:
        assert isinstance(self.placement.look, Scroll)
        return self.placement.look

    @classmethod
    def appearance_of(cls, placement: Placement) -> Hashable:
        return cls, placement.box.size

    def create(self, container: UIContainer) -> None:
        UIVerticalScrollBar.__init__(self, self.placement.box, self._thumb_share(), self.ui, container)
        assert self.button_container is not None and self.sliding_button is not None
        self.button_container.starting_height = self.LAYER
        self.button_container.change_layer(self.layer)
        self.sliding_button.set_hold_range((10_000, 10_000))
        self._show_offset()

    def restyle(self) -> None:
        self.rebuild()
        self.visible_percentage = 0

    def follow(self, placement: Placement) -> None:
        super().follow(placement)
        assert self.sliding_button is not None
        if (share := self._thumb_share()) != self.visible_percentage:
            self.set_visible_percentage(share)
            self.sliding_button.rebuild()
            self.sliding_button.set_hold_range((10_000, 10_000))
        if not self.sliding_button.held:
            self._show_offset()

    def _thumb_share(self) -> float:
        return max(self.scroll.view.h / self.scroll.height, _SHORTEST_THUMB / self.scroll.view.h)

    def _show_offset(self) -> None:
        travel = self.scroll.offset / (self.scroll.height - self.scroll.view.h)
        self.set_scroll_from_start_percentage(travel * (1 - self.visible_percentage))

    def park(self) -> None:
        # Its thumb is an element of its own, which killing would destroy.
        self.hide()

    def unpark(self, container: UIContainer) -> None:
        self.show()

    def process_event(self, event: Event) -> bool:
        if event.type != pygame.MOUSEBUTTONDOWN or event.button != pygame.BUTTON_LEFT:
            return False
        if not self.hover_point(*event.pos):
            return False
        assert self.sliding_button is not None
        pages = 1 if event.pos[1] > self.sliding_button.rect.centery else -1
        self.scroll.move_to(self.scroll.offset + pages * (self.scroll.view.h - theme.ROW))
        return True

    def update(self, time_delta: float) -> None:
        super().update(time_delta)
        if self.visible and self.sliding_button and self.sliding_button.held:
            travel = self.scroll_position / max(self.scrollable_height - self.sliding_button.rect.h, 1)
            self.scroll.move_to(travel * (self.scroll.height - self.scroll.view.h))
            self.owner.dirty = True
