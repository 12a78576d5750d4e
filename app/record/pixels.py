"""Small operations on frames and pages."""

import hashlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.draw.renderer import Motion
from app.kernels.jit import kernel
from app.record.packing import Page
from app.resources.image import Pixels


class PixelRect(NamedTuple):
    """Whole pixels from the top left."""

    x: int
    y: int
    width: int
    height: int

    def of(self, pixels: NDArray[Any]) -> NDArray[Any]:
        return pixels[self.y : self.y + self.height, self.x : self.x + self.width]


def bounds(touched: NDArray[np.bool_]) -> PixelRect:
    """The box of what is true. Of nothing it is one pixel, since engines take a size of 0 for the whole page."""
    rows, columns = np.flatnonzero(touched.any(axis=1)), np.flatnonzero(touched.any(axis=0))
    if not len(rows):
        return PixelRect(0, 0, 1, 1)
    return PixelRect(int(columns[0]), int(rows[0]), int(columns[-1] - columns[0] + 1), int(rows[-1] - rows[0] + 1))


def visible(pixels: Pixels) -> NDArray[np.bool_]:
    """Added light has colour and no alpha, so every channel counts."""
    found: NDArray[np.bool_] = np.ascontiguousarray(pixels).view(np.uint32)[..., 0] != 0
    return found


def border(pixels: Pixels) -> Pixels:
    return np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])


def digest(pixels: NDArray[Any]) -> bytes:
    return hashlib.blake2b(np.ascontiguousarray(pixels).data, digest_size=16).digest()


def paint_page(page: Page, pictures: Sequence[Pixels], extrude: int, fill: tuple[int, ...] = (0, 0, 0, 0)) -> Pixels:
    pixels = np.full((page.height, page.width, 4), fill, np.uint8)
    for index, (x, y) in page.places.items():
        cell = np.pad(pictures[index], ((extrude, extrude), (extrude, extrude), (0, 0)), mode="edge")
        PixelRect(x - extrude, y - extrude, cell.shape[1], len(cell)).of(pixels)[:] = cell
    return pixels


def bled(straight: Pixels) -> Pixels:
    """Each empty texel takes the colour of the nearest visible one, so that filtering gives no dark fringe."""
    pixels = straight.copy()
    _bleed(pixels, np.where(pixels[..., 3] > 0, np.int32(0), np.int32(1 << 20)))
    return pixels


@kernel
def _bleed(pixels: Pixels, distance: NDArray[np.int32]) -> None:
    height, width = distance.shape
    for step in (1, -1):
        for row in range(height):
            y = row if step == 1 else height - 1 - row
            for column in range(width):
                x = column if step == 1 else width - 1 - column
                for from_y, from_x in ((y - step, x), (y, x - step)):
                    if 0 <= from_y < height and 0 <= from_x < width and distance[from_y, from_x] + 1 < distance[y, x]:
                        distance[y, x] = distance[from_y, from_x] + 1
                        for channel in range(3):
                            pixels[y, x, channel] = pixels[from_y, from_x, channel]


def encode_motion(motion: Motion, scale: float) -> Pixels:
    """A solid image: red is right and green is down, 128 is still, and 255 is `scale` pixels."""
    pixels = np.full((*motion.shape[:2], 4), (0, 0, 0, 255), dtype=np.uint8)
    pixels[..., :2] = np.rint(128 + 127 * (motion / max(scale, 1e-9)).clip(-1, 1))
    return pixels
