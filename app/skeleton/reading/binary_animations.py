"""The animations of a binary skeleton."""

import struct
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from app.skeleton.reading import words
from app.skeleton.reading.cursor import Cursor, Json, given


@dataclass
class Animations:
    read: Cursor
    version: int
    extras: bool
    document: Json

    def next(self) -> Json:
        read, version = self.read, self.version
        if version > 38:
            read.varint()  # how many timelines it has
        found = {
            "slots": self._grouped(lambda: read.name(self.document["slots"], "slot"), self._slot),
            "bones": self._grouped(lambda: read.name(self.document["bones"], "bone"), self._bone),
            "ik": {self._constraint("ik"): self._ik() for _ in read.many()},
            "transform": {self._constraint("transform"): self._mixes(read.count(), 4, 6) for _ in read.many()},
            "path": self._grouped(lambda: self._constraint("path"), self._path),
        }
        if version >= 42:
            found["physics"] = self._grouped(lambda: self._constraint("physics"), self._physics)
        if version >= 43:
            found["slider"] = self._grouped(lambda: self._constraint("slider"), self._slider)
        found["attachments" if version >= 41 else "deform"] = {
            read.pick(self.document["skins"], "skin").get("name"): self._attachments() for _ in read.many()
        }
        whole: Json = {**found, "drawOrder": self._draw_order(self.document["slots"])}
        if version >= 43:
            whole["drawOrderFolder"] = [self._folder() for _ in read.many()]
        whole["events"] = [self._event() for _ in read.many()]
        if version >= 43 and self.extras:
            whole["color"] = read.colour()
        return {name: section for name, section in whole.items() if section}

    def _grouped(self, owner: Callable[[], str], timeline: Callable[[], tuple[str, list[Json]]]) -> Json:
        return {owner(): dict(timeline() for _ in self.read.many()) for _ in self.read.many()}

    def _constraint(self, kind: str) -> str:
        among = self.document["constraints" if self.version >= 43 else kind]
        # Physics keys can be for every constraint, which takes the first number.
        return str(self.read.pick([{"name": ""}, *among] if kind == "physics" else among, "constraint").get("name"))

    def _curve(self, kind: int, channels: int) -> Json:
        if self.read.pick(("linear", "stepped", "bezier"), "curve type", kind) != "bezier":
            return {"curve": "stepped"} if kind else {}
        if self.version == 38:
            return self.read.fields("curve", "c2", "c3", "c4")
        return {"curve": self.read.floats(4 * channels)}

    def _curved(
        self, count: int, channels: int, values: Callable[[], Json], after: Callable[[], Json] = dict
    ) -> list[Json]:
        """Keys with curves between them. From 4.0 on, a curve comes after both of its keys."""
        read, keys = self.read, []
        if self.version > 38:
            read.varint()  # how many curves are Béziers
        for index in range(count):
            keys.append(read.fields("time") | values())
            if self.version > 38 and index:
                keys[-2] |= self._curve(read.byte(), channels)
            keys[-1] |= after()
            if self.version == 38 and index < count - 1:
                keys[-1] |= self._curve(read.byte(), channels)
        return keys

    def _numbers(self, count: int, *names: str) -> list[Json]:
        return self._curved(count, len(names), partial(self.read.fields, *names))

    def _mixes(self, count: int, old: int, new: int) -> list[Json]:
        return self._numbers(count, *(words.OLD_MIXES[:old] if self.version == 38 else words.MIXES[:new]))

    def _slot(self) -> tuple[str, list[Json]]:
        read = self.read
        kinds = words.OLD_SLOT_TIMELINES if self.version == 38 else words.SLOT_TIMELINES
        kind, count = read.pick(kinds, "slot timeline"), read.count()
        if kind == "attachment":
            return kind, [{"time": read.number(), "name": read.shared_text()} for _ in range(count)]
        if kind == "alpha":
            return kind, self._curved(count, 1, lambda: {"value": read.byte() / 255})
        if kind == "twoColor":
            return kind, self._curved(count, 7, lambda: {"light": read.colour(), "dark": read.colour()[2:]})
        sizes = words.COLOURS.get(kind, words.COLOURS["rgba"])
        return kind, self._curved(count, sum(sizes.values()), lambda: {n: read.colour(s) for n, s in sizes.items()})

    def _bone(self) -> tuple[str, list[Json]]:
        read = self.read
        kind = read.pick(words.OLD_BONE_TIMELINES if self.version == 38 else words.BONE_TIMELINES, "bone timeline")
        count = read.count()
        if kind == "inherit":
            return kind, [{"time": read.number(), kind: read.pick(words.INHERITS, "mode")} for _ in range(count)]
        if kind in words.OLD_BONE_TIMELINES[1:]:
            return kind, self._numbers(count, "x", "y")
        return kind, self._numbers(count, "angle" if self.version == 38 else "value")

    def _ik(self) -> list[Json]:
        read = self.read
        count = read.count()
        if self.version < 42:
            return self._curved(
                count,
                2,
                partial(read.fields, "mix", "softness"),
                lambda: given(bendPositive=read.byte() == 1, compress=read.flag(), stretch=read.flag()),
            )
        read.varint()
        keys: list[Json] = []
        for _ in range(count):
            bits = read.bits()
            key = given(time=read.number(), mix=(read.number() if bits[1] else 1) if bits[0] else 0)
            key |= read.present(bits[2:], "softness") | given(bendPositive=bits[3], compress=bits[4], stretch=bits[5])
            if keys:
                keys[-1] |= self._curve(1 if bits[6] else 2 * bits[7], 2)
            keys.append(key)
        return keys

    def _path(self) -> tuple[str, list[Json]]:
        kind, count = self.read.pick(words.PATH_TIMELINES, "path timeline"), self.read.count()
        if kind == "mix":
            return kind, self._mixes(count, 2, 3)
        return kind, self._numbers(count, kind if self.version == 38 else "value")

    def _physics(self) -> tuple[str, list[Json]]:
        kind, count = self.read.pick(words.PHYSICS_TIMELINES, "physics timeline"), self.read.count()
        if not kind:
            raise self.read.fail("a physics timeline is of no known type")
        if kind == "reset":
            return kind, [self.read.fields("time") for _ in range(count)]
        return kind, self._numbers(count, "value")

    def _slider(self) -> tuple[str, list[Json]]:
        return self.read.pick(("time", "mix"), "slider timeline"), self._numbers(self.read.count(), "value")

    def _attachments(self) -> Json:
        read = self.read
        found: Json = {}
        for _ in read.many():
            by_name = found.setdefault(read.name(self.document["slots"], "slot"), {})
            for _ in read.many():
                name = read.shared_text() or ""
                if self.version < 41:
                    by_name[name] = self._deform()
                elif read.pick(("deform", "sequence"), "attachment timeline") == "deform":
                    by_name.setdefault(name, {})["deform"] = self._deform()
                else:
                    by_name.setdefault(name, {})["sequence"] = [self._sequence() for _ in read.many()]
        return found

    def _deform(self) -> list[Json]:
        def vertices() -> Json:
            count = self.read.count()
            return {"offset": self.read.varint(), "vertices": self.read.floats(count)} if count else {}

        return self._curved(self.read.count(), 1, dict, vertices)

    def _sequence(self) -> Json:
        read = self.read
        time, (packed,) = read.number(), struct.unpack(">i", read.take(4))
        mode = read.pick(words.SEQUENCE_MODES, "sequence mode", packed & 15)
        return {"time": time, "mode": mode, "index": packed >> 4, "delay": read.number()}

    def _draw_order(self, slots: list[Json]) -> list[Json]:
        read = self.read
        return [
            {
                "time": read.number(),
                "offsets": [{"slot": read.name(slots, "slot"), "offset": read.varint()} for _ in read.many()],
            }
            for _ in read.many()
        ]

    def _folder(self) -> Json:
        names = self.read.names(self.document["slots"], "slot")
        return {"slots": names, "keys": self._draw_order([{"name": name} for name in names])}

    def _event(self) -> Json:
        read = self.read
        time, name = read.number(), read.pick(list(self.document["events"]), "event")
        key = given(time=time, name=name, int=read.zigzag(), float=read.number())
        key |= given(string=read.text() if self.version >= 42 or read.flag() else None)
        return key | (read.fields("volume", "balance") if "audio" in self.document["events"][name] else {})
