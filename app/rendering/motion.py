"""Motion vectors: how far the picture moves at each pixel."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from app.arrays import Floats
from app.draw.items import DrawList, Glow, Group, Item, Meshes, Sprites, batches, map_items
from app.draw.renderer import Motion
from app.draw.view import View

_SURE = 0.05
"""A pixel at least this solid keeps its own motion. Fainter ones take more and more of their surroundings'."""


def _moved(batch: Meshes, later: Sprites | Meshes | None) -> Floats:
    """How far each vertex has gone. A picture that is no longer there has not moved."""
    before = batch.vertices
    if later is None or not len(later) or (after := later.vertices).shape[1:] != before.shape[1:]:
        return np.zeros_like(before)
    order = np.argsort(later.id, kind="stable")
    match = order[np.minimum(np.searchsorted(later.id[order], batch.id), len(order) - 1)]
    moved: Floats = (after[match] - before) * (later.id[match] == batch.id)[:, None, None]
    return moved


def _coloured_by_motion(batch: Sprites | Meshes, later: Sprites | Meshes | None, to_pixels: Floats) -> Meshes:
    mesh, material = batch.as_meshes() if isinstance(batch, Sprites) else batch, batch.material
    color = np.array(mesh.color)
    color[..., :2] = _moved(mesh, later) @ to_pixels.T
    light = material.blend in ("add", "screen")
    images = tuple(image.light if light else image.silhouette for image in batch.images)
    dissolve = material.dissolve and replace(material.dissolve, edge_color=(0.0, 0.0, 0.0, 0.0))
    material = replace(material, blend="normal", lit=None, dissolve=dissolve)
    return replace(mesh, images=images, color=color, material=material)


def _spread(weighted: NDArray[np.float32]) -> Motion:
    """From motion times weight, and weight. Empty places take the motion around them, so that a warp can reach them."""
    height, width, _ = weighted.shape
    around = np.zeros((1, 1, 2), np.float32)
    if height > 1 or width > 1:
        even = np.pad(weighted, ((0, height % 2), (0, width % 2), (0, 0)))
        coarse = _spread(even[::2, ::2] + even[1::2, ::2] + even[::2, 1::2] + even[1::2, 1::2])
        around = coarse.repeat(2, axis=0).repeat(2, axis=1)[:height, :width]
    weight = np.maximum(weighted[..., 2:], _SURE)
    return np.asarray((weighted[..., :2] + around * (weight - weighted[..., 2:])) / weight, np.float32)


def render_motion(
    frame: DrawList, later: DrawList, view: View, floats: Callable[[tuple[Item, ...]], NDArray[np.float32]]
) -> Motion:
    """`floats` draws items into the view, unclamped."""
    afterwards = {batch.key: batch for batch in batches(later.items)}

    def coloured(item: Item) -> list[Item]:
        if isinstance(item, Group):
            # A target holds bytes, and motion needs floats.
            return [replace(item, isolated=False, styles=())]
        if isinstance(item, Glow) or item.material.refraction:
            return []
        return [_coloured_by_motion(item, afterwards.get(item.key), view.matrix[:, :2])]

    return _spread(floats(map_items(frame.items, coloured))[..., [0, 1, 3]])
