"""Posed copies of a rig as batches of triangles."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from app.arrays import Floats, Ints, Keys, repeated
from app.draw.items import WHOLE, Group, Item, Meshes
from app.draw.materials import Blend, Material
from app.draw.rig_clipping import convex_hull, filled
from app.draw.rig_layers import layers_for
from app.resources.image import Image
from app.skeleton.model import Model
from app.skeleton.posing.pose import Poses
from app.skeleton.tables import DARK, Points
from app.skeleton.triangles import Shown, shown_in, triangles_of

RIG_PART = "rig "
"""What the part of each of these batches begins with."""
BLENDS: tuple[Blend, ...] = ("normal", "add", "multiply", "screen")
_NORMAL, _ADD, _MULTIPLY = range(3)
_ONE = np.array([[0, 1, 2]])
_WHITE = Image(np.full((1, 1, 4), 255, np.uint8), "clipping")
_NEGATIVES: WeakKeyDictionary[Image, Image] = WeakKeyDictionary()


class Copies(NamedTuple):
    node: str
    model: Model
    poses: Poses
    ids: Keys
    matrices: Floats
    """From each copy's skeleton to the canvas."""
    colors: Floats
    blend: Blend = "normal"
    """Takes the place of the slots' normal blend."""
    nearest: bool = False


def rig_items(copies: Copies, guests: Mapping[int, Sequence[Item]] | None = None) -> list[Item]:
    """`guests` are drawn just in front of the slots of the first copy that have their numbers."""
    rig, guests = copies.model.rig, guests or {}
    order = copies.poses.shown["slot"][:1].ravel().tolist()
    waiting = [(position, guests[slot]) for position, slot in enumerate(order) if slot in guests] if guests else []
    items: list[Item] = []
    shown = shown_in(rig, copies.poses)
    for position, item in _Passes(copies, shown).items([place for place, _ in waiting]) if len(shown.copy) else ():
        while waiting and waiting[0][0] < position:
            items += waiting.pop(0)[1]
        items.append(item)
    return items + [item for _, rest in waiting for item in rest]


def _negative(image: Image) -> Image:
    if image not in _NEGATIVES:
        pixels = image.rgba.copy()
        pixels[..., :3] ^= 255
        _NEGATIVES[image] = Image(pixels, image.name)
    return _NEGATIVES[image]


def _placed(matrices: Floats, points: Points) -> Floats:
    """T matrices and T × 3 points give T × 3 × 2."""
    axes = matrices[:, 0] + 1j * matrices[:, 1]
    placed = axes[:, :1] * points.real + axes[:, 1:2] * points.imag + axes[:, 2:]
    return np.ascontiguousarray(placed).view(np.float64).reshape(-1, 3, 2)


class _Passes:
    """Each slot is drawn once. One with a dark colour is drawn again: its negative adds that colour to its shadows."""

    def __init__(self, copies: Copies, shown: Shown) -> None:
        rig = copies.model.rig
        blends = rig.tables.slots["blend"][shown.rows["slot"]]
        blends[blends == _NORMAL] = BLENDS.index(copies.blend)
        twice = shown.rows["color"][:, DARK:].any(axis=1) & (blends != _MULTIPLY)
        index = np.arange(len(twice)).repeat(1 + twice)
        self._copies, self._shown, self._dark = copies, shown.chosen(index), np.diff(index, prepend=-1) == 0
        self._blends = np.where(self._dark & (blends[index] == _NORMAL), _ADD, blends[index])
        rows = self._shown.rows
        self._colors = rows["color"][:, :DARK].copy()
        self._colors[self._dark, :3] = rows["color"][self._dark, DARK:]
        self._colors *= copies.colors[self._shown.copy]
        self._images = rig.tables.attachments["image"][rows["attachment"]] * 2 + self._dark
        self._triangles = triangles_of(rig, copies.poses, self._shown)
        self._vertices = _placed(copies.matrices[self._shown.copy[self._triangles.owner]], self._triangles.points)
        self._firsts = np.flatnonzero(self._triangles.number == 0)
        """Each pass's first triangle."""

    def items(self, breaks: list[int]) -> Iterator[tuple[int, Item]]:
        """Each with its first place in the draw order. None reaches across one of the `breaks`."""
        shown, owner = self._shown, self._triangles.owner
        clips = np.where(shown.rows["clipped_by"] < 0, -1, shown.rows["clipped_by"] + (shown.copy << 32))
        if len(self._copies.ids) > 1 and clips.max() < 0 and np.ptp(self._blends):
            corners = self._vertices.reshape(-1, 2)
            # A pixel's margin, since edges are smoothed.
            low, high = (pick.reduceat(corners, 3 * self._firsts) for pick in (np.minimum, np.maximum))
            runs = layers_for(np.hstack([low - 1, high + 1]), self._blends)
        else:
            kinds = np.stack([self._blends, clips, np.searchsorted(breaks, shown.position)])
            runs = np.cumsum(np.diff(kinds, prepend=kinds[:, :1]).any(axis=0))
        order = np.argsort(runs[owner], kind="stable")
        starts = np.flatnonzero(np.diff(runs[owner][order], prepend=-1)).tolist()
        for number, (start, end) in enumerate(pairwise([*starts, len(order)])):
            first = int(owner[order[start]])
            item: Item = self._batch(f"{RIG_PART}{number}", order[start:end], BLENDS[self._blends[first]])
            yield int(shown.position[first]), self._clipped(item, first) if clips[first] >= 0 else item

    def _batch(self, part: str, chosen: Ints, blend: Blend) -> Meshes:
        copies, triangles, count = self._copies, self._triangles, len(chosen)
        owner, pictures = triangles.owner[chosen], copies.model.images
        used, image = np.unique(self._images[owner], return_inverse=True)
        own = (self._shown.rows["attachment"] * 2 + self._dark)[owner] << 24 | triangles.number[chosen]
        return Meshes(
            node=copies.node, part=part, image=image, uv=repeated(tuple(WHOLE.tolist()), count),
            id=copies.ids[self._shown.copy[owner]] * np.uint64(0x9E3779B97F4A7C15) + own.astype(np.uint64),
            images=tuple(_negative(pictures[k // 2]) if k % 2 else pictures[k // 2] for k in used.tolist()),
            color=self._colors[owner, None].repeat(3, axis=1), vertices=self._vertices[chosen],
            uvs=triangles.uvs[chosen], triangles=_ONE,
            material=Material(blend=blend, nearest=copies.nearest or copies.model.nearest),
        )  # fmt: skip

    def _clipped(self, item: Item, first: int) -> Group:
        copies, copy = self._copies, self._shown.copy[first]
        clip = copies.poses.shown[copy, self._shown.rows["clipped_by"][first]]
        shape = copies.model.rig.tables.attachments[clip["attachment"]]
        outline = copies.poses.points[copy, clip["first"] :][: shape["vertices"]]
        points = filled(convex_hull(outline) if shape["convex"] or shape["inverse"] else outline)
        count = len(points)
        mask = Meshes(
            node=copies.node, part="clipping", id=np.arange(count, dtype=np.uint64), images=(_WHITE,),
            image=np.zeros(count, np.int64), uv=np.tile(WHOLE, (count, 1)), color=np.ones((count, 3, 4)),
            vertices=_placed(copies.matrices[[copy]], points), uvs=np.full((count, 3, 2), 0.5), triangles=_ONE,
            material=Material(),
        )  # fmt: skip
        return Group(node=copies.node, items=(item,), mask=(mask,), invert=bool(shape["inverse"]))
