"""The levels of images on the device, one after another in one buffer."""

from collections.abc import Sequence
from typing import TypeAlias
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from app.gpu.commands import Commands
from app.rendering.levels import level_texels
from app.resources.image import Image

Level: TypeAlias = tuple[Image, tuple[int, int]]
_FIRST_BYTES = 16 << 20
_MOST_BYTES = 512 << 20
"""It grows past this only for a batch that needs more by itself."""


def _size(level: Level) -> tuple[int, int]:
    image, (across, down) = level
    return -(-image.width >> across), -(-image.height >> down)


class Texels:
    """Images that are gone leave holes. When the buffer is full, a new one is filled with what is asked for again."""

    def __init__(self, commands: Commands) -> None:
        self._commands = commands
        self._start(_FIRST_BYTES)

    def _start(self, size: int) -> None:
        self.buffer, self._used = self._commands.buffer(size), 0
        self._places: WeakKeyDictionary[Image, dict[tuple[int, int], tuple[int, int, int, int]]] = WeakKeyDictionary()

    def place(self, levels: Sequence[Level]) -> NDArray[np.uint32]:
        """Each level's first word in `buffer`, its width, its height and 0."""
        missing = [level for level in dict.fromkeys(levels) if level[1] not in self._places.get(level[0], ())]
        if self._used + _bytes(missing) > self.buffer.size:
            missing = list(dict.fromkeys(levels))
            alive = sum(4 * width * height for own in self._places.values() for _, width, height, _ in own.values())
            roomy = min(max(2 * (alive + _bytes(missing)), _FIRST_BYTES), _MOST_BYTES, self._commands.largest_buffer)
            self._start(max(roomy // 4 * 4, _bytes(missing)))
        for image, halvings in missing:
            words = level_texels(image, *halvings)
            self._commands.device.queue.write_buffer(self.buffer.buffer, self._used, np.ascontiguousarray(words))
            self._places.setdefault(image, {})[halvings] = self._used // 4, words.shape[1], len(words), 0
            self._used += words.nbytes
        return np.array([self._places[image][halvings] for image, halvings in levels], np.uint32)


def _bytes(levels: Sequence[Level]) -> int:
    return sum(4 * width * height for width, height in map(_size, levels))
