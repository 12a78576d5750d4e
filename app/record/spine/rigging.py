"""The bones of one part, and their keys."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from app.arrays import Floats
from app.effect.steering import Who
from app.record.spine import meshes
from app.record.spine.falling import shared_fall
from app.record.spine.model import Bone, Showing, Slot
from app.record.spine.parts import Part
from app.record.spine.pieces import Kind
from app.record.spine.poses import Motion, fit_bone
from app.record.spine.rails import Rider, Trail, lay_rails
from app.record.spine.sampling import SAMPLING_SHARE, Lifespan, span_times
from app.record.spine.skinning import skin
from app.record.spine.timelines import Fields, Samples, Track, fit_track, instant_at, short
from app.record.spine.workshop import Trails, Workshop
from project_schema.system import ParticleSystem

_MIX_ERROR = 0.02
"""Of the target's move, in the middle of a flight. It falls to `_MIX_ERROR_AT_ENDS` at departure and arrival."""
_MIX_ERROR_AT_ENDS = 5e-4


@dataclass
class _Moving:
    """A bone that needs keys, with a motion for each of its unit's lives."""

    bone: Bone
    unit: int
    motions: list[Motion]
    points: Floats
    """Those in its space that must keep within the error."""
    behind: float = 0.0
    """How far along its trail it is, from the head."""


