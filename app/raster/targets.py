"""An isolated group's own target: where it lies in the view, and the op that composites it."""

import math

import numpy as np

from app.draw.items import Group, batches, walk
from app.draw.view import View
from app.kernels.lanes import SIDE, load_rows, real
from app.kernels.memory import layout, record_at
from app.kernels.ops import Op
from app.raster.bands import BAND, ROWS, Placed, band_count, block_at, span_at
from app.raster.blending import blend
from app.raster.styles.chain import needed
from app.raster.styles.patches import Box

COMPOSITE = layout("run buffer within blend pixels pitch left top right bottom", "opacity")


def view_of(box: Box, view: View) -> View:
    return View(box.width, box.height, view.matrix - np.array([[0, 0, box.left], [0, 0, box.top]]))


def placed_in(box: Box, view: View) -> Placed:
    starts = np.arange(band_count(view)) * ROWS
    tally = np.concatenate([[0], np.cumsum((starts < box.bottom) & (starts + ROWS > box.top))])
    return Placed({}, tally, (max(box.left, 0), min(box.right, view.width)), np.empty((0, 2)))


def target_of(group: Group, view: View) -> Box | None:
    """The box of its items, as far as that can affect the view. None if nothing of it can."""
    corners = [view.to_pixels(batch.vertices).reshape(-1, 2) for batch in batches(group.items) if len(batch)]
    points = np.concatenate([np.empty((0, 2)), *corners])
    points = points[np.isfinite(points).all(axis=1)]
    if not len(points):
        return None
    # The styles of groups inside it spread their pictures, and three pixels more hold the soft edges.
    spill = sum(
        item.margin * view.scale + 2 * len(item.styles) for item in walk(group.items) if isinstance(item, Group)
    )
    low, high = points.min(axis=0) - spill - 3, points.max(axis=0) + spill + 3
    box = Box(*map(math.floor, low), *map(math.ceil, high)).within(needed(group.styles, view))
    return None if box.is_empty else box.whole()


@Op
def composite(address: int, band_address: int) -> None:
    """Blend a target's premultiplied bytes onto a buffer, pixel for pixel."""
    op, band = record_at(address, COMPOSITE), record_at(band_address, BAND)
    unit = op.opacity / 255
    for y in range(max(band.top, op.top), min(band.bottom, op.bottom), SIDE):
        span = span_at(band, op.within, y)
        for x in range(max(span[0] & -SIDE, op.left), min(span[1], op.right), SIDE):
            words = load_rows(op.pixels + (y - op.top) * op.pitch + (x - op.left) * 4, op.pitch)
            red, green = real(words & 255) * unit, real(words >> 8 & 255) * unit
            blue, alpha = real(words >> 16 & 255) * unit, real(words >> 24) * unit
            blend(block_at(band, op.buffer, x, y), band.plane, op.blend, red, green, blue, alpha)
