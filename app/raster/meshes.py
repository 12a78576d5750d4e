"""Drawing triangles.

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
from app.raster.sampling import chosen_texture, part_window, sample
from app.raster.sprites import is_inside, pixel_range
from app.rendering.vertices import ACROSS, ALPHA, BLUE, DOWN, FIELDS, GIRTH, GREEN, RED, SUBPIXELS, MeshLayout, X, Y

_SHAPES = layout("vertices pitch triangles each is_grid")
"""`pitch` is the bytes of one mesh's vertices, and `each` the count of its triangles."""
_WORTH_A_THREAD = 8000
"""Triangles."""
Slope: TypeAlias = tuple[float, float, float]
"""A value at the triangle's top corner, and its change along x and along y."""


@inline
def _unsorted_corners(vertices: int, triangles: int, triangle: int) -> tuple[Any, Any, Any]:
    """Both are addresses: of one mesh's vertices, and of the indices."""
    size, indices = FIELDS * 8, array_at(triangles + 24 * triangle, np.int64)
    a, b, c = vertices + indices[0] * size, vertices + indices[1] * size, vertices + indices[2] * size
    return array_at(a, np.float64), array_at(b, np.float64), array_at(c, np.float64)


@inline
def _corners(vertices: int, triangles: int, triangle: int) -> tuple[Any, Any, Any]:
    """From top to bottom."""
    a, b, c = _unsorted_corners(vertices, triangles, triangle)
    if a[Y] > b[Y]:
        a, b = b, a
    if b[Y] > c[Y]:
        b, c = c, b
    if a[Y] > b[Y]:
        a, b = b, a
    return a, b, c


@inline
def _area(a: Any, b: Any, c: Any) -> Any:
    return (b[X] - a[X]) * (c[Y] - a[Y]) - (c[X] - a[X]) * (b[Y] - a[Y])


@no_alloc
def _survey(
    vertices: Floats, triangles: Ints, width: int, height: int, reach: NDArray[np.int32], counts: Tally
) -> tuple[int, int]:
    leftmost, rightmost = width, 0
    for mesh in range(len(vertices)):
        own = np.int64(vertices.ctypes.data) + mesh * vertices.strides[0]
        for triangle in range(len(triangles)):
            a, b, c = _unsorted_corners(int(own), int(np.int64(triangles.ctypes.data)), triangle)
            left, right = pixel_range(min(a[X], b[X], c[X]) - 0.01, max(a[X], b[X], c[X]), 0, width)
            top, bottom = pixel_range(min(a[Y], b[Y], c[Y]) - 0.001, max(a[Y], b[Y], c[Y]), 0, height)
            seen = left < right and top < bottom and a[ALPHA] + b[ALPHA] + c[ALPHA] > 0
            if seen and 0 < abs(_area(a, b, c)) < 1e30:
                first, last, index = top // ROWS, (bottom - 1) // ROWS + 1, mesh * len(triangles) + triangle
                reach[index, 0], reach[index, 1] = first, last
                for band in range(first, last):
                    counts[band] += 1
                leftmost, rightmost = min(leftmost, left), max(rightmost, right)
    return leftmost, rightmost


@inline
def _edge(upper: Any, lower: Any, top: int) -> tuple[Lanes, Lanes, Lanes]:
    """Where it starts, with y from the band's top, and its x for each y."""
    slope = (lower[X] - upper[X]) / max(lower[Y] - upper[Y], 1 / SUBPIXELS)
    return spread(upper[X]), spread(upper[Y] - top), spread(slope)


@inline
def _along(edge: tuple[Lanes, Lanes, Lanes], y: Lanes) -> Lanes:
    return fma(y - edge[1], edge[2], edge[0])


@inline
def _slope(a: Any, b: Any, c: Any, per_area: float, field: int) -> Slope:
    to_b, to_c = (b[field] - a[field]) * per_area, (c[field] - a[field]) * per_area
    return a[field], to_b * (c[Y] - a[Y]) - to_c * (b[Y] - a[Y]), to_c * (b[X] - a[X]) - to_b * (c[X] - a[X])


@inline
def _value(slope: Slope, x: Lanes, y: Lanes) -> Lanes:
    return fma(x, slope[1], fma(y, slope[2], slope[0]))


@inline
def _pixels_per_unit(slope: Slope) -> float:
    return 1 / max(math.sqrt(slope[1] * slope[1] + slope[2] * slope[2]), 1e-12)


@inline
def _cover(place: Lanes, size: Lanes, pixels: float) -> Lanes:
    return least(most(fma(size * 0.5 - magnitude(place), pixels, 0.5), 0), least(size * pixels, 1))


