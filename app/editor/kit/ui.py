"""Routes the pointer and the keyboard to panels and their spots."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol

import pygame
from pygame import Vector2
from pygame.event import Event

from app.editor.kit.panel import Popup
from app.editor.kit.screen import Press, Screen
from app.editor.kit.spots import Pointer
from app.errors import EmberstageError

DRAG_DISTANCE = 3
DOUBLE_CLICK = 0.4
_POINTER_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_ANSWERING_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE)
"""These do not repeat, so a held key answers only the question that it was pressed for."""
_INPUT_EVENTS = (
    *_POINTER_EVENTS, pygame.MOUSEWHEEL, pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT, pygame.TEXTEDITING,
)  # fmt: skip


class Steps(Protocol):
    """The undo history, which is told when each gesture starts and ends."""

    def begin(self) -> None: ...
    def commit(self) -> None: ...
    def rollback(self) -> None: ...


class Ui(Screen):
    def __init__(self, steps: Steps, shortcut: Callable[[Event, bool], None], report: Callable[[str], None]) -> None:
        """`shortcut` gets unclaimed key presses, and whether each is a repeat."""
        super().__init__(report)
        self.steps, self.shortcut = steps, shortcut
        self._last_click = ("", Vector2(), 0.0)
        self._held: set[int] = set()
        self.input_is_stale = False
        """Whether a system dialog has been open since the events of this turn were read."""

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

    def handle(self, event: Event) -> None:
        if self.input_is_stale and event.type in _INPUT_EVENTS:
            return
        try:
            self._route(event)
        except EmberstageError as error:
            self.report(str(error))
        if event.type != pygame.MOUSEMOTION or self.entry:
            self.invalidate()
        elif self._press:
            self.mark_dirty()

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
            self.tooltip = None

    def _down(self, button: int) -> None:
        self.finish_typing()
        pointer, panel = self.pointer, self.panel_at(self.pointer.at)
        swallowed = False
        while self.popups and self.popups[-1] is not panel and not self.popups[-1].modal:
            swallowed = self.popups[-1].swallows and not isinstance(panel, Popup)
            self._dismiss()
        if swallowed or panel is None:
            return
        if panel.takes_focus:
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
            self._press = Press(panel, spot, pointer, button)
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

    def _up(self, press: Press) -> None:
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
        if down and repeat and event.key in _ANSWERING_KEYS:
            return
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
        else:
            self.shortcut(event, repeat)
