"""Rectangles of pixels: where an isolated group's target lies, and how much of it each style must work out."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from app.draw.items import Group, HeldSprites, batches, walk
from app.draw.styles import Halo, Style
from app.draw.view import View
from app.kernels.lanes import COUNT

MAX_OVERHANG = 2048
"""The most pixels by which a patch extends past the view. It bounds the memory of a view that is zoomed far in."""
LONGEST = 1e5
"""Lengths in pixels are held to this, which no view can tell from more."""


class Box(NamedTuple):
    """In the view's pixels, which it may extend past."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def is_empty(self) -> bool:
        return self.width <= 0 or self.height <= 0

    def grown(self, by: float) -> "Box":
        reach = math.ceil(by)
        return Box(self.left - reach, self.top - reach, self.right + reach, self.bottom + reach)

    def within(self, other: "Box") -> "Box":
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def halved(self) -> "Box":
        return Box(self.left // 2, self.top // 2, -(-self.right // 2), -(-self.bottom // 2))

    def whole(self) -> "Box":
        """Grown to whole blocks, and to whole sets of lanes in a row."""
        left = self.left & -4
        return Box(left, self.top & -4, left + (self.right - left + COUNT - 1 & -COUNT), self.bottom + 3 & -4)


def _reach(style: Style, view: View) -> float:
    return min(style.reach * view.scale + 2, LONGEST) if style.reach else 0


def needed(chain: Sequence[Style], view: View) -> Box:
    """The pixels that can affect the view through some styles."""
    return Box(0, 0, view.width, view.height).grown(min(sum(_reach(style, view) for style in chain), MAX_OVERHANG))


def box_after(box: Box, chain: Sequence[Style], view: View) -> Box | None:
    """What the first of some styles must fill, given the box of its input. None if nothing is left in the view."""
    style = chain[0]
    stays = isinstance(style, Halo) and style.inner
    box = box.grown(0 if stays else _reach(style, view)).within(needed(chain[1:], view))
    return None if box.is_empty else box.whole()


def in_pixels(length: float, view: View) -> float:
    return min(max(length * view.scale, -LONGEST), LONGEST)


def coarser(box: Box) -> Box:
    """What doubling reads to fill a box."""
    return box.halved().grown(1).whole()


def view_of(box: Box, view: View) -> View:
    return View(box.width, box.height, view.matrix - np.array([[0, 0, box.left], [0, 0, box.top]]))


def target_of(group: Group, view: View) -> Box | None:
    """The box of its items, as far as that can affect the view. None if nothing of it can."""
    if any(isinstance(batch, HeldSprites) for batch in batches(group.items)):
        return needed(group.styles, view).whole()
    corners = [view.to_pixels(batch.vertices).reshape(-1, 2) for batch in batches(group.items) if len(batch)]
    points = np.concatenate([np.empty((0, 2)), *corners])
    points = points[np.isfinite(points).all(axis=1)]
    if not len(points):
        return None
    # The styles of groups inside it spread their pictures, and three pixels more hold the soft edges.
    spill = sum(
        item.margin * view.scale + 2 * len(item.styles) for item in walk(group.items) if isinstance(item, Group)
    )
    low, high = points.min(axis=0) - spill - 3, points.max(axis=0) + spill + 3
    box = Box(*map(math.floor, low), *map(math.ceil, high)).within(needed(group.styles, view))
    return None if box.is_empty else box.whole()
