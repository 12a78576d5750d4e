"""Births on the solid pixels of a rig, as it is posed at each birth."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from app.arrays import Floats, Ints
from app.scene import affine
from app.scene.rigs import PlayedRig
from app.sim.emission.newborn import Newborn
from app.sim.emission.shapes.spacing import Placement, Spacing
from app.skeleton.model import Model
from app.skeleton.tables import Points
from app.skeleton.triangles import shown_in, triangles_of
from project_schema.shapes import SkeletonShape

_SIDE = 16
_TRIANGLES_AT_ONCE = 200_000


def _spots() -> Floats:
    """The corners' weights at the centres of the small triangles that a triangle divides into."""
    u, v = np.nonzero(np.add.outer(np.arange(_SIDE), np.arange(_SIDE)) < _SIDE)
    inverted = u + v < _SIDE - 1
    u, v = (np.concatenate([axis + 1 / 3, axis[inverted] + 2 / 3]) / _SIDE for axis in (u, v))
    return np.stack([1 - u - v, u, v], axis=1)


_SPOTS = _spots()


class _Solid(NamedTuple):
    """For each triangle of an attachment."""

    counts: Ints
    spots: Ints
    """The solid spots come first."""


def _texels(model: Model, attachment: int, uvs: Floats) -> Floats:
    image = model.images[model.rig.tables.attachments["image"][attachment]]
    columns, rows = np.moveaxis((uvs * (image.width, image.height)).clip(0, (image.width - 1, image.height - 1)), -1, 0)
    return np.asarray(image.rgba[rows.astype(np.int64), columns.astype(np.int64)] / 255)


@lru_cache(maxsize=1024)
def _solid(model: Model, attachment: int) -> _Solid:
    tables = model.rig.tables
    shape = tables.attachments[attachment]
    uvs = tables.numbers[shape["uvs"] :][: 2 * shape["vertices"]].reshape(-1, 2)
    corners = uvs[tables.indices[shape["triangles"] : shape["triangles_end"]].reshape(-1, 3)]
    solid = _texels(model, attachment, _SPOTS @ corners)[..., 3] >= 0.5
    return _Solid(solid.sum(axis=1), np.argsort(~solid, axis=1, kind="stable").astype(np.uint8))


def on_skeleton(born: Newborn, shape: SkeletonShape, spacing: Spacing) -> Placement:
    """Outward is away from the middle of what shows."""
    scene, count = born.system.scene, len(born)
    played = scene.rig(shape.node)
    if played is None or not count:
        return Placement(0.0, 0.0, 0.0, 1.0)
    moments, copy = np.unique(np.broadcast_to(scene.rig_time(played.node.id, born.time), count), return_inverse=True)
    draws = np.stack([spacing.layers(), spacing.across(), *(born.random(f"shape.pixel.{axis}") for axis in "xy")])
    points, middles, color = np.zeros(count, complex), np.zeros(count, complex), np.ones((count, 3))
    each = _TRIANGLES_AT_ONCE // played.rig.size + 1
    for first in range(0, len(moments), each):
        mine = np.flatnonzero((copy >= first) & (copy < first + each))
        found = _pick(played, shape, moments[first : first + each], copy[mine] - first, draws[:, mine])
        points[mine], middles[mine], color[mine] = found
    matrix = affine.compose(affine.inverse(born.frame), scene.matrices(played.node.id, born.time))
    out = affine.unit(*affine.turn(matrix, (points - middles).real, (points - middles).imag))
    return Placement(*affine.apply(matrix, points.real, points.imag), *out, color.T if shape.take_color else 1.0)


def _pick(
    played: PlayedRig, shape: SkeletonShape, moments: Floats, copy: Ints, draws: Floats
) -> tuple[Points, Points, Floats]:
    """Each birth's place, the middle of its pose, and its colour. Where nothing shows, it is the rig's origin."""
    rig, model, poses = played.rig, played.model, played.poses(moments)
    shown = shown_in(rig, poses)
    if shape.only:
        shown = shown.chosen(np.flatnonzero(np.isin(shown.rows["slot"], [rig.slots.get(n, -1) for n in shape.only])))
    triangles = triangles_of(rig, poses, shown)
    attachment, of_copy = shown.rows["attachment"][triangles.owner], shown.copy[triangles.owner]
    weights = np.zeros(len(attachment))
    for row in np.unique(attachment).tolist():
        weights[attachment == row] = _solid(model, row).counts[triangles.number[attachment == row]]
    a, b, c = triangles.points.T
    weights *= abs(((b - a).conjugate() * (c - a)).imag) * shown.rows["color"][triangles.owner, 3]
    totals, centres = np.bincount(of_copy, weights, len(moments)), weights * (a + b + c) / 3
    sums = np.bincount(of_copy, centres.real, len(moments)) + 1j * np.bincount(of_copy, centres.imag, len(moments))
    # Whole numbers sum exactly, so a birth's place does not depend on the other poses.
    shares = np.floor(weights / np.maximum(totals, 1e-300)[of_copy] * 2**32)
    spans = np.bincount(of_copy, shares, len(moments))
    picked = np.searchsorted(np.cumsum(shares), (np.cumsum(spans) - spans)[copy] + draws[0] * spans[copy] // 1, "right")
    points, color, placed = np.zeros(len(copy), complex), np.ones((len(copy), 3)), np.flatnonzero(spans[copy])
    for row in np.unique(attachment[picked[placed]]).tolist():
        mine = placed[attachment[picked[placed]] == row]
        solid, which = _solid(model, row), picked[mine]
        number = triangles.number[which]
        spot = _SPOTS[solid.spots[number, (draws[1, mine] * solid.counts[number]).astype(np.int64)]]
        color[mine] = _texels(model, row, np.einsum("nc,ncd->nd", spot, triangles.uvs[which]))[:, :3]
        color[mine] *= shown.rows["color"][triangles.owner[which], :3]
        u, v = (draws[2:, mine] - 0.5) / (1.5 * _SIDE)
        points[mine] = ((spot + np.stack([-u - v, u, v], axis=1)) * triangles.points[which]).sum(axis=1)
    return points, np.asarray(sums / np.maximum(totals, 1e-300), np.complex128)[copy], color
