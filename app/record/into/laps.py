"""Which stretch of the effect's time goes into which of the rig's animations."""

import math
from typing import NamedTuple

from app.scene.rigs import PlayedRig
from app.scene.scene import Scene

_SAME = 2e-3
"""Seconds. Spine rounds its key times."""


class Lap(NamedTuple):
    start: float
    end: float
    first_key: float
    """The time in the rig's animation at `start`."""
    rate: float
    """Seconds of the rig's animation for each of the effect's."""
    length: float
    """Of the rig's animation, as it was."""

    def key_time(self, since_start: float) -> float:
        return self.first_key + since_start * self.rate


def lap_of(scene: Scene, played: PlayedRig) -> Lap:
    """A rig that loops takes one lap. One that does not takes all that is left of the timeline."""
    seen, length = scene.seen_by(played.node.id), played.length
    rate = played.speed * seen.base.speed
    if rate <= 0 or length <= 0:
        return Lap(0.0, scene.duration, 0.0, 1.0, length)
    at_zero = played.player.phase + seen.base.local(0.0) * played.speed
    if played.node.loop and (at_zero > 0 or scene.rhythm):
        behind = (_SAME - at_zero) % length - _SAME
        # Outside a loop there may be no whole lap left, and then the rest of the first has to do.
        whole = scene.period or behind + length <= scene.duration * rate + _SAME
        at_zero = -max(behind, 0.0) if whole else at_zero % length
    start, first_key = max(-at_zero / rate, 0.0), max(at_zero, 0.0)
    end = start + (length - first_key) / rate
    if not played.node.loop and not (scene.duration < end + _SAME / rate and scene.duration > end):
        end = scene.duration
    return Lap(start, end if scene.period and played.node.loop else min(end, scene.duration), first_key, rate, length)


def lap_warning(scene: Scene, played: PlayedRig, lap: Lap, name: str) -> str:
    last, own = lap.key_time(lap.end - lap.start), f"{lap.length / lap.rate:.4g}"
    if played.node.loop and lap.length > 0 and not (scene.period and math.isclose(lap.end - lap.start, scene.period)):
        return f"{name} takes only one lap of the effect; for no seam, make the timeline a loop of {own} s"
    if last > lap.length + _SAME and lap.length > 0:
        return f"{name} now lasts {last:.4g} s, so that the effect can end; a timeline of {own} s keeps its length"
    return ""
