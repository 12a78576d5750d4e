"""Drawing triangles.

Two triangles work out a shared edge from the same numbers in the same way, so each pixel belongs to exactly one.
A grid's rim is pushed out by a pixel, and fades by its distance from the picture's edge, as a sprite's does.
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

# A vertex. DOWN runs from -GIRTH / 2 to GIRTH / 2: dividing at each pixel keeps a tapering ribbon's picture straight.
_X, _Y, _ACROSS, _DOWN, _GIRTH, _RED, _GREEN, _BLUE, _ALPHA, _FIELDS = range(10)
_SHAPES = layout("vertices pitch triangles each is_grid")
"""`pitch` is the bytes of one mesh's vertices, and `each` the count of its triangles."""
_SUBPIXELS = 256
_WORTH_A_THREAD = 8000
"""Triangles."""
Slope: TypeAlias = tuple[float, float, float]
"""A value at the triangle's top corner, and its change along x and along y."""


@inline
def _vertex(vertices: Floats, index: int) -> Any:
    return array_at(vertices.ctypes.data + index * _FIELDS * 8, np.float64)


@inline
def _unsorted_corners(vertices: int, triangles: int, triangle: int) -> tuple[Any, Any, Any]:
    """Both are addresses: of one mesh's vertices, and of the indices."""
    size, indices = _FIELDS * 8, array_at(triangles + 24 * triangle, np.int64)
    a, b, c = vertices + indices[0] * size, vertices + indices[1] * size, vertices + indices[2] * size
    return array_at(a, np.float64), array_at(b, np.float64), array_at(c, np.float64)


@inline
def _corners(vertices: int, triangles: int, triangle: int) -> tuple[Any, Any, Any]:
    """From top to bottom."""
    a, b, c = _unsorted_corners(vertices, triangles, triangle)
    if a[_Y] > b[_Y]:
        a, b = b, a
    if b[_Y] > c[_Y]:
        b, c = c, b
    if a[_Y] > b[_Y]:
        a, b = b, a
    return a, b, c


@inline
def _area(a: Any, b: Any, c: Any) -> Any:
    return (b[_X] - a[_X]) * (c[_Y] - a[_Y]) - (c[_X] - a[_X]) * (b[_Y] - a[_Y])


@no_alloc
def _survey(
    vertices: Floats, triangles: Ints, width: int, height: int, reach: NDArray[np.int32], counts: Tally
) -> tuple[int, int]:
    leftmost, rightmost = width, 0
    for mesh in range(len(vertices)):
        own = np.int64(vertices.ctypes.data) + mesh * vertices.strides[0]
        for triangle in range(len(triangles)):
            a, b, c = _unsorted_corners(int(own), int(np.int64(triangles.ctypes.data)), triangle)
            left, right = pixel_range(min(a[_X], b[_X], c[_X]) - 0.01, max(a[_X], b[_X], c[_X]), 0, width)
            top, bottom = pixel_range(min(a[_Y], b[_Y], c[_Y]) - 0.001, max(a[_Y], b[_Y], c[_Y]), 0, height)
            seen = left < right and top < bottom and a[_ALPHA] + b[_ALPHA] + c[_ALPHA] > 0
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
    slope = (lower[_X] - upper[_X]) / max(lower[_Y] - upper[_Y], 1 / _SUBPIXELS)
    return spread(upper[_X]), spread(upper[_Y] - top), spread(slope)


@inline
def _along(edge: tuple[Lanes, Lanes, Lanes], y: Lanes) -> Lanes:
    return fma(y - edge[1], edge[2], edge[0])


