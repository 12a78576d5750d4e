"""Splits a draw list into parts, and decides which of them bones can show."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from app.arrays import Floats
from app.draw.fluids import FLUID_PARTS
from app.draw.items import Batch, DrawList, Glow, Group, Item, Meshes, Sprites, leaves, map_items, walk
from app.draw.styles import Outline, Shadow
from app.resources.image import Image, Pixels

MAX_POOL = 1000
MAX_PICTURES = 512
_RAMP_ERROR = 2 / 255
_KINDS = (Group, Meshes, Sprites, Glow)
_FEATURES = {"tween": "blended flipbook frames", "lit": "lighting", "flow": "a flow map"}
REFRACTION = "refraction, with all that is behind it"


class PartKey(NamedTuple):
    """What stays the same about an item from frame to frame."""

    node: str
    kind: int
    """Sorts the parts of one node from back to front."""
    blend: str
    part: str = ""

    @property
    def is_masked(self) -> bool:
        return _KINDS[self.kind] is Group


class Cutout(NamedTuple):
    """A rectangle of an image."""

    image: Image
    uv: tuple[float, ...]


def pieces(frame: DrawList) -> list[tuple[PartKey, Item]]:
    """Back to front. A group's opacity goes into its items, but a masked or isolated group stays whole."""
    return [(_key(item), item) for item in map_items(frame.items, _flattened, is_see_through)]


def is_see_through(group: Group) -> bool:
    """Whether its items can be drawn one by one."""
    return group.mask is None and not group.isolated


def _key(item: Item) -> PartKey:
    return PartKey(item.node, _KINDS.index(type(item)), _blend(item), item.part if isinstance(item, Batch) else "")


def _flattened(item: Item) -> list[Item]:
    if isinstance(item, Group) and is_see_through(item):
        return [_faded(inner, item.opacity) for inner in item.items]
    return [] if isinstance(item, Batch) and not len(item) else [item]


def _faded(item: Item, opacity: float) -> Item:
    if isinstance(item, Group):
        return replace(item, opacity=item.opacity * opacity)
    if isinstance(item, Glow):
        red, green, blue = (channel * opacity for channel in item.color)
        return replace(item, color=(red, green, blue))
    return item if opacity == 1 else replace(item, color=item.color * [1, 1, 1, opacity])


def _blend(item: Item) -> str:
    if isinstance(item, Group) and item.blend != "normal":
        return item.blend
    if any(
        isinstance(style, Outline | Shadow)
        for each in walk((item,))
        if isinstance(each, Group)
        for style in each.styles
    ):
        return "normal"
    blends = {"add" if isinstance(leaf, Glow) else leaf.material.blend for leaf in leaves((item,))}
    return blends.pop() if len(blends) == 1 else "normal"


def obstacle(item: Item) -> str:
    """Why a slot cannot show an item; empty if it can."""
    if any(isinstance(leaf, Batch) and leaf.material.refraction for leaf in leaves((item,))):
        return REFRACTION
    if not isinstance(item, Batch):
        return (
            "bloom"
            if isinstance(item, Glow)
            else "styles"
            if item.styles
            else "a mask"
            if item.mask is not None
            else "a group's blend"
        )
    if item.part in FLUID_PARTS:
        return "a fluid"
    if item.redrawn:
        return "a picture that is drawn anew as it changes"
    if features := item.material.features:
        return _FEATURES.get(features[0], features[0])
    if isinstance(item, Meshes) and item.grid is None:
        return "a mesh that is not a grid"
    if item.color[..., :3].max() > 1.001:
        return "brightness above 1"
    if any(image.holds_light for image in item.images):
        return "a clip"
    if item.uv.min() < -1e-6 or item.uv.max() > 1 + 1e-6:
        return "a crop beyond its image"
    return ""


def grid_of(meshes: Meshes) -> tuple[int, int]:
    assert meshes.grid is not None
    return meshes.grid


