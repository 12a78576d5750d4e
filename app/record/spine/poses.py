"""A bone's keys: the allowed error is shared among its timelines by what each of them needs."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from app.arrays import Floats
from app.record.spans import Span
from app.record.spine.fitting import thinned
from app.record.spine.timelines import Samples, Track, fit_tracks
from project_schema.exports import Export

_COLUMNS = {"rotate": [2], "shear": [3, 4], "scale": [5, 6], "translate": [0, 1]}
"""Where each timeline's values are in a pose. The last takes all of the error that the others leave."""
_LEAST_SHARE = 0.1
_FLAT = 0.01


class Motion(NamedTuple):
    """Where a bone is while it serves one picture."""

    span: Span
    times: Floats
    origin: Floats
    x_axis: Floats
    y_axis: Floats
    allowed: Floats
    """How far any of the bone's points may stray, at each time."""

    def within(self, parents: Floats) -> "Motion | None":
        """As a parent with these matrices sees it. None if that is ever all but flat."""
        axes, sizes = parents[:, :, :2], np.linalg.svd(parents[:, :, :2], compute_uv=False)
        if sizes.min() <= _FLAT * sizes.max():
            return None
        given = np.stack([self.origin - parents[:, :, 2], self.x_axis, self.y_axis], axis=-1)
        origin, x_axis, y_axis = np.moveaxis(np.linalg.solve(axes, given), -1, 0)
        return Motion(self.span, self.times, origin, x_axis, y_axis, self.allowed / sizes[:, 0])


def _axis(vectors: Floats, near: float | None = None) -> tuple[Floats, Floats]:
    """An angle that never jumps and a signed length, so that a coin flips through a scale of 0."""
    known = np.flatnonzero(np.hypot(*vectors.T) > 1e-8)
    if not len(known):
        return np.full(len(vectors), near or 0.0), np.zeros(len(vectors))
    turned = np.unwrap(np.degrees(np.arctan2(vectors[known, 1], vectors[known, 0])), period=180)
    angles = np.interp(np.arange(len(vectors)), known, turned)
    if near is not None:
        angles -= 180 * round((angles[0] - near) / 180)
    radians = np.radians(angles)
    return angles, vectors[:, 0] * np.cos(radians) + vectors[:, 1] * np.sin(radians)


def _pose(motion: Motion) -> Floats:
    """x, y, rotation, both shears and both scales."""
    turn, width = _axis(motion.x_axis)
    up, height = _axis(motion.y_axis, turn[0] + 90)
    # An axis of no length has no direction of its own.
    turn, width = (turn, width) if width.any() else (up - 90, width + 1)
    up = turn + 90 if not height.any() else up
    return np.column_stack([motion.origin, turn, 0 * turn, up - turn - 90, width, height])


def _placed(pose: Floats, points: Floats) -> Floats:
    """Samples × points, as complex numbers."""
    x_axis = pose[:, 5] * np.exp(1j * np.radians(pose[:, 2] + pose[:, 3]))
    y_axis = pose[:, 6] * np.exp(1j * np.radians(pose[:, 2] + pose[:, 4] + 90))
    placed: Floats = (pose[:, 0] + 1j * pose[:, 1])[:, None] + np.outer(x_axis, points[:, 0])
    return placed + np.outer(y_axis, points[:, 1])


def _leverage(kind: str, pose: Floats, points: Floats) -> Floats:
    """How far a point goes, at most, for one unit of each of a timeline's values."""
    if kind == "translate":
        return np.ones((len(pose), 2))
    # Two errors add up the more, the nearer the axes are to lying along each other.
    reach = np.outer(np.sqrt(1 + np.abs(np.sin(np.radians(pose[:, 4] - pose[:, 3])))), np.abs(points).max(axis=0))
    if kind == "scale":
        return reach
    swing: Floats = reach * np.abs(pose[:, 5:]) * math.radians(1)
    return swing if kind == "shear" else np.hypot(*swing.T)[:, None]


def fit_bone(motions: Sequence[Motion], points: Floats, options: Export) -> list[Track]:
    """`points` are those in the bone's space that must keep within the error."""
    poses = [_pose(motion) for motion in motions]
    if any(np.ptp(pose[:, 4] * np.abs(pose[:, 5:]).min(axis=1).astype(bool)) > 0.5 for pose in poses):
        # Each axis turns by itself, so that a short one may swing round without the long one paying for it.
        for pose in poses:
            pose[:, 3:5] += pose[:, 2:3]
            pose[:, 2] = 0
    levers = [{kind: _leverage(kind, pose, points) for kind in _COLUMNS} for pose in poses]
    needs = [_needs(*each) for each in zip(motions, poses, levers, strict=True)]
    fitted, tracks = [pose.copy() for pose in poses], []
    for kind, columns in _COLUMNS.items():
        wanted = []
        for motion, pose, so_far, lever, need in zip(motions, poses, fitted, levers, needs, strict=True):
            left = motion.allowed - np.abs(_placed(so_far, points) - _placed(pose, points)).max(axis=1)
            own = need.pop(kind)
            share = max(own / (own + sum(need.values()) + 1e-9), _LEAST_SHARE) * (1 - _LEAST_SHARE) if need else 1.0
            room = np.maximum(left, motion.allowed * 0.01) * share
            wanted.append(Samples(motion.span, motion.times, pose[:, columns], lever[kind] / room[:, None]))
        found = fit_tracks(kind, wanted, options)
        for index, (motion, so_far) in enumerate(zip(motions, fitted, strict=True)):
            so_far[:, columns] = np.hstack([track.runs[index][1].at(motion.times) for track in found])
        tracks += found
    return tracks


def _needs(motion: Motion, pose: Floats, levers: dict[str, Floats]) -> dict[str, float]:
    """Keys grow as one over the root of the error, so the fewest in all come of shares that follow keys to the 2/3."""

    def need(kind: str) -> float:
        values, weights = pose[:, _COLUMNS[kind]], 8 * levers[kind] / motion.allowed[:, None]
        return math.pow((len(thinned(motion.times, values, weights, values.shape[1])) - 2) * values.shape[1], 2 / 3)

    return {kind: need(kind) for kind in _COLUMNS}
