"""Spells a baked skeleton as the JSON of one version of Spine."""

import hashlib
import json
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from app.record.capture import Capture
from app.record.spans import Span
from app.record.spine.model import Block, Bone, Slot
from app.record.spine.pools import offsets
from app.record.spine.sampling import span_times
from app.record.spine.timelines import Fields, Timeline, setup_of, short, timelines_of, track_keys

_VERSIONS = {"3.8": "3.8.99", "4.0": "4.0.00", "4.1": "4.1.00", "4.2": "4.2.00", "4.3": "4.3.00"}
_BLENDS = {"add": "additive"}
_POSITION: Fields = {"x": {"to": {"x": {}}}, "y": {"to": {"y": {}}}}
"""What a transform constraint copies, from 4.3 on."""


def compact(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode()


@dataclass
class Skeleton:
    capture: Capture
    name: str
    bones: list[Bone]
    blocks: list[Block]

    def __post_init__(self) -> None:
        self._version = self.capture.options.spine_version
        self._old = self._version == "3.8"
        self._only_deforms = self._version < "4.1"
        self.slots = [slot for block in self.blocks for slot in block.slots]
        self._numbers = {bone: number for number, bone in enumerate(self.bones)}
        self.constraints = {
            f"{bone.name}>{target.name}": (bone, target) for bone in self.bones for target in bone.steering
        }
        self._rails = {slot.name: slot.rail for slot in self.slots if slot.rail}

    @cached_property
    def document(self) -> Fields:
        capture = self.capture
        canvas = capture.effects[capture.spans[0].part].project.canvas
        width, height = canvas.width * capture.scale, canvas.height * capture.scale
        animations = {span.animation or span.part or self.name: self._animation(span) for span in capture.spans}
        ends = {block.key.clip: block.slots[-1].name for block in self.blocks}
        attachments = {
            slot.name: {
                name: self._attachment(fields, ends.get(block.key)) for name, fields in slot.attachments.items()
            }
            for block in self.blocks
            for slot in block.slots
            if slot.attachments
        }
        # Stand-ins come first, since the others read where they are.
        stands = [self._stand(order, bone) for order, bone in enumerate(bone for bone in self.bones if bone.stands_on)]
        paths = [self._path(order, name) for order, name in enumerate(self._rails, len(stands))]
        shares = [self._constraint(order, name) for order, name in enumerate(self.constraints, len(stands + paths))]
        kinds = {"transform": stands + shares, "path": paths}
        kinds = {"constraints": stands + paths + shares} if self._version == "4.3" else kinds
        body: Fields = {
            "bones": [self._bone(bone) for bone in self.bones],
            "slots": [self._slot(slot) for slot in self.slots],
            **{kind: listed for kind, listed in kinds.items() if listed},
            "skins": [{"name": "default", "attachments": attachments}],
            "events": {key["name"]: {} for animation in animations.values() for key in animation.get("events", ())},
            "animations": animations,
        }
        head = {"hash": hashlib.blake2b(compact(body), digest_size=8).hexdigest(), "spine": _VERSIONS[self._version]}
        box: Fields = {"x": -width / 2, "y": -height / 2, "width": width, "height": height}
        # In a binary file a frame rate brings along all that only Spine's editor reads, for every bone and slot.
        box |= {} if capture.options.binary else {"fps": capture.spans[0].fps}
        return {"skeleton": head | {name: short(float(value), 4) for name, value in box.items()}} | body

    def _bone(self, bone: Bone) -> Fields:
        if bone.parent is None:
            return {"name": bone.name}
        (x, y), (parent_x, parent_y) = bone.place, bone.parent.place
        setup = {"x": x - parent_x, "y": y - parent_y} if bone.tracks is None else setup_of(bone.tracks)
        pose = {name: short(value, 8) for name, value in setup.items() if value != name.startswith("scale")}
        return {"name": bone.name, "parent": bone.parent.name} | pose

    def _resting(self, slot: Slot) -> str | None:
        """The attachment that a slot shows throughout every animation, if there is one."""
        names = {showing.attachment for showing in slot.showings}
        for span in self.capture.spans:
            times = [time for each in slot.showings if each.span == span for time in (each.on, each.off)]
            if [0.0, *times, math.inf][::2] != [0.0, *times, math.inf][1::2]:
                return None
        return names.pop() if len(names) == 1 else None

    def _slot(self, slot: Slot) -> Fields:
        setup, fields = setup_of(slot.colors), {"name": slot.name, "bone": slot.bone.name}
        if (color := bytes(round(setup.get(channel, 255)) for channel in "rgba").hex()) != "ffffffff":
            fields["color"] = color
        if resting := self._resting(slot):
            fields["attachment"] = resting
        return fields | ({} if slot.blend == "normal" else {"blend": _BLENDS.get(slot.blend, slot.blend)})

    def _attachment(self, fields: Fields, last_clipped: str | None) -> Fields:
        match fields.get("type"):
            case "clipping":
                return fields | {"end": last_clipped} if last_clipped else fields
            case "linkedmesh" if self._version == "4.3":
                return {"type": "linkedmesh", "source": fields["parent"]}
            case "mesh" | "path":
                numbers = [self._numbers[each] if isinstance(each, Bone) else each for each in fields["vertices"]]
                return fields | {"vertices": numbers}
        return fields

    def _stand(self, order: int, bone: Bone) -> Fields:
        """It puts the bone where another is in the world."""
        assert bone.stands_on
        fields: Fields = {"name": f"{bone.name}={bone.stands_on.name}", "bones": [bone.name]}
        if self._version == "4.3":
            return fields | {"type": "transform", "source": bone.stands_on.name, "properties": _POSITION, "mixX": 1}
        unused = ("rotateMix", "scaleMix", "shearMix") if self._old else ("mixRotate", "mixScaleX", "mixShearY")
        return fields | {"order": order, "target": bone.stands_on.name} | dict.fromkeys(unused, 0)

    def _constraint(self, order: int, name: str) -> Fields:
        """It adds a share of the target's local position to the bone's, and nothing else."""
        bone, target = self.constraints[name]
        if self._version == "4.3":
            return {
                "type": "transform", "name": name, "bones": [bone.name], "source": target.name, "localSource": True,
                "localTarget": True, "additive": True, "properties": _POSITION, "mixX": 0, "mixY": 0,
            }  # fmt: skip
        mixes = ("rotateMix", "translateMix", "scaleMix", "shearMix")
        mixes = mixes if self._old else ("mixRotate", "mixX", "mixScaleX", "mixShearY")
        fields = {"name": name, "order": order, "bones": [bone.name], "target": target.name}
        return fields | {"local": True, "relative": True} | dict.fromkeys(mixes, 0)

    def _path(self, order: int, name: str) -> Fields:
        """It places the bones, and leaves their turns to their keys."""
        fields: Fields = {"name": name, "bones": [bone.name for bone in self._rails[name].bones]}
        fields |= {"type": "path", "slot": name} if self._version == "4.3" else {"order": order, "target": name}
        return fields | {
            "positionMode": "fixed",
            "spacingMode": "percent",
            "rotateMix" if self._old else "mixRotate": 0,
        }

    def _animation(self, span: Span) -> Fields:
        old = self._old
        start, end = span_times(self.capture, span)
        moves = {slot.name: found for slot in self.slots if (found := dict(self._attachment_timelines(slot, span)))}
        events = (event for event in self.capture.events(span) if event.time <= end - start)
        sections: Fields = {
            "slots": {
                slot.name: timelines_of(slot.colors, span, old) | self._switches(slot, span) for slot in self.slots
            },
            "bones": {bone.name: timelines_of(bone.tracks or (), span, old) for bone in self.bones},
            "transform": {
                name: track_keys(bone.steering[target], span, old) for name, (bone, target) in self.constraints.items()
            },
            "path": {
                name: timelines_of([rail.position, rail.spacing], span, old) for name, rail in self._rails.items()
            },
            "deform" if self._only_deforms else "attachments": {"default": moves},
        }
        kept: Fields = {name: {key: own for key, own in section.items() if own} for name, section in sections.items()}
        kept["drawOrder"] = self._draw_order(span, end - start)
        kept["events"] = [
            {"time": round(event.time, 6), "name": event.name} | ({"string": event.node} if event.node else {})
            for event in events
        ]
        return {name: section for name, section in kept.items() if section}

    def _attachment_timelines(self, slot: Slot, span: Span) -> Iterator[tuple[str, object]]:
        if slot.deform and (keys := track_keys(slot.deform, span, self._old)):
            yield next(iter(slot.attachments)), keys if self._only_deforms else {"deform": keys}
        if span in slot.sequences:
            name, timeline = slot.sequences[span]
            yield name, {"sequence": timeline.keys}

    def _switches(self, slot: Slot, span: Span) -> Fields:
        timeline, shown = Timeline(), [each for each in slot.showings if each.span == span and each.on < each.off]
        if not shown or self._resting(slot):
            return {}
        for before, showing in pairwise([None, *shown, None]):
            joins = before and showing and before.off >= showing.on
            if before and not joins and math.isfinite(before.off):
                timeline.add(before.off, {"name": None} if self._old else {})
            if showing and not (before and joins and before.attachment == showing.attachment):
                timeline.add(showing.on, {"name": showing.attachment})
        return {"attachment": timeline.keys}

    def _draw_order(self, span: Span, duration: float) -> list[Fields]:
        """Its last key also gives the animation its length."""
        timeline, key = Timeline(), {}
        moves: dict[Block, list[Fields]] = {block: [] for block in self.blocks}
        changes = [(time, block, order) for block in self.blocks for time, order in block.orders.get(span, ())]
        for time, block, order in sorted(changes, key=lambda change: change[0]):
            moved = [{"slot": block.slots[slot].name, "offset": move} for slot, move in offsets(order)]
            if moved != moves[block]:
                moves[block] = moved
                listed = [move for own in moves.values() for move in own]
                timeline.add(time, key := {"offsets": listed} if listed else {})
        timeline.add(duration, key)
        return timeline.keys
