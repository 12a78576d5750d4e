"""Births on the solid pixels of an image or a text."""

from collections.abc import Iterator
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from app.sim import affine
from app.sim.behaviour import Newborn
from app.sim.drawn import Floats, Ints
from app.sim.shapes.spacing import Placement, Spacing
from project_schema.shapes import ImageShape, TextShape

_SURVEYED: WeakKeyDictionary[Any, tuple[Ints, Ints, Any, Any]] = WeakKeyDictionary()


def _pictures(born: Newborn, shape: ImageShape | TextShape) -> Iterator[tuple[Any, int, Ints]]:
    """Each picture that births lie on, with its least solid alpha and those births."""
    system = born.system
    if isinstance(shape, ImageShape):
        least = np.broadcast_to(np.rint(255 * born.number("shape.threshold")), len(born))
        for level in np.unique(least):
            yield system.asset("image", shape.image), int(level), np.flatnonzero(least == level)
        return
    plain = system.asset("text", *_lettering(shape, shape))
    if not any(system.scene.tracks_under(system.id, f"shape.{name}") for name in ("color", "outline", "outline_color")):
        yield plain, 128, np.arange(len(born))
        return
    for node, chosen in system.by_step(born.time):
        yield system.resources.text(*_lettering(shape, node.shape)), 128, chosen


def _lettering(shape: TextShape, now: TextShape) -> tuple[Any, ...]:
    return shape.text, shape.font, shape.font_size, now.color, "center", round(now.outline, 1), now.outline_color


def on_picture(born: Newborn, shape: ImageShape | TextShape, spacing: Spacing) -> Placement:
    count, layers = len(born), spacing.layers()
    within = np.full((2, count), 0.5) if spacing.even else [born.random(f"shape.pixel.{axis}") for axis in "xy"]
    place, size, out, color = np.zeros((2, count)), np.zeros((2, count)), np.zeros((2, count)), np.ones((3, count))
    for image, least, chosen in _pictures(born, shape):
        rows, columns = _solid(image, least, shape.edge)
        if not len(rows):
            born.system.warn("its shape has no solid pixels, so particles are born at its origin")
            out[1, chosen] = 1.0
            continue
        pick = (layers[chosen] * len(rows)).astype(np.int64)
        row, column = rows[pick], columns[pick]
        place[0, chosen] = (column + within[0][chosen]) / image.width - 0.5
        place[1, chosen] = 0.5 - (row + within[1][chosen]) / image.height
        size[0, chosen], size[1, chosen] = image.width, image.height
        if shape.edge:
            out[:, chosen] = _downhill(image.rgba[..., 3], row, column)
        if shape.take_color:
            color[:, chosen] = image.rgba[row, column, :3].T / 255
    width, height = _size(born, shape, *size)
    x, y = place[0] * width, place[1] * height
    return Placement(x, y, *affine.unit(*(out if shape.edge else (x + out[0], y + out[1]))), color)


def _size(born: Newborn, shape: ImageShape | TextShape, width: Floats, height: Floats) -> tuple[Any, Any]:
    if isinstance(shape, TextShape):
        scale = born.number("shape.font_size") / shape.font_size
        return width * scale, height * scale
    return born.vector("shape.size") if shape.size else (width, height)


def _solid(image: Any, least: int, edge: bool) -> tuple[Ints, Ints]:
    """Rows and columns along a Z-order curve, so that even steps through them are evenly spread."""
    if image not in _SURVEYED:
        alpha = np.pad(image.rgba[..., 3], 1)
        around = np.minimum.reduce([alpha[:-2, 1:-1], alpha[2:, 1:-1], alpha[1:-1, :-2], alpha[1:-1, 2:]])
        rows, columns = np.nonzero(image.rgba[..., 3])
        order = np.argsort(
            sum(((rows >> bit & 1) << 2 * bit + 1) | ((columns >> bit & 1) << 2 * bit) for bit in range(14))
        )
        rows, columns = rows[order], columns[order]
        _SURVEYED[image] = rows, columns, image.rgba[rows, columns, 3], around[rows, columns]
    rows, columns, alpha, around = _SURVEYED[image]
    solid = (alpha >= least) & (around < max(least, 1)) if edge else alpha >= least
    return rows[solid], columns[solid]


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
