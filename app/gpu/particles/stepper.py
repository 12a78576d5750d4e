"""One system's cohorts, at any time."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple
from weakref import proxy

import numpy as np
from cachetools import LRUCache

from app.arrays import Flags, Floats
from app.gpu.commands import Commands, Range
from app.gpu.particles.cohort import MOTION_FLOATS, MOVING, Cohort, Progress, deaths_of
from app.gpu.particles.looks import is_dressed_on_gpu
from app.gpu.particles.program import program_of
from app.gpu.particles.tables import Tables
from app.sim.behaviours.turning import Facing
from app.sim.emission.caps import admit
from app.sim.rows import BIRTH, END, INSTANT, SEAMS
from app.sim.seeking.playback import never
from app.sim.seeking.run import Check, Run


class Seen(NamedTuple):
    """A cohort that may have live particles."""

    block: int
    seams: int
    cohort: Cohort
    born: int
    own: float
    """The present, on the clock of the iteration that it was born in."""


class Shown(NamedTuple):
    """A piece, stepped to the present."""

    seen: Seen
    progress: Progress
    motion: Range
    born: int


class _Block(NamedTuple):
    """What is remembered of a block's births once its cohort has gone."""

    last_death: float
    refused: Flags | None


class Stepper:
    def __init__(self, run: Run) -> None:
        # The run keeps its stepper, and a cycle would keep the buffers until the next collection.
        self._run: Run = proxy(run)
        self._system = run.system
        self.is_dressed = is_dressed_on_gpu(run.system)
        self.tables = Tables()
        self._heading = next((each.heading for each in run.system.behaviours if isinstance(each, Facing)), 0)
        self._blocks: dict[int, _Block] = {}
        self._crowd = np.empty((END + 1, 0))
        """The admitted particles that outlive the last block in `_blocks`."""
        self._cohorts: dict[int, Cohort] = {}
        self._progress: list[Progress] = []
        self._programs: LRUCache[int, tuple[Range, list[int]]] = LRUCache(256)

    # Births

    def _births(self, block: int, check: Check) -> tuple[Floats, Floats]:
        """Blocks must first be asked for in order, since the cap depends on those before."""
        state, times = self._run.newborn(block, check)
        refused = self._blocks[block].refused if block in self._blocks else self._refused(block, state)
        if refused is not None:
            state = state.copy()
            state[END, refused] = -1.0
        self._blocks[block] = _Block(float(deaths_of(state).max(initial=-np.inf)), refused)
        return state, times

    def _refused(self, block: int, state: Floats) -> Flags | None:
        if self._run.blocks_per_loop:
            return None  # A loop has admitted its births beforehand.
        old, table = self._crowd.shape[1], np.concatenate([self._crowd, state[: END + 1]], axis=1)
        capped = admit(table, old, table.shape[1], self._system.node.emission.max_particles, self._origin(block))
        self._crowd = table.compress((table[END] >= 0) & (table[BIRTH] + table[END] > self._origin(block + 1)), axis=1)
        return table[END, old:] < 0 if capped else None

    def capped(self, block: int) -> bool:
        return block in self._blocks and self._blocks[block].refused is not None

    def _times(self, block: int) -> list[float]:
        steps = self._run.steps_of(block)
        return [self._system.scene.steps.time(step) for step in (*steps, steps.stop)]

    def _origin(self, block: int) -> float:
        return float(self._system.clock.own(self._system.scene.steps.time(self._run.steps_of(block).start)))

    def seen(self, commands: Commands, step: int, time: float, most_seams: float, check: Check) -> list[Seen]:
        """In birth order. In a loop, a particle may have crossed up to `most_seams` seams."""
        run, system, found = self._run, self._system, []
        now, own = run.block_of(0, step), float(system.clock.own(time))
        period = system.clock.per_period if run.blocks_per_loop else 0.0
        for block in range(run.first, run.blocks_per_loop or now + 1):
            births = None if block in self._blocks else self._births(block, check)
            left = self._blocks[block].last_death - own
            last = min(math.ceil(left / period) - 1, most_seams) if period > 0 and left > 0 else 0
            laps = range(int(block > now), int(last) + 1 if left > 0 else 0)
            if laps and block not in self._cohorts:
                births, again = (
                    births or self._births(block, check),
                    partial(Stepper._births, proxy(self), block, never),
                )
                edges = system.clock.own(np.array(self._times(block)))
                self._cohorts[block] = Cohort(commands, system, births, edges, self.is_dressed, again)
            for seams in laps:
                cohort = self._cohorts[block]
                born = len(cohort.times) if seams else int(cohort.times.searchsorted(time + INSTANT, "right"))
                found.append(Seen(block, seams, cohort, born, own + seams * period))
        self._cohorts = {each.block: each.cohort for each in found}
        return sorted(found, key=lambda each: (-each.seams, each.block))

    # Steps

    def shown(self, commands: Commands, seen: list[Seen], step: int, time: float) -> Iterator[Shown]:
        """Each buffer is valid until this is called again."""
        if self.tables.is_full:
            self.tables = Tables()
            self._programs.clear()
        steps, spare, self._progress = self._system.scene.steps, self._progress, []
        rest = None
        if time > steps.time(step):
            origin = self._origin(self._run.block_of(0, step))
            rest = program_of(self._system, self.tables, [(steps.time(step), time)], origin).operations
        for each in seen:
            start, born = self._run.steps_of(each.block).start, each.born
            # The first step of a cohort has no length, and readies those that are born at its very start.
            wanted = 1 + each.seams * steps.per_period + step - start
            for piece in each.cohort.pieces:
                if (count := min(born, piece.count)) <= 0:
                    break
                born -= count
                own = [other for other in spare if other.piece is piece]
                progress = max(own, key=lambda other: (other.steps <= wanted, other.steps), default=None)
                spare = [other for other in spare if other is not progress]
                self._progress.append(progress := progress or Progress(commands, piece))
                progress.steps = progress.steps if progress.steps <= wanted else 0
                self._advance(commands, each, progress, wanted)
                if rest is not None:
                    since = origin + each.own - float(self._system.clock.own(time)) - each.cohort.origin
                    self._run_program(commands, progress, commands.given(rest), 0, len(rest), since)
                yield Shown(each, progress, progress.motion if rest is None else progress.spare, count)

    def _advance(self, commands: Commands, seen: Seen, progress: Progress, wanted: int) -> None:
        """A pass takes at most one block of steps, so that no driver thinks that it has hung."""
        run, system, start = self._run, self._system, self._run.steps_of(seen.block).start
        per_period = system.scene.steps.per_period
        while progress.steps < wanted:
            step = start + max(progress.steps - 1, 0)
            seams, step = divmod(step, per_period) if per_period else (0, step)
            block = run.block_of(0, step)
            steps, (operations, starts) = run.steps_of(block), self._program(commands, block)
            first = step - steps.start + 1 if progress.steps else 0
            count = min(wanted - progress.steps, len(steps) + 1 - first)
            since = self._origin(block) + (seams * system.clock.per_period if seams else 0.0) - seen.cohort.origin
            self._run_program(commands, progress, operations, starts[first], starts[first + count], since)
            progress.motion, progress.spare, progress.steps = progress.spare, progress.motion, progress.steps + count

    def _program(self, commands: Commands, block: int) -> tuple[Range, list[int]]:
        if block not in self._programs:
            times = self._times(block)
            program = program_of(self._system, self.tables, list(pairwise([times[0], *times])), self._origin(block))
            self._programs[block] = commands.kept(program.operations), program.starts
        return self._programs[block]

    def _run_program(
        self, commands: Commands, progress: Progress, operations: Range, first: int, end: int, since: float
    ) -> None:
        piece = progress.piece
        settings = {"width": piece.count, "count": piece.count, "first": first, "end": end, "since": since}
        commands.compute(
            "step.step_all", piece.count, settings | {"is_new": not progress.steps, "heading": self._heading},
            operations=operations, tables=self.tables.buffer(commands), rows=piece.rows, before=progress.motion,
            after=progress.spare,
        )  # fmt: skip

    def read_back(self, commands: Commands, seen: list[Seen], step: int, time: float) -> Floats:
        """The state table, as the CPU would have it."""
        state = np.concatenate(
            [np.empty((self._system.rows, 0)), *(each.cohort.state[:, : each.born] for each in seen)], axis=1
        )
        rows, at = MOVING + ([self._heading, self._heading + 1] if self._heading else []), 0
        for each, _, motion, count in self.shown(commands, seen, step, time):
            part, at = state[:, at : at + count], at + count
            moved = commands.floats(motion._replace(size=4 * MOTION_FLOATS * count)).reshape(count, -1)
            part[rows], part[SEAMS] = moved.T[: len(rows)], each.seams
            part[BIRTH] -= each.seams * self._system.clock.per_period if each.seams else 0.0
        return state
