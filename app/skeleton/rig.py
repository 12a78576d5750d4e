"""A skeleton, checked and ready to pose."""

from functools import cache

import numpy as np

from app.arrays import Floats, Ints
from app.kernels.interpreting import at_once
from app.lazy import lazy
from app.resources.atlas import Atlas
from app.skeleton import tables
from app.skeleton.building.animations import Animations, Event
from app.skeleton.building.attachments import Attachments
from app.skeleton.building.constraints import Constraints
from app.skeleton.building.draft import Draft, records
from app.skeleton.building.skins import Skins
from app.skeleton.posing.pose import Poses, Workspace, pose
from app.skeleton.reading.cursor import Json


class Rig:
    """Read-only, so any thread may use it. Animations and skins go by number, and -1 is none."""

    def __init__(self, document: Json, atlas: Atlas) -> None:
        draft = Draft(document)
        constraints, attachments = Constraints(draft), Attachments(draft, atlas)
        animations = Animations(draft, constraints, attachments)
        self.document, self.atlas, self.version = document, atlas, draft.version
        self.bones, self.slots = draft.bone_names, draft.slot_names
        self.animations, self.skins = animations.names, attachments.skin_names
        self.regions = tuple(attachments.regions)
        """The names of the atlas regions, as attachments number them."""
        self.events: tuple[tuple[Event, ...], ...] = tuple(row["events"] for row in animations.rows)
        self.spring_numbers = constraints.springs * tables.PER_SPRING
        self._skin = cache(Skins(draft, constraints, attachments, animations).worn)
        self.tables = tables.Tables(
            draft.version, draft.order, draft.setup.joined(), records(draft.bones, tables.BONE),
            records(draft.slots, tables.SLOT), records(constraints.rows, tables.CONSTRAINT),
            records(constraints.links, tables.LINK), records(attachments.finished(), tables.ATTACHMENT),
            attachments.influences.joined(), records(animations.rows, tables.ANIMATION),
            records(animations.channels, tables.CHANNEL), animations.keys.joined().reshape(-1, tables.PER_KEY),
            draft.indices.joined(), draft.numbers.joined(),
        )  # fmt: skip
        most = [0] * len(draft.slots)
        for row in attachments.rows:
            most[row["slot"]] = max(most[row["slot"]], row["vertices"])
        self._points, self._largest = sum(most), max(most, default=0)
        self.size = len(self.bones) + len(self.slots) + self._points
        """A measure of the memory that one pose takes."""

    def duration(self, animation: int) -> float:
        return float(self.tables.animations["duration"][animation]) if animation >= 0 else 0.0

    def animation_for(self, name: str | None, effects: str | None) -> int:
        """Unnamed, it is the one called like the effect's animation, or else the first."""
        usual = self.animations.get(effects, 0 if len(self.animations) else -1)
        return usual if name is None else self.animations.get(name, -1)

    def blank(self, count: int, *, slots: bool = True, physics: bool = False) -> Poses:
        """Room for some poses."""
        return Poses(
            np.zeros((count, len(self.bones), 3), complex), np.zeros((count, len(self.slots) * slots), tables.SHOWN),
            np.zeros((count, self._points * slots), complex), np.zeros((count, self.spring_numbers * physics)),
        )  # fmt: skip

    def pose_into(
        self, out: Poses, animation: int, skin: int, clocks: Floats, copies: Ints, chained: bool = False
    ) -> None:
        animated = np.empty(len(self.bones) * tables.PER_BONE * (self.version == 38))
        scratch = np.empty(self._largest, complex), np.empty(self._largest)
        work = Workspace(np.empty_like(self.tables.setup), animated, *scratch)
        with np.errstate(all="ignore"):
            at_once(pose)(self.tables, self._skin(skin), animation, clocks, copies, chained, work, out)

    def setup_pose(self, skin: int) -> Poses:
        out = self.blank(1)
        self.pose_into(out, -1, skin, np.zeros((1, 3)), np.arange(1))
        return out

    def box(self, poses: Poses, copy: int = 0) -> tuple[float, float, float, float] | None:
        """Left, bottom, right and top of what one of the poses shows."""
        shown, shapes = poses.shown[copy], self.tables.attachments
        shown = shown[shown["attachment"] >= 0]
        shown = shown[shapes["kind"][shown["attachment"]] <= tables.MESH]
        spans = zip(shown["first"].tolist(), shapes["vertices"][shown["attachment"]].tolist(), strict=True)
        points = np.concatenate([np.zeros(0), *(poses.points[copy, first : first + count] for first, count in spans)])
        return (points.real.min(), points.imag.min(), points.real.max(), points.imag.max()) if len(points) else None

    @lazy
    def width(self) -> float:
        """Of the setup pose, as Spine measured it, or else as the first skin that shows anything does."""
        stated = self.document["skeleton"].get("width")
        if isinstance(stated, int | float) and 1e-3 < stated < 1e9:
            return float(stated)
        boxes = (self.box(self.setup_pose(skin)) for skin in range(-1, len(self.skins)))
        return next((box[2] - box[0] for box in boxes if box and box[2] > box[0]), 100.0)
