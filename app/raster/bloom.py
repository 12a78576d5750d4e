"""Bloom, as one sprite of added light.

It is worked out on the canvas's own pixels from the unclamped sum of what is behind, so every view shows the same.
"""

import math
from dataclasses import replace
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from app.draw.items import DrawList, Glow, Group, Item, Sprites, map_items, one_sprite
from app.draw.materials import Material
from app.draw.view import View
from app.kernels.jit import inline, no_alloc
from app.kernels.lanes import COUNT, SIDE, most, total
from app.kernels.memory import array_at, layout, record_at
from app.kernels.ops import Op
from app.raster.bands import BAND, block_at, load_color, span_at
from app.raster.plan import RenderPlan
from app.resources.image import Image

Cells: TypeAlias = NDArray[np.float32]
_SETTINGS = layout("run out pitch", "threshold")
_MAX_SIDE = 4096
_LOBES = ((0.5, 1 / 6), (0.5, 1 / 2.5))
"""The glow is a tight Gaussian and a wide one: each one's weight, and its deviation as a share of the radius."""


@Op
def _read_excess(address: int, band_address: int) -> None:
    """Average over each block the light that is above the threshold, in its own hue."""
    op, band = record_at(address, _SETTINGS), record_at(band_address, BAND)
    for y in range(band.top, band.bottom, SIDE):
        for x in range(span_at(band, 0, y)[0], span_at(band, 0, y)[1], SIDE):
            red, green, blue, _ = load_color(block_at(band, 0, x, y), band.plane)
            brightest = most(most(red, green), most(blue, 1e-6))
            share = most(brightest - op.threshold, 0) / (brightest * COUNT)
            cell = array_at(op.out + y // SIDE * op.pitch + x // SIDE * 12, np.float32)
            cell[0], cell[1], cell[2] = total(red * share), total(green * share), total(blue * share)


@no_alloc
def _add_blurred(cells: Cells, weights: Cells, tint: Cells, line: Cells, across: Cells, light: Cells) -> None:
    """Each row is a run of red, green and blue. `line` has room for the weights' reach beyond both ends."""
    reach, length = len(weights) // 2, cells.shape[1]
    inner = line[3 * reach :]
    for row in range(len(cells)):
        for column in range(length):
            inner[column] = across[column] = 0
        for other in range(max(row - reach, 0), min(row + reach + 1, len(cells))):
            _add_scaled(inner, cells[other], weights[other - row + reach], length)
        for offset in range(len(weights)):
            _add_scaled(across, line[3 * offset :], weights[offset], length)
        for column in range(0, length, 3):
            for channel in range(3):
                light[row, column + channel] += across[column + channel] * tint[channel]


@inline
def _add_scaled(target: Cells, source: Cells, weight: float, length: int) -> None:
    for column in range(length):
        target[column] += weight * source[column]


@lru_cache(maxsize=16)
def _gaussian(deviation: float) -> Cells:
    reach = math.ceil(3.5 * deviation)
    weights: Cells = np.exp(-0.5 * (np.arange(-reach, reach + 1) / deviation) ** 2).astype(np.float32)
    weights /= weights.sum()
    return weights


def _sprite(glow: Glow, behind: tuple[Item, ...], frame: DrawList, threads: int | None) -> Sprites | None:
    # What is just off the canvas still glows onto it.
    halves = [side / 2 + glow.radius for side in (frame.width, frame.height)]
    scale = min(2.0 if glow.radius < 12 else 1.0, 2.0 ** math.floor(math.log2(_MAX_SIDE / 2 / max(halves))))
    merged = 2 ** max(math.floor(math.log2(glow.radius * scale / SIDE / 8)), 0)
    cell = SIDE * merged / scale
    across, down = (2 * math.ceil(half / cell) for half in halves)
    view = View.of_region(-across * cell / 2, down * cell / 2, across * cell, down * cell, scale)
    cells = np.zeros((down * merged, across * merged, 3), np.float32)
    RenderPlan(behind, view, saturate=False, threads=threads).read(
        _read_excess, _SETTINGS, cells, threshold=glow.threshold
    )
    while len(cells) > down:
        cells = (cells[::2, ::2] + cells[1::2, ::2] + cells[::2, 1::2] + cells[1::2, 1::2]) / 4
    light = np.zeros_like(cells)
    for weight, share in _LOBES:
        weights, tint = _gaussian(glow.radius * share / cell), np.array(glow.color, np.float32) * weight
        lines = np.zeros(3 * (across + len(weights)), np.float32), np.empty(3 * across, np.float32)
        _add_blurred(cells.reshape(down, -1), weights, tint, *lines, light.reshape(down, -1))
    peak = min(float(light.max()), 1.0)
    if not peak > 1e-4:
        return None
    pixels = np.zeros((down, across, 4), np.uint8)
    levels = np.minimum(light * (255 / peak) + 0.5, 255).astype(np.uint8)
    for channel in range(3):
        pixels[..., channel] = levels[..., channel]
    matrix = np.array([[across * cell, 0, 0], [0, down * cell, 0]])
    image = Image(pixels, "bloom", premultiplied=True)
    return one_sprite(glow.node, image, matrix, (peak, peak, peak, 1.0), Material(blend="add"))


def with_bloom(frame: DrawList, threads: int | None = None) -> tuple[Item, ...]:
    """The frame's items, with a sprite in place of each `Glow`. One in an isolated group sees only that group."""
    behind: list[Item] = []

    def resolved(item: Item) -> list[Item]:
        if isinstance(item, Glow):
            sprite = _sprite(item, tuple(behind), frame, threads)
            behind.extend([sprite] if sprite else [])
            return [sprite] if sprite else []
        if isinstance(item, Group) and item.isolated:
            item = replace(item, items=with_bloom(replace(frame, items=item.items), threads))
        elif isinstance(item, Group):
            # Its items were listed one by one. From now on they are seen through its mask and opacity.
            del behind[len(behind) - len(item.items) :]
        behind.append(item)
        return [item]

    return map_items(frame.items, resolved, lambda group: not group.isolated)