@Op
def _paint(address: int, band_address: int) -> None:
    batch, band = record_at(address, BATCH), record_at(band_address, BAND)
    starts, order = array_at(batch.starts, np.int64), array_at(batch.order, np.int32)
    plane, mode, nearest, staged = band.plane, batch.blend, batch.nearest, batch.stages
    shapes = record_at(batch.shapes, _SHAPES)
    is_grid, hard, triangles = shapes.is_grid, batch.hard_edges, shapes.triangles
    band.batch, each, position = address, shapes.each, starts[band.index]
    while position < starts[band.index + 1]:
        band.item = mesh = order[position] // each
        window = part_window(chosen_texture(batch, mesh), batch.uv, mesh, 0)
        vertices = shapes.vertices + mesh * shapes.pitch
        while position < starts[band.index + 1] and order[position] < (mesh + 1) * each:
            a, b, c = _corners(vertices, triangles, order[position] - mesh * each)
            position += 1
            per_area = 1 / _area(a, b, c)
            across, down = _slope(a, b, c, per_area, ACROSS), _slope(a, b, c, per_area, DOWN)
            girth, red = _slope(a, b, c, per_area, GIRTH), _slope(a, b, c, per_area, RED)
            green, blue = _slope(a, b, c, per_area, GREEN), _slope(a, b, c, per_area, BLUE)
            alpha, wide, tall = _slope(a, b, c, per_area, ALPHA), _pixels_per_unit(across), _pixels_per_unit(down)
            long, upper, lower = _edge(a, c, band.top), _edge(a, b, band.top), _edge(b, c, band.top)
            top, bottom = pixel_range(a[Y] - 0.001, c[Y], band.top, band.bottom)
            for y in range(top & -SIDE, bottom, SIDE):
                line = rows() + (y - band.top)
                one, other = _along(long, line), where(line < lower[1], _along(upper, line), _along(lower, line))
                crosses = (line >= long[1]) & (line < c[Y] - band.top)
                left, right = where(crosses, least(one, other), math.inf), where(crosses, most(one, other), -math.inf)
                span = span_at(band, batch.within, y)
                start, end = pixel_range(smallest(left) - 0.001, largest(right), span[0], span[1])
                below = rows() + (y - a[Y])
                for x in range(start, end, SIDE):
                    centres, beside = columns() + x, columns() + (x - a[X])
                    inside = (centres >= left) & (centres < right)
                    place_x, place_y = _value(across, beside, below), _value(down, beside, below)
                    size = most(_value(girth, beside, below), 1e-6)
                    if not is_grid:
                        cover = where(inside, spread(1), 0)
                    elif hard:
                        cover = where(inside & is_inside(place_x) & is_inside(place_y / size), spread(1), 0)
                    else:
                        cover = where(inside, _cover(place_x, 1.0, wide) * _cover(place_y, size, tall), 0)
                    share = least(most(_value(alpha, beside, below), 0), 1)
                    tint = _value(red, beside, below), _value(green, beside, below), _value(blue, beside, below)
                    if staged:
                        axes = across[1] * wide, across[2] * wide, down[1] * tall, down[2] * tall
                        entry = enqueue(band_address, x, y, axes, place_x, place_y / size, cover)
                        store_color(entry, BYTES, tint[0] * share, tint[1] * share, tint[2] * share, share)
                    else:
                        seen, share = sample(window, place_x, place_y / size, nearest), share * cover * (1 / 255)
                        blend(
                            block_at(band, batch.buffer, x, y), plane, mode, tint[0] * share * seen[0],
                            tint[1] * share * seen[1], tint[2] * share * seen[2], share * seen[3],
                        )  # fmt: skip
        if staged:
            flush(band_address)


def place_meshes(meshes: Meshes, view: View, memory: Memory, threads: int | None) -> Placed:
    laid = MeshLayout(meshes, view)
    vertices, triangles, count, each = laid.vertices, laid.triangles, len(meshes), len(meshes.triangles)
    reach = np.zeros((count * each, 2), np.int32)

    def survey(part: slice, counts: Tally) -> tuple[int, int]:
        laid.fill(part)
        return _survey(vertices[part], triangles, view.width, view.height, reach[part.start * each :], counts)

    tally, order, touched = binned(reach, survey, count, _WORTH_A_THREAD // max(each, 1) + 1, view, threads)
    shapes = memory.record(
        _SHAPES, vertices=memory.hold(vertices), pitch=vertices.strides[0], triangles=memory.hold(triangles), each=each,
        is_grid=bool(meshes.grid),
    )  # fmt: skip
    return Placed({"run": _paint.address, "shapes": shapes, "order": memory.hold(order)}, tally, touched, laid.extents)
