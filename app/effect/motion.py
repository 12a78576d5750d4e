"""Where each picture will be by the next frame."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from app.arrays import Floats
from app.draw.fluids import FLUID_PARTS
from app.draw.items import DrawList, Item, Meshes, Sprites, batches, grid_triangles, grid_uvs, map_items
from app.draw.moment import Moment, transformed
from app.fluid.velocities import picture_motion
from app.scene import affine

INSTANT = 1 / 1000
"""A speed is measured over this many seconds."""
_MOST_VERTICES = 129
"""Along a side of a fluid's mesh."""


def ahead(
    draw_list: Callable[[float], DrawList], time: float, seconds: float, instant: float = INSTANT
) -> tuple[DrawList, DrawList]:
    """A frame, and its pictures `seconds` later. One that dies or jumps by then goes on at its present speed."""
    now = draw_list(time)
    soon, later = _batches(draw_list(time + instant)), _batches(draw_list(time + seconds))

    def moved() -> Iterator[Meshes | Sprites]:
        for key, batch in _batches(now).items():
            steady = np.nan_to_num(_moves(batch, soon.get(key))) * (seconds / instant)
            real = _moves(batch, later.get(key))
            follows = np.abs(real).max(axis=1) <= 2 * np.abs(steady).max(axis=1) + 1
            pose = _pose(batch) + np.where(follows[:, None], real, steady).reshape(_pose(batch).shape)
            yield replace(batch, matrix=pose) if isinstance(batch, Sprites) else replace(batch, vertices=pose)

    return now, replace(now, items=tuple(moved()))


def with_fluids(moment: Moment, now: DrawList, later: DrawList, seconds: float) -> tuple[DrawList, DrawList]:
    """What `ahead` gave, with each fluid's sprites as meshes whose vertices go where the fluid takes them."""
    fluids, moved = moment.fluids, dict[tuple[str, str], Meshes]()

    def as_mesh(item: Item) -> list[Item]:
        if not (fluids and isinstance(item, Sprites) and item.part in FLUID_PARTS):
            return [item]
        played, pose = fluids.played[item.node], moment.matrix(item.node)
        box = affine.compose(affine.inverse(pose), item.matrix[0])
        columns, rows = (min(int(side / min(played.box.cell)) + 2, _MOST_VERTICES) for side in affine.scales(box))
        uvs = grid_uvs(np.linspace(0, 1, columns)[None], rows)
        points = transformed(box, (uvs - 0.5) * (1, -1))
        mesh = replace(
            item.as_meshes(), vertices=transformed(pose, points), uvs=uvs, grid=(rows, columns),
            triangles=grid_triangles(rows, columns), color=np.broadcast_to(item.color[:, None], (1, rows * columns, 4)),
        )  # fmt: skip
        ends = points + np.moveaxis(picture_motion(played, np.moveaxis(points, 2, 0), moment.elapsed, seconds), 0, 2)
        pose = moment.seen(moment.scene.matrix(item.node, moment.time + seconds))
        moved[item.key] = replace(mesh, vertices=transformed(pose, ends))
        return [mesh]

    now = replace(now, items=map_items(now.items, as_mesh))
    return now, replace(later, items=tuple(moved.get(batch.key, batch) for batch in batches(later.items)))


def _batches(frame: DrawList) -> dict[tuple[str, str], Sprites | Meshes]:
    return {batch.key: batch for batch in batches(frame.items) if len(batch)}


def _pose(batch: Sprites | Meshes) -> Floats:
    return batch.matrix if isinstance(batch, Sprites) else batch.vertices


def _moves(batch: Sprites | Meshes, later: Sprites | Meshes | None) -> Floats:
    """A flat row for each picture; NaN for one that is gone."""
    moves = np.full(_pose(batch).shape, np.nan)
    if later is not None and _pose(later).shape[1:] == moves.shape[1:]:
        _, old, new = np.intersect1d(batch.id, later.id, return_indices=True)
        moves[old] = _pose(later)[new] - _pose(batch)[old]
    return moves.reshape(len(batch), -1)
