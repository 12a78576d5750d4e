"""A shrunken picture reads a level of its image: a copy that has been halved some times along each axis.

A key names one level of one of a batch's images.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image as Pillow

from app.arrays import Floats, Ints
from app.draw.items import Batch
from app.kernels.jit import inline, no_alloc
from app.kernels.memory import Memory, array_at
from app.resources.image import Image

LEVELS = 16
SHRINK_AT = 1.625
"""The texels to a pixel at which the next level takes over."""
_NOISE = ((np.arange(0, 12 * 12 * 4, 4) ** 2 * 2654435761 >> 13) & 255).astype(np.uint8)
FLOW_JITTER = Image(_NOISE.repeat(4).reshape(12, 12, 4), premultiplied=True)
"""Varies the phase of a flow from place to place. It has one channel, which is the quickest to read."""


def level_texels(image: Image, level_x: int, level_y: int) -> NDArray[np.uint32]:
    """H × W premultiplied RGBA words."""
    pixels = image.premultiplied
    width, height = -(-image.width >> level_x), -(-image.height >> level_y)
    if level_x or level_y:
        whole = Pillow.frombuffer("RGBa", (image.width, image.height), pixels.tobytes(), "raw", "RGBa", 0, 1)
        pixels = np.frombuffer(whole.resize((width, height), Pillow.Resampling.BOX).tobytes(), np.uint8)
    return pixels.reshape(height, width, 4).view(np.uint32)[..., 0]


@lru_cache(maxsize=4096)
def level_of(key: int) -> tuple[int, tuple[int, int]]:
    """The index of the image, and its halvings across and down."""
    return key // LEVELS**2, (key // LEVELS % LEVELS, key % LEVELS)


@inline
def _level(texels: float, pixels: float, size: float, level: int) -> int:
    """The search starts from a guess, since neighbours are mostly alike."""
    limit = pixels * SHRINK_AT
    while level and not (texels >= limit * (1 << level - 1) and (1 << level - 1) < size):
        level -= 1
    while texels >= limit * (1 << level) and (1 << level) < size:
        level += 1
    return level


@no_alloc
def _choose(
    extents: Floats, rectangles: int, images: int, sizes: Floats, keys: NDArray[np.int32], used: NDArray[np.int64]
) -> None:
    image, across, down = array_at(images, np.int64), 0, 0
    for i in range(len(keys)):
        index, uv = min(max(image[i], 0), len(sizes) - 1), array_at(rectangles + 32 * i, np.float64)
        across = _level(abs(uv[2] - uv[0]) * sizes[index, 0], extents[i, 0], sizes[index, 2], across)
        down = _level(abs(uv[3] - uv[1]) * sizes[index, 1], extents[i, 1], sizes[index, 3], down)
        keys[i] = (index * LEVELS + across) * LEVELS + down
        used[keys[i]] = 1


def choose_levels(
    batch: Batch, images: tuple[Image, ...], extents: Floats, memory: Memory
) -> tuple[NDArray[np.int32], Ints]:
    """Each picture's key, and a table that is 1 at the keys in use. `extents` has their widths and heights."""
    material = batch.material
    across, down = (0.0, 0.0) if material.nearest else material.tiling.count if material.tiling else (1.0, 1.0)
    sizes = np.array([(each.width * across, each.height * down, each.width, each.height) for each in images], float)
    keys, used = np.empty(len(batch), np.int32), np.zeros(len(images) * LEVELS * LEVELS, np.int64)
    _choose(extents, memory.hold(batch.uv, float), memory.hold(batch.image, np.int64), sizes, keys, used)
    return keys, used
