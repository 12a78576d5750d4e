"""A bone's keys: the allowed error is shared among its timelines by what each of them needs."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from app.arrays import Floats
from app.record.spans import Span
from app.record.spine.fitting import Run, Style, resting, thinned
from app.record.spine.leeway import leeway, strays
from app.record.spine.timelines import Keying, Track, style_of
from project_schema.exports import Export

_COLUMNS = {
    "translate": [0, 1], "translatex": [0], "translatey": [1], "rotate": [2],
    "shear": [3, 4], "shearx": [3], "sheary": [4], "scale": [5, 6], "scalex": [5], "scaley": [6],
}  # fmt: skip
"""Where each timeline's values are in a pose."""
_SHARES = 0.9, 0.62, 0.06
"""Of the error that is left, a timeline is tried with at most the first, then with the second times what it has used,
down to the third."""
_GROWTH = 0.3
"""The number of keys grows about as one over the error to this power."""
_PIECES = 8
"""About how many lines a curve stands for."""
_CAUTION = 1.0
"""In bytes: what a timeline is taken to lose with less error, even where the guess is that it loses nothing."""
_UNSEEN = 0.03
"""A share of the error that may be spent to drop a timeline or a channel."""
_APART = 1.2
"""What two axes that both bend are found to take beyond the guess, when each has a timeline of its own."""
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
    off: Floats | float = 0.0
    """How far from its place a constraint puts it, at each time. Its keys cannot mend that."""

    def within(self, parents: Floats) -> "Motion | None":
        """As a parent with these matrices sees it. None if that is ever all but flat."""
        axes, sizes = parents[:, :, :2], np.linalg.svd(parents[:, :, :2], compute_uv=False)
        if sizes.min() <= _FLAT * sizes.max():
            return None
        given = np.stack([self.origin - parents[:, :, 2], self.x_axis, self.y_axis], axis=-1)
        origin, x_axis, y_axis = np.moveaxis(np.linalg.solve(axes, given), -1, 0)
        return Motion(self.span, self.times, origin, x_axis, y_axis, self.allowed / sizes[:, 0])


def upright(span: Span, times: Floats, origin: Floats, allowed: Floats | float) -> Motion:
    """Of a bone that neither turns nor scales."""
    return Motion(span, times, origin, 0 * origin + (1, 0), 0 * origin + (0, 1), 0 * times + allowed)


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


def _pose(motion: Motion, has_width: bool) -> Floats:
    """x, y, rotation, both shears and both scales. A bone without width, such as a trail's rib, needs no x scale."""
    turn, width = _axis(motion.x_axis)
    up, height = _axis(motion.y_axis, turn[0] + 90)
    # An axis of no length has no direction of its own.
    turn, width = (turn, width) if width.any() else (up - 90, width + (not has_width))
    up = turn + 90 if not height.any() else up
    return np.column_stack([motion.origin, turn, 0 * turn, up - turn - 90, width, height])


def _leverage(kind: str, pose: Floats, points: Floats) -> Floats:
    """How far a point goes, at most, for one unit of each of a timeline's values."""
    # Two errors add up the more, the nearer the axes are to lying along each other.
    reach = np.outer(np.sqrt(1 + np.abs(np.sin(np.radians(pose[:, 4] - pose[:, 3])))), np.abs(points).max(axis=0))
    if kind == "shear":
        return np.asarray(reach * np.abs(pose[:, 5:]) * math.radians(1))
    return reach if kind == "scale" else np.ones((len(pose), 2))


class _Need(NamedTuple):
    """What a timeline takes for one life."""

    lines: int
    """With all of the error. 0 if it is still."""
    style: Style

    def cost(self, strictness: float = 1.0) -> float:
        """About how many bytes, where lines must be `strictness` times as many."""
        key, lines = self.style.key_cost, self.lines * (strictness if self.lines > 1 else 1)
        curves = max(lines / _PIECES, 1) * (key + (self.style.curve_cost or 0))
        return key + min(lines * key, curves) + _CAUTION * math.sqrt(self.lines) * (strictness - 1)


class _Life:
    """A motion's poses, and what the timelines that are fitted so far make of them."""

    def __init__(self, motion: Motion, pose: Floats, points: Floats) -> None:
        self.span, self.times, self.allowed, self.points = motion.span, motion.times, motion.allowed, points
        self.pose, self.fitted = pose, pose.copy()
        self.fitted[:, :2] += motion.off
        uneven = np.abs(pose[:, 5] - pose[:, 6]) / 2 * np.hypot(*points.T).max()
        self.is_uniform = bool((uneven <= _UNSEEN * self.allowed).all())

    def wanted(self, kind: str) -> tuple[Floats, Floats]:
        """A timeline's values, and the weights of the error that is left for them."""
        columns = _COLUMNS[kind]
        if len(columns) == 2 and not (kind == "scale" and self.is_uniform):
            left = np.maximum(self.allowed - strays(self.pose, self.fitted, self.points), 0.01 * self.allowed)
            return self.pose[:, columns], _leverage(kind, self.fitted, self.points) / left[:, None]
        values, fitted, moves = self.pose[:, columns].mean(axis=1, keepdims=True), self.fitted.copy(), np.zeros(7)
        fitted[:, columns], moves[columns] = values, 1
        return values, 1 / leeway(self.pose, fitted, self.points, self.allowed, moves)[:, None]

    def with_run(self, kind: str, run: Run) -> Floats:
        fitted = self.fitted.copy()
        fitted[:, _COLUMNS[kind]] = run.at(self.times)
        return fitted

    def take(self, kind: str, run: Run) -> None:
        """A run strays most where it bends, so the timelines after it are given samples there."""
        times = np.union1d(self.times, run.corners().round(6).clip(self.times[0], self.times[-1]))
        if len(times) > len(self.times):
            place = np.interp(times, self.times, np.arange(len(self.times)))
            index = np.minimum(place.astype(int), len(self.times) - 2)
            table = np.column_stack([self.allowed, self.pose, self.fitted])
            table = table[index] + (table[index + 1] - table[index]) * (place - index)[:, None]
            self.times, self.allowed, self.pose, self.fitted = (
                times,
                *(table[:, part].copy() for part in (0, slice(1, 8), slice(8, 15))),
            )
        self.fitted = self.with_run(kind, run)

    def need(self, kind: str, style: Style) -> _Need:
        values, weights = self.wanted(kind)
        if (np.ptp(values, axis=0) * weights.max(axis=0)).max() <= _UNSEEN:
            return _Need(0, style)
        return _Need(len(thinned(self.times, values, weights, values.shape[1])) - 1, style)


