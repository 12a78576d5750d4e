"""All the particle systems of a scene, at any time."""

import math
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from graphlib import TopologicalSorter
from typing import Literal, TypeAlias

import numpy as np

from app.arrays import Flags, Floats, Keys
from app.errors import Cancelled, EmberstageError
from app.fluid.fluids import Fluids, Played
from app.kernels.threads import together
from app.resources.resources import Resources
from app.scene.scene import Scene
from app.sim.behaviours.flight import attractors_of
from app.sim.compiled import CompiledSystem
from app.sim.dependencies import fingerprint, systems, triggers_of
from app.sim.display.gather import display, ids, in_flight
from app.sim.display.particles import Event, Particles
from app.sim.particle_set import ParticleSet
from app.sim.rows import BIRTH, END, INSTANT
from app.sim.seeking.block import BlockPlayer
from app.sim.seeking.run import BLOCK, PATIENCE, UNENDING, Check, Run, TriggerSource
from app.sim.seeking.trajectories import trajectories
from project_schema.forces import Timed
from project_schema.system import ParticleSystem

Part: TypeAlias = Literal["whole", "intro", "outro"]
LATEST = 100_000
"""The last second that can be asked for, unless the scene loops."""


@dataclass(frozen=True)
class Lives:
    """Exact scene times within the part. A birth may be before it, and a death after it is infinite."""

    id: Keys
    birth: Floats
    death: Floats


