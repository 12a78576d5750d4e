"""Smooth noise over a fluid's box, which changes with time and repeats with a loop."""

import math
from functools import lru_cache

import numpy as np

from app.fluid.box import Box
from app.fluid.grid import WRAP, Plane
from app.scene.hashing import child_keys, draw, salt

_OCTAVES = ((1.0, 0.8), (2.3, 0.45))
"""The frequency and the strength of each."""


class Noise:
    """`planes` numbers from about -1 to 1, for each cell of a grid `detail` times finer than the velocity's."""

    def __init__(self, box: Box, detail: int, planes: int, size: float, key: np.uint64) -> None:
        self._box, self._grid, self._planes, self._size, self._key = box, box.grid.finer(detail), planes, size, key
        self._pattern = lru_cache(maxsize=6)(self._make)

    def at(self, phase: float, cycles: int, rows: slice = slice(None), columns: slice = slice(None)) -> Plane:
        """There is a new pattern at each whole phase. They repeat after `cycles`, unless that is 0."""
        index = math.floor(phase)
        first, second = (self._pattern(each % cycles if cycles else each) for each in (index, index + 1))
        share = phase - index
        # A plain mix of two patterns would be weaker than either, and so would pulse.
        norm = math.hypot(share, 1 - share)
        return first[:, rows, columns] * np.float32((1 - share) / norm) + second[:, rows, columns] * np.float32(
            share / norm
        )

    def _make(self, index: int) -> Plane:
        box, grid = self._box, self._grid
        pattern = np.zeros((self._planes, grid.rows, grid.columns), np.float32)
        for octave, (frequency, strength) in enumerate(_OCTAVES):
            sides = (box.height, grid.rows), (box.width, grid.columns)
            knots = [min(max(round(side * frequency / self._size), 1), cells) for side, cells in sides]
            shape = self._planes, *(count + (grid.edges != WRAP) for count in knots)
            keys = child_keys(salt(int(self._key), index, octave), np.arange(math.prod(shape)))
            values = ((2 * draw(keys, "noise") - 1) * strength).reshape(shape).astype(np.float32)
            for axis in (2, 1):
                cells = pattern.shape[axis]
                before, share = np.divmod((np.arange(cells) + 0.5) * knots[axis - 1] / cells, 1)
                low, high = (values.take(before.astype(int) + step, axis, mode="wrap") for step in (0, 1))
                eased = (share * share * (3 - 2 * share)).astype(np.float32)
                values = low + (high - low) * (eased if axis == 2 else eased[:, None])
            pattern += values
        return pattern
