"""Bloom, as one sprite of added light.

It is worked out on the canvas's own pixels from the unclamped sum of what is behind, so every view shows the same.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from app.draw.items import DrawList, Glow, Group, Item, Sprites, map_items, one_sprite
from app.draw.materials import Material
from app.draw.view import View
from app.kernels.lanes import SIDE
from app.resources.image import Image

Cells: TypeAlias = NDArray[np.float32]
_MAX_SIDE = 4096
_LOBES = ((0.5, 1 / 6), (0.5, 1 / 2.5))
"""The glow is a tight Gaussian and a wide one: each one's weight, and its deviation as a share of the radius."""


@lru_cache(maxsize=16)
def _gaussian(deviation: float) -> Cells:
    reach = math.ceil(3.5 * deviation)
    weights: Cells = np.exp(-0.5 * (np.arange(-reach, reach + 1) / deviation) ** 2).astype(np.float32)
    weights /= weights.sum()
    return weights


class BloomGrid:
    """The cells that a bloom is blurred in. Each is `merged` blocks of the view's pixels wide, and as many high."""

    def __init__(self, glow: Glow, frame: DrawList) -> None:
        self.glow = glow
        # What is just off the canvas still glows onto it.
        halves = [side / 2 + glow.radius for side in (frame.width, frame.height)]
        scale = min(2.0 if glow.radius < 12 else 1.0, 2.0 ** math.floor(math.log2(_MAX_SIDE / 2 / max(halves))))
        self.merged: int = 2 ** max(math.floor(math.log2(glow.radius * scale / SIDE / 8)), 0)
        self._cell = SIDE * self.merged / scale
        self.across, self.down = (2 * math.ceil(half / self._cell) for half in halves)
        self._size = width, height = self.across * self._cell, self.down * self._cell
        self.view = View.of_region(-width / 2, height / 2, width, height, scale)

    def lobes(self) -> Iterator[tuple[Cells, Cells]]:
        """The weights and the tint of each Gaussian."""
        for weight, share in _LOBES:
            yield _gaussian(self.glow.radius * share / self._cell), np.array(self.glow.color, np.float32) * weight

    def sprite(self, light: Cells) -> Sprites | None:
        peak = min(float(light.max()), 1.0)
        if not peak > 1e-4:
            return None
        pixels = np.zeros((self.down, self.across, 4), np.uint8)
        levels = np.minimum(light * (255 / peak) + 0.5, 255).astype(np.uint8)
        for channel in range(3):
            pixels[..., channel] = levels[..., channel]
        matrix = np.array([[self._size[0], 0, 0], [0, self._size[1], 0]])
        image = Image(pixels, "bloom", premultiplied=True)
        return one_sprite(self.glow.node, image, matrix, (peak, peak, peak, 1.0), Material(blend="add"))


def with_bloom(frame: DrawList, light: Callable[[BloomGrid, tuple[Item, ...]], Cells]) -> tuple[Item, ...]:
    """The frame's items, with a sprite in place of each `Glow`. One in an isolated group sees only that group.

    `light` draws what is behind, and gives each cell its red, green and blue.
    """
    behind: list[Item] = []

    def resolved(item: Item) -> list[Item]:
        if isinstance(item, Glow):
            grid = BloomGrid(item, frame)
            sprite = grid.sprite(light(grid, tuple(behind)))
            behind.extend([sprite] if sprite else [])
            return [sprite] if sprite else []
        if isinstance(item, Group) and item.isolated:
            item = replace(item, items=with_bloom(replace(frame, items=item.items), light))
        elif isinstance(item, Group):
            # Its items were listed one by one. From now on they are seen through its mask and opacity.
            del behind[len(behind) - len(item.items) :]
        behind.append(item)
        return [item]

    return map_items(frame.items, resolved, lambda group: not group.isolated)
