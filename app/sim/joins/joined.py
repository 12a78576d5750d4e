"""The particles of an animation with `after` or `into`.

A system shows up to three sets: those inherited from the animation before, its own, and those that come in for the
animation after. So that the end is exact, no inherited or own particle may outlive an animation with `into`. One that
the incoming set stands in for is left out, and any other fades away.
"""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from app.arrays import Flags, Floats
from app.fluid.fluids import Fluids
from app.resources.resources import Resources
from app.scene.scene import Scene
from app.sim.display.particles import Event, Particles
from app.sim.joins.incoming import Incoming, eased
from app.sim.joins.inherited import Inherited
from app.sim.joins.mixing import ById, faded, joined, marked
from app.sim.rows import BIRTH, INSTANT, KEY
from app.sim.seeking.journeys import Journeys, journeys
from app.sim.seeking.playback import Lives, Playback, never
from app.sim.seeking.run import Check, Run
from app.sim.simulation import Simulation

_OWN, _INHERITED = np.uint64(1 << 62), np.uint64(1 << 61)
_LAST_SHARE = 0.25
"""An own particle that would outlive the animation fades over this share of it."""


class JoinedSimulation(Simulation):
    """`before` and `next` play the animations whose first frames it starts and ends on."""

    def __init__(
        self, scene: Scene, resources: Resources, before: Simulation | None, next: Simulation | None,
        previous: Simulation | None = None, fluids: Fluids | None = None,
    ) -> None:  # fmt: skip
        self._before, self._next = before, next
        known = previous._inherited if isinstance(previous, JoinedSimulation) else None
        self._inherited: Inherited | None = Inherited(scene, before, known, fluids) if before else None
        self._inherited_mark = _INHERITED if next else np.uint64(0)
        self._found_incoming: dict[str, Incoming | None] = {}
        self._found_outliving: dict[Playback, Lives] = {}
        super().__init__(scene, resources, "whole", previous, fluids)

    def _fingerprint(self, node_id: str) -> object:
        return super()._fingerprint(node_id), self._inherited and self._inherited.playbacks[node_id].run

    def _new_run(self, node_id: str) -> Run:
        run = super()._new_run(node_id)
        if self._inherited and (taken := self._inherited.playbacks[node_id].run.inherited):
            run.system.spawner.born_already = taken.state[KEY, taken.state[BIRTH] >= -INSTANT]
        return run

    def _incoming(self, node_id: str) -> Incoming | None:
        if node_id not in self._found_incoming:
            playback = self._next.playbacks.get(node_id) if self._next and self.scene.plays(node_id) else None
            self._found_incoming[node_id] = Incoming(self.scene, playback) if playback else None
        return self._found_incoming[node_id]

    def _sets(self, node_id: str) -> Iterator[tuple[Playback, np.uint64]]:
        """The inherited and the own particles, each with the mark of its ids."""
        if self._inherited:
            yield self._inherited.playbacks[node_id], self._inherited_mark
        incoming = self._incoming(node_id)
        if not (incoming and incoming.replaces_all):
            yield self.playbacks[node_id], _OWN

    def _outliving(self, playback: Playback) -> Lives:
        if self._next is None:
            return Lives.merged()
        if playback not in self._found_outliving:
            lives = playback.lives(0.0, self.duration, playback.system.linger)
            self._found_outliving[playback] = lives[lives.death > self.duration + INSTANT]
        return self._found_outliving[playback]

    def _is_replaced(self, playback: Playback) -> bool:
        incoming = self._incoming(playback.system.id)
        return not playback.run.inherited and incoming is not None and incoming.has_past

    def _opacity(self, playback: Playback, time: float) -> ById:
        lives, end = self._outliving(playback), self.duration
        starts = np.maximum(lives.birth, 0.0 if playback.run.inherited else end * (1 - _LAST_SHARE))
        left = 1 - eased((time - starts) / np.maximum(end - starts, INSTANT))
        return ById(lives.id, left * (not self._is_replaced(playback)), 1.0)

    def _particles(self, node_id: str, time: float | Fraction, check: Check) -> Particles:
        incoming, seconds = self._incoming(node_id), float(time)
        if self._next and seconds >= self.duration - INSTANT:
            later = max(seconds - self.duration, 0.0) if seconds > self.duration + INSTANT else 0.0
            return self._next._particles(node_id, later, check) if incoming else Particles.none()
        if seconds <= 0:
            starts = self._before and seconds == 0 and node_id in self._before.playbacks
            first = self._before._particles(node_id, 0.0, check) if self._before and starts else Particles.none()
            return marked(first, self._inherited_mark)
        parts = [Particles.none()]
        for playback, mark in self._sets(node_id):
            particles = playback.particles(time, check)
            parts.append(marked(faded(particles, self._opacity(playback, seconds)) if self._next else particles, mark))
        return joined([*parts, incoming.particles(seconds, check)] if incoming else parts)

    def in_flight(self, node_id: str, time: float | Fraction) -> Flags:
        shown, flying = self._particles(node_id, time, never).id, [np.empty(0, np.uint64)]
        flying += [each.particles(time, never).id[each.in_flight(time)] ^ mark for each, mark in self._sets(node_id)]
        return np.isin(shown, np.concatenate(flying))

    def lives(self, node_id: str) -> Lives:
        if node_id not in self.playbacks:
            return Lives.merged()
        parts = [incoming.lives()] if (incoming := self._incoming(node_id)) else []
        for playback, mark in self._sets(node_id):
            lives = playback.lives(0.0, self.duration)
            if self._is_replaced(playback):
                lives = lives[~np.isin(lives.id, self._outliving(playback).id)]
            parts.append(
                Lives(lives.id ^ mark, lives.birth, np.minimum(lives.death, self.duration if self._next else np.inf))
            )
        return Lives.merged(*parts)

    def journeys(self, node_id: str) -> Journeys:
        sets = ((journeys(playback, 0.0, self.duration), mark) for playback, mark in self._sets(node_id))
        parts = [own._replace(id=own.id ^ mark) for own, mark in sets]
        return Journeys.merged([*parts, incoming.journeys()] if (incoming := self._incoming(node_id)) else parts)

    def life_spans(self, node_id: str, check: Check = never) -> Iterator[Floats]:
        lives = self.lives(node_id)
        yield np.stack([lives.birth, lives.death])

    def _whole_past(self, node_id: str) -> Playback | None:
        incoming = self._incoming(node_id)
        return self._next.playbacks[node_id] if self._next and incoming and incoming.replaces_all else None

    def _arrivals(self, node_id: str, check: Check) -> Iterator[Event]:
        for playback, _ in self._sets(node_id):
            yield from playback.arrivals(0.0, self.duration, check)
        if past := self._whole_past(node_id):
            yield from (
                Event(e.time + self.duration, e.name, e.node) for e in past.arrivals(-self.duration, 0.0, check)
            )

    def _collisions(self, node_id: str, collider: str | None) -> Iterator[Floats]:
        for playback, _ in self._sets(node_id):
            yield from playback.collisions(0.0, self.duration, collider, never)
        if past := self._whole_past(node_id):
            yield from (times + self.duration for times in past.collisions(-self.duration, 0.0, collider, never))

    @property
    def warnings(self) -> list[str]:
        return [*super().warnings, *(warning for node_id in self.playbacks for warning in self._too_short(node_id))]

    def _too_short(self, node_id: str) -> Iterator[str]:
        if self._next is None:
            return
        name, next_name = (each.scene.project.timeline.name for each in (self, self._next))
        start, incoming = f"{node_id}: the animation {name} is too short", self._incoming(node_id)
        if incoming and incoming.needs > self.duration + INSTANT:
            yield (
                f"{start} to bear all the particles that {next_name} starts with, so the oldest fade in; "
                f"it needs {np.ceil(incoming.needs * 100 - 1e-6) / 100:g} s"
            )
        elif any(len(self._outliving(each)) and not self._is_replaced(each) for each, _ in self._sets(node_id)):
            yield f"{start} for its particles to finish before {next_name} starts, so they fade out"
        late = self.scene.start(node_id) > self.duration + INSTANT
        if (late or not incoming) and len(self._next.particles(0.0, only=(node_id,)).get(node_id, ())):
            if incoming:
                yield f"{node_id}: its particles appear at once when {next_name} starts; {name} ends before its offset"
            else:
                yield f"{node_id}: its particles appear at once when {next_name} starts; add {name} to its plays_in"
