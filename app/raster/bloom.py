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
    cells: Cells, weights: Cells, tint: Cells, line: Cells, across: Cells, light: Cells, start: int, end: int
) -> None:
    """Each row is a run of red, green and blue. `line` has room for the weights' reach beyond both ends."""
    reach, length = len(weights) // 2, cells.shape[1]
    inner = line[3 * reach :]
    for row in range(start, end):
        for column in range(length):
            inner[column] = across[column] = 0
        for other in range(max(row - reach, 0), min(row + reach + 1, len(cells))):
            _add_scaled(inner, cells[other], weights[other - row + reach], length)
        for offset in range(len(weights)):
            _add_scaled(across, line[3 * offset :], weights[offset], length)
        for column in range(0, length, 3):
            for channel in range(3):
                light[row, column + channel] += across[column + channel] * tint[channel]


@inline
def _add_scaled(target: Cells, source: Cells, weight: float, length: int) -> None:
    for column in range(length):
        target[column] += weight * source[column]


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
            lines = np.zeros(3 * (across + len(weights)), np.float32), np.empty(3 * across, np.float32)
            _add_blurred(cells.reshape(down, -1), weights, tint, *lines, light.reshape(down, -1), rows.start, rows.stop)

    in_parts(down, _WORTH_A_THREAD, threads, blur)
    return light
