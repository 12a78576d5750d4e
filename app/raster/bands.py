"""A picture is drawn a band of rows at a time, in floats that stay in the processor's cache.

A band has a few buffers: the picture, and copies and masks for groups. A buffer is a stack of strips four rows high. A
strip has a plane for each channel, stored column by column, so any four neighbouring columns are one set of lanes.

Each buffer also has a span of columns for each strip. A mask's says where it lets anything through, and what it masks
is drawn only there. The picture's holds all that is drawn in the band, and the rest is background.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from app.arrays import Floats
from app.draw.view import View
from app.kernels.jit import inline, no_alloc
from app.kernels.lanes import BYTES, SIDE, Lanes, load, store
from app.kernels.memory import Memory, array_at, layout, record_at, take_turn
from app.kernels.ops import run_op
from app.kernels.threads import aside, cores, in_parts, together

Color: TypeAlias = tuple[Lanes, Lanes, Lanes, Lanes]
Tally: TypeAlias = NDArray[np.int64]
"""A running count of things by band: band k has some if `tally[k + 1] > tally[k]`."""
Survey: TypeAlias = Callable[[slice, Tally], tuple[int, int]]
"""Counts some of a batch's pictures into bands, and gives their first column and the one after their last."""

ROWS = 32
COLUMN = SIDE * 4
"""The bytes from one column of a plane to the next."""
ENTRY_BYTES = 11 * BYTES
QUEUE_BYTES = 24 * ENTRY_BYTES
SPAN_BYTES = 16
BAND = layout("index top bottom width pixels plane spans queue queued batch item")
"""`plane` is a plane's bytes. The last four fields belong to the shading queue."""


def band_count(view: View) -> int:
    return -(-view.height // ROWS)


class Placed(NamedTuple):
    """A batch, sorted into bands."""

    fields: dict[str, int]
    """Those of its op."""
    tally: Tally
    columns: tuple[int, int]
    """The first that it touches, and the one after the last."""
    extents: Floats
    """Each picture's width and height in pixels."""


def padded(size: int) -> int:
    """Rounded up to whole blocks."""
    return -(-size // SIDE) * SIDE


@inline
def block_at(band: Any, buffer: int, x: int, y: int) -> int:
    """The address of the block with this top left pixel. `y` is a multiple of four."""
    return band.pixels + (buffer * ROWS + y - band.top) * band.plane + x * COLUMN  # type: ignore[no-any-return]


@inline
def span_at(band: Any, buffer: int, y: int) -> Any:
    """A strip's first column and the one after its last. A block that starts in the span may reach past it."""
    return array_at(band.spans + (buffer * ROWS + y - band.top) * (SPAN_BYTES // SIDE), np.int64)


@inline
def blocks_of(band: Any, buffer: int, y: int) -> range:
    """The columns of all the blocks that drawing within a span can touch."""
    span = span_at(band, buffer, y)
    return range(span[0], span[1] + SIDE * (span[1] > span[0]), SIDE)


@inline
def load_color(address: int, plane: int) -> Color:
    return load(address), load(address + plane), load(address + 2 * plane), load(address + 3 * plane)


@inline
def store_color(address: int, plane: int, red: Lanes, green: Lanes, blue: Lanes, alpha: Lanes) -> None:
    store(address, red)
    store(address + plane, green)
    store(address + 2 * plane, blue)
    store(address + 3 * plane, alpha)


@no_alloc
def _sort(reach: NDArray[np.int32], counts: Tally, starts: Tally, order: NDArray[np.int32]) -> None:
    # Each band's start is kept one place on, so that filling the band leaves its end there.
    starts[0] = total = 0
    for band in range(len(counts)):
        starts[band + 1] = total
        total += counts[band]
    for index in range(len(reach)):
        for band in range(np.uint64(reach[index, 0]), np.uint64(reach[index, 1])):
            order[np.uint64(starts[1:][band])] = index
            starts[1:][band] += 1


def binned(
    reach: NDArray[np.int32], survey: Survey, count: int, least: int, view: View, threads: int | None
) -> tuple[Tally, NDArray[np.int32], tuple[int, int]]:
    """The tally of the things in each band, their indices band by band, and the columns that they touch.

    Threads survey `count` pictures in parts of at least `least`, and give each thing's `reach`: its first band and the
    band after its last.
    """

    def part(chosen: slice) -> tuple[Tally, int, int]:
        counts = np.zeros(band_count(view), np.int64)
        return counts, *survey(chosen, counts)

    (counts, *others), lefts, rights = zip(*in_parts(count, least, threads, part), strict=True)
    counts = sum(others, counts)
    starts, order = np.empty(len(counts) + 1, np.int64), np.empty(sum(counts.tolist()), np.int32)
    _sort(reach, counts, starts, order)
    return starts, order, (min(lefts), max(rights))


@inline
def _columns(drawn: NDArray[np.int64], index: int, width: int) -> tuple[int, int]:
    """The picture's span in a band. It starts on a whole block, and has a pixel to spare for rounding."""
    left, right = width, 0
    for batch in range(len(drawn)):
        tally = array_at(drawn[batch, 0], np.int64)
        if tally[index + 1] > tally[index]:
            left, right = min(left, max(drawn[batch, 1] - 1, 0)), max(right, min(drawn[batch, 2] + 1, width))
    return left & -SIDE, right


@no_alloc
def _work(ops: NDArray[np.int64], drawn: NDArray[np.int64], band_address: int, counter: int, height: int) -> None:
    band = record_at(band_address, BAND)
    index = take_turn(counter)
    while index * ROWS < height:
        band.index, band.top, band.bottom = index, index * ROWS, min(index * ROWS + ROWS, height)
        left, right = _columns(drawn, index, band.width)
        for y in range(band.top, band.bottom, SIDE):
            span = span_at(band, 0, y)
            span[0], span[1] = left, right
        for op in range(len(ops)):
            gate = array_at(ops[op, 1], np.int64)
            if gate[index + 1] > gate[index]:
                run_op(ops[op, 0], band_address)
        index = take_turn(counter)


def run(ops: list[tuple[int, Tally]], drawn: list[Placed], view: View, buffers: int, threads: int | None) -> None:
    """Run each op on the bands that its tally counts something in. Threads take whole bands as they come."""
    memory = Memory()
    table = np.array([(settings, memory.hold(gate)) for settings, gate in ops], dtype=np.int64)
    reaches = np.array([(memory.hold(each.tally), *each.columns) for each in drawn], np.int64).reshape(-1, 3)
    counter = memory.hold(np.zeros(1, np.int64))
    # A block may start at the last column.
    plane = (padded(view.width) + SIDE) * COLUMN

    def work() -> None:
        queue = -(-memory.hold(np.empty(BYTES + QUEUE_BYTES + buffers * ROWS * plane, np.uint8)) // BYTES) * BYTES
        spans = memory.hold(np.zeros(buffers * ROWS // SIDE * SPAN_BYTES, np.uint8))
        band = memory.record(BAND, width=view.width, pixels=queue + QUEUE_BYTES, plane=plane, spans=spans, queue=queue)
        aside(_work, table, reaches, band, counter, view.height)

    together([work] * max(min(threads or cores(), band_count(view) // 2), 1))
