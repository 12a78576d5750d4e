"""Where a fluid's cells are."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from app.arrays import Floats
from app.fluid.grid import CLOSED, OPEN, WRAP, Grid, Plane
from app.scene import affine
from project_schema.fluid import Fluid

DRAFT_CELLS = 48
_FEWEST = 4
_EDGES = {"open": OPEN, "closed": CLOSED, "wrap": WRAP}


@dataclass(frozen=True)
class Box:
    width: float
    height: float
    grid: Grid
    detail: int
    draft: bool

    @classmethod
    def of(cls, fluid: Fluid, *, draft: bool = False) -> "Box":
        """A draft has few enough cells to follow a drag."""
        cells, detail = (min(fluid.cells, DRAFT_CELLS), min(fluid.detail, 2)) if draft else (fluid.cells, fluid.detail)
        columns, rows = (max(round(cells * side / max(fluid.size)), _FEWEST) for side in fluid.size)
        return cls(*fluid.size, Grid(columns, rows, _EDGES[fluid.edges]), detail, draft)

    @cached_property
    def cell(self) -> tuple[float, float]:
        """Its width and height in the node's pixels."""
        return self.width / self.grid.columns, self.height / self.grid.rows

    @cached_property
    def from_cells(self) -> Floats:
        """From cells, counted from the bottom left corner, to the node's space."""
        return affine.pose(-self.width / 2, -self.height / 2, 0.0, *self.cell)

    @cached_property
    def centres(self) -> tuple[Floats, Floats]:
        """x and y of each cell's middle, in the node's space."""
        x, y = np.meshgrid(np.arange(self.grid.columns) + 0.5, np.arange(self.grid.rows) + 0.5)
        return affine.apply(self.from_cells, x, y)


def bilinear(planes: Floats | Plane, column: Floats, row: Floats) -> Floats:
    """Samples at fractional indices into the last two axes. Beyond the edge it holds the nearest."""
    rows, columns = planes.shape[-2:]
    column, row = np.clip(column, 0, columns - 1), np.clip(row, 0, rows - 1)
    left, low = column.astype(np.int64), row.astype(np.int64)
    right, high, across = np.minimum(left + 1, columns - 1), np.minimum(low + 1, rows - 1), column - left
    below, above = (planes[..., j, left] * (1 - across) + planes[..., j, right] * across for j in (low, high))
    return np.asarray(below + (above - below) * (row - low))
