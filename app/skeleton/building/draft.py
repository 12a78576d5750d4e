"""A rig's tables while they are being filled, and its bones and slots."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from app.skeleton import limits, tables
from app.skeleton.building.fields import Names, choice, colour, inside, listed, number, text
from app.skeleton.limits import RigError
from app.skeleton.reading import words
from app.skeleton.reading.cursor import Json
from app.skeleton.reading.document import version_of
from app.skeleton.tables import Records

Row = dict[str, Any]


def records(rows: list[Row], layout: np.dtype[Any]) -> Records:
    """A field that a row lacks is 0."""
    table = np.zeros(len(rows), layout)
    for name in layout.names or () if rows else ():
        blank = np.zeros(layout[name].shape).tolist()
        table[name] = [row.get(name, blank) for row in rows]
    return table


class Pile:
    """Arrays that will be joined."""

    def __init__(self, kind: Any, limit: int, what: str) -> None:
        self._parts, self._limit, self._what = [np.zeros(0, kind)], limit, what
        self.size = 0

    def add(self, values: Any) -> int:
        """Gives the place of the first."""
        limits.within(self.size + len(values), self._limit, self._what)
        self._parts.append(np.asarray(values, self._parts[0].dtype))
        self.size += len(values)
        return self.size - len(values)

    def joined(self) -> Any:
        return np.concatenate(self._parts, dtype=self._parts[0].dtype)


class Draft:
    def __init__(self, document: Json) -> None:
        self.document, self.version = document, version_of(document)
        self.setup = Pile(np.float64, limits.POSE_NUMBERS, "numbers in a pose")
        self.indices = Pile(np.int64, limits.INDICES, "indices of triangles and draw orders")
        self.numbers = Pile(np.float64, limits.NUMBERS, "numbers in meshes and deform keys")
        self.shown_names: dict[tuple[int, str], int] = {(-1, ""): 0}
        """Numbers each name that a slot may show."""
        bones, slots = listed(document, "bones"), listed(document, "slots")
        limits.within(len(bones), limits.BONES, "bones")
        limits.within(len(slots), limits.SLOTS, "slots")
        if not bones:
            raise RigError("it has no bones")
        self.bone_names = Names("bone", [text(bone, "name") for bone in bones])
        self.slot_names = Names("slot", [text(slot, "name") for slot in slots])
        self.bones = [self._bone(index, bone) for index, bone in enumerate(bones)]
        self.slots = [self._slot(index, slot) for index, slot in enumerate(slots)]
        self.order = self.setup.add(range(len(slots)))

    def shown_name(self, slot: int, name: str) -> int:
        return self.shown_names.setdefault((slot, name), len(self.shown_names)) if name else 0

    def bones_named(self, names: Iterable[str]) -> list[int]:
        return [self.bone_names[name] for name in names]

    def _bone(self, index: int, bone: Json) -> Row:
        with inside("bone", bone.get("name")):
            parent = -1 if bone.get("parent") is None else self.bone_names[text(bone, "parent")]
            if parent >= index:
                raise RigError("its parent must be listed before it, and parents cannot form a circle")
            local = [number(bone, name, name.startswith("scale")) for name in (*words.OFFSETS, "shearX")]
            self.setup.add([*local, choice(bone, "inherit" if self.version >= 42 else "transform", words.INHERITS)])
            return {"parent": parent, "length": number(bone, "length"), "skin": bool(bone.get("skin"))}

    def _slot(self, index: int, slot: Json) -> Row:
        with inside("slot", slot.get("name")):
            name = self.shown_name(index, text(slot, "attachment"))
            return {
                "bone": self.bone_names[text(slot, "bone")],
                "values": self.setup.add([*colour(slot, "color"), *colour(slot, "dark", "000000")[:3], name]),
                "blend": choice(slot, "blend", words.BLENDS),
                "two_colours": slot.get("dark") is not None,
            }


def bone_value(bone: int, field: int) -> int:
    return bone * tables.PER_BONE + field
