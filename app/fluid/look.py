"""A fluid's matter as pictures: smoke from its density, a flame from its heat, and the normals of both."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from app.arrays import Floats
from app.fluid.box import Box
from app.fluid.colouring import Words, colour, enlarge
from app.fluid.grid import OPEN, WRAP, Plane
from app.fluid.solver import DENSITY, HEAT, INK
from app.kernels.lanes import COUNT
from app.resources.image import Image
from app.scene import affine
from app.scene.curves import sample_gradient
from project_schema.fluid import MAX_FINE_CELLS, Fluid
from project_schema.values import Gradient

NAME = "fluid"
"""What its images are called."""
_LEVELS = 1024
_RIM = 2
"""The cells that the cubic reads beyond those that are shown."""
_BLOCK = 8
"""A picture is cropped to multiples of this many cells, so that its shrunk levels keep their place as it grows."""
_WIDEST_TEXEL = 1.5
_THICKNESS = 24.0
"""How many pixels towards the viewer dense smoke stands, for its normals."""


class Picture(NamedTuple):
    image: Image
    matrix: Floats
    """From the square from -0.5 to 0.5 to the node's space."""
    window: tuple[slice, slice]
    """The rows and columns of fine cells that it shows."""


def smoke(fluid: Fluid, box: Box, matter: Plane) -> Picture | None:
    return _picture(fluid, box, matter[DENSITY], matter[INK], _table(fluid.smoke, 0.0))


def flame(fluid: Fluid, box: Box, matter: Plane) -> Picture | None:
    if fluid.flame is None:
        return None
    return _picture(fluid, box, matter[HEAT], matter[:0], _table(fluid.flame, fluid.glow))


def normals(box: Box, level: Plane, window: tuple[slice, slice], turn: Floats = affine.IDENTITY) -> Image:
    """A normal map with green up, of a surface that stands higher where the level is. `turn` turns its slopes."""
    heights = _with_rim(box, level, window)
    heights = heights * np.float32(_THICKNESS) / (heights + np.float32(0.5))
    # A smooth difference over five cells, so that thin wisps do not glitter.
    across = heights[:, 3:-1] - heights[:, 1:-3] + (heights[:, 4:] - heights[:, :-4]) * np.float32(0.5)
    up = heights[3:-1] - heights[1:-3] + (heights[4:] - heights[:-4]) * np.float32(0.5)
    x = (across[1:-3] + across[2:-2] + across[3:-1]) * np.float32(-box.detail / (12 * box.cell[0]))
    y = (up[:, 1:-3] + up[:, 2:-2] + up[:, 3:-1]) * np.float32(-box.detail / (12 * box.cell[1]))
    x, y = affine.turn(turn.astype(np.float32), x, y)
    scale = 127 / np.sqrt(x * x + y * y + 1)
    pixels = np.full((*x.shape, 4), 255, np.uint8)
    for channel, part in enumerate((x * scale, y * scale, scale)):
        pixels[::-1, :, channel] = part + 128.5
    return Image(pixels, NAME, premultiplied=True)


@lru_cache(maxsize=64)
def _table(stops: Gradient, glow: float) -> Words:
    colors = sample_gradient(stops, np.linspace(0, 1, _LEVELS))
    premultiplied = np.concatenate([colors[:, :3], np.full((_LEVELS, 1), 1 - glow)], axis=1) * colors[:, 3:]
    return np.ascontiguousarray(np.rint(premultiplied * 255), np.uint8).view(np.uint32)[:, 0]


def _window(level: Plane, table: Words) -> tuple[slice, slice] | None:
    """The cells that can be seen, with a margin for the cubic."""
    if not table.any():
        return None
    seen = level >= (int(np.argmax(table != 0)) - 1) / (_LEVELS - 1) * 0.9 + 1e-9 * (not table[0])
    parts = []
    for axis, count in zip((1, 0), level.shape, strict=True):
        if not len(found := np.flatnonzero(seen.any(axis=axis))):
            return None
        start, stop = (int(found[0]) - _RIM) // _BLOCK * _BLOCK, ((int(found[-1]) + _RIM) // _BLOCK + 1) * _BLOCK
        parts.append(slice(max(start, 0), min(stop, count)))
    return parts[0], parts[1]


def _with_rim(box: Box, level: Plane, window: tuple[slice, slice], spare: int = 0) -> Plane:
    """The window with `_RIM` more cells all round, and `spare` more columns of any value."""
    rows, columns = window
    mode = "wrap" if box.grid.edges == WRAP else "clip"
    down, across = (
        np.arange(count).take(np.arange(part.start - _RIM, part.stop + _RIM + more), mode=mode)  # type: ignore[call-overload]
        for count, part, more in zip(level.shape, (rows, columns), (0, spare), strict=True)
    )
    return np.asarray(level[down].take(across, 1))


def _picture(fluid: Fluid, box: Box, level: Plane, tints: Plane, table: Words) -> Picture | None:
    if (window := _window(level, table)) is None:
        return None
    rows, columns = window
    cell_x, cell_y = (side / box.detail for side in box.cell)
    times = max(min(math.ceil(max(cell_x, cell_y) / _WIDEST_TEXEL), 8, MAX_FINE_CELLS // max(level.shape)), 1)
    height, width = (rows.stop - rows.start) * times, (columns.stop - columns.start) * times
    large = np.empty((1 + len(tints), height, -(-width // COUNT) * COUNT), np.float32)
    for plane, out in zip((level, *tints), large, strict=True):
        small = _with_rim(box, plane, window, 2 * COUNT)
        enlarge(small, np.zeros(small.shape[1], np.float32), out, times)
    x = (columns.start + (np.arange(large.shape[2]) + 0.5) / times) * cell_x
    y = (rows.stop - (np.arange(height) + 0.5) / times) * cell_y
    feather = fluid.feather if box.grid.edges == OPEN else 0.0
    words = np.empty(large.shape[1:], np.uint32)
    colour(large[0], table, large[1:], _faded(x, box.width, feather), _faded(y, box.height, feather), words)
    pixels = words.view(np.uint8).reshape(height, -1, 4)[:, :width]
    middle = (columns.start + columns.stop) * cell_x - box.width, (rows.start + rows.stop) * cell_y - box.height
    matrix = affine.pose(middle[0] / 2, middle[1] / 2, 0.0, width / times * cell_x, height / times * cell_y)
    return Picture(Image(pixels, NAME, premultiplied=True), matrix, window)


def _faded(places: Floats, side: float, feather: float) -> Plane:
    share = (np.minimum(places, side - places) / max(feather, 1e-9)).clip(0, 1)
    return np.asarray(share * share * (3 - 2 * share), np.float32)
