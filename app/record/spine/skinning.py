"""A trail as a weighted mesh: bones on as few of its columns as keep every vertex within the error."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from app.arrays import Floats
from app.record.spine.poses import Motion
from app.record.spine.sampling import Lifespan

_SKINNING_SHARE = 0.6
"""Of the allowed error. The bones' keys get what is left at each time."""
_MOST_LEVERAGE = 2.0
"""The largest sum of a vertex's weights, whatever their signs."""
_MOST_ROWS = 600


class Influence(NamedTuple):
    """A column's share of a bone, and where its middle and its upper vertex are in that bone's space."""

    column: int
    weight: float
    x: float
    y: float


class Skin(NamedTuple):
    influences: list[list[Influence]]
    """For each column, from the tail."""
    bones: dict[int, tuple[list[Motion], Floats]]
    """By the column that each is on: its motions, and its points that must keep within their error."""


def skin(lifespans: Sequence[Lifespan], body_error: float, head_error: float) -> Skin:
    """A bone's origin is the middle of its column, and its y axis runs to the upper vertex."""
    allowed = max(body_error, head_error)
    edges = np.concatenate([life.values[:, :-4] for life in lifespans]).copy().view(complex)
    upper, lower = edges.reshape(len(edges), 2, -1).transpose(1, 2, 0)
    middles, sides = (upper + lower) / 2, (upper - lower) / 2
    widths = np.maximum(np.abs(sides).max(axis=1).round(1), 0.1)
    # A round head is one more column, straight ahead of the last. The last bone's x axis reaches it.
    ahead = middles[-1] - middles[-2]
    has_cap = len(sides) > 2 and np.allclose(sides[-1], sides[-2])
    has_cap = has_cap and np.abs((ahead * sides[-1].conj()).real).max() < 1e-3 * widths[-1]
    head = len(sides) - 1 - int(has_cap)
    influences, strays = _weights(middles[: head + 1], sides[: head + 1], widths, allowed * _SKINNING_SHARE)
    if has_cap:
        influences.append([Influence(head, 1.0, widths[head], widths[head])])
    cuts = np.cumsum([len(life.times) for life in lifespans])[:-1]
    bones = {}
    for column in sorted({each.column for listed in influences for each in listed}):
        users = [index for index, listed in enumerate(influences) if any(each.column == column for each in listed)]
        shares = [(allowed - strays[min(user, head)]) / sum(abs(e.weight) for e in influences[user]) for user in users]
        reach = np.abs([each[2:] for user in users for each in influences[user] if each.column == column]).max(axis=0)
        shares += [np.full(len(ahead), head_error)] * (column == head)
        x_axis = ahead / widths[head] if has_cap and column == head else np.zeros_like(ahead)
        vectors = (middles[column], x_axis, sides[column] / widths[column])
        pairs = [np.split(np.column_stack([vector.real, vector.imag]), cuts) for vector in vectors]
        lives = zip(lifespans, *pairs, np.split(np.min(shares, axis=0), cuts), strict=True)
        motions = [Motion(life.span, life.times, *rest) for life, *rest in lives]
        bones[column] = motions, reach * np.array([[0, 1], [0, -1], [1, 1], [1, -1]])
    return Skin(influences, bones)


def _weights(middles: Floats, sides: Floats, widths: Floats, allowed: float) -> tuple[list[list[Influence]], Floats]:
    """Starts with a bone on every column, and takes away each that the others can stand in for."""
    count = len(middles)
    found = {column: ([Influence(column, 1.0, 0.0, widths[column])], 0 * middles[0].real) for column in range(count)}
    known: dict[tuple[int, ...], tuple[list[Influence], Floats]] = {}

    def blended(column: int, bones: list[int]) -> tuple[list[Influence], Floats]:
        first = max(min(bisect_left(bones, column) - 2, len(bones) - 4), 0)
        near = bones[first : first + 4]
        if (key := (column, *near)) not in known:
            known[key] = _blend(column, near, middles, sides, widths)
        return known[key]

    bones = list(range(count))
    # Every second column goes first, then every fourth, so that those that stay are evenly spread.
    for column in sorted(range(1, count - 1), key=lambda column: column & -column):
        rest = [bone for bone in bones if bone != column]
        users = [user for user, (listed, _) in found.items() if any(each.column == column for each in listed)]
        tried = {user: blended(user, rest) for user in users}
        if all(strays.max() <= allowed for _, strays in tried.values()):
            bones, found = rest, found | tried
    return [listed for listed, _ in found.values()], np.array([strays for _, strays in found.values()])


def _mixed(weights: Floats, rows: Floats) -> Floats:
    """Not with `@`, which would wake BLAS's threads for this little."""
    return np.asarray((weights[:, None] * rows).sum(axis=0))


def _blend(
    column: int, near: list[int], middles: Floats, sides: Floats, widths: Floats
) -> tuple[list[Influence], Floats]:
    """The weights that best give a column from some bones, and how far it then strays at each sample."""

    def solved(known: Floats, wanted: Floats) -> Floats:
        a, b = (
            np.ascontiguousarray(each[..., :: 1 + len(wanted) // _MOST_ROWS]).view(float) for each in (known, wanted)
        )
        # A little damping keeps weights from growing where bones move alike.
        shares: Floats = np.linalg.solve(a @ a.T + 1e-3 * len(b) * np.eye(len(a)), a @ b)
        return shares

    weights = solved(middles[near[1:]] - middles[near[0]], middles[column] - middles[near[0]]).round(4)
    weights = np.append(1 - weights.sum(), weights).round(4)
    used = weights != 0
    bones, weights = np.array(near)[used], weights[used]
    units = sides[bones] / widths[bones, None]
    rest = sides[column] - _mixed(widths[column] * weights, units)
    heights = (widths[column] + solved(weights[:, None] * units, rest)).round(2)
    middle, side = _mixed(weights, middles[bones]) - middles[column], _mixed(weights * heights, units) - sides[column]
    strays = np.maximum(np.abs(middle + side), np.abs(middle - side))
    if np.abs(weights).sum() > _MOST_LEVERAGE:
        strays += np.inf
    listed = zip(bones.tolist(), weights.tolist(), heights.tolist(), strict=True)
    return [Influence(bone, weight, 0.0, height) for bone, weight, height in listed], strays
