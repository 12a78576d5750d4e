"""Writes steps down as operations for step.wgsl.

A behaviour that the GPU can follow only hands routines to its step. Here each routine becomes an operation, so keys,
poses and node time reach the GPU just as they reach the CPU.
"""

import math
from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.gpu.particles.tables import Tables
from app.kernels.routines import Argument, routine
from app.scene.curves import curve_table
from app.scene.hashing import wander
from app.sim import rows
from app.sim.behaviours.turbulence import GAIN
from app.sim.compiled import CompiledSystem
from app.sim.particle_set import ParticleSet
from app.sim.stepping.step import Step
from project_schema.values import Curve

Kind = IntEnum(
    "Kind",
    "BEGIN SET_ROW CURVE PACE PUSH_ALONG ACCELERATE RISE SWIRL FIELD GUST GRID_FORCE GRID_VELOCITY LIMIT MOVE TURN "
    "REMEMBER_HEADING",
    start=0,
)
_OPERATION = np.dtype([("whole", "u4", 4), ("real", "f4", 16)])
_NOTHING = np.empty((0, 0))


class Program(NamedTuple):
    operations: NDArray[Any]
    starts: list[int]
    """The first operation of each step, and the one after the last."""


class _Written(Step):
    def __init__(self, system: CompiledSystem, tables: Tables, t0: float, t1: float, origin: float) -> None:
        super().__init__(system, _NOTHING, lambda: _NOTHING, 0, t0, t1, True)
        self._gpu_tables = tables
        self.operations: list[tuple[tuple[int, ...], tuple[float, ...]]] = []
        self._add(Kind.BEGIN, real=(self.own0 - origin, self.own1 - self.own0))
        # What is renewed at each step is the same for every particle, so one stands for them all.
        anyone = ParticleSet(system.variables, np.zeros((system.rows, 1)), slice(None), self.time, 0.0)
        for row, value in system.each_step:
            self._add(Kind.SET_ROW, row, real=np.ravel(value(anyone))[:1])
        for phase in system.phases:
            phase(self)

    def _add(self, kind: Kind, *whole: int, real: Any = ()) -> None:
        self.operations.append(((kind, *whole, 0, 0, 0)[:4], (*real, *[0.0] * 16)[:16]))

    def over_life(self, keys: Curve, row: int = rows.CURVE) -> None:
        self._add(Kind.PACE if row == rows.PACE else Kind.CURVE, *self._gpu_tables.curve(curve_table(keys)))

    def run(self, kernel: routine, *arguments: Argument) -> None:
        call: list[Any] = [kernel.name, *arguments]
        real: tuple[Any, ...]
        match call:
            case ("push_along" | "accelerate" | "rise" | "limit" | "move") as name, *whole:
                self._add(Kind[name.upper()], *whole)
            case "spin", _, *whole:
                self._add(Kind.TURN, *whole)
            case "remember_heading", _, least:
                self._add(Kind.REMEMBER_HEADING, real=[least])
            case "swirl", _, strength, lattice, size, phase:
                turn = math.tau * self._moment[phase]
                real = math.cos(turn), math.sin(turn), size, GAIN
                self._add(Kind.SWIRL, strength, self._gpu_tables.rows(lattice), real=real)
            case "field", matrix, radius, inward, around, falloff:
                radius *= np.hypot(*matrix[:, :2]).mean()
                self._add(Kind.FIELD, falloff, real=(*matrix[:, 2], radius, 0, inward, around))
            case "gust", _, influence, key, phase, cycles, x, y, strength, gust:
                strength *= 1 + gust * wander(np.int64(key).view(np.uint64), 2 * self._moment[phase], 2 * cycles)
                self._add(Kind.GUST, influence, real=(strength * x, strength * y))
            case "grid", target, grid, into, axes, width, height, strength:
                u, v = into / [[width], [height]] + [0, 0, 0.5]
                kind = Kind.GRID_FORCE if target == rows.AX else Kind.GRID_VELOCITY
                real = (*u, 0, *v, 0, *(axes * strength).ravel())
                self._add(kind, self._gpu_tables.rows(grid), grid.shape[1], len(grid), real=real)
            case _:
                raise NotImplementedError(kernel.name)


def program_of(system: CompiledSystem, tables: Tables, spans: Sequence[tuple[float, float]], origin: float) -> Program:
    """A step for each span of scene time. `origin` is the own time that the program counts from."""
    steps = [_Written(system, tables, *span, origin).operations for span in spans]
    if spans[-1][1] == system.scene.period:
        # Each iteration of a loop opens with a step of no length, which those that cross the seam take too.
        steps[-1] += _Written(system, tables, 0.0, 0.0, origin - system.clock.per_period).operations
    starts = np.cumsum([0, *map(len, steps)]).tolist()
    return Program(np.array([operation for step in steps for operation in step], _OPERATION), starts)
