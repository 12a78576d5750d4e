"""The light of a bloom."""

import numpy as np

from app.draw.items import Item
from app.kernels.jit import inline, no_alloc
from app.kernels.lanes import COUNT, SIDE, most, total
from app.kernels.memory import array_at, layout, record_at
from app.kernels.ops import Op
from app.kernels.threads import in_parts
from app.raster.bands import BAND, block_at, load_color, span_at
from app.raster.plan import RenderPlan
from app.rendering.bloom import BloomGrid, Cells

_SETTINGS = layout("run out pitch", "threshold")
_WORTH_A_THREAD = 64
"""Rows of cells."""


@Op
def _read_excess(address: int, band_address: int) -> None:
    """Average over each block the light that is above the threshold, in its own hue."""
    op, band = record_at(address, _SETTINGS), record_at(band_address, BAND)
    for y in range(band.top, band.bottom, SIDE):
        for x in range(span_at(band, 0, y)[0], span_at(band, 0, y)[1], SIDE):
            red, green, blue, _ = load_color(block_at(band, 0, x, y), band.plane)
            brightest = most(most(red, green), most(blue, 1e-6))
            share = most(brightest - op.threshold, 0) / (brightest * COUNT)
            cell = array_at(op.out + y // SIDE * op.pitch + x // SIDE * 12, np.float32)
            cell[0], cell[1], cell[2] = total(red * share), total(green * share), total(blue * share)


@no_alloc
def _add_blurred(
    cells: Cells,
    weights: Cells,
    tint: Cells,
    line: Cells,
    across: Cells,
    none: Cells,
    light: Cells,
    start: int,
    end: int,
) -> None:
    """Rows are runs of red, green and blue. `line` has room for the weights beyond both ends; `none` is zeros."""
    reach, length = len(weights) // 2, cells.shape[1]
    inner = line[3 * reach :]
    for row in range(start, end):
        for column in range(length):
            inner[column] = weights[reach] * cells[row, column]
        # The weights are the same on both sides.
        for away in range(1, reach + 1):
            above, below = (
                cells[row - away] if away <= row else none,
                cells[row + away] if row + away < len(cells) else none,
            )
            _add_pair(inner, above, below, weights[reach + away], length)
        for column in range(length):
            across[column] = weights[reach] * inner[column]
        for away in range(1, reach + 1):
            _add_pair(across, line[3 * (reach - away) :], line[3 * (reach + away) :], weights[reach + away], length)
        for column in range(0, length, 3):
            for channel in range(3):
                light[row, column + channel] += across[column + channel] * tint[channel]


@inline
def _add_pair(target: Cells, one: Cells, other: Cells, weight: float, length: int) -> None:
    for column in range(length):
        target[column] += weight * (one[column] + other[column])


def bloom_light(grid: BloomGrid, behind: tuple[Item, ...], threads: int | None) -> Cells:
    across, down = grid.across, grid.down
    cells = np.zeros((down * grid.merged, across * grid.merged, 3), np.float32)
    plan = RenderPlan(behind, grid.view, saturate=False, threads=threads)
    plan.read(_read_excess, _SETTINGS, cells, threshold=grid.glow.threshold)
    while len(cells) > down:
        cells = (cells[::2, ::2] + cells[1::2, ::2] + cells[::2, 1::2] + cells[1::2, 1::2]) / 4
    light = np.zeros_like(cells)

    def blur(rows: slice) -> None:
        for weights, tint in grid.lobes():
            line, (blurred, none) = (
                np.zeros(3 * (across + len(weights)), np.float32),
                np.zeros((2, 3 * across), np.float32),
            )
            source, target = cells.reshape(down, -1), light.reshape(down, -1)
            _add_blurred(source, weights, tint, line, blurred, none, target, rows.start, rows.stop)

    in_parts(down, _WORTH_A_THREAD, threads, blur)
    return light
