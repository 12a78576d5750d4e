"""Drawing parallelograms.

A pixel is placed by its distances from the sprite's two centre lines. Those give its place in the picture, and the
share of it that lies between each pair of edges.
"""

import math

import numpy as np
from numpy.typing import NDArray

from app.arrays import Floats
from app.draw.items import Sprites
from app.draw.view import View
from app.kernels.jit import inline, no_alloc
from app.kernels.lanes import BYTES, SIDE, Lanes, columns, fma, least, magnitude, prefetch, rows, spread, where
from app.kernels.memory import Memory, array_at, layout, record_at
from app.kernels.ops import Op
from app.raster.bands import BAND, ROWS, Placed, Tally, binned, block_at, span_at, store_color
from app.raster.blending import blend
from app.raster.footprints import EVERYWHERE, Slab, extent_at, fades_out, footprint_of
from app.raster.queue import BATCH, enqueue, flush
from app.raster.sampling import (
    FULL,
    bounded,
    chosen_texture,
    filtered_alpha,
    filtered_color,
    located,
    part_window,
    scaled,
)
from app.raster.textures import TEXTURE

SHAPES = layout("matrices", "xx xy x yx yy y")
"""The sprites' matrices, and the view's."""
TINY = 2 * SIDE
"""A sprite up to this wide is drawn over its whole box: finding its spans would cost more than it saves."""
_AHEAD = 4
_WORTH_A_THREAD = 8000


@inline
def _placed(shapes: int, item: int) -> tuple[float, float, float, float, Slab, Slab]:
    """In pixels: its centre, how far it reaches from there along x and y, and its slabs across and down."""
    view = record_at(shapes, SHAPES)
    m = array_at(view.matrices + item * 48, np.float64)
    right_x, right_y = view.xx * m[0] + view.xy * m[3], view.yx * m[0] + view.yy * m[3]
    down_x, down_y = -view.xx * m[1] - view.xy * m[4], -view.yx * m[1] - view.yy * m[4]
    area = right_x * down_y - right_y * down_x
    per_right = math.copysign(1 / math.sqrt(right_x * right_x + right_y * right_y), area)
    per_down = math.copysign(1 / math.sqrt(down_x * down_x + down_y * down_y), area)
    width, height = area * per_down, area * per_right
    # Edges are soft for half a pixel each way.
    wider, taller = 0.5 + 0.5 / width, 0.5 + 0.5 / height
    return (
        view.xx * m[2] + view.xy * m[5] + view.x,
        view.yx * m[2] + view.yy * m[5] + view.y,
        abs(right_x) * wider + abs(down_x) * taller,
        abs(right_y) * wider + abs(down_y) * taller,
        (down_y * per_down, -down_x * per_down, width),
        (-right_y * per_right, right_x * per_right, height),
    )


@inline
def pixel_range(start: float, end: float, low: int, high: int) -> tuple[int, int]:
    """The first pixel whose centre is in a span, and the one after the last, within limits."""
    return int(bounded(start + 0.5, float(low), float(high))), int(bounded(end + 0.5, float(low), float(high)))


@no_alloc
def _survey(
    shapes: int, colors: int, width: int, height: int, reach: NDArray[np.int32], counts: Tally, extents: Floats,
    start: int, end: int,
) -> tuple[int, int]:  # fmt: skip
    first, last = width, 0
    for item in range(start, end):
        x, y, reach_x, reach_y, across, down = _placed(shapes, item)
        left, right = pixel_range(x - reach_x, x + reach_x, 0, width)
        top, bottom = pixel_range(y - reach_y, y + reach_y, 0, height)
        seen = left < right and top < bottom and array_at(colors, np.float64)[4 * item + 3] > 0
        if seen and 1e-6 < across[2] < 1e15 and 1e-6 < down[2] < 1e15:
            reach[item, 0], reach[item, 1] = top // ROWS, (bottom - 1) // ROWS + 1
            extents[item, 0], extents[item, 1] = across[2], down[2]
            first, last = min(first, left), max(last, right)
            for band in range(reach[item, 0], reach[item, 1]):
                counts[band] += 1
        else:
            reach[item, 0] = reach[item, 1] = 0
            extents[item, 0] = extents[item, 1] = 1e-6
    return first, last


@inline
def is_inside(place: Lanes) -> Lanes:
    """Whether places lie in the picture. A pixel whose centre is on an edge counts on one side only."""
    return (place >= -0.5) & (place < 0.5)


@inline
def _cover(distance: Lanes, edge: Lanes, full: Lanes) -> Lanes:
    """The share of a pixel that lies between two edges."""
    return least(edge - least(magnitude(distance), edge), full)


