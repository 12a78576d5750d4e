"""Colour swatches and the picker."""

import colorsys
import re
from collections.abc import Callable
from functools import partial

import numpy as np
import pygame
from numpy.typing import ArrayLike
from pygame import FRect, Surface

from app.editor.i18n import tr
from app.editor.inspector.numbers import number_box
from app.editor.kit import theme
from app.editor.kit.element import Canvas
from app.editor.kit.entry import text_box
from app.editor.kit.layout import columns, cut_left, cut_top
from app.editor.kit.manager import Manager
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import Drag, Pointer, TextInput
from app.editor.kit.popup import Popup
from app.editor.model.slot import Slot
from app.errors import EmberstageError
from project_schema.codec.describe import Field
from project_schema.values import hex_color, rgba

_CHANNEL = Field(kind="int", low=0, high=255)


def parse_color(text: str) -> str:
    """From `f80`, `#FF8800` or `ff880080`."""
    digits = text.strip().removeprefix("#")
    if not re.fullmatch(r"[0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8}", digits, re.IGNORECASE):
        raise EmberstageError(tr("Type a colour as #RRGGBB or #RRGGBBAA."))
    return hex_color(*rgba("#" + (digits if len(digits) > 4 else "".join(digit * 2 for digit in digits))))


def solid(color: str) -> theme.Color:
    red, green, blue = bytes.fromhex(color[1:7])
    return red, green, blue


def surface_of(channels: ArrayLike) -> Surface:
    """A picture of H × W × 4 straight channels from 0 to 1."""
    pixels = np.rint(np.asarray(channels) * 255).astype(np.uint8)
    return pygame.image.frombytes(pixels.tobytes(), pixels.shape[1::-1], "RGBA")


class Swatch(Canvas):
    """A colour: solid on the left, and with its alpha on the right."""

    ID = "swatch"

    def paint(self, p: Painter) -> None:
        color, inner = str(self.placement.look), self.area.inflate(-2, -2)
        p.checker(inner)
        p.wash(inner, solid(color), round(rgba(color)[3] * 255))
        p.fill(cut_left(inner, inner.w / 2), solid(color))
        p.border(self.area, theme.ACCENT if self.lit(p) else theme.LINE, 3)


def swatch(p: Painter, ui: Manager, slot: Slot, rect: FRect) -> None:
    p.widget(
        Swatch,
        f"{slot.path}:swatch",
        rect,
        look=slot.value,
        click=lambda _: open_picker(ui, rect, slot),
        focusable=True,
    )


def color_boxes(p: Painter, ui: Manager, slot: Slot, rect: FRect) -> None:
    swatch(p, ui, slot, cut_left(rect, 44, 4))
    hex_box(p, slot, rect)


def hex_box(p: Painter, slot: Slot, rect: FRect) -> None:
    text_box(p, slot.path, rect, TextInput(slot.value, lambda text: slot.set(parse_color(text))))


def open_picker(ui: Manager, anchor: FRect, slot: Slot) -> None:
    ColorPicker(ui, anchor, lambda: slot.value if slot.exists() else None, slot.set).open()


class ColorPicker(Popup):
    """Edits a colour live. It closes when `read` gives None."""

    def __init__(
        self, ui: Manager, anchor: FRect, read: Callable[[], str | None], write: Callable[[str], object]
    ) -> None:
        super().__init__(ui, anchor)
        self.read, self.write = read, write
        # Kept apart from the colour, since grey has no hue and black no saturation.
        self._hsva = [0.0, 0.0, 0.0, 1.0]

    def size(self) -> tuple[float, float]:
        return 248, 260

    def applies(self) -> bool:
        return self.read() is not None

    def _color(self) -> str:
        return hex_color(*colorsys.hsv_to_rgb(*self._hsva[:3]), self._hsva[3])

    def paint(self, p: Painter) -> None:
        color = self.read() or "#ffffff"
        channels = rgba(color)
        if hex_color(*channels) != self._color():
            self._hsva = [*colorsys.rgb_to_hsv(*channels[:3]), channels[3]]
        hue, saturation, value, alpha = self._hsva
        area = self.bounds.inflate(-20, -20)
        ramp = np.linspace(0, 1, 64)[:, None]
        shades = np.ones((64, 64, 4))
        shades[..., :3] = (1 + ramp * (np.array(colorsys.hsv_to_rgb(hue, 1, 1)) - 1)) * ramp[::-1, None]
        hues = [[(*colorsys.hsv_to_rgb(share, 1, 1), 1) for share in ramp[:, 0]]]
        self._pad(p, "shade", cut_top(area, 136, 10), shades, (saturation, value), (1, 2))
        self._pad(p, "hue", cut_top(area, 12, 10), hues, (hue, 0.5), (0,))
        fades = [[(*channels[:3], share) for share in ramp[:, 0]]]
        self._pad(p, "alpha", cut_top(area, 12, 10), fades, (alpha, 0.5), (3,))
        text_box(p, "picker:hex", cut_top(area, 22, 6), TextInput(color, lambda text: self.write(parse_color(text))))
        for index, place in enumerate(columns(cut_top(area, 22), 4)):
            level, name = round(channels[index] * 255), "RGBA"[index]
            number_box(p, f"picker:{name}", place, _CHANNEL, level, partial(self._set_channel, channels, index), name)

    def _set_channel(self, channels: tuple[float, ...], index: int, level: float | str) -> None:
        self.write(hex_color(*(float(level) / 255 if at == index else old for at, old in enumerate(channels))))

    def _pad(
        self, p: Painter, name: str, rect: FRect, picture: ArrayLike, at: tuple[float, float], parts: tuple[int, ...]
    ) -> None:
        """A square or a strip of the picker. The pointer's position in it sets one or two channels of the colour."""

        def pick(now: Pointer) -> None:
            shares = (now.at.x - rect.x) / rect.w, (rect.bottom - now.at.y) / rect.h
            for part, share in zip(parts, shares, strict=False):
                self._hsva[part] = min(max(share, 0), 1)
            self.write(self._color())

        p.region(f"picker:{name}", rect.inflate(8, 8), press=pick, drag=lambda _: Drag(pick))
        if name == "alpha":
            p.checker(rect, 6)
        p.picture(surface_of(picture), rect)
        knob = rect.x + at[0] * rect.w, rect.bottom - at[1] * rect.h
        p.dot(knob, 6, theme.WHITE, theme.WINDOW)
        p.dot(knob, 4, solid(hex_color(*colorsys.hsv_to_rgb(self._hsva[0], 1, 1)) if name == "hue" else self._color()))
