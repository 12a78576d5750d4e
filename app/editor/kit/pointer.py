"""The pointer, and what a part of a view does when the pointer works on it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeAlias

import pygame
from pygame import FRect, Vector2
from pygame.event import Event

from app.editor.kit.keyboard import command_mask


@dataclass(frozen=True)
class Pointer:
    """The pointer, in unscaled window units, and the keys held with it."""

    at: Vector2
    mods: int = 0

    @property
    def shift(self) -> bool:
        return bool(self.mods & pygame.KMOD_SHIFT)

    @property
    def alt(self) -> bool:
        return bool(self.mods & pygame.KMOD_ALT)

    @property
    def command(self) -> bool:
        return bool(self.mods & command_mask())


Action: TypeAlias = Callable[[], object]
Handler: TypeAlias = Callable[[Pointer], object]
KeyHandler: TypeAlias = Callable[[Event], bool]
"""It returns True if it has used the key."""


@dataclass(frozen=True)
class Drag:
    """A drag in progress. Its edits become one undo step, or are rolled back by Escape."""

    move: Handler
    drop: Handler | None = None
    end: Action | None = None
    """Runs last, whether the drag was dropped or cancelled."""


@dataclass(frozen=True)
class TextInput:
    """Text that the user can edit. `commit` raises EmberstageError to refuse it."""

    text: str
    commit: Callable[[str], object]
    change: Callable[[str], object] | None = None
    """Runs after every keystroke."""
    names: Callable[[], Sequence[str]] | None = None
    """Words offered as completions."""
    lines: bool = False
    """Whether Shift+Enter breaks the line."""
    entered: Action | None = None
    """Runs after Enter has ended the editing."""
    key: KeyHandler | None = None
    """Gets each key press before the entry does."""


class Scrollable(Protocol):
    view: FRect

    def reveal(self, rect: FRect) -> None: ...


@dataclass(kw_only=True, slots=True)
class HitRegion:
    """A rectangle with handlers. Later regions lie over earlier ones, and the topmost with a fitting handler wins."""

    key: str
    rect: FRect
    visible: FRect
    """The part of `rect` that is not scrolled out of view."""
    scroll: Scrollable | None = None
    press: Handler | None = None
    click: Handler | None = None
    double: Handler | None = None
    drag: Callable[[Pointer], Drag | None] | None = None
    """Called with the press, once the pointer has moved."""
    pan: Callable[[Pointer], Drag | None] | None = None
    """Like `drag`, for the middle button."""
    context: Handler | None = None
    wheel: Callable[[Pointer, Vector2], object] | None = None
    text_input: TextInput | None = None
    """A click starts editing this."""
    tip: str = ""
    cursor: int | None = None

    @property
    def pressable(self) -> bool:
        return any((self.press, self.click, self.double, self.drag, self.text_input))


def span(first: Vector2, second: Vector2) -> FRect:
    """The box between two corners."""
    box = FRect(first, second - first)
    box.normalize()
    return box