@inline
def _slope(a: Any, b: Any, c: Any, per_area: float, field: int) -> Slope:
    to_b, to_c = (b[field] - a[field]) * per_area, (c[field] - a[field]) * per_area
    return a[field], to_b * (c[_Y] - a[_Y]) - to_c * (b[_Y] - a[_Y]), to_c * (b[_X] - a[_X]) - to_b * (c[_X] - a[_X])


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
            across, down = _slope(a, b, c, per_area, _ACROSS), _slope(a, b, c, per_area, _DOWN)
            girth, red = _slope(a, b, c, per_area, _GIRTH), _slope(a, b, c, per_area, _RED)
            green, blue = _slope(a, b, c, per_area, _GREEN), _slope(a, b, c, per_area, _BLUE)
            alpha, wide, tall = _slope(a, b, c, per_area, _ALPHA), _pixels_per_unit(across), _pixels_per_unit(down)
            long, upper, lower = _edge(a, c, band.top), _edge(a, b, band.top), _edge(b, c, band.top)
            top, bottom = pixel_range(a[_Y] - 0.001, c[_Y], band.top, band.bottom)
            for y in range(top & -SIDE, bottom, SIDE):
                line = rows() + (y - band.top)
                one, other = _along(long, line), where(line < lower[1], _along(upper, line), _along(lower, line))
                crosses = (line >= long[1]) & (line < c[_Y] - band.top)
                left, right = where(crosses, least(one, other), math.inf), where(crosses, most(one, other), -math.inf)
                span = span_at(band, batch.within, y)
                start, end = pixel_range(smallest(left) - 0.001, largest(right), span[0], span[1])
                below = rows() + (y - a[_Y])
                for x in range(start, end, SIDE):
                    centres, beside = columns() + x, columns() + (x - a[_X])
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


@inline
def _apart(one: Any, other: Any) -> float:
    return math.sqrt((one[_X] - other[_X]) ** 2 + (one[_Y] - other[_Y]) ** 2)


@inline
def _push_out(vertices: Floats, first: int, last: int, stride: int) -> None:
    """Move the first and last of a line of vertices outwards by a pixel, and their places with them."""
    rim, inner = _vertex(vertices, first), _vertex(vertices, first + stride)
    far_rim, far_inner = _vertex(vertices, last), _vertex(vertices, last - stride)
    near, far = 1 / max(_apart(rim, inner), 1e-6), 1 / max(_apart(far_rim, far_inner), 1e-6)
    for field in range(_GIRTH):
        step, far_step = rim[field] - inner[field], far_rim[field] - far_inner[field]
        rim[field] += step * near
        far_rim[field] += far_step * far


@inline
def _shape_grid(vertices: Floats, first: int, rows: int, columns: int) -> tuple[float, float]:
    """Give the grid that starts at vertex `first` its girths and its rim. Returns its width and height in pixels."""
    end, width, tallest = first + rows * columns, 0.0, 1e-6
    for column in range(columns):
        height = 0.0
        for index in range(first + column + columns, end, columns):
            height += _apart(_vertex(vertices, index), _vertex(vertices, index - columns))
        girth, tallest = height if rows == 2 else 1.0, max(tallest, height)
        for index in range(first + column, end, columns):
            vertex = _vertex(vertices, index)
            vertex[_GIRTH], vertex[_DOWN] = girth, girth * vertex[_DOWN]
            width += _apart(vertex, _vertex(vertices, index - 1)) if column else 0.0
    for index in range(first, end, columns):
        _push_out(vertices, index, index + columns - 1, 1)
    for column in range(columns):
        _push_out(vertices, first + column, end - columns + column, columns)
    return width / rows, tallest


@inline
def _mean_size(vertices: Floats, first: int, triangles: Ints) -> tuple[float, float]:
    """The width and height in pixels that the whole picture would have, averaged over the triangles by their areas."""
    width = height = total = 0.0
    for triangle in range(len(triangles)):
        a, b = _vertex(vertices, first + triangles[triangle, 0]), _vertex(vertices, first + triangles[triangle, 1])
        c = _vertex(vertices, first + triangles[triangle, 2])
        x1, y1, u1, v1 = b[_X] - a[_X], b[_Y] - a[_Y], b[_ACROSS] - a[_ACROSS], b[_DOWN] - a[_DOWN]
        x2, y2, u2, v2 = c[_X] - a[_X], c[_Y] - a[_Y], c[_ACROSS] - a[_ACROSS], c[_DOWN] - a[_DOWN]
        width += math.sqrt((x1 * v2 - x2 * v1) ** 2 + (y1 * v2 - y2 * v1) ** 2)
        height += math.sqrt((x2 * u1 - x1 * u2) ** 2 + (y2 * u1 - y1 * u2) ** 2)
        total += abs(u1 * v2 - u2 * v1)
    return width / max(total, 1e-12), height / max(total, 1e-12)


