"""How numbers lie on a grid.

A plane is rows of 32-bit floats, bottom row first, and cell (0, 0) is at index [1, 1]. A ring of ghost cells stands for
what is beyond the edges, and each row has room for kernels to overrun it by a set of lanes. Velocity is staggered: `u`
is on each cell's left face and `v` on its bottom face, both in cells a step.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from app.kernels.jit import inline, no_alloc
from app.kernels.lanes import COUNT

Plane: TypeAlias = NDArray[np.float32]
OPEN, CLOSED, WRAP = range(3)
"""Beyond the edge there is still and empty air, the nearest cell, or the far side."""


class Grid(NamedTuple):
    columns: int
    rows: int
    edges: int

    def planes(self, count: int) -> Plane:
        return np.zeros((count, self.rows + 4, (self.columns // COUNT + 1) * COUNT + 4), np.float32)

    def cells(self, planes: Plane) -> Plane:
        return planes[..., 1 : self.rows + 1, 1 : self.columns + 1]

    def faces(self, velocity: Plane) -> tuple[Plane, Plane]:
        """`u` has a column more than there are cells, and `v` a row more."""
        columns, rows, _ = self
        return velocity[0, 1 : rows + 1, 1 : columns + 2], velocity[1, 1 : rows + 2, 1 : columns + 1]

    def centred(self, velocity: Plane) -> Plane:
        """2 × rows × columns: the velocity in the middle of each cell."""
        u, v = self.faces(velocity)
        return np.stack([u[:, 1:] + u[:, :-1], v[1:] + v[:-1]]) * np.float32(0.5)

    def on_faces(self, across: Plane, up: Plane) -> tuple[Plane, Plane]:
        """Two planes of cells, each averaged onto its own faces. It fills their ghost cells."""
        columns, rows, edges = self
        for plane in (across, up):
            fill_ghosts(plane, columns, rows, 0, 0, max(edges, CLOSED))
        u = across[1 : rows + 1, : columns + 1] + across[1 : rows + 1, 1 : columns + 2]
        v = up[: rows + 1, 1 : columns + 1] + up[1 : rows + 2, 1 : columns + 1]
        return u * np.float32(0.5), v * np.float32(0.5)

    def finer(self, times: int) -> "Grid":
        return Grid(self.columns * times, self.rows * times, self.edges)


@inline
def start_of(plane: Plane) -> int:
    """The address of its first number."""
    return int(np.int64(plane.ctypes.data))


@no_alloc
def fill_ghosts(plane: Plane, columns: int, rows: int, more_columns: int, more_rows: int, edges: int) -> None:
    """A staggered plane has one more column or one more row than there are cells."""
    right, top = columns + more_columns, rows + more_rows
    for j in range(1, top + 1):
        if edges == WRAP:
            plane[j, columns + 1] = plane[j, 1]
            plane[j, 0], plane[j, right + 1] = plane[j, columns], plane[j, 1 + more_columns]
        else:
            plane[j, 0], plane[j, right + 1] = plane[j, 1] * edges, plane[j, right] * edges
    for i in range(right + 2):
        if edges == WRAP:
            plane[rows + 1, i] = plane[1, i]
            plane[0, i], plane[top + 1, i] = plane[rows, i], plane[1 + more_rows, i]
        else:
            plane[0, i], plane[top + 1, i] = plane[1, i] * edges, plane[top, i] * edges
