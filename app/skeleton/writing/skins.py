"""The skins and attachments of a binary skeleton."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from app.skeleton.building.fields import choice, colour, inside, listed, number, section, sections, text, whole
from app.skeleton.limits import RigError
from app.skeleton.reading.cursor import Json
from app.skeleton.reading.words import ATTACHMENTS
from app.skeleton.writing.index import Index
from app.skeleton.writing.pen import Pen

_PICTURES = ("region", "mesh", "linkedmesh")
_TINTS = {"boundingbox": "60f000ff", "path": "ff7f00ff", "point": "f1f100ff", "clipping": "ce3a3aff"}
"""The colours that Spine's editor gives them."""


def write_skins(write: Pen, index: Index) -> None:
    borrowers = _borrowers(index) if index.version >= 43 else {}

    def attachments(skin: Json) -> None:
        by_slot = section(skin, "attachments")
        for slot in write.counted(by_slot):
            write.varint(index.slots[slot])
            for key, one in write.counted(list(sections(by_slot, slot))):
                write.shared_text(key)
                with inside("attachment", f"{slot}/{key}"):
                    _Attachment(write, index, slot, one, borrowers.get((skin["name"], slot, key), [])).store()

    attachments(index.default_skin[0] if index.default_skin else {})
    for skin in write.counted(index.other_skins):
        (write.text if index.version >= 42 else write.shared_text)(skin["name"])
        if index.extras and index.version >= 42:
            write.colour(skin, default="fe9e4fff")
        write.names(listed(skin, "bones", str), index.bones)
        lists = [[index.constraint(kind, name) for name in listed(skin, kind, str)] for kind in index.kinds]
        for numbers in [list(chain(*lists))] if index.version >= 43 else lists:
            write.varints(write.counted(numbers))
        attachments(skin)


def _borrowers(index: Index) -> dict[tuple[str, str, str], list[str]]:
    """For each mesh, the other slots whose linked meshes follow its keys."""
    found: dict[tuple[str, str, str], list[str]] = {}
    for skin in index.default_skin + index.other_skins:
        for slot in (by_slot := section(skin, "attachments")):
            for _, one in sections(by_slot, slot):
                if one.get("source") is not None and text(one, "slot", slot) != slot and one.get("timelines", True):
                    slots = found.setdefault((text(one, "skin") or "default", one["slot"], one["source"]), [])
                    slots += [slot] * (slot not in slots)
    return found


