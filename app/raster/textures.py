"""Images as the rasteriser reads them: premultiplied, and shrunk by halves along each axis apart.

A sprite reads the level nearest its own size, so a coin seen edge-on stays sharp from top to bottom.
"""

import threading
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from PIL import Image as Pillow

from app.arrays import Floats
from app.draw.items import Batch
from app.kernels.jit import inline, no_alloc
from app.kernels.memory import Memory, array_at, layout
from app.resources.image import Image

CACHE_BYTES = 512 << 20
LEVELS = 16
SHRINK_AT = 1.625
"""The texels to a pixel at which the next level takes over."""
TEXTURE = layout("colors alphas stride", "width height left top right bottom")
"""It has either colours or alphas. The last four bound what is not empty, in shares of the image from its centre."""


class Texture:
    """One level, with a border that wraps around: one texel before, and two after.

    A pixel takes one read. A white image, as most particles are, stores each texel's 2 × 2 neighbourhood of alphas.
    Any other stores each texel with the one below it, so that two neighbours in a row are the four.
    """

    def __init__(self, image: Image, level_x: int, level_y: int) -> None:
        pixels = image.premultiplied
        width, height = -(-image.width >> level_x), -(-image.height >> level_y)
        if level_x or level_y:
            whole = Pillow.frombuffer("RGBa", (image.width, image.height), pixels.tobytes(), "raw", "RGBa", 0, 1)
            pixels = np.frombuffer(whole.resize((width, height), Pillow.Resampling.BOX).tobytes(), np.uint8)
        words = pixels.reshape(height, width, 4).view(np.uint32)[..., 0]
        texels: NDArray[Any] = np.pad(words, (1, 2), mode="wrap")
        white = np.array_equal(words, (words >> 24) * 0x01010101)
        if white:
            pairs = texels >> 24 | np.roll(texels, -1, axis=1) & 0xFF00
            texels = pairs | np.roll(pairs, -1, axis=0) << 16
        else:
            texels = np.stack([texels[:-1], texels[1:]], axis=-1)
        (left, right), (top, bottom) = _extent(words.any(axis=0)), _extent(words.any(axis=1))
        self.bytes = texels.nbytes
        self._memory = Memory()
        self.address = self._memory.record(
            TEXTURE, stride=width + 3, width=width, height=height, left=left, top=top, right=right, bottom=bottom,
            **{"alphas" if white else "colors": self._memory.hold(texels)},
        )  # fmt: skip


def _extent(used: NDArray[np.bool_] | np.bool_) -> tuple[float, float]:
    """How far filtering spreads the used texels. One at the edge is held beyond it."""
    size, found = used.size, np.flatnonzero(used)
    if not len(found):
        return 0.0, 0.0
    start, end = (found[0] - 0.5) / size - 0.5, (found[-1] + 1.5) / size - 0.5
    return -np.inf if start < -0.5 else float(start), np.inf if end > 0.5 else float(end)


class _Cache:
    """Levels last as long as their image, or until there are too many."""

    def __init__(self) -> None:
        self._levels: WeakKeyDictionary[Image, dict[tuple[int, int], Texture]] = WeakKeyDictionary()
        self._lock = threading.Lock()

    def levels_of(self, image: Image) -> dict[tuple[int, int], Texture]:
        return self._levels.get(image, {})

    def get(self, image: Image, level: tuple[int, int]) -> Texture:
        if known := self.levels_of(image).get(level):
            return known
        with self._lock:
            if level not in self._levels.get(image, ()):
                if sum(each.bytes for levels in self._levels.values() for each in levels.values()) > CACHE_BYTES:
                    self._levels.clear()
                self._levels.setdefault(image, {})[level] = Texture(image, *level)
            return self._levels[image][level]


_CACHE = _Cache()


def texture_of(image: Image, memory: Memory) -> int:
    texture = _CACHE.get(image, (0, 0))
    memory.keep(texture)
    return texture.address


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


def choose_textures(batch: Batch, images: tuple[Image, ...], extents: Floats, memory: Memory) -> tuple[int, int]:
    """The address of a key for each picture, and of the textures by key. `extents` has their widths and heights."""
    material = batch.material
    across, down = (0.0, 0.0) if material.nearest else material.tiling.count if material.tiling else (1.0, 1.0)
    sizes = np.array([(each.width * across, each.height * down, each.width, each.height) for each in images], float)
    keys, table = np.empty(len(batch), np.int32), np.zeros(len(images) * LEVELS * LEVELS, np.int64)
    _choose(extents, memory.hold(batch.uv, float), memory.hold(batch.image, np.int64), sizes, keys, table)
    known = [_CACHE.levels_of(image) for image in images]
    for key in table.nonzero()[0].tolist():
        index, level = key // LEVELS**2, (key // LEVELS % LEVELS, key % LEVELS)
        texture = known[index].get(level) or _CACHE.get(images[index], level)
        table[key] = texture.address
        memory.keep(texture)
    return memory.hold(keys), memory.hold(table)
