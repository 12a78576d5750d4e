"""Views that float over the panels, as pygame_gui windows."""

from collections.abc import Mapping
from typing import ClassVar

import pygame
from pygame import FRect, Rect, Surface
from pygame.event import Event
from pygame_gui.core import ObjectID, UIContainer
from pygame_gui.elements import UIWindow

from app.editor.kit.manager import Manager
from app.editor.kit.pointer import Action
from app.editor.kit.view import View


class Popup(View, UIWindow):  # type: ignore[misc]
    """Subclasses write `size` and `paint`. Call `open` on a new one."""

    STYLE: ClassVar[str | None] = None
    is_menu = False
    """A menu takes every key, and the press outside that closes it does nothing more."""

    def __init__(self, ui: Manager, anchor: FRect | None = None, *, beside: bool = False, title: str = "") -> None:
        """It opens under `anchor`, or beside it, or else in the middle of the window."""
        self.anchor, self.beside = anchor, beside
        self._fitted: object = None
        self._focus_before = ui.get_focus_set()
        UIWindow.__init__(self, Rect(0, 0, 120, 120), ui, title, object_id=ObjectID(None, self.STYLE))
        self.minimum_dimensions, self.bring_to_front_on_focused, self.is_blocking = (1, 1), False, self.modal
        container = self.get_container()
        assert isinstance(container, UIContainer)
        self.set_up(ui, container, transparent=True)

    def size(self) -> tuple[float, float]:
        """The size that it wants, title included. It gets less in a small window."""
        raise NotImplementedError

    def applies(self) -> bool:
        """It closes when this turns false, as when undo removes what it edits."""
        return True

    def selection_actions(self) -> Mapping[str, Action] | None:
        return {}

    def open(self) -> None:
        self.ui.finish_typing()
        self._focus_before = self.ui.get_focus_set()
        self.background.take_focus()
        self.repaint()
        self.ui.stale = True

    def close(self) -> None:
        """Close it, and the menus and pickers that were opened from it."""
        if not self.alive():
            return
        stack = self.window_stack.get_full_stack()
        for above in reversed(stack[stack.index(self) + 1 :]):
            if isinstance(above, Popup) and not above.modal:
                above.close()
        if self.ui.entry and self.focused:
            self.ui.entry.cancel()
        if self.focused or not self.ui.get_focus_set():
            self.ui.set_focus_set(self._focus_before)
        self.kill()
        self.ui.stale = True

    # Its place and its card

    def place(self, size: tuple[float, float], room: FRect) -> FRect:
        rect, anchor = FRect((0, 0), size), self.anchor
        if anchor is None:
            rect.center = room.center
        elif self.beside:
            rect.topleft = anchor.topright if anchor.right + rect.w <= room.right else (anchor.x - rect.w, anchor.y)
        else:
            above = anchor.bottom + rect.h > room.bottom and anchor.y - rect.h > room.y
            rect.topleft = anchor.x, anchor.y - rect.h - 2 if above else anchor.bottom + 2
        return rect.clamp(room)

    def repaint(self, *, everything: bool = False) -> None:
        ui = self.ui
        room, (width, height) = ui.bounds.inflate(-8, -8), self.size()
        box = ui.pixels(self.place((min(width, room.w), min(height, room.h)), room))
        if self._fitted != (box, ui.scale):
            self._fitted, ui.stale = (box, ui.scale), True
            self._fit(box)
        super().repaint(everything=everything)

    def _fit(self, box: Rect) -> None:
        # pygame_gui takes a third of a second to draw a large rounded window, so the card is painted here.
        self.drawable_shape = None
        outer = box.inflate(2 * self.shadow_width, 2 * self.shadow_width)
        self.set_position(outer.topleft)
        self.set_dimensions(outer.size)
        card = Surface(outer.size, pygame.SRCALPHA)
        inner, radius = box.move(-outer.x, -outer.y), self.shape_corner_radius[0]
        for reach in range(self.shadow_width * 3 // 4, 0, -1):
            alpha = round(200 * (1 - (reach + 1) / self.shadow_width) ** 2)
            ring = inner.inflate(2 * reach, 2 * reach).move(0, self.shadow_width // 4)
            pygame.draw.rect(card, (0, 0, 0, alpha), ring, 2 + self.shadow_width // 2, radius + reach)
        for name, width in (("dark_bg", 0), ("normal_border", int(self.ui.scale))):
            pygame.draw.rect(card, self.ui_theme.get_colour(name, self.combined_element_ids), inner, width, radius)
        self.image = card

    def rescale(self) -> None:
        """Take up the theme's new sizes."""
        self._fitted = None
        self.rebuild_from_changed_theme_data()

    # pygame_gui's hooks

    def _get_clamped_to_minimum_dimensions(
        self, dimensions: pygame.typing.Point, clamp_to_container: bool = False
    ) -> tuple[int, int]:
        """The card is kept inside the window, but its shadow may reach outside."""
        return int(dimensions[0]), int(dimensions[1])

    def _update_container_clip(self) -> None:
        pass

    def get_top_layer(self) -> int:
        return int(self.layer) + 20

    def hover_point(self, hover_x: float, hover_y: float) -> bool:
        return bool(self.rect.inflate(-2 * self.shadow_width, -2 * self.shadow_width).collidepoint(hover_x, hover_y))

    def get_focus_set(self) -> object:  # type: ignore[override]
        return self.background.get_focus_set()

    def update(self, time_delta: float) -> None:
        super().update(time_delta)
        if self.alive() and self.moved:
            self.dirty = self.ui.stale = True

    def process_event(self, event: Event) -> bool:
        if event.type == pygame.MOUSEWHEEL:
            return self.modal or self.hover_point(*self.ui.mouse_position)
        if event.type != pygame.KEYDOWN or not self.window_stack.is_window_at_top(self):
            return super().process_event(event)
        if event.key == pygame.K_ESCAPE:
            self.close()
            return True
        return self.key(event)
