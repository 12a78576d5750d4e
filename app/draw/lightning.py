"""A bolt and its forks, as strips of mesh. Points in the plane are complex numbers here."""

import math
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from app.arrays import Floats, Keys
from app.draw.items import WHOLE, Item, Meshes, grid_triangles, grid_uvs
from app.draw.materials import Material
from app.draw.moment import Moment
from app.resources.image import Image
from app.scene import affine
from app.scene.hashing import child_keys, draw, salt
from project_schema.drawn import Lightning
from project_schema.values import rgba

_FALLOFF = 0.6
"""Each halving bends the bolt this much less than the one before."""
_FORK_WIDTH, _FORK_LIGHT = 0.6, 0.6
_SIDE, _CAP = 32, 1 / 8
"""A strip's picture is this high, and each round end is this share of its width."""


class _Branches(NamedTuple):
    """The bolt, and then its forks."""

    id: Keys
    points: Any
    """N × P, from 0 to 1 for the whole bolt."""
    leaves_at: Floats
    """How far along the bolt each starts."""
    length: Floats


@lru_cache(maxsize=64)
def _branches(key: np.uint64, detail: int, roughness: float, forks: int, length: float, angle: float) -> _Branches:
    keys, count = child_keys(key, np.arange(forks + 1)), 2**detail
    bends = np.array([draw(child_keys(each, np.arange(count + 1)), "bend") for each in keys]) * 2 - 1
    # Midpoint displacement, with bends that add up to no more than the roughness.
    aside, reach = np.zeros_like(bends), roughness * (1 - _FALLOFF)
    for level in range(detail):
        step = count >> level
        middles = (aside[:, :-1:step] + aside[:, step::step]) / 2
        # A fork is short, so its finest bends would be lost within its width.
        strength = np.where((np.arange(forks + 1) > 0) & (level == detail - 1), 0.0, reach * _FALLOFF**level)
        aside[:, step // 2 :: step] = middles + bends[:, step // 2 :: step] * strength[:, None]
    points = np.linspace(0, 1, count + 1) + 1j * aside
    root = np.rint((0.1 + 0.6 * draw(keys, "place")) * count).astype(np.int64)
    lengths = length * (0.5 + 0.5 * draw(keys, "length"))
    sides = (-1.0) ** (np.arange(forks + 1) + (draw(keys[:1], "side") < 0.5))
    turns = math.radians(angle) * sides * (0.4 + 0.6 * draw(keys, "turn"))
    root[0], lengths[0], turns[0] = 0, 1.0, 0.0
    points = points[0, root, None] + points * (lengths * np.exp(1j * turns))[:, None]
    return _Branches(keys, points, root / count, lengths)


@cache
def _picture(soft: bool) -> Image:
    """A white bar with round ends."""
    width = round(_SIDE / 2 / _CAP)
    y, x = (np.mgrid[:_SIDE, :width] + 0.5) / (_SIDE / 2)
    out = np.hypot(np.maximum(abs(x - width / _SIDE) - (width / _SIDE - 1), 0), y - 1).clip(0, 1)
    pixels = np.full((_SIDE, width, 4), 255, np.uint8)
    pixels[..., 3] = np.rint(255 * ((1 - out**2) ** 2 * np.exp(-2 * out**2) if soft else ((1 - out) * 8).clip(0, 1)))
    return Image(pixels, "lightning")


def _ends(moment: Moment, bolt: Lightning) -> tuple[complex, complex]:
    own = moment.matrix(bolt.id)
    start = moment.matrix(bolt.source)[:, 2] if bolt.source else own[:, 2]
    end = moment.matrix(bolt.target)[:, 2] if bolt.target else affine.apply(own, *bolt.end)
    return complex(start[0], start[1]), complex(end[0], end[1])


def _unit(ways: Any) -> Any:
    return ways / np.maximum(abs(ways), 1e-12)


def _smoothed(points: Any, passes: int) -> Any:
    points = points.copy()
    for _ in range(passes):
        points[:, 1:-1] = (points[:, :-2] + 2 * points[:, 1:-1] + points[:, 2:]) / 4
    return points


def lightning_items(moment: Moment, bolt: Lightning) -> list[Item]:
    start, end = _ends(moment, bolt)
    if start == end or not bolt.progress or not bolt.opacity:
        return []
    strikes, in_loop = moment.cycles(bolt.id, "rate", lambda rate, _: rate)
    strike = math.floor(strikes + 1e-9)
    key = salt(moment.scene.project.seed, bolt.id, bolt.seed, strike % in_loop if in_loop else strike)
    branches = _branches(key, bolt.detail, bolt.roughness, bolt.forks, bolt.fork_length, bolt.fork_angle)
    scale, points = float(affine.mean_scale(moment.matrix(bolt.id))), start + branches.points * (end - start)
    # Forks that lag are caught up by the time that the bolt lands.
    spans = np.maximum(np.minimum(branches.length, 1 - branches.leaves_at), 1e-9)
    grown = ((bolt.progress - branches.leaves_at) / spans).clip(0, 1)
    shown, shares = np.flatnonzero(grown), np.linspace(0, 1, points.shape[1])
    is_fork = shown[:, None] > 0

    def strips(part: str, line: Any, ways: Any, radius: Floats, color: str, fork_alpha: float) -> Meshes:
        line, ways = (
            np.array([np.interp(shares * grown[n], shares, values[n]) for n in shown]) for values in (line, ways)
        )
        arms = _unit(ways) * radius * scale
        line = np.hstack([line[:, :1] - arms[:, :1], line, line[:, -1:] + arms[:, -1:]])
        arms = np.hstack([arms[:, :1], arms, arms[:, -1:]]) * 1j
        vertices, (count, columns) = np.hstack([line + arms, line - arms]), line.shape
        colors = np.tile(np.array(rgba(color)), (count, 2 * columns, 1))
        colors[..., 3] *= bolt.opacity * np.where(is_fork, fork_alpha, 1)
        along = np.concatenate([[0.0], _CAP + shares * (1 - 2 * _CAP), [1.0]])
        return Meshes(
            node=bolt.id, part=part, id=branches.id[shown], images=(_picture(part == "glow"),),
            image=np.zeros(count, np.int64), uv=np.tile(WHOLE, (count, 1)), color=colors,
            material=Material(blend=bolt.blend), vertices=np.stack([vertices.real, vertices.imag], axis=-1),
            uvs=grid_uvs(np.tile(along, (count, 1)), 2), triangles=grid_triangles(2, columns), grid=(2, columns),
        )  # fmt: skip

    girth, items = np.where(is_fork, _FORK_WIDTH * (1 - 0.8 * shares), 1.0), list[Item]()
    if bolt.glow:
        # The light follows the bolt's broad course, and keeps one direction, so that its strip never folds.
        chords = np.broadcast_to(points[:, -1:] - points[:, :1], points.shape)
        course = _smoothed(points, 4**bolt.detail // 256)
        items.append(strips("glow", course, chords, bolt.glow * np.sqrt(girth), bolt.glow_color, _FORK_LIGHT))
    if bolt.width:
        items.append(strips("line", points, np.gradient(points, axis=1), bolt.width / 2 * girth, bolt.color, 1.0))
    return items
