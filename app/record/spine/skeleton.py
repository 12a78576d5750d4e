"""Writes the skeleton's JSON, its atlas and its pages."""

import json
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from app.arrays import Floats, Ints
from app.draw.items import Meshes
from app.record.capture import Capture
from app.record.packing import fits, shrink_to_fit
from app.record.pixels import digest
from app.record.spans import Span
from app.record.spine.parts import Part, PartKey, Strip, grid_of
from app.record.spine.pictures import Atlas, Shot, cutout_size
from app.record.spine.plan import BakePlan, frames_of, make_plan, require_budget
from app.record.spine.pools import allot, offsets, reorderings
from app.record.spine.sampling import Lifespan, span_times
from app.record.spine.timelines import Fields, SlotBaker, Timeline

_VERSIONS = {"3.8": "3.8.99", "4.1": "4.1.00", "4.2": "4.2.00", "4.3": "4.3.00"}
_BLENDS = {"add": "additive"}
_BONE_TIMELINES = ("translate", "rotate", "scale", "shear")
_EARLY = 1e-3
"""The share of a frame by which a sequence switches early, so that rounding never makes it late."""


@dataclass
class _Slot:
    name: str
    blend: str
    has_bone: bool = False
    attachments: dict[str, Fields] = field(default_factory=dict)
    timelines: dict[Span, dict[str, Timeline]] = field(default_factory=dict)

    def show(self, span: Span, time: float, attachment: str | None) -> None:
        timeline = self.timelines.setdefault(span, {}).setdefault("attachment", Timeline())
        if not timeline.keys:
            timeline.add(0.0, {"name": None})
        if timeline.keys[-1]["name"] != attachment:
            timeline.add(time, {"name": attachment})


def write(capture: Capture, folder: Path, name: str) -> None:
    plan = make_plan(capture)
    baker = _Baker(capture, plan, name)
    baker.bake_pools()
    atlas = baker.bake_pictures()
    atlas.write(folder, nearest=bool(plan.parts) and all(part.nearest for part in plan.parts.values()))
    data = baker.skeleton()
    text = json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    (folder / f"{name}.json").write_bytes(text.encode())
    capture.report.bones, capture.report.keys = len(data["bones"]), _count_keys(data["animations"])
    _explain(capture, plan, atlas)


def _count_keys(section: Any) -> int:
    return sum(map(_count_keys, section.values())) if isinstance(section, dict) else len(section)


def _explain(capture: Capture, plan: BakePlan, atlas: Atlas) -> None:
    notes, warnings = capture.report.notes, capture.report.warnings
    for key, part in plan.parts.items():
        if key in plan.sequences:
            notes.append(f"{key.node}: a frame sequence, because of {part.obstacle}")
        elif any(key in keys for keys in plan.sequences.values()):
            notes.append(f"{key.node}: drawn into the frame sequence of the refraction in front of it")
        elif part.mesh:
            stretch = ", over which a trail's picture keeps its average stretch" * part.mesh.slides
            notes.append(f"{key.node}: a mesh with deform keys{stretch}")
        if key.blend in ("multiply", "screen") and capture.straight:
            warnings.append(f"{key.node}: Spine runtimes draw {key.blend} rightly only with premultiplied alpha")
        if part.nearest and not all(other.nearest for other in plan.parts.values()):
            warnings.append(f"{key.node}: its hard pixels are smoothed, since an atlas has one filter")
    if atlas.share < 1:
        notes.append(f"Pictures are stored at {atlas.share:.1%} of their size, to meet the page budget")
    if capture.background[7:] != "00":
        warnings.append("a skeleton has no background, so the canvas's is left out")
    if not capture.straight and capture.options.spine_version == "3.8":
        notes.append("A 3.8 atlas cannot say that it is premultiplied, so tell the game")


def _hull_first(mesh: Meshes) -> tuple[Ints, int]:
    """Spine lists a mesh's outline first."""
    grid = np.arange(mesh.vertices.shape[1]).reshape(grid_of(mesh))
    outline = np.concatenate([grid[0, :-1], grid[:-1, -1], grid[-1, :0:-1], grid[:0:-1, 0]])
    return np.concatenate([outline, grid[1:-1, 1:-1].ravel()]), len(outline)


