"""Bloom, as one sprite of added light.

It is worked out on the canvas's own pixels from the unclamped sum of what is behind, so every view shows the same.
"""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from app.draw.items import DrawList, Glow, Group, Item, Sprites, one_sprite
from app.draw.materials import Material
from app.jit import kernel
from app.native import Step, array_at, layout, record_at
from app.raster.bands import BAND, block_at, load_color, span_at
from app.raster.lanes import COUNT, SIDE, most, total
from app.raster.plan import Plan
from app.raster.view import View
from app.resources.image import Image

_SETTINGS = layout("run out pitch", "threshold")
_MAX_SIDE = 4096
_LOBES = ((0.5, 1 / 6), (0.5, 1 / 2.5))
"""The glow is a tight Gaussian and a wide one: each one's weight, and its deviation as a share of the radius."""


@Step
def _read_excess(address: int, band_address: int) -> None:
    """Average over each block the light that is above the threshold, in its own hue."""
    step, band = record_at(address, _SETTINGS), record_at(band_address, BAND)
    for y in range(band.top, band.bottom, SIDE):
        for x in range(span_at(band, 0, y)[0], span_at(band, 0, y)[1], SIDE):
            red, green, blue, _ = load_color(block_at(band, 0, x, y), band.plane)
            brightest = most(most(red, green), most(blue, 1e-6))
            share = most(brightest - step.threshold, 0) / (brightest * COUNT)
            cell = array_at(step.out + y // SIDE * step.pitch + x // SIDE * 12, np.float32)
            cell[0], cell[1], cell[2] = total(red * share), total(green * share), total(blue * share)


@kernel
def _smear(source: NDArray[np.float32], weights: NDArray[np.float32], out: NDArray[np.float32]) -> None:
    """Blur down the first axis."""
    reach = len(weights) // 2
    for row in range(len(out)):
        for other in range(max(row - reach, 0), min(row + reach + 1, len(out))):
            weight, line, target = weights[other - row + reach], source[other], out[row]
            for column in range(len(line)):
                target[column] += weight * line[column]


def _blurred(cells: NDArray[np.float32], deviation: float) -> NDArray[np.float32]:
    reach = math.ceil(3.5 * deviation)
    weights = np.exp(-0.5 * (np.arange(-reach, reach + 1) / deviation) ** 2).astype(np.float32)
    for _ in range(2):
        out = np.zeros(cells.shape, np.float32)
        _smear(cells.reshape(len(cells), -1), weights / weights.sum(), out.reshape(len(cells), -1))
        cells = np.ascontiguousarray(out.transpose(1, 0, 2))
    return cells


def _sprite(glow: Glow, behind: tuple[Item, ...], frame: DrawList, threads: int | None) -> Sprites | None:
    # What is just off the canvas still glows onto it.
    halves = [side / 2 + glow.radius for side in (frame.width, frame.height)]
    scale = min(2.0 if glow.radius < 12 else 1.0, 2.0 ** math.floor(math.log2(_MAX_SIDE / 2 / max(halves))))
    merged = 2 ** max(math.floor(math.log2(glow.radius * scale / SIDE / 8)), 0)
    cell = SIDE * merged / scale
    across, down = (2 * math.ceil(half / cell) for half in halves)
    view = View.of_region(-across * cell / 2, down * cell / 2, across * cell, down * cell, scale)
    cells = np.zeros((down * merged, across * merged, 3), np.float32)
    Plan(behind, view, saturate=False, threads=threads).read(_read_excess, _SETTINGS, cells, threshold=glow.threshold)
    while len(cells) > down:
        cells = (cells[::2, ::2] + cells[1::2, ::2] + cells[::2, 1::2] + cells[1::2, 1::2]) / 4
    light = np.zeros_like(cells)
    for weight, share in _LOBES:
        light += _blurred(cells, glow.radius * share / cell) * (np.array(glow.color, np.float32) * weight)
    peak = min(float(light.max()), 1.0)
    if not peak > 1e-4:
        return None
    pixels = np.zeros((down, across, 4), np.uint8)
    pixels[..., :3] = np.minimum(light * (255 / peak) + 0.5, 255)
    matrix = np.array([[across * cell, 0, 0], [0, down * cell, 0]])
    image = Image(pixels, "bloom", premultiplied=True)
    return one_sprite(glow.node, image, matrix, (peak, peak, peak, 1.0), Material(blend="add"))


def _resolved(
    items: tuple[Item, ...], behind: tuple[Item, ...], frame: DrawList, threads: int | None
) -> tuple[Item, ...]:
    done: list[Item] = []
    for item in items:
        if isinstance(item, Group):
            done.append(replace(item, items=_resolved(item.items, (*behind, *done), frame, threads)))
        elif not isinstance(item, Glow):
            done.append(item)
        elif sprite := _sprite(item, (*behind, *done), frame, threads):
            done.append(sprite)
    return tuple(done)


def with_bloom(frame: DrawList, threads: int | None = None) -> tuple[Item, ...]:
    """The frame's items, with a sprite in place of each `Glow`."""
    return _resolved(frame.items, (), frame, threads)
