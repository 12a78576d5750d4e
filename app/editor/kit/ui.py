"""Routes the pointer and the keyboard to panels and their spots, and paints what has changed."""

import contextlib
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import pygame
from pygame import FRect, Surface, Vector2
from pygame.event import Event
from pygame_gui import UIManager

from app.editor.kit import theme
from app.editor.kit.entry import Entry
from app.editor.kit.panel import Bubble, Panel, Popup
from app.editor.kit.spots import Drag, Pointer, Spot, Typed
from app.errors import EmberstageError

DRAG_DISTANCE = 3
DOUBLE_CLICK = 0.4
TIP_DELAY = 0.55
_POINTER_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)


class Steps(Protocol):
    """The undo history, which is told when each gesture starts and ends."""

    def begin(self) -> None: ...
    def commit(self) -> None: ...
    def rollback(self) -> None: ...


@dataclass
class _Press:
    panel: Panel
    spot: Spot
    pointer: Pointer
    button: int
    moved: bool = False
    drag: Drag | None = None


class Ui:
    def __init__(self, steps: Steps, shortcut: Callable[[Event, bool], None], report: Callable[[str], None]) -> None:
        """`shortcut` gets unclaimed key presses, and whether each is a repeat. `report` gets refused edits."""
        self.steps, self.shortcut, self.report = steps, shortcut, report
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
        self._press: _Press | None = None
        self._last_click = ("", Vector2(), 0.0)
        self._held: set[int] = set()
        self._rested: float | None = None
        self._drawn = 0.0
        self._stale = True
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
        self._stale = True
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
            self.entry = Entry(self, panel, key, spot.rect, typed)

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

    # Events

    def handle(self, event: Event) -> None:
        try:
            self._route(event)
        except EmberstageError as error:
            self.report(str(error))
        if event.type != pygame.MOUSEMOTION or self._press or self.entry:
            self.invalidate()

    def _route(self, event: Event) -> None:
        if event.type in _POINTER_EVENTS:
            self._point(Vector2(event.pos) / self.scale, rest=event.type == pygame.MOUSEMOTION)
            if self.entry and (event.type != pygame.MOUSEBUTTONDOWN or self.entry.rect.collidepoint(self.pointer.at)):
                self.entry.handle(event)
                if event.type == pygame.MOUSEBUTTONDOWN:
                    return
        match event.type:
            case pygame.MOUSEMOTION:
                self._move()
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT and not self._press:
                self._down(event.button)
            case pygame.MOUSEBUTTONUP if self._press and self._press.button == event.button:
                self._up(self._press)
            case pygame.MOUSEWHEEL if not self._press:
                self.finish_typing()
                self._point(self.pointer.at, rest=False)
                if (spot := self._spot(lambda spot: spot.wheel)) and spot.wheel:
                    spot.wheel(self.pointer, Vector2(event.precise_x, event.precise_y))
            case pygame.KEYDOWN | pygame.KEYUP:
                self._key(event)
            case pygame.TEXTINPUT | pygame.TEXTEDITING:
                self.input_method |= event.type == pygame.TEXTEDITING and bool(event.text)
                if self.entry:
                    self.entry.handle(event)
                else:
                    self.listen_for_shortcuts()
            case pygame.WINDOWLEAVE if not self._press:
                self._point(Vector2(-1, -1), rest=False)
            case pygame.WINDOWFOCUSLOST:
                self.cancel()
                self.release_keys()

    def release_keys(self) -> None:
        """Forget held keys, whose release another window will get."""
        self._held.clear()
        self.pointer = Pointer(self.pointer.at)

    def _point(self, at: Vector2, *, rest: bool) -> None:
        for panel in (self.panel_at(self.pointer.at), self.panel_at(at)):
            if panel:
                panel.dirty = True
        self.pointer = Pointer(at, self.pointer.mods)
        self._rested = self.clock() if rest else None
        if self.tooltip:
            self.tooltip.discard()
            self.tooltip, self._stale = None, True

    def _down(self, button: int) -> None:
        self.finish_typing()
        pointer, panel = self.pointer, self.panel_at(self.pointer.at)
        swallowed = False
        while self.popups and self.popups[-1] is not panel and not self.popups[-1].modal:
            swallowed = self.popups[-1].swallows and not isinstance(panel, Popup)
            self._dismiss()
        if swallowed or panel is None:
            return
        if not isinstance(panel, Popup):
            self.focus = panel
        # An earlier event of this turn may have moved its spots.
        panel.repaint()
        if button == pygame.BUTTON_RIGHT:
            if (spot := self._spot(lambda spot: spot.context)) and spot.context:
                spot.context(pointer)
        elif spot := self._spot(lambda spot: spot.pan if button == pygame.BUTTON_MIDDLE else spot.pressable):
            key, at, when = self._last_click
            again = key == spot.key and at.distance_to(pointer.at) < 5 and self.clock() - when < DOUBLE_CLICK
            self._last_click = ("" if again else spot.key, pointer.at, self.clock())
            if again and spot.double and button == pygame.BUTTON_LEFT:
                spot.double(pointer)
                return
            self.steps.begin()
            self._press = _Press(panel, spot, pointer, button)
            if spot.press and button == pygame.BUTTON_LEFT:
                spot.press(pointer)

    def _move(self) -> None:
        press = self._press
        if press is None:
            return
        start = press.spot.pan if press.button == pygame.BUTTON_MIDDLE else press.spot.drag
        if start and not press.moved and press.pointer.at.distance_to(self.pointer.at) >= DRAG_DISTANCE:
            press.moved, self._last_click = True, ("", Vector2(), 0.0)
            press.drag = start(press.pointer)
        if press.drag:
            press.drag.move(self.pointer)

    def _up(self, press: _Press) -> None:
        self._press = None
        try:
            if press.drag and press.drag.drop:
                press.drag.drop(self.pointer)
        finally:
            if press.drag and press.drag.end:
                press.drag.end()
            self.steps.commit()
        if not press.moved and press.button == pygame.BUTTON_LEFT and press.spot.rect.collidepoint(self.pointer.at):
            if press.spot.click:
                press.spot.click(self.pointer)
            elif press.spot.typed:
                self.type_in(press.panel, press.spot.key)

    def cancel(self) -> None:
        """Abandon the pointer's gesture, and take back its edits."""
        press, self._press = self._press, None
        if press:
            self.steps.rollback()
            if press.drag and press.drag.end:
                press.drag.end()

    def _dismiss(self) -> None:
        popup = self.popups[-1]
        self.close(popup)
        popup.dismissed()

    def _key(self, event: Event) -> None:
        self.pointer = Pointer(self.pointer.at, event.mod)
        self._point(self.pointer.at, rest=False)
        down = event.type == pygame.KEYDOWN
        repeat = event.key in self._held
        self._held = self._held | {event.key} if down else self._held - {event.key}
        if self.entry:
            self.entry.handle(event)
        elif self._press:
            if down and event.key == pygame.K_ESCAPE:
                self.cancel()
            self._move()
        elif not down:
            self.steps.commit()
        elif self.popups and event.key == pygame.K_ESCAPE:
            self._dismiss()
        elif self.popups:
            if not self.popups[-1].key(event) and not any(popup.modal or popup.swallows for popup in self.popups):
                self.shortcut(event, repeat)
        elif repeat or not (self.focus and self.focus.key(event)):
            self.shortcut(event, repeat)

    # Painting

    @property
    def waiting(self) -> bool:
        """Whether a caret is blinking or a tooltip is due."""
        return self.entry is not None or self._rested is not None

    def refresh(self) -> None:
        for popup in list(self.popups):
            if not popup.alive():
                self.close(popup)
        for panel in (*self.panels, *self.popups, self.tooltip, self.entry.bubble if self.entry else None):
            if panel and panel.dirty:
                self._stale = True
                panel.repaint()

    def draw(self, surface: Surface) -> bool:
        """Paint the window. False if nothing had changed."""
        now = self.clock()
        if self._rested is not None and now - self._rested > TIP_DELAY:
            self._rested = None
            if not self._press and not self.entry and (spot := self._spot(lambda spot: spot.tip)):
                self.tooltip = Bubble(self, FRect(self.pointer.at - (0, 8), (1, 26)), [(spot.tip, theme.TEXT)])
        self.refresh()
        if not self._stale and not self.entry:
            return False
        self._show_cursor()
        self.manager.update(min(now - self._drawn, 0.1))
        self.manager.ui_group.update_visibility()  # type: ignore[no-untyped-call]
        self._stale, self._drawn = False, now
        surface.fill(theme.WINDOW)
        self.manager.draw_ui(surface)
        return True

    def _show_cursor(self) -> None:
        spot = self._press.spot if self._press else self._spot(lambda spot: spot.pressable)
        cursor = spot.cursor if spot and spot.cursor is not None else pygame.SYSTEM_CURSOR_ARROW
        if cursor != self._cursor:
            self._cursor = cursor
            # Some video drivers have no system cursors.
            with contextlib.suppress(pygame.error):
                self.manager.set_active_cursor(pygame.Cursor(cursor))
