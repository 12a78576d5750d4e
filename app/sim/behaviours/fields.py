"""Nodes that push the particles of any system: force fields, scene wind and vector fields."""

import math

import numpy as np

from app.arrays import Floats
from app.kernels.routines import routine
from app.scene import affine
from app.scene.hashing import salt, wander
from app.scene.integral import Clock
from app.sim.behaviour import Behaviour
from app.sim.rows import AX, AY, MID_X, MID_Y, UX
from app.sim.stepping.step import Step
from app.sim.system import System
from project_schema.forces import ForceField, SceneWind, VectorField

_FALLOFFS = {"constant": 0, "linear": 1, "inverse": 2}


class FieldForce(Behaviour):
    """Inside the radius, a = 100 × f × (strength towards the centre + vortex around it)."""

    def __init__(self, system: System, node_id: str) -> None:
        super().__init__(system)
        self.id = node_id

    def push(self, step: Step) -> None:
        field: ForceField = step.node(self.id)
        amounts = float(field.radius), 100.0 * field.strength, 100.0 * field.vortex
        step.run(_field, step.matrix(self.id), *amounts, _FALLOFFS[field.falloff])


@routine
def _field(
    state: Floats, scratch: Floats, n: int, matrix: Floats, radius: float, inward: float, around: float, falloff: int
) -> None:
    radius *= (math.hypot(matrix[0, 0], matrix[1, 0]) + math.hypot(matrix[0, 1], matrix[1, 1])) / 2
    for i in range(n):
        x, y = matrix[0, 2] - scratch[MID_X, i], matrix[1, 2] - scratch[MID_Y, i]
        distance = math.sqrt(x * x + y * y)
        if 1e-9 < distance < radius:
            f = 1.0 if falloff == 0 else 1.0 - distance / radius if falloff == 1 else min(radius / distance, 10.0)
            scratch[AX, i] += (inward * x + around * y) * f / distance
            scratch[AY, i] += (inward * y - around * x) * f / distance


class Gusts(Behaviour):
    """a = influence × strength × (1 + gust × noise), where the noise runs from -1 to 1 and all systems share it."""

    def __init__(self, system: System, node_id: str) -> None:
        super().__init__(system)
        self.id = node_id
        self.influence = system.number_row("influence", node_id)
        pace = system.scene.seen_by(node_id).base.speed / system.scene.base.speed
        clock = Clock(system.scene, node_id, "gust_period", lambda period: pace / period)
        self.cycles, self.phase = clock.cycles, system.phase(clock)

    def push(self, step: Step) -> None:
        wind: SceneWind = step.node(self.id)
        key = salt(self.system.scene.project.seed, self.id, wind.seed)
        angle = math.radians(wind.direction)
        direction = affine.unit(*affine.turn(step.matrix(self.id), math.cos(angle), math.sin(angle)))
        amounts = (float(amount) for amount in (*direction, wind.strength, wind.gust))
        step.run(_gust, step.now, self.influence, int(key.view(np.int64)), self.phase, self.cycles, *amounts)


@routine
def _gust(
    state: Floats, scratch: Floats, n: int, now: Floats, influence: int, key: int, phase: int, cycles: int,
    x: float, y: float, strength: float, gust: float,
) -> None:  # fmt: skip
    strength *= 1 + gust * wander(np.uint64(key), 2 * now[phase], 2 * cycles)
    for i in range(n):
        scratch[AX, i] += state[influence, i] * (strength * x)
        scratch[AY, i] += state[influence, i] * (strength * y)


class GridForce(Behaviour):
    """A bilinear sample times 100 × strength. The outer samples lie on the box, and the vectors turn with the node."""

    def __init__(self, system: System, node_id: str) -> None:
        super().__init__(system)
        self.id = node_id
        self._pose: tuple[Floats, Floats, Floats] | None = None
        self._vectors(system.scene.node_at(node_id, 0.0))

    def _vectors(self, field: VectorField) -> Floats:
        if field.file is None:
            return np.zeros((1, 1, 2))
        vectors: Floats = self.system.asset("vectors", field.file, field.plane, round(field.slice, 3))
        return vectors

    def push(self, step: Step) -> None:
        field: VectorField = step.node(self.id)
        matrix = step.matrix(self.id)
        if self._pose is None or self._pose[0] is not matrix:
            self._pose = matrix, affine.inverse(matrix), np.array(affine.unit(*matrix[:, :2]))
        if min(field.size) > 0 and self._pose[1].any():
            target, size = AX if field.mode == "force" else UX, (float(field.size[0]), float(field.size[1]))
            step.run(_grid, target, self._vectors(field), *self._pose[1:], *size, 100.0 * field.strength)


@routine
def _grid(
    state: Floats,
    scratch: Floats,
    n: int,
    target: int,
    grid: Floats,
    into: Floats,
    axes: Floats,
    width: float,
    height: float,
    strength: float,
) -> None:
    rows, columns = grid.shape[0] - 1, grid.shape[1] - 1
    for i in range(n):
        u = (into[0, 0] * scratch[MID_X, i] + into[0, 1] * scratch[MID_Y, i] + into[0, 2]) / width + 0.5
        v = (into[1, 0] * scratch[MID_X, i] + into[1, 1] * scratch[MID_Y, i] + into[1, 2]) / height + 0.5
        if 0 <= u <= 1 and 0 <= v <= 1:
            left, low = int(u * columns), int(v * rows)
            right, high, s, t = min(left + 1, columns), min(low + 1, rows), u * columns - left, v * rows - low
            for axis in range(2):
                below = grid[low, left, axis] * (1 - s) + grid[low, right, axis] * s
                above = grid[high, left, axis] * (1 - s) + grid[high, right, axis] * s
                amount = strength * (below * (1 - t) + above * t)
                scratch[target, i] += amount * axes[0, axis]
                scratch[target + 1, i] += amount * axes[1, axis]
