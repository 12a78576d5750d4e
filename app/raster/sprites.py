"""Drawing parallelograms.

A pixel is placed by its distances from the sprite's two centre lines. Those give its place in the picture, and the
share of it that lies between each pair of edges.
"""

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from app.arrays import Floats
from app.draw.items import Sprites
from app.draw.view import View
from app.kernels.jit import inline, no_alloc
from app.kernels.lanes import BYTES, SIDE, Lanes, columns, fma, least, magnitude, most, prefetch, rows, spread, where
from app.kernels.memory import Memory, array_at, layout, record_at
from app.kernels.ops import Op
from app.raster.bands import BAND, ROWS, Placed, Tally, binned, block_at, span_at, store_color
from app.raster.blending import blend
from app.raster.queue import BATCH, enqueue, flush
from app.raster.sampling import bounded, chosen_texture, part_window, sample
from app.raster.textures import TEXTURE

Slab: TypeAlias = tuple[float, float, float]
"""The strip between two opposite edges: its unit normal's x and y, and its width in pixels."""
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
def _crossing(slab: Slab, start: float, end: float) -> tuple[float, float, float]:
    """Where the part of a slab between two places crosses a strip: x at the centre's y, x for each y, half a length."""
    normal_x, normal_y, size = slab
    start, end = max(start * size, -0.5 * size - 0.5), min(end * size, 0.5 * size + 0.5)
    per_x = 1 / (normal_x if abs(normal_x) > 1e-9 else 1e-9)
    slope = -normal_y * per_x
    return (start + end) * 0.5 * per_x, slope, (end - start) * 0.5 * abs(per_x) + (SIDE - 1) / 2 * abs(slope)


@inline
def is_inside(place: Lanes) -> Lanes:
    """Whether places lie in the picture. A pixel whose centre is on an edge counts on one side only."""
    return (place >= -0.5) & (place < 0.5)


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
        top, bottom = pixel_range(centre_y - reach_y, centre_y + reach_y, band.top, band.bottom)
        texture = chosen_texture(batch, item)
        window = part_window(texture, batch.uv, item, 0)
        color = array_at(batch.colors + item * 32, np.float64)
        opacity = min(color[3], 1.0) * (1.0 if staged else 1 / 255)
        red, green, blue = spread(color[0] * opacity), spread(color[1] * opacity), spread(color[2] * opacity)
        alpha, per_width, per_height = spread(opacity), spread(1 / across[2]), spread(1 / down[2])
        edge_x, edge_y = spread(0.5 * across[2] + 0.5), spread(0.5 * down[2] + 0.5)
        full_x, full_y = least(across[2], 1), least(down[2], 1)
        step_x, step_y = spread(across[0] * SIDE), spread(down[0] * SIDE)
        lanes_x = fma(columns(), across[0], rows() * across[1])
        lanes_y = fma(columns(), down[0], rows() * down[1])
        first = second = (0.0, 0.0, math.inf)
        if right - left > TINY:
            used, uv = record_at(texture, TEXTURE), array_at(batch.uv + item * 32, np.float64)
            trim = not staged and uv[0] == 0 and uv[1] == 0 and uv[2] == 1 and uv[3] == 1
            first = _crossing(across, used.left if trim else -math.inf, used.right if trim else math.inf)
            second = _crossing(down, used.top if trim else -math.inf, used.bottom if trim else math.inf)
        band.item = item
        for y in range(top & -SIDE, bottom, SIDE):
            below = y + SIDE / 2 - centre_y
            one, other = centre_x + first[0] + first[1] * below, centre_x + second[0] + second[1] * below
            start, end = pixel_range(
                max(one - first[2], other - second[2]), min(one + first[2], other + second[2]), left, right
            )
            span = span_at(band, batch.within, y)
            start, end = max(start, span[0]), min(end, span[1])
            start_x = lanes_x + (across[0] * (start - centre_x) + across[1] * (y - centre_y))
            start_y = lanes_y + (down[0] * (start - centre_x) + down[1] * (y - centre_y))
            block, count = block_at(band, batch.buffer, start, y), spread(0)
            for x in range(start, end, SIDE):
                from_x, from_y = fma(count, step_x, start_x), fma(count, step_y, start_y)
                cover = least(most(edge_x - magnitude(from_x), 0), full_x)
                cover *= least(most(edge_y - magnitude(from_y), 0), full_y)
                place_x, place_y = from_x * per_width, from_y * per_height
                if hard:
                    cover = where(is_inside(place_x) & is_inside(place_y), spread(1), 0)
                if staged:
                    axes = across[0], across[1], down[0], down[1]
                    store_color(
                        enqueue(band_address, x, y, axes, place_x, place_y, cover), BYTES, red, green, blue, alpha
                    )
                else:
                    r, g, b, a = sample(window, place_x, place_y, nearest)
                    r, g, b, a = r * cover * red, g * cover * green, b * cover * blue, a * cover * alpha
                    blend(block, plane, mode, r, g, b, a)
                block, count = block + BYTES, count + 1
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
