"""Where each picture will be by the next frame."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from app.arrays import Floats
from app.draw.items import DrawList, Meshes, Sprites, batches

_INSTANT = 1 / 1000
"""A speed is measured over this many seconds."""


def ahead(draw_list: Callable[[float], DrawList], time: float, seconds: float) -> tuple[DrawList, DrawList]:
    """A frame, and its pictures `seconds` later. One that dies or jumps by then goes on at its present speed."""
    now = draw_list(time)
    soon, later = _batches(draw_list(time + _INSTANT)), _batches(draw_list(time + seconds))

    def moved() -> Iterator[Meshes | Sprites]:
        for key, batch in _batches(now).items():
            steady = np.nan_to_num(_moves(batch, soon.get(key))) * (seconds / _INSTANT)
            real = _moves(batch, later.get(key))
            follows = np.abs(real).max(axis=1) <= 2 * np.abs(steady).max(axis=1) + 1
            pose = _pose(batch) + np.where(follows[:, None], real, steady).reshape(_pose(batch).shape)
            yield replace(batch, matrix=pose) if isinstance(batch, Sprites) else replace(batch, vertices=pose)

    return now, replace(now, items=tuple(moved()))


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
