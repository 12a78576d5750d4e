"""Births on the solid pixels of an image or a text."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from app.arrays import Floats, Ints
from app.scene import affine
from app.sim.emission.newborn import Newborn
from app.sim.emission.shapes.solid_pixels import solid_pixels
from app.sim.emission.shapes.spacing import Placement, Spacing
from project_schema.shapes import ImageShape, TextShape
from project_schema.values import hex_color


def _alike(count: int, *rows: Any) -> Iterator[tuple[list[float], slice]]:
    """Each run of births with the same values. A row has a value for each birth, or one for all."""
    table = np.array(np.broadcast_arrays(*rows)).reshape(len(rows), -1)
    changes = np.flatnonzero((table[:, 1:] != table[:, :-1]).any(axis=0)) + 1
    for start, end in pairwise([0, *changes.tolist(), count] if count else []):
        yield table[:, start].tolist(), slice(start, end)


def _pictures(born: Newborn, shape: ImageShape | TextShape) -> Iterator[tuple[Any, int, slice]]:
    """Each picture that births lie on, with its least solid alpha and those births.

    Text is white with a black outline, and births are coloured afterwards, since drawing it for each would be slow.
    """
    system = born.system
    if isinstance(shape, ImageShape):
        for (least,), chosen in _alike(len(born), np.rint(255 * born.number("shape.threshold"))):
            yield system.asset("image", shape.image), int(least), chosen
        return

    def rounded(name: str, values: Any, steps: int, keyed_steps: int) -> Any:
        steps = keyed_steps if system.scene.tracks_under(system.id, f"shape.{name}") else steps
        return np.rint(values * steps) / steps

    alphas = (rounded(name, born.color(f"shape.{name}")[3], 255, 8) for name in ("color", "outline_color"))
    outlines = rounded("outline", born.number("shape.outline"), 10, 1)
    for (outline, inner, outer), chosen in _alike(len(born), outlines, *alphas):
        style = hex_color(1, 1, 1, inner), "center", outline, hex_color(0, 0, 0, outer)
        yield system.asset("text", shape.text, shape.font, shape.font_size, *style), 128, chosen


def on_picture(born: Newborn, shape: ImageShape | TextShape, spacing: Spacing) -> Placement:
    count, layers = len(born), spacing.layers()
    within = np.full((2, count), 0.5) if spacing.even else [born.random(f"shape.pixel.{axis}") for axis in "xy"]
    place, size, out, color = np.zeros((2, count)), np.zeros((2, count)), np.zeros((2, count)), np.ones((3, count))
    for image, least, chosen in _pictures(born, shape):
        pixels = solid_pixels(image)
        if not (solid := pixels.count(least, shape.edge)):
            born.system.warn("its shape has no solid pixels, so particles are born at its origin")
            out[1, chosen] = 1.0
            continue
        row, column = pixels.nth((layers[chosen] * solid).astype(np.int64), least, shape.edge)
        place[0, chosen] = (column + within[0][chosen]) / image.width - 0.5
        place[1, chosen] = 0.5 - (row + within[1][chosen]) / image.height
        size[0, chosen], size[1, chosen] = image.width, image.height
        if shape.edge:
            out[:, chosen] = _downhill(image.rgba[..., 3], row, column)
        if shape.take_color:
            color[:, chosen] = image.rgba[row, column, :3].T / 255
    if shape.take_color and isinstance(shape, TextShape):
        color = born.color("shape.color")[:3] * color + born.color("shape.outline_color")[:3] * (1 - color)
    width, height = _size(born, shape, *size)
    x, y = place[0] * width, place[1] * height
    return Placement(x, y, *affine.unit(*(out if shape.edge else (x + out[0], y + out[1]))), color)


def _size(born: Newborn, shape: ImageShape | TextShape, width: Floats, height: Floats) -> tuple[Any, Any]:
    if isinstance(shape, TextShape):
        scale = born.number("shape.font_size") / shape.font_size
        return width * scale, height * scale
    return born.vector("shape.size") if shape.size else (width, height)


def _downhill(alpha: Any, row: Ints, column: Ints) -> tuple[Any, Any]:
    """The way in which alpha falls, over a 5 × 5 patch, with y up."""
    x = y = np.zeros(len(row))
    for down in range(-2, 3):
        for across in range(-2, 3):
            r, c = row + down, column + across
            inside = (r >= 0) & (r < alpha.shape[0]) & (c >= 0) & (c < alpha.shape[1])
            weight = inside * alpha[r * inside, c * inside].astype(np.float64)
            x, y = x - across * weight, y + down * weight
    return x, y
