"""Drawing triangles, a cell at a time. A cell is two that share a diagonal, so a trail's slivers share their blocks.

Two triangles work out a shared edge from the same numbers in the same way, so each pixel belongs to exactly one.
A grid's rim fades by its distance from the picture's edge, as a sprite's does.
"""

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from app.arrays import Floats, Ints
from app.draw.items import Meshes
from app.draw.view import View
from app.kernels.jit import inline, no_alloc
from app.kernels.lanes import (
    BYTES,
    SIDE,
    Lanes,
    columns,
    fma,
    largest,
    least,
    magnitude,
    most,
    rows,
    smallest,
    spread,
    where,
)
from app.kernels.memory import Memory, array_at, layout, record_at
from app.kernels.ops import Op
from app.raster.bands import BAND, ROWS, Placed, Tally, binned, block_at, span_at, store_color
from app.raster.blending import blend
from app.raster.queue import BATCH, enqueue, flush
from app.raster.sampling import FULL, chosen_texture, filtered, part_window
from app.raster.sprites import is_inside, pixel_range
from app.rendering.vertices import ACROSS, ALPHA, BLUE, DOWN, FIELDS, GIRTH, GREEN, RED, SUBPIXELS, MeshLayout, X, Y

_SHAPES = layout("vertices pitch cells each is_grid")
"""`pitch` is the bytes of one mesh's vertices, and `each` the count of its cells."""
_WORTH_A_THREAD = 4000
"""Cells."""
_TOUCH = 1e-9
"""Less than any two floats at a pixel's centre are apart."""
Cell: TypeAlias = tuple[Any, Any, Any, Any]
"""The ends of the diagonal, then the third corner of each triangle."""
Edge: TypeAlias = tuple[Lanes, Lanes, Lanes, Lanes]
"""The x and y of its top, its x for each y, and the y of its bottom. Each y is from the band's top."""
Corner: TypeAlias = tuple[float, float]
"""A third corner's share along the diagonal, and 1 over its offset, which is twice the triangle's area."""
Slopes: TypeAlias = tuple[float, float, float, float]
"""A field at the diagonal's start, its rise along the diagonal, and its rise with the offset on each side."""


@inline
def _cell(vertices: int, cells: int, index: int) -> Cell:
    """Both are addresses: of one mesh's vertices, and of the indices."""
    size, at = FIELDS * 8, array_at(cells + 32 * index, np.int64)
    return (
        array_at(vertices + at[0] * size, np.float64), array_at(vertices + at[1] * size, np.float64),
        array_at(vertices + at[2] * size, np.float64), array_at(vertices + at[3] * size, np.float64),
    )  # fmt: skip


@inline
def _area(a: Any, b: Any, c: Any) -> Any:
    return (b[X] - a[X]) * (c[Y] - a[Y]) - (c[X] - a[X]) * (b[Y] - a[Y])


@inline
def _pixels(cell: Cell, axis: int, low: int, high: int) -> tuple[int, int]:
    a, b, c, d = cell[0][axis], cell[1][axis], cell[2][axis], cell[3][axis]
    return pixel_range(min(a, b, c, d) - 0.001, max(a, b, c, d), low, high)


@no_alloc
def _survey(
    vertices: Floats, cells: Ints, width: int, height: int, reach: NDArray[np.int32], counts: Tally
) -> tuple[int, int]:
    leftmost, rightmost = width, 0
    for mesh in range(len(vertices)):
        own = np.int64(vertices.ctypes.data) + mesh * vertices.strides[0]
        for index in range(len(cells)):
            a, b, c, d = cell = _cell(int(own), int(np.int64(cells.ctypes.data)), index)
            (left, right), (top, bottom) = _pixels(cell, X, 0, width), _pixels(cell, Y, 0, height)
            seen = left < right and top < bottom and a[ALPHA] + b[ALPHA] + c[ALPHA] + d[ALPHA] > 0
            if seen and 0 < abs(_area(a, b, c)) + abs(_area(a, b, d)) < 1e30:
                first, last = top // ROWS, (bottom - 1) // ROWS + 1
                reach[mesh * len(cells) + index, 0], reach[mesh * len(cells) + index, 1] = first, last
                for band in range(first, last):
                    counts[band] += 1
                leftmost, rightmost = min(leftmost, left), max(rightmost, right)
    return leftmost, rightmost


