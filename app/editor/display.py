"""The scale that the display asks for."""

import ctypes

import pygame

_USUAL_DPI = 96


def display_scale() -> float:
    """The scale that the editor must apply by itself.

    Windows, macOS and Wayland measure a high-DPI window in points and give it more pixels, so there it is 1. X11
    counts only pixels, and its desktops state their scale as `Xft.dpi`, which SDL 2 does not report.
    """
    if pygame.display.get_driver() != "x11":
        return 1.0
    xlib = ctypes.CDLL("libX11.so.6")
    xlib.XOpenDisplay.restype, xlib.XGetDefault.restype = ctypes.c_void_p, ctypes.c_char_p
    display = ctypes.c_void_p(xlib.XOpenDisplay(None))
    try:
        return min(max(1.0, float(xlib.XGetDefault(display, b"Xft", b"dpi") or _USUAL_DPI) / _USUAL_DPI), 4.0)
    except ValueError:
        return 1.0
    finally:
        xlib.XCloseDisplay(display)
