"""Animations as channels: the keys of one value each."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from app.skeleton import limits, tables
from app.skeleton.building.attachments import Address, Attachments
from app.skeleton.building.constraints import Constraints, ik_settings, mixes
from app.skeleton.building.draft import Draft, Pile, Row, bone_value
from app.skeleton.building.fields import (
    Names,
    choice,
    colour,
    inside,
    listed,
    number,
    numbers,
    section,
    sections,
    text,
    whole,
)
from app.skeleton.limits import RigError
from app.skeleton.reading import words
from app.skeleton.reading.cursor import Json
from app.skeleton.tables import ADDS, BEZIER, LINEAR, SCALES, SETS, STEPPED, SWITCHES, TINTS

_PAIRS = {"translate": (tables.X, tables.Y), "scale": (tables.SCALE_X, tables.SCALE_Y)}
_PAIRS["shear"] = (tables.SHEAR_X, tables.SHEAR_Y)
_SINGLES = {name + axis: field for name, pair in _PAIRS.items() for axis, field in zip("xy", pair, strict=True)}
_COLOURS = {"rgba": (4, 0), "color": (4, 0), "rgb": (3, 0), "rgba2": (4, 3), "twoColor": (4, 3), "rgb2": (3, 3)}
"""How many channels of the light and of the dark colour each timeline keys."""
_NO_HANDLES = (0.0,) * 4


class Event(NamedTuple):
    time: float
    name: str


class Animations:
    def __init__(self, draft: Draft, constraints: Constraints, attachments: Attachments) -> None:
        self._draft, self._constraints, self._attachments = draft, constraints, attachments
        self.names = Names("animation", list(section(draft.document, "animations")))
        self.channels: list[Row] = []
        self.keys = Pile(np.float64, limits.KEYS * tables.PER_KEY, "numbers in keys")
        self.rows: list[Row] = []
        for name, animation in sections(draft.document, "animations"):
            with inside("animation", name):
                self.rows.append({"first": len(self.channels), "duration": 0.0, "bones": set()})
                self._read(animation)
                self.rows[-1]["last"] = len(self.channels)

    def _read(self, animation: Json) -> None:
        draft = self._draft
        grouped = {"slots": self._slot, "bones": self._bone, "path": self._path}
        for group, read in (grouped | {"physics": self._physics, "slider": self._slider}).items():
            for owner, timelines in sections(animation, group):
                for kind in timelines:
                    with inside(f"{kind[:20]} keys of", owner):
                        read(owner, kind, listed(timelines, kind))
        for name in (by_name := section(animation, "ik")):
            first, keys = self._constraints.named(tables.IK, name)["values"], listed(by_name, name)
            self._add(keys, ik_settings, range(first, first + 5), [SETS, SETS, SWITCHES, SWITCHES, SWITCHES])
        for name in (by_name := section(animation, "transform")):
            self._mixes(self._constraints.named(tables.TRANSFORM, name), listed(by_name, name), 6)
        for skin, by_slot in sections(animation, "attachments" if draft.version >= 41 else "deform"):
            for slot in by_slot:
                for name in (by_name := section(by_slot, slot)):
                    timelines = section(by_name, name) if draft.version >= 41 else {"deform": by_name[name]}
                    address = self._attachments.skin_names[skin], draft.slot_names[slot], name
                    with inside("keys of", f"{slot}/{name}"):
                        self._deform(address, listed(timelines, "deform"))
                        self._sequence(address, listed(timelines, "sequence"))
        self._order(draft.slot_names, listed(animation, "drawOrder") or listed(animation, "draworder"))
        for folder in listed(animation, "drawOrderFolder"):
            # Until its first key, a folder keeps its slots in their setup order.
            keys = [{"time": -1e9}, *listed(folder, "keys")]
            self._order(Names("slot in the folder", listed(folder, "slots", str)), keys)
        events = listed(animation, "events")
        self._times(events)
        self.rows[-1]["events"] = tuple(Event(number(key, "time"), text(key, "name")) for key in events)

    def _times(self, keys: list[Json]) -> list[float]:
        times: list[float] = np.array([number(key, "time") for key in keys], np.float32).tolist()
        self.rows[-1]["duration"] = max([self.rows[-1]["duration"], *times])
        return times

    def _add(
        self, keys: list[Json], read: Callable[[Json], Sequence[float]], targets: Sequence[int],
        kinds: int | list[int], size: int = 0,
    ) -> None:  # fmt: skip
        """A channel for each value that `read` finds in a key."""
        times, values = self._times(keys), [read(key) for key in keys]
        for channel, target in enumerate(targets if keys else ()):
            kind, column = kinds if isinstance(kinds, int) else kinds[channel], [row[channel] for row in values]
            for index in range(1, len(keys)) if kind == tables.TURNS else ():
                column[index] -= 360 * np.ceil((column[index] - column[index - 1]) / 360 - 0.5)
            rows: list[float] = []
            for index, key in enumerate(keys):
                curve: Sequence[float] = STEPPED, *_NO_HANDLES
                if kind != SWITCHES and index + 1 < len(keys):
                    span = (0.0, 1.0) if kind == tables.DEFORMS else column[index : index + 2]
                    curve = self._curve(key, channel, times[index : index + 2], span)
                rows += times[index], column[index], *curve
            self._channel(kind, target, size, rows)

    def _channel(self, kind: int, target: int, size: int, rows: Any) -> None:
        first = self.keys.add(rows) // tables.PER_KEY
        last = self.keys.size // tables.PER_KEY - 1
        self.channels.append({"kind": kind, "target": target, "size": size, "first": first, "last": last})

    def _curve(self, key: Json, channel: int, times: Sequence[float], span: Sequence[float]) -> Sequence[float]:
        curve = key.get("curve")
        if curve is None or curve in ("stepped", "linear"):
            return STEPPED if curve == "stepped" else LINEAR, *_NO_HANDLES
        if not isinstance(curve, list):
            shares = number(key, "curve"), number(key, "c2"), number(key, "c3", 1), number(key, "c4", 1)
        else:
            start = 4 * channel * (self._draft.version > 38)
            if len(handles := curve[start : start + 4]) < 4:
                raise RigError("a curve needs four numbers for each value of its key")
            shares = tuple(number({"curve": handle}, "curve") for handle in handles)  # type: ignore[assignment]
            if self._draft.version > 38:
                return BEZIER, *shares
        ends = (times, span, times, span)
        return BEZIER, *(low + (high - low) * share for (low, high), share in zip(ends, shares, strict=True))

    def _single(self, keys: list[Json], target: int, kind: int, default: float = 0, field: str = "value") -> None:
        self._add(keys, lambda key: [number(key, field, default)], [target], kind)

    def _mixes(self, row: Row, keys: list[Json], count: int) -> None:
        def read(key: Json) -> list[float]:
            newer = self._draft.version >= 43
            return mixes({"mixScaleY": 1} | key if newer else key, self._draft.version, count)

        self._add(keys, read, range(row["values"], row["values"] + count), SETS)

    def _slot(self, name: str, kind: str, keys: list[Json]) -> None:
        draft, slot = self._draft, self._draft.slot_names[name]
        first = draft.slots[slot]["values"]
        if kind == "attachment":
            self._add(keys, lambda key: [draft.shown_name(slot, text(key, "name"))], [first + tables.NAME], SWITCHES)
        elif kind == "alpha":
            self._single(keys, first + tables.ALPHA, TINTS)
        elif kind in _COLOURS:
            light, dark = _COLOURS[kind]
            targets = [*range(first, first + light), *range(first + tables.DARK, first + tables.DARK + dark)]
            field = "light" if dark else "color"
            self._add(keys, lambda key: colour(key, field)[:light] + colour(key, "dark")[:dark], targets, TINTS)

    def _bone(self, name: str, kind: str, keys: list[Json]) -> None:
        bone, scales = self._draft.bone_names[name], kind.startswith("scale")
        self.rows[-1]["bones"].add(bone)
        first, does = bone_value(bone, 0), SCALES if scales else ADDS
        if kind == "rotate" and self._draft.version == 38:
            self._single(keys, first + tables.ROTATION, tables.TURNS, field="angle")
        elif kind == "rotate" or kind in _SINGLES:
            self._single(keys, first + _SINGLES.get(kind, tables.ROTATION), does, scales)
        elif kind in _PAIRS:
            targets = [first + field for field in _PAIRS[kind]]
            self._add(keys, lambda key: [number(key, "x", scales), number(key, "y", scales)], targets, does)
        elif kind == "inherit" and self._draft.version >= 42:
            self._add(keys, lambda key: [choice(key, kind, words.INHERITS)], [first + tables.INHERIT], SWITCHES)

    def _path(self, name: str, kind: str, keys: list[Json]) -> None:
        row = self._constraints.named(tables.PATH, name)
        if kind == "mix":
            self._mixes(row, keys, 3)
        elif kind in ("position", "spacing"):
            target = row["values"] + (tables.PATH_POSITION if kind == "position" else tables.PATH_SPACING)
            self._single(keys, target, SETS, field=kind if self._draft.version == 38 else "value")

    def _physics(self, name: str, kind: str, keys: list[Json]) -> None:
        """Keys without a name are for each constraint that shares the setting."""
        self._times(keys)
        sharing = (row for row in self._constraints.rows if kind in row.get("shared", ()))
        for row in [self._constraints.named(tables.PHYSICS, name)] if name else sharing:
            if kind == "reset":
                self._single(keys, row["values"] + tables.RESET, tables.FIRES)
            elif kind in words.PHYSICS_SETTINGS:
                default = kind == "mix" and self._draft.version >= 43
                self._single(keys, row["values"] + words.PHYSICS_SETTINGS.index(kind), SETS, default)

    def _slider(self, name: str, kind: str, keys: list[Json]) -> None:
        if kind in ("time", "mix"):
            self._single(keys, self._constraints.named(tables.SLIDER, name)["values"] + (kind == "mix"), SETS, 1)

    def _deform(self, address: Address, keys: list[Json]) -> None:
        """A key's value is the place of its offsets."""
        self._times(keys)
        if not keys or not (found := self._attachments.keyed(address, "deform")):
            return
        target, size = found

        def read(key: Json) -> list[float]:
            offsets, given, start = np.zeros(size), numbers(key, "vertices"), whole(key, "offset")
            if len(given) and not 0 <= start <= size - len(given):
                raise RigError(f"a deform key reaches past the {size} numbers of its mesh")
            offsets[start : start + len(given)] = given
            return [self._draft.numbers.add(offsets)]

        self._add(keys, read, [target], tables.DEFORMS, size)

    def _sequence(self, address: Address, keys: list[Json]) -> None:
        """In place of a curve, a key has its mode and the seconds of a frame."""
        if keys and (found := self._attachments.keyed(address, "sequence")):
            rows: list[float] = []
            delay = 0.0
            for time, key in zip(self._times(keys), keys, strict=True):
                delay = float(np.float32(number(key, "delay", delay)))
                rows += time, whole(key, "index"), choice(key, "mode", words.SEQUENCE_MODES), delay, 0, 0, 0
            self._channel(tables.PLAYS, *found, rows)

    def _order(self, slots: Names, keys: list[Json]) -> None:
        """A key's value is the place of these slots, back to front."""
        if not keys:
            return
        numbered = [self._draft.slot_names[name] for name in slots.all] if slots is not self._draft.slot_names else None
        if numbered and len(set(numbered)) < len(numbered):
            raise RigError("a draw order folder lists a slot twice")

        def read(key: Json) -> list[float]:
            order = np.full(len(slots), -1)
            for move in listed(key, "offsets"):
                place = (slot := slots[text(move, "slot")]) + whole(move, "offset")
                if not 0 <= place < len(slots) or order[place] >= 0 or slot in order:
                    raise RigError(f'a draw order key moves "{slots.all[slot][:80]}" to a place that is not free')
                order[place] = slot
            order[order < 0] = np.setdiff1d(np.arange(len(slots)), order)
            return [self._draft.indices.add(np.take(numbered, order) if numbered else order)]

        self._add(keys, read, [self._draft.order], tables.REORDERS, len(slots))
