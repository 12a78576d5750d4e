"""A scene at one time: what every part of its draw list is made from."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from app.arrays import Floats
from app.fluid.fluids import Fluids
from app.kernels.jit import no_alloc
from app.resources.resources import Resources
from app.scene import affine
from app.scene.scene import Scene
from project_schema.project import Camera
from project_schema.values import MAX_SECONDS

_PIECE = 1 / 240
"""The seconds over which a keyed rate is taken as steady."""


def camera_matrix(camera: Camera) -> Floats:
    """From the scene to the canvas."""
    turned = affine.pose(0.0, 0.0, -camera.rotation, camera.zoom, camera.zoom)
    return affine.compose(turned, affine.pose(-camera.position[0], -camera.position[1], 0.0, 1.0, 1.0))


class Moment:
    def __init__(self, scene: Scene, resources: Resources, time: float, fluids: Fluids | None = None) -> None:
        self.scene, self.resources, self.fluids = scene, resources, fluids
        self.elapsed = time
        """The time with the periods that have passed, which an intro or an outro needs."""
        self.time = float(time if scene.period is None else scene.steps.split(time)[2])
        """Within the loop's period, if there is one."""
        self.scale = 1.0
        """How many pixels will show each of the canvas's."""
        self._camera = scene.camera_at(self.time)

    def of(self, node_id: str) -> "Moment":
        """The same moment on a node's own clock."""
        seen = self.scene.seen_by(node_id)
        if seen is self.scene:
            return self
        moment = Moment(seen, self.resources, self.scene.time_in(seen, self.time), self.fluids)
        moment.elapsed, moment._camera, moment.camera = (
            self.scene.time_in(seen, self.elapsed),
            self._camera,
            self.camera,
        )
        moment.scale = self.scale
        return moment

    @cached_property
    def camera(self) -> Floats | None:
        """From the scene to the canvas; None if they are the same."""
        scene, anchor = self.scene, self.scene.anchor
        if anchor and (played := scene.rig(anchor.node)):
            holder = anchor.matrix(played, scene.rig_time(anchor.node, self.time))
            return affine.inverse(affine.compose(scene.matrix(anchor.node, self.time), holder))
        return None if self._camera == Camera() else camera_matrix(self._camera)

    def node(self, node_id: str) -> Any:
        return self.scene.node_at(node_id, self.time)

    def matrix(self, node_id: str) -> Floats:
        """From a node's space to the canvas."""
        return self.seen(self.scene.matrix(node_id, self.time))

    def seen(self, matrices: Floats) -> Floats:
        """Matrices that lead to the scene, carried on to the canvas."""
        return matrices if self.camera is None else affine.compose(self.camera, matrices)

    def cycles(self, node_id: str, path: str, rate: Callable[[Any, Any], Any]) -> tuple[float, int]:
        """How many cycles have passed, and the whole number that a loop has, or 0.

        `rate` turns the two parts of a field into cycles a second. A keyed one changes the speed, not the place.
        """
        scene, period = self.scene, self.scene.period

        def total(end: float) -> float:
            if not scene.tracks_under(node_id, path):
                return float(rate(*scene.pair(node_id, path, 0.0)) * end)
            edges = np.append(np.arange(0, min(end, MAX_SECONDS), _PIECE), end)
            return float(np.sum(rate(*scene.pair(node_id, path, (edges[1:] + edges[:-1]) / 2)) * np.diff(edges)))

        if period is None and scene.join and scene.rhythm:
            return self._joined_cycles(total, scene.rhythm)
        if period is None:
            return total(self.time), 0
        iterations = round(total(period), 9)
        whole = round(scene.snap_rate(iterations / period) * period)
        return total(self.time) + (whole - iterations) * self.time / period, whole

    def _joined_cycles(self, total: Callable[[float], float], rhythm: float) -> tuple[float, int]:
        """At the joined loop's pace, and in phase with its first frame."""
        scene, first = self.scene, self.scene.base.local(0.0)
        mean = round(total(scene.duration) / scene.duration, 9)
        snapped = scene.snap_rate(mean)
        # What keys add to a steady pace is none at both ends.
        uneven = total(max(self.time - first, 0.0)) - mean * (self.time - first)
        return snapped * scene.cyclic_time(self.time, snapped) + uneven, round(snapped * rhythm)


def transformed(matrix: Floats, points: Floats) -> Floats:
    """x and y are in the last axis."""
    moved = np.empty(points.shape)
    _transform(np.ascontiguousarray(matrix), np.ascontiguousarray(points, float).reshape(-1), moved.reshape(-1))
    return moved


@no_alloc
def _transform(matrix: Floats, points: Floats, moved: Floats) -> None:
    xx, xy, x, yx, yy, y = matrix[0, 0], matrix[0, 1], matrix[0, 2], matrix[1, 0], matrix[1, 1], matrix[1, 2]
    for i in range(len(points) // 2):
        across, up = points[2 * i], points[2 * i + 1]
        moved[2 * i], moved[2 * i + 1] = xx * across + xy * up + x, yx * across + yy * up + y
