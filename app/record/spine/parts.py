"""Splits a draw list into parts, and decides which of them bones can show."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from app.draw.items import Batch, DrawList, Glow, Group, Item, Meshes, Sprites, leaves
from app.resources.image import Image

MAX_POOL = 1000
MAX_PICTURES = 512
_KINDS = (Group, Meshes, Sprites, Glow)
_FEATURES = {"tween": "blended flipbook frames", "lit": "lighting", "flow": "a flow map"}
REFRACTION = "refraction, with all that is behind it"


class Key(NamedTuple):
    """What stays the same about an item from frame to frame."""

    node: str
    kind: int
    """Sorts the parts of one node from back to front."""
    blend: str


class Cutout(NamedTuple):
    """A rectangle of an image."""

    image: Image
    uv: tuple[float, ...]


def pieces(frame: DrawList) -> list[tuple[Key, Item]]:
    """Back to front. A group's opacity goes into its items, and a masked group stays whole."""
    return [(Key(item.node, _KINDS.index(type(item)), _blend(item)), item) for item in _flat(frame.items, 1.0)]


def _flat(items: tuple[Item, ...], opacity: float) -> Iterator[Item]:
    for item in items:
        if isinstance(item, Group) and item.mask is None:
            yield from _flat(item.items, opacity * item.opacity)
        elif isinstance(item, Group):
            yield replace(item, opacity=item.opacity * opacity)
        elif isinstance(item, Glow):
            red, green, blue = (channel * opacity for channel in item.color)
            yield replace(item, color=(red, green, blue))
        elif len(item):
            yield item if opacity == 1 else replace(item, color=item.color * [1, 1, 1, opacity])


def _blend(item: Item) -> str:
    blends = {"add" if isinstance(leaf, Glow) else leaf.material.blend for leaf in leaves((item,))}
    return blends.pop() if len(blends) == 1 else "normal"


def cutouts(batch: Batch) -> list[Cutout]:
    """What each picture of a batch shows."""
    rows = zip(batch.image.tolist(), batch.uv.round(6).tolist(), strict=True)
    return [Cutout(batch.images[image], tuple(uv)) for image, uv in rows]


def obstacle(item: Item) -> str:
    """Why a slot cannot show an item; empty if it can."""
    if any(isinstance(leaf, Batch) and leaf.material.refraction for leaf in leaves((item,))):
        return REFRACTION
    if not isinstance(item, Batch):
        return "a mask" if isinstance(item, Group) else "bloom"
    if features := item.material.features:
        return _FEATURES.get(features[0], features[0])
    if item.color[..., :3].max() > 1.001:
        return "brightness above 1"
    if any(image.holds_light for image in item.images):
        return "a clip"
    if item.uv.min() < -1e-6 or item.uv.max() > 1 + 1e-6:
        return "a crop beyond its image"
    if isinstance(item, Meshes) and np.ptp(item.color, axis=(1, 2)).max() > 1 / 255:
        return "a trail or a shaded mesh, whose colour varies across it"
    return ""


@dataclass
class Part:
    """What has been seen of one key."""

    obstacle: str = ""
    peak: int = 0
    cutouts: dict[Cutout, int] = field(default_factory=dict)
    """Numbered as they are first seen."""
    largest: tuple[float, float] = (0.0, 0.0)
    """The greatest width and height that a sprite was drawn at."""
    mesh: Meshes | None = None
    nearest: bool = False

    def see(self, item: Item) -> list[int]:
        """The number of each picture's cutout; nothing once there is an obstacle."""
        self.obstacle = self.obstacle or obstacle(item)
        if self.obstacle or not isinstance(item, Batch):
            return []
        self.peak, self.nearest = max(self.peak, len(item)), item.material.nearest
        numbers = [self.cutouts.setdefault(cutout, len(self.cutouts)) for cutout in cutouts(item)]
        if isinstance(item, Sprites):
            width, height = np.linalg.norm(item.matrix[..., :2], axis=1).max(axis=0).tolist()
            self.largest = max(self.largest[0], width), max(self.largest[1], height)
        if isinstance(item, Meshes):
            self.mesh = self.mesh or item
            same_grid = item.points.shape[1:] == self.mesh.points.shape[1:]
            if len(self.cutouts) > 1 or not same_grid or not np.allclose(item.along, self.mesh.along[0]):
                self.obstacle = "a trail or a mesh whose picture slides"
        if len(self.cutouts) > MAX_PICTURES:
            self.obstacle = f"more than {MAX_PICTURES} different pictures"
        return numbers
