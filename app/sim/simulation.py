"""All the particle systems of a scene, at any time."""

from collections.abc import Callable, Collection, Iterator
from fractions import Fraction
from functools import cached_property, partial
from graphlib import TopologicalSorter
from math import ceil, inf

import numpy as np

from app.arrays import Flags, Floats
from app.errors import Cancelled, EmberstageError
from app.fluid.fluids import Fluids
from app.fluid.played import Played
from app.kernels.threads import in_turn
from app.resources.resources import Resources
from app.scene.scene import Scene
from app.sim.behaviours.flight import attractors_of
from app.sim.compiled import CompiledSystem
from app.sim.dependencies import alike_until, fingerprint, same_births, systems, triggers_of
from app.sim.display.particles import Event, Particles
from app.sim.rig_events import rig_events
from app.sim.rows import INSTANT
from app.sim.seeking.journeys import Journeys, journeys
from app.sim.seeking.playback import Lives, Part, Playback, never
from app.sim.seeking.run import UNENDING, Check, Run, TriggerSource
from project_schema.codec.reactions import source_systems
from project_schema.cues import Cue
from project_schema.forces import Timed
from project_schema.system import ParticleSystem
from project_schema.values import MAX_SECONDS

__all__ = ["Lives", "OnDemand", "Part", "Simulation"]


