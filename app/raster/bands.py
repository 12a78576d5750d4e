"""A picture is drawn a band of rows at a time, in floats that stay in the processor's cache.

A band has a few sheets: the picture, and copies and masks for groups. A sheet is a stack of strips four rows high. A
strip has a plane for each channel, stored column by column, so any four neighbouring columns are one set of lanes.

Each sheet also has a span of columns for each strip. A mask's says where it lets anything through, and what it masks
is drawn only there. The picture's holds all that is drawn in the band, and the rest is background.
"""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from app.draw.materials import Floats
from app.jit import inline, kernel
from app.native import Memory, array_at, layout, perform, record_at, take_turn
from app.raster.lanes import BYTES, SIDE, Lanes, load, store
from app.raster.view import View

Color: TypeAlias = tuple[Lanes, Lanes, Lanes, Lanes]
Tally: TypeAlias = NDArray[np.int64]
"""A running count of things by band: band k has some if `tally[k + 1] > tally[k]`."""

ROWS = 32
COLUMN = SIDE * 4
"""The bytes from one column of a plane to the next."""
QUEUE_BYTES = 32 * 8 * BYTES
SPAN_BYTES = 16
BAND = layout("index top bottom width pixels plane spans queue queued batch item")
"""`plane` is a plane's bytes. The last four fields belong to the shading queue."""


def band_count(view: View) -> int:
    return -(-view.height // ROWS)


class Placed(NamedTuple):
    """A batch, sorted into bands."""

    fields: dict[str, int]
    """Those of its step."""
    tally: Tally
    columns: tuple[int, int]
    """The first that it touches, and the one after the last."""
    extents: Floats
    """Each picture's width and height in pixels."""


def padded(size: int) -> int:
    """Rounded up to whole blocks."""
    return -(-size // SIDE) * SIDE


@inline
def block_at(band: Any, sheet: int, x: int, y: int) -> int:
    """The address of the block with this top left pixel. `y` is a multiple of four."""
    return band.pixels + (sheet * ROWS + y - band.top) * band.plane + x * COLUMN  # type: ignore[no-any-return]


@inline
def span_at(band: Any, sheet: int, y: int) -> Any:
    """A strip's first column and the one after its last. A block that starts in the span may reach past it."""
    return array_at(band.spans + (sheet * ROWS + y - band.top) * (SPAN_BYTES // SIDE), np.int64)


@inline
def blocks_of(band: Any, sheet: int, y: int) -> range:
    """The columns of all the blocks that drawing within a span can touch."""
    span = span_at(band, sheet, y)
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


@kernel
def sort_into_bands(reach: NDArray[np.int32], starts: Tally, order: NDArray[np.int32]) -> None:
    """List the things in each band, in order. `reach` has each one's first band and the band after its last.

    `starts` comes in as each band's start moved one place on, and leaves as a tally.
    """
    for index in range(len(reach)):
        for band in range(reach[index, 0], reach[index, 1]):
            order[starts[band + 1]] = index
            starts[band + 1] += 1


def binned(reach: NDArray[np.int32], counts: Tally) -> tuple[Tally, NDArray[np.int32]]:
    """The tally of the things in each band, and their indices band by band."""
    ends = counts.cumsum()
    starts, order = np.concatenate([[0], ends - counts]), np.empty(ends[-1], np.int32)
    sort_into_bands(reach, starts, order)
    return starts, order


@kernel
def _work(steps: NDArray[np.int64], columns: NDArray[np.int64], band_address: int, counter: int, height: int) -> None:
    band = record_at(band_address, BAND)
    index = take_turn(counter)
    while index * ROWS < height:
        band.index, band.top, band.bottom = index, index * ROWS, min(index * ROWS + ROWS, height)
        for y in range(band.top, band.bottom, SIDE):
            span = span_at(band, 0, y)
            span[0], span[1] = columns[index, 0], columns[index, 1]
        for step in range(len(steps)):
            gate = array_at(steps[step, 1], np.int64)
            if gate[index + 1] > gate[index]:
                perform(steps[step, 0], band_address)
        index = take_turn(counter)


@cache
def _pool(_process: int) -> ThreadPoolExecutor:
    """One for each process, since a forked child has none of its parent's threads."""
    return ThreadPoolExecutor(cores(), thread_name_prefix="raster")


def cores() -> int:
    affinity: Callable[[int], set[int]] | None = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def _columns(drawn: list[Placed], view: View) -> NDArray[np.int64]:
    """The picture's span in each band. It starts on a whole block, and has a pixel to spare for rounding."""
    columns = np.zeros((band_count(view), 2), np.int64)
    if drawn:
        touches, ends = np.diff([each.tally for each in drawn]) > 0, np.array([each.columns for each in drawn])
        columns[:, 0] = np.where(touches, np.maximum(ends[:, :1] - 1, 0), view.width).min(axis=0) & -SIDE
        columns[:, 1] = np.where(touches, np.minimum(ends[:, 1:] + 1, view.width), 0).max(axis=0)
    return columns


def run(steps: list[tuple[int, Tally]], drawn: list[Placed], view: View, sheets: int, threads: int | None) -> None:
    """Perform each step on the bands that its tally counts something in. Threads take whole bands as they come."""
    memory = Memory()
    table = np.array([(settings, memory.hold(gate)) for settings, gate in steps], dtype=np.int64)
    counter, columns = memory.hold(np.zeros(1, np.int64)), _columns(drawn, view)
    # A block may start at the last column.
    plane = (padded(view.width) + SIDE) * COLUMN

    def work() -> None:
        queue = -(-memory.hold(np.empty(BYTES + QUEUE_BYTES + sheets * ROWS * plane, np.uint8)) // BYTES) * BYTES
        spans = memory.hold(np.zeros(sheets * ROWS // SIDE * SPAN_BYTES, np.uint8))
        band = memory.record(BAND, width=view.width, pixels=queue + QUEUE_BYTES, plane=plane, spans=spans, queue=queue)
        _work(table, columns, band, counter, view.height)

    helpers = [_pool(os.getpid()).submit(work) for _ in range(min(threads or cores(), band_count(view) // 2) - 1)]
    try:
        work()
    finally:
        for helper in helpers:
            if not helper.cancel():
                helper.result()
