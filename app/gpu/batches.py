"""Hands batches to the device."""

from collections.abc import Iterator
from typing import Any, NamedTuple, Protocol, cast

import numpy as np
from numpy.typing import NDArray

from app.arrays import Floats
from app.draw.items import Batch, HeldSprites, Meshes, Sprites
from app.draw.view import View
from app.gpu.commands import Commands, Range
from app.gpu.materials import extras_of, lamps_of, maps_of, settings_of
from app.gpu.texels import Level, Texels
from app.kernels.jit import no_alloc
from app.kernels.memory import Memory
from app.rendering.levels import LEVELS, choose_levels, level_of
from app.rendering.vertices import MeshLayout
from app.resources.image import Image
from app.scene import affine

SPRITE_WORDS = 16
"""Of a `Sprite` in sprite.wgsl."""
_MOST_BYTES = 128 << 20
"""Of one draw's buffer. Every adapter allows this much."""
_COLOR, _UV, _CENTRE, _KEY = 4, 8, 12, 14


class Draw(NamedTuple):
    """One call of a shader, for all or some of a batch."""

    shader: str
    counts: tuple[int, int]
    settings: dict[str, Any]
    bound: dict[str, Range]


class HeldSource(Protocol):
    """The `source` of `HeldSprites`."""

    def sprites(self, commands: Commands, to_pixels: Floats, batch: HeldSprites) -> Iterator[tuple[Range, int]]:
        """Buffers of `Sprite` in drawing order, with their counts. Their keys are as `choose_levels` gives them."""


@no_alloc
def _pack(matrices: Floats, view: Floats, records: NDArray[np.float32], extents: Floats) -> None:
    for i in range(len(matrices)):
        m = matrices[i]
        right_x, right_y = view[0, 0] * m[0, 0] + view[0, 1] * m[1, 0], view[1, 0] * m[0, 0] + view[1, 1] * m[1, 0]
        down_x, down_y = -view[0, 0] * m[0, 1] - view[0, 1] * m[1, 1], -view[1, 0] * m[0, 1] - view[1, 1] * m[1, 1]
        area = abs(right_x * down_y - right_y * down_x)
        width, height = area / np.sqrt(down_x**2 + down_y**2), area / np.sqrt(right_x**2 + right_y**2)
        x, y = view[0, 0] * m[0, 2] + view[0, 1] * m[1, 2], view[1, 0] * m[0, 2] + view[1, 1] * m[1, 2]
        # Shaders need not honour NaNs, so a sprite that has any is left with no size.
        if 1e-6 < width < 1e15 and 1e-6 < height < 1e15 and abs(x) + abs(y) < 1e15:
            records[i, 0], records[i, 1], records[i, 2], records[i, 3] = right_x, right_y, down_x, down_y
            records[i, _CENTRE], records[i, _CENTRE + 1] = x + view[0, 2], y + view[1, 2]
            extents[i, 0], extents[i, 1] = width, height
        else:
            extents[i, 0] = extents[i, 1] = 1e-6


def _keyed(batch: Batch, images: tuple[Image, ...], extents: Floats, levels: list[Level]) -> NDArray[np.int64]:
    """Add the levels that the pictures read to a list, and give each picture's place in it."""
    keys, used = choose_levels(batch, images, extents, Memory())
    places = np.cumsum(used) + (len(levels) - 1)
    levels += [(images[index], halvings) for index, halvings in map(level_of, used.nonzero()[0].tolist())]
    return places[keys]


def _every_level(images: tuple[Image, ...], nearest: bool) -> list[Level]:
    """By key. A key that is never chosen stands for the last level that is."""
    lasts = [(0, 0) if nearest else [(side - 1).bit_length() for side in (each.width, each.height)] for each in images]
    keys = map(level_of, range(len(images) * LEVELS**2))
    return [(images[index], (min(x, lasts[index][0]), min(y, lasts[index][1]))) for index, (x, y) in keys]


def _shared(
    commands: Commands, texels: Texels, batch: Batch, view: View, levels: list[Level]
) -> tuple[dict[str, Any], dict[str, Range]]:
    """The settings and the buffers that all of a batch's draws have."""
    maps, lamps = maps_of(batch.material), lamps_of(batch.material, view)
    places = texels.place([*levels, *((image, (0, 0)) for image in maps.values())])
    settings = settings_of(batch.material, view) | dict(zip(maps, places[len(levels) :].tolist(), strict=True))
    bound = {"texels": texels.buffer, "levels": commands.given(places)}
    return settings | {"size": (view.width, view.height)}, bound | (
        {"lamps": commands.given(lamps)} if len(lamps) else {}
    )


def draws_of(commands: Commands, texels: Texels, batch: Sprites | Meshes, view: View) -> list[Draw]:
    if isinstance(batch, HeldSprites):
        return _held_draws(commands, texels, batch, view)
    count, material = len(batch), batch.material
    records = np.zeros((count, SPRITE_WORDS), np.float32)
    arrays: dict[str, NDArray[Any]] = {"sprites": records}
    if isinstance(batch, Sprites):
        extents = np.empty((count, 2))
        matrices, matrix = (np.require(each, np.float64, ["C", "W"]) for each in (batch.matrix, view.matrix))
        _pack(matrices, matrix, records, extents)
        records[:, _COLOR : _COLOR + 4] = batch.color
    elif len(batch.triangles):
        laid = MeshLayout(batch, view)
        laid.fill(slice(None))
        extents, arrays["vertices"] = laid.extents, laid.vertices.clip(-1e15, 1e15).astype(np.float32)
    else:
        return []
    levels: list[Level] = []
    records[:, _UV : _UV + 4], records.view(np.uint32)[:, _KEY] = batch.uv, _keyed(batch, batch.images, extents, levels)
    if material.features:
        arrays["extras"] = extras_of(material, count)
    if material.lit and material.lit.normals:
        arrays["extras"]["normals"] = _keyed(batch, (material.lit.normals.opaque,), extents, levels)
    settings, bound = _shared(commands, texels, batch, view, levels)
    if isinstance(batch, Meshes):
        settings |= {"is_grid": bool(batch.grid), "vertices_each": batch.vertices.shape[1]}
        bound["corners"] = commands.given(batch.triangles.astype(np.uint32))
    draws, most = [], max(_MOST_BYTES // max(array.strides[0] for array in arrays.values()), 1)
    for first in range(0, count, most):
        own, size = (
            {name: commands.given(each[first : first + most]) for name, each in arrays.items()},
            min(count - first, most),
        )
        shader, counts = (
            ("meshes", (batch.triangles.size, size)) if isinstance(batch, Meshes) else ("sprites", (6 * size, 1))
        )
        draws.append(Draw(shader, counts, settings, bound | own))
    return draws


def _held_draws(commands: Commands, texels: Texels, batch: HeldSprites, view: View) -> list[Draw]:
    settings, bound = _shared(commands, texels, batch, view, _every_level(batch.images, batch.material.nearest))
    to_pixels = view.matrix if batch.camera is None else affine.compose(view.matrix, batch.camera)
    pieces = cast(HeldSource, batch.source).sprites(commands, to_pixels, batch)
    return [Draw("sprites", (6 * count, 1), settings, bound | {"sprites": sprites}) for sprites, count in pieces]
