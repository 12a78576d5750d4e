"""Makes a velocity incompressible: conjugate gradients, with a multigrid cycle as the preconditioner.

Each face has a weight, which is how freely it lets fluid through. A solid is a very heavy fluid, so a sealed pocket
needs no special case. A coarser level joins 2 × 2 cells, and the smoother is Jacobi's, which favours no side.
"""

import numpy as np

from app.arrays import Ints
from app.fluid.grid import CLOSED, OPEN, WRAP, Grid, Plane, fill_ghosts
from app.kernels.jit import inline, no_alloc
from app.kernels.lanes import COUNT, Lanes, load, spread, store, total, where
from app.kernels.memory import array_at
from app.kernels.pairs import doubled, pair_sums

TOLERANCE = 1e-3
"""The share of the divergence, as a root mean square, that may be left."""
SOLID_WEIGHT = 1e-3
_MOST_ITERATIONS = 40
_GENTLE, _BOLD = 0.5617, 1.3895
"""Chebyshev's pair of Jacobi weights for the rough half of the spectrum."""
_SETTLED = 1e-18
WEIGHT_X, WEIGHT_Y, INVERSE, GUESS, WANTED, SPARE, PRESSURE, DIRECTION = range(8)
"""A level's planes. Only the finest has the last two."""
START, COLUMNS, ROWS, PITCH, SIZE, WRAPS = range(6)
"""What kernels are told of a level. The pitch of its rows and the size of its planes are in bytes."""


