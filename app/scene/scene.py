"""A project at any time: its nodes with their tracks applied, and where they are."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from app.arrays import Floats
from app.resources.resources import Resources
from app.scene import affine
from app.scene.bezier import PathTable
from app.scene.counter import counted
from app.scene.curves import sample_curve
from app.scene.rigs import Anchor, Pace, PlayedRig
from app.scene.time_base import MAIN, Join, Reacting, TimeBase
from app.scene.timestep import FixedTimestep
from app.scene.tracks import KeyedField, Reaction, Retimed
from app.skeleton.model import load_model
from project_schema.codec.paths import field_at, value_at, value_in, with_value_in
from project_schema.codec.reactions import cues_of, plain_cue
from project_schema.codec.tree import walk
from project_schema.cues import Cue
from project_schema.guides import BezierPath
from project_schema.layers import TextLayer
from project_schema.node import PathMotion
from project_schema.nodes import Node
from project_schema.project import Camera, Project, Track
from project_schema.skeleton import Skeleton
from project_schema.system import ParticleSystem
from project_schema.values import FAR, Range

_MOMENT = 1e-7
"""Short enough that a stepped key within it looks faster than any real motion."""
_PART = {"0": 0, "x": 0, "min": 0, "1": 1, "y": 1, "max": 1}


def _wrapped(times: Any, period: float | None) -> Any:
    return times if period is None else (times + 1e-12) % period - 1e-12


class Scene:
    """Read-only, so any thread may use it. Times are scene seconds, and wrap when the scene loops.

    A node with a node time sees the whole project on its own clock, through `seen_by`. Code that plays or draws a node
    uses that Scene, and needs to know nothing of node time.
    """

    def __init__(
        self, project: Project, cues: Mapping[Cue, Floats] | None = None, join: Join | None = None, *,
        base: TimeBase = MAIN, main: "Scene | None" = None, resources: Resources | None = None,
        anchor: Anchor | None = None,
    ) -> None:  # fmt: skip
        """`cues` has the times of the events that tracks and counters wait for. One that is missing never happens.

        Without `resources` no rig is loaded, and whatever follows one stays at its origin.
        """
        self.project, self.cues, self.join, self.base, self._main = project, cues or {}, join, base, main
        timeline = project.timeline
        self.duration = timeline.duration * base.speed
        self.steps = FixedTimestep(replace(timeline, duration=self.duration))
        self.period = self.duration if timeline.loop else None
        self.rhythm = join.period * base.speed if join and join.period else self.period
        """The period that whatever cycles is fitted to: the loop's, or that of the loop which the animation joins."""
        self.nodes: dict[str, Node] = {}
        self.parents: dict[str, str | None] = {}
        self._bases: dict[str, TimeBase] = {}
        self._starts: dict[str, float] = {}
        self._enabled: set[str] = set()
        for node, parent in walk(project.nodes):
            self._add(node, parent.id if parent else None)
        self._others: dict[TimeBase, Scene] = {}
        self.tracks: dict[str, list[KeyedField]] = {}
        """By owner. A counter has an entry even without a track, since its text changes too."""
        for node in self.nodes.values():
            if isinstance(node, TextLayer) and node.counter:
                self.tracks[node.id] = []
        for track in project.tracks:
            if track.keys:
                self.tracks.setdefault(track.target.split(".")[0], []).append(self._keyed(track))
        self.anchor = anchor
        self._resources, self._rigs = resources, dict[str, PlayedRig | None]()
        self._pairs: dict[tuple[str, str], tuple[Any, Any]] = {}
        self._moves: dict[str, bool] = {}
        self._fixed: dict[str, Floats] = {}
        self._keyed_node = lru_cache(maxsize=1024)(self._with_tracks)
        self._moving_matrix = lru_cache(maxsize=1024)(self._pose)

    def _add(self, node: Node, parent: str | None) -> None:
        timeline = self.project.timeline
        self.nodes[node.id], self.parents[node.id] = node, parent
        base = self._bases[parent] if parent else MAIN
        base = self._bases[node.id] = base.inside(node.time, timeline.duration if timeline.loop else None)
        delayed = base.offset > 0 and not timeline.loop and not (self.join and self.join.after)
        self._starts[node.id] = max(self._starts[parent] if parent else -np.inf, base.offset if delayed else -np.inf)
        present = self.plays(node.id) or isinstance(node, ParticleSystem)
        if node.enabled and present and (parent is None or parent in self._enabled):
            self._enabled.add(node.id)

    def _keyed(self, track: Track) -> KeyedField:
        field, base = field_at(self.project, track.target), self._bases.get(track.target.split(".")[0], MAIN)
        period = self.project.timeline.duration * base.speed if self.period else None
        if track.restart_on:
            events = np.unique(_wrapped(base.local(self._restarts(track, track.restart_on, base)), period))
            keyed: KeyedField = Reaction(track, field, value_at(self.project, track.target), events, period)
        else:
            keyed = KeyedField(track, field)
        if base == self.base:
            return keyed
        own, own_period = self.base, self.period
        return Retimed(
            keyed,
            lambda times: _wrapped(base.local(own.outer(times)), period),
            lambda times: _wrapped(own.local(base.outer(times)), own_period),
        )

    def _restarts(self, track: Track, cue: Cue, base: TimeBase) -> Floats:
        """A reaction's events on the animation's clock. One that a joined animation has too runs on across the join."""
        reacting = track.target, plain_cue(cue)
        events = self.cues.get(reacting[1], np.empty(0))
        if self.join is None:
            return events
        if (age := dict(self.join.ages_before).get(reacting)) is not None:
            events = np.append(-age, events)
        if (age := dict(self.join.ages_next).get(reacting)) is not None and age * base.speed < track.keys[-1].at:
            last = self.project.timeline.duration - age
            events = np.append(events[events < last], last)
        return events

    def reaction_ages(self) -> tuple[tuple[Reacting, float], ...]:
        """For each reaction that has had an event by frame 0, the seconds since the latest."""
        ages = []
        for track in self.project.tracks:
            if track.restart_on and len(events := self.cues.get(cue := plain_cue(track.restart_on), np.empty(0))):
                if events[0] <= 1e-9:
                    ages.append(((track.target, cue), 0.0))
                elif self.period:
                    ages.append(((track.target, cue), self.period - float(events[-1])))
        return tuple(ages)

    def enabled(self, node_id: str) -> bool:
        """Whether it and all of its ancestors are switched on, and are part of the animation."""
        return node_id in self._enabled

    def plays(self, node_id: str) -> bool:
        """Whether its `plays_in` has this animation. A system that does not play is present, but bears nothing."""
        names = self.nodes[node_id].plays_in
        return names is None or self.project.timeline.name in names

    @cached_property
    def awaited(self) -> list[Cue]:
        """The events that its tracks and counters wait for."""
        return cues_of(self.project)

    # Node time

    @property
    def main(self) -> "Scene":
        """The scene on the animation's own clock."""
        return self._main or self

    def on_base(self, base: TimeBase) -> "Scene":
        main = self.main
        if base != MAIN and base not in main._others:
            main._others[base] = Scene(
                self.project, self.cues, self.join, base=base, main=main, resources=self._resources, anchor=self.anchor
            )
        return main._others.get(base, main)

    def seen_by(self, node_id: str) -> "Scene":
        """The scene on a node's clock."""
        base = self._bases[node_id]
        return self if base == self.base else self.on_base(base)

    def time_in(self, other: "Scene", times: Any) -> Any:
        """Times on this scene's clock, as another's shows them."""
        return times if other is self else other.base.local(self.base.outer(times))

    def start(self, node_id: str) -> float:
        """When its node time reaches 0 and it appears. -inf if it is there from the start."""
        return float(self.base.local(self._starts[node_id]))

    def exists(self, node_id: str, time: float) -> bool:
        return node_id in self._enabled and time >= self.start(node_id) - 1e-9

    def is_within(self, node_id: str, others: Collection[str]) -> bool:
        """Whether it, or one of its ancestors, is among the others."""
        parent = self.parents[node_id]
        return node_id in others or (parent is not None and self.is_within(parent, others))

    def wrap(self, times: Any) -> Any:
        """Times within the loop's period."""
        return _wrapped(times, self.period)

    def snap_rate(self, per_second: float) -> float:
        """The nearest rate that makes a whole count in a loop, and at least one unless it is zero."""
        if self.rhythm is None or per_second == 0:
            return per_second
        return float(np.copysign(max(round(abs(per_second) * self.rhythm), 1), per_second)) / self.rhythm

    def cyclic_time(self, times: Any, per_second: Any) -> Any:
        """The time for something that cycles, such that it meets a joined animation in phase.

        An animation that only leads into another counts back from its end. One that is joined at both ends makes a
        whole number of cycles, which may be none.
        """
        if not (self.join and self.join.into):
            return times
        if not self.join.after:
            return times - self.duration
        first, cycles = self.base.local(0.0), np.maximum(np.abs(per_second) * self.duration, 1e-9)
        return first + (times - first) * np.rint(cycles) / cycles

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
        if isinstance(struct, TextLayer) and struct.counter:
            events = self.cues.get(plain_cue(struct.counter.count), ()) if struct.counter.count else ()
            now = self.main.wrap(self.base.outer(time))
            return counted(struct, int(np.searchsorted(events, now + 1e-9, "right")))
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

    def rig(self, node_id: str | None) -> PlayedRig | None:
        """A skeleton node on its own clock, if its files can be played."""
        node = self.nodes.get(node_id or "")
        if not isinstance(node, Skeleton) or self._resources is None:
            return None
        if (seen := self.seen_by(node.id)) is not self:
            return seen.rig(node.id)
        if node.id not in self._rigs:
            model, name = load_model(self._resources, node.file, node.atlas), self.project.timeline.name
            pace = Pace(name, self.steps.seconds, self.period, self.rhythm, self.snap_rate, self.cyclic_time)
            self._rigs[node.id] = PlayedRig(node, model, pace) if model else None
        return self._rigs[node.id]

    def rig_time(self, node_id: str, times: Any) -> Any:
        """Times as `rig` takes them."""
        seen = self.seen_by(node_id)
        return seen.wrap(self.time_in(seen, times))

    def followed(self, node_id: str) -> str | None:
        follow = self.nodes[node_id].follow
        return follow.node if follow else None

    def carriers(self, node_id: str) -> Iterator[str]:
        """The node, and every node whose transform can move it."""
        node, parent = self.nodes[node_id], self.parents[node_id]
        yield node_id
        for carrier in filter(None, (parent, self.followed(node_id))):
            yield from self.carriers(carrier)
        if node.path_motion and node.path_motion.path:
            yield from self.carriers(node.path_motion.path)

    def moves(self, node_id: str) -> bool:
        """Whether its pose can change with time."""
        if node_id not in self._moves:
            parent, motion = self.parents[node_id], self.nodes[node_id].path_motion
            keyed = bool(self.tracks_under(node_id, "transform") or self.followed(node_id))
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
        if (seen := self.seen_by(node_id)) is not self:
            return seen.parent_matrix(node_id, self.time_in(seen, time))
        node, parent = self.nodes[node_id], self.parents[node_id]
        parent = self.followed(node_id) or parent
        matrix = self.matrices(parent, time) if parent else affine.IDENTITY
        if node.follow and (rig := self.rig(node.follow.node)):
            matrix = affine.compose(matrix, rig.carrying(node.follow, self.rig_time(rig.node.id, time)))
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
        keys = (keyed.times[-1] for carrier in self.carriers(node_id) for keyed in self.tracks.get(carrier, ()))
        return self.period or max(keys)

    def _ends(self, node_id: str) -> bool:
        """Whether it stands still after its last key."""
        return not any(self.nodes[carrier].path_motion or self.followed(carrier) for carrier in self.carriers(node_id))

    def _pose(self, node_id: str, times: Floats | float) -> Floats:
        if (seen := self.seen_by(node_id)) is not self:
            return seen.matrices(node_id, self.time_in(seen, times))
        position, scale = (self.pair(node_id, f"transform.{name}", times) for name in ("position", "scale"))
        own = affine.pose(*position, self.values(node_id, "transform.rotation", times), *scale)
        return affine.compose(self.parent_matrix(node_id, times), own)

    def _on_path(self, node_id: str, motion: PathMotion, path_id: str, parent: Floats, times: Floats | float) -> Floats:
        start, duration, offset = (
            self.values(node_id, f"path_motion.{name}", times) for name in ("start", "duration", "offset")
        )
        if motion.repeat and self.rhythm is not None:
            duration = self.rhythm / np.maximum(np.rint(self.rhythm / duration), 1)
            trips = np.mod((self.cyclic_time(self.wrap(times), 1 / duration) - start) / duration, 1.0)
        else:
            trips = (self.wrap(times) - start) / duration
            trips = np.mod(np.maximum(trips, 0), 1.0) if motion.repeat else trips
        x, y, along_x, along_y = self.along_path(path_id, sample_curve(motion.progress, trips) + offset, times)
        if motion.orient:
            return affine.pose(x, y, np.degrees(np.arctan2(along_y, along_x)), *affine.scales(parent))
        return affine.compose(affine.pose(x, y, 0.0, 1.0, 1.0), parent * (1.0, 1.0, 0.0))
