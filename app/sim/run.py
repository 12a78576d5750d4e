"""One system through time: blocks of steps, the laps of a loop, and seeking.

Blocks are numbered through all laps. A loop starts empty in lap 0, which is its intro, and from its `steady` lap on
it repeats bit for bit, because times are counted from the start of each lap.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from app.sim.births import MAX_BIRTHS, Births
from app.sim.caps import admitted_for_good
from app.sim.checkpoints import Checkpoints
from app.sim.columns import BIRTH, END, INSTANT, LAPS, LIFETIME
from app.sim.cursor import Cursor
from app.sim.drawn import Floats
from app.sim.happenings import Causes, Happenings, counted_births, happenings, patterned_births
from app.sim.system import System
from project_schema.emission import Trigger
from project_schema.values import MAX_SECONDS

BLOCK = 32
"""Steps in a block."""
TOGETHER = 8
FEW_CELLS = 2**19
"""This many blocks' births are made together, if their table has no more numbers than this."""
MAX_CELLS = 2**27
"""Numbers in the table of one block's births: 1 GB."""
PATIENCE = 20.0
"""How many seconds a loop is run while waiting for lives of unknown length to end."""

UNENDING = "its particles are endless or live too long to loop, so some of them vanish at the seam"

Check = Callable[[], None]
"""Called between steps. It may raise to cancel the work, which leaves everything usable."""
T = TypeVar("T")


@dataclass(frozen=True)
class Source:
    """A trigger of another system that gives births in this one."""

    run: "Run"
    index: int
    trigger: Trigger