class Projection:
    def __init__(self, grid: Grid) -> None:
        self._grids = [grid]
        while max((last := self._grids[-1])[:2]) > 2:
            self._grids.append(Grid((last.columns + 1) // 2, (last.rows + 1) // 2, grid.edges))
        self._planes = [each.planes(DIRECTION + 1 if each is grid else SPARE + 1) for each in self._grids]
        self._levels = np.array(
            [
                (planes.ctypes.data, each.columns, each.rows, planes.strides[1], planes.strides[0], grid.edges == WRAP)
                for each, planes in zip(self._grids, self._planes, strict=True)
            ],
            np.int64,
        )
        self.block(None)

    def block(self, solid: tuple[Plane, Plane] | None) -> None:
        """Say how solid each face is, from 0 to 1."""
        grid = self._grids[0]
        across, up = grid.faces(self._planes[0])
        across[:], up[:] = (1, 1) if solid is None else (np.maximum(1 - each, SOLID_WEIGHT) for each in solid)
        # At an open edge the pressure is 0, half a cell away.
        at_edge = {OPEN: 2, CLOSED: 0, WRAP: 1}[grid.edges]
        across[:, [0, -1]] *= at_edge
        up[[0, -1]] *= at_edge
        for index, (grid, planes) in enumerate(zip(self._grids, self._planes, strict=True)):
            if index:
                finer = across, up
                across, up = grid.faces(planes)
                across[:], up[:] = _coarser(finer[0]), _coarser(finer[1].T).T
            weights = across[:, 1:] + across[:, :-1] + (up[1:] + up[:-1])
            grid.cells(planes[INVERSE])[:] = 1 / np.maximum(weights, 1e-9)

    def project(self, velocity: Plane, growth: Plane | None = None, tolerance: float = TOLERANCE) -> int:
        """Change a velocity so that its divergence is `growth`, or 0. Returns the iterations that it took."""
        grid, planes = self._grids[0], self._planes[0]
        (u, v), wanted, pressure = grid.faces(velocity), grid.cells(planes[WANTED]), planes[PRESSURE]
        if grid.edges == CLOSED:
            u[:, 0] = u[:, -1] = v[0] = v[-1] = 0
        elif grid.edges == WRAP:
            u[:, -1], v[-1] = u[:, 0], v[0]
        np.add(u[:, :-1] - u[:, 1:], v[:-1] - v[1:], out=wanted)
        if growth is not None:
            wanted += growth
        if grid.edges != OPEN:
            wanted -= wanted.mean()
        pressure[:] = planes[DIRECTION] = 0
        iterations = _solve(self._levels, tolerance)
        columns, rows, edges = grid
        fill_ghosts(pressure, columns, rows, 0, 0, edges)
        across, up = grid.faces(planes)
        u -= across * (pressure[1 : rows + 1, 1 : columns + 2] - pressure[1 : rows + 1, : columns + 1])
        v -= up * (pressure[1 : rows + 2, 1 : columns + 1] - pressure[: rows + 1, 1 : columns + 1])
        return iterations


def _coarser(weights: Plane) -> Plane:
    """Every other column of faces and the last, each the mean of two rows."""
    kept = np.concatenate([weights[:, :-1:2], weights[:, -1:]], axis=1)
    joined = kept[::2].copy()
    joined[: len(kept) // 2] += kept[1::2]
    return joined * np.float32(0.5)


@inline
def _row(level: Ints, j: int) -> range:
    """The addresses of a row's sets of lanes, in the level's first plane."""
    first = level[START] + j * level[PITCH] + 4
    return range(first, first + 4 * level[COLUMNS], 4 * COUNT)


@inline
def _in_cells(at: int, size: int, value: Lanes) -> Lanes:
    """0 for the lanes that have overrun the row."""
    return where(spread(0) < load(at + INVERSE * size), value, spread(0))


@inline
def _outflow(at: int, pitch: int, size: int, plane: int) -> Lanes:
    """The flow that a pressure drives out of each cell."""
    own, x, y = at + plane * size, at + WEIGHT_X * size, at + WEIGHT_Y * size
    here = load(own)
    across = load(x) * (here - load(own - 4)) + load(x + 4) * (here - load(own + 4))
    return across + (load(y) * (here - load(own - pitch)) + load(y + pitch) * (here - load(own + pitch)))


@no_alloc
def _wrap(level: Ints, plane: int) -> None:
    if level[WRAPS]:
        numbers, stride = array_at(level[START] + plane * level[SIZE], np.float32), level[PITCH] // 4
        columns, rows = level[COLUMNS], level[ROWS]
        for j in range(stride, (rows + 1) * stride, stride):
            numbers[j], numbers[j + columns + 1] = numbers[j + columns], numbers[j + 1]
        for i in range(1, columns + 1):
            numbers[i], numbers[(rows + 1) * stride + i] = numbers[rows * stride + i], numbers[stride + i]


@no_alloc
def _smooth(level: Ints, source: int, target: int, weight: float) -> None:
    _wrap(level, source)
    pitch, size = level[PITCH], level[SIZE]
    for j in range(1, level[ROWS] + 1):
        for at in _row(level, j):
            change = (load(at + WANTED * size) - _outflow(at, pitch, size, source)) * load(at + INVERSE * size)
            store(at + target * size, _in_cells(at, size, load(at + source * size) + change * weight))


@no_alloc
def _descend(level: Ints, coarse: Ints) -> None:
    """Hand what a level's guess leaves unsolved to the next."""
    _wrap(level, GUESS)
    pitch, size = level[PITCH], level[SIZE]
    for j in range(1, level[ROWS] + 1):
        for at in _row(level, j):
            left = load(at + WANTED * size) - _outflow(at, pitch, size, GUESS)
            store(at + SPARE * size, _in_cells(at, size, left))
    for j in range(1, coarse[ROWS] + 1):
        fine, second = level[START] + SPARE * size + (2 * j - 1) * pitch + 4, 1.0 if 2 * j <= level[ROWS] else 0.0
        for at in _row(coarse, j):
            near, far = load(fine) + load(fine + pitch) * second, fine + 4 * COUNT
            joined = pair_sums(near, load(far) + load(far + pitch) * second)
            store(at + WANTED * coarse[SIZE], _in_cells(at, coarse[SIZE], joined))
            fine += 8 * COUNT


@no_alloc
def _cycle(levels: Ints) -> None:
    """One V-cycle, from the finest level's WANTED to its GUESS."""
    for index in range(len(levels)):
        level = levels[index]
        size = level[SIZE]
        for j in range(1, level[ROWS] + 1):
            for at in _row(level, j):
                store(at + SPARE * size, load(at + WANTED * size) * load(at + INVERSE * size) * _GENTLE)
        _smooth(level, SPARE, GUESS, _BOLD)
        if index + 1 < len(levels):
            _descend(level, levels[index + 1])
    for index in range(len(levels) - 1, -1, -1):
        level = levels[index]
        size = level[SIZE]
        for j in range(1, level[ROWS] + 1 if index + 1 < len(levels) else 0):
            coarse = levels[index + 1]
            source = coarse[START] + GUESS * coarse[SIZE] + (j + 1) // 2 * coarse[PITCH] + 4
            for at in _row(level, j):
                store(at + GUESS * size, _in_cells(at, size, load(at + GUESS * size) + doubled(load(source))))
                source += 2 * COUNT
        _smooth(level, GUESS, SPARE, _BOLD)
        _smooth(level, SPARE, GUESS, _GENTLE)


@no_alloc
def _dot(level: Ints, one: int, other: int) -> float:
    size, result = level[SIZE], 0.0
    for j in range(1, level[ROWS] + 1):
        sums = spread(0)
        for at in _row(level, j):
            sums += load(at + one * size) * load(at + other * size)
        result += total(sums)
    return result


@no_alloc
def _add(level: Ints, target: int, kept: float, source: int, share: float) -> None:
    size = level[SIZE]
    for j in range(1, level[ROWS] + 1):
        for at in _row(level, j):
            store(at + target * size, load(at + target * size) * kept + load(at + source * size) * share)


@no_alloc
def _solve(levels: Ints, tolerance: float) -> int:
    level, before = levels[0], np.inf
    pitch, size = level[PITCH], level[SIZE]
    enough = max(_dot(level, WANTED, WANTED) * tolerance**2, _SETTLED)
    for iteration in range(_MOST_ITERATIONS):
        if _dot(level, WANTED, WANTED) <= enough:
            return iteration
        _cycle(levels)
        agreement = _dot(level, WANTED, GUESS)
        _add(level, DIRECTION, agreement / before, GUESS, 1.0)
        _wrap(level, DIRECTION)
        for j in range(1, level[ROWS] + 1):
            for at in _row(level, j):
                store(at + SPARE * size, _in_cells(at, size, _outflow(at, pitch, size, DIRECTION)))
        curvature, before = _dot(level, DIRECTION, SPARE), agreement
        if not (curvature > 0 and agreement > 0):
            return iteration  # Rounding is all that is left.
        _add(level, PRESSURE, 1.0, DIRECTION, agreement / curvature)
        _add(level, WANTED, 1.0, SPARE, -agreement / curvature)
    return _MOST_ITERATIONS
