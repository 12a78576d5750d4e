"""The rigs of a scene: where each is in its animation, and where its bones are."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from app.arrays import Floats
from app.scene import affine
from app.skeleton.building.animations import Event
from app.skeleton.model import Model
from app.skeleton.player import Player
from app.skeleton.posing.pose import Poses
from project_schema.node import Follow
from project_schema.skeleton import Skeleton

_SETTLING = 5.0
"""The seconds for which springs have swung before a loop's first frame."""
_MOST_LAPS = 10_000
shared_player = lru_cache(maxsize=64)(Player)
"""Keeps the steps of springs across edits."""


class Pace(NamedTuple):
    """What a rig needs to know of its scene's time. The fields are those of `Scene`."""

    animation: str | None
    step: float
    period: float | None
    rhythm: float | None
    snap_rate: Callable[[float], float]
    cyclic_time: Callable[[Any, Any], Any]


class PlayedRig:
    """Times are on the node's own clock, within the loop's period."""

    def __init__(self, node: Skeleton, model: Model, pace: Pace) -> None:
        self.node, self.model, self.rig, self._pace = node, model, model.rig, pace
        animation = self.rig.animation_for(node.animation, pace.animation)
        self.length = self.rig.duration(animation)
        self._cycles = node.loop and pace.rhythm is not None and self.length > 0
        """Whether it has always been running, at a speed that fits the loop."""
        self.speed = pace.snap_rate(node.speed / self.length) * self.length if self._cycles else node.speed
        rhythm = pace.rhythm or 1.0
        self._lead = math.ceil(_SETTLING / rhythm) * rhythm if self._cycles else 0.0
        phase = -node.start * self.speed % self.length if self._cycles else -node.start * self.speed
        skin = self.rig.skins.get(node.skin, -1)
        self.player = shared_player(self.rig, animation, skin, node.loop, self.speed, pace.step, phase)

    def since_start(self, times: Any) -> Floats:
        """Times as its player takes them."""
        times = np.atleast_1d(np.asarray(times, np.float64))
        if self._cycles and self._pace.period is None:
            times = self._pace.cyclic_time(times, self.speed / self.length) % self._pace.rhythm
        return np.asarray(np.maximum(times + self._lead, 0.0))

    def poses(self, times: Any, *, slots: bool = True) -> Poses:
        """In the node's space."""
        poses = self.player.poses(self.since_start(times), slots=slots)
        poses.points[...] *= self.node.unit_size
        poses.world[...] *= self.node.unit_size
        return poses

    def carrying(self, follow: Follow, times: Any) -> Floats:
        """From the space of a follower's position to the rig's."""
        if (bone := self.rig.bones.get(follow.bone, -1)) < 0:
            return affine.IDENTITY
        matrices = self.player.bone(bone, self.since_start(times).ravel()).reshape(*np.shape(times), 2, 3)
        matrices[..., 2] *= self.node.unit_size
        return matrices if follow.orient else matrices * (0, 0, 1) + affine.IDENTITY

    def events(self, first: float, end: float) -> Iterator[Event]:
        """Those from one time up to another. In a loop the end is left out, since it is the next lap's start."""
        if self.player.animation < 0 or self.speed == 0:
            return
        offset, speed = self.player.phase, self.speed
        if self._cycles and self._pace.period is None:
            start, stop = self._pace.cyclic_time(np.array([first, end]), speed / self.length)
            speed = speed * (stop - start) / (end - first)
            offset += start * self.speed - first * speed
        laps = range(1)
        if self.node.loop and self.length > 0:
            low, high = (math.floor((time * speed + offset) / self.length) for time in (first, end))
            low = low - 1 if self._cycles else max(low - 1, 0)
            laps = range(low, min(high + 2, low + _MOST_LAPS))
        last = end - 1e-6 if self._pace.period else end + 1e-6
        for lap in laps if speed else ():
            for event in self.rig.events[self.player.animation]:
                if first - 1e-6 <= (time := (event.time + lap * self.length - offset) / speed) < last:
                    yield Event(min(max(round(time, 6), first), end), event.name)


class Anchor(NamedTuple):
    """In place of the camera: the scene as a bone fixed to a rig's root sees it. That rig shows only as a mask."""

    node: str
    place: tuple[float, float]
    scale: float

    def matrix(self, played: PlayedRig, times: Any) -> Floats:
        """From that bone's space to the rig's."""
        root = played.carrying(Follow(bone=played.rig.bones.all[0]), times).copy()
        root[..., :2] *= played.node.unit_size
        return affine.compose(root, affine.pose(*self.place, 0.0, self.scale, self.scale))
