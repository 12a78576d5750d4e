"""Shading for materials with features: the blocks of one picture wait in a queue, then pass through a list of stages.

A stage is an op that reads and rewrites the waiting blocks. The last one puts them on the buffer.
"""

from typing import Any

import numpy as np

from app.draw.materials import Tiling
from app.kernels.jit import inline
from app.kernels.lanes import BYTES, Lanes, load, store
from app.kernels.memory import array_at, layout, record_at
from app.kernels.ops import Op, run_op
from app.raster.bands import BAND, ENTRY_BYTES, QUEUE_BYTES, block_at, load_color, store_color
from app.raster.blending import blend
from app.raster.sampling import chosen_texture, part_window, sample, tiled

BATCH = layout(
    "run buffer within starts order shapes uv colors keys textures blend nearest hard_edges stages wraps",
    "tiles_x tiles_y offset_x offset_y stray",
)
"""The settings of an op that draws a batch, within a buffer's spans.

`stages` is 0, or the address of their settings, ending with 0. `stray` is that of `footprint_of`.
"""
STAGE = layout("run")
ENTRY = layout("target left top", "right_x right_y down_x down_y")
"""What a waiting block starts with: where it goes, and the picture's two axes as unit vectors in pixels."""
X, Y, COVER, COLOR = BYTES, 2 * BYTES, 3 * BYTES, 4 * BYTES
"""Then come lanes: the place in the picture, the share of each pixel covered, and four of premultiplied colour."""
SPARE = 8 * BYTES
"""The last three are for one stage to hand something to the next."""


def tiling_fields(tiling: Tiling | None) -> dict[str, float]:
    if tiling is None:
        return {}
    (tiles_x, tiles_y), (offset_x, offset_y) = tiling.count, tiling.offset
    return {"wraps": 1, "tiles_x": tiles_x, "tiles_y": tiles_y, "offset_x": offset_x % 1, "offset_y": offset_y % 1}


@inline
def flush(band_address: int) -> None:
    band = record_at(band_address, BAND)
    stages, index = array_at(record_at(band.batch, BATCH).stages, np.int64), 0
    while band.queued and stages[index]:
        run_op(stages[index], band_address)
        index += 1
    band.queued = 0


@inline
def enqueue(
    band_address: int, left: int, top: int, axes: tuple[float, float, float, float], x: Lanes, y: Lanes, cover: Lanes
) -> int:
    """Add a block of the band's present item. The caller stores its tint at the address given."""
    band = record_at(band_address, BAND)
    if band.queued == QUEUE_BYTES:
        flush(band_address)
    address: int = band.queue + band.queued
    band.queued += ENTRY_BYTES
    entry = record_at(address, ENTRY)
    entry.target, entry.left, entry.top = block_at(band, record_at(band.batch, BATCH).buffer, left, top), left, top
    entry.right_x, entry.right_y, entry.down_x, entry.down_y = axes
    store(address + X, x)
    store(address + Y, y)
    store(address + COVER, cover)
    return address + COLOR


@inline
def waiting(band: Any) -> range:
    """The addresses of the blocks in the queue."""
    return range(band.queue, band.queue + band.queued, ENTRY_BYTES)


@inline
def tint(entry: int, scale: Lanes, red: Lanes, green: Lanes, blue: Lanes, alpha: Lanes) -> None:
    r, g, b, a = load_color(entry + COLOR, BYTES)
    store_color(entry + COLOR, BYTES, r * red * scale, g * green * scale, b * blue * scale, a * alpha * scale)


@Op
def read_picture(address: int, band_address: int) -> None:
    band = record_at(band_address, BAND)
    batch = record_at(band.batch, BATCH)
    window = part_window(chosen_texture(batch, band.item), batch.uv, band.item, batch.wraps)
    for entry in waiting(band):
        x, y = tiled(batch, load(entry + X), load(entry + Y))
        red, green, blue, alpha = sample(window, x, y, batch.nearest)
        tint(entry, 1 / 255, red, green, blue, alpha)


@Op
def put_down(address: int, band_address: int) -> None:
    band = record_at(band_address, BAND)
    plane, mode = band.plane, record_at(band.batch, BATCH).blend
    for entry in waiting(band):
        (red, green, blue, alpha), cover = load_color(entry + COLOR, BYTES), load(entry + COVER)
        blend(record_at(entry, ENTRY).target, plane, mode, red * cover, green * cover, blue * cover, alpha * cover)
