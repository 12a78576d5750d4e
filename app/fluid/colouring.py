"""Kernels that turn planes into pixels."""

import numpy as np
from numpy.typing import NDArray

from app.fluid.grid import Plane, start_of
from app.kernels.jit import inline, no_alloc
from app.kernels.lanes import COUNT, Lanes, floor, gather, least, load, most, real, spread, store, whole
from app.kernels.pairs import counting, gather_pairs

Words = NDArray[np.uint32]


@inline
def _weights(t: Lanes) -> tuple[Lanes, Lanes, Lanes, Lanes]:
    """Mitchell and Netravali's cubic, which shows neither cells nor ringing."""
    s = 1 - t
    inner, other = t * t * (t * (7 / 6) - 2) + 8 / 9, s * s * (s * (7 / 6) - 2) + 8 / 9
    return s * s * (s * (7 / 18) - 1 / 3), inner, other, t * t * (t * (7 / 18) - 1 / 3)


@no_alloc
def enlarge(plane: Plane, row: Plane, out: Plane, times: int) -> None:
    """The plane has two more cells on every side than are shown. `out` is top row first, and `row` is scratch.

    The rows of all three have room for a set of lanes beyond their ends.
    """
    pitch = plane.strides[0]
    for j in range(len(out)):
        y = (len(out) - j - 0.5) / times + 1.5
        first, (a, b, c, d) = start_of(plane) + (int(y) - 1) * pitch, _weights(spread(y - int(y)))
        for place in range(0, 4 * (plane.shape[1] - COUNT), 4 * COUNT):
            at = first + place
            outer = load(at) * a + load(at + 3 * pitch) * d
            store(start_of(row) + place, outer + (load(at + pitch) * b + load(at + 2 * pitch) * c))
        for i in range(0, out.shape[1], COUNT):
            x = (counting() + (i + 0.5)) / times + 0.5
            index, (a, b, c, d) = whole(x), _weights(x - floor(x))
            (p, q), (r, s) = gather_pairs(start_of(row), index), gather_pairs(start_of(row) + 8, index)
            store(start_of(out) + j * out.strides[0] + 4 * i, (p * a + s * d) + (q * b + r * c))


@no_alloc
def colour(levels: Plane, table: Words, tints: Plane, across: Plane, down: Plane, out: Words) -> None:
    """Look each level up in a table of premultiplied pixels, and fade it by its column's and its row's share.

    `tints` is empty, or has red, green and blue, each times the level.
    """
    for j in range(len(out)):
        for i in range(0, out.shape[1], COUNT):
            place = j * levels.strides[0] + 4 * i
            level = load(start_of(levels) + place)
            word = gather(np.int64(table.ctypes.data), whole(least(most(level, 0), 1) * (len(table) - 1) + 0.5))
            fade = load(start_of(across) + 4 * i) * down[j]
            pixel = whole(real(word >> 24) * fade + 0.5) << 24
            for channel in range(3):
                value = real(word >> 8 * channel & 255) * fade
                if len(tints):
                    tint = load(start_of(tints) + channel * tints.strides[0] + place) / most(level, 1e-6)
                    value *= least(most(tint, 0), 1)
                pixel |= whole(value + 0.5) << 8 * channel
            store(np.int64(out.ctypes.data) + place, pixel)
