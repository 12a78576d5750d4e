"""Keys, as each system names them."""

import sys

import pygame
from pygame.event import Event

MACOS = sys.platform == "darwin"
ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)
MENU_KEYS = (pygame.K_MENU, 1 << 30 | 101)
"""The second is SDLK_APPLICATION, which pygame has no name for."""
_MODIFIERS = (pygame.KMOD_CTRL, pygame.KMOD_GUI, pygame.KMOD_SHIFT, pygame.KMOD_ALT)


def command_mask() -> int:
    """The modifier that shortcuts call Ctrl."""
    return pygame.KMOD_GUI if MACOS else pygame.KMOD_CTRL


def key_names(text: str) -> str:
    """A shortcut or a hint, with its modifiers named as this system's keyboard names them."""
    return text.replace("Ctrl", "Cmd").replace("Alt", "Option") if MACOS else text


def chord(text: str) -> tuple[int, int]:
    """The key code and modifier mask of a shortcut such as `Ctrl+Shift+S`."""
    *held, key = text.split("+")
    masks = {"Ctrl": command_mask(), "Shift": pygame.KMOD_SHIFT, "Alt": pygame.KMOD_ALT}
    return pygame.key.key_code(key.lower()), sum(masks[name] for name in held)


def chord_of(event: Event) -> tuple[int, int]:
    """Every modifier counts, so Control+K on macOS and Windows+K are not taken for K."""
    return event.key, sum(mask for mask in _MODIFIERS if event.mod & mask)


def stepped(event: Event, index: int, count: int, columns: int = 1) -> int | None:
    """Where an arrow, Page Up, Page Down, Home or End leads in a list or a grid. None for any other key."""
    steps = {pygame.K_UP: -columns, pygame.K_DOWN: columns, pygame.K_HOME: -count, pygame.K_END: count}
    steps |= {pygame.K_PAGEUP: -8 * columns, pygame.K_PAGEDOWN: 8 * columns}
    if columns > 1:
        steps |= {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}
    if event.key not in steps or not count:
        return None
    return 0 if index < 0 and event.key != pygame.K_END else min(max(index + steps[event.key], 0), count - 1)