def _vertices(mesh: Meshes, points: Floats) -> Floats:
    """Rows of flat points, in Spine's order."""
    return points.reshape(len(points), -1, 2)[:, _hull_first(mesh)[0]].reshape(len(points), -1)


def _mesh_attachment(strip: Strip, setup: Floats) -> Fields:
    mesh = strip.first
    order, hull = _hull_first(mesh)
    uv = np.stack(np.meshgrid(strip.along, np.linspace(0, 1, grid_of(mesh)[0])), axis=-1)
    # Turning every second triangle over winds them all the same way.
    triangles = mesh.triangles.copy()
    triangles[1::2, :2] = mesh.triangles[1::2, 1::-1]
    return {
        "type": "mesh",
        "uvs": _vertices(mesh, uv[None])[0].round(6).tolist(),
        "triangles": np.argsort(order)[triangles].ravel().tolist(),
        "vertices": setup.tolist(),
        "hull": hull,
    }


class _Baker:
    def __init__(self, capture: Capture, plan: BakePlan, name: str) -> None:
        self._capture, self._plan, self._name = capture, plan, name
        self._slots: dict[PartKey, list[_Slot]] = {key: [] for key in plan.parts}
        self._orders: dict[Span, list[tuple[float, PartKey, list[int]]]] = {span: [] for span in capture.spans}
        self._numbers: Counter[str] = Counter()

    def _new_slot(self, key: PartKey, blend: str, *, has_bone: bool = False) -> _Slot:
        self._numbers[key.node] += 1
        # An id has no dot, so these names never collide.
        return _Slot(f"{key.node}.{self._numbers[key.node]}", blend, has_bone)

    def bake_pools(self) -> None:
        traces = [(span, key, trace) for span, found in self._plan.traces.items() for key, trace in found.items()]
        lifespans = {(span, key): list(trace.lifespans()) for span, key, trace in traces}
        allotted = {place: allot(found) for place, found in lifespans.items()}
        needs: Counter[str] = Counter()
        for key, part in self._plan.parts.items():
            size = max((max(slots) + 1 for (_, other), slots in allotted.items() if other == key), default=0)
            self._slots[key] = [self._new_slot(key, key.blend, has_bone=not part.mesh) for _ in range(size)]
            needs += Counter({key.node: 0 if part.mesh else size})
        require_budget(needs, self._capture.options.max_bones)
        self._capture.job.total += sum(map(len, lifespans.values()))
        for span, key, trace in traces:
            pool, slots = self._slots[key], allotted[span, key]
            for lifespan, slot in self._capture.job.over(zip(lifespans[span, key], slots, strict=True)):
                self._bake_lifespan(span, self._plan.parts[key], pool[slot], lifespan)
            self._orders[span] += [(time, key, order) for time, order in reorderings(trace.orders, slots, len(pool))]

    def _bake_lifespan(self, span: Span, part: Part, slot: _Slot, lifespan: Lifespan) -> None:
        baker = SlotBaker(self._capture.options, slot.timelines.setdefault(span, {}))
        baker.color(lifespan)
        # All of a part's attachments have one size, so that changing the picture needs no jump in scale.
        size = cutout_size(next(iter(part.cutouts)))
        attachment: Fields = {"width": size[0], "height": size[1]}
        if part.mesh:
            setup = _vertices(part.mesh.first, part.mesh.first.vertices[:1] * self._capture.options.scale)[0].round(3)
            attachment |= _mesh_attachment(part.mesh, setup)
            baker.deform(lifespan, _vertices(part.mesh.first, lifespan.values[:, :-4]) - setup)
        else:
            baker.bone(lifespan, size)
        changes = np.flatnonzero(np.diff(lifespan.cutout)) + 1
        times = [lifespan.on, *((lifespan.times[changes - 1] + lifespan.times[changes]) / 2).tolist()]
        for time, number in zip(times, lifespan.cutout[[0, *changes]].tolist(), strict=True):
            slot.attachments.setdefault(str(number), dict(attachment))
            slot.show(span, time, str(number))
        if np.isfinite(lifespan.off):
            slot.show(span, lifespan.off, None)

    def bake_pictures(self) -> Atlas:
        """Fill the atlas, at the largest size that meets the page budget."""
        capture, sequences = self._capture, self._plan.sequences
        atlas = Atlas(capture, self._name)
        while True:
            pooled = (key for key, slots in self._slots.items() if slots)
            regions = {key: atlas.add_cutouts(self._plan.parts[key]) for key in pooled}
            capture.job.total += capture.report.frames * bool(sequences)
            shots = [
                (key, span, frame, atlas.add_shot(drawn, keys))
                for span in (capture.spans if sequences else ())
                for frame, drawn in frames_of(capture, span)
                for key, keys in sequences.items()
            ]
            if not capture.options.max_pages or fits(atlas.boxes, capture.options):
                break
            atlas = Atlas(capture, self._name, atlas.share * min(shrink_to_fit(atlas.boxes, capture.options), 0.99))
        for key, names in regions.items():
            for slot in self._slots[key]:
                for number, attachment in slot.attachments.items():
                    attachment["path"] = names[int(number)]
        for key, keys in sequences.items():
            self._slots[key] = [self._new_slot(key, key.blend if len(keys) == 1 else "normal")]
        for key, span, frame, shot in shots:
            self._show_shot(self._slots[key][0], span, frame, shot)
        return atlas

    def _show_shot(self, slot: _Slot, span: Span, frame: int, shot: Shot | None) -> None:
        name = None
        if shot:
            name = f"{shot.region}@{shot.x:g},{shot.y:g}"
            slot.attachments[name] = dict(zip(("path", "x", "y", "width", "height"), shot, strict=False))
            if shot.is_cut:
                self._capture.report.add_cut(span.part, frame)
        slot.show(span, max(float((frame - span.frames.start - _EARLY) / span.fps), 0.0), name)

    def skeleton(self) -> Fields:
        capture = self._capture
        slots = [slot for pool in self._slots.values() for slot in pool]
        canvas = capture.effects[capture.spans[0].part].project.canvas
        width, height = canvas.width * capture.scale, canvas.height * capture.scale
        animations = {span.animation or span.part or self._name: self._animation(span, slots) for span in capture.spans}
        events: Fields = {key["name"]: {} for animation in animations.values() for key in animation.get("events", ())}
        mark = digest(np.frombuffer(repr(animations).encode(), np.uint8)).hex()[:16]
        head = {"hash": mark, "spine": _VERSIONS[capture.options.spine_version], "x": -width / 2, "y": -height / 2}
        return {
            "skeleton": head | {"width": width, "height": height, "fps": float(capture.spans[0].fps)},
            "bones": [{"name": "root"}, *({"name": slot.name, "parent": "root"} for slot in slots if slot.has_bone)],
            "slots": [
                {"name": slot.name, "bone": slot.name if slot.has_bone else "root"}
                | {"blend": _BLENDS.get(slot.blend, slot.blend)}
                for slot in slots
            ],
            "skins": [{"name": "default", "attachments": {slot.name: slot.attachments for slot in slots}}],
            "events": events,
            "animations": animations,
        }

    def _animation(self, span: Span, slots: list[_Slot]) -> Fields:
        old = self._capture.options.spine_version == "3.8"
        sections: Fields = {"slots": {}, "bones": {}}
        for slot in slots:
            for name, timeline in slot.timelines.get(span, {}).items():
                if name == "deform":
                    skin = sections.setdefault("deform" if old else "attachments", {}).setdefault("default", {})
                    skin[slot.name] = {"0": timeline.keys if old else {"deform": timeline.keys}}
                elif not timeline.is_idle:
                    section = sections["bones" if name in _BONE_TIMELINES else "slots"]
                    section.setdefault(slot.name, {})[name] = timeline.keys
        start, end = span_times(self._capture, span)
        sections["drawOrder"] = self._draw_order(span, end - start)
        sections["events"] = [
            {"time": round(event.time, 6), "name": event.name} | ({"string": event.node} if event.node else {})
            for event in self._capture.events(span)
            if event.time <= end - start
        ]
        return {name: section for name, section in sections.items() if section}

    def _draw_order(self, span: Span, duration: float) -> list[Fields]:
        """Its last key also gives the animation its length."""
        timeline, key = Timeline(), {}
        moves: dict[PartKey, list[Fields]] = {part: [] for part in self._slots}
        for time, part, order in sorted(self._orders[span]):
            moves[part] = [{"slot": self._slots[part][slot].name, "offset": move} for slot, move in offsets(order)]
            listed = [move for pool in moves.values() for move in pool]
            key = {"offsets": listed} if listed else {}
            timeline.add(time, key)
        timeline.add(duration, key)
        return timeline.keys
