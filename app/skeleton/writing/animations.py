"""The animations of a binary skeleton."""

import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from app.skeleton.building.fields import Names, choice, listed, number, section, sections, text, whole
from app.skeleton.reading import words
from app.skeleton.reading.cursor import Json
from app.skeleton.writing.constraints import stored_mixes
from app.skeleton.writing.index import Index
from app.skeleton.writing.pen import Pen

Keys = list[Json]


def write_animation(write: Pen, index: Index, animation: Json) -> None:
    body = Pen()
    body.strings = write.strings
    writer = _Writer(body, index)
    writer.store(animation)
    write.varints([writer.timelines] * (index.version > 38))
    write.data += body.data


def _curve_kind(key: Json) -> int:
    return {"stepped": 1, "linear": 0, "None": 0}.get(str(key.get("curve")), 2)


@dataclass
class _Writer:
    write: Pen
    index: Index
    timelines: int = 0

    def store(self, animation: Json) -> None:
        write, index, version = self.write, self.index, self.index.version
        slot_kinds = words.OLD_SLOT_TIMELINES if version == 38 else words.SLOT_TIMELINES
        bone_kinds = words.OLD_BONE_TIMELINES if version == 38 else words.BONE_TIMELINES[: 10 + (version >= 42)]
        self._grouped(section(animation, "slots"), index.slots.__getitem__, slot_kinds, self._slot)
        self._grouped(section(animation, "bones"), index.bones.__getitem__, bone_kinds, self._bone)
        for kind, store in (("ik", self._ik), ("transform", self._transform)):
            for name, keys in write.counted([pair for pair in section(animation, kind).items() if pair[1]]):
                write.varint(index.constraint(kind, name))
                store(self._timeline(keys))
        self._grouped(section(animation, "path"), partial(index.constraint, "path"), words.PATH_TIMELINES, self._path)
        if version >= 42:
            self._grouped(section(animation, "physics"), self._spring, words.PHYSICS_TIMELINES, self._physics)
        if version >= 43:
            self._grouped(
                section(animation, "slider"), partial(index.constraint, "slider"), ("time", "mix"), self._slider
            )
        for skin, by_slot in write.counted(list(sections(animation, "attachments" if version >= 41 else "deform"))):
            write.varint(index.skins[skin])
            for slot in write.counted(by_slot):
                write.varint(index.slots[slot])
                self._attachments(section(by_slot, slot))
        self._draw_order(listed(animation, "drawOrder") or listed(animation, "draworder"), index.slots)
        for folder in write.counted(listed(animation, "drawOrderFolder")) if version >= 43 else ():
            write.names(folder["slots"], index.slots)
            self._draw_order(listed(folder, "keys"), Names("slot in the folder", folder["slots"]))
        for key in self._timeline(listed(animation, "events")):
            self._event(key)
        if version >= 43 and index.extras:
            write.colour(animation)

    def _timeline(self, keys: Keys) -> Keys:
        self.timelines += bool(keys)
        return self.write.counted(keys)

    def _grouped(
        self, owners: Json, numbered: Callable[[str], int], kinds: Sequence[str], store: Callable[[str, Keys], None]
    ) -> None:
        for owner in self.write.counted(owners):
            self.write.varint(numbered(owner))
            for kind in self.write.counted([kind for kind, keys in owners[owner].items() if keys and kind in kinds]):
                self.write.byte(kinds.index(kind))
                store(kind, self._timeline(owners[owner][kind]))

    def _handles(self, key: Json, channels: int) -> None:
        if _curve_kind(key) != 2:
            return
        if isinstance(key["curve"], list):
            self.write.floats(*key["curve"][: 4 * (channels if self.index.version > 38 else 1)])
        else:
            self.write.fields(key, "curve", "c2", c3=1, c4=1)

    def _beziers(self, keys: Keys, channels: int) -> None:
        if self.index.version > 38:
            self.write.varint(channels * sum(_curve_kind(key) == 2 for key in keys[:-1]))

    def _curved(
        self, keys: Keys, channels: int, values: Callable[[Json], None], after: Callable[[Json], None] = lambda _: None
    ) -> None:
        """From 4.0 on, a curve comes after both of its keys."""
        write, old = self.write, self.index.version == 38
        self._beziers(keys, channels)
        for place, key in enumerate(keys):
            write.fields(key, "time")
            values(key)
            if not old and place:
                write.byte(_curve_kind(keys[place - 1]))
                self._handles(keys[place - 1], channels)
            after(key)
            if old and place < len(keys) - 1:
                write.byte(_curve_kind(key))
                self._handles(key, channels)

    def _numbers(self, keys: Keys, **defaults: float) -> None:
        self._curved(keys, len(defaults), lambda key: self.write.fields(key, **defaults))

    def _slot(self, kind: str, keys: Keys) -> None:
        write = self.write

        def colours(key: Json) -> None:
            for name, size in sizes.items():
                write.byte(*[0] * (kind == "twoColor" and name == "dark"))
                write.colour(key, name, size)

        if kind == "attachment":
            for key in keys:
                write.fields(key, "time")
                write.shared_text(key.get("name"))
        elif kind == "alpha":
            self._curved(keys, 1, lambda key: write.byte(round(255 * min(max(number(key, "value"), 0), 1))))
        else:
            sizes = words.COLOURS[{"color": "rgba", "twoColor": "rgba2"}.get(kind, kind)]
            self._curved(keys, sum(sizes.values()), colours)

    def _bone(self, kind: str, keys: Keys) -> None:
        default = float(kind.startswith("scale"))
        if kind == "inherit":
            for key in keys:
                self.write.fields(key, "time")
                self.write.choice(key, kind, words.INHERITS)
        elif kind in words.OLD_BONE_TIMELINES[1:]:
            self._numbers(keys, x=default, y=default)
        else:
            self._numbers(keys, **{"angle" if self.index.version == 38 else "value": default})

    def _ik(self, keys: Keys) -> None:
        write = self.write

        def switches(key: Json) -> None:
            write.byte(1 if key.get("bendPositive", True) else 255)
            write.flags(key, "compress", "stretch")

        if self.index.version < 42:
            self._curved(keys, 2, lambda key: write.fields(key, mix=1, softness=0), switches)
            return
        self._beziers(keys, 2)
        for before, key in zip([{}, *keys], keys, strict=False):
            mix, softness, curve = number(key, "mix", 1), number(key, "softness"), _curve_kind(before)
            bends = key.get("bendPositive", True), key.get("compress"), key.get("stretch")
            write.bits(mix != 0, mix not in (0, 1), softness, *bends, curve == 1, curve == 2)
            write.floats(number(key, "time"), *[mix] * (mix not in (0, 1)), *[softness] * bool(softness))
            self._handles(before, 2)

    def _transform(self, keys: Keys) -> None:
        version = self.index.version
        usual = {"mixScaleY": 1} if version >= 43 else {}
        self._curved(keys, 6, lambda key: self.write.floats(*stored_mixes(usual | key, version, 6)))

    def _path(self, kind: str, keys: Keys) -> None:
        if kind == "mix":
            self._curved(keys, 3, lambda key: self.write.floats(*stored_mixes(key, self.index.version, 3)))
        else:
            self._numbers(keys, **{kind if self.index.version == 38 else "value": 0})

    def _spring(self, name: str) -> int:
        """Keys without a name are for every physics constraint."""
        return self.index.constraint("physics", name) + 1 if name else 0

    def _physics(self, kind: str, keys: Keys) -> None:
        if kind == "reset":
            self.write.floats(*(number(key, "time") for key in keys))
        else:
            self._numbers(keys, value=kind == "mix" and self.index.version >= 43)

    def _slider(self, _kind: str, keys: Keys) -> None:
        self._numbers(keys, value=1)

    def _attachments(self, by_name: Json) -> None:
        write, newer = self.write, self.index.version >= 41
        found = [
            (name, kind, keys)
            for name, given in by_name.items()
            for kind, keys in (given if newer else {"deform": given}).items()
            if keys and kind in ("deform", "sequence")
        ]
        for name, kind, keys in write.counted(found):
            write.shared_text(name)
            write.byte(*[kind == "sequence"] * newer)
            if kind == "deform":
                self._curved(self._timeline(keys), 1, lambda _: None, self._offsets)
                continue
            delay = 0.0
            for key in self._timeline(keys):
                write.fields(key, "time")
                write.data += struct.pack(">i", whole(key, "index") << 4 | choice(key, "mode", words.SEQUENCE_MODES))
                write.floats(delay := number(key, "delay", delay))

    def _offsets(self, key: Json) -> None:
        if offsets := self.write.counted(key.get("vertices") or ()):
            self.write.varint(whole(key, "offset"))
            self.write.floats(*offsets)

    def _draw_order(self, keys: Keys, slots: Names) -> None:
        for key in self._timeline(keys):
            self.write.fields(key, "time")
            moves = sorted((slots[text(move, "slot")], whole(move, "offset")) for move in listed(key, "offsets"))
            for move in self.write.counted(moves):
                self.write.varints(move)

    def _event(self, key: Json) -> None:
        write, index = self.write, self.index
        write.fields(key, "time")
        write.varint(index.events[text(key, "name")])
        event = section(index.document["events"], key["name"])
        write.zigzag(whole(event | key, "int"))
        write.fields(event | key, "float")
        if index.version < 42:
            write.byte(key.get("string") is not None)
        if index.version >= 42 or key.get("string") is not None:
            write.text(key.get("string"))
        if event.get("audio") is not None:
            write.fields(event | key, volume=1, balance=0)
