"""Photoshop's colours and gradients."""

import colorsys
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

Rgb = tuple[float, float, float]


class Unsupported(Exception):
    """Says what cannot be kept."""


def color_of(descriptor: Any) -> Rgb:
    """From 0 to 1."""

    def read(*keys: bytes) -> list[float]:
        return [float(descriptor[key]) for key in keys] if descriptor and keys[0] in descriptor else []

    if found := [each / 255 for each in read(b"Rd  ", b"Grn ", b"Bl  ")] or read(
        b"redFloat", b"greenFloat", b"blueFloat"
    ):
        return found[0], found[1], found[2]
    if found := read(b"H   ", b"Strt", b"Brgh"):
        return colorsys.hsv_to_rgb(found[0] / 360, found[1] / 100, found[2] / 100)
    if found := read(b"Cyn ", b"Mgnt", b"Ylw ", b"Blck"):
        red, green, blue = ((1 - ink / 100) * (1 - found[3] / 100) for ink in found[:3])
        return red, green, blue
    if found := read(b"Gry "):
        return (1 - found[0] / 100,) * 3
    raise Unsupported("it is not a plain RGB, HSB, CMYK or grey colour")


def _ramp(stops: list[Any], values: list[Any], places: NDArray[np.float64]) -> list[NDArray[np.float64]]:
    """Each channel at some places. A stop's midpoint says where the span before it is half done."""
    keys: list[tuple[float, Any]] = []
    for stop, value in sorted(zip(stops, values, strict=True), key=lambda pair: float(pair[0][b"Lctn"])):
        at = float(stop[b"Lctn"]) / 4096
        if keys:
            keys.append((keys[-1][0] + (at - keys[-1][0]) * float(stop[b"Mdpn"]) / 100, (keys[-1][1] + value) / 2))
        keys.append((at, np.array(value)))
    return [np.interp(places, [at for at, _ in keys], channel) for channel in np.array([v for _, v in keys]).T]


def paint_of(descriptor: Any, width: int, height: int) -> NDArray[np.float32]:
    """A fill's or an overlay's straight RGBA, from 0 to 1: one colour, or one for each pixel of a box."""
    if b"Grad" not in descriptor:
        return np.array([*color_of(descriptor.get(b"Clr ")), 1], np.float32)
    gradient, form = descriptor[b"Grad"], descriptor[b"Type"].enum
    if b"Clrs" not in gradient or form not in (b"Lnr ", b"Rdl ", b"Rflc"):
        raise Unsupported("only smooth linear, radial and reflected gradients are read")
    angle, offset = math.radians(float(descriptor.get(b"Angl", 0))), descriptor.get(b"Ofst") or {}
    cos, sin = math.cos(angle), math.sin(angle)
    x = np.arange(width) + 0.5 - width * (0.5 + float(offset.get(b"Hrzn", 0)) / 100)
    y = height * (0.5 + float(offset.get(b"Vrtc", 0)) / 100) - 0.5 - np.arange(height)[:, None]
    # It runs through the centre from one edge of the box to the other.
    span = min(width / max(abs(cos), 1e-9), height / max(abs(sin), 1e-9)) * max(float(descriptor.get(b"Scl ", 100)), 1)
    along = (np.hypot(x, y) if form == b"Rdl " else x * cos + y * sin) * (100 / span)
    place = (along + 0.5 if form == b"Lnr " else 2 * abs(along)).clip(0, 1)
    colors, alphas, steps = list(gradient[b"Clrs"]), list(gradient[b"Trns"]), np.linspace(0, 1, 1024)
    channels = _ramp(colors, [color_of(stop.get(b"Clr ")) for stop in colors], steps)
    channels += _ramp(alphas, [(float(stop[b"Opct"]) / 100,) for stop in alphas], steps)
    table = np.array(channels, np.float32).T[:: -1 if descriptor.get(b"Rvrs") else 1]
    paint: NDArray[np.float32] = table[np.rint(place * 1023).astype(np.int64)]
    return paint