@inline
def _edge(one: Any, other: Any, top: int) -> Edge:
    upper, lower = min(one[Y], other[Y]), max(one[Y], other[Y])
    rise = other[Y] - one[Y]
    slope = (other[X] - one[X]) / math.copysign(max(lower - upper, 1 / SUBPIXELS), rise)
    return spread(one[X] if rise > 0 else other[X]), spread(upper - top), spread(slope), spread(lower - top)


@inline
def _crossing(edge: Edge, line: Lanes) -> Lanes:
    """Its x in each row, or NaN, which no pixel is past."""
    return where((line >= edge[1]) & (line < edge[3]), fma(line - edge[1], edge[2], edge[0]), math.nan)


@inline
def _corner(a: Any, b: Any, c: Any, per_square: float) -> Corner:
    along, area = (c[X] - a[X]) * (b[X] - a[X]) + (c[Y] - a[Y]) * (b[Y] - a[Y]), abs(_area(a, b, c))
    return along * per_square, 1 / area if area else 0.0


@inline
def _slopes(cell: Cell, one: Corner, other: Corner, field: int) -> Slopes:
    start = cell[0][field]
    rise, to_c, to_d = cell[1][field] - start, cell[2][field] - start, cell[3][field] - start
    return start, rise, (to_c - one[0] * rise) * one[1], (to_d - other[0] * rise) * other[1]


@inline
def _value(slopes: Slopes, at: tuple[Lanes, Lanes, Lanes]) -> Lanes:
    return fma(at[0], slopes[1], fma(at[1], slopes[2], fma(at[2], slopes[3], slopes[0])))


@inline
def _pixels_per_unit(slopes: Slopes, square: float, per_square: float) -> tuple[float, float]:
    """In each triangle."""
    along = slopes[1] * slopes[1] * per_square + 1e-24
    return 1 / math.sqrt(along + slopes[2] * slopes[2] * square), 1 / math.sqrt(along + slopes[3] * slopes[3] * square)


@inline
def _rising(slopes: Slopes, along: tuple[float, float], off: tuple[float, float], pixels: float) -> tuple[float, float]:
    """The direction in which a field rises in the first triangle."""
    return (slopes[1] * along[0] + slopes[2] * off[0]) * pixels, (slopes[1] * along[1] + slopes[2] * off[1]) * pixels


@inline
def _between(diagonal: Lanes, one: Lanes, other: Lanes) -> tuple[Lanes, Lanes]:
    """Where each row enters a triangle, and where it leaves."""
    return least(diagonal, least(one, least(other, math.inf))), most(diagonal, most(one, most(other, -math.inf)))


@inline
def _depth(centres: Lanes, left: Lanes, right: Lanes) -> Lanes:
    """Above 0 from `left` up to `right`. It compiles to half the instructions of two comparisons."""
    return least(centres - left + _TOUCH, right - centres)


@inline
def _cover(place: Lanes, size: Lanes, pixels: Lanes) -> Lanes:
    return least(most(fma(size * 0.5 - magnitude(place), pixels, 0.5), 0), least(size * pixels, 1))