class Run:
    """With `loop` it is that run's outro: it starts from the steady state, and its own births stop."""

    def __init__(self, system: System, sources: list[Source], loop: "Run | None" = None) -> None:
        self.system, self.sources, self.loop = system, sources, loop
        self._steps = system.scene.steps
        self.per_lap = math.ceil(self._steps.per_period / BLOCK)
        """Blocks in a lap; 0 if there is no loop."""
        self.first: int = min([system.timetable.first_step // BLOCK, *(source.run.first for source in sources)])
        self._summoned = any(source.trigger.whole for source in sources)
        self._store: Checkpoints | None = None
        self._cursor: tuple[int, Cursor] | None = None
        self._happened: dict[int, Happenings] = {}
        self._spawned: dict[int, tuple[Floats, Floats]] = {}
        self._pattern: Births | None = None
        self._admitted: Floats | None = None
        self._steady: tuple[int, int] | None = None
        self.capped = False
        """Whether the loop's cap turns births away."""
        self.share = 1.0
        """Its share of the memory for checkpoints."""

    # Seeking

    @property
    def fresh_and_alone(self) -> bool:
        """Whether it has not been played yet, and shares nothing with another system."""
        return self._cursor is None and not self.sources and not self.system.node.triggers

    def block_of(self, lap: int, step: int) -> int:
        return lap * self.per_lap + step // BLOCK

    def steps_of(self, block: int) -> range:
        start = (block % self.per_lap if self.per_lap else block) * BLOCK
        return range(start, min(start + BLOCK, self._steps.per_period) if self.per_lap else start + BLOCK)

    def seek(self, lap: int, step: int, check: Check) -> Cursor:
        """The state at the start of a step. It is valid until the next seek."""
        block = self.block_of(lap, step)
        held = self._cursor
        if held is None or held[0] != block or held[1].index > step:
            known, state = self._checkpoints(check).latest(block)
            usable = held is not None and known <= held[0] < block
            if (first := self._first_that_matters(block, held[0] if held and usable else known)) is not None:
                known, state, usable = block, self._from_nothing(first, block, check), False
            if held is None or not usable:
                held = known, self._open(known, state, check)
        self._cursor = held
        while self._cursor[0] < block:
            at, survivors = self._cursor[0], self._close(*self._cursor, check)
            self._cursor = held = None  # Frees a large table before the next is made.
            self._cursor = at + 1, self._open(at + 1, survivors, check)
            del survivors
        _play(self._cursor[1], step, check)
        return self._cursor[1]

    def _first_that_matters(self, block: int, known: int) -> int | None:
        """The earliest block whose births can be seen in another, if it is later than a known one.

        Particles act on each other only through triggers and the cap. Without those, the long dead need not be played.
        """
        system, steps = self.system, self._steps
        if block - known < 2 or self.per_lap or self.sources or system.node.triggers or math.isinf(system.longest):
            return None

        def life_before(time: float) -> float:
            return float(system.clock.scene(system.clock.own(time) - system.longest - system.linger)) - steps.seconds

        first = math.floor(life_before(steps.time(block * BLOCK)) / steps.seconds) // BLOCK
        if not known < first < block:
            return None
        # No more can be alive at once, while those blocks play, than are born in this time.
        window = life_before(steps.time(first * BLOCK)), steps.time(block * BLOCK) + INSTANT
        return first if system.timetable.at_most(system.node.emission.max_particles, *window) is not None else None

    def _from_nothing(self, first: int, block: int, check: Check) -> Floats:
        """The states on the way lack older particles, so only the last is kept."""
        state = np.empty((self.system.rows, 0))
        for between in range(first, block):
            cursor = self._open(between, state, check)
            _play(cursor, cursor.steps.stop, check)
            state = cursor.survivors()
        self._checkpoints(check).offer(block, state, True)
        return state

    def played(self, block: int, check: Check) -> Cursor:
        """A cursor of its own at the end of a block."""
        cursor = self._open(block, self._state(block, check), check)
        self._close(block, cursor, check)
        return cursor

    def happenings(self, block: int, check: Check) -> Happenings:
        if block < self.first:
            return Happenings()
        if self._steady and block >= (self._steady[0] + 1) * self.per_lap:
            block = self._steady[0] * self.per_lap + block % self.per_lap
        if block not in self._happened:
            _remember(self._happened, block, happenings(self.played(block, check)), 256)
        return self._happened[block]

    def _checkpoints(self, check: Check) -> Checkpoints:
        if self._store is None:
            loop = self.loop
            start = loop._state(loop.steady(check) * self.per_lap, check) if loop else np.empty((self.system.rows, 0))
            self._store = Checkpoints(self.first, start)
        self._store.share = self.share
        return self._store

    def _state(self, block: int, check: Check) -> Floats:
        at, state = self._checkpoints(check).latest(block)
        for between in range(at, block):
            state = self._close(between, self._open(between, state, check), check, needed_soon=True)
        return state

    def _open(self, block: int, survivors: Floats, check: Check) -> Cursor:
        check()
        place = block % self.per_lap if self.per_lap else block
        if self.sources or self.loop:
            spawned = self._spawn(self._births(block, check), check)
        else:
            # Its births are its own, and the same in each lap.
            spawned = self._spawned.get(place) or self._spawn_around(place, check)
        return Cursor(self.system, self.steps_of(block), survivors, *spawned, self._opens(block))

    def _spawn(self, births: Births, check: Check) -> tuple[Floats, Floats]:
        if self.per_lap and (admitted := self._admit_lap(check)) is not None:
            births = births[np.isin(births.key, admitted)]
        return self.system.spawn(births), births.time.copy()

    def _spawn_around(self, block: int, check: Check) -> tuple[Floats, Floats]:
        """Few births cost as much Python as many, so those of a few blocks are made together, and kept."""
        first = block - block % TOGETHER
        blocks = range(max(first, self.first), min(first + TOGETHER, self.per_lap or first + TOGETHER))
        edges = [self._window(blocks[0])[0], *(self._window(each)[1] for each in blocks)]
        if (births := self.system.timetable.at_most(FEW_CELLS // self.system.rows, edges[0], edges[-1])) is None:
            return self._spawn(self._births(block, check), check)
        newborn, times = self._spawn(births, check)
        ends = times.searchsorted(edges[1:], "right").tolist()
        for each, start, end in zip(blocks, [0, *ends], ends, strict=False):
            _remember(self._spawned, each, (newborn[:, start:end], times[start:end]), 8 * TOGETHER)
        return self._spawned[block]

    def _window(self, block: int) -> tuple[float, float]:
        """A block's births come after one time, and up to another."""
        steps = self.steps_of(block)
        start = self._steps.time(steps.start)
        return start - INSTANT if self._opens(block) else start + INSTANT, self._steps.time(steps.stop) + INSTANT

    def _opens(self, block: int) -> bool:
        return block % self.per_lap == 0 if self.per_lap else block == self.first

    def _close(self, block: int, cursor: Cursor, check: Check, needed_soon: bool = False) -> Floats:
        _play(cursor, cursor.steps.stop, check)
        survivors = cursor.survivors()
        if self.per_lap and (block + 1) % self.per_lap == 0:
            survivors[BIRTH] -= self.system.clock.own(cursor.end)
            survivors[LAPS] += 1
        listened = bool(self.system.node.triggers)
        if listened and block not in self._happened:
            _remember(self._happened, block, happenings(cursor), 256)
        self._checkpoints(check).offer(block + 1, survivors, needed_soon or listened or survivors.nbytes < 2**24)
        return survivors

    # Births

    def _births(self, block: int, check: Check) -> Births:
        after, until = self._window(block)
        parts = []
        if not self._summoned and (self.loop is None or block == 0):
            parts.append(self.system.timetable.births(after, INSTANT if self.loop else until))
        for source in self.sources:
            if source.trigger.whole:
                parts += self._whole_emissions(source, block, after, until, check)
            elif causes := source.run.happenings(block, check).causes.get(source.index):
                counts = self.system.scene.values(source.run.system.id, f"triggers.{source.index}.count", causes.time)
                parts.append(counted_births(self.system, causes, counts))
        births, most = Births.merged(parts), min(MAX_BIRTHS, MAX_CELLS // self.system.rows)
        if len(births) > most or len(births) == MAX_BIRTHS > self.system.node.emission.max_particles:
            self.system.warn(f"only {most:,} births are made in so short a time, and the rest are skipped")
        return births[:most]

    def _whole_pattern(self) -> Births:
        if self._pattern is None:
            timetable, scene = self.system.timetable, self.system.scene
            ends = (
                timetable.active < timetable.cycle and math.isfinite(timetable.active) and not timetable.emission.repeat
            )
            length = timetable.start + timetable.active if ends else scene.project.timeline.duration
            self._pattern = timetable.births(-INSTANT, min(length, scene.period or MAX_SECONDS) + INSTANT)
        return self._pattern

    def _whole_emissions(self, source: Source, block: int, after: float, until: float, check: Check) -> list[Births]:
        pattern, parts = self._whole_pattern(), []
        reach = math.ceil(pattern.time.max(initial=0) / (BLOCK * self._steps.seconds)) + 2
        for earlier in range(block - reach, block + 1):
            laps_back = block // self.per_lap - earlier // self.per_lap if self.per_lap else 0
            if causes := _causes(source, earlier, check):
                parts.append(
                    patterned_births(pattern, causes, -laps_back * (self.system.scene.period or 0), after, until)
                )
        return parts

    # Loops

    def _births_steady_from(self, check: Check) -> int:
        return max((source.run.steady(check) + source.trigger.whole for source in self.sources), default=0)

    def _admit_lap(self, check: Check) -> Floats | None:
        """The keys that the cap admits in every lap; None if it admits all."""
        if self.loop:
            return self.loop._admit_lap(check)
        if self._admitted is None:
            first, rows = self._births_steady_from(check) * self.per_lap, []
            for block in range(first, first + self.per_lap):
                check()
                births = self._births(block, check)[: 4 * MAX_BIRTHS // self.per_lap]
                lifetimes = self.system.preview(births)[LIFETIME] if len(births) else births.time
                rows.append(np.stack([self.system.clock.own(births.time), lifetimes, births.key]))
            times, lifetimes, keys = np.concatenate(rows, axis=1)
            cap, period = self.system.node.emission.max_particles, self.system.timetable.lap
            chosen = admitted_for_good(times, lifetimes, cap, period)
            self.capped = not chosen.all()
            self._admitted = keys[chosen] if self.capped else np.empty(0)
        return self._admitted if self.capped else None

    def steady(self, check: Check) -> int:
        """The first lap that the next one repeats."""
        return self._settle(check)[0]

    def copies(self, check: Check) -> int:
        """How many laps a life can span."""
        return (self.loop or self)._settle(check)[1] if self.per_lap else 1

    def _settle(self, check: Check) -> tuple[int, int]:
        if self._steady is None:
            base = self._births_steady_from(check)
            laps = self._longest_life(base, check)
            block = (base + laps) * self.per_lap
            self._checkpoints(check).pin(block, self._state(block, check))
            self._steady = base + laps, laps + any(UNENDING in warning for warning in self.system.warnings)
        return self._steady

    def _longest_life(self, base: int, check: Check) -> int:
        """In laps. When all of one lap's births end before a seam, those of the lap before ended a seam earlier."""
        system, period = self.system, self.system.scene.period or 0.0
        for laps in range(1, math.ceil(MAX_SECONDS / period) + 1):
            state = self._state((base + laps) * self.per_lap, check)
            oldest = state[:, state[LAPS] >= laps]
            last_end = float(np.max(oldest[BIRTH] + oldest[END], initial=-np.inf)) + system.linger
            if last_end <= system.clock.per_period + INSTANT:
                return laps
            unknown = math.isinf(last_end)
            if (unknown and (not system.can_die or laps * period >= PATIENCE)) or (
                not unknown and (last_end / max(system.clock.per_period, INSTANT)) * period > MAX_SECONDS
            ):
                break
        system.warn(UNENDING)
        return 1


def _causes(source: Source, block: int, check: Check) -> Causes | None:
    """Before an outro lies its loop."""
    run = source.run
    if run.loop and block < 0:
        run = run.loop
        block = run.steady(check) * run.per_lap + block % run.per_lap
    return run.happenings(block, check).causes.get(source.index)


def _play(cursor: Cursor, until: int, check: Check) -> None:
    while cursor.index < until:
        check()
        cursor.advance(until)


def _remember(cache: dict[int, T], key: int, value: T, most: int) -> None:
    if len(cache) >= most:
        del cache[next(iter(cache))]
    cache[key] = value
