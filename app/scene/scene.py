"""A project at any time: its nodes with their tracks applied, and where they are."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from app.arrays import Floats
from app.scene import affine
from app.scene.bezier import PathTable
from app.scene.curves import sample_curve
from app.scene.timestep import FixedTimestep
from app.scene.tracks import KeyedField
from project_schema.codec.paths import field_at, value_in, with_value_in
from project_schema.codec.tree import walk
from project_schema.guides import BezierPath
from project_schema.node import PathMotion
from project_schema.nodes import Node
from project_schema.project import Camera, Project
from project_schema.system import ParticleSystem
from project_schema.values import FAR, Range

_MOMENT = 1e-7
"""Short enough that a stepped key within it looks faster than any real motion."""
_PART = {"0": 0, "x": 0, "min": 0, "1": 1, "y": 1, "max": 1}


class Scene:
    """Read-only, so any thread may use it. Times are scene seconds, and wrap when the scene loops."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.steps = FixedTimestep(project.timeline)
        self.period = project.timeline.duration if project.timeline.loop else None
        self.nodes: dict[str, Node] = {}
        self.parents: dict[str, str | None] = {}
        self._enabled: set[str] = set()
        for node, parent in walk(project.nodes):
            self.nodes[node.id] = node
            self.parents[node.id] = parent.id if parent else None
            if node.enabled and (parent is None or parent.id in self._enabled):
                self._enabled.add(node.id)
        self.tracks: dict[str, list[KeyedField]] = {}
        for track in project.tracks:
            if track.keys:
                keyed = KeyedField(track, field_at(project, track.target))
                self.tracks.setdefault(track.target.split(".")[0], []).append(keyed)
        self._pairs: dict[tuple[str, str], tuple[Any, Any]] = {}
        self._moves: dict[str, bool] = {}
        self._fixed: dict[str, Floats] = {}
        self._keyed_node = lru_cache(maxsize=1024)(self._with_tracks)
        self._moving_matrix = lru_cache(maxsize=1024)(self._pose)

    def enabled(self, node_id: str) -> bool:
        """Whether it and all of its ancestors are switched on."""
        return node_id in self._enabled

    def is_within(self, node_id: str, others: Collection[str]) -> bool:
        """Whether it, or one of its ancestors, is among the others."""
        parent = self.parents[node_id]
        return node_id in others or (parent is not None and self.is_within(parent, others))

    def wrap(self, times: Any) -> Any:
        """Times within the loop's period."""
        return times if self.period is None else (times + 1e-12) % self.period - 1e-12

    def snap_rate(self, per_second: float) -> float:
        """The nearest rate that makes a whole count in a loop, and at least one unless it is zero."""
        if self.period is None or per_second == 0:
            return per_second
        return float(np.copysign(max(round(abs(per_second) * self.period), 1), per_second)) / self.period

    # Values

    def node_at(self, node_id: str, time: float) -> Any:
        """The node with its tracks applied."""
        return self._keyed_node(node_id, float(time)) if node_id in self.tracks else self.nodes[node_id]

    def camera_at(self, time: float) -> Camera:
        camera: Camera = self._keyed_node("camera", float(time))
        return camera

    def _with_tracks(self, owner: str, time: float) -> Any:
        struct = self.nodes[owner] if owner in self.nodes else getattr(self.project, owner)
        for keyed in self.tracks.get(owner, ()):
            struct = with_value_in(struct, keyed.parts, keyed.value(self.wrap(time)))
        return struct

    def tracks_under(self, node_id: str, path: str) -> list[KeyedField]:
        """The tracks of a field, or of any field inside it."""
        if node_id not in self.tracks:
            return []
        parts = tuple(path.split("."))
        return [keyed for keyed in self.tracks[node_id] if keyed.parts[: len(parts)] == parts]

    def pair(self, node_id: str, path: str, times: ArrayLike) -> tuple[Any, Any]:
        """A vector's parts or a number's ends at many times. Each is an array if keyed, else a number or a formula."""
        if known := self._pairs.get((node_id, path)):
            return known
        parts = path.split(".")
        value = value_in(self.nodes[node_id], parts)
        pair = list(value) if isinstance(value, tuple) else [value, value]
        if isinstance(value, Range):
            pair = [value.min, value.max]
        tracks = self.tracks_under(node_id, path)
        if not tracks:
            self._pairs[node_id, path] = pair[0], pair[1]
        for keyed in tracks:
            channels = keyed.channels(self.wrap(np.asarray(times, dtype=np.float64)))
            if len(keyed.parts) > len(parts):
                pair[_PART[keyed.parts[-1]]] = channels[0]
            else:
                pair = [channels[0], channels[-1]]
        return pair[0], pair[1]

    def values(self, node_id: str, path: str, times: ArrayLike) -> Any:
        """A plain number at many times."""
        return self.pair(node_id, path, times)[0]

    # Poses

    def carriers(self, node_id: str) -> Iterator[str]:
        """The node, and every node whose transform can move it."""
        node, parent = self.nodes[node_id], self.parents[node_id]
        yield node_id
        if parent:
            yield from self.carriers(parent)
        if node.path_motion and node.path_motion.path:
            yield from self.carriers(node.path_motion.path)

    def moves(self, node_id: str) -> bool:
        """Whether its pose can change with time."""
        if node_id not in self._moves:
            parent, motion = self.parents[node_id], self.nodes[node_id].path_motion
            keyed = bool(self.tracks_under(node_id, "transform"))
            self._moves[node_id] = keyed or bool(motion and motion.path) or (parent is not None and self.moves(parent))
        return self._moves[node_id]

    def jumps(self, node_id: str, start: float, end: float) -> bool:
        """Whether a stepped key moves it at once, after `start` and up to `end`."""
        tracks = (keyed for carrier in self.carriers(node_id) for keyed in self.tracks_under(carrier, "transform"))
        return any(start + 1e-12 < time <= end + 1e-12 for keyed in tracks for time in keyed.jumps)

    def matrix(self, node_id: str, time: float) -> Floats:
        """From the node's space to the scene's. Do not write to it."""
        if node_id in self._fixed:
            return self._fixed[node_id]
        if self.moves(node_id):
            return self._moving_matrix(node_id, float(time))
        self._fixed[node_id] = self._pose(node_id, 0.0)
        return self._fixed[node_id]

    def matrices(self, node_id: str, times: Floats | float) -> Floats:
        """A matrix for each time, or just one if they would all be equal."""
        if not isinstance(times, np.ndarray) or not self.moves(node_id):
            return self.matrix(node_id, 0.0 if isinstance(times, np.ndarray) else times)
        return self._pose(node_id, times)

    def parent_matrix(self, node_id: str, time: Floats | float) -> Floats:
        """From the space that the node's position is in to the scene's."""
        node, parent = self.nodes[node_id], self.parents[node_id]
        matrix = self.matrices(parent, time) if parent else affine.IDENTITY
        if isinstance(node, ParticleSystem) and not node.inherit.rotation:
            scale_x, scale_y = affine.scales(matrix)
            matrix = affine.pose(matrix[..., 0, 2], matrix[..., 1, 2], 0.0, scale_x, scale_y)
        if isinstance(node, ParticleSystem) and not node.inherit.position:
            matrix = matrix * (1.0, 1.0, 0.0)
        if node.path_motion and node.path_motion.path:
            matrix = self._on_path(node_id, node.path_motion, node.path_motion.path, matrix, time)
        return matrix

    def velocity(self, node_id: str, times: Floats, x: Any = 0.0, y: Any = 0.0) -> tuple[Floats, Floats]:
        """How fast a point of the node moves through the scene. A jump is no motion."""
        before, now, after = (
            np.array(np.broadcast_arrays(*affine.apply(self.matrices(node_id, times + shift), x, y), times)[:2])
            for shift in (-_MOMENT, 0.0, _MOMENT)
        )
        ahead, behind = (after - now) / _MOMENT, (now - before) / _MOMENT
        velocity = np.where(np.hypot(*ahead) > FAR, behind, ahead).clip(-FAR, FAR)
        return velocity[0], velocity[1]

    def path_table(self, path_id: str, time: float) -> PathTable:
        """A path node as it lies in the scene."""
        path: BezierPath = self.node_at(path_id, time)
        return PathTable.of(path, self.matrix(path_id, time))

    def along_path(self, path_id: str, shares: Any, times: Floats | float) -> Floats:
        """x, y and the unit tangent's x and y, for each share of a path as it lies at each time."""
        moments, shares = np.broadcast_arrays(times, shares)
        stretches = any(self.tracks_under(carrier, "transform.scale") for carrier in self.carriers(path_id))
        if not stretches and not self.tracks_under(path_id, "points"):
            table = self.path_table(path_id, 0.0)
            place, way = table.at(shares), table.tangent(shares)
            if self.moves(path_id):
                moved = affine.compose(self.matrices(path_id, times), affine.inverse(self.matrix(path_id, 0.0)))
                place, way = affine.apply(moved, *place), affine.unit(*affine.turn(moved, *way))
            return np.array([*place, *way])
        # Measuring a path is slow, so one that changes shape is measured at each step and blended in between.
        steps, into = np.divmod(self.wrap(moments) / self.steps.seconds, 1.0)
        steps = np.minimum(steps, self._settled(path_id) // self.steps.seconds + 1) if self._ends(path_id) else steps
        order = np.argsort(steps, axis=None, kind="stable")
        found, firsts = np.unique(steps.ravel()[order], return_index=True)
        result, flat, into = np.zeros((4, shares.size)), shares.ravel(), into.ravel()
        for step, chosen in zip(found.astype(np.int64).tolist(), np.split(order, firsts[1:]), strict=False):
            ends = (self.steps.time(step), 1 - into[chosen]), (self.steps.time(step + 1) - 1e-11, into[chosen])
            for time, weight in ends:
                table = self.path_table(path_id, time)
                result[:, chosen] += np.array([*table.at(flat[chosen]), *table.tangent(flat[chosen])]) * weight
        return result.reshape(4, *shares.shape)

    def _settled(self, node_id: str) -> float:
        """The time of the last key that can move or reshape it."""
        return max(keyed.times[-1] for carrier in self.carriers(node_id) for keyed in self.tracks.get(carrier, ()))

    def _ends(self, node_id: str) -> bool:
        """Whether it stands still after its last key."""
        return not any(self.nodes[carrier].path_motion for carrier in self.carriers(node_id))

    def _pose(self, node_id: str, times: Floats | float) -> Floats:
        position, scale = (self.pair(node_id, f"transform.{name}", times) for name in ("position", "scale"))
        own = affine.pose(*position, self.values(node_id, "transform.rotation", times), *scale)
        return affine.compose(self.parent_matrix(node_id, times), own)

    def _on_path(self, node_id: str, motion: PathMotion, path_id: str, parent: Floats, times: Floats | float) -> Floats:
        start, duration, offset = (
            self.values(node_id, f"path_motion.{name}", times) for name in ("start", "duration", "offset")
        )
        if motion.repeat and self.period is not None:
            duration = self.period / np.maximum(np.rint(self.period / duration), 1)
        trips = (self.wrap(times) - start) / duration
        if motion.repeat:
            trips = np.mod(trips if self.period is not None else np.maximum(trips, 0), 1.0)
        x, y, along_x, along_y = self.along_path(path_id, sample_curve(motion.progress, trips) + offset, times)
        if motion.orient:
            return affine.pose(x, y, np.degrees(np.arctan2(along_y, along_x)), *affine.scales(parent))
        return affine.compose(affine.pose(x, y, 0.0, 1.0, 1.0), parent * (1.0, 1.0, 0.0))