@dataclass
class _Attachment:
    write: Pen
    index: Index
    slot: str
    one: Json
    borrowers: list[str]

    def store(self) -> None:
        one, self._version = self.one, self.index.version
        self._link = "source" if self._version >= 43 else "parent"
        kind = ATTACHMENTS[choice(one, "type", ATTACHMENTS)]
        kind = "linkedmesh" if kind == "mesh" and one.get(self._link) is not None else kind
        self._count = len(one.get("uvs", ())) // 2 if kind == "mesh" else whole(one, "vertexCount")
        self._weighted = len(one.get("vertices", ())) != 2 * self._count
        (self._flagged if self._version >= 42 else self._plain)(kind)
        if kind not in _PICTURES:
            self._outline(kind)
        elif self.index.extras and kind != "region":
            if kind == "mesh" and self._version >= 42:
                self.write.varints(self.write.counted(one.get("edges", ())))
            elif kind == "mesh":
                self.write.shorts(one.get("edges", ()))
            self.write.fields(one, "width", "height")

    def _plain(self, kind: str) -> None:
        """Up to 4.1, which stores every field."""
        write, one = self.write, self.one
        write.shared_text(one.get("name"))
        write.byte(ATTACHMENTS.index(kind))
        if kind == "path":
            write.byte(bool(one.get("closed")), bool(one.get("constantSpeed", True)))
        if kind not in _PICTURES:
            return
        write.shared_text(one.get("path"))
        if kind == "region":
            write.fields(one, "rotation", "x", "y", scaleX=1, scaleY=1, width=32, height=32)
        write.colour(one)
        if kind == "mesh":
            write.varint(self._count)
            write.floats(*one["uvs"])
            write.shorts(one["triangles"])
            self._vertices()
            write.varint(whole(one, "hull"))
        elif kind == "linkedmesh":
            write.shared_text(one.get("skin"))
            write.shared_text(one.get("parent"))
            write.byte(bool(one.get("timelines" if self._version == 41 else "deform", True)))
        if self._version == 41:
            write.byte(one.get("sequence") is not None)
            self._sequence()

    def _flagged(self, kind: str) -> None:
        write, one, number_of_kind = self.write, self.one, ATTACHMENTS.index(kind)
        tinted = kind in _PICTURES and colour(one, "color") != [1] * 4
        last = {"region": number(one, "rotation"), "mesh": self._weighted, "linkedmesh": one.get("timelines", True)}
        others: dict[str, Sequence[object]] = {
            "path": (one.get("closed"), one.get("constantSpeed", True), self._weighted),
            "clipping": (self._weighted, *(self._version >= 43 and one.get(key) for key in ("convex", "inverse"))),
            "boundingbox": (self._weighted,),
            "point": (),
        }
        has = {key: one.get(key) is not None for key in ("name", "path", "sequence")}
        own = others[kind] if kind in others else (has["path"], tinted, has["sequence"], last[kind])
        write.bits(*(number_of_kind >> place & 1 for place in range(3)), has["name"], *own)
        for key in ("name", "path") if kind in _PICTURES else ("name",):
            if has[key]:
                write.shared_text(one[key])
        if kind not in _PICTURES:
            return
        write.colour(one, channels=4 * tinted)
        self._sequence()
        if kind == "region":
            write.fields(one, *["rotation"] * bool(last[kind]), "x", "y", scaleX=1, scaleY=1, width=32, height=32)
        elif kind == "linkedmesh":
            write.varints([self.index.slots[text(one, "slot", self.slot)]] * (self._version >= 43))
            write.varint(self.index.skins[text(one, "skin") or "default"])
            write.shared_text(one[self._link])
        else:
            # Readers work out the count of triangles from the hull, as in any triangulation.
            hull = 2 * self._count - 2 - len(one["triangles"]) // 3
            if hull < 0:
                raise RigError("a binary file cannot hold a mesh with overlapping triangles")
            write.varints([hull, self._count])
            self._vertices()
            write.floats(*one["uvs"])
            write.varints(one["triangles"])
            if self._version >= 43:
                write.names(self.borrowers, self.index.slots)

    def _outline(self, kind: str) -> None:
        write, one = self.write, self.one
        if kind == "clipping":
            # One that names no end goes on to the last slot, as one that names its own slot does.
            write.varint(self.index.slots[text(one, "end", self.slot)])
        if kind == "point":
            write.fields(one, "rotation", "x", "y")
        else:
            write.varint(self._count)
            self._vertices()
        if kind == "path":
            write.floats(*[*one.get("lengths", ()), *[0] * self._count][: self._count // 3])
        if self.index.extras:
            write.colour(one, default=_TINTS[kind])

    def _sequence(self) -> None:
        if self.one.get("sequence") is not None:
            defaults = {"count": 0, "start": 1, "digits": 0, "setup": 0}
            self.write.varints(whole(self.one["sequence"], *pair) for pair in defaults.items())

    def _vertices(self) -> None:
        write, given = self.write, self.one.get("vertices", ())
        if self._version < 42:
            write.byte(self._weighted)
        if not self._weighted:
            write.floats(*given)
            return
        if self._version >= 43:
            write.varint(self._count + (len(given) - self._count) // 4)
        at = 0
        for _ in range(self._count):
            write.varint(given[at])
            first, at = at + 1, at + 1 + 4 * int(given[at])
            for start in range(first, at, 4):
                write.varint(given[start])
                write.floats(*given[start + 1 : start + 4])