@Op
def _paint(address: int, band_address: int) -> None:
    batch, band = record_at(address, BATCH), record_at(band_address, BAND)
    starts, order = array_at(batch.starts, np.int64), array_at(batch.order, np.int32)
    plane, mode, nearest, staged, last = band.plane, batch.blend, batch.nearest, batch.stages, starts[band.index + 1]
    band.batch, hard = address, batch.hard_edges
    for position in range(starts[band.index], last):
        item, coming = int(order[position]), order[min(position + _AHEAD, last - 1)]
        prefetch(record_at(batch.shapes, SHAPES).matrices + coming * 48 + 24)
        prefetch(batch.colors + coming * 32)
        prefetch(batch.uv + coming * 32)
        centre_x, centre_y, reach_x, reach_y, across, down = _placed(batch.shapes, item)
        left, right = pixel_range(centre_x - reach_x, centre_x + reach_x, 0, band.width)
        texture = chosen_texture(batch, item)
        per_width, per_height = 1 / across[2], 1 / down[2]
        window = scaled(part_window(texture, batch.uv, item, 0), per_width, per_height)
        edge_x, edge_y = spread(0.5 * across[2] + 0.5), spread(0.5 * down[2] + 0.5)
        full_x, full_y = least(across[2], 1), least(down[2], 1)
        step_x, step_y = spread(across[0] * SIDE), spread(down[0] * SIDE)
        lanes_x = fma(columns(), across[0], rows() * across[1])
        lanes_y = fma(columns(), down[0], rows() * down[1])
        footprint, soft, wide = EVERYWHERE, not hard, right - left > TINY
        if wide:
            used, uv = record_at(texture, TEXTURE), array_at(batch.uv + item * 32, np.float64)
            stray = batch.stray if uv[0] == 0 and uv[1] == 0 and uv[2] == 1 and uv[3] == 1 else math.inf
            footprint, soft = footprint_of(used, across, down, stray), soft and not fades_out(used, across, down, stray)
            reach_y = min(reach_y, footprint[2][0] / footprint[2][4])
        top, bottom = pixel_range(centre_y - reach_y, centre_y + reach_y, band.top, band.bottom)
        color = array_at(batch.colors + item * 32, np.float64)
        opacity = min(color[3], 1.0) * (1.0 if staged else 1 / FULL)
        red, green, blue = spread(color[0] * opacity), spread(color[1] * opacity), spread(color[2] * opacity)
        alpha, band.item = spread(opacity), item
        for y in range(top & -SIDE, bottom, SIDE):
            start, end, hole_start, hole_end = left, right, 0, 0
            if wide:
                low, high, hole_low, hole_high = extent_at(footprint, y + SIDE / 2 - centre_y)
                start, end = pixel_range(centre_x + low, centre_x + high, left, right)
                if hole_high - hole_low > SIDE:
                    hole_start, hole_end = pixel_range(centre_x + hole_low, centre_x + hole_high, left, right)
            span = span_at(band, batch.within, y)
            start, end = max(start, span[0]), min(end, span[1])
            start_x = lanes_x + (across[0] * (start - centre_x) + across[1] * (y - centre_y))
            start_y = lanes_y + (down[0] * (start - centre_x) + down[1] * (y - centre_y))
            block, count = block_at(band, batch.buffer, start - SIDE, y), spread(-1)
            for x in range(start, end, SIDE):
                block, count = block + BYTES, count + 1
                if hole_start <= x <= hole_end - SIDE:
                    continue
                from_x, from_y, cover = fma(count, step_x, start_x), fma(count, step_y, start_y), spread(1)
                if soft:
                    cover = _cover(from_x, edge_x, full_x) * _cover(from_y, edge_y, full_y)
                elif hard:
                    cover = where(is_inside(from_x * per_width) & is_inside(from_y * per_height), cover, 0)
                if staged:
                    axes = across[0], across[1], down[0], down[1]
                    entry = enqueue(band_address, x, y, axes, from_x * per_width, from_y * per_height, cover)
                    store_color(entry, BYTES, red, green, blue, alpha)
                else:
                    index, lefts, rights = located(window, from_x, from_y, nearest)
                    if window[3]:
                        a = filtered_alpha(window[3], index, lefts, rights) * cover
                        blend(block, plane, mode, a * red, a * green, a * blue, a * alpha)
                    else:
                        r, g, b, a = filtered_color(window[2], index, lefts, rights)
                        if soft or hard:
                            r, g, b, a = r * cover, g * cover, b * cover, a * cover
                        blend(block, plane, mode, r * red, g * green, b * blue, a * alpha)
        if staged:
            flush(band_address)


def place_sprites(sprites: Sprites, view: View, memory: Memory, threads: int | None) -> Placed:
    (xx, xy, x), (yx, yy, y) = view.matrix.tolist()
    shapes = memory.record(SHAPES, matrices=memory.hold(sprites.matrix, float), xx=xx, xy=xy, x=x, yx=yx, yy=yy, y=y)
    colors = memory.hold(sprites.color, float)
    reach, extents = np.empty((len(sprites), 2), np.int32), np.empty((len(sprites), 2))

    def survey(part: slice, counts: Tally) -> tuple[int, int]:
        return _survey(shapes, colors, view.width, view.height, reach, counts, extents, part.start, part.stop)

    tally, order, touched = binned(reach, survey, len(sprites), _WORTH_A_THREAD, view, threads)
    fields = {"run": _paint.address, "shapes": shapes, "colors": colors, "order": memory.hold(order)}
    return Placed(fields, tally, touched, extents)
