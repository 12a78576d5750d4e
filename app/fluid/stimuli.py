"""All that acts on one fluid in a step, read from the scene and put in cells and steps."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np

from app.arrays import Floats
from app.fluid.box import Box, bilinear
from app.fluid.grid import Plane
from app.fluid.noise import Noise
from app.fluid.solver import Feed, Forcing, Solids
from app.fluid.surroundings import Surroundings
from app.resources.image import Pixels
from app.resources.resources import Resources
from app.scene import affine
from app.scene.hashing import salt
from app.scene.layer_box import layer_box
from app.scene.scene import Scene
from project_schema.fluid import Fluid, FluidSource
from project_schema.layers import Layer

_SWIRL_RATE = 4.0
"""The strength of vorticity confinement, in 1/s, at a swirl of 1."""
_FASTEST_SPIN = 40.0
"""In radians a second. Confinement levels off here, so it cannot feed an eddy without end."""


class Painter(Protocol):
    """Draws a node with its children. `matrix` leads from the scene to pixels, and `size` is a width and a height.

    Times are on the animation's clock. While a node looks the same it may give the same array again.
    """

    def picture(self, node_id: str, time: float, matrix: Floats, size: tuple[int, int]) -> Pixels | None:
        """Premultiplied. None if it draws nothing."""

    def motion(
        self, node_id: str, time: float, seconds: float, matrix: Floats, size: tuple[int, int], speed: float
    ) -> Plane | None:
        """H × W × 2: how many pixels each goes in `seconds`. None if nothing moves.

        `speed` is that of the fluid's node time. Motion is measured on that clock, so that a retime changes nothing.
        """


@dataclass(frozen=True, eq=False)
class _Painting:
    """Pixels that compare by identity."""

    pixels: Pixels

    def __hash__(self) -> int:
        return id(self.pixels)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Painting) and other.pixels is self.pixels


class _Patch(NamedTuple):
    """The part of a picture that is not empty, in whole cells of the velocity."""

    rows: slice
    columns: slice
    cover: Plane
    color: Plane | None


class Stimuli:
    """Its scene, and so its times, are on the fluid's own clock."""

    def __init__(
        self, scene: Scene, resources: Resources, painter: Painter, fluid_id: str, box: Box, seconds: float
    ) -> None:
        self._seconds = seconds
        """The length of a step."""
        self._scene, self._resources, self._painter, self._id, self._box = scene, resources, painter, fluid_id, box
        self._around = Surroundings(scene, resources, fluid_id, box, seconds)
        fluid: Fluid = scene.node_at(fluid_id, 0.0)
        key, size = salt(scene.project.seed, fluid_id, fluid.seed), fluid.turbulence_size
        self._pushes = Noise(box, 1, 2, size, key)
        self._flicker = Noise(box, box.detail, 1, size / 2, salt(int(key), "flicker"))
        self._rate = scene.snap_rate(fluid.turbulence_rate)
        self._cycles = round(self._rate * (scene.rhythm or 0))
        self._patch = lru_cache(maxsize=2 * len(fluid.sources))(self._cut)
        self._obstacle = lru_cache(maxsize=2 * len(fluid.obstacles))(self._still_obstacle)
        self._joined: tuple[list[Solids], Solids | None] = [], None

    def forcing(self, start: float, end: float, only: type = object) -> Forcing:
        """For one step. `only` is the type of node that still feeds it."""
        scene, seconds, middle = self._scene, self._seconds, (start + end) / 2
        phase = scene.cyclic_time(middle, self._rate) * self._rate
        # While it prewarms, the scene stands as it is at 0.
        first = -math.inf if scene.period or scene.join else 0.0
        # Sources are drawn where they are at the step's end, which is when its state is shown.
        time, end = max(middle, first), max(end, first)
        fluid: Fluid = scene.node_at(self._id, time)
        up = self._around.to_cells(time)[:, 1].clip(-1e6, 1e6) * seconds**2
        cell = math.sqrt(math.prod(self._box.cell))
        turbulence = None
        if fluid.turbulence:
            turbulence = self._pushes.at(phase, self._cycles) * np.float32(fluid.turbulence * seconds**2 / cell)
        sources = [source for source in fluid.sources if source.node and isinstance(scene.nodes[source.node], only)]
        return Forcing(
            feeds=[feed for source in sources if (feed := self._feed(source, end, phase))],
            lift=(up[0] * fluid.buoyancy, up[1] * fluid.buoyancy),
            sink=(-up[0] * fluid.weight, -up[1] * fluid.weight),
            acceleration=self._around.acceleration(time),
            turbulence=turbulence,
            currents=self._around.currents(time),
            solids=self._solids(fluid, end),
            swirl=fluid.swirl * _SWIRL_RATE * seconds,
            fastest_spin=_FASTEST_SPIN * seconds,
            viscosity=fluid.viscosity * seconds / cell**2,
            density_kept=math.exp(-fluid.fade * seconds),
            heat_kept=math.exp(-fluid.cooling * seconds),
            velocity_kept=math.exp(-fluid.damping * seconds),
        )

    def _picture(self, node_id: str, time: float, detail: int) -> _Painting | None:
        columns, rows, _ = self._box.grid.finer(detail)
        matrix = self._around.to_cells(time) * detail
        pixels = self._painter.picture(node_id, self._scene.base.outer(time), matrix, (columns, rows))
        return None if pixels is None else _Painting(pixels)

    def _motion(self, node_id: str, time: float) -> Plane | None:
        """Through the box, which may itself be moving."""
        base, matrix = self._scene.base, self._around.to_cells(time)
        seconds = self._seconds / base.speed
        moved = self._painter.motion(node_id, base.outer(time), seconds, matrix, self._box.grid[:2], base.speed)
        moved = None if moved is None else np.moveaxis(moved, 2, 0)
        if (own := self._around.own_motion(time)) is None:
            return moved
        return -own if moved is None else moved - own

    def _cut(self, painting: _Painting, ink: bool, solid: str) -> _Patch | None:
        detail, pixels = self._box.detail, painting.pixels
        drawn = np.ascontiguousarray(pixels).view(np.uint32)[..., 0] != 0
        found = [np.flatnonzero(drawn.any(axis=axis)) for axis in (1, 0)]
        if not len(found[0]):
            return None
        rows, columns = (slice(int(each[0]) // detail, int(each[-1]) // detail + 1) for each in found)
        red, green, blue, alpha = np.moveaxis(pixels[_finer(rows, detail), _finer(columns, detail)], 2, 0)
        cover = np.maximum(np.maximum(red, green), blue).astype(np.float32)
        if solid == "alpha":
            # Light in a clip or a flame has colour and little alpha.
            cover = np.maximum(cover, alpha)
        color = np.stack([red, green, blue]) / np.maximum(cover, 1) if ink else None
        return _Patch(rows, columns, cover / np.float32(255), color)

    def _feed(self, source: FluidSource, time: float, phase: float) -> Feed | None:
        scene, detail, seconds = self._scene, self._box.detail, self._seconds
        if source.node is None or (painting := self._picture(source.node, time, detail)) is None:
            return None
        if (patch := self._patch(painting, source.ink, source.solid)) is None:
            return None
        rows, columns, cover, color = patch
        if source.flicker:
            noise = self._flicker.at(phase, self._cycles, _finer(rows, detail), _finer(columns, detail))[0]
            cover = cover * (1 - np.float32(source.flicker) * (noise + np.float32(0.5)).clip(0, 1))
        motions = []
        if source.push:
            own = self._motion(source.node, time), self._painted_flow(source.node, time)
            motions += [motion[:, rows, columns] * source.push for motion in own if motion is not None]
        if any(source.jet):
            axes = np.array(affine.unit(*scene.matrix(source.node, time)[:, :2]))
            jet = affine.turn(self._around.to_cells(time), *affine.turn(axes, *source.jet))
            motions.append(np.reshape(jet, (2, 1, 1)) * seconds)
        motion = np.clip(sum(motions), -1e6, 1e6).astype(np.float32) if motions else None
        return Feed(
            rows=rows, columns=columns, cover=cover, color=color, density=source.density, heat=source.heat,
            motion=motion, growth=source.expansion * seconds,
        )  # fmt: skip

    def _painted_flow(self, node_id: str, time: float) -> Plane | None:
        """How a layer's flow map moves its pixels."""
        layer = self._scene.node_at(node_id, time)
        if not isinstance(layer, Layer) or (flow := layer.flow) is None or flow.fluid:
            return None
        pose = affine.compose(self._around.to_cells(time), self._scene.matrix(node_id, time))
        x, y, width, height = layer_box(layer, self._resources)
        to_picture = affine.inverse(affine.compose(pose, affine.pose(x, y, 0.0, width, height)))
        u, v = affine.apply(affine.compose(to_picture, affine.inverse(self._box.from_cells)), *self._box.centres)
        grid = np.moveaxis(self._resources.vectors(flow.map), 2, 0)
        right, up = bilinear(grid, (u + 0.5) * grid.shape[2] - 0.5, (v + 0.5) * grid.shape[1] - 0.5)
        right, up = -right if flow.flip_x else right, -up if flow.flip_y else up
        seconds = self._seconds * self._scene.seen_by(node_id).base.speed / self._scene.base.speed
        moved = np.array(affine.turn(pose, right, up)) * (flow.strength / flow.period * seconds)
        return moved.clip(-1e6, 1e6).astype(np.float32)

    def _still_obstacle(self, painting: _Painting) -> Solids:
        cover = np.divide(painting.pixels[..., 3], np.float32(255))
        return Solids(cover, np.zeros((2, *cover.shape), np.float32))

    def _solids(self, fluid: Fluid, time: float) -> Solids | None:
        """The same object while nothing has moved, so that the solver keeps its pressure weights."""
        parts = self._around.solids(time)
        if parts and (own := self._around.own_motion(time)) is not None:
            parts = [part._replace(motion=part.motion - own) for part in parts]
        for node_id in fluid.obstacles:
            if painting := self._picture(node_id, time, 1):
                still, motion = self._obstacle(painting), self._motion(node_id, time)
                parts.append(still if motion is None else still._replace(motion=motion))
        if [*map(id, parts)] != [*map(id, self._joined[0])]:
            self._joined = parts, _union(parts)
        return self._joined[1]


def _finer(part: slice, detail: int) -> slice:
    return slice(part.start * detail, part.stop * detail)


def _union(parts: list[Solids]) -> Solids | None:
    if not parts:
        return None
    cover = np.sum([part.cover for part in parts], axis=0)
    motion = np.sum([part.motion * part.cover for part in parts], axis=0) / np.maximum(cover, 1e-6)
    return Solids(np.minimum(cover, 1), motion)
