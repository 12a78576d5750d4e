"""The UIManager, with the state that every element shares. `Ui` completes it."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

import i18n
import pygame
import pygame_gui
from pygame import FRect, Rect, Vector2
from pygame_gui import UIManager
from pygame_gui.core import UIElement

from app.editor.kit import theme
from app.editor.kit.fonts import Loader
from app.editor.kit.pointer import Drag, HitRegion, Pointer

DRAG_DISTANCE = 3
DOUBLE_CLICK = 0.4
_MOST_SHAPES = 400
# Widgets call back directly. These events would only wake the loop.
_UNUSED_EVENTS = [pygame.USEREVENT, *(kind for name, kind in vars(pygame_gui).items() if name.startswith("UI_"))]


class UndoHistory(Protocol):
    """It is told when each gesture starts and ends."""

    def begin(self) -> None: ...
    def commit(self) -> None: ...
    def rollback(self) -> None: ...


class Owner(Protocol):
    """The view that an element belongs to."""

    dirty: bool
    modal: bool
    one_field: bool
    takes_focus: bool

    @property
    def background(self) -> UIElement: ...
    def edit(self, key: str) -> None: ...


class Editing(Protocol):
    """A text entry while it is being typed in."""

    def finish(self) -> None: ...
    def cancel(self) -> None: ...


@dataclass
class Gesture:
    """A press on a hit region. It holds the pointer until the release, even if its element has gone by then."""

    owner: Owner
    region: HitRegion
    start: Pointer
    button: int
    moved: bool = False
    drag: Drag | None = None


class Manager(UIManager):
    def __init__(self, history: UndoHistory, report: Callable[[str], None]) -> None:
        """`report` gets the message of each refused edit."""
        self.history, self.report = history, report
        self.clock: Callable[[], float] = time.monotonic
        self.scale = 1.0
        """Pixels for each of the units that views are laid out in."""
        self.density = 1.0
        """Pixels for each unit of an event's position. It is 2 on a Retina display."""
        self.pointer = Pointer(Vector2(-1, -1))
        self.gesture: Gesture | None = None
        self.entry: Editing | None = None
        self.hovered_owner: Owner | None = None
        self.focus_visible = False
        """Whether the focus was last moved by the keyboard. It then has a ring, and takes Enter and Space."""
        self.repeating = False
        """Whether the key press being handled is the repeat of a held key."""
        self.input_method = False
        """Whether an input method (IME) has been seen composing text."""
        self.stale = True
        """Whether the whole window must be drawn again."""
        self.damaged: list[Rect] = []
        """Otherwise, the parts of it that must."""
        self._last_click = ("", Vector2(), 0.0)
        super().__init__((1, 1), theme.scaled(1.0), enable_live_theme_updates=False, resource_loader=Loader())
        # Each update packs one cached shape into an atlas, in a time that grows with the square of their number.
        self.ui_theme.shape_cache.update = self._trim_shape_cache  # type: ignore[method-assign]
        # pygame_gui would look every text up as a translation key, and the user's text must stay as it is.
        i18n.load_path.clear()
        pygame.event.set_blocked([kind for kind in _UNUSED_EVENTS if isinstance(kind, int)])
        self.listen_for_shortcuts()

    def _trim_shape_cache(self) -> None:
        shapes = self.ui_theme.shape_cache.cache_short_term_lookup
        while len(shapes) > _MOST_SHAPES:
            del shapes[next(iter(shapes))]

    @property
    def bounds(self) -> FRect:
        return self.units(Rect((0, 0), self.window_resolution))

    def units(self, box: Rect | FRect) -> FRect:
        return FRect(box.x / self.scale, box.y / self.scale, box.w / self.scale, box.h / self.scale)

    def pixels(self, rect: FRect) -> Rect:
        left, top = round(rect.x * self.scale), round(rect.y * self.scale)
        return Rect(left, top, round(rect.right * self.scale) - left, round(rect.bottom * self.scale) - top)

    def width(self, text: str, size: float = theme.FONT_SIZE) -> float:
        return theme.text_width(text, round(size * self.scale)) / self.scale

    # Hover and focus

    def _update_mouse_position(self) -> None:
        """The position of the last event, which posted events have too."""
        self.mouse_position = int(self.pointer.at.x * self.scale), int(self.pointer.at.y * self.scale)

    def _handle_hovering(self, time_delta: float) -> None:
        before, self.hovered_owner = self.hovered_owner, None
        super()._handle_hovering(time_delta)
        for owner in (before, self.hovered_owner) if before is not self.hovered_owner else ():
            if owner:
                owner.dirty = True

    def set_focus_set(self, focus: Any) -> None:
        elements = focus.get_focus_set() if isinstance(focus, UIElement) else focus
        if self.entry and self.entry not in (elements or ()):
            self.finish_typing()
        super().set_focus_set(elements)

    def finish_typing(self) -> None:
        if self.entry:
            self.entry.finish()

    def listen_for_shortcuts(self) -> None:
        """Text input stays on, so that no early letter is lost, except with an IME, which swallows shortcuts."""
        if self.input_method:
            pygame.key.stop_text_input()
        # An entry that loses the focus turns key repeat off.
        pygame.key.set_repeat(400, 35)

    # Gestures

    @property
    def dragging(self) -> bool:
        return self.gesture is not None and self.gesture.moved

    def begin_gesture(self, owner: Owner, region: HitRegion, button: int) -> None:
        (key, at, when), pointer, left = self._last_click, self.pointer, button == pygame.BUTTON_LEFT
        again = key == region.key and at.distance_to(pointer.at) < 5 and self.clock() - when < DOUBLE_CLICK
        self._last_click = ("" if again else region.key, pointer.at, self.clock())
        if again and region.double and left:
            region.double(pointer)
            return
        self.history.begin()
        self.gesture = Gesture(owner, region, pointer, button)
        if region.press and left:
            region.press(pointer)

    def continue_gesture(self, gesture: Gesture) -> None:
        start = gesture.region.pan if gesture.button == pygame.BUTTON_MIDDLE else gesture.region.drag
        if start and not gesture.moved and gesture.start.at.distance_to(self.pointer.at) >= DRAG_DISTANCE:
            gesture.moved, self._last_click = True, ("", Vector2(), 0.0)
            gesture.drag = start(gesture.start)
        if gesture.drag:
            gesture.drag.move(self.pointer)

    def end_gesture(self, gesture: Gesture) -> None:
        self.gesture, drag, region = None, gesture.drag, gesture.region
        try:
            if drag and drag.drop:
                drag.drop(self.pointer)
        finally:
            if drag and drag.end:
                drag.end()
            self.history.commit()
        if not gesture.moved and gesture.button == pygame.BUTTON_LEFT and region.rect.collidepoint(self.pointer.at):
            if region.click:
                region.click(self.pointer)
            elif region.text_input:
                gesture.owner.edit(region.key)

    def cancel(self) -> None:
        """Abandon the pointer's gesture, and take back its edits."""
        gesture, self.gesture = self.gesture, None
        if gesture:
            self.history.rollback()
            if gesture.drag and gesture.drag.end:
                gesture.drag.end()
