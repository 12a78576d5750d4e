"""Births on the solid pixels of an image or a text."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from app.arrays import Floats, Ints
from app.scene import affine
from app.sim.emission.newborn import Newborn
from app.sim.emission.shapes.spacing import Placement, Spacing
from project_schema.shapes import ImageShape, TextShape
from project_schema.values import hex_color

_SURVEYED: WeakKeyDictionary[Any, tuple[Any, Any, Any, Any]] = WeakKeyDictionary()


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
        rows, columns, solid = _solid(image, least, shape.edge)
        if not len(solid):
            born.system.warn("its shape has no solid pixels, so particles are born at its origin")
            out[1, chosen] = 1.0
            continue
        pick = solid[(layers[chosen] * len(solid)).astype(np.int64)]
        row, column = rows[pick], columns[pick]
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


@lru_cache(maxsize=2)
def _solid(image: Any, least: int, edge: bool) -> tuple[Ints, Ints, Ints]:
    """Rows and columns along a Z-order curve, so that even steps are evenly spread, and which of them are solid."""
    if image not in _SURVEYED:
        alpha = np.pad(image.rgba[..., 3], 1)
        around = np.minimum.reduce([alpha[:-2, 1:-1], alpha[2:, 1:-1], alpha[1:-1, :-2], alpha[1:-1, 2:]])
        rows, columns = np.nonzero(image.rgba[..., 3])
        spread: Any = sum((np.arange(max(alpha.shape)) >> bit & 1) << 2 * bit for bit in range(14))
        order = np.argsort(spread[rows] << 1 | spread[columns])
        rows, columns = rows[order].astype(np.int32), columns[order].astype(np.int32)
        _SURVEYED[image] = rows, columns, image.rgba[rows, columns, 3], around[rows, columns]
    rows, columns, alpha, around = _SURVEYED[image]
    solid = (alpha >= least) & (around < max(least, 1)) if edge else alpha >= least
    return rows, columns, np.flatnonzero(solid)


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
