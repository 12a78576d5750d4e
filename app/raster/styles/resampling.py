"""The styles that move pixels about: displacement and pixelation."""

import math

import numpy as np

from app.arrays import Floats
from app.kernels.jit import inline, no_alloc
from app.kernels.lanes import COUNT, Lanes, floor, fma, gather, least, load, most, real, store, whole
from app.kernels.memory import array_at, layout, record_at
from app.raster.styles.patches import PATCH, packed, unpacked

DISPLACE = layout("source target vectors columns rows places", "ux uy u vx vy v xx xy yx yy")
"""`vectors` has a row and a column more, which repeat the first. A pixel's centre goes to (u, v) in shares of it, and
a vector goes to pixels by the last four. `places` has the floats from 0 to 15. The source has an empty rim.
"""


@inline
def _mixed(a: Lanes, b: Lanes, c: Lanes, d: Lanes, across: Lanes, down: Lanes) -> Lanes:
    upper = fma(b - a, across, a)
    return fma(fma(d - c, across, c) - upper, down, upper)


@inline
def _square(words: int, columns: int, rows: int, x: Lanes, y: Lanes) -> tuple[Lanes, Lanes, Lanes, Lanes, Lanes, Lanes]:
    """The four words around each place, and how far across and down it is among them."""
    x, y = least(most(x, 0), columns - 1), least(most(y, 0), rows - 1)
    left, top = least(floor(x), columns - 2), least(floor(y), rows - 2)
    index, below = whole(top) * columns + whole(left), words + 4 * columns
    return (
        gather(words, index),
        gather(words + 4, index),
        gather(below, index),
        gather(below + 4, index),
        x - left,
        y - top,
    )


@inline
def _signed(shorts: Lanes) -> Lanes:
    return real((shorts ^ 0x8000) & 0xFFFF) - 32768


@no_alloc
def displace(address: int, top: int, bottom: int) -> None:
    job = record_at(address, DISPLACE)
    source, target, places = record_at(job.source, PATCH), record_at(job.target, PATCH), load(job.places)
    width, height = source.right - source.left, source.bottom - source.top
    for y in range(top, bottom):
        for x in range(target.left, target.right, COUNT):
            u = fma(places, job.ux, (job.ux * (x + 0.5) + job.uy * (y + 0.5) + job.u - 0.5 / job.columns) % 1)
            v = fma(places, job.vx, (job.vx * (x + 0.5) + job.vy * (y + 0.5) + job.v - 0.5 / job.rows) % 1)
            u, v = (u - floor(u)) * job.columns, (v - floor(v)) * job.rows
            a, b, c, d, across, down = _square(job.vectors, job.columns + 1, job.rows + 1, u, v)
            right = _mixed(_signed(a), _signed(b), _signed(c), _signed(d), across, down)
            up = _mixed(_signed(a >> 16), _signed(b >> 16), _signed(c >> 16), _signed(d >> 16), across, down)
            from_x = places + (x - source.left) - fma(right, job.xx, up * job.xy)
            from_y = (y - source.top) - fma(right, job.yx, up * job.yy)
            a, b, c, d, across, down = _square(source.pixels, width, height, from_x, from_y)
            p, q, r, s = unpacked(a), unpacked(b), unpacked(c), unpacked(d)
            red, green = _mixed(p[0], q[0], r[0], s[0], across, down), _mixed(p[1], q[1], r[1], s[1], across, down)
            blue, alpha = _mixed(p[2], q[2], r[2], s[2], across, down), _mixed(p[3], q[3], r[3], s[3], across, down)
            at = target.pixels + (y - target.top) * target.pitch + (x - target.left) * 4
            store(at, packed(red, green, blue, alpha))


@inline
def _cell(place: int, origin: float, size: float) -> tuple[int, int]:
    """The first pixel of the cell that holds one, and the one after its last."""
    start = origin + math.floor((place + 0.5 - origin) / size) * size
    return min(math.ceil(start - 0.5), place), max(math.ceil(start + size - 0.5), place + 1)


@inline
def _word(red: float, green: float, blue: float, alpha: float, palette: Floats) -> int:
    if len(palette):
        cover, nearest, least_error = max(red, green, blue, alpha), 0, math.inf
        for index in range(len(palette)):
            error = (palette[index, 0] * cover - red) ** 2 + (palette[index, 1] * cover - green) ** 2
            error += (palette[index, 2] * cover - blue) ** 2
            if error < least_error:
                nearest, least_error = index, error
        red, green, blue = palette[nearest, 0] * cover, palette[nearest, 1] * cover, palette[nearest, 2] * cover
    return int(red + 0.5) | int(green + 0.5) << 8 | int(blue + 0.5) << 16 | int(alpha + 0.5) << 24


@no_alloc
def pixelate(address: int, totals: int, size: float, origin_x: float, origin_y: float, palette: Floats) -> None:
    """In place. `totals` has room for a 32-bit sum of each byte of a row."""
    patch = record_at(address, PATCH)
    width, sums, top = patch.right - patch.left, array_at(totals, np.uint32), patch.top
    while top < patch.bottom:
        first_y, end_y = _cell(top, origin_y, size)
        rows, start = min(end_y, patch.bottom) - top, patch.pixels + (top - patch.top) * patch.pitch
        for x in range(4 * width):
            sums[x] = 0
        for y in range(rows):
            row = array_at(start + y * patch.pitch, np.uint8)
            for x in range(4 * width):
                sums[x] += row[x]
        words, left = array_at(start, np.uint32), 0
        while left < width:
            first_x, end_x = _cell(left + patch.left, origin_x, size)
            right, share = min(end_x - patch.left, width), 1 / (float(end_x - first_x) * (end_y - first_y))
            red = green = blue = alpha = 0
            for x in range(4 * left, 4 * right, 4):
                red, green, blue, alpha = red + sums[x], green + sums[x + 1], blue + sums[x + 2], alpha + sums[x + 3]
            word = _word(red * share, green * share, blue * share, alpha * share, palette)
            for x in range(left, right):
                words[x] = word
            left = right
        for y in range(1, rows):
            copy = array_at(start + y * patch.pitch, np.uint32)
            for x in range(width):
                copy[x] = words[x]
        top += rows
