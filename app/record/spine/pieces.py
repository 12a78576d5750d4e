"""Splits a draw list into pieces that are the same from frame to frame, and says which of them slots can show."""

import math
from collections.abc import Collection, Iterator
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from app.draw.fluids import FLUID_PARTS
from app.draw.items import Batch, DrawList, Glow, Group, Item, Meshes, Sprites, leaves, one_sprite, walk
from app.draw.materials import Material
from app.draw.rig_meshes import RIG_PART
from app.draw.styles import Outline, Shadow
from app.resources.image import Image

MAX_BRIGHTNESS = 4
MAX_TILES = 1024
REFRACTION = "refraction, with all that is behind it"
_FEATURES = {"tween": "blended flipbook frames", "lit": "lighting", "flow": "a flow map"}
_SOLID = Image(np.full((1, 1, 4), 255, np.uint8), "solid")


class Kind(IntEnum):
    """In the order that one node's pieces are drawn."""

    CLIP = 0
    GROUP = 1
    MESHES = 2
    SPRITES = 3
    GLOW = 4


class PartKey(NamedTuple):
    """What stays the same about an item from frame to frame."""

    node: str
    kind: Kind
    blend: str
    part: str = ""
    clip: "PartKey | None" = None
    """The clipping piece that it lies within."""


Piece = tuple[PartKey, Item]


def pieces(frame: DrawList, closed: Collection[str] = ()) -> list[Piece]:
    """Back to front. A group's opacity goes into its items. Its mask becomes a piece before them, if it may be a
    clipping polygon and its node is not `closed`. Any other group stays whole."""
    return list(_pieces(frame.items, 1.0, None, closed))


def _pieces(items: tuple[Item, ...], opacity: float, clip: PartKey | None, closed: Collection[str]) -> Iterator[Piece]:
    for item in items:
        if not isinstance(item, Group):
            yield from _leaf(_faded(item, opacity), clip)
        elif is_see_through(item):
            yield from _pieces(item.items, opacity * item.opacity, clip, closed)
        elif clip or item.node in closed or mask_obstacle(item):
            yield PartKey(item.node, Kind.GROUP, _blend(item), clip=clip), _faded(item, opacity)
        else:
            for mask in leaves(item.mask or ()):
                assert isinstance(mask, Sprites)
                key = PartKey(item.node, Kind.CLIP, "normal")
                yield key, replace(mask, color=np.ones((1, 4)))
                yield from _pieces(item.items, opacity * item.opacity * mask.color[0, 3], key, closed)


def _leaf(item: Item, clip: PartKey | None) -> Iterator[Piece]:
    if not isinstance(item, Batch):
        yield PartKey(item.node, Kind.GLOW, "add", clip=clip), item
    elif len(item):
        if isinstance(item, Sprites) and (tiling := item.material.tiling) and not clip:
            clip = PartKey(item.node, Kind.CLIP, "normal", "tiles")
            if any(number % 1 for number in (*tiling.count, *tiling.offset)):
                yield clip, one_sprite(item.node, _SOLID, item.matrix[0], (1, 1, 1, 1), Material())
        kind = Kind.MESHES if isinstance(item, Meshes) else Kind.SPRITES
        yield PartKey(item.node, kind, item.material.blend, item.part, clip), item


def is_see_through(group: Group) -> bool:
    """Whether its items can be drawn one by one, as they are."""
    return group.mask is None and not group.isolated


def _faded(item: Item, opacity: float) -> Item:
    if isinstance(item, Group):
        return replace(item, opacity=item.opacity * opacity)
    if isinstance(item, Glow):
        red, green, blue = (channel * opacity for channel in item.color)
        return replace(item, color=(red, green, blue))
    return item if opacity == 1 else replace(item, color=item.color * [1, 1, 1, opacity])


def _blend(group: Group) -> str:
    if group.blend != "normal":
        return group.blend
    styles = (style for each in walk((group,)) if isinstance(each, Group) for style in each.styles)
    if any(isinstance(style, Outline | Shadow) for style in styles):
        return "normal"
    blends = {"add" if isinstance(leaf, Glow) else leaf.material.blend for leaf in leaves((group,))}
    return blends.pop() if len(blends) == 1 else "normal"


def mask_obstacle(group: Group) -> str:
    """Why no polygon can stand for a group's mask, whatever the mask's picture is like."""
    if group.isolated:
        return "styles" if group.styles else "a group's blend"
    if group.invert:
        return "an inverted mask"
    mask = group.mask or ()
    is_plain = all(
        isinstance(each, Sprites) and len(each) == 1 and not (each.material.features or each.redrawn) for each in mask
    )
    return "" if is_plain and len(mask) <= 1 else "a mask that is more than one plain picture"


def obstacle(key: PartKey, item: Item) -> str:
    """Why a slot cannot show a piece; empty if it can."""
    if any(isinstance(leaf, Batch) and leaf.material.refraction for leaf in leaves((item,))):
        return REFRACTION
    if not isinstance(item, Batch):
        return "bloom" if isinstance(item, Glow) else mask_obstacle(item) or "another mask"
    if item.part in FLUID_PARTS:
        return "a fluid"
    if item.part.startswith(RIG_PART):
        return "a rig"
    if item.redrawn:
        return "a picture that is drawn anew as it changes"
    if features := [name for name in item.material.features if name != "tiling"]:
        return _FEATURES.get(features[0], features[0])
    if tiling := item.material.tiling:
        if not (key.clip and key.clip.part) or isinstance(item, Meshes):
            return "tiling" if key.clip else "tiling on a wave"
        if not 0 < math.prod(tiling.count) <= MAX_TILES or min(tiling.count) < 0:
            return f"more than {MAX_TILES:,} tiles, or mirrored ones"
    if isinstance(item, Meshes) and item.grid is None:
        return "a mesh that is not a grid"
    limit = MAX_BRIGHTNESS if key.blend in ("normal", "add") else 1
    if item.color[..., :3].max() > limit + 0.001:
        return f"brightness above {limit}"
    if any(image.holds_light for image in item.images):
        return "a clip"
    if item.uv.min() < -1e-6 or item.uv.max() > 1 + 1e-6:
        return "a crop beyond its image"
    return ""


def untiled(sprite: Sprites) -> tuple[Sprites, tuple[int, int]]:
    """A tiled sprite as a block of whole tiles that covers it, and their number across and down.

    The block jumps back when it has slid by one tile, and then has another id.
    """
    assert sprite.material.tiling
    count, (laps, into) = np.array(sprite.material.tiling.count), np.divmod(sprite.material.tiling.offset, 1)
    tiles = (np.ceil(count - 1e-9) + (into > 0)).astype(int)
    (width, height), (x, y) = tiles / count, (tiles / 2 - into) / count - 0.5
    matrix = sprite.matrix @ np.array([[width, 0, x], [0, height, -y], [0, 0, 1]])
    name = np.array([hash((*(2 * laps).tolist(), *tiles.tolist())) % 2**63], np.uint64)
    return replace(sprite, id=name, matrix=matrix), (int(tiles[0]), int(tiles[1]))
