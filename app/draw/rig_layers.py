"""Sorts the slots of many rigs into few batches, without changing the picture."""

import numpy as np

from app.arrays import Floats, Ints
from app.kernels.jit import no_alloc

BLENDS = 4
_CELLS = 96


def layers_for(boxes: Floats, blends: Ints) -> Ints:
    """A layer for each box, which is left, bottom, right and top. Layer n has blend n % BLENDS.

    Drawn layer by layer, and in the given order within a layer, boxes that overlap keep their order.
    """
    low, high = boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)
    cells = (boxes - np.tile(low, 2)) * np.tile((_CELLS - 1) / np.maximum(high - low, 1e-9), 2)
    layers = np.empty(len(boxes), np.int64)
    cells = np.nan_to_num(cells).clip(0, _CELLS - 1).astype(np.int64, order="C")
    _stack(cells, np.ascontiguousarray(blends), np.zeros((_CELLS, _CELLS), np.int64), layers)
    return layers


@no_alloc
def _stack(cells: Ints, blends: Ints, tops: Ints, layers: Ints) -> None:
    for box in range(len(cells)):
        left, bottom, right, top, layer = cells[box, 0], cells[box, 1], cells[box, 2] + 1, cells[box, 3] + 1, 0
        for row in range(bottom, top):
            for column in range(left, right):
                layer = max(layer, tops[row, column])
        layers[box] = layer = layer + (blends[box] - layer) % BLENDS
        for row in range(bottom, top):
            for column in range(left, right):
                tops[row, column] = layer
