"""An isolated group's own target: where it lies in the view, and the op that composites it."""

import numpy as np

from app.draw.view import View
from app.kernels.lanes import SIDE, load_rows, real
from app.kernels.memory import layout, record_at
from app.kernels.ops import Op
from app.raster.bands import BAND, ROWS, Placed, band_count, block_at, span_at
from app.raster.blending import blend
from app.rendering.boxes import Box

COMPOSITE = layout("run buffer within blend pixels pitch left top right bottom", "opacity")


def placed_in(box: Box, view: View) -> Placed:
    starts = np.arange(band_count(view)) * ROWS
    tally = np.concatenate([[0], np.cumsum((starts < box.bottom) & (starts + ROWS > box.top))])
    return Placed({}, tally, (max(box.left, 0), min(box.right, view.width)), np.empty((0, 2)))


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
