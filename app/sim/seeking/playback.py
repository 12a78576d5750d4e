"""One system's run on the animation's clock: its node time, and the part of a loop that is played."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from app.arrays import Flags, Floats, Keys
from app.errors import EmberstageError
from app.sim.behaviours.flight import attractors_of
from app.sim.display.gather import display, ids, in_flight
from app.sim.display.particles import Event, Particles
from app.sim.particle_set import ParticleSet
from app.sim.rows import BIRTH, END, INSTANT, SEAMS
from app.sim.seeking.block import BlockPlayer
from app.sim.seeking.run import BLOCK, PATIENCE, Check, Run
from app.sim.seeking.trajectories import trajectories
from project_schema.forces import Collider

Part: TypeAlias = Literal["whole", "intro", "outro"]
LATEST = 100_000
"""The last second that can be asked for, unless the scene loops."""


def never() -> None:
    """The check of work that cannot be cancelled."""


@dataclass(frozen=True)
class Lives:
    """Exact scene times within the part. A birth may be before it, and a death after it is infinite."""

    id: Keys
    birth: Floats
    death: Floats

    @staticmethod
    def merged(*parts: "Lives") -> "Lives":
        """In birth order."""
        keys = np.concatenate([np.empty(0, np.uint64), *(part.id for part in parts)])
        birth, death = np.concatenate([np.empty((2, 0)), *([part.birth, part.death] for part in parts)], axis=1)
        return Lives(keys, birth, death)[np.argsort(birth, kind="stable")]

    def __len__(self) -> int:
        return len(self.id)

    def __getitem__(self, chosen: Any) -> "Lives":
        return Lives(self.id[chosen], self.birth[chosen], self.death[chosen])


class Place(NamedTuple):
    """A time on the system's clock: the periods that have passed, and the step and the time within the present one."""

    passed: int
    step: int
    phase: float