@no_alloc
def _lay_out(
    points: Floats, uvs: Floats, color: Floats, triangles: Ints, rows: int, view: Floats, vertices: Floats,
    extents: Floats,
) -> None:  # fmt: skip
    """Fill in the vertices, and each mesh's width and height in pixels. `rows` is 0 unless they are grids."""
    count, each, _ = points.shape
    xx, xy, shift_x, yx, yy, shift_y = view[0, 0], view[0, 1], view[0, 2], view[1, 0], view[1, 1], view[1, 2]
    for mesh in range(count):
        first = mesh * each
        for index in range(first, first + each):
            vertex, point = _vertex(vertices, index), array_at(points.ctypes.data + 16 * index, np.float64)
            vertex[_X], vertex[_Y] = point[0] * xx + point[1] * xy + shift_x, point[0] * yx + point[1] * yy + shift_y
            uv = array_at(uvs.ctypes.data + 16 * index, np.float64)
            vertex[_ACROSS], vertex[_DOWN], vertex[_GIRTH] = uv[0] - 0.5, uv[1] - 0.5, 1.0
            for channel in range(4):
                vertex[_RED + channel] = array_at(color.ctypes.data + 32 * index, np.float64)[channel]
        size = _shape_grid(vertices, first, rows, each // rows) if rows else _mean_size(vertices, first, triangles)
        extents[mesh, 0], extents[mesh, 1] = max(size[0], 1e-6), max(size[1], 1e-6)
        for index in range(first, first + each):
            vertex = _vertex(vertices, index)
            for axis in range(2):
                vertex[axis] = np.rint(vertex[axis] * _SUBPIXELS) / _SUBPIXELS


def place_meshes(meshes: Meshes, view: View, memory: Memory, threads: int | None) -> Placed:
    (count, size, _), (rows, columns) = meshes.vertices.shape, meshes.grid or (0, 0)
    triangles = np.require(meshes.triangles, np.int64, ["C", "W"])
    # The kernels check no index.
    assert meshes.uvs.shape == (count, size, 2) and meshes.color.shape == (count, size, 4)
    assert triangles.shape[1] == 3 and (not triangles.size or 0 <= triangles.min() <= triangles.max() < size)
    assert not meshes.grid or (rows * columns == size and min(rows, columns) >= 2)
    vertices, extents, each = np.empty((count, size, _FIELDS)), np.empty((count, 2)), len(triangles)
    given = (meshes.vertices, meshes.uvs, meshes.color, view.matrix)
    points, uvs, color, matrix = (np.require(array, np.float64, ["C", "W"]) for array in given)
    reach = np.zeros((count * each, 2), np.int32)

    def survey(part: slice, counts: Tally) -> tuple[int, int]:
        _lay_out(points[part], uvs[part], color[part], triangles, rows, matrix, vertices[part], extents[part])
        return _survey(vertices[part], triangles, view.width, view.height, reach[part.start * each :], counts)

    tally, order, touched = binned(reach, survey, count, _WORTH_A_THREAD // max(each, 1) + 1, view, threads)
    shapes = memory.record(
        _SHAPES, vertices=memory.hold(vertices), pitch=vertices.strides[0], triangles=memory.hold(triangles), each=each,
        is_grid=bool(rows),
    )  # fmt: skip
    return Placed({"run": _paint.address, "shapes": shapes, "order": memory.hold(order)}, tally, touched, extents)