def _never() -> None:
    pass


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
        self._fingerprints = {node.id: fingerprint(scene, node.id) for node in systems(scene)}
        self._system_ids = [node.id for node in scene.nodes.values() if isinstance(node, ParticleSystem)]
        self._loops: dict[str, Run] = {}
        self._runs: dict[str, Run] = {} if part == "outro" else self._loops
        parents = {
            node_id: [parent.id for parent, _, _ in triggers_of(scene, node_id)] for node_id in self._fingerprints
        }
        for node_id in TopologicalSorter(parents).static_order():
            loop = self._loops[node_id] = self._kept(previous, node_id, parents[node_id]) or self._new_run(node_id)
            if part == "outro":
                self._runs[node_id] = Run(loop.system, self._sources(node_id, self._runs), loop)
            loop.share = self._runs[node_id].share = 1 / len(parents)

    def _sources(self, node_id: str, runs: dict[str, Run]) -> list[TriggerSource]:
        return [
            TriggerSource(runs[parent.id], index, trigger)
            for parent, index, trigger in triggers_of(self.scene, node_id)
        ]

    def _fluid_of(self, node_id: str) -> Played | None:
        modifiers, fluids = self.scene.node_at(node_id, 0.0).modifiers, self._fluids
        drifts = fluids and modifiers.enabled and modifiers.drift and modifiers.drift.enabled
        return (fluids.loop or fluids).played.get(modifiers.drift.fluid) if fluids and drifts else None

    def _new_run(self, node_id: str) -> Run:
        system = CompiledSystem(self.scene, self.resources, node_id, self._fluid_of(node_id))
        system.variables.check()
        if self.scene.period is not None and system.node.particle.endless and not system.can_die:
            system.warn(UNENDING)
        return Run(system, self._sources(node_id, self._loops))

    def _kept(self, previous: "Simulation | None", node_id: str, parents: list[str]) -> Run | None:
        if previous is None or previous._fingerprints.get(node_id) != self._fingerprints[node_id]:
            return None
        run = previous._loops[node_id]
        same = run.system.resources is self.resources and all(
            self._loops[state] is previous._loops[state] for state in parents
        )
        fresh = all(getattr(self.resources, call[0])(*call[1:]) is old for call, old in run.system.assets.items())
        return run if same and fresh and run.system.fluid is self._fluid_of(node_id) else None

    @property
    def warnings(self) -> list[str]:
        return [warning for run in self._runs.values() for warning in run.system.warnings]

    # Particles

    def particles(
        self, time: float | Fraction, cancelled: Callable[[], bool] | None = None, only: Collection[str] | None = None
    ) -> dict[str, Particles]:
        """Every system by id, or `only` some, in file order. One that is switched off has no particles."""

        def check() -> None:
            if cancelled and cancelled():
                raise Cancelled

        moment, runs = self._moment(time), self._runs
        names = self._system_ids if only is None else [name for name in self._system_ids if name in only]
        # Catching up after an edit is mostly kernels, which free the GIL, so it gains from threads. Playing does not.
        fresh = [runs[name] for name in names if name in runs and runs[name].fresh_and_alone]
        fresh = [run for run in fresh if not run.system.fluid]  # A fluid is for one thread at a time.
        if len(fresh) > 1:
            together([partial(self._seek, run, *moment, check) for run in fresh])
        return {
            name: self._particles(runs[name], *moment, check) if name in runs else Particles.none() for name in names
        }

    def _moment(self, time: float | Fraction) -> tuple[int, int, float]:
        repeats = self.scene.period is not None and self.part != "outro"
        if not abs(float(time)) <= (1e15 if repeats else LATEST):
            raise EmberstageError(f"the time must be a number of seconds up to {LATEST:,}, not {time}")
        return self.scene.steps.split(time)

    def _iteration(self, run: Run, passed: int, check: Check) -> int:
        """Which iteration of the loop to simulate, when `passed` periods have gone by since time 0."""
        if self.scene.period is None or self.part == "outro":
            return passed
        return run.steady(check) if self.part == "whole" else min(passed, run.steady(check))

    def _seek(self, run: Run, passed: int, step: int, phase: float, check: Check) -> BlockPlayer | None:
        """None before the system starts."""
        cycles, iteration = run.system.cycles, self._iteration(run, passed, check)
        prewarming = cycles.emission.prewarm and not run.blocks_per_loop and phase < cycles.start - INSTANT
        return None if iteration < 0 or phase < 0 or prewarming else run.seek(iteration, step, check)

    def _particles(self, run: Run, passed: int, step: int, phase: float, check: Check) -> Particles:
        player = self._seek(run, passed, step, phase, check)
        if player is None:
            return Particles.none()
        return display(run.system, *player.peek(phase), phase, passed, run.copies(check))

    def systems_with_flights(self) -> list[str]:
        """The systems that a timed attractor acts on."""
        return [
            node_id
            for node_id, run in self._runs.items()
            if any(isinstance(attractor.approach, Timed) for attractor in attractors_of(run.system))
        ]

    def in_flight(self, node_id: str, time: float | Fraction) -> Flags:
        """For each of a system's live particles, whether it is flying to a timed attractor."""
        run = self._runs[node_id]
        passed, step, phase = self._moment(time)
        player = self._seek(run, passed, step, phase, _never)
        return np.empty(0, bool) if player is None else in_flight(run.system, *player.peek(phase), phase)

    def capped(self, time: float | Fraction) -> list[str]:
        """The systems whose caps have lately turned births away."""

        def is_capped(run: Run) -> bool:
            return (
                (run.loop or run).capped
                if run.blocks_per_loop
                else run.seek(0, self.scene.steps.floor(max(time, 0.0)), _never).capped
            )

        return [node_id for node_id, run in self._runs.items() if is_capped(run)]

    def trajectories(self, node_id: str, time: float | Fraction) -> list[Floats]:
        """The whole paths, as K × 2 points, of some of the particles that are alive at a time."""
        if node_id not in self._runs:
            return []
        run = self._runs[node_id]
        passed, step, _ = self._moment(max(time, 0.0))
        return trajectories(run, self._iteration(run, passed, _never), step, _never)

    # The whole of what is played

    @cached_property
    def duration(self) -> float:
        """The timeline's length. An intro lasts whole periods, until it is steady, and an outro until all are dead."""
        duration = self.scene.project.timeline.duration
        if self.part == "intro":
            return duration * max((run.steady(_never) for run in self._runs.values()), default=1)
        if self.part == "outro":
            ends = {node_id: self._outro_end(run) for node_id, run in self._runs.items()}
            return max(self.scene.steps.seconds, *ends.values(), self._fluids.end(ends) if self._fluids else 0.0)
        return duration

    def _outro_end(self, run: Run) -> float:
        duration, loop = self.scene.project.timeline.duration, run.loop
        assert loop is not None
        length = (loop.steady(_never) + 1) * duration
        deaths = self._lives(run, length, run.system.linger).death
        return float(min(deaths.max(initial=0), length if np.isfinite(deaths).all() else min(length, PATIENCE)))

    def _blocks(self, run: Run, duration: float) -> Iterator[tuple[int, int, float]]:
        """Each block that is played, with the periods that have passed and the time at which its period starts."""
        steps, period = self.scene.steps, self.scene.period
        if period is None:
            yield from (
                (block, 0, 0.0) for block in range(-1, steps.floor(duration) // BLOCK + 1) if block >= run.first
            )
            return
        for passed in range(math.ceil(duration / period - INSTANT)):
            iteration = self._iteration(run, passed, _never)
            yield from (
                (iteration * run.blocks_per_loop + block, passed, passed * period)
                for block in range(run.blocks_per_loop)
            )

    def events(self, check: Check = _never) -> list[Event]:
        """Arrivals and markers within the part, in time order."""
        duration, period = self.duration, self.scene.period
        starts = (
            [iteration * period for iteration in range(math.ceil(duration / period - INSTANT))] if period else [0.0]
        )
        markers = self.scene.project.timeline.markers if self.part != "outro" else ()
        events = [Event(start + m.time, m.name) for start in starts for m in markers if m.time <= (period or duration)]
        for run in self._runs.values():
            for block, _, start in self._blocks(run, duration) if attractors_of(run.system) else ():
                events += [Event(start + e.time, e.name, e.node) for e in run.events(block, check).arrivals]
        return sorted((e for e in events if 0 <= e.time <= duration + INSTANT), key=lambda event: event.time)

    def lives(self, node_id: str) -> Lives:
        """Every life that the part shows, in birth order. In a loop an id can have one on each side of the seam."""
        if node_id not in self._runs:
            return Lives(np.empty(0, np.uint64), np.empty(0), np.empty(0))
        return self._lives(self._runs[node_id], self.duration)

    def life_spans(self, node_id: str, check: Check = _never) -> Iterator[Floats]:
        """The births and deaths of `lives` as 2 × N arrays, a block at a time, so that they need not all be held."""
        if node_id in self._runs:
            yield from (times for _, times in self._lives_by_block(self._runs[node_id], self.duration, 0.0, check))

    def trigger_times(self, node_id: str, check: Check = _never) -> Iterator[tuple[str, Floats]]:
        """The events in other systems that give births in this one: a trigger's `when`, and some of its times."""
        run = self._runs.get(node_id)
        for source in run.sources if run else ():
            for block, _, start in self._blocks(source.run, self.duration):
                if fired := source.run.events(block, check).fired.get(source.index):
                    yield source.trigger.when, start + fired.time

    def _lives_by_block(self, run: Run, duration: float, linger: float, check: Check) -> Iterator[tuple[Keys, Floats]]:
        blocks, clock = list(self._blocks(run, duration)), run.system.clock
        for index, (block, passed, start) in enumerate(blocks):
            player = run.played(block, check)
            state, dead = player.state, player.dead()
            chosen = np.flatnonzero((player.unreported() & (dead | (index == len(blocks) - 1))) & (state[END] > 0))
            death = np.where(
                dead[chosen], clock.scene(state[BIRTH, chosen] + np.minimum(state[END, chosen], 1e9) + linger), np.inf
            )
            keys = ids(ParticleSet(run.system.variables, state, chosen, 0.0, 0.0), passed, run.copies(check))
            yield keys, np.stack([self._birth_times(run, state[BIRTH, chosen]), death]) + start

    def _lives(self, run: Run, duration: float, linger: float = 0.0) -> Lives:
        blocks = self._lives_by_block(run, duration, linger, _never)
        keys, times = zip((np.empty(0, np.uint64), np.empty((2, 0))), *blocks, strict=True)
        birth, death = np.concatenate(times, axis=1)
        order = np.argsort(birth, kind="stable")
        order = order[(birth[order] <= duration + INSTANT) & (death[order] > INSTANT)]
        return Lives(np.concatenate(keys)[order], birth[order], death[order])

    def _birth_times(self, run: Run, own: Floats) -> Floats:
        clock, period = run.system.clock, self.scene.period
        if period is None:
            return np.asarray(clock.scene(own))
        iterations, phase = np.divmod(own, max(clock.per_period, INSTANT))
        return np.asarray(iterations * period + clock.scene(phase))


class OnDemand(dict[str, Particles]):
    """Works out a system's particles only if they are drawn."""

    def __init__(self, simulation: Simulation, time: float | Fraction) -> None:
        self._simulation, self._time = simulation, time

    def __missing__(self, node: str) -> Particles:
        return self._simulation.particles(self._time, only=(node,))[node]