@Op
def _paint(address: int, band_address: int) -> None:
    batch, band = record_at(address, BATCH), record_at(band_address, BAND)
    starts, order = array_at(batch.starts, np.int64), array_at(batch.order, np.int32)
    plane, mode, nearest, staged = band.plane, batch.blend, batch.nearest, batch.stages
    shapes = record_at(batch.shapes, _SHAPES)
    is_grid, hard, cells = shapes.is_grid, batch.hard_edges, shapes.cells
    band.batch, each, position, again = address, shapes.each, starts[band.index], False
    while position < starts[band.index + 1]:
        band.item = mesh = order[position] // each
        window = part_window(chosen_texture(batch, mesh), batch.uv, mesh, 0)
        vertices = shapes.vertices + mesh * shapes.pitch
        while position < starts[band.index + 1] and order[position] < (mesh + 1) * each:
            a, b, c, d = _cell(vertices, cells, order[position] - mesh * each)
            # A folded cell's triangles overlap, and are drawn one after the other.
            folded = _area(a, b, c) * _area(a, b, d) > 0
            if folded:
                c, d = d if again else c, a
            again = folded and not again
            position += not again
            cell, to_x, to_y = (a, b, c, d), b[X] - a[X], b[Y] - a[Y]
            square, side = to_x * to_x + to_y * to_y, math.copysign(1.0, _area(a, b, c) - _area(a, b, d))
            per_square = 1 / square
            along, off = (to_x * per_square, to_y * per_square), (-to_y * side, to_x * side)
            one, other = _corner(a, b, c, per_square), _corner(a, b, d, per_square)
            across, down = _slopes(cell, one, other, ACROSS), _slopes(cell, one, other, DOWN)
            girth, alpha = _slopes(cell, one, other, GIRTH), _slopes(cell, one, other, ALPHA)
            red, green = _slopes(cell, one, other, RED), _slopes(cell, one, other, GREEN)
            blue = _slopes(cell, one, other, BLUE)
            wide, tall = _pixels_per_unit(across, square, per_square), _pixels_per_unit(down, square, per_square)
            ab, ac, bc = _edge(a, b, band.top), _edge(a, c, band.top), _edge(b, c, band.top)
            ad, bd = _edge(a, d, band.top), _edge(b, d, band.top)
            top, bottom = _pixels(cell, Y, band.top, band.bottom)
            for y in range(top & -SIDE, bottom, SIDE):
                line, below = rows() + (y - band.top), rows() + (y - a[Y])
                left, right = _between(_crossing(ab, line), _crossing(ac, line), _crossing(bc, line))
                low, high = _between(_crossing(ab, line), _crossing(ad, line), _crossing(bd, line))
                span = span_at(band, batch.within, y)
                start, end = pixel_range(
                    smallest(least(left, low)) - 0.001, largest(most(right, high)), span[0], span[1]
                )
                for x in range(start, end, SIDE):
                    centres, beside = columns() + x, columns() + (x - a[X])
                    depth = _depth(centres, left, right)
                    first, inside = depth >= _TOUCH / 2, most(depth, _depth(centres, low, high)) >= _TOUCH / 2
                    offset = fma(beside, off[0], below * off[1])
                    ahead = where(first, offset, 0)
                    at = fma(beside, along[0], below * along[1]), ahead, ahead - offset
                    place_x, place_y, size = _value(across, at), _value(down, at), most(_value(girth, at), 1e-6)
                    cover = spread(1)
                    if is_grid and hard:
                        cover = where(is_inside(place_x) & is_inside(place_y / size), cover, 0)
                    elif is_grid:
                        cover = _cover(place_x, 1.0, where(first, spread(wide[0]), wide[1]))
                        cover *= _cover(place_y, size, where(first, spread(tall[0]), tall[1]))
                    cover, share = where(inside, cover, 0), least(most(_value(alpha, at), 0), 1)
                    tint = _value(red, at), _value(green, at), _value(blue, at)
                    if staged:
                        axes = _rising(across, along, off, wide[0]) + _rising(down, along, off, tall[0])
                        entry = enqueue(band_address, x, y, axes, place_x, place_y / size, cover)
                        store_color(entry, BYTES, tint[0] * share, tint[1] * share, tint[2] * share, share)
                    else:
                        seen, share = filtered(window, place_x, place_y / size, nearest), share * cover * (1 / FULL)
                        blend(
                            block_at(band, batch.buffer, x, y), plane, mode, tint[0] * share * seen[0],
                            tint[1] * share * seen[1], tint[2] * share * seen[2], share * seen[3],
                        )  # fmt: skip
        if staged:
            flush(band_address)


def _cells(triangles: Ints, paired: bool) -> Ints:
    """A triangle that is alone has a second with no area."""
    firsts, seconds = triangles[::2], triangles[1::2]
    if paired and np.array_equal(firsts[:, 1:], seconds[:, 1:]):
        return np.concatenate([firsts[:, 1:], firsts[:, :1], seconds[:, :1]], axis=1)
    return triangles.take((0, 1, 2, 0), axis=1)


def place_meshes(meshes: Meshes, view: View, memory: Memory, threads: int | None) -> Placed:
    laid, material = MeshLayout(meshes, view), meshes.material
    # Light and refraction need to know which way a block's picture lies.
    vertices, cells = laid.vertices, _cells(laid.triangles, not (material.lit or material.refraction))
    count, each = len(meshes), len(cells)
    reach = np.zeros((count * each, 2), np.int32)

    def survey(part: slice, counts: Tally) -> tuple[int, int]:
        laid.fill(part)
        return _survey(vertices[part], cells, view.width, view.height, reach[part.start * each :], counts)

    tally, order, touched = binned(reach, survey, count, _WORTH_A_THREAD // max(each, 1) + 1, view, threads)
    shapes = memory.record(
        _SHAPES, vertices=memory.hold(vertices), pitch=vertices.strides[0], cells=memory.hold(cells), each=each,
        is_grid=bool(meshes.grid),
    )  # fmt: skip
    return Placed({"run": _paint.address, "shapes": shapes, "order": memory.hold(order)}, tally, touched, laid.extents)
