"""Adds a baked skeleton's document to a rig's. Their names are already apart."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any

import numpy as np

from app.record.into.draw_order import Seating
from app.record.into.laps import Lap
from app.record.spine.timelines import Fields, switch_time
from app.skeleton.reading.words import CONSTRAINTS


def merged(old: Fields, baked: Fields, seats: Mapping[str, int], laps: Mapping[str, tuple[str, Lap]]) -> Fields:
    """`laps` gives, for each baked animation, the one of the rig that takes its keys. Neither document is changed."""
    rig, baked = deepcopy(old), deepcopy(baked)
    _add_attachments(rig, baked["skins"][0]["attachments"], len(rig["bones"]))
    baked["bones"][0]["parent"] = rig["bones"][0]["name"]
    rig["bones"] += baked["bones"]
    _add_constraints(rig, baked)
    # In any other animation the new slots must show nothing.
    resting = {slot["name"]: slot.pop("attachment") for slot in baked["slots"] if "attachment" in slot}
    old_slots = _own(rig, "slots", [])
    seating = Seating([slot["name"] for slot in old_slots], seats)
    by_name = {slot["name"]: slot for slot in (*old_slots, *baked["slots"])}
    rig["slots"] = [by_name[name] for name in seating.setup]
    animations, orders = _own(rig, "animations", {}), {}
    for name, keys in baked["animations"].items():
        target, lap = laps[name]
        for slot, attachment in resting.items():
            keys.setdefault("slots", {}).setdefault(slot, {})["attachment"] = [{"name": attachment}]
        orders[target] = _add_keys(rig, _own(animations, target, {}), keys, lap)
    for name, animation in animations.items():
        word = "draworder" if animation and "draworder" in animation else "drawOrder"
        if keys := seating.keys((animation or {}).get(word) or (), orders.get(name, ())):
            animation[word] = keys
    return rig


def _own(owner: Fields, key: str, empty: Any) -> Any:
    owner[key] = owner.get(key) or empty
    return owner[key]


def _add_attachments(rig: Fields, by_slot: Fields, first_bone: int) -> None:
    for one in (one for by_name in by_slot.values() for one in by_name.values()):
        plain = len(one["uvs"]) if "uvs" in one else 2 * one.get("vertexCount", 0)
        if len(numbers := one.get("vertices", [])) != plain:
            at = 0
            while at < len(numbers):
                end = at + 1 + 4 * int(numbers[at])
                numbers[at + 1 : end : 4] = [bone + first_bone for bone in numbers[at + 1 : end : 4]]
                at = end
    skins = _own(rig, "skins", [])
    if not any(skin.get("name") == "default" for skin in skins):
        skins.insert(0, {"name": "default"})
    _own(next(skin for skin in skins if skin.get("name") == "default"), "attachments", {}).update(by_slot)


def _add_constraints(rig: Fields, baked: Fields) -> None:
    """They apply after the rig's own."""
    first = sum(len(rig.get(kind) or ()) for kind in CONSTRAINTS)
    for kind in ("transform", "path"):
        for constraint in baked.get(kind, ()):
            _own(rig, kind, []).append(constraint | {"order": first + constraint["order"]})
    for constraint in baked.get("constraints", ()):
        _own(rig, "constraints", []).append(constraint)


def _add_keys(rig: Fields, animation: Fields, keys: Fields, lap: Lap) -> list[Fields]:
    """Gives the effect's draw order keys. The last of those marks its end, and stays only to lengthen the animation."""
    end = lap.key_time(keys["drawOrder"][-1].get("time", 0))
    lengthens, stops_early = end > lap.length + 2e-3, end < lap.length - 2e-3
    latest = end if lengthens else lap.length
    for timeline in _timelines(keys):
        _retime(timeline, lap, latest, is_events=timeline is keys.get("events"))
    for timelines in keys.get("slots", {}).values() if stops_early else ():
        if (shown := timelines.get("attachment")) and shown[-1].get("name"):
            shown[:] = [*(key for key in shown if key.get("time", 0) < end), {"time": end, "name": None}]
    order: list[Fields] = keys.pop("drawOrder")
    if events := keys.pop("events", None):
        for event in events:
            _own(rig, "events", {}).setdefault(event["name"], {})
        animation["events"] = sorted([*_own(animation, "events", []), *events], key=lambda key: key.get("time", 0))
    for name, section in keys.items():
        if name in ("deform", "attachments"):
            _own(_own(animation, name, {}), "default", {}).update(section["default"])
        else:
            _own(animation, name, {}).update(section)
    return order if lengthens else order[:-1]


def _timelines(section: Any) -> Iterator[list[Fields]]:
    if isinstance(section, list):
        yield section
    else:
        for inner in section.values():
            yield from _timelines(inner)


def _retime(keys: list[Fields], lap: Lap, latest: float, is_events: bool) -> None:
    moves = abs(lap.rate - 1) > 1e-9 or lap.first_key > 0
    for key in keys:
        time = lap.key_time(key.get("time", 0))
        if moves or time > latest:
            key["time"] = min(switch_time(time) if "name" in key else round(time, 6), latest)
        if moves and isinstance(key.get("curve"), list):
            key["curve"][::2] = [round(lap.key_time(handle), 6) for handle in key["curve"][::2]]
        if moves and "delay" in key:
            key["delay"] *= lap.rate
    # Of keys that have come to one time, the last counts.
    last = {np.float32(key.get("time", 0)): key for key in keys}
    keys[:] = keys if is_events else last.values()
