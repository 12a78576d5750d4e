"""Hands events to pygame_gui, and adds what it lacks: Tab, closing a popup by a press outside it, and shortcuts."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import pygame
from pygame import FRect, Vector2
from pygame.event import Event

from app.editor.kit.keyboard import ENTER, MENU_KEYS, chord, chord_of
from app.editor.kit.manager import UndoHistory
from app.editor.kit.pointer import Pointer
from app.editor.kit.screen import Screen
from app.editor.kit.view import View
from app.errors import EmberstageError

_POINT = (0.01, 0.01)
_POINTER_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_KEY_EVENTS = (pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT, pygame.TEXTEDITING)
_INPUT_EVENTS = (*_POINTER_EVENTS, *_KEY_EVENTS, pygame.MOUSEWHEEL)
_ANSWERING_KEYS = (*ENTER, pygame.K_ESCAPE)
"""These do not repeat, so a held key answers only the question that it was pressed for."""


class Ui(Screen):
    def __init__(self, history: UndoHistory, report: Callable[[str], None]) -> None:
        super().__init__(history, report)
        self.shortcut: Callable[[Event], object] = lambda _: None
        """Gets the key presses that no element has used."""
        self.input_is_stale = False
        """Whether a system dialog has been open since the events of this turn were read."""
        self._held: set[int] = set()
        self._button_down = False
        self._last_stop: tuple[View, int] | None = None

    @contextmanager
    def input_suspended(self) -> Iterator[None]:
        """Use around a call that blocks the window, such as a system dialog. Keys and clicks meanwhile are dropped."""
        # pygame repeats a held key from a timer, and would not see its release.
        pygame.key.set_repeat(0)
        try:
            yield
        finally:
            pygame.event.clear(_INPUT_EVENTS)
            self.release_keys()
            self.listen_for_shortcuts()
            self.input_is_stale = True

    def release_keys(self) -> None:
        """Forget held keys, whose release another window will get."""
        self._held.clear()
        self.pointer = Pointer(self.pointer.at)

    def handle(self, event: Event) -> None:
        if self.input_is_stale and event.type in _INPUT_EVENTS:
            return
        try:
            self._route(event)
        except EmberstageError as error:
            self.report(str(error))
        if event.type != pygame.MOUSEMOTION or self.entry or (self._button_down and not self.gesture):
            self.invalidate()
        elif self.gesture:
            self.mark_dirty()

    def _route(self, event: Event) -> None:
        if event.type in _POINTER_EVENTS:
            self._point(Vector2(event.pos) * self.density / self.scale, rest=event.type == pygame.MOUSEMOTION)
        match event.type:
            case pygame.MOUSEMOTION if self.gesture:
                self.continue_gesture(self.gesture)
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT and not self.gesture:
                self.focus_visible, self._button_down = False, True
                self._press(event.button)
            case pygame.MOUSEBUTTONUP:
                self._release(event.button)
            case pygame.MOUSEWHEEL if not self.gesture:
                if not (self.entry and self.popups and self.popups[-1].modal and self._typing_in_place):
                    self.finish_typing()
                self._point(self.pointer.at, rest=False)
                self.process_events(event)
            case pygame.KEYDOWN | pygame.KEYUP:
                self._key(event)
            case pygame.TEXTINPUT | pygame.TEXTEDITING:
                self.input_method |= event.type == pygame.TEXTEDITING and bool(event.text)
                self.process_events(event) if self.entry else self.listen_for_shortcuts()
            case pygame.WINDOWLEAVE if not self._button_down:
                self._point(Vector2(-1, -1), rest=False)
            case pygame.WINDOWFOCUSLOST:
                self.cancel()
                self.release_keys()

    @property
    def _typing_in_place(self) -> bool:
        """Whether the entry stays where it is when its view scrolls, as a search box above a list does."""
        entry = self.focused
        region = entry.owner.find(entry.placement.key) if entry and isinstance(entry.owner, View) else None
        return region is not None and region.scroll is None

    # The pointer

    def _point(self, at: Vector2, *, rest: bool) -> None:
        self._resting_since = self.clock() if rest else None
        if self.tooltip:
            self.tooltip.kill()
            self.tooltip, self.stale = None, True
        if at != self.pointer.at:
            before, self.pointer = self.pointer.at, Pointer(at, self.pointer.mods)
            self._update_mouse_position()
            if self._changes_nothing(before, at):
                return
            if not self.gesture:
                self._handle_hovering(0)
            # A window's title bar and a scroll bar's thumb have no owner to tell.
            self.stale |= self.hovered_owner is None
            if self.hovered_owner:
                self.hovered_owner.dirty = True

    def _changes_nothing(self, before: Vector2, after: Vector2) -> bool:
        """Whether a move stays inside the same parts of a view, which then looks as it did."""
        view = self.hovered_owner
        if not isinstance(view, View) or not view.still_within_parts or self.popups or self._button_down:
            return False
        parts = [*view.parts(), *(panel.bounds for panel in self.panels)]
        return FRect(before, _POINT).collidelistall(parts) == FRect(after, _POINT).collidelistall(parts)

    def _press(self, button: int) -> None:
        entry = self.focused if self.entry else None
        if not (entry and entry.hover_point(*self.mouse_position)):
            self.finish_typing()
            if self._dismiss_popups():
                return
        # An earlier event of this turn may have moved things.
        self._handle_hovering(0)
        if isinstance(self.hovered_owner, View) and self.hovered_owner.dirty:
            self.hovered_owner.repaint()
        self.process_events(Event(pygame.MOUSEBUTTONDOWN, button=button, pos=self.mouse_position))
        if not self.gesture:
            # pygame_gui starts its own drags in an update, from wherever the pointer is by then.
            self.update(0)

    def _dismiss_popups(self) -> bool:
        """Close the popups that the pointer is outside of. True if that is all that the press does."""
        closed_menu = False
        while self.popups and not (top := self.popups[-1]).modal and not top.hover_point(*self.mouse_position):
            closed_menu = top.is_menu
            top.close()
        return closed_menu and not any(popup.hover_point(*self.mouse_position) for popup in self.popups)

    def _release(self, button: int) -> None:
        if self.gesture and self.gesture.button != button:
            return
        self._button_down = False
        if self.gesture:
            self.end_gesture(self.gesture)
        else:
            self.update(0)
            self.process_events(Event(pygame.MOUSEBUTTONUP, button=button, pos=self.mouse_position))

    # The keyboard

    def _key(self, event: Event) -> None:
        self.pointer = Pointer(self.pointer.at, event.mod)
        self._point(self.pointer.at, rest=False)
        down, self.repeating = event.type == pygame.KEYDOWN, event.key in self._held
        self._held = self._held | {event.key} if down else self._held - {event.key}
        if self.gesture:
            self.cancel() if down and event.key == pygame.K_ESCAPE else self.continue_gesture(self.gesture)
        elif not down:
            self.history.commit()
        elif not (self.repeating and event.key in _ANSWERING_KEYS) and not self.process_events(event):
            self._unused_key(event)

    def _unused_key(self, event: Event) -> None:
        step = -1 if event.mod & pygame.KMOD_SHIFT else 1
        in_menu = bool(self.popups) and self.popups[-1].is_menu
        if event.key == pygame.K_TAB and not in_menu and not event.mod & (pygame.KMOD_ALT | pygame.KMOD_GUI):
            self._tab(step)
        elif event.key == pygame.K_F6 and not self.popups:
            self._next_panel(step)
        elif not in_menu and (event.key in MENU_KEYS or chord_of(event) == chord("Shift+F10")):
            self._context_menu()
        elif not any(popup.modal or popup.is_menu for popup in self.popups):
            self.shortcut(event)

    def _tab(self, step: int) -> None:
        """Move the focus on: within the topmost popup, or else through all the panels."""
        views: list[View] = [self.popups[-1]] if self.popups else [*self.panels]
        widget, self.focus_visible = self.focused, True
        view = next((view for view in views if widget and widget.owner is view), None)
        if view and widget:
            keys, key = view.tab_order(), widget.placement.key
            if key in keys:
                index = keys.index(key) + step
            elif self._last_stop and self._last_stop[0] is view:
                # The focused widget has gone, as a Remove button does when it is pressed.
                index = min(self._last_stop[1] + min(step, 0), len(keys) - 1)
            else:
                index = 0 if step > 0 else len(keys) - 1
            if 0 <= index < len(keys):
                self._stop_at(view, keys, index)
                return
        start = views.index(view) if view else -1 if step > 0 else 0
        for turn in range(1, len(views) + 1):
            view = views[(start + turn * step) % len(views)]
            if keys := view.tab_order():
                self._stop_at(view, keys, 0 if step > 0 else len(keys) - 1)
                return

    def _stop_at(self, view: View, keys: list[str], index: int) -> None:
        self._last_stop = view, index
        view.go_to(keys[index])

    def _next_panel(self, step: int) -> None:
        panels, self.focus_visible = [panel for panel in self.panels if panel.takes_focus], True
        start = panels.index(self.focus) if self.focus in panels else -1 if step > 0 else 0
        for turn in range(1, len(panels) + 1):
            panel = panels[(start + turn * step) % len(panels)]
            if keys := panel.tab_order():
                self._stop_at(panel, keys, len(keys) - 1 if panel.focusable else 0)
                return

    def _context_menu(self) -> None:
        """Open the menu that a right click on the focused widget would."""
        widget = self.focused
        if widget and isinstance(view := widget.owner, View):
            at = Vector2(view.menu_anchor().center)
            regions = (region for region in reversed(view.regions) if region.visible.collidepoint(at))
            if context := next((region.context for region in regions if region.context), None):
                context(Pointer(at))
