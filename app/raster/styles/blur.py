"""Gaussian blur at a cost that does not grow with the radius.

A wide blur halves the picture until a short filter will do, and then doubles it back. The halvings and doublings blur
too, by a known variance, which is taken off the filter's. The result is within three levels of a true Gaussian.
"""

import numpy as np

from app.arrays import Floats
from app.kernels.jit import inline, no_alloc
from app.kernels.lanes import BYTES, evens, fma, load, odds, spread, store, woven_high, woven_low
from app.kernels.memory import Memory, array_at, layout, record_at
from app.raster.styles.patches import PATCH, Patch, by_rows, read_row, write_row
from app.rendering.boxes import coarser
from app.rendering.filters import MOST_TAPS, WIDEST_BLUR, blur_weights, coarse_sigma

_FILTER, _HALVE, _DOUBLE = range(3)
_PASS = layout("mode source target taps across down first_x first_y")
"""A filter's pixel (x, y) is the weighted sum of those from (x + first_x, y + first_y) on."""
_STRIP = 256
"""The columns done at a time, so that the rows being summed stay in the processor's cache."""
_RING = MOST_TAPS
"""The rows that are kept."""
_PLANE, _LINE = _STRIP * 4, (2 * _STRIP + 64) * 4
_ROW = 4 * _PLANE + BYTES
"""The odd set of lanes keeps the ring's rows from sharing lines of the cache."""
_SCRATCH = 4 * _LINE + (_RING + 1) * _ROW + 2 * BYTES


@inline
def _across(mode: int, line: int, out: int, size: int, weights: int, taps: int) -> None:
    """`size` is the bytes of `out`, in fours of sets of lanes."""
    if mode == _HALVE:
        for x in range(0, size, BYTES):
            at = line + 2 * x
            a, b, c, d = load(at), load(at + BYTES), load(at + 8), load(at + 8 + BYTES)
            store(out + x, fma(odds(a, b) + evens(c, d), 0.375, (evens(a, b) + odds(c, d)) * 0.125))
    elif mode == _DOUBLE:
        for x in range(0, size, 2 * BYTES):
            at = line + (x >> 1)
            middle = load(at + 4) * 0.75
            before, after = fma(load(at), 0.25, middle), fma(load(at + 8), 0.25, middle)
            store(out + x, woven_low(before, after))
            store(out + x + BYTES, woven_high(before, after))
    else:
        _sum(line, 4, 0, _RING - 1, out, size, weights, taps)


@inline
def _sum(start: int, step: int, first: int, wrap: int, out: int, size: int, weights: int, taps: int) -> None:
    """A weighted sum of runs that are `step` bytes apart. Four sums at once keep the processor busy."""
    weight = array_at(weights, np.float32)
    for x in range(0, size, 4 * BYTES):
        a = b = c = d = spread(0.0)
        for tap in range(taps):
            at, share = start + (first + tap & wrap) * step + x, weight[tap]
            a, b = fma(load(at), share, a), fma(load(at + BYTES), share, b)
            c, d = fma(load(at + 2 * BYTES), share, c), fma(load(at + 3 * BYTES), share, d)
        store(out + x, a)
        store(out + x + BYTES, b)
        store(out + x + 2 * BYTES, c)
        store(out + x + 3 * BYTES, d)


@inline
def _clear(start: int, size: int) -> None:
    for x in range(0, size, BYTES):
        store(start + x, spread(0.0))


@inline
def _first(mode: int, place: int, shift: int) -> int:
    """The first row or column of the source that one of the target's is made from."""
    return 2 * place - 1 if mode == _HALVE else place - 1 >> 1 if mode == _DOUBLE else place + shift


@no_alloc
def _run(address: int, scratch: int, top: int, bottom: int) -> None:
    job = record_at(address, _PASS)
    source, target, mode, taps = record_at(job.source, PATCH), record_at(job.target, PATCH), job.mode, job.taps
    lines = scratch + BYTES & -BYTES
    line, ring = lines + BYTES, lines + 4 * _LINE
    out, channels = ring + _RING * _ROW, source.channels
    for left in range(target.left, target.right, _STRIP):
        count = min(target.right - left, _STRIP)
        size, first_x = count * 4 + 4 * BYTES - 1 & -4 * BYTES, _first(mode, left, job.first_x)
        needed = 2 * count + 2 if mode == _HALVE else count // 2 + 2 if mode == _DOUBLE else count + taps
        _clear(lines, 4 * _LINE)
        ready = _first(mode, top, job.first_y)
        for y in range(top, bottom):
            first = _first(mode, y, job.first_y)
            while ready < first + taps:
                row = ring + (ready & _RING - 1) * _ROW
                if source.top <= ready < source.bottom:
                    read_row(job.source, ready, first_x, needed, line, _LINE)
                    for channel in range(channels):
                        _across(mode, line + channel * _LINE, row + channel * _PLANE, size, job.across, taps)
                else:
                    _clear(row, channels * _PLANE)
                ready += 1
            weights = job.down + (8 * (y & 1) if mode == _DOUBLE else 0)
            for channel in range(channels):
                _sum(ring + channel * _PLANE, _ROW, first, _RING - 1, out + channel * _PLANE, size, weights, taps)
            write_row(job.target, y, left, count, out, _PLANE)


def _pass(
    mode: int, source: Patch, target: Patch, threads: int | None, down: Floats, across: Floats | None = None,
    **fields: int,
) -> Patch:  # fmt: skip
    memory = Memory()
    job = memory.record(
        _PASS, mode=mode, source=source.record(memory), target=target.record(memory),
        down=memory.hold(down, np.float32), across=0 if across is None else memory.hold(across, np.float32), **fields,
    )  # fmt: skip

    def rows(top: int, bottom: int) -> None:
        _run(job, memory.hold(np.empty(_SCRATCH, np.uint8)), top, bottom)

    by_rows(target.box, threads, rows)
    return target


def double(source: Patch, target: Patch, threads: int | None) -> Patch:
    return _pass(_DOUBLE, source, target, threads, np.array([0.25, 0.75, 0.75, 0.25]), taps=2)


def blur(source: Patch, target: Patch, sigma: float, threads: int | None, shift: tuple[float, float] = (0, 0)) -> Patch:
    """Fill the target with the source, blurred, and moved right and down by `shift`."""
    if sigma > WIDEST_BLUR:
        box = source.box.grown(1).halved().whole()
        half = _pass(_HALVE, source, Patch.of_planes(box, source.channels), threads, np.array([1, 3, 3, 1]) / 8, taps=4)
        coarse = Patch.of_planes(coarser(target.box), source.channels)
        return double(blur(half, coarse, coarse_sigma(sigma), threads, (shift[0] / 2, shift[1] / 2)), target, threads)
    (first_x, across), (first_y, down) = (blur_weights(sigma**2, each) for each in shift)
    taps = max(len(across), len(down))
    across, down = (np.pad(weights, (0, taps - len(weights))) for weights in (across, down))
    return _pass(_FILTER, source, target, threads, down, across, taps=taps, first_x=first_x, first_y=first_y)
