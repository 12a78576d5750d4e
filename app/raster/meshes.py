"""Drawing grids of triangles.

Two triangles work out a shared edge from the same numbers in the same way, so each pixel belongs to exactly one.
The grid's rim is pushed out by a pixel, and fades by its distance from the picture's edge, as a sprite's does.
"""

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from app.draw.items import Meshes
from app.draw.materials import Floats
from app.jit import in_place, inline, kernel
from app.raster.bands import BAND, ROWS, Tally, band_count, binned, store_color
from app.raster.lanes import BYTES, SIDE, Lanes, columns, fma, largest, least, magnitude, most, rows, smallest, where
from app.raster.native import Memory, Step, array_at, record_at
from app.raster.queue import BATCH, enqueue, flush
from app.raster.sprites import pixel_range
from app.raster.view import View

# A vertex. DOWN runs from -GIRTH / 2 to GIRTH / 2: dividing at each pixel keeps a tapering ribbon's picture straight.
_X, _Y, _ACROSS, _DOWN, _GIRTH, _RED, _GREEN, _BLUE, _ALPHA, _FIELDS = range(10)
_SUBPIXELS = 256
Slope: TypeAlias = tuple[float, float, float]
"""A value at the triangle's top corner, and its change along x and along y."""


@inline
def _corners(vertices: int, rows: int, columns: int, triangle: int) -> tuple[int, Any, Any, Any]:
    """A triangle's mesh, and its vertices from top to bottom. Each cell of a grid is two triangles."""
    line, column = divmod(triangle >> 1, columns - 1)
    mesh, size = line // (rows - 1), _FIELDS * 8
    cell = vertices + ((line + mesh) * columns + column) * size
    a = array_at(cell + (triangle & 1) * (columns + 1) * size, np.float64)
    b, c = array_at(cell + size, np.float64), array_at(cell + columns * size, np.float64)
    if a[_Y] > b[_Y]:
        a, b = b, a
    if b[_Y] > c[_Y]:
        b, c = c, b
    if a[_Y] > b[_Y]:
        a, b = b, a
    return mesh, a, b, c


@inline
def _area(a: Any, b: Any, c: Any) -> Any:
    return (b[_X] - a[_X]) * (c[_Y] - a[_Y]) - (c[_X] - a[_X]) * (b[_Y] - a[_Y])


@kernel
def _survey(
    vertices: int, rows: int, columns: int, width: int, height: int, reach: NDArray[np.int32], counts: Tally
) -> None:
    for triangle in range(len(reach)):
        _, a, b, c = _corners(vertices, rows, columns, triangle)
        left, right = pixel_range(min(a[_X], b[_X], c[_X]) - 0.01, max(a[_X], b[_X], c[_X]), 0, width)
        top, bottom = pixel_range(a[_Y] - 0.001, c[_Y], 0, height)
        if left < right and top < bottom and 0 < abs(_area(a, b, c)) < 1e30 and a[_ALPHA] + b[_ALPHA] + c[_ALPHA] > 0:
            reach[triangle, 0], reach[triangle, 1] = top // ROWS, (bottom - 1) // ROWS + 1
            for band in range(reach[triangle, 0], reach[triangle, 1]):
                counts[band] += 1


@inline
def _edge(upper: Any, lower: Any, top: int, y: Lanes) -> Lanes:
    """Its x at each y, which counts from the band's top."""
    slope = (lower[_X] - upper[_X]) / max(lower[_Y] - upper[_Y], 1 / _SUBPIXELS)
    return fma(y - (upper[_Y] - top), slope, upper[_X])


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


@Step
def _paint(address: int, band_address: int) -> None:
    batch, band = record_at(address, BATCH), record_at(band_address, BAND)
    starts, order = array_at(batch.starts, np.int64), array_at(batch.order, np.int32)
    band.batch = address
    for position in range(starts[band.index], starts[band.index + 1]):
        mesh, a, b, c = _corners(batch.shapes, batch.rows, batch.columns, int(order[position]))
        if mesh != band.item:
            flush(band_address)
            band.item = mesh
        per_area = 1 / _area(a, b, c)
        across, down = _slope(a, b, c, per_area, _ACROSS), _slope(a, b, c, per_area, _DOWN)
        girth, red = _slope(a, b, c, per_area, _GIRTH), _slope(a, b, c, per_area, _RED)
        green, blue = _slope(a, b, c, per_area, _GREEN), _slope(a, b, c, per_area, _BLUE)
        alpha, wide, tall = _slope(a, b, c, per_area, _ALPHA), _pixels_per_unit(across), _pixels_per_unit(down)
        axes = across[1] * wide, across[2] * wide, down[1] * tall, down[2] * tall
        top, bottom = pixel_range(a[_Y] - 0.001, c[_Y], band.top, band.bottom)
        for y in range(top & -SIDE, bottom, SIDE):
            line = rows() + (y - band.top)
            long = _edge(a, c, band.top, line)
            short = where(line < b[_Y] - band.top, _edge(a, b, band.top, line), _edge(b, c, band.top, line))
            crosses = (line >= a[_Y] - band.top) & (line < c[_Y] - band.top)
            left, right = where(crosses, least(long, short), math.inf), where(crosses, most(long, short), -math.inf)
            start, end = pixel_range(smallest(left) - 0.001, largest(right), 0, band.width)
            below = rows() + (y - a[_Y])
            for x in range(start, end, SIDE):
                centres, beside = columns() + x, columns() + (x - a[_X])
                inside = (centres >= left) & (centres < right)
                place_x, place_y = _value(across, beside, below), _value(down, beside, below)
                size = most(_value(girth, beside, below), 1e-6)
                cover = where(inside, _cover(place_x, 1.0, wide) * _cover(place_y, size, tall), 0)
                opacity = least(most(_value(alpha, beside, below), 0), 1)
                store_color(
                    enqueue(band_address, x, y, axes, place_x, place_y / size, cover), BYTES,
                    _value(red, beside, below) * opacity, _value(green, beside, below) * opacity,
                    _value(blue, beside, below) * opacity, opacity,
                )  # fmt: skip
    flush(band_address)