def fit_bone(motions: Sequence[Motion], points: Floats, options: Export) -> list[Track]:
    """`points` are those in the bone's space that must keep within the error."""
    poses = [_pose(motion, bool(np.any(points[:, 0]))) for motion in motions]
    if any(np.ptp(pose[:, 4] * np.abs(pose[:, 5:]).min(axis=1).astype(bool)) > 0.5 for pose in poses):
        # Each axis turns by itself, so that a short one may swing round without the long one paying for it.
        for pose in poses:
            pose[:, 3:5] += pose[:, 2:3]
            pose[:, 2] = 0
    lives = [_Life(motion, pose, np.array(points, float)) for motion, pose in zip(motions, poses, strict=True)]
    needs = _timelines(lives, options, ["rotate", "shear", "scale", "translate"])
    keyings = {kind: Keying(kind, [motion[:2] for motion in motions], options) for kind in needs}
    for index, life in enumerate(lives):
        # The one with most to gain from more error goes last, and takes all that is left.
        left = {kind: own[index] for kind, own in needs.items()}
        for kind in sorted(left, key=lambda kind: left[kind].cost(2) - left[kind].cost()):
            own = left.pop(kind)
            run = _best_run(life, keyings[kind], own, list(left.values()))
            keyings[kind].track.runs.append((life.span, run))
            if left:
                life.take(kind, run)
    return [keying.track for keying in keyings.values()]


def moving_cost(motions: Sequence[Motion], options: Export) -> float:
    """About how many bytes the keys of a bone's place would take."""
    lives = [_Life(each, np.pad(each.origin, ((0, 0), (0, 5))), np.zeros((1, 2))) for each in motions]
    return sum(need.cost() for own in _timelines(lives, options, ["translate"]).values() for need in own)


def _timelines(lives: Sequence[_Life], options: Export, kinds: Sequence[str]) -> dict[str, list[_Need]]:
    """Those that a bone needs. Two axes have one each if that takes fewer bytes."""
    poses, found = np.vstack([life.pose for life in lives]), dict[str, list[_Need]]()

    def guessed(*tried: str) -> dict[str, list[_Need]]:
        used = (kind for kind in tried if np.abs(poses[:, _COLUMNS[kind]] - kind.startswith("scale")).max() > 1e-7)
        return {kind: [life.need(kind, style_of(kind, options)) for life in lives] for kind in used}

    def cost(needs: dict[str, list[_Need]]) -> float:
        keyed = [own for kind, own in needs.items() if np.ptp(poses[:, _COLUMNS[kind]], axis=0).max() > 1e-7]
        total = sum(need.cost() for own in keyed for need in own) + len(keyed) * (3 if options.binary else 14)
        bends = [sum(max(need.cost() - 2 * need.style.key_cost, 0) for need in own) for own in keyed]
        return total + (_APART * min(bends) if len(bends) > 1 else 0)

    for kind in kinds:
        choices = [guessed(kind)]
        is_one = kind == "rotate" or (kind == "scale" and all(life.is_uniform for life in lives))
        if options.spine_version != "3.8" and not is_one and choices[0]:
            choices.append(guessed(kind + "x", kind + "y"))
        found |= min(choices, key=cost)
    return found


def _best_run(life: _Life, keying: Keying, own: _Need, others: Sequence[_Need]) -> Run:
    """Tries ever less of the error that is left, and weighs each run's bytes against those that it leaves the `others`
    to take."""
    kind, (most, step, least) = keying.track.kind, _SHARES
    (values, weights), still = life.wanted(kind), resting(life.times, life.pose)
    if not others:
        return keying.fit(life.times, values, weights, still)

    def later(fitted: Floats) -> float:
        left = np.maximum(1 - strays(life.pose, fitted, life.points) / life.allowed, 0.01)
        strictness = float(np.mean(left**-_GROWTH))
        return sum(need.cost(strictness) for need in others)

    share = most if own.lines < 3 else min(most, 0.4 + own.lines / sum(need.lines for need in (own, *others)))
    best, lowest, floor = None, math.inf, later(life.fitted)
    while best is None or share >= least:
        run = keying.fit(life.times, values, weights / share, still)
        if run.cost + floor >= lowest:
            break
        fitted = life.with_run(kind, run)
        if (total := run.cost + later(fitted)) < lowest:
            best, lowest = run, total
        used = (fitted[:, _COLUMNS[kind][: values.shape[1]]] - values) * weights
        share = step * min(share, math.sqrt((used**2).sum(axis=1).max()))
    assert best
    return best
