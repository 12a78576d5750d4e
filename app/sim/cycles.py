"""When an emitter is switched on: its start, and its cycles of emitting and sleeping."""

import math
from typing import Any

import numpy as np
from msgspec.structs import replace

from app.scene.integral import Clock
from app.scene.scene import Scene
from app.sim.rows import INSTANT
from project_schema.system import ParticleSystem

SHORTEST_CYCLE = 0.001


class Cycles:
    """Keyed timings are read once, as emission starts. In a loop the cycle is stretched to divide the period."""

    def __init__(self, scene: Scene, node: ParticleSystem, clock: Clock) -> None:
        self._clock = clock
        self.start = _start(scene, node)
        emission = scene.node_at(node.id, self.start).emission
        # A joined animation starts empty, or with the particles of another.
        self.emission = emission = replace(emission, prewarm=0.0) if scene.join else emission
        self.active: float = math.inf if emission.duration is None else emission.duration
        """How long it emits in each cycle."""
        self.length: float = max(self.active + emission.sleep, SHORTEST_CYCLE) if emission.repeat else math.inf
        self.origin = float(clock.own(self.start)) - emission.prewarm
        """The own time at which the first cycle begins."""
        self.period = max(clock.per_period, INSTANT) if scene.period else None
        """The loop's period in own time, if there is a loop."""
        if self.period is None:
            self.first_time = float(clock.scene(self.origin)) if emission.prewarm else self.start
            self.first_step = scene.steps.floor(min(self.first_time, 0.0))
        else:
            self.length = self.period / max(round(self.period / self.length), 1)
            self.first_time, self.first_step = 0.0, 0

    def cycle_and_age(self, times: Any) -> tuple[Any, Any]:
        """Which cycle each scene time is in, and the own time since that began."""
        elapsed = self._clock.own(times) - self.origin
        elapsed = np.maximum(elapsed, 0) if self.period is None else np.mod(elapsed + INSTANT, self.period) - INSTANT
        if math.isinf(self.length):
            return np.zeros_like(elapsed), elapsed
        cycle = np.floor((elapsed + 2 * INSTANT) / self.length)
        return cycle, np.maximum(elapsed - cycle * self.length, 0)


def _start(scene: Scene, node: ParticleSystem) -> float:
    """A keyed start is the first step whose time has reached the start's value at that step."""
    tracks = scene.tracks_under(node.id, "emission.start")
    if not tracks:
        return node.emission.start
    last = min(tracks[0].times[-1], scene.duration)
    times = np.arange(scene.steps.floor(last) + 2) * scene.steps.seconds
    starts = tracks[0].channels(times)[0]
    passed = times >= starts - INSTANT
    return float(times[passed][0] if passed.any() else starts[-1])
