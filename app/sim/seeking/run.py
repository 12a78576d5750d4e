"""One system through time: seeking to any step, from checkpoints.

Steps are grouped in blocks, which are numbered through all iterations of a loop. A loop starts empty in iteration 0.
Once the longest life fits into the iterations that have passed, each iteration starts from the same state: the first
such is the `steady` one. Times are counted from the start of each iteration, so they then repeat bit for bit.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from app.arrays import Floats
from app.sim.compiled import CompiledSystem
from app.sim.emission.births import MAX_BIRTHS, Births
from app.sim.emission.caps import admitted_for_good
from app.sim.emission.launch import launched
from app.sim.rows import BIRTH, END, INSTANT, LIFETIME, SEAMS
from app.sim.seeking.block import BlockPlayer
from app.sim.seeking.checkpoints import Checkpoints
from app.sim.seeking.events import BlockEvents, TriggerEvents, block_events, counted_births, patterned_births
from project_schema.emission import Trigger
from project_schema.values import MAX_SECONDS

BLOCK = 32
"""Steps in a block."""
TOGETHER = 8
FEW_CELLS = 2**19
"""This many blocks' births are made together, if their table has no more numbers than this."""
MANY_CELLS = 2**16
"""A table of this many numbers is worth a thread."""
MAX_CELLS = 2**27
"""Numbers in the table of one block's births: 1 GB."""
PATIENCE = 20.0
"""How many seconds a loop is run while waiting for lives of unknown length to end."""

UNENDING = "its particles are endless or live too long to loop, so some of them vanish at the seam"

Check = Callable[[], None]
"""Called between steps. It may raise to cancel the work, which leaves everything usable."""
T = TypeVar("T")


@dataclass(frozen=True)
class TriggerSource:
    """A trigger of another system that gives births in this one."""

    run: "Run"
    index: int
    trigger: Trigger


@dataclass(frozen=True)
class Inheritance:
    """The particles that an animation takes over from the first frame of another."""

    state: Floats
    copies: int


