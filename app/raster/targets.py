"""An isolated group's own target: where it lies in the view, and the op that composites it."""

import math
from typing import NamedTuple

import numpy as np

from app.draw.items import Group, Item, batches, walk
from app.draw.view import View
from app.kernels.lanes import SIDE, load_rows, real
from app.kernels.memory import layout, record_at
from app.kernels.ops import Op
from app.raster.bands import BAND, ROWS, Placed, band_count, block_at, padded, span_at
from app.raster.blending import blend

COMPOSITE = layout("run buffer within blend pixels pitch left top right bottom")
MAX_OVERHANG = 2048
"""The most pixels by which a target extends past the view. It bounds the memory of a view that is zoomed far in."""


class Target(NamedTuple):
    """A rectangle of the view's pixels, in whole blocks. It may extend past the view."""

    left: int
    top: int
    right: int
    bottom: int

    def view_within(self, view: View) -> View:
        shift = np.array([[0, 0, self.left], [0, 0, self.top]])
        return View(self.right - self.left, self.bottom - self.top, view.matrix - shift)

    def placed_in(self, view: View) -> Placed:
        starts = np.arange(band_count(view)) * ROWS
        tally = np.concatenate([[0], np.cumsum((starts < self.bottom) & (starts + ROWS > self.top))])
        return Placed({}, tally, (max(self.left, 0), min(self.right, view.width)), np.empty((0, 2)))


def _spill(items: tuple[Item, ...]) -> float:
    """No group among the items spreads its picture further than this past its own items."""
    return sum(item.margin for item in walk(items) if isinstance(item, Group))


def target_of(group: Group, view: View) -> Target | None:
    """The box of its items and its margin, as far as that can affect the view. None if nothing of it can."""
    corners = [view.to_pixels(batch.vertices).reshape(-1, 2) for batch in batches(group.items) if len(batch)]
    points = np.concatenate([np.empty((0, 2)), *corners])
    points = points[np.isfinite(points).all(axis=1)]
    if not len(points):
        return None
    # Two pixels more hold the soft edges.
    reach, overhang = _spill((group,)) * view.scale + 2, min(group.margin * view.scale, MAX_OVERHANG)
    low, high, size = points.min(axis=0) - reach, points.max(axis=0) + reach, np.array([view.width, view.height])
    if (low >= size).any() or (high <= 0).any():
        return None
    left, top = (math.floor(edge) // SIDE * SIDE for edge in np.maximum(low, -overhang))
    right, bottom = (padded(math.ceil(edge)) for edge in np.minimum(high, size + overhang))
    return Target(left, top, right, bottom)


@Op
def composite(address: int, band_address: int) -> None:
    """Blend a target's premultiplied bytes onto a buffer, pixel for pixel."""
    op, band = record_at(address, COMPOSITE), record_at(band_address, BAND)
    for y in range(max(band.top, op.top), min(band.bottom, op.bottom), SIDE):
        span = span_at(band, op.within, y)
        for x in range(max(span[0] & -SIDE, op.left), min(span[1], op.right), SIDE):
            words = load_rows(op.pixels + (y - op.top) * op.pitch + (x - op.left) * 4, op.pitch)
            red, green = real(words & 255) * (1 / 255), real(words >> 8 & 255) * (1 / 255)
            blue, alpha = real(words >> 16 & 255) * (1 / 255), real(words >> 24) * (1 / 255)
            blend(block_at(band, op.buffer, x, y), band.plane, op.blend, red, green, blue, alpha)
