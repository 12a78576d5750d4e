"""A styled or masked node whose picture never changes is drawn once, and then rides a bone like any image."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, fields, is_dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from app.arrays import Floats
from app.draw import styles
from app.draw.items import Batch, DrawList, Glow, Group, Item, Meshes, Sprites, batches, map_items, one_sprite, walk
from app.draw.materials import Blend, Material
from app.draw.moment import Moment, transformed
from app.draw.view import View
from app.record.capture import Capture
from app.record.pixels import bounds, visible
from app.resources.image import Image, straighten
from app.scene import affine

_LONGEST_SIDE = 4096
_STRETCH = 1.5
"""How far a picture may be enlarged before it is drawn twice as finely."""


class _Key(NamedTuple):
    node: str
    masked: bool


class _Still(NamedTuple):
    pictures: list[tuple[Image, Blend]]
    box: Floats
    """From the unit square to the node's space."""


@dataclass
class _Watch:
    """What has been seen of a group that may be still."""

    look: Any
    poses: Counter[bytes] = field(default_factory=Counter)
    seen: dict[bytes, tuple[Group, Floats]] = field(default_factory=dict)


def _key(group: Group) -> _Key:
    return _Key(group.node, group.mask is not None)


def _apart(item: Item) -> list[Item]:
    """A styled group's mask goes around it, so that the picture may be still while the mask moves."""
    if not (isinstance(item, Group) and item.isolated and item.mask is not None):
        return [item]
    inner = replace(item, mask=None, invert=False, opacity=1.0)
    return [Group(node=item.node, items=(inner,), opacity=item.opacity, mask=item.mask, invert=item.invert)]


def _may_be_still(group: Group) -> bool:
    """Not if it reads what is behind it, or the lights."""
    for item in walk(group.items):
        if isinstance(item, Glow) or (isinstance(item, Batch) and (item.material.lit or item.material.refraction)):
            return False
        blend = item.blend if isinstance(item, Group) else item.material.blend
        if not group.isolated and blend not in ("normal", "add"):
            return False
    return group.isolated or group.mask is not None


def _in_space(value: Any, into: Floats, zoom: float) -> Any:
    """Part of a draw list as nested lists, with its places and lengths in a node's own space."""
    match value:
        case Sprites() | Meshes():
            points = transformed(into, value.vertices)
            return [list(value.images), value.image, value.uv, value.color, points, _in_space(value.material, into, 1)]
        case styles.Blur() | styles.Halo():
            value = replace(value, sigma=value.sigma / zoom)
        case styles.Outline():
            value = replace(value, width=value.width / zoom)
        case styles.Shadow():
            return [np.array(affine.turn(into, *value.offset)), value.sigma / zoom, np.array(value.color)]
        case styles.Displace():
            return [value.vectors, affine.compose(value.to_tile, affine.inverse(into)), into[:, :2] @ value.axes]
        case styles.Pixelate():
            return [into[:, :2] * value.size, transformed(into, np.array(value.origin)), np.array(value.palette)]
    if is_dataclass(value):
        return [_in_space(getattr(value, each.name), into, zoom) for each in fields(value)]
    return [_in_space(each, into, zoom) for each in value] if isinstance(value, tuple) else value


def _alike(one: Any, other: Any) -> bool:
    if isinstance(one, list):
        return isinstance(other, list) and len(one) == len(other) and all(map(_alike, one, other))
    if isinstance(one, np.ndarray | float) and isinstance(other, np.ndarray | float):
        return one is other or (np.shape(one) == np.shape(other) and np.allclose(one, other, 0, 1e-4))
    return type(one) is type(other) and bool(one == other)