class Run:
    """Plays one system.

    Given `loop`, it is that run's outro, and starts steady. Given `inherited`, it starts with those particles. In both
    cases it has only triggered births.
    """

    def __init__(
        self, system: CompiledSystem, sources: list[TriggerSource], loop: "Run | None" = None,
        inherited: Inheritance | None = None,
    ) -> None:  # fmt: skip
        self.system, self.sources, self.loop, self.inherited = system, sources, loop, inherited
        self._steps = system.scene.steps
        self.blocks_per_loop = math.ceil(self._steps.per_period / BLOCK)
        """Blocks in an iteration; 0 if there is no loop."""
        in_step = (source.run.first for source in sources if self._shares_clock(source))
        self.first: int = min([system.cycles.first_step // BLOCK, *in_step])
        self._only_triggered = inherited is not None or any(source.trigger.whole for source in sources)
        self._store: Checkpoints | None = None
        self._player: tuple[int, BlockPlayer] | None = None
        self._glimpsed: BlockPlayer | None = None
        self.glimpsed_births: tuple[int, int, Births] | None = None
        """A glimpse's step, its first step and its births. They last through the edits of forces."""
        self._events: dict[int, BlockEvents] = {}
        self._spawned: dict[int, tuple[Floats, Floats]] = {}
        self._pattern: Births | None = None
        self._admitted: Floats | None = None
        self._steady: tuple[int, int] | None = None
        self.capped = False
        """Whether the loop's cap turns births away."""
        self.elsewhere: Any = None
        """What another device has worked out for it, which lasts through edits as the run does."""
        self.share = 1.0
        """Its share of the memory for checkpoints."""

    # Seeking

    @property
    def is_busy_alone(self) -> bool:
        """Whether it shares nothing with another system, and has yet to catch up or has a large table."""
        alone = not self.sources and not self.system.node.triggers
        return alone and (self._player is None or self._player[1].state.size >= MANY_CELLS)

    @property
    def has_played(self) -> bool:
        return self._store is not None

    def resume(self, old: "Run", until: float) -> None:
        """Start with the checkpoints of a run that plays the same up to a time."""
        # An emitter's velocity is read from a moment ahead, so a step is left to spare.
        last = (self._steps.floor(until) - 1) // BLOCK
        if old._store and old.first == self.first <= last:
            self._store = old._store.up_to(last)
            self._events = {block: events for block, events in old._events.items() if block < last}
            self.system.assets |= old.system.assets
            self.system.warnings |= old.system.warnings

    def block_of(self, iteration: int, step: int) -> int:
        return iteration * self.blocks_per_loop + step // BLOCK

    def block_at(self, time: float) -> int:
        return self.block_of(*self._steps.split(time)[:2])

    def steps_of(self, block: int) -> range:
        start = (block % self.blocks_per_loop if self.blocks_per_loop else block) * BLOCK
        return range(start, min(start + BLOCK, self._steps.per_period) if self.blocks_per_loop else start + BLOCK)

    def seek(self, iteration: int, step: int, check: Check) -> BlockPlayer:
        """The state at the start of a step. It is valid until the next seek."""
        block = self.block_of(iteration, step)
        held = self._player
        if held is None or held[0] != block or held[1].index > step:
            known, state = self._checkpoints(check).latest(block)
            usable = held is not None and known <= held[0] < block
            reached = held[0] if held and usable else known
            lately = self._lately(block * BLOCK, block * BLOCK, BLOCK) if block - reached > 1 else None
            if lately and reached < (first := lately[0] // BLOCK) < block:
                known, state, usable = block, self._from_nothing(first, block, check), False
            if held is None or not usable:
                held = known, self._open(known, state, check)
        self._player = held
        while self._player[0] < block:
            at, survivors = self._player[0], self._close(*self._player, check)
            self._player = held = None  # Frees a large table before the next is made.
            self._player = at + 1, self._open(at + 1, survivors, check)
            del survivors
        _play(self._player[1], step, check)
        return self._player[1]

    def glimpse(self, step: int, check: Check) -> BlockPlayer | None:
        """The state that `seek` would give, by the least work, for a run that the next edit will replace.

        It plays only the lives that reach the step, and saves nothing. So it is done once, and only in a new run.
        """
        if self._glimpsed or self.has_played or not self._forgets:
            return self._glimpsed if self._glimpsed and self._glimpsed.index == step else None
        known = self.glimpsed_births
        if lately := known[1:] if known and known[0] == step else self._lately(step, step + 1):
            first, births = lately
            self.glimpsed_births = step, first, births
            start, opening = self._steps.time(first), first == self.first * BLOCK
            newborn = self._spawn(births.between(start - INSTANT if opening else start + INSTANT, math.inf), check)
            nobody = np.empty((self.system.rows, 0))
            player = BlockPlayer(self.system, range(first, step + 1), nobody, *newborn, opening)
            _play(player, step, check)
            self._glimpsed = player
        return self._glimpsed

    @property
    def _forgets(self) -> bool:
        """Whether every particle dies in a known time, and then matters no more."""
        chained = self.blocks_per_loop or self.sources or self.inherited or self.system.node.triggers
        return not chained and math.isfinite(self.system.longest)

    def _lately(self, step: int, until: int, grain: int = 1) -> tuple[int, Births] | None:
        """A multiple of `grain` from which an empty table will do for `step`, and the births about it up to `until`.

        A particle born before time(step) - longest life - trail time cannot be seen. That is no help if the dead still
        matter: in a loop, with triggers, or when the cap may be reached.
        """
        system, steps = self.system, self._steps
        if not self._forgets:
            return None

        def life_before(time: float) -> float:
            return float(system.clock.scene(system.clock.own(time) - system.longest - system.linger)) - steps.seconds

        first = max(math.floor(life_before(steps.time(step)) / steps.seconds) // grain * grain, self.first * BLOCK)
        # The cap cannot be reached in those steps if fewer particles than it are born in this window.
        window = life_before(steps.time(first)), steps.time(until) + INSTANT
        births = system.spawner.at_most(system.node.emission.max_particles, *window) if first <= step else None
        return None if births is None else (first, births)

    def _from_nothing(self, first: int, block: int, check: Check) -> Floats:
        """Play from an empty table. The states on the way lack older particles, so only the last is saved."""
        state = np.empty((self.system.rows, 0))
        for between in range(first, block):
            player = self._open(between, state, check)
            _play(player, player.steps.stop, check)
            state = player.survivors()
        self._checkpoints(check).offer(block, state, True)
        return state

    def played(self, block: int, check: Check) -> BlockPlayer:
        """A new player, at the end of a block. It does not disturb `seek`."""
        player = self._open(block, self._state(block, check), check)
        self._close(block, player, check)
        return player

    def events(self, block: int, check: Check) -> BlockEvents:
        if block < self.first:
            return BlockEvents()
        if self._steady and block >= (self._steady[0] + 1) * self.blocks_per_loop:
            block = self._steady[0] * self.blocks_per_loop + block % self.blocks_per_loop
        if block not in self._events:
            _remember(self._events, block, block_events(self.played(block, check)), 256)
        return self._events[block]

    def _checkpoints(self, check: Check) -> Checkpoints:
        if self._store is None:
            loop = self.loop
            start = (
                loop._state(loop.steady(check) * self.blocks_per_loop, check)
                if loop
                else np.empty((self.system.rows, 0))
            )
            self._store = Checkpoints(self.first, self.inherited.state if self.inherited else start)
        self._store.share = self.share
        return self._store

    def _state(self, block: int, check: Check) -> Floats:
        at, state = self._checkpoints(check).latest(block)
        for between in range(at, block):
            state = self._close(between, self._open(between, state, check), check, needed_soon=True)
        return state

    def _open(self, block: int, survivors: Floats, check: Check) -> BlockPlayer:
        spawned = self.newborn(block, check)
        return BlockPlayer(self.system, self.steps_of(block), survivors, *spawned, self._opens(block))

    def newborn(self, block: int, check: Check) -> tuple[Floats, Floats]:
        """The table of a block's births, which is not to be written to, and their scene times."""
        check()
        place = block % self.blocks_per_loop if self.blocks_per_loop else block
        if self.sources or self.loop or self.inherited:
            return self._spawn(self._births(block, check), check)
        # Its births are its own, and the same in each iteration.
        return self._spawned.get(place) or self._spawn_around(place, check)

    def _spawn(self, births: Births, check: Check) -> tuple[Floats, Floats]:
        if self.blocks_per_loop and (admitted := self._admitted_keys(check)) is not None:
            births = births[np.isin(births.key, admitted)]
        return self.system.spawn(births), births.time.copy()

    def _spawn_around(self, block: int, check: Check) -> tuple[Floats, Floats]:
        """Making births has a high fixed cost in Python, so those of several blocks are made together and kept."""
        first = block - block % TOGETHER
        blocks = range(max(first, self.first), min(first + TOGETHER, self.blocks_per_loop or first + TOGETHER))
        edges = [self._window(blocks[0])[0], *(self._window(each)[1] for each in blocks)]
        if (births := self.system.spawner.at_most(FEW_CELLS // self.system.rows, edges[0], edges[-1])) is None:
            return self._spawn(self._births(block, check), check)
        newborn, times = self._spawn(births, check)
        ends = times.searchsorted(edges[1:], "right").tolist()
        for each, start, end in zip(blocks, [0, *ends], ends, strict=False):
            _remember(self._spawned, each, (newborn[:, start:end], times[start:end]), 8 * TOGETHER)
        return self._spawned[block]

    def _window(self, block: int) -> tuple[float, float]:
        """The scene times (after, until) of a block's births: after < time <= until."""
        steps = self.steps_of(block)
        start = self._steps.time(steps.start)
        return start - INSTANT if self._opens(block) else start + INSTANT, self._steps.time(steps.stop) + INSTANT

    def _opens(self, block: int) -> bool:
        return block % self.blocks_per_loop == 0 if self.blocks_per_loop else block == self.first

    def _survivors(self, block: int, player: BlockPlayer, check: Check) -> Floats:
        _play(player, player.steps.stop, check)
        survivors = player.survivors()
        if self.blocks_per_loop and (block + 1) % self.blocks_per_loop == 0:
            survivors[BIRTH] -= self.system.clock.own(player.end)
            survivors[SEAMS] += 1
        return survivors

    def _close(self, block: int, player: BlockPlayer, check: Check, needed_soon: bool = False) -> Floats:
        survivors, listened = self._survivors(block, player, check), bool(self.system.node.triggers)
        if listened and block not in self._events:
            _remember(self._events, block, block_events(player), 256)
        self._checkpoints(check).offer(block + 1, survivors, needed_soon or listened or survivors.nbytes < 2**24)
        return survivors

    # Births

    def _births(self, block: int, check: Check) -> Births:
        after, until = self._window(block)
        parts = []
        if not self._only_triggered and (self.loop is None or block == 0):
            parts.append(self.system.spawner.births(after, INSTANT if self.loop else until))
        for source in self.sources:
            if source.trigger.whole:
                parts += self._whole_emissions(source, block, after, until, check)
            elif fired := self._fired(source, block, check):
                counts = self.system.scene.values(source.run.system.id, f"triggers.{source.index}.count", fired.time)
                parts.append(counted_births(self.system, fired, counts))
        births, most = Births.merged(parts), min(MAX_BIRTHS, MAX_CELLS // self.system.rows)
        if len(births) > most or len(births) == MAX_BIRTHS > self.system.node.emission.max_particles:
            self.system.warn(f"only {most:,} births are made in so short a time, and the rest are skipped")
        return births[:most]

    def _shares_clock(self, source: TriggerSource) -> bool:
        return source.run.system.scene.base == self.system.scene.base

    def _fired(self, source: TriggerSource, block: int, check: Check) -> TriggerEvents | None:
        """A trigger's events in one of this run's blocks, on this run's clock."""
        if self._shares_clock(source):
            return _fired(source, block, check)
        run, here, there = source.run, self.system.scene, source.run.system.scene
        iteration = block // self.blocks_per_loop if self.blocks_per_loop else 0
        after, until = self._window(block)
        until -= 2 * INSTANT * bool(self.blocks_per_loop and self._opens(block + 1))
        first, last = (run.block_at(here.time_in(there, edge)) for edge in (after, until))
        parts = []
        for theirs in range(first - 1, last + 1):
            if fired := _fired(source, theirs + iteration * run.blocks_per_loop, check):
                passed = theirs // run.blocks_per_loop if run.blocks_per_loop else 0
                times = there.time_in(here, fired.time + passed * (there.period or 0.0))
                inherited = fired.inherited.copy()
                inherited[2:4] *= there.base.speed / here.base.speed
                parts.append(TriggerEvents(times, fired.keys, inherited)[(times > after) & (times <= until)])
        if not parts:
            return None
        times, keys, given = zip(*((part.time, part.keys, part.inherited) for part in parts), strict=True)
        return TriggerEvents(np.concatenate(times), np.concatenate(keys), np.concatenate(given, axis=1))

    def _whole_pattern(self) -> Births:
        if self._pattern is None:
            cycles, scene = self.system.cycles, self.system.scene
            ends = cycles.active < cycles.length and math.isfinite(cycles.active) and not cycles.emission.repeat
            length = cycles.start + cycles.active if ends else scene.duration
            self._pattern = self.system.spawner.births(-INSTANT, min(length, scene.period or MAX_SECONDS) + INSTANT)
        return self._pattern

    def _whole_emissions(
        self, source: TriggerSource, block: int, after: float, until: float, check: Check
    ) -> list[Births]:
        pattern, parts = self._whole_pattern(), []
        reach = math.ceil(pattern.time.max(initial=0) / (BLOCK * self._steps.seconds)) + 2
        for earlier in range(block - reach, block + 1):
            iterations_back = (
                block // self.blocks_per_loop - earlier // self.blocks_per_loop if self.blocks_per_loop else 0
            )
            if fired := self._fired(source, earlier, check):
                parts.append(
                    patterned_births(pattern, fired, -iterations_back * (self.system.scene.period or 0), after, until)
                )
        return parts

    # Loops

    def _births_steady_from(self, check: Check) -> int:
        waits = (s.run.steady(check) + s.trigger.whole + (not self._shares_clock(s)) for s in self.sources)
        return max(waits, default=0)

    def _admitted_keys(self, check: Check) -> Floats | None:
        """The keys that the cap admits in every iteration; None if it admits all."""
        if self.loop:
            return self.loop._admitted_keys(check)
        if self._admitted is None:
            first, rows = self._births_steady_from(check) * self.blocks_per_loop, []
            for block in range(first, first + self.blocks_per_loop):
                check()
                births = self._births(block, check)[: 4 * MAX_BIRTHS // self.blocks_per_loop]
                lifetimes = launched(self.system, births)[LIFETIME] if len(births) else births.time
                rows.append(np.stack([self.system.clock.own(births.time), lifetimes, births.key]))
            times, lifetimes, keys = np.concatenate(rows, axis=1)
            cap, period = self.system.node.emission.max_particles, self.system.cycles.period
            chosen = admitted_for_good(times, lifetimes, cap, period)
            self.capped = not chosen.all()
            self._admitted = keys[chosen] if self.capped else np.empty(0)
        return self._admitted if self.capped else None

    def steady(self, check: Check) -> int:
        """The first iteration that the next one repeats."""
        return self._settle(check)[0]

    def copies(self, check: Check) -> int:
        """How many copies of one particle can be alive at once, each from another iteration."""
        if self.inherited:
            return self.inherited.copies
        return (self.loop or self)._settle(check)[1] if self.blocks_per_loop else 1

    def _settle(self, check: Check) -> tuple[int, int]:
        if self._steady is None:
            base = self._births_steady_from(check)
            iterations = self._longest_life(base, check)
            block = (base + iterations) * self.blocks_per_loop
            self._checkpoints(check).pin(block, state := self._state(block, check))
            # A life of 1.5 periods may cross only one seam, and still overlap its successor.
            lives = state[END, np.isfinite(state[END])] + self.system.linger - INSTANT
            overlapping = math.ceil(
                min(lives.max(initial=0) / max(self.system.clock.per_period, INSTANT), iterations + 1)
            )
            unending = any(UNENDING in warning for warning in self.system.warnings)
            self._steady = base + iterations, max(iterations + unending, overlapping)
        return self._steady

    def _longest_life(self, base: int, check: Check) -> int:
        """How many iterations the longest life spans, found by playing until all of iteration `base` have died.

        Later births are left out. They cannot affect these, and would pile up while a life does not end.
        """
        system, period = self.system, self.system.scene.period or 0.0
        oldest, nothing = self._state((base + 1) * self.blocks_per_loop, check), np.empty((system.rows, 0))
        for iterations in range(1, math.ceil(MAX_SECONDS / period) + 1):
            for block in range(self.blocks_per_loop if iterations > 1 else 0):
                player = BlockPlayer(system, self.steps_of(block), oldest, nothing, np.empty(0), self._opens(block))
                oldest = self._survivors(block, player, check)
            last_end = float(np.max(oldest[BIRTH] + oldest[END], initial=-np.inf)) + system.linger
            if last_end <= system.clock.per_period + INSTANT:
                return iterations
            unknown = math.isinf(last_end)
            if (unknown and (not system.can_die or iterations * period >= PATIENCE)) or (
                not unknown and (last_end / max(system.clock.per_period, INSTANT)) * period > MAX_SECONDS
            ):
                break
        system.warn(UNENDING)
        return 1


def _fired(source: TriggerSource, block: int, check: Check) -> TriggerEvents | None:
    """The blocks before an outro's first are those of its loop."""
    run = source.run
    if run.loop and block < 0:
        run = run.loop
        block = run.steady(check) * run.blocks_per_loop + block % run.blocks_per_loop
    return run.events(block, check).fired.get(source.index)


def _play(player: BlockPlayer, until: int, check: Check) -> None:
    while player.index < until:
        check()
        player.advance(until)


def _remember(cache: dict[int, T], key: int, value: T, most: int) -> None:
    if len(cache) >= most:
        del cache[next(iter(cache))]
    cache[key] = value
