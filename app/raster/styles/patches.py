"""Rectangles of pixels that styles pass along, and how kernels read and write their rows.

Here a set of lanes is sixteen neighbours in a row, and channels run from 0 to 255. Outside its box a patch is empty.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.kernels.jit import inline, no_alloc
from app.kernels.lanes import BYTES, COUNT, Lanes, fma, least, load, load_words, most, real, store, whole
from app.kernels.memory import Memory, layout, record_at
from app.kernels.threads import in_parts
from app.rendering.boxes import Box

PATCH = layout("pixels pitch left top right bottom form channels", "red green blue alpha")
PLANES, COLOR, ALPHA, COVER, BEHIND, INNER_LIGHT = range(6)
"""How a patch is used. `PLANES` is floats, with a run of each channel in a row, and the rest are RGBA bytes.

`ALPHA` and `COVER` are read as one channel. The last two take one channel, which they tint and mix into the bytes.
"""
_SHARED_PIXELS = 100_000
"""The fewest that are worth another thread."""


class Patch(NamedTuple):
    """Its box is a whole one."""

    pixels: NDArray[Any]
    box: Box
    form: int = COLOR
    tint: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 0.0)
    """Premultiplied."""

    @staticmethod
    def of_bytes(box: Box) -> "Patch":
        return Patch(np.empty((box.height, box.width, 4), np.uint8), box)

    @staticmethod
    def of_planes(box: Box, channels: int) -> "Patch":
        return Patch(np.empty((box.height, channels, box.width), np.float32), box, PLANES)

    @property
    def channels(self) -> int:
        return int(self.pixels.shape[1]) if self.form == PLANES else 4 if self.form == COLOR else 1

    def used_as(self, form: int, tint: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 0.0)) -> "Patch":
        return Patch(self.pixels, self.box, form, tint)

    def framed(self, box: Box) -> "Patch":
        """A copy of its bytes in another box."""
        pixels, (left, top, right, bottom) = np.zeros((box.height, box.width, 4), np.uint8), self.box.within(box)
        if left < right and top < bottom:
            own = self.pixels[top - self.box.top : bottom - self.box.top, left - self.box.left : right - self.box.left]
            pixels[top - box.top : bottom - box.top, left - box.left : right - box.left] = own
        return Patch(pixels, box)

    def record(self, memory: Memory) -> int:
        red, green, blue, alpha = self.tint
        return memory.record(
            PATCH, pixels=memory.hold(self.pixels), pitch=self.pixels.strides[0], form=self.form,
            channels=self.channels, red=red, green=green, blue=blue, alpha=alpha, **self.box._asdict(),
        )  # fmt: skip


def by_rows(box: Box, threads: int | None, job: Callable[[int, int], None]) -> None:
    """Share out a box's rows. The job is given its first, and the one after its last."""
    least_rows = max(_SHARED_PIXELS // box.width, 32)
    in_parts(box.height, least_rows, threads, lambda part: job(box.top + part.start, box.top + part.stop))


@inline
def unpacked(words: Lanes) -> tuple[Lanes, Lanes, Lanes, Lanes]:
    return real(words & 255), real(words >> 8 & 255), real(words >> 16 & 255), real(words >> 24)


@inline
def _byte(value: Lanes) -> Lanes:
    return whole(least(most(value + 0.5, 0), 255))


@inline
def packed(red: Lanes, green: Lanes, blue: Lanes, alpha: Lanes) -> Lanes:
    return _byte(red) | _byte(green) << 8 | _byte(blue) << 16 | _byte(alpha) << 24


@inline
def cover_of(red: Lanes, green: Lanes, blue: Lanes, alpha: Lanes) -> Lanes:
    return most(most(red, green), most(blue, alpha))


@no_alloc
def read_row(address: int, y: int, left: int, count: int, line: int, plane: int) -> None:
    """Some columns of a row inside the patch, as floats. `plane` is the bytes from one channel of `line` to the next.

    Up to a set of lanes beyond both ends is written too. What is outside the patch is left as it was.
    """
    patch = record_at(address, PATCH)
    width, form = patch.right - patch.left, patch.form
    row, line = patch.pixels + (y - patch.top) * patch.pitch, line + (patch.left - left) * 4
    start, end = max(left - patch.left & -COUNT, 0) * 4, min(left + count - patch.left, width) * 4
    if form == PLANES:
        for channel in range(patch.channels):
            for x in range(start, end, BYTES):
                store(line + channel * plane + x, load(row + channel * width * 4 + x))
        return
    for x in range(start, end, BYTES):
        red, green, blue, alpha = unpacked(load_words(row + x))
        if form == COLOR:
            store(line + x, red)
            store(line + plane + x, green)
            store(line + 2 * plane + x, blue)
            store(line + 3 * plane + x, alpha)
        else:
            store(line + x, alpha if form == ALPHA else cover_of(red, green, blue, alpha))


@no_alloc
def write_row(address: int, y: int, left: int, count: int, line: int, plane: int) -> None:
    """The inverse of `read_row`, for whole sets of lanes that are inside the patch."""
    patch = record_at(address, PATCH)
    row, form = patch.pixels + (y - patch.top) * patch.pitch + (left - patch.left) * 4, patch.form
    if form == PLANES:
        for channel in range(patch.channels):
            run = row + channel * (patch.right - patch.left) * 4
            for x in range(0, count * 4, BYTES):
                store(run + x, load(line + channel * plane + x))
    elif form == COLOR:
        for x in range(0, count * 4, BYTES):
            at = line + x
            store(row + x, packed(load(at), load(at + plane), load(at + 2 * plane), load(at + 3 * plane)))
    else:
        r, g, b, a = np.float32(patch.red), np.float32(patch.green), np.float32(patch.blue), np.float32(patch.alpha)
        for x in range(0, count * 4, BYTES):
            (red, green, blue, alpha), amount = unpacked(load_words(row + x)), load(line + x)
            if form == INNER_LIGHT:
                amount = (255 - amount) * cover_of(red, green, blue, alpha) * (1 / 255)
            else:
                amount = amount * fma(alpha, -1 / 255, 1)
            store(
                row + x, packed(fma(amount, r, red), fma(amount, g, green), fma(amount, b, blue), fma(amount, a, alpha))
            )
