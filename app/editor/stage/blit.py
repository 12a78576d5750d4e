"""Copying a picture to a screen. pygame's own blits would hold the GIL, which the next picture needs."""

import numpy as np

from app.kernels.jit import inline, no_alloc
from app.kernels.memory import array_at


@inline
def _veil(source: int, target: int, start: int, end: int, color: int, alpha: int) -> None:
    for x in range(start, end):
        word = array_at(source, np.uint32)[x]
        # Red and blue are blended together and green apart, so that no product overflows into the next channel.
        even = (word & 0xFF00FF) * (256 - alpha) + (color & 0xFF00FF) * alpha
        odd = (word & 0xFF00) * (256 - alpha) + (color & 0xFF00) * alpha
        array_at(target, np.uint32)[x] = (even & 0xFF00FF00 | odd & 0xFF0000) >> 8 | 0xFF000000


@no_alloc
def blit(
    source: tuple[int, int], target: tuple[int, int], size: tuple[int, int], clear: tuple[int, int, int, int],
    color: int, alpha: int,
) -> None:  # fmt: skip
    """Copy opaque pixels between two addresses, each with its pitch.

    Outside the sides of `clear`, `alpha` 256ths of a colour are mixed in.
    """
    left, top, right, bottom = clear
    for y in range(size[1]):
        line, out = source[0] + y * source[1], target[0] + y * target[1]
        start, end = (left, right) if top <= y < bottom else (0, 0)
        _veil(line, out, 0, start, color, alpha)
        for x in range(start, end):
            array_at(out, np.uint32)[x] = array_at(line, np.uint32)[x]
        _veil(line, out, end, size[0], color, alpha)
