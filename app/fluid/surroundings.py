"""The scene's fields, winds, vector fields and colliders, as a fluid's cells feel them. Particles feel the same."""

import math
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from app.arrays import Floats
from app.fluid.box import Box, bilinear
from app.fluid.grid import Plane
from app.fluid.solver import Solids
from app.resources.resources import Resources
from app.scene import affine
from app.scene.hashing import salt, wander
from app.scene.integral import Clock
from app.scene.scene import Scene
from project_schema.forces import CircleWall, Collider, ForceField, RectWall, SceneWind, VectorField
from project_schema.nodes import Node
from project_schema.values import ends

T = TypeVar("T")
_CATCHING_UP = 30.0
"""The rate, in 1/s, at which the fluid takes on the velocity of a vector field that carries it."""


def forces_on(scene: Scene, fluid_id: str) -> list[str]:
    return [
        node.id
        for node in scene.nodes.values()
        if isinstance(node, ForceField | SceneWind | VectorField | Collider)
        and scene.enabled(node.id)
        and (node.affects is None or fluid_id in node.affects)
    ]


class Surroundings:
    """Everything that it gives is in cells and steps. What does not change is worked out once."""

    def __init__(self, scene: Scene, resources: Resources, fluid_id: str, box: Box, seconds: float) -> None:
        self._seconds = seconds
        self._scene, self._resources, self._id, self._box = scene, resources, fluid_id, box
        self._forces = [scene.nodes[node_id] for node_id in forces_on(scene, fluid_id)]
        self._gusts = {
            wind.id: Clock(scene, wind.id, "gust_period", lambda period: 1 / period)
            for wind in self._forces
            if isinstance(wind, SceneWind)
        }
        self._steady: dict[str, Any] = {}

    def to_cells(self, time: float) -> Floats:
        """From the scene to the cells."""
        return affine.inverse(affine.compose(self._scene.matrix(self._id, time), self._box.from_cells))

    def acceleration(self, time: float) -> Plane | None:
        parts = []
        for node in self._present(time):
            if isinstance(node, SceneWind):
                parts.append(self._wind(node.id, time))
            elif isinstance(node, ForceField):
                parts.append(self._kept(self._field, node.id, time))
            elif isinstance(node, VectorField) and node.mode == "force":
                parts.append(self._kept(self._vectors, node.id, time)[0] * np.float32(self._seconds))
        return sum(parts[1:], parts[0]) if parts else None

    def currents(self, time: float) -> list[tuple[Plane, Plane]]:
        carrying = (node for node in self._present(time) if isinstance(node, VectorField) and node.mode == "velocity")
        return [self._kept(self._vectors, node.id, time) for node in carrying]

    def solids(self, time: float) -> list[Solids]:
        return [self._kept(self._wall, node.id, time) for node in self._present(time) if isinstance(node, Collider)]

    def own_motion(self, time: float) -> Plane | None:
        """How the box itself moves through the scene; None if it never does."""
        if not self._scene.moves(self._id):
            return None
        return self._motion_of(self._id, self._box.centres, time)

    def _present(self, time: float) -> list[Node]:
        return [node for node in self._forces if self._scene.exists(node.id, time)]

    def _kept(self, make: Callable[[str, float], T], node_id: str, time: float) -> T:
        scene = self._scene
        if node_id in scene.tracks or scene.moves(node_id) or scene.moves(self._id):
            return make(node_id, time)
        if node_id not in self._steady:
            self._steady[node_id] = make(node_id, time)
        kept: T = self._steady[node_id]
        return kept

    def _in_cells(self, x: Any, y: Any, time: float, scale: float) -> Plane:
        turned = np.array(affine.turn(self.to_cells(time), x, y)) * scale
        return turned.clip(-1e9, 1e9).astype(np.float32)

    def _places(self, time: float) -> tuple[Floats, Floats]:
        return affine.apply(self._scene.matrix(self._id, time), *self._box.centres)

    def _motion_of(self, node_id: str, own_places: tuple[Floats, Floats], time: float) -> Plane:
        scene = self._scene
        x, y = scene.velocity(node_id, np.full((1, 1), time), *own_places)
        return self._in_cells(x, y, time, self._seconds)

    def _wind(self, node_id: str, time: float) -> Plane:
        scene, clock = self._scene, self._gusts[node_id]
        wind: SceneWind = scene.node_at(node_id, time)
        angle, key = math.radians(wind.direction), salt(scene.project.seed, node_id, wind.seed)
        x, y = affine.unit(*affine.turn(scene.matrix(node_id, time), math.cos(angle), math.sin(angle)))
        # An expression is about a particle, and a fluid has none.
        influence = 1.0 if isinstance(wind.influence, str) else sum(ends(wind.influence)) / 2
        gust = 1 + wind.gust * wander(key, 2 * float(clock.phase(time)), 2 * clock.cycles)
        return self._in_cells(x, y, time, wind.strength * influence * gust * self._seconds**2).reshape(2, 1, 1)

    def _field(self, node_id: str, time: float) -> Plane:
        field: ForceField = self._scene.node_at(node_id, time)
        matrix, (x, y) = self._scene.matrix(node_id, time), self._places(time)
        x, y, radius = matrix[0, 2] - x, matrix[1, 2] - y, max(field.radius * float(affine.mean_scale(matrix)), 1e-9)
        distance = np.maximum(np.hypot(x, y), 1e-9)
        falloffs = {"constant": 1.0, "linear": 1 - distance / radius, "inverse": np.minimum(radius / distance, 10)}
        scale = (distance < radius) * falloffs[field.falloff] / distance
        x, y = (field.strength * x + field.vortex * y) * scale, (field.strength * y - field.vortex * x) * scale
        return self._in_cells(x, y, time, 100 * self._seconds**2)

    def _vectors(self, node_id: str, time: float) -> tuple[Plane, Plane]:
        """Its vectors as a velocity, and the share of the way to it that each cell is brought in a step."""
        field: VectorField = self._scene.node_at(node_id, time)
        matrix, seconds = self._scene.matrix(node_id, time), self._seconds
        grid = np.zeros((1, 1, 2))
        if field.file:
            grid = self._resources.vectors(field.file, field.plane, round(field.slice, 3))
        places = affine.apply(affine.inverse(matrix), *self._places(time))
        u, v = (place / max(side, 1e-9) + 0.5 for place, side in zip(places, field.size, strict=True))
        inside = (abs(u - 0.5) <= 0.5) & (abs(v - 0.5) <= 0.5) & bool(field.file)
        x, y = bilinear(np.moveaxis(grid, 2, 0), u * (grid.shape[1] - 1), v * (grid.shape[0] - 1)) * inside
        x, y = affine.turn(np.array(affine.unit(*matrix[:, :2])), x, y)
        share = inside * np.float32(1 - math.exp(-_CATCHING_UP * seconds))
        return self._in_cells(x, y, time, 100 * field.strength * seconds), share

    def _wall(self, node_id: str, time: float) -> Solids:
        wall: Collider = self._scene.node_at(node_id, time)
        matrix, places = self._scene.matrix(node_id, time), self._places(time)
        x, y = own = affine.apply(affine.inverse(matrix), *places)
        scale_x, scale_y = affine.scales(matrix)
        cell = max(self._box.cell) * float(affine.mean_scale(self._scene.matrix(self._id, time))) + 1e-9
        if isinstance(wall.shape, CircleWall):
            distance = np.hypot(places[0] - matrix[0, 2], places[1] - matrix[1, 2])
            depth = wall.shape.radius * affine.mean_scale(matrix) - distance
        elif isinstance(wall.shape, RectWall):
            width, height = wall.shape.size
            depth = np.minimum((width / 2 - abs(x)) * scale_x, (height / 2 - abs(y)) * scale_y)
        else:
            depth = -y * scale_y if wall.contain else cell - abs(y) * scale_y
        if wall.contain and isinstance(wall.shape, CircleWall | RectWall):
            depth = -depth
        cover = (depth / cell + 0.5).clip(0, 1).astype(np.float32) * bool(affine.determinant(matrix))
        return Solids(cover, self._motion_of(node_id, own, time))