class Simulation:
    """For one thread at a time. It takes over from `previous` each system that an edit cannot have affected."""

    def __init__(
        self, scene: Scene, resources: Resources, part: Part = "whole", previous: "Simulation | None" = None,
        fluids: Fluids | None = None,
    ) -> None:  # fmt: skip
        if part != "whole" and scene.period is None:
            raise EmberstageError(f"only a loop has an {part}: switch on timeline.loop")
        self.scene, self.resources, self.part = scene, resources, part
        self._fluids = fluids
        self._fingerprints = {node.id: self._fingerprint(node.id) for node in systems(scene)}
        self._system_ids = [node.id for node in scene.nodes.values() if isinstance(node, ParticleSystem)]
        self._loops: dict[str, Run] = {}
        self._resumed: dict[str, float] = {}
        self._runs: dict[str, Run] = {} if part == "outro" else self._loops
        parents = {
            node_id: [parent.id for parent, _, _ in triggers_of(scene, node_id)] for node_id in self._fingerprints
        }
        for node_id in TopologicalSorter(parents).static_order():
            loop = self._loops[node_id] = self._kept(previous, node_id, parents[node_id]) or self._new_run(node_id)
            if previous and (old := previous._loops.get(node_id)) and old is not loop:
                self._resume(loop, old)
            if part == "outro":
                self._runs[node_id] = Run(loop.system, self._sources(node_id, self._runs), loop)
            loop.share = self._runs[node_id].share = 1 / len(parents)
        self.playbacks = {node_id: Playback(run, part) for node_id, run in self._runs.items()}
        """The systems that are switched on."""

    def _fingerprint(self, node_id: str) -> object:
        return fingerprint(self.scene, node_id)

    def _sources(self, node_id: str, runs: dict[str, Run]) -> list[TriggerSource]:
        return [
            TriggerSource(runs[parent.id], index, trigger)
            for parent, index, trigger in triggers_of(self.scene, node_id)
            if self.scene.plays(node_id)
        ]

    def _fluid_of(self, node_id: str) -> Played | None:
        modifiers, fluids = self.scene.node_at(node_id, 0.0).modifiers, self._fluids
        drifts = fluids and modifiers.enabled and modifiers.drift and modifiers.drift.enabled
        return (fluids.loop or fluids).played.get(modifiers.drift.fluid) if fluids and drifts else None

    def _new_run(self, node_id: str) -> Run:
        system = CompiledSystem(self.scene.seen_by(node_id), self.resources, node_id, self._fluid_of(node_id))
        system.variables.check()
        if self.scene.period is not None and system.node.particle.endless and not system.can_die:
            system.warn(UNENDING)
        return Run(system, self._sources(node_id, self._loops))

    def _kept(self, previous: "Simulation | None", node_id: str, parents: list[str]) -> Run | None:
        if previous is None or previous._fingerprints.get(node_id) != self._fingerprints[node_id]:
            return None
        run = previous._loops[node_id]
        same = all(self._loops[parent] is previous._loops[parent] for parent in parents)
        return run if same and self._is_fresh(run) and run.system.fluid is self._fluid_of(node_id) else None

    def _is_fresh(self, run: Run) -> bool:
        """Whether the assets that it has read are still the same."""
        assets, resources = run.system.assets, self.resources
        return run.system.resources is resources and all(
            getattr(resources, call[0])(*call[1:]) is old for call, old in assets.items()
        )

    def _resume(self, run: Run, old: Run) -> None:
        """Take over births after an edit of forces, and after one of keys all that comes before the first of them."""
        system = run.system
        if old.glimpsed_births and self._is_fresh(old) and same_births(old.system.scene, system.scene, system.id):
            run.glimpsed_births = old.glimpsed_births
        if not (old.has_played and system.scene.tracks) or system.fluid or old.system.fluid or not self._is_fresh(old):
            return
        until = alike_until(old.system.scene, system.scene, system.id)
        for source, old_source in zip(run.sources, old.sources, strict=False):
            if source.run is not old_source.run:
                in_step = source.run.system.scene is system.scene and not source.trigger.whole
                until = min(until, self._resumed.get(source.run.system.id, -inf) if in_step else -inf)
        # What is read once, as emission starts, holds for the time before that too.
        if until > system.cycles.start and system.layout == old.system.layout:
            self._resumed[system.id] = until
            run.resume(old, min(until, MAX_SECONDS))

    @property
    def warnings(self) -> list[str]:
        return [warning for run in self._runs.values() for warning in run.system.warnings]

    # Particles

    def particles(
        self, time: float | Fraction, cancelled: Callable[[], bool] | None = None, only: Collection[str] | None = None,
        *, held: bool = False,
    ) -> dict[str, Particles]:  # fmt: skip
        """Every system by id, or `only` some, in file order. One that is switched off has no particles.

        With `held` they are only to be drawn, so those on a GPU may stay there, and a draft's may be coarse.
        """

        def check() -> None:
            if cancelled and cancelled():
                raise Cancelled

        playbacks = self.playbacks
        names = self._system_ids if only is None else [name for name in self._system_ids if name in only]

        def of(name: str) -> Particles:
            quick = playbacks[name].held(time, check) if held else None
            return self._particles(name, time, check) if quick is None else quick

        # Catching up, and large tables, are mostly kernels. They free the GIL, and so gain from threads.
        busy = [name for name in names if name in playbacks and playbacks[name].is_worth_a_thread] if names[1:] else []
        done = dict(zip(busy, in_turn([partial(of, name) for name in busy]), strict=True)) if len(busy) > 1 else {}
        return {
            name: done[name] if name in done else of(name) if name in playbacks else Particles.none() for name in names
        }

    def _particles(self, node_id: str, time: float | Fraction, check: Check) -> Particles:
        return self.playbacks[node_id].particles(time, check)

    def systems_with_flights(self) -> list[str]:
        """The systems that a timed attractor acts on."""
        return [
            node_id
            for node_id, run in self._runs.items()
            if any(isinstance(attractor.approach, Timed) for attractor in attractors_of(run.system))
        ]

    def in_flight(self, node_id: str, time: float | Fraction) -> Flags:
        """For each of a system's live particles, whether it is flying to a timed attractor."""
        return self.playbacks[node_id].in_flight(time)

    def capped(self, time: float | Fraction) -> list[str]:
        """The systems whose caps have lately turned births away."""
        return [node_id for node_id, playback in self.playbacks.items() if playback.capped(time)]

    def trajectories(self, node_id: str, time: float | Fraction) -> list[Floats]:
        """The whole paths, as K × 2 points, of some of the particles that are alive at a time."""
        return self.playbacks[node_id].trajectories(time) if node_id in self.playbacks else []

    # The whole of what is played

    @cached_property
    def duration(self) -> float:
        """The timeline's length. An intro lasts whole periods, until it is steady, and an outro until all are dead."""
        if self.part == "intro":
            return self.scene.duration * max((each.intro_periods() for each in self.playbacks.values()), default=1)
        if self.part == "outro":
            ends = {node_id: playback.outro_end() for node_id, playback in self.playbacks.items()}
            return max(self.scene.steps.seconds, *ends.values(), self._fluids.end(ends) if self._fluids else 0.0)
        return self.scene.duration

    def events(self, check: Check = never) -> list[Event]:
        """Arrivals and markers within the part, in time order."""
        events = [*self.markers(), *(event for node_id in self._runs for event in self._arrivals(node_id, check))]
        return sorted((e for e in events if 0 <= e.time <= self.duration + INSTANT), key=lambda event: event.time)

    def markers(self) -> list[Event]:
        duration, period = self.duration, self.scene.period
        starts = [passed * period for passed in range(ceil(duration / period - INSTANT))] if period else [0.0]
        markers = [Event(m.time, m.name) for m in self.scene.project.timeline.markers]
        markers += rig_events(self.scene, self.scene.nodes)
        markers = [m for m in markers if m.time <= (period or duration) and self.part != "outro"]
        return [Event(start + m.time, m.name, m.node) for start in starts for m in markers]

    def _arrivals(self, node_id: str, check: Check) -> Iterator[Event]:
        return self.playbacks[node_id].arrivals(0.0, self.duration, check)

    def _collisions(self, node_id: str, collider: str | None) -> Iterator[Floats]:
        return self.playbacks[node_id].collisions(0.0, self.duration, collider, never)

    def lives(self, node_id: str) -> Lives:
        """Every life that the part shows, in birth order. In a loop an id can have one on each side of the seam."""
        return self.playbacks[node_id].lives(0.0, self.duration) if node_id in self.playbacks else Lives.merged()

    def journeys(self, node_id: str) -> Journeys:
        """Of a system that is switched on."""
        return journeys(self.playbacks[node_id], 0.0, self.duration)

    def life_spans(self, node_id: str, check: Check = never) -> Iterator[Floats]:
        """The births and deaths of `lives` as 2 × N arrays, a block at a time, so that they need not all be held."""
        if node_id in self.playbacks:
            for lives in self.playbacks[node_id].lives_by_block(0.0, self.duration, 0.0, check):
                yield np.stack([lives.birth, lives.death])

    def trigger_times(self, node_id: str, check: Check = never) -> Iterator[tuple[str, Floats]]:
        """The events in other systems that give births in this one: a trigger's `when`, and some of its times."""
        for source in self._runs[node_id].sources if node_id in self._runs else ():
            for times in self.playbacks[source.run.system.id].trigger_times(source.index, self.duration, check):
                yield source.trigger.when, times

    def cue_times(self, cue: Cue) -> Floats:
        """When a cue's events happen, in order. In a loop they are those of one period."""
        found: list[Floats] = [np.empty(0)]
        if cue.when == "marker":
            markers = (e for e in self.markers() if cue.name in (None, e.name) and cue.node in (None, e.node))
            found.append(np.array([marker.time for marker in markers]))
        for node_id in filter(self.playbacks.__contains__, source_systems(self.scene.nodes, cue)):
            place = None if cue.node == node_id else cue.node
            if cue.when == "arrival":
                found.append(np.array([e.time for e in self._arrivals(node_id, never) if place in (None, e.node)]))
            elif cue.when == "collision":
                found += self._collisions(node_id, place)
            else:
                found.append(getattr(self.lives(node_id), cue.when))
        times, period = np.concatenate(found), self.scene.period
        times = times[(times >= -INSTANT) & (times <= self.duration + INSTANT)]
        if period and cue.when != "marker":
            # An event on the seam counts once. A birth there belongs to the new period, and any other to the old.
            times = times[times < period - INSTANT if cue.when == "birth" else times > INSTANT]
        return np.sort(np.where(times > (period or np.inf) - INSTANT, 0.0, times))


class OnDemand(dict[str, Particles]):
    """Works out a system's particles only if they are drawn."""

    def __init__(self, simulation: Simulation, time: float | Fraction) -> None:
        self._simulation, self._time = simulation, time

    def __missing__(self, node: str) -> Particles:
        return self._simulation.particles(self._time, only=(node,))[node]
