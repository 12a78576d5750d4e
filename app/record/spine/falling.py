"""A bone that falls. Seen from it, every particle under the same steady pull flies straight, whenever it was born.

So one parabola stands for all of theirs, and each life needs two keys and no curve.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from app.arrays import Floats
from app.record.spans import Span
from app.record.spine.fitting import resting
from app.record.spine.model import Bone
from app.record.spine.poses import Motion, fit_bone, moving_cost, upright
from app.record.spine.timelines import Track
from project_schema.exports import Export

_SHARE = 0.1
"""Of the error: how far the falling bone's keys may stray from its parabola."""
_STRIDE = 1 / 15
"""In seconds: the pull is measured between places this far apart."""
_FURTHEST = 20_000
"""In pixels. Further away, 32-bit floats would spend too much of the error."""
_TRIALS = 12
"""The most bones that are fitted both ways."""
_BONE_COST = 60
_WORTH = 2
"""It must save this many times its own bytes, since a game pays for a bone in every frame."""


class Fall(NamedTuple):
    tracks: list[Track]
    motions: dict[Bone, list[Motion]]
    """Of the bones that gain by it, as it sees them."""


def shared_fall(bones: Mapping[Bone, Sequence[Motion]], options: Export) -> Fall | None:
    """None unless it saves bytes."""
    motions = [motion for own in bones.values() for motion in own]
    pull, lengths = _pull(motions), dict[Span, float]()
    for motion in motions:
        lengths[motion.span] = max(lengths.get(motion.span, 0), motion.times[-1])
    if not pull.any() or np.hypot(*pull) * max(lengths.values()) ** 2 / 8 > _FURTHEST:
        return None

    def place(span: Span, times: Floats) -> Floats:
        """It is thrown so that it ends where it began."""
        return np.asarray(pull / 2 * (times * (times - lengths[span]))[:, None])

    error, gains, found = _SHARE * options.position_error, {}, {}
    for bone, own in bones.items():
        # What lies still would creep, if two sets of keys had to cancel.
        if not any(resting(each.times, each.origin).any() or each.allowed.min() < 3 * error for each in own):
            seen = [
                each._replace(origin=each.origin - place(each.span, each.times), allowed=each.allowed - error)
                for each in own
            ]
            if (gain := moving_cost(own, options) - moving_cost(seen, options)) > 0:
                gains[bone], found[bone] = gain, seen
    if not found:
        return None
    # Those gains are guesses, so a few bones are really fitted both ways.
    tried = list(found)[:: -(-len(found) // _TRIALS)]
    real = sum(
        _cost(_moves(bones[bone], options), options) - _cost(_moves(found[bone], options), options) for bone in tried
    )
    saved = real * sum(gains.values()) / sum(gains[bone] for bone in tried)
    throws = []
    for span, length in lengths.items():
        times = np.append(np.arange(0, length - 1e-3, 0.002).round(3), length)
        throws.append(upright(span, times, place(span, times), 0.9 * error))
    tracks = _moves(throws, options)
    return Fall(tracks, found) if saved > _WORTH * (_BONE_COST + _cost(tracks, options)) else None


def _moves(motions: Sequence[Motion], options: Export) -> list[Track]:
    """The keys of a bone's place alone."""
    return fit_bone([upright(*each[:3], each.allowed) for each in motions], np.zeros((1, 2)), options)


def _cost(tracks: Sequence[Track], options: Export) -> int:
    return sum(track.cost(options.binary) for track in tracks)


def _pull(motions: Iterable[Motion]) -> Floats:
    """The usual acceleration. A median takes no notice of bounces."""
    bends = []
    for motion in motions:
        times = np.arange(motion.times[0], motion.times[-1], _STRIDE)
        places = np.column_stack([np.interp(times, motion.times, axis) for axis in motion.origin.T])
        bends.append(np.diff(places, 2, axis=0) / _STRIDE**2)
    found = np.vstack(bends)
    return np.median(found, axis=0).round() if len(found) else np.zeros(2)
