"""Lays rectangles out on pages. Each page holds a run of them, so an animation goes through its pages in order."""

import math
from bisect import bisect_left
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from app.errors import EmberstageError
from project_schema.exports import Export


class Box(NamedTuple):
    """Equal boxes on one page share a place."""

    key: Hashable
    width: int
    height: int


@dataclass(frozen=True)
class Page:
    width: int
    height: int
    places: dict[int, tuple[int, int]]
    """Each box's top left corner, by its index."""


class TooLarge(EmberstageError):
    """One picture is larger than a page."""


def lay_out(boxes: Sequence[Box], options: Export, *, grid: bool = False) -> list[Page]:
    return (_grid if grid else _packed)(boxes, require_room(boxes, options), options)


def require_room(boxes: Sequence[Box], options: Export) -> int:
    """A page's longest side, which every box must fit."""
    side = 1 << (options.page_size.bit_length() - 1) if options.power_of_two else options.page_size
    for box in boxes:
        if max(box.width, box.height) + 2 * options.extrude > side:
            raise TooLarge(
                f"a picture of {box.width} × {box.height} px with its extrusion does not fit a page of {side}: "
                "lower the scale, raise the page size or set a page budget"
            )
    return side


def _page(corners: dict[int, tuple[int, int]], width: int, height: int, options: Export) -> Page:
    """Cells include their extrusion, and padding on the right and below, which the last ones do not need."""
    width, height = width - options.padding, height - options.padding
    if options.power_of_two:
        width, height = 1 << (width - 1).bit_length(), 1 << (height - 1).bit_length()
    return Page(width, height, {index: (x + options.extrude, y + options.extrude) for index, (x, y) in corners.items()})


def _cell(box: Box, options: Export) -> tuple[int, int]:
    margin = 2 * options.extrude + options.padding
    return box.width + margin, box.height + margin


def _grid(boxes: Sequence[Box], side: int, options: Export) -> list[Page]:
    width, height = _cell(boxes[0], options)
    most_columns, rows = (side + options.padding) // width, (side + options.padding) // height
    if options.columns and options.columns > most_columns:
        raise TooLarge(f"{options.columns} columns of {width} px do not fit a page of {side}: lower the scale")
    square = max(math.ceil(math.sqrt(len(boxes) * height / width)), math.ceil(len(boxes) / rows))
    columns = options.columns or min(square, most_columns, len(boxes))
    pages = []
    for first in range(0, len(boxes), columns * rows):
        count = min(columns * rows, len(boxes) - first)
        corners = {first + n: (n % columns * width, n // columns * height) for n in range(count)}
        pages.append(_page(corners, columns * width, math.ceil(count / columns) * height, options))
    return pages


def _packed(boxes: Sequence[Box], side: int, options: Export) -> list[Page]:
    room = side + options.padding

    def attempt(first: int, end: int, width: int) -> Page | None:
        cells = {box: _cell(box, options) for box in boxes[first:end]}
        corners = _skyline(cells, width, room)
        if corners is None:
            return None
        right, bottom = (max(corners[box][axis] + cells[box][axis] for box in cells) for axis in (0, 1))
        return _page({index: corners[boxes[index]] for index in range(first, end)}, right, bottom, options)

    def run_from(first: int) -> int:
        if attempt(first, len(boxes), room):
            return len(boxes)
        ends = range(first + 1, len(boxes))
        return first + bisect_left(ends, True, key=lambda end: attempt(first, end, room) is None)

    pages: list[Page] = []
    first = 0
    while first < len(boxes):
        end = run_from(first)
        widths = {side >> shift for shift in range(8)} | {side * eighths // 8 for eighths in range(1, 8)}
        tried = [page for width in sorted(widths) if (page := attempt(first, end, width + options.padding))]
        # The longer side counts a little, so that a square wins over a strip.
        pages.append(min(tried, key=lambda page: page.width * page.height + max(page.width, page.height) ** 2 // 8))
        first = end
    return pages


def _skyline(cells: dict[Box, tuple[int, int]], width: int, height: int) -> dict[Box, tuple[int, int]] | None:
    """Tallest first, each as near the top as it goes. None if they do not fit."""
    if sum(w * h for w, h in cells.values()) > width * height:
        return None
    steps = [(0, 0)]
    """Where each level of the filled area's lower outline starts, and how far down it is."""
    corners = {}
    for box, (w, h) in sorted(cells.items(), key=lambda item: (-item[1][1], -item[1][0])):
        spots = []
        for start, (x, _) in enumerate(steps):
            if x + w <= width:
                end = bisect_left(steps, (x + w, -1))
                spots.append((max(level for _, level in steps[start:end]), x, start, end))
        if not spots or min(spots)[0] + h > height:
            return None
        y, x, start, end = min(spots)
        rest = [] if end < len(steps) and steps[end][0] == x + w else [(x + w, steps[end - 1][1])]
        joins = start > 0 and steps[start - 1][1] == y + h
        steps[start:end] = rest if joins else [(x, y + h), *rest]
        corners[box] = (x, y)
    return corners


def fits(boxes: Sequence[Box], options: Export, *, grid: bool = False) -> bool:
    """Whether they keep within the page budget."""
    try:
        return len(lay_out(boxes, options, grid=grid)) <= (options.max_pages or len(boxes))
    except TooLarge:
        return False


def shrink_to_fit(boxes: Sequence[Box], options: Export, *, grid: bool = False) -> float:
    """The largest factor, up to 1, by which the boxes should keep within the page budget."""

    def too_large(thousandths: int) -> bool:
        share = thousandths / 1000
        scaled = [Box(key, max(1, round(width * share)), max(1, round(height * share))) for key, width, height in boxes]
        return not fits(scaled, options, grid=grid)

    largest = bisect_left(range(1, 1001), True, key=too_large)
    if not largest:
        raise EmberstageError(
            f"{len(boxes):,} pictures fit {options.max_pages} pages of {options.page_size} px at no scale: "
            "export fewer frames, or raise the page size or the page budget"
        )
    return largest / 1000
