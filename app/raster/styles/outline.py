"""A picture's cover, grown by a disc.

A pixel of cover c is taken to be solid for c of its width, so an antialiased edge grows into an antialiased edge.
"""

import math

import numpy as np
from numpy.typing import NDArray

from app.kernels.jit import no_alloc
from app.kernels.lanes import BYTES, COUNT, fma, least, load, load_bytes, most, some, spread, sqrt, store, where
from app.kernels.memory import Memory, array_at, layout, record_at
from app.raster.styles.blur import double
from app.raster.styles.patches import COVER, PATCH, PLANES, Patch, by_rows, read_row, write_row
from app.rendering.boxes import Box, coarser
from app.rendering.filters import WIDEST_OUTLINE

_JOB = layout("source target cover gaps seeds halves left top columns rows reach", "width")
"""Three grids lie at `left` and `top`, `reach` beyond the target. `cover` is bytes. In each column, `gaps` has the
squared distance to the nearest pixel with any cover, and `seeds` has that cover. `halves` has the half-widths of the
disc's rows, from its middle.
"""
_FAR = 1e6


@no_alloc
def _measure(address: int, line: int) -> None:
    job = record_at(address, _JOB)
    source, columns, size = record_at(job.source, PATCH), job.columns, job.columns * 4
    cover, floats = array_at(job.cover, np.uint8), array_at(line, np.float32)
    for y in range(max(source.top - job.top, 0), min(source.bottom - job.top, job.rows)):
        read_row(job.source, y + job.top, job.left, columns, line, 0)
        for x in range(columns):
            cover[y * columns + x] = np.uint8(np.int32(floats[x]))
    for y in range(job.rows):
        for x in range(0, size, BYTES):
            at = y * size + x
            own = load_bytes(job.cover + (at >> 2)) * (1 / 255)
            gap, seed = (load(job.gaps + at - size) + 1, load(job.seeds + at - size)) if y else (spread(_FAR), own)
            store(job.gaps + at, where(own < 1e-3, gap, 0))
            store(job.seeds + at, where(own < 1e-3, seed, own))
    for y in range(job.rows - 1, -1, -1):
        for x in range(0, size, BYTES):
            at = y * size + x
            gap, seed = load(job.gaps + at), load(job.seeds + at)
            if y < job.rows - 1:
                gap_below, seed_below = load(line + x) + 1, load(job.seeds + at + size)
                nearer = gap_below - seed_below < gap - seed
                gap, seed = where(nearer, gap_below, gap), where(nearer, seed_below, seed)
            store(line + x, gap)
            store(job.gaps + at, gap * gap)
            store(job.seeds + at, seed)


@no_alloc
def _largest(out: int, first: int, second: int, third: int, count: int) -> None:
    result, a, b, c = (
        array_at(out, np.uint8),
        array_at(first, np.uint8),
        array_at(second, np.uint8),
        array_at(third, np.uint8),
    )
    for x in range(count):
        result[x] = max(a[x], b[x], c[x])


@no_alloc
def _most_solid(address: int, y: int, one: int, other: int) -> int:
    """The largest cover in the disc around each pixel of a row. The disc's longest row goes in first, and what has
    been gathered is widened before each shorter pair."""
    job = record_at(address, _JOB)
    halves, columns, row = array_at(job.halves, np.int64), job.columns, job.cover + y * job.columns
    _largest(one, row, row, row, columns)
    for step in range(1, job.reach + 2):
        for _ in range(halves[step - 1] - halves[step]):
            _largest(other, one - 1, one, one + 1, columns)
            one, other = other, one
        if step <= job.reach:
            _largest(other, one, row - step * columns, row + step * columns, columns)
            one, other = other, one
    return one


@no_alloc
def _grow(address: int, line: int, one: int, other: int, top: int, bottom: int) -> None:
    job = record_at(address, _JOB)
    target, width = record_at(job.target, PATCH), np.float32(job.width)
    count, inset = target.right - target.left, target.left - job.left
    for y in range(top, bottom):
        solid = _most_solid(address, y - job.top, one, other)
        for x in range(0, count, COUNT):
            limit, at = load_bytes(solid + inset + x) * (1 / 255), ((y - job.top) * job.columns + inset + x) * 4
            best = spread(0.0)
            for step in range(job.reach + 1):
                if not some(best < limit):
                    break
                for side in (at - 4 * step, at + 4 * step):
                    best = most(best, load(job.seeds + side) + width - sqrt(fma(step, step, load(job.gaps + side))))
            store(line + 4 * x, least(best, limit) * 255)
        write_row(job.target, y, target.left, count, line, 0)


def _shrunk(source: Patch) -> Patch:
    """At half the resolution. The most solid of each four pixels stands for them, so that thin lines stay solid."""
    cover: NDArray[np.float32] = source.pixels[:, 0] if source.form == PLANES else source.pixels
    cover = np.maximum(cover[::2], cover[1::2])
    cover = np.maximum(cover[:, ::2], cover[:, 1::2])
    if source.form == COVER:
        cover = np.maximum(np.maximum(cover[..., 0], cover[..., 1]), np.maximum(cover[..., 2], cover[..., 3]))
    exact = source.box.halved()
    half = Patch.of_planes(exact.whole(), 1)
    half.pixels[:] = 0
    half.pixels[exact.top - half.box.top :, 0, exact.left - half.box.left :][: exact.height, : exact.width] = cover
    return half


def outline(source: Patch, target: Patch, width: float, threads: int | None) -> Patch:
    """Fill the target with the source's one channel, grown."""
    if width > WIDEST_OUTLINE:
        coarse = outline(_shrunk(source), Patch.of_planes(coarser(target.box), 1), width / 2 - 0.25, threads)
        return double(coarse, target, threads)
    memory, reach = Memory(), math.floor(width + 1)
    box: Box = target.box.grown(reach).whole()
    halves = np.sqrt(np.maximum((width + 1) ** 2 - np.arange(reach + 2) ** 2, 0)).astype(np.int64)

    def line(kind: type) -> int:
        return memory.hold(np.zeros(box.width + 2 * BYTES, kind)) + BYTES

    job = memory.record(
        _JOB, source=source.record(memory), target=target.record(memory), halves=memory.hold(halves),
        cover=memory.hold(np.zeros((box.height, box.width), np.uint8)), left=box.left, top=box.top,
        columns=box.width, rows=box.height, reach=reach, width=width,
        **{name: memory.hold(np.empty((box.height, box.width), np.float32)) for name in ("gaps", "seeds")},
    )  # fmt: skip
    _measure(job, line(np.float32))
    by_rows(target.box, threads, lambda *rows: _grow(job, line(np.float32), line(np.uint8), line(np.uint8), *rows))
    return target