class Stills:
    def __init__(self, capture: Capture) -> None:
        self._capture = capture
        self._tried: set[str] = set()
        self._stills: dict[_Key, _Still] = {}
        self.nearly: set[str] = set()
        """The nodes that would be still if their styles turned and scaled with them."""

    def find(self, nodes: Collection[str]) -> bool:
        """Look through every frame for these nodes, and say whether any proved to be still."""
        untried, watches = set(nodes) - self._tried, dict[_Key, _Watch | None]()
        self._tried |= untried
        # What each group looks like with its styles' lengths left as they are; None once that has changed.
        parts: dict[_Key, Any] = {}
        for group, pose in self._groups(untried) if untried else ():
            key = _key(group)
            if abs(affine.determinant(pose)) < 1e-6:
                continue
            group, into, zoom = replace(group, opacity=1.0), affine.inverse(pose), float(affine.mean_scale(pose))
            if group.styles and parts.get(key, True) is not None:
                own = [_in_space(replace(group, styles=()), into, zoom), _in_space(group.styles, affine.IDENTITY, 1)]
                parts[key] = own if _may_be_still(group) and _alike(parts.get(key, own), own) else None
            if watches.get(key, True) is None:
                continue
            look = _in_space(group, into, zoom)
            watch = watches.setdefault(key, _Watch(look))
            if watch and _may_be_still(group) and _alike(watch.look, look):
                watch.poses[pose.tobytes()] += 1
                watch.seen[pose.tobytes()] = group, pose
            else:
                watches[key] = None
        found = {key: still for key, watch in watches.items() if watch and (still := self._drawn(watch))}
        self._stills |= found
        self.nearly |= {key.node for key, own in parts.items() if own is not None and watches[key] is None}
        return bool(found)

    def _groups(self, nodes: set[str]) -> Iterator[tuple[Group, Floats]]:
        capture = self._capture
        capture.job.total += capture.report.frames
        for span in capture.spans:
            effect = capture.effects[span.part]
            for time in map(span.time, capture.job.over(span.frames)):
                for item in walk(map_items(effect.draw_list(time, capture.options.only).items, _apart)):
                    if isinstance(item, Group) and item.node in nodes and (item.isolated or item.mask is not None):
                        yield item, effect.moment(time).matrix(item.node)

    def _drawn(self, watch: _Watch) -> _Still | None:
        """In the pose that it holds longest, where it then has just the stage's pixels."""
        sizes = {name: float(max(affine.scales(pose))) for name, (_, pose) in watch.seen.items()}
        usual = max(sizes, key=lambda name: (watch.poses[name], sizes[name]))
        (group, pose), canvas = watch.seen[usual], self._capture.effects[self._capture.spans[0].part].project.canvas
        scale = self._capture.options.scale * 2 ** max(
            math.ceil(math.log2(max(sizes.values()) / sizes[usual] / _STRETCH)), 0
        )
        points = [batch.vertices.reshape(-1, 2) for batch in batches(group.items) if len(batch)]
        if not points:
            return None
        margin = 2 / scale + sum(item.margin for item in walk((group,)) if isinstance(item, Group))
        whole, corners = View.of_canvas(canvas.width, canvas.height, scale), np.vstack(points)
        pixels = whole.to_pixels(np.array([corners.min(axis=0) - margin, corners.max(axis=0) + margin]))
        low = np.floor(pixels.min(axis=0))
        width, height = np.ceil(pixels.max(axis=0) - low).astype(int).tolist()
        if max(width, height) > _LONGEST_SIDE:
            return None
        view = View(width, height, whole.matrix - np.column_stack([np.zeros((2, 2)), low]))
        frame = DrawList(width=canvas.width, height=canvas.height, items=(replace(group, blend="normal"),))
        drawn = self._capture.renderer.render(frame, view)
        # A clear rim lets the edge fade as it does on the stage.
        x, y, columns, rows = bounds(visible(drawn))
        drawn = np.pad(drawn[y : y + rows, x : x + columns], ((1, 1), (1, 1), (0, 0)))
        in_view = affine.pose(x + columns / 2, y + rows / 2, 0.0, columns + 2, -rows - 2)
        box = affine.compose(affine.inverse(affine.compose(view.matrix, pose)), in_view)
        return _Still(list(_slots(drawn, group.blend)), box)

    def apply(self, frame: DrawList, moment: Moment) -> DrawList:
        """The frame with sprites in place of its still groups."""

        def flattened(item: Item) -> Iterable[Item]:
            if not isinstance(item, Group):
                return [item]
            if (still := self._stills.get(_key(item))) is None:
                if item.isolated and item.mask is not None and _Key(item.node, False) in self._stills:
                    return map_items(_apart(item), flattened, lambda group: not group.isolated)
                return [item]
            matrix = affine.compose(moment.matrix(item.node), still.box)
            return [_sprite(item, image, blend, matrix) for image, blend in still.pictures]

        return replace(frame, items=map_items(frame.items, flattened)) if self._stills else frame


def _sprite(group: Group, image: Image, blend: Blend, matrix: Floats) -> Sprites:
    return one_sprite(group.node, image, matrix, (1, 1, 1, group.opacity), Material(blend=blend))


def _slots(premultiplied: Any, blend: Blend) -> Iterator[tuple[Image, Blend]]:
    """A slot's picture cannot be brighter than it is solid, so a glow goes in a second slot, as added light."""
    paint = np.minimum(premultiplied, premultiplied[..., 3:])
    if blend in ("add", "screen"):
        yield Image(straighten(premultiplied), "still"), blend
        return
    if paint.any():
        yield Image(straighten(paint), "still"), blend
    if (light := premultiplied - paint).max() > 1:
        yield Image(straighten(light), "still"), "add"
