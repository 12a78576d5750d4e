"""Motion vectors: how far the picture moves at each pixel."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from app.draw.items import DrawList, Glow, Group, Item, Meshes, Sprites, leaves
from app.draw.materials import Floats
from app.raster.plan import Plan
from app.raster.view import View
from app.resources.image import Pixels

Motion: TypeAlias = NDArray[np.float32]
"""H × W × 2, in pixels: right and down."""
_SURE = 0.05
"""A pixel at least this solid keeps its own motion. Fainter ones take more and more of their surroundings'."""


def _moved(batch: Meshes, later: Sprites | Meshes | None) -> Floats:
    """How far each point has gone. A picture that is no longer there has not moved."""
    points = batch.points
    if later is None or not len(later) or (after := later.points).shape[1:] != points.shape[1:]:
        return np.zeros_like(points)
    order = np.argsort(later.id, kind="stable")
    match = order[np.minimum(np.searchsorted(later.id[order], batch.id), len(order) - 1)]
    moved: Floats = (after[match] - points) * (later.id[match] == batch.id)[:, None, None, None]
    return moved


def _coloured_by_motion(
    items: tuple[Item, ...], later: dict[tuple[str, type], Sprites | Meshes], to_pixels: Floats
) -> Iterator[Item]:
    for item in items:
        if isinstance(item, Group):
            yield replace(item, items=tuple(_coloured_by_motion(item.items, later, to_pixels)))
        elif not isinstance(item, Glow) and not item.material.refraction:
            mesh, material = item.as_meshes() if isinstance(item, Sprites) else item, item.material
            color = np.array(mesh.color)
            color[..., :2] = _moved(mesh, later.get((item.node, type(item)))) @ to_pixels.T
            light = material.blend in ("add", "screen")
            images = tuple(image.light if light else image.silhouette for image in item.images)
            dissolve = material.dissolve and replace(material.dissolve, edge_color=(0.0, 0.0, 0.0, 0.0))
            material = replace(material, blend="normal", lit=None, dissolve=dissolve)
            yield replace(mesh, images=images, color=color, material=material)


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


def render_motion(frame: DrawList, later: DrawList, view: View | None = None) -> Motion:
    """The motion from one draw list to a later one."""
    view = view or View.of_canvas(frame.width, frame.height)
    batches = {(item.node, type(item)): item for item in leaves(later.items) if not isinstance(item, Glow)}
    items = tuple(_coloured_by_motion(frame.items, batches, view.matrix[:, :2]))
    return _spread(Plan(items, view, saturate=False).floats()[..., [0, 1, 3]])


def encode_motion(motion: Motion, scale: float) -> Pixels:
    """A solid image: red is right and green is down, 128 is still, and 255 is `scale` pixels."""
    pixels = np.full((*motion.shape[:2], 4), (0, 0, 0, 255), dtype=np.uint8)
    pixels[..., :2] = np.rint(128 + 127 * (motion / max(scale, 1e-9)).clip(-1, 1))
    return pixels
