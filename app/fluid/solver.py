"""One step of a fluid, in cells and steps. It knows nothing of the scene."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from app.fluid.advection import SWEEP, Advection
from app.fluid.eddies import confine, diffuse
from app.fluid.grid import CLOSED, Grid, Plane, fill_ghosts
from app.fluid.pressure import Projection

DENSITY, HEAT, INK = 0, 1, slice(2, 5)
"""The planes of matter. Ink is red, green and blue, each times the density, and is there only if a source has it."""
FASTEST = 0.25
"""The top speed, as a share of the box's longer side in one step."""
_MOST_MENDED = 2.0


class State(NamedTuple):
    """Never changed once a step has made it, so a checkpoint is no copy."""

    velocity: Plane
    matter: Plane

    @property
    def nbytes(self) -> int:
        return self.velocity.nbytes + self.matter.nbytes


@dataclass(frozen=True, kw_only=True)
class Feed:
    """What one source gives, over a window of the velocity's cells."""

    rows: slice
    columns: slice
    cover: Plane
    """From 0 to 1, for each fine cell of the window."""
    color: Plane | None = None
    """3 × the fine cells, straight. Without it the ink is white."""
    density: float = 0.0
    heat: float = 0.0
    motion: Plane | None = None
    """2 × the window's cells: the velocity that it pushes the fluid up to."""
    growth: float = 0.0


class Solids(NamedTuple):
    cover: Plane
    """From 0 to 1, for each of the velocity's cells."""
    motion: Plane
    """2 × those cells."""


@dataclass(frozen=True, kw_only=True)
class Forcing:
    """All that acts during one step. An array covers the velocity's cells, with x and y in its first axis."""

    feeds: Sequence[Feed] = ()
    lift: tuple[float, float] = (0.0, 0.0)
    """The acceleration at heat 1."""
    sink: tuple[float, float] = (0.0, 0.0)
    """The acceleration at density 1."""
    acceleration: Plane | None = None
    turbulence: Plane | None = None
    """An acceleration that acts only where there is matter."""
    currents: Sequence[tuple[Plane, Plane]] = ()
    """A velocity, and the share of the way to it that each cell is brought."""
    solids: Solids | None = None
    swirl: float = 0.0
    fastest_spin: float = 1.0
    viscosity: float = 0.0
    density_kept: float = 1.0
    heat_kept: float = 1.0
    velocity_kept: float = 1.0