@inline
def _apart(one: Floats, other: Floats) -> float:
    return math.sqrt((one[_X] - other[_X]) ** 2 + (one[_Y] - other[_Y]) ** 2)


@inline
def _push_out(rim: Floats, inner: Floats, far_rim: Floats, far_inner: Floats) -> None:
    """Move the first and last of a line of vertices outwards by a pixel, and their places with them."""
    near, far = 1 / max(_apart(rim, inner), 1e-6), 1 / max(_apart(far_rim, far_inner), 1e-6)
    for field in range(_GIRTH):
        step, far_step = rim[field] - inner[field], far_rim[field] - far_inner[field]
        rim[field] += step * near
        far_rim[field] += far_step * far


@in_place
def _lay_out(points: Floats, along: Floats, color: Floats, view: Floats, vertices: Floats, spans: Floats) -> None:
    """Fill in the vertices, and each mesh's width and height in pixels."""
    count, rows, columns, _ = points.shape
    for mesh in range(count):
        grid, width, tallest = vertices[mesh], 0.0, 1e-6
        for column in range(columns):
            height = 0.0
            for row in range(rows):
                x, y, vertex = points[mesh, row, column, 0], points[mesh, row, column, 1], grid[row, column]
                vertex[_X], vertex[_Y] = (
                    x * view[0, 0] + y * view[0, 1] + view[0, 2],
                    x * view[1, 0] + y * view[1, 1] + view[1, 2],
                )
                vertex[_ACROSS] = along[mesh, column] - 0.5
                for channel in range(4):
                    vertex[_RED + channel] = color[mesh, row, column, channel]
                height += _apart(vertex, grid[max(row - 1, 0), column])
                width += _apart(vertex, grid[row, max(column - 1, 0)])
            girth, tallest = height if rows == 2 else 1.0, max(tallest, height)
            for row in range(rows):
                grid[row, column, _GIRTH], grid[row, column, _DOWN] = girth, girth * (row / (rows - 1) - 0.5)
        spans[mesh, 0], spans[mesh, 1] = max(width / rows, 1e-6), tallest
        for row in range(rows):
            _push_out(grid[row, 0], grid[row, 1], grid[row, -1], grid[row, -2])
        for column in range(columns):
            _push_out(grid[0, column], grid[1, column], grid[-1, column], grid[-2, column])
            for row in range(rows):
                for axis in (_X, _Y):
                    grid[row, column, axis] = np.rint(grid[row, column, axis] * _SUBPIXELS) / _SUBPIXELS


def place_meshes(meshes: Meshes, view: View, memory: Memory) -> tuple[dict[str, int], Tally, Floats]:
    """The fields of their step, their tally by band, and each one's width and height in pixels."""
    count, rows, columns, _ = meshes.points.shape
    assert meshes.along.shape == (count, columns) and meshes.color.shape == (count, rows, columns, 4)
    vertices, spans = np.empty((count, rows, columns, _FIELDS)), np.empty((count, 2))
    given = (
        np.require(part, np.float64, ["C", "W"]) for part in (meshes.points, meshes.along, meshes.color, view.matrix)
    )
    points, along, color, matrix = given
    _lay_out(points, along, color, matrix, vertices, spans)
    shapes = memory.hold(vertices)
    reach, counts = (
        np.zeros((count * (rows - 1) * (columns - 1) * 2, 2), np.int32),
        np.zeros(band_count(view), np.int64),
    )
    _survey(shapes, rows, columns, view.width, view.height, reach, counts)
    tally, order = binned(reach, counts)
    fields = {"run": _paint.address, "shapes": shapes, "rows": rows, "columns": columns, "order": memory.hold(order)}
    return fields, tally, spans