class Playback:
    """Every time that goes in or comes out is on the animation's clock."""

    def __init__(self, run: Run, part: Part) -> None:
        self.run, self.part, self.system, self.scene = run, part, run.system, run.system.scene
        self.unmixed = False
        """Whether its particles are shown as they are. In a join they are mixed with another animation's."""
        self.draft = False
        """Whether what is only to be drawn may be coarse, to keep up with a drag."""
        cycles, self._appears = self.system.cycles, self.scene.start(self.system.id) - INSTANT
        prewarmed = cycles.start - INSTANT if cycles.emission.prewarm and not run.blocks_per_loop else 0.0
        self._starts = max(prewarmed, 0.0, self._appears)

    def place(self, time: float | Fraction) -> Place:
        scene = self.scene
        repeats = scene.period is not None and self.part != "outro"
        if not abs(float(time)) <= (1e15 if repeats else LATEST):
            raise EmberstageError(f"the time must be a number of seconds up to {LATEST:,}, not {time}")
        passed, step, phase = scene.main.steps.split(time)
        if scene is scene.main:
            return Place(passed, step, phase)
        # The animation's periods are taken off first, so that a loop repeats bit for bit on any clock.
        more, step, phase = scene.steps.split(round(scene.base.local(phase), 14))
        return Place(passed + more, step, phase)

    def _iteration(self, passed: int, check: Check) -> tuple[Run, int]:
        """Which run and which iteration of the loop to simulate, when `passed` periods have gone by since time 0."""
        run = self.run
        if run.loop and passed < 0:
            return run.loop, run.loop.steady(check)
        if self.scene.period is None or self.part == "outro":
            return run, passed
        return run, run.steady(check) if self.part == "whole" else min(passed, run.steady(check))

    def is_early(self, place: Place, past: bool = False) -> bool:
        """Whether the system has yet to start. With `past`, a prewarm counts as played."""
        return place.phase < (max(min(self.system.cycles.first_time, 0.0), self._appears) if past else self._starts)

    def seek(self, time: float | Fraction, check: Check, past: bool = False) -> tuple[BlockPlayer | None, Place]:
        """No player before the system starts."""
        place = self.place(time)
        run, iteration = self._iteration(place.passed, check)
        early = iteration < 0 or self.is_early(place, past) or (self.part == "outro" and time < 0)
        return None if early else self._player(run, iteration, place.step, check), place

    def _player(self, run: Run, iteration: int, step: int, check: Check) -> BlockPlayer:
        return (self.draft and run.glimpse(step, check)) or run.seek(iteration, step, check)

    @property
    def is_worth_a_thread(self) -> bool:
        """Whether it has much to do, and may do it beside others. A fluid is for one thread at a time."""
        return self.unmixed and self.run.is_busy_alone and not self.system.fluid

    def held(self, time: float | Fraction, check: Check) -> Particles | None:
        """Its particles in a form that serves only for drawing at once, if it has one that is quicker."""
        if not self.unmixed:
            return None
        player, (passed, _, phase) = self.seek(time, check)
        if player is None:
            return Particles.none()
        return display(
            self.system, *player.peek(phase), phase, passed, self.run.copies(check), draft=self.draft, lent=True
        )

    def particles(self, time: float | Fraction, check: Check, past: bool = False) -> Particles:
        player, (passed, _, phase) = self.seek(time, check, past)
        if player is None:
            return Particles.none()
        return display(self.system, *player.peek(phase), phase, passed, self.run.copies(check))

    def first_frame(self, check: Check) -> Floats:
        """The table at time 0, with its own times counted from then, for another animation to take over."""
        player, place = self.seek(0.0, check)
        if player is None:
            return np.empty((self.system.rows, 0))
        state, n = player.peek(place.phase)
        state = state[:, :n].copy()
        state[BIRTH] -= self.system.clock.own(place.phase)
        state[SEAMS] -= place.passed
        kept: Floats = state[:, (state[END] >= 0) & (state[BIRTH] + state[END] + self.system.linger > INSTANT)]
        return np.ascontiguousarray(kept)

    def in_flight(self, time: float | Fraction) -> Flags:
        player, place = self.seek(time, never)
        return np.empty(0, bool) if player is None else in_flight(self.system, *player.peek(place.phase), place.phase)

    def capped(self, time: float | Fraction) -> bool:
        if self.run.blocks_per_loop:
            return (self.run.loop or self.run).capped
        return self._player(self.run, 0, max(self.place(time).step, 0), never).capped

    def trajectories(self, time: float | Fraction) -> list[Floats]:
        place = self.place(max(time, 0.0))
        run, iteration = self._iteration(place.passed, never)
        return trajectories(run, max(iteration, 0), max(place.step, 0), never)

    # Spans of time

    def intro_periods(self) -> int:
        """How many periods pass before it is steady."""
        return self.run.steady(never) + (self.scene.base.offset > 0)

    def outro_end(self) -> float:
        """When the last particle and its trail are gone."""
        loop, base = self.run.loop, self.scene.base
        assert loop is not None
        length = (loop.steady(never) + 1) * self.scene.main.duration + base.offset
        deaths = self.lives(0.0, length, self.system.linger).death
        return float(min(deaths.max(initial=0), length if np.isfinite(deaths).all() else min(length, PATIENCE)))

    def _blocks(self, start: float, end: float) -> Iterator[tuple[Run, int, int, float]]:
        """Each block that is played, with the periods that have passed and the local start of its period."""
        steps, period = self.scene.steps, self.scene.period
        first, last = self.scene.base.local(start), self.scene.base.local(end)
        if period is None:
            blocks = range(
                max(steps.floor(min(first, 0.0)) // BLOCK - 1, self.run.first), steps.floor(last) // BLOCK + 1
            )
            yield from ((self.run, block, 0, 0.0) for block in blocks)
            return
        for passed in range(math.floor(first / period + INSTANT), math.ceil(last / period - INSTANT)):
            run, iteration = self._iteration(passed, never)
            for block in range(run.blocks_per_loop if iteration >= 0 else 0):
                yield run, iteration * run.blocks_per_loop + block, passed, passed * period

    def arrivals(self, start: float, end: float, check: Check) -> Iterator[Event]:
        outer = self.scene.base.outer
        for run, block, _, begins in self._blocks(start, end) if attractors_of(self.system) else ():
            yield from (Event(outer(begins + e.time), e.name, e.node) for e in run.events(block, check).arrivals)

    def collisions(self, start: float, end: float, collider: str | None, check: Check) -> Iterator[Floats]:
        """The times of hits, on one collider or on any. They are known only if a reaction waits for them."""
        colliders = [force.id for force in self.system.forces if isinstance(force, Collider)]
        for run, block, _, begins in self._blocks(start, end) if collider in (*colliders, None) else ():
            times, walls = run.events(block, check).collisions
            yield self.scene.base.outer(begins + (times[walls == colliders.index(collider)] if collider else times))

    def trigger_times(self, index: int, end: float, check: Check) -> Iterator[Floats]:
        """When one of the system's triggers is set off."""
        for run, block, _, begins in self._blocks(0.0, end):
            if fired := run.events(block, check).fired.get(index):
                yield self.scene.base.outer(begins + fired.time)

    def lives_by_block(self, start: float, end: float, linger: float, check: Check) -> Iterator[Lives]:
        return (lives for lives, _ in self.states_by_block(start, end, linger, check))

    def states_by_block(self, start: float, end: float, linger: float, check: Check) -> Iterator[tuple[Lives, Floats]]:
        """Lives, with each one's last column of the table."""
        blocks, clock, outer = list(self._blocks(start, end)), self.system.clock, self.scene.base.outer
        for index, (run, block, passed, begins) in enumerate(blocks):
            player = run.played(block, check)
            state, dead = player.state, player.dead()
            chosen = np.flatnonzero((player.unreported() & (dead | (index == len(blocks) - 1))) & (state[END] > 0))
            ends = clock.scene(state[BIRTH, chosen] + np.minimum(state[END, chosen], 1e9) + linger)
            keys = ids(ParticleSet(self.system.variables, state, chosen, 0.0, 0.0), passed, run.copies(check))
            births = self._birth_times(state[BIRTH, chosen])
            deaths = np.where(dead[chosen], ends, np.inf)
            yield Lives(keys, outer(births + begins), outer(deaths + begins)), state[:, chosen]

    def lives(self, start: float, end: float, linger: float = 0.0) -> Lives:
        """In birth order. With `linger`, a life lasts that much longer, as its trail does."""
        lives = Lives.merged(*self.lives_by_block(start, end, linger, never))
        return lives[(lives.birth <= end + INSTANT) & (lives.death > start + INSTANT)]

    def _birth_times(self, own: Floats) -> Floats:
        clock, period = self.system.clock, self.scene.period
        if period is None:
            return np.asarray(clock.scene(own))
        iterations, phase = np.divmod(own, max(clock.per_period, INSTANT))
        return np.asarray(iterations * period + clock.scene(phase))
