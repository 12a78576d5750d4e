"""What the window shows: panels, popups, the text entry and the tooltip."""

import contextlib
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

import pygame
from pygame import FRect, Rect, Surface, Vector2
from pygame_gui import UIManager

from app.editor.kit import theme
from app.editor.kit.entry import Entry
from app.editor.kit.panel import Bubble, Panel, Popup
from app.editor.kit.spots import Drag, Pointer, Spot, Typed

if TYPE_CHECKING:
    from app.editor.kit.ui import Ui

TIP_DELAY = 0.55
LAG = 0.1
"""How long a drag lets the other panels wait, so that the stage and the simulation have the time."""


@dataclass
class Press:
    panel: Panel
    spot: Spot
    pointer: Pointer
    button: int
    moved: bool = False
    drag: Drag | None = None


class Screen:
    """The half of `Ui` that handles no events."""

    def __init__(self, report: Callable[[str], None]) -> None:
        """`report` gets refused edits."""
        self.report = report
        self.clock: Callable[[], float] = time.monotonic
        self.scale = 1.0
        self.bounds = FRect(0, 0, 1, 1)
        self.manager = UIManager((1, 1), theme.gui_theme(1.0), enable_live_theme_updates=False)
        self.panels: list[Panel] = []
        self.popups: list[Popup] = []
        self.focus: Panel | None = None
        self.entry: Entry | None = None
        self.pointer = Pointer(Vector2(-1, -1))
        self.tooltip: Bubble | None = None
        self._press: Press | None = None
        self._rested: float | None = None
        self._drawn = 0.0
        self.stale = True
        """Whether the whole window must be drawn again."""
        self.damaged: dict[Panel, Rect] = {}
        """Otherwise, the parts of it that must."""
        self.touched = False
        """Whether a panel has painted straight on it."""
        self._surface: Surface | None = None
        self._cursor: int | None = None
        self.input_method = False
        """Whether one has been seen composing text."""
        self.listen_for_shortcuts()

    def resize(self, size: tuple[int, int], scale: float) -> None:
        self.finish_typing()
        if scale != self.scale:
            self.scale = scale
            self.manager = UIManager(size, theme.gui_theme(scale), enable_live_theme_updates=False)
        self.manager.set_window_resolution(size)
        self.bounds = FRect(0, 0, size[0] / scale, size[1] / scale)
        self.invalidate()

    def width(self, text: str, size: float = theme.FONT_SIZE) -> float:
        return theme.text_width(text, round(size * self.scale)) / self.scale

    def invalidate(self) -> None:
        self.stale = True
        self.mark_dirty()

    def mark_dirty(self) -> None:
        for panel in (*self.panels, *self.popups):
            panel.dirty = True

    # Popups and typing

    def open(self, popup: Popup) -> None:
        popup.layer = 10 + len(self.popups)
        self.popups.append(popup)
        self.invalidate()

    def close(self, popup: Popup) -> None:
        """Close it, and the menus and pickers that were opened from it."""
        if popup in self.popups:
            above = self.popups[self.popups.index(popup) + 1 :]
            for gone in (popup, *(other for other in above if not other.modal)):
                if self.entry and self.entry.panel is gone:
                    self.entry.close()
                self.popups.remove(gone)
                gone.discard()
            self.invalidate()

    def type_in(self, panel: Panel, key: str, typed: Typed | None = None) -> None:
        """Start typing over a spot, scrolling to it first."""
        self.finish_typing()
        panel.repaint()
        spot = panel.find(key)
        if spot and spot.visible != spot.rect:
            panel.reveal(spot.rect)
            panel.repaint()
            spot = panel.find(key)
        if spot and (typed := typed or (spot.typed() if spot.typed else None)):
            self.entry = Entry(cast("Ui", self), panel, key, spot.rect, typed)

    def type_next(self, panel: Panel, key: str, step: int) -> None:
        if panel in self.panels or (isinstance(panel, Popup) and panel in self.popups and panel.alive()):
            panel.repaint()
            keys = [spot.key for spot in panel.spots if spot.typed]
            if key in keys:
                self.type_in(panel, keys[(keys.index(key) + step) % len(keys)])

    def finish_typing(self) -> None:
        entry = self.entry
        if entry and not entry.commit():
            self.report(entry.error)
            entry.close()

    def listen_for_shortcuts(self) -> None:
        """Text input stays on, so nothing typed just after a click is lost, unless it would swallow letter keys."""
        if self.input_method:
            pygame.key.stop_text_input()
        # A closed entry leaves key repeat off.
        pygame.key.set_repeat(400, 35)

    def selection_actions(self) -> Mapping[str, Callable[[], object]] | None:
        """Those of the topmost popup that is not a menu, or else of the panel that has the focus."""
        panel = next((popup for popup in reversed(self.popups) if not popup.swallows), self.focus)
        return panel.selection_actions() if panel else None

    # Finding spots

    def panel_at(self, at: Vector2) -> Panel | None:
        for panel in reversed((*self.panels, *self.popups)):
            if panel.rect.collidepoint(at):
                return panel
            if isinstance(panel, Popup) and panel.modal:
                break
        return None

    def _spot(self, wanted: Callable[[Spot], object]) -> Spot | None:
        panel, at = self.panel_at(self.pointer.at), self.pointer.at
        spots = reversed(panel.spots) if panel else ()
        return next((spot for spot in spots if spot.visible.collidepoint(at) and wanted(spot)), None)

    def hover_in(self, panel: Panel) -> Vector2 | None:
        return self.pointer.at if not self.dragging and self.panel_at(self.pointer.at) is panel else None

    @property
    def active_key(self) -> str:
        return self._press.spot.key if self._press else ""

    @property
    def dragging(self) -> bool:
        return self._press is not None and self._press.moved

    @property
    def busy(self) -> bool:
        """Whether the user is in the middle of something that must not be interrupted."""
        return bool(self._press or self.entry or any(popup.modal for popup in self.popups))

    # Painting

    @property
    def waiting(self) -> bool:
        """Whether a caret is blinking or a tooltip is due."""
        return self.entry is not None or self._rested is not None

    def refresh(self, window: Surface | None = None) -> None:
        for popup in list(self.popups):
            if not popup.alive():
                self.close(popup)
        waiting = self._left_waiting()
        for panel in (*self.panels, *self.popups, self.tooltip, self.entry.bubble if self.entry else None):
            if panel and panel.dirty and panel not in waiting:
                panel.repaint(None if panel in self.damaged else window)
            elif panel and panel.behind:
                panel.catch_up(None if panel in self.damaged else window)

    def _left_waiting(self) -> list[Panel]:
        """In a drag, the panels that are not urgent, and that it is not in, take turns."""
        if not (self._press and self._press.moved):
            return []
        others = [p for p in self.panels if p.dirty and not p.urgent and p is not self._press.panel and p.in_place]
        others.sort(key=lambda panel: panel.painted)
        return others[1:] if others and self.clock() - others[0].painted >= LAG else others

    def draw(self, surface: Surface) -> bool:
        """Paint the window. False if nothing had changed."""
        now = self.clock()
        if self._rested is not None and now - self._rested > TIP_DELAY:
            self._rested = None
            if not self._press and not self.entry and (spot := self._spot(lambda spot: spot.tip)):
                under = FRect(self.pointer.at - (0, 8), (1, 26))
                self.tooltip = Bubble(cast("Ui", self), under, [(spot.tip, theme.TEXT)])
        bare = not (self.stale or self.entry or self.popups or self.tooltip) and surface is self._surface
        self.refresh(surface if bare and surface.get_bitsize() == 32 else None)
        whole = self.stale or self.entry or surface is not self._surface
        changed, self.touched = bool(whole or self.damaged or self.touched), False
        if changed:
            self._show_cursor()
        if not whole and not self.damaged:
            return changed
        for panel in self.panels if whole or not bare else ():
            if panel.bypassed:
                panel.repaint()
        self.manager.update(min(now - self._drawn, 0.1))
        self.manager.ui_group.update_visibility()  # type: ignore[no-untyped-call]
        if whole:
            surface.fill(theme.WINDOW)
        for part in [None] if whole else self.damaged.values():
            surface.set_clip(part)
            self.manager.draw_ui(surface)
        surface.set_clip(None)
        self.stale, self.damaged, self._drawn, self._surface = False, {}, now, surface
        return True

    def _show_cursor(self) -> None:
        spot = self._press.spot if self._press else self._spot(lambda spot: spot.pressable)
        cursor = spot.cursor if spot and spot.cursor is not None else pygame.SYSTEM_CURSOR_ARROW
        if cursor != self._cursor:
            self._cursor = cursor
            # Some video drivers have no system cursors.
            with contextlib.suppress(pygame.error):
                self.manager.set_active_cursor(pygame.Cursor(cursor))
