"""Counts and finds an image's solid pixels at any threshold, without going over the image for each."""

from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from app.arrays import Flags, Ints
from app.resources.image import Image

_RUN = 256
"""Pixels are counted in runs of this many, and a search goes through just one."""
_SURVEYED: "WeakKeyDictionary[Image, SolidPixels]" = WeakKeyDictionary()


class SolidPixels:
    """In the order of a Z curve, so that even steps are evenly spread.

    A pixel is solid if its alpha is at least `least`. It is on the edge if one of its four neighbours is not.
    """

    def __init__(self, image: Image) -> None:
        alpha = np.pad(image.rgba[..., 3], 1)
        around = np.minimum(
            np.minimum(alpha[:-2, 1:-1], alpha[2:, 1:-1]), np.minimum(alpha[1:-1, :-2], alpha[1:-1, 2:])
        )
        self._places, self._width = _along_z_curve(alpha[1:-1, 1:-1]), image.width
        self._alpha, self._around = (
            np.pad(each.take(self._places), (0, -len(self._places) % _RUN)).reshape(-1, _RUN)
            for each in (alpha[1:-1, 1:-1], around)
        )
        self._totals: dict[bool, NDArray[np.int32]] = {}
        self._listed: tuple[tuple[int, bool], Ints] | None = None

    def _before(self, least: int, edge: bool) -> NDArray[np.int32]:
        """How many there are before each run, and in all."""
        if edge not in self._totals:
            counts = _at_least(self._alpha) - (_at_least(np.minimum(self._alpha, self._around)) if edge else 0)
            self._totals[edge] = np.ascontiguousarray(np.pad(counts.cumsum(axis=0, dtype=np.int32), ((1, 0), (0, 0))).T)
        totals: NDArray[np.int32] = self._totals[edge][max(least, 1)]
        return totals

    def _are_solid(self, runs: Any, least: int, edge: bool) -> Flags:
        solid: Flags = self._alpha[runs] >= max(least, 1)
        return solid & (self._around[runs] < max(least, 1)) if edge else solid

    def count(self, least: int, edge: bool) -> int:
        return int(self._before(least, edge)[-1])

    def nth(self, numbers: Ints, least: int, edge: bool) -> tuple[Ints, Ints]:
        """The rows and the columns of those with these numbers."""
        listed = self._listed
        if (not listed or listed[0] != (least, edge)) and len(numbers) > len(self._alpha) // 4:
            listed = self._listed = (least, edge), np.flatnonzero(self._are_solid(slice(None), least, edge))
        if listed and listed[0] == (least, edge):
            found = listed[1][numbers]
        else:
            before = self._before(least, edge)
            runs = before.searchsorted(numbers, "right") - 1
            passed = self._are_solid(runs, least, edge).cumsum(axis=1, dtype=np.int16)
            found = runs * _RUN + (passed > (numbers - before[runs])[:, None]).argmax(axis=1)
        return np.divmod(self._places[found], self._width)


def _along_z_curve(alpha: NDArray[np.uint8]) -> Ints:
    """The flat indices of the pixels that have any alpha."""
    spread: Any = sum((np.arange(max(alpha.shape)) >> bit & 1) << 2 * bit for bit in range(14))
    height, width = alpha.shape
    # Each index rides in the low bits of its place on the curve, since sorting is much quicker than finding an order.
    keys = ((spread[:height] << 33) + np.arange(height) * width)[:, None] + ((spread[:width] << 32) + np.arange(width))
    return np.asarray(np.sort(keys[alpha > 0]) & 0xFFFFFFFF)


def _at_least(runs: NDArray[np.uint8]) -> NDArray[np.int32]:
    """For each run and each level, how many of the run's values reach it."""
    counts = np.bincount((np.arange(len(runs))[:, None] * 256 + runs).ravel(), minlength=256 * len(runs))
    return counts.reshape(-1, 256)[:, ::-1].cumsum(axis=1, dtype=np.int32)[:, ::-1]


def solid_pixels(image: Image) -> SolidPixels:
    if image not in _SURVEYED:
        _SURVEYED[image] = SolidPixels(image)
    return _SURVEYED[image]
