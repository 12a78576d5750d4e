"""The particles that an animation bears so that it ends on the first frame of another.

They are that animation's past: what it would have shown in the time before its frame 0.
"""

import numpy as np

from app.arrays import Floats
from app.scene import affine
from app.scene.scene import Scene
from app.sim.display.particles import Particles
from app.sim.joins.mixing import ById, faded, moved
from app.sim.rows import INSTANT
from app.sim.seeking.journeys import Journeys, journeys
from app.sim.seeking.playback import Lives, Playback
from app.sim.seeking.run import Check


def eased(share: Floats) -> Floats:
    share = np.clip(share, 0, 1)
    return share * share * (3 - 2 * share)


class Incoming:
    """One system's. Its times are those of the animation that leads in, which ends at `end`."""

    def __init__(self, scene: Scene, playback: Playback) -> None:
        self._scene, self._playback, self.end = scene, playback, scene.duration
        system, run = playback.system, playback.run
        past = playback.lives(-self.end, 2 * INSTANT, system.linger)
        final = past.death > INSTANT
        self.has_past = bool((final & (past.birth < -INSTANT)).any())
        """Whether any particle of the first frame was born before it."""
        self.replaces_all = self.has_past and bool(run.sources or system.node.triggers)
        """A spark and the rocket that set it off must come from one run, so such systems show only the past."""
        past = past[final | (self.replaces_all & (past.birth >= -self.end - INSTANT))]
        self._lives = Lives(past.id, past.birth + self.end, past.death + self.end)
        self.needs = self.end - float(self._lives.birth.min(initial=self.end))
        """The shortest duration in which all of them could be born."""

    def lives(self) -> Lives:
        death = self._lives.death - self._playback.system.linger / self._playback.scene.base.speed
        return Lives(self._lives.id, self._lives.birth, np.where(death > self.end, np.inf, death))

    def journeys(self) -> Journeys:
        past, end = journeys(self._playback, -self.end, 0.0), self.end
        return past._replace(birth=past.birth + end, departure=past.departure + end, arrival=past.arrival + end)

    def particles(self, time: float, check: Check) -> Particles:
        lives = self._lives[(self._lives.birth <= time + INSTANT) & (self._lives.death > time - INSTANT)]
        if not len(lives):
            return Particles.none()
        # One that is too old to be born in this animation fades in. With `after`, time 0 has had its births already.
        first = INSTANT if self._scene.join and self._scene.join.after else -INSTANT
        opacity = np.where(lives.birth < first, eased(np.array(time / self.end)), 1.0)
        shown = faded(self._playback.particles(time - self.end, check, past=True), ById(lives.id, opacity, 0.0))
        return moved(shown, ById(lives.id, self._carried(lives, time), affine.IDENTITY))

    def _carried(self, lives: Lives, time: float) -> Floats:
        """From where the other animation's emitter leaves each particle to where this one's does.

        A particle that its emitter carries goes along with it. Any other starts there, and drifts to its place.
        """
        system = self._playback.system
        born = np.maximum(lives.birth, 0.0)
        times = np.full(len(lives), time) if system.node.space == "local" else born
        theirs = system.scene.main.matrices(system.id, times - self.end)
        change = affine.compose(self._scene.matrices(system.id, times), affine.inverse(theirs))
        change = np.where(np.abs(affine.determinant(theirs))[..., None, None] > 1e-12, change, affine.IDENTITY)
        left = 1 - eased((time - times) / np.maximum(self.end - times, INSTANT))
        return np.asarray(affine.IDENTITY + (change - affine.IDENTITY) * left[:, None, None])