class Solver:
    def __init__(self, grid: Grid, detail: int = 1, *, ink: bool = False) -> None:
        self.grid, self.fine, self.detail, self.planes = grid, grid.finer(detail), detail, 5 if ink else 2
        self._matter = Advection(grid, detail)
        self._parts = Advection(grid, stagger=(1, 0)), Advection(grid, stagger=(0, 1))
        self.projection = Projection(grid)
        self._work, self._sweeping = grid.planes(3), self.fine.planes(2)
        self._solids: Solids | None = None
        self._walls: tuple[tuple[Plane, Plane], tuple[Plane, Plane], Plane] | None = None

    def empty(self) -> State:
        return State(self.grid.planes(2), self.fine.planes(self.planes))

    def step(self, state: State, forcing: Forcing) -> State:
        """Carry, feed, push and project, in that order, so the velocity of every state is incompressible."""
        velocity, matter = after = self.empty()
        self._place(forcing.solids)
        self._carry_matter(state, matter, forcing)
        for advection, before, part in zip(self._parts, state.velocity, velocity, strict=True):
            advection.trace(state.velocity)
            advection.carry(before, part)
        for feed in forcing.feeds:
            self._pour(feed, self.fine.cells(matter))
        self._push(velocity, self.fine.cells(matter), forcing)
        self.projection.project(velocity, self._growth(forcing.feeds))
        self.seal(after)
        return after

    def seal(self, state: State) -> None:
        """Fill the ghost cells of a state that has been written to."""
        self._fill_velocity(state.velocity, self.grid.edges)
        for plane in state.matter:
            fill_ghosts(plane, self.fine.columns, self.fine.rows, 0, 0, self.grid.edges)

    def between(self, state: State, following: State, share: float) -> State:
        """Part of the way through a step. The matter of both ends is carried there, and mixed."""
        if not share:
            return state
        ends = self.fine.planes(self.planes), self.fine.planes(self.planes)
        for out, matter, steps in zip(ends, (state.matter, following.matter), (share, share - 1), strict=True):
            self._matter.trace(state.velocity, steps)
            for plane, shifted in zip(matter, out, strict=True):
                self._matter.shift(plane, shifted)
        pairs = (state.velocity, following.velocity), ends
        return State(*(first + (second - first) * np.float32(share) for first, second in pairs))

    def coarse(self, fine: Plane) -> Plane:
        """The mean of the fine cells in each of the velocity's."""
        detail = self.detail
        if detail == 1:
            return fine
        rows = sum((fine[..., k::detail, :] for k in range(1, detail)), fine[..., ::detail, :])
        return sum((rows[..., k::detail] for k in range(1, detail)), rows[..., ::detail]) * np.float32(detail**-2)

    def _fill_velocity(self, velocity: Plane, edges: int) -> None:
        fill_ghosts(velocity[0], self.grid.columns, self.grid.rows, 1, 0, edges)
        fill_ghosts(velocity[1], self.grid.columns, self.grid.rows, 0, 1, edges)

    def _place(self, solids: Solids | None) -> None:
        if solids is self._solids:
            return
        self._solids, self._walls = solids, None
        if solids is not None:
            grid, work = self.grid, self._work
            grid.cells(work[:2])[:] = solids.cover
            cover = grid.on_faces(work[0], work[1])
            grid.cells(work[:2])[:] = solids.motion * solids.cover
            u, v = grid.on_faces(work[0], work[1])
            # A face is shut if the cell on either side of it is, so that a wall one cell thick holds.
            shut = np.minimum(2 * cover[0], 1), np.minimum(2 * cover[1], 1)
            motion = np.divide(u, np.maximum(cover[0], 1e-6)), np.divide(v, np.maximum(cover[1], 1e-6))
            free = (solids.cover < 0.99).astype(np.float32).repeat(self.detail, 0).repeat(self.detail, 1)
            self._walls = shut, motion, free
        self.projection.block(self._walls and self._walls[0])

    def _carry_matter(self, state: State, matter: Plane, forcing: Forcing) -> None:
        """Advection alone loses or gains a little density, so the total is then set to what stayed in the box."""
        self._matter.trace(state.velocity)
        for before, plane in zip(state.matter, matter, strict=True):
            self._matter.carry(before, plane)
        cells, mend = self.fine.cells(matter), 1.0
        if self._walls:
            cells *= self._walls[2]
        if not any(feed.growth for feed in forcing.feeds) and (found := float(cells[DENSITY].sum())):
            stayed = float((self.fine.cells(state.matter[DENSITY]) * self._matter.staying).sum())
            mend = min(max(stayed / found, 1 / _MOST_MENDED), _MOST_MENDED)
        for index, plane in enumerate(matter):
            plane *= np.float32(forcing.heat_kept if index == HEAT else forcing.density_kept * mend)

    def _pour(self, feed: Feed, cells: Plane) -> None:
        """A source raises each cell that passed through it to its own level, and never lowers one.

        Filling only the cells that are in it at the step's end would leave ribs, a step apart.
        """
        own = tuple(slice(part.start * self.detail, part.stop * self.detail) for part in (feed.rows, feed.columns))
        rows, columns = (
            slice(max(part.start - SWEEP, 0), min(part.stop + SWEEP, count))
            for part, count in zip(own, cells.shape[1:], strict=True)
        )

        def swept(values: Plane) -> Plane:
            source, out = self.fine.cells(self._sweeping)
            source[own] = values
            self._matter.sweep(self._sweeping[0], self._sweeping[1], rows, columns)
            source[own] = 0
            return np.array(out[rows, columns])

        window, cover = cells[:, rows, columns], swept(feed.cover)
        if feed.heat:
            np.maximum(window[HEAT], cover * np.float32(feed.heat), out=window[HEAT])
        if feed.density:
            level = cover * np.float32(feed.density)
            if len(cells) > 2:
                ink = cover if feed.color is None else np.stack([swept(each * feed.cover) for each in feed.color])
                kept = np.maximum(window[DENSITY] - level, 0) / np.maximum(window[DENSITY], 1e-9)
                window[INK] = window[INK] * kept + ink * np.float32(feed.density)
            np.maximum(window[DENSITY], level, out=window[DENSITY])

    def _push(self, velocity: Plane, cells: Plane, forcing: Forcing) -> None:
        grid, work = self.grid, self._work
        work[:] = 0
        kick = grid.cells(work[:2])
        density, heat = self.coarse(cells[:2])
        for part, lift, sink in zip(kick, forcing.lift, forcing.sink, strict=True):
            for amount, plane in ((lift, heat), (sink, density)):
                if amount:
                    part += plane * np.float32(amount)
        if forcing.acceleration is not None:
            kick += forcing.acceleration
        if forcing.turbulence is not None:
            kick += forcing.turbulence * np.minimum(density + heat, 1)
        self._steer(velocity, kick, forcing)
        if forcing.swirl:
            self._fill_velocity(velocity, max(grid.edges, CLOSED))
            confine(velocity, work[2], work[:2], *grid, forcing.swirl, forcing.fastest_spin)
        for face, change in zip(grid.faces(velocity), grid.on_faces(work[0], work[1]), strict=True):
            face += change
        if forcing.viscosity:
            diffuse(velocity[0], work[2], *grid, 1, 0, forcing.viscosity)
            diffuse(velocity[1], work[2], *grid, 0, 1, forcing.viscosity)
        velocity *= np.float32(forcing.velocity_kept)
        if self._walls:
            for face, shut, motion in zip(grid.faces(velocity), *self._walls[:2], strict=True):
                face += (motion - face) * shut
        fastest = FASTEST * max(grid.columns, grid.rows)
        np.clip(velocity, -fastest, fastest, out=velocity)

    def _steer(self, velocity: Plane, kick: Plane, forcing: Forcing) -> None:
        """A moving source speeds the fluid up along its own way, and never holds it back."""
        if not forcing.currents and all(feed.motion is None for feed in forcing.feeds):
            return
        before = self.grid.centred(velocity)
        steered = before.copy()
        for current, share in forcing.currents:
            steered += (current - steered) * share
        for feed in forcing.feeds:
            if (motion := feed.motion) is not None:
                own, squared = steered[:, feed.rows, feed.columns], motion[0] ** 2 + motion[1] ** 2
                lacking = np.maximum(squared - own[0] * motion[0] - own[1] * motion[1], 0) / (squared + 1e-12)
                own += motion * (np.minimum(lacking, 2) * self.coarse(feed.cover))
        kick += steered - before

    def _growth(self, feeds: Sequence[Feed]) -> Plane | None:
        growing = [feed for feed in feeds if feed.growth]
        if not growing:
            return None
        growth = np.zeros((self.grid.rows, self.grid.columns), np.float32)
        for feed in growing:
            growth[feed.rows, feed.columns] += self.coarse(feed.cover) * np.float32(feed.growth)
        return growth.clip(-1, 1)
