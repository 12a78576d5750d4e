"""A rectangle of the window that paints itself when something has changed."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

import pygame
from pygame import FRect, Rect, Surface
from pygame.event import Event
from pygame_gui.core import UIElement

from app.editor.kit import theme
from app.editor.kit.painter import Painter, wrapped
from app.editor.kit.spots import Spot

if TYPE_CHECKING:
    from app.editor.kit.ui import Ui


class Panel:
    """Subclasses write `paint`. A panel is one pygame_gui element, however much it shows."""

    shadow = 0
    """How far its picture reaches beyond its rectangle."""
    takes_focus = True
    urgent = False
    """Whether it keeps up with every move of a drag in another panel."""

    def __init__(self, ui: "Ui") -> None:
        self.ui = ui
        self.rect = FRect()
        self.spots: list[Spot] = []
        self.dirty = True
        self.behind = False
        """Whether only its moving parts are out of date."""
        self.bypassed = False
        """Whether it has painted straight on the window since it last painted its own picture."""
        self.painted = 0.0
        self.layer = 1
        self._element: UIElement | None = None

    def paint(self, p: Painter) -> None:
        raise NotImplementedError

    def follow(self, p: Painter) -> None:
        """Paint the moving parts over the last painting, whose spots stay."""
        self.paint(p)

    def key(self, event: Event) -> bool:
        """Take a key press before the shortcuts do. It is offered to the topmost popup."""
        return False

    def selection_actions(self) -> Mapping[str, Callable[[], object]] | None:
        """What commands such as `edit.delete` do to the things selected inside this panel, while it has the focus.

        A command that is left out is disabled. None means that the commands act on the selected nodes.
        """
        return None

    def reveal(self, rect: FRect) -> None:
        """Scroll a part into view, if the panel scrolls."""

    def find(self, key: str) -> Spot | None:
        return next((spot for spot in reversed(self.spots) if spot.key == key), None)

    def _extent(self) -> tuple[FRect, Rect]:
        """Its picture's place, in units and in pixels."""
        area = self.rect.inflate(2 * self.shadow, 2 * self.shadow)
        left, top, right, bottom = (round(side * self.ui.scale) for side in (*area.topleft, *area.bottomright))
        return area, Rect(left, top, max(right - left, 1), max(bottom - top, 1))

    @property
    def in_place(self) -> bool:
        """Whether its last painting lies where it does now."""
        element = self._element
        return element is not None and element.rect == self._extent()[1] and element.ui_manager is self.ui.manager

    def repaint(self, window: Surface | None = None) -> None:
        """Given a window on which nothing floats, it paints straight there, which saves a copy."""
        self.bypassed = False
        painter = self._painter(window)
        self.dirty, self.painted = False, self.ui.clock()
        self.paint(painter)
        self.spots = painter.spots

    def catch_up(self, window: Surface | None = None) -> None:
        intact = self.in_place and (window or not self.bypassed)
        self.follow(self._painter(window)) if intact else self.repaint(window)

    def _painter(self, window: Surface | None) -> Painter:
        ui, element, (area, box) = self.ui, self._element, self._extent()
        if element is None or not self.in_place:
            self.discard()
            element = self._element = UIElement(box, ui.manager, None, starting_height=self.layer, layer_thickness=1)
            element.image = Surface(box.size, pygame.SRCALPHA if self.shadow else 0, 32)
            element.blendmode = pygame.BLEND_PREMULTIPLIED if self.shadow else 0
            window = None
        if window and window.get_rect().contains(box):
            surface, self.bypassed, ui.touched = window.subsurface(box), True, True
        else:
            assert element.image is not None
            surface, ui.damaged[self] = element.image, box
            surface.set_clip(None)
        painter = Painter(surface, box.topleft, ui.scale, area)
        painter.pointer, painter.active = ui.hover_in(self), ui.active_key
        self.behind = False
        return painter

    def discard(self) -> None:
        if self._element is not None:
            self.ui.stale = True
            self._element.kill()  # type: ignore[no-untyped-call]
            self._element = None


class Popup(Panel):
    """A card over the panels. Subclasses write `size` and `content`."""

    shadow = 8
    takes_focus = False
    modal = False
    """Whether it stays, and blocks everything else, when the pointer is pressed outside it."""
    swallows = False
    """Whether the press outside that closes it does nothing more."""

    def __init__(self, ui: "Ui", anchor: FRect | None = None, *, beside: bool = False) -> None:
        """It opens under `anchor`, or beside it, or in the middle of the window."""
        super().__init__(ui)
        self.anchor, self.beside = anchor, beside

    def size(self) -> tuple[float, float]:
        raise NotImplementedError

    def content(self, p: Painter) -> None:
        raise NotImplementedError

    def alive(self) -> bool:
        """It closes when this turns false, as when undo removes what it edits."""
        return True

    def selection_actions(self) -> Mapping[str, Callable[[], object]] | None:
        return {}

    def dismissed(self) -> None:
        """Escape, or a press outside, is closing it."""

    def close(self) -> None:
        self.ui.close(self)

    def repaint(self, window: Surface | None = None) -> None:
        room, anchor = self.ui.bounds.inflate(-8, -8), self.anchor
        width, height = self.size()
        rect = FRect(0, 0, min(width, room.w), min(height, room.h))
        if anchor is None:
            rect.center = room.center
        elif self.beside:
            rect.topleft = anchor.topright if anchor.right + rect.w <= room.right else (anchor.x - rect.w, anchor.y)
        else:
            above = anchor.bottom + rect.h > room.bottom and anchor.y - rect.h > room.y
            rect.topleft = anchor.x, anchor.y - rect.h - 2 if above else anchor.bottom + 2
        rect.clamp_ip(room)
        self.rect = FRect(round(rect.x), round(rect.y), rect.w, rect.h)
        super().repaint()

    def paint(self, p: Painter) -> None:
        p.surface.fill((0, 0, 0, 0))
        for reach in range(self.shadow - 2, 0, -1):
            box = p.box(self.rect.inflate(2 * reach, 2 * reach).move(0, 2))
            alpha = 3 * (self.shadow - 1 - reach) ** 2
            pygame.draw.rect(p.surface, (0, 0, 0, alpha), box, border_radius=round((6 + reach) * p.scale))
        p.fill(self.rect, theme.HEADER, 6)
        p.border(self.rect, theme.LINE, 6)
        with p.clipped(self.rect):
            self.content(p)


class Bubble(Popup):
    """Text that the pointer passes through: a tooltip, or a hint under a text entry."""

    _LINE = 19

    def __init__(self, ui: "Ui", anchor: FRect, parts: list[tuple[str, theme.Color]]) -> None:
        super().__init__(ui, anchor)
        self.layer = 100
        self.lines = [(line, color) for text, color in parts for line in wrapped(text, 300)]

    def size(self) -> tuple[float, float]:
        return max(self.ui.width(line) for line, _ in self.lines) + 20, len(self.lines) * self._LINE + 10

    def content(self, p: Painter) -> None:
        for index, (line, color) in enumerate(self.lines):
            p.text(line, FRect(self.rect.x + 9, self.rect.y + 5 + index * self._LINE, self.rect.w, self._LINE), color)
