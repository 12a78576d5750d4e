"""Births on the solid pixels of an image or a text."""

from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from app.sim import affine
from app.sim.behaviour import Newborn
from app.sim.drawn import Ints
from app.sim.shapes.spacing import Placement, Spacing
from project_schema.shapes import ImageShape, TextShape

_FOUND: WeakKeyDictionary[Any, tuple[tuple[int, bool], Ints, Ints]] = WeakKeyDictionary()


def _picture(born: Newborn, shape: ImageShape | TextShape) -> Any:
    if isinstance(shape, ImageShape):
        return born.system.asset("image", shape.image)
    # Keyed colours and outlines are read once for each block of births.
    now = born.system.scene.node_at(born.system.id, float(born.time[0])).shape
    style = now.color, "center", round(now.outline, 1), now.outline_color
    return born.system.asset("text", shape.text, shape.font, shape.font_size, *style)


def on_picture(born: Newborn, shape: ImageShape | TextShape, spacing: Spacing) -> Placement:
    system = born.system
    image = _picture(born, shape)
    # A keyed threshold is read once for each block of births.
    threshold = np.ravel(born.number("shape.threshold"))[0] if isinstance(shape, ImageShape) else 0.5
    rows, columns = _solid(image, round(255 * threshold), shape.edge)
    if not len(rows):
        system.warn("its shape has no solid pixels, so particles are born at its origin")
        return Placement(0.0, 0.0, 0.0, 1.0)
    pick = (spacing.layers() * len(rows)).astype(np.int64)
    row, column = rows[pick], columns[pick]
    within = (0.5, 0.5) if spacing.even else (born.random("shape.pixel.x"), born.random("shape.pixel.y"))
    width, height = _size(born, shape, image)
    x, y = ((column + within[0]) / image.width - 0.5) * width, (0.5 - (row + within[1]) / image.height) * height
    out = _downhill(image.rgba[..., 3], row, column) if shape.edge else (x, y)
    color = image.rgba[row, column, :3].T / 255 if shape.take_color else np.ones((3, 1))
    return Placement(x, y, *affine.unit(*out), color)


def _size(born: Newborn, shape: ImageShape | TextShape, image: Any) -> tuple[Any, Any]:
    if isinstance(shape, TextShape):
        scale = born.number("shape.font_size") / shape.font_size
        return image.width * scale, image.height * scale
    return born.vector("shape.size") if shape.size else (image.width, image.height)


def _solid(image: Any, least: int, edge: bool) -> tuple[Ints, Ints]:
    """Rows and columns along a Z-order curve, so that even steps through them are evenly spread."""
    found = _FOUND.get(image)
    if found is None or found[0] != (least, edge):
        solid = np.pad(image.rgba[..., 3] >= max(least, 1), 1)
        inner = solid[:-2, 1:-1] & solid[2:, 1:-1] & solid[1:-1, :-2] & solid[1:-1, 2:] if edge else np.False_
        rows, columns = np.nonzero(solid[1:-1, 1:-1] & ~inner)
        order = np.argsort(
            sum(((rows >> bit & 1) << 2 * bit + 1) | ((columns >> bit & 1) << 2 * bit) for bit in range(14))
        )
        found = _FOUND[image] = (least, edge), rows[order], columns[order]
    return found[1:]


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