def _along(meshes: Meshes) -> Floats:
    """N × C: how far across the picture each column is."""
    return meshes.uvs[:, : grid_of(meshes)[1], 0]


def tints(batch: Batch) -> Floats:
    """N × 4: each picture's slot colour. What varies along a mesh is painted into its picture."""
    strongest: Floats = batch.color.reshape(len(batch), -1, 4).max(axis=1)
    return strongest


@dataclass
class Strip:
    """A part's meshes. Spine fixes a mesh's UVs and gives it one colour, so they share one picture."""

    first: Meshes
    ramp: Floats | None = None
    """C × 4: the colour at each column, as a share of the tint."""
    _along: Floats | float = 0.0
    _count: int = 0

    @property
    def along(self) -> Floats:
        """Where each column is in the picture, on average."""
        return np.asarray(self._along / self._count)

    @property
    def slides(self) -> bool:
        return not np.allclose(self.along, _along(self.first)[0])

    def takes(self, meshes: Meshes) -> bool:
        """Whether one ramp, tinted, still gives the colours of all."""
        if meshes.grid != self.first.grid:
            return False
        self._along, self._count = self._along + _along(meshes).sum(axis=0), self._count + len(meshes)
        tint, color = tints(meshes), meshes.color.reshape(len(meshes), *grid_of(meshes), 4)
        if tint[:, 3].max() < _RAMP_ERROR:
            return True
        if self.ramp is None:
            row = int(tint[:, 3].argmax())
            self.ramp = np.divide(color[row, 0], tint[row], np.ones_like(color[row, 0]), where=tint[row] > 0)
        error = np.abs(tint[:, None, None] * self.ramp - color)
        error[..., :3] *= color[..., 3:]
        return bool(error.max() <= _RAMP_ERROR)

    def painted(self, straight: Pixels) -> Pixels:
        if self.ramp is None:
            return straight
        centres = (np.arange(straight.shape[1]) + 0.5) / straight.shape[1]
        shares = np.stack([np.interp(centres, self.along, channel) for channel in self.ramp.T], axis=1)
        pixels: Pixels = (straight * shares).round().astype(np.uint8)
        return pixels


@dataclass
class Part:
    """What has been seen of one key."""

    obstacle: str = ""
    peak: int = 0
    cutouts: dict[Cutout, int] = field(default_factory=dict)
    """Numbered as they are first seen."""
    largest: tuple[float, float] = (0.0, 0.0)
    """The greatest width and height that a sprite was drawn at."""
    mesh: Strip | None = None
    nearest: bool = False

    def see(self, item: Item) -> list[int]:
        """The number of each picture's cutout; nothing once there is an obstacle."""
        self.obstacle = self.obstacle or obstacle(item)
        if self.obstacle or not isinstance(item, Batch):
            return []
        self.peak, self.nearest = max(self.peak, len(item)), item.material.nearest
        numbers = self._numbers(item)
        if isinstance(item, Sprites):
            width, height = np.linalg.norm(item.matrix[..., :2], axis=1).max(axis=0).tolist()
            self.largest = max(self.largest[0], width), max(self.largest[1], height)
        if isinstance(item, Meshes):
            self.mesh = self.mesh or Strip(item)
            if len(self.cutouts) > 1 or not self.mesh.takes(item):
                self.obstacle = "a trail or a shaded mesh whose colours or picture change along it over time"
        if len(self.cutouts) > MAX_PICTURES:
            self.obstacle = f"more than {MAX_PICTURES} different pictures"
        return numbers

    def _numbers(self, batch: Batch) -> list[int]:
        """Most pictures of a batch are alike, so each kind is looked up once."""
        rows = list(zip(batch.image.tolist(), *batch.uv.round(6).T.tolist(), strict=True))
        kinds = {row: Cutout(batch.images[row[0]], row[1:]) for row in dict.fromkeys(rows)}
        numbers = {row: self.cutouts.setdefault(cutout, len(self.cutouts)) for row, cutout in kinds.items()}
        return [numbers[row] for row in rows]
