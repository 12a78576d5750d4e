"""Images as the rasteriser reads them: premultiplied, and shrunk by halves along each axis apart.

A sprite reads the level nearest its own size, so a coin seen edge-on stays sharp from top to bottom.
"""

import threading
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from app.arrays import Floats
from app.draw.items import Batch
from app.kernels.memory import Memory, layout
from app.rendering.levels import choose_levels, level_of, level_texels
from app.resources.image import Image

CACHE_BYTES = 512 << 20
TEXTURE = layout("colors alphas stride", "width height left top right bottom inner outer")
"""It has either colours or alphas. The last six bound what is not empty, in shares of the image from its centre."""


class Texture:
    """One level, with a border that wraps around: one texel before, and two after.

    A pixel takes one read. A white image, as most particles are, stores each texel's 2 × 2 neighbourhood of alphas.
    Any other stores each texel with the one below it, so that two neighbours in a row are the four: a word of their
    reds and greens, then one of their blues and alphas.
    """

    def __init__(self, image: Image, level_x: int, level_y: int) -> None:
        words = level_texels(image, level_x, level_y)
        height, width = words.shape
        texels: NDArray[Any] = np.pad(words, (1, 2), mode="wrap")
        # Most coloured pictures show it in their middle row.
        white = all(np.array_equal(part, (part >> 24) * 0x01010101) for part in (words[height // 2], words))
        if white:
            pairs = texels >> 24 | np.roll(texels, -1, axis=1) & 0xFF00
            texels = pairs | np.roll(pairs, -1, axis=0) << 16
        else:
            halves = texels.view(np.uint16)
            texels = halves[:-1] | halves[1:].astype(np.uint32) << 16
        used = words != 0
        (left, right), (top, bottom) = _extent(used.any(axis=0)), _extent(used.any(axis=1))
        inner, outer = _radii(used)
        self.bytes = texels.nbytes
        self._memory = Memory()
        self.address = self._memory.record(
            TEXTURE, stride=width + 3, width=width, height=height, left=left, top=top, right=right, bottom=bottom,
            inner=inner, outer=outer, **{"alphas" if white else "colors": self._memory.hold(texels)},
        )  # fmt: skip


def _extent(used: NDArray[np.bool_] | np.bool_) -> tuple[float, float]:
    """How far filtering spreads the used texels. One at the edge is held beyond it."""
    size, found = used.size, np.flatnonzero(used)
    if not len(found):
        return 0.0, 0.0
    start, end = (found[0] - 0.5) / size - 0.5, (found[-1] + 1.5) / size - 0.5
    return -np.inf if start < -0.5 else float(start), np.inf if end > 0.5 else float(end)


def _radii(used: NDArray[np.bool_]) -> tuple[float, float]:
    """Of the ring that holds the used texels, as filtering spreads them."""
    height, width = used.shape
    folded = used[:, width // 2 :] | used[:, (width - 1) // 2 :: -1]
    rows = folded.any(axis=1)
    # Each row's nearest and farthest texel from the middle. Filtering spreads a texel by one more.
    first, last = folded.argmax(axis=1), folded.shape[1] - 1 - folded[:, ::-1].argmax(axis=1)
    middle, down = (1 - width % 2) / 2, abs(np.arange(height) + 0.5 - height / 2)
    near = np.hypot((first + middle - 1).clip(0) / width, (down - 1).clip(0) / height)
    far = np.hypot((last + middle + 1) / width, (down + 1) / height)
    return float(near.min(initial=1, where=rows)), float(far.max(initial=0, where=rows))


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


def choose_textures(batch: Batch, images: tuple[Image, ...], extents: Floats, memory: Memory) -> tuple[int, int]:
    """The address of a key for each picture, and of the textures by key. `extents` has their widths and heights."""
    keys, table = choose_levels(batch, images, extents, memory)
    known, used = [_CACHE.levels_of(image) for image in images], table.nonzero()[0]
    textures = [known[i].get(level) or _CACHE.get(images[i], level) for i, level in map(level_of, used.tolist())]
    table[used] = [texture.address for texture in textures]
    memory.keep(textures)
    return memory.hold(keys), memory.hold(table)
