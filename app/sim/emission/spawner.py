"""When a system's own particles are born: its stream, its bursts, and emission by distance."""

import math
from typing import Any

import numpy as np

from app.arrays import Floats
from app.scene import affine
from app.scene.hashing import child_keys, draw, salt
from app.scene.integral import Integral, knots
from app.scene.wipe import wipe_times
from app.sim.emission.births import MAX_BIRTHS, TIME, Births, ragged
from app.sim.emission.launch import launched
from app.sim.particle_set import EmitterSamples
from app.sim.rows import INSTANT, X, Y
from app.sim.system import System
from project_schema.guides import Wipe

LEAST_STEP_LIMIT = 10_000
"""A stream gives at most this many births in a step, or as many as its cap if that is more."""
_PACING = ("emission.", "scripts.emit_while", "scripts.stop_when")
"""The expressions that can change a rate."""


class Spawner:
    """Depends on the project alone, never on live particles."""

    def __init__(self, system: System) -> None:
        self.system, self.scene, self.clock, self.cycles = system, system.scene, system.clock, system.cycles
        self.emission = system.cycles.emission
        self.born_already: Floats = np.empty(0)
        """The keys of births at time 0 that the animation before has made."""
        self._horizon = -math.inf
        self._streams: list[tuple[np.uint64, Integral, float]] = []
        self._allowed = np.ones(1, bool)

    def births(self, after: float, until: float) -> Births:
        """The births with after < time <= until, in scene time. A loop has births from 0 to just before its period."""
        if until < self.cycles.first_time or not self.scene.plays(self.system.id):
            return Births.merged([])
        self._extend(until)
        parts = [self._stream(*stream, after, until) for stream in self._streams]
        parts += [self._burst(index, after, until) for index in range(len(self.emission.bursts))]
        births = Births.merged(parts)
        if len(self.born_already) and after < INSTANT:
            births = births[(births.time > INSTANT) | ~np.isin(births.key, self.born_already)]
        return births

    def at_most(self, most: int, after: float, until: float) -> Births | None:
        """The same births, or None if there are more than `most`. A stream is counted without making its births."""
        self._extend(max(until, self.cycles.first_time))
        if sum(float(total.at(until) - total.at(after)) * scale for _, total, scale in self._streams) > most:
            return None
        births = self.births(after, until)
        return births if len(births) <= most else None

    # Streams

    def _extend(self, until: float) -> None:
        """Tabulate the rates up to a time. Extending a table never changes its earlier numbers."""
        if until <= self._horizon or (self.cycles.period is not None and self._horizon > 0):
            return
        scene, system = self.scene, self.system
        last = scene.steps.per_period or 2 * scene.steps.floor(max(until, 4.0)) + 2
        self._horizon = scene.steps.time(last)
        self._allowed = self._script_gate(last)
        keys = [time for keyed in scene.tracks.get(system.id, ()) for time in keyed.times]
        extra = np.concatenate([self._window_edges(), keys, [0.0]])
        steady = not keys and not any(path.startswith(_PACING) for path in system.variables.programs)
        self._streams = []
        if self.emission.rate != 0 or scene.tracks_under(system.id, "emission.rate"):
            self._add_stream(
                "stream", Integral(knots(scene, self.cycles.first_time, self._horizon, extra, not steady), self._rate)
            )
        if scene.moves(system.id) and (
            self.emission.per_distance or scene.tracks_under(system.id, "emission.per_distance")
        ):
            turns = [t for carrier in scene.carriers(system.id) for k in scene.tracks.get(carrier, ()) for t in k.times]
            places = knots(scene, self.cycles.first_time, self._horizon, np.concatenate([extra, turns]), fine=True)
            self._add_stream("distance", Integral(places, self._distance_rate))

    def _add_stream(self, name: str, total: Integral) -> None:
        if total.total > 0:
            scale = 1.0 if self.cycles.period is None else max(round(total.total), 1) / total.total
            self._streams.append((salt(int(self.system.root), name), total, scale))

    def _window_edges(self) -> Floats:
        if self.cycles.active >= self.cycles.length:
            return np.empty(0)
        starts = self._cycle_starts(-math.inf, float(self.clock.own(self._horizon)))[1]
        return self._to_scene(np.concatenate([starts, starts + self.cycles.active]))

    def _cycle_starts(self, after: float, until: float) -> tuple[Any, Floats]:
        """The cycles that may begin between two own times, and when. In a loop, all of them."""
        if math.isinf(self.cycles.length):
            return np.zeros(1), np.array([self.cycles.origin])
        first, last = (
            max(after - self.cycles.origin, 0) // self.cycles.length,
            (until - self.cycles.origin) // self.cycles.length + 1,
        )
        cycles = (
            np.arange(first, min(last + 1, first + MAX_BIRTHS))
            if self.cycles.period is None
            else np.arange(round(self.cycles.period / self.cycles.length))
        )
        return cycles, self.cycles.origin + cycles * self.cycles.length

    def _to_scene(self, own: Floats) -> Floats:
        if self.cycles.period is not None:
            own = np.maximum(np.mod(own + 2 * INSTANT, self.cycles.period) - 2 * INSTANT, 0)
        # At a play speed of 0 many scene times share one own time. A birth that is due then takes the first.
        return np.where(own == self.clock.own(self.cycles.first_time), self.cycles.first_time, self.clock.scene(own))

    def _script_gate(self, last: int) -> Any:
        """For each step, whether `emit_while` and `stop_when` let it emit."""
        variables = self.system.variables
        if not variables.has("emit_while") and not variables.has("stop_when"):
            return np.ones(1, bool)
        times: Floats = np.arange(self.cycles.first_step, last + 1, dtype=np.float64) * self.scene.steps.seconds
        particles = self._emitter(times)
        stopped = np.logical_or.accumulate(
            (variables.script(particles, "stop_when") != 0) & (times >= self.cycles.first_time)
        )
        return ~stopped & (variables.script(particles, "emit_while") != 0 if variables.has("emit_while") else True)

    def _emitter(self, times: Floats) -> EmitterSamples:
        return EmitterSamples(self.system.variables, child_keys(self.system.root, self.system.step_index(times)), times)

    def _scripts_allow(self, times: Floats) -> Any:
        if len(self._allowed) == 1:
            return self._allowed.repeat(np.size(times)).reshape(np.shape(times))
        return self._allowed[np.clip(self.system.step_index(times) - self.cycles.first_step, 0, len(self._allowed) - 1)]

    def _is_on(self, times: Floats) -> Any:
        return (self.cycles.cycle_and_age(times)[1] < self.cycles.active) & self._scripts_allow(times)

    def _rate(self, times: Floats) -> Any:
        speed = np.where(times < 0, 1.0, self.scene.values(self.system.id, "play_speed", times))
        rate = self.emission.rate
        if not isinstance(rate, float) or self.scene.tracks_under(self.system.id, "emission.rate"):
            rate = self._emitter(times).number("emission.rate")
        return rate * speed * self._is_on(times)

    def _distance_rate(self, times: Floats) -> Any:
        speed = np.hypot(*self.scene.velocity(self.system.id, times))
        return self.scene.values(self.system.id, "emission.per_distance", times) * speed * self._is_on(times)

    def _stream(self, source: np.uint64, total: Integral, scale: float, after: float, until: float) -> Births:
        steps = self.scene.steps
        first, last = (self.system.step_index(float(time)) for time in (max(after, self.cycles.first_time), until))
        edges = np.arange(first - 1, last + 3) * steps.seconds
        counts = total.at(edges) * scale
        firsts = np.ceil(counts - self._slack(counts)).astype(np.int64)
        limit = max(self.emission.max_particles, LEAST_STEP_LIMIT)
        group, index = ragged(np.clip(np.diff(firsts), 0, limit))
        numbers = firsts[group] + index
        times = total.reach(numbers / scale, self._slack(numbers) / scale)
        return Births.of(times, child_keys(source, numbers), numbers, 0).between(after, until)

    @staticmethod
    def _slack(counts: Any) -> Any:
        return 1e-7 + 1e-12 * counts

    # Bursts

    def _burst(self, index: int, after: float, until: float) -> Births:
        burst, system = self.emission.bursts[index], self.system
        wipe_id = getattr(system.node.shape, "wipe", None)
        wipe: Wipe | None = (
            self.scene.node_at(wipe_id, self.cycles.start) if wipe_id and self.scene.enabled(wipe_id) else None
        )
        sweeping = wipe and self.scene.seen_by(wipe.id).time_in(self.scene, wipe.start + wipe.duration) > after
        earliest = self.cycles.first_time - 1 if sweeping else after
        offsets = burst.time + np.arange(burst.shots) * burst.interval
        offsets = offsets[
            (offsets <= self.cycles.active + INSTANT)
            & ((offsets < self.cycles.length - INSTANT) | (self.cycles.period is not None))
        ]
        reach = float(offsets.max(initial=0)) + burst.jitter
        cycles, starts = self._cycle_starts(float(self.clock.own(earliest)) - reach, float(self.clock.own(until)))
        cycle, shot = ragged(np.full(len(cycles), len(offsets)))
        source = salt(int(system.root), "burst", index if burst.seed is None else burst.seed)
        keys = child_keys(child_keys(source, cycles[cycle]), shot)
        times = self._to_scene(starts[cycle] + offsets[shot] + burst.jitter * draw(keys, "jitter"))
        due = (times > earliest) & (times <= until)
        if not due.any():
            return Births.merged([])
        keys, times = keys[due], times[due]
        wanted = EmitterSamples(system.variables, keys, times).number(f"emission.bursts.{index}.count")
        counts = np.floor(wanted + 0.5) * self._scripts_allow(times)
        shot, slot = ragged(counts if wipe else np.minimum(counts, self.emission.max_particles + 1))
        births = Births.of(times[shot], child_keys(keys[shot], slot), slot, counts[shot])
        return self._wiped(births, wipe).between(after, until) if wipe and len(births) else births

    def _wiped(self, births: Births, wipe: Wipe) -> Births:
        placed = launched(self.system, births)
        into_wipe = affine.inverse(self.scene.matrices(wipe.id, births.time))
        reached = wipe_times(wipe, *affine.apply(into_wipe, placed[X], placed[Y]))
        reached = self.scene.seen_by(wipe.id).time_in(self.scene, reached)
        births.table[TIME] = np.maximum(self.scene.wrap(np.maximum(births.time, reached)), self.cycles.first_time)
        return births
