"""The scale that the display asks for."""

import ctypes

import pygame

_USUAL_DPI = 96


def display_scale() -> float:
    """The scale that the editor must apply by itself, in steps of 25%.

    Windows, macOS and Wayland measure a high-DPI window in points and give it more pixels, so there it is 1. X11
    counts only pixels, and states the dots per inch: the desktop's `Xft.dpi`, or else the screen's own.
    """
    if pygame.display.get_driver() != "x11":
        return 1.0
    # pygame does not wrap this call. Its own module leads to the copy of SDL that is in use.
    dots = ctypes.c_float(_USUAL_DPI)
    ctypes.CDLL(pygame.base.__file__).SDL_GetDisplayDPI(0, None, ctypes.byref(dots), None)
    return min(max(int(dots.value / _USUAL_DPI * 4 + 0.1) / 4, 1.0), 4.0)
