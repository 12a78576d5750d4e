"""Meshes in pixels. A grid's rim is pushed out by a pixel, so that its edge can fade as a sprite's does."""

import math
from typing import Any

import numpy as np

from app.arrays import Floats, Ints
from app.draw.items import Meshes
from app.draw.view import View
from app.kernels.jit import inline, no_alloc
from app.kernels.memory import array_at

# A vertex. DOWN runs from -GIRTH / 2 to GIRTH / 2: dividing at each pixel keeps a tapering ribbon's picture straight.
X, Y, ACROSS, DOWN, GIRTH, RED, GREEN, BLUE, ALPHA, FIELDS = range(10)
SUBPIXELS = 256


@inline
def _vertex(vertices: Floats, index: int) -> Any:
    return array_at(vertices.ctypes.data + index * FIELDS * 8, np.float64)


@inline
def _apart(one: Any, other: Any) -> float:
    return math.sqrt((one[X] - other[X]) ** 2 + (one[Y] - other[Y]) ** 2)


@inline
def _push_out(vertices: Floats, first: int, last: int, stride: int) -> None:
    """Move the first and last of a line of vertices outwards by a pixel, and their places with them."""
    rim, inner = _vertex(vertices, first), _vertex(vertices, first + stride)
    far_rim, far_inner = _vertex(vertices, last), _vertex(vertices, last - stride)
    near, far = 1 / max(_apart(rim, inner), 1e-6), 1 / max(_apart(far_rim, far_inner), 1e-6)
    for field in range(GIRTH):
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
            vertex[GIRTH], vertex[DOWN] = girth, girth * vertex[DOWN]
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
        x1, y1, u1, v1 = b[X] - a[X], b[Y] - a[Y], b[ACROSS] - a[ACROSS], b[DOWN] - a[DOWN]
        x2, y2, u2, v2 = c[X] - a[X], c[Y] - a[Y], c[ACROSS] - a[ACROSS], c[DOWN] - a[DOWN]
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
            vertex[X], vertex[Y] = point[0] * xx + point[1] * xy + shift_x, point[0] * yx + point[1] * yy + shift_y
            uv = array_at(uvs.ctypes.data + 16 * index, np.float64)
            vertex[ACROSS], vertex[DOWN], vertex[GIRTH] = uv[0] - 0.5, uv[1] - 0.5, 1.0
            for channel in range(4):
                vertex[RED + channel] = array_at(color.ctypes.data + 32 * index, np.float64)[channel]
        size = _shape_grid(vertices, first, rows, each // rows) if rows else _mean_size(vertices, first, triangles)
        extents[mesh, 0], extents[mesh, 1] = max(size[0], 1e-6), max(size[1], 1e-6)
        for index in range(first, first + each):
            vertex = _vertex(vertices, index)
            for axis in range(2):
                vertex[axis] = np.rint(vertex[axis] * SUBPIXELS) / SUBPIXELS


class MeshLayout:
    """`vertices` is N × V × FIELDS. `extents` has each mesh's width and height in pixels. `fill` works them out."""

    def __init__(self, meshes: Meshes, view: View) -> None:
        (count, size, _), (self._rows, columns) = meshes.vertices.shape, meshes.grid or (0, 0)
        self.triangles = triangles = np.require(meshes.triangles, np.int64, ["C", "W"])
        # The kernels check no index.
        assert meshes.uvs.shape == (count, size, 2) and meshes.color.shape == (count, size, 4)
        assert triangles.shape[1] == 3 and (not triangles.size or 0 <= triangles.min() <= triangles.max() < size)
        assert not meshes.grid or (self._rows * columns == size and min(self._rows, columns) >= 2)
        self.vertices, self.extents = np.empty((count, size, FIELDS)), np.empty((count, 2))
        given = (meshes.vertices, meshes.uvs, meshes.color, view.matrix)
        self._given = [np.require(array, np.float64, ["C", "W"]) for array in given]

    def fill(self, part: slice) -> None:
        points, uvs, color, matrix = self._given
        vertices, extents = self.vertices[part], self.extents[part]
        _lay_out(points[part], uvs[part], color[part], self.triangles, self._rows, matrix, vertices, extents)
