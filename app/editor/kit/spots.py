"""What a painted part of a panel does when the pointer works on it."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import pygame
from pygame import FRect, Vector2

MACOS = sys.platform == "darwin"


def command_mask() -> int:
    """The modifier that shortcuts call Ctrl."""
    return pygame.KMOD_GUI if MACOS else pygame.KMOD_CTRL


def key_names(text: str) -> str:
    """A shortcut or a hint, with its modifiers named as this system's keyboard names them."""
    return text.replace("Ctrl", "Cmd").replace("Alt", "Option") if MACOS else text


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


Handler: TypeAlias = Callable[[Pointer], object]


@dataclass(frozen=True)
class Drag:
    """A drag in progress. Its edits become one undo step, or are rolled back by Escape."""

    move: Handler
    drop: Handler | None = None
    end: Callable[[], object] | None = None
    """Runs last, whether it was dropped or cancelled."""


@dataclass(frozen=True)
class Typed:
    """Text that can be typed over a spot. `commit` raises to refuse it."""

    text: str
    commit: Callable[[str], object]
    change: Callable[[str], object] | None = None
    names: Callable[[], Sequence[str]] | None = None
    """Words offered as completions."""
    lines: bool = False
    """Whether Shift+Enter breaks the line."""
    entered: Callable[[], object] | None = None
    """Runs after Enter has closed the entry."""


@dataclass(kw_only=True)
class Spot:
    """A part of a panel. Later spots lie over earlier ones, and the topmost with a fitting handler is used."""

    key: str
    rect: FRect
    visible: FRect
    press: Handler | None = None
    click: Handler | None = None
    double: Handler | None = None
    drag: Callable[[Pointer], Drag | None] | None = None
    """Called with the press, once the pointer has moved."""
    pan: Callable[[Pointer], Drag | None] | None = None
    """Like `drag`, for the middle button."""
    context: Handler | None = None
    wheel: Callable[[Pointer, Vector2], object] | None = None
    typed: Callable[[], Typed] | None = None
    """A click, or Tab from the spot before, starts typing here."""
    tip: str = ""
    cursor: int | None = None

    @property
    def pressable(self) -> bool:
        return any((self.press, self.click, self.double, self.drag, self.typed))


def span(first: Vector2, second: Vector2) -> FRect:
    """The box between two corners."""
    box = FRect(first, second - first)
    box.normalize()
    return box