class Rigging:
    """A unit is what shows one picture at a time. Each comes with its lives."""

    def __init__(self, shop: Workshop, part: Part, units: Mapping[int, list[Lifespan]]) -> None:
        self._shop, self._part, self._key, self._units = shop, part, part.key, units
        self._options, self._node = shop.capture.options, shop.node(part.key.node)
        self._allowed = self._options.position_error * (1 - SAMPLING_SHARE)
        self._is_steered = shop.steers(part.key.node)
        self._is_weighted = part.is_trail and shop.trails == Trails.WEIGHTED
        self.shapes: dict[int, tuple[Bone, Fields]] = {}
        """For each unit, the bone of its slots and what all of its attachments have in common."""
        self._aims: dict[str, Bone] = {}
        self.rails: list[Slot] = []
        self._moving: list[_Moving] = []

    def add_bones(self) -> None:
        """First, so that they can be counted before any key is fitted."""
        parts = [key for key in self._shop.plan.parts if key.node == self._key.node]
        for unit, lives in sorted(self._units.items()):
            if not self._part.mesh:
                self._add_sprite(unit, lives, alone=len(self._units) == len(parts) == 1)
            elif self._is_weighted:
                self._add_trail(unit, lives)
            else:
                self._add_deformed(unit, lives)

    def _add_own(self, *, alone: bool, part: str) -> Bone:
        tree, node = self._shop.tree, self._key.node
        bone = tree.add_own(node, alone=alone, part=part)
        assert bone.parent
        targets = (target for steering in self._shop.steering.values() for target in steering.steers(node))
        self._aims = self._aims or {target: tree.aim(bone.parent, target, node) for target in targets}
        return bone

    def _add_deformed(self, unit: int, lives: list[Lifespan]) -> None:
        assert self._part.mesh
        if self._part.is_trail and self._is_steered and self._shop.trails == Trails.CARRIED:
            bone = self._add_own(alone=False, part="trail")
            self._steer(bone, lives, 0.0)
        else:
            bone = self._shop.tree.nearest(self._key.node)
        setup = self._points(lives[0], bone)[0].round(1)
        self.shapes[unit] = bone, meshes.grid_mesh(self._part.mesh, [short(number, 1) for number in setup])

    def _points(self, life: Lifespan, bone: Bone) -> Floats:
        assert self._part.mesh
        return meshes.in_spine_order(self._part.mesh, life.values[:, :-4].reshape(len(life.times), -1, 2) - bone.place)

    def deform(self, unit: int, lives: list[Lifespan]) -> Track | None:
        """The keys of a mesh that no bones bend."""
        if not self._part.mesh or self._is_weighted:
            return None
        bone, shape = self.shapes[unit]
        weight = np.full((1, 1), 1 / self._allowed)
        wanted = [
            Samples(life.span, life.times, self._points(life, bone) - shape["vertices"], weight) for life in lives
        ]
        return fit_track("deform", wanted, self._options)

    @cached_property
    def size(self) -> Floats:
        """Of the largest of the part's pictures."""
        tiles = np.max([cutout.tiles for cutout in self._part.cutouts], axis=0)
        return np.asarray(np.maximum((self._part.largest * tiles * self._options.scale).round(), 1))

    def _size_for(self, lives: list[Lifespan]) -> Floats:
        """One for all of a bone's attachments, so that a switch needs no jump in scale.

        If the bone's first picture keeps one size, it is that, and that picture needs no scale key."""
        if self._key.kind != Kind.SPRITES or self._key.clip:
            return self.size
        corners = [life.values[:, :6].copy().view(complex) for life in lives]
        sides = [np.abs(each[:, 1:] - each[:, :1]) for each in corners]
        size = (sides[0] if np.ptp(sides[0], axis=0).max() < 1e-6 else np.vstack(sides)).max(axis=0)
        if size.min() < 1:
            return self.size
        # Its shape is kept, so that what grows evenly has equal scales.
        width = round(size[0], 2 if self._options.binary else int(np.ptp(sides[0][:, 0]) < 1e-6))
        height = size[1] * width / size[0] if np.ptp(np.vstack(sides)[:, 1]) > 1e-6 else size[1]
        return np.array([width, height]).round(2)

    def _centre(self, size: Floats) -> Floats:
        """In the bone's space. The bone is on the pivot, which moves more simply than the centre."""
        node = self._node
        pivot = node.particle.pivot if isinstance(node, ParticleSystem) else getattr(node, "pivot", (0, 0))
        is_plain = all(isinstance(share, float) for share in pivot) and self._key.kind == Kind.SPRITES
        return (-size * pivot).round(2) if is_plain and not self._key.clip else np.zeros(2)

    def _add_sprite(self, unit: int, lives: list[Lifespan], *, alone: bool) -> None:
        part = "mask" if self._key.kind == Kind.CLIP else ""
        bone, size = self._add_own(alone=alone, part=part), self._size_for(lives)
        (width, height), centre, motions = size, self._centre(size), []
        for life in lives:
            top_left, top_right, bottom_left, bottom_right = np.split(life.values[:, :8], 4, axis=1)
            x_axis, y_axis = (top_right - top_left) / width, (top_left - bottom_left) / height
            origin = (top_left + bottom_right) / 2 - x_axis * centre[0] - y_axis * centre[1]
            motions.append(Motion(life.span, life.times, origin, x_axis, y_axis, np.full(len(origin), self._allowed)))
        corners = centre + size * np.array([[-0.5, -0.5], [-0.5, 0.5], [0.5, -0.5], [0.5, 0.5]])
        self._moving.append(_Moving(bone, unit, motions, corners))
        offset = {name: short(value, 2) for name, value in zip("xy", centre, strict=True) if value}
        self.shapes[unit] = bone, offset | {"width": short(width, 2), "height": short(height, 2)}

    def _add_trail(self, unit: int, lives: list[Lifespan]) -> None:
        assert self._part.mesh
        skinned = skin(lives, (self._options.trail_error or 0) * (1 - SAMPLING_SHARE), self._allowed)
        head, bones = max(skinned.bones), {}
        for column, (motions, points) in sorted(skinned.bones.items(), reverse=True):
            bones[column] = self._add_own(alone=False, part="trail")
            self._moving.append(_Moving(bones[column], unit, motions, points, 1 - column / head))
        vertices = meshes.weighted_vertices(self._part.mesh, skinned, bones)
        self.shapes[unit] = bones[head], meshes.grid_mesh(self._part.mesh, vertices)

    def fit_bones(self) -> None:
        job = self._shop.capture.job
        job.total += len(self._moving)
        railed = self._lay_rails()
        for each in self._moving:
            each.motions = railed.get(each.bone) or self._local(each)
        if not (railed or self._key.node in self._shop.mounts):
            self._share_fall()
        for each in job.over(self._moving):
            each.bone.tracks = fit_bone(each.motions, each.points, self._options)
            if self._is_steered and each.bone not in railed:
                self._steer(each.bone, self._units[each.unit], each.behind)

    def _local(self, moving: _Moving) -> list[Motion]:
        """As its parent sees them. A bone of a rig becomes its parent, if one carries it."""
        bone, mount = moving.bone, self._shop.mounts.get(self._key.node)
        if mount and self._key.kind == Kind.SPRITES and not self._is_steered:
            riding = [motion.within(mount.matrices(motion.span, motion.times)) for motion in moving.motions]
            if None not in riding:
                bone.parent = mount.bone
                return list(filter(None, riding))
        assert bone.parent
        return [motion._replace(origin=motion.origin - bone.parent.place) for motion in moving.motions]

    def _lay_rails(self) -> dict[Bone, list[Motion]]:
        """Gives what is left for the keys of the bones that ride them."""
        shop, node = self._shop, self._node
        if not (self._options.binary and self._is_weighted and self._moving):
            return {}
        if not (isinstance(node, ParticleSystem) and (trail := node.modifiers.trail) and node.play_speed):
            return {}
        riders, targets = defaultdict(list), dict[Bone, list[Samples]]()
        for each in self._moving:
            targets = self._shares(self._units[each.unit], each.behind)
            riders[each.unit].append(Rider(each.bone, each.behind, each.motions, list(targets.values())))
        trails = [Trail(self._units[unit], own) for unit, own in riders.items()]
        left: dict[Bone, list[Motion]] = {}
        reach = trail.time / node.play_speed
        for rail, path, motions in lay_rails(trails, list(targets), reach, trail.segments, self._options):
            name = shop.slot_names.take(f"{shop.tree.label(node.id)}.rail", numbered=True)
            slot = Slot(name, node.id, shop.tree.holder(node.id), "normal", {"rail": path}, rail=rail)
            slot.showings = [
                Showing(span, 0.0, math.inf, "rail", "", 0, np.zeros(1), np.zeros(1)) for span in shop.capture.spans
            ]
            self.rails.append(slot)
            left |= motions
        return left

    def _share_fall(self) -> None:
        tree, budget = self._shop.tree, self._options.max_bones
        if not (isinstance(self._node, ParticleSystem) and self._moving) or (budget and len(tree.bones) >= budget):
            return
        if fall := shared_fall({each.bone: each.motions for each in self._moving}, self._options):
            tree.put_above(list(fall.motions), "fall").tracks = fall.tracks
            for each in self._moving:
                each.motions = fall.motions.get(each.bone, each.motions)

    def _steer(self, bone: Bone, lives: list[Lifespan], behind: float) -> None:
        for target, wanted in self._shares(lives, behind).items():
            if any(each.values.any() for each in wanted):
                bone.steering[target] = fit_track("mix", wanted, self._options)

    def _shares(self, lives: list[Lifespan], behind: float) -> dict[Bone, list[Samples]]:
        """Of each target's move, in each life. `behind` is how far along its trail the bone is, from the head."""
        shop, node = self._shop, self._key.node
        found: dict[Bone, list[Samples]] = {aim: [] for aim in self._aims.values()}
        for life in lives if found else ():
            times = life.times + span_times(shop.capture, life.span)[0]
            # A picture is switched on a moment before its birth.
            who = Who(np.array([life.id], np.uint64), np.array([life.younger]), times[0] + 3 * instant_at(times[0]))
            shares = shop.steering[life.span.part].shares(node, who, times, behind)
            for target, aim in self._aims.items():
                mix = shares.get(target, 0 * times)[:, None]
                error = _MIX_ERROR_AT_ENDS + 4 * _MIX_ERROR * np.abs(mix * (1 - mix))
                found[aim].append(Samples(life.span, life.times, mix, 1 / error))
        return found
