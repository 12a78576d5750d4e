"""The attachments of every skin. Each vertex is a sum of influences: a plain one has one, from its slot's bone."""

import cmath
import math

import numpy as np

from app.arrays import Floats
from app.resources.atlas import Atlas
from app.skeleton import limits, tables
from app.skeleton.building.draft import Draft, Pile, Row
from app.skeleton.building.fields import (
    Names,
    choice,
    colour,
    indices,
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

Address = tuple[int, int, str]
"""A skin, a slot and a name."""
_QUAD = (0, 1, 2, 2, 3, 0)


class Attachments:
    def __init__(self, draft: Draft, atlas: Atlas) -> None:
        self._draft, self._atlas = draft, atlas
        self.skins = listed(draft.document, "skins")
        self.skin_names = Names("skin", [text(skin, "name") for skin in self.skins])
        self.rows: list[Row] = []
        self.influences = Pile(tables.INFLUENCE, limits.VERTICES, "vertices")
        self.regions: dict[str, int] = {}
        """Numbers the atlas regions that are used."""
        self.first_rows: dict[Address, int] = {}
        self._given: dict[Address, Json] = {}
        self._values: dict[tuple[Address, str], int] = {}
        self._quad = draft.indices.add(_QUAD)
        for skin, entry in enumerate(self.skins):
            with inside("skin", entry.get("name")):
                by_slot = section(entry, "attachments")
                for slot in by_slot:
                    self._given |= {(skin, draft.slot_names[slot], name): one for name, one in sections(by_slot, slot)}
        for address, one in self._given.items():
            with inside("attachment", f"{draft.slot_names.all[address[1]]}/{address[2]}"):
                self._add(address, one)

    def keyed(self, address: Address, kind: str) -> tuple[int, int] | None:
        """The place and count of the values that an attachment's "deform" or "sequence" keys set, if it shows."""
        if address not in self._given:
            raise RigError(f'there is no attachment "{address[2][:80]}"')
        if address not in self.first_rows:
            return None
        row = self.rows[self.first_rows[address]]
        size = 2 * (row["influences_end"] - row["influences"]) if kind == "deform" else 1
        if (address, kind) not in self._values:
            self._values[address, kind] = self._draft.setup.add(np.zeros(size) if kind == "deform" else [-1])
        return self._values[address, kind], size if kind == "deform" else row["frames"]

    def finished(self) -> list[Row]:
        """The rows, once every animation has been read."""
        for row in self.rows:
            row |= {kind: self._values.get((row["keyed_as"], kind), -1) for kind in ("deform", "sequence")}
        return self.rows

    def _add(self, address: Address, one: Json) -> None:
        draft, kind = self._draft, words.ATTACHMENTS[choice(one, "type", words.ATTACHMENTS)]
        if kind in ("boundingbox", "point"):
            return
        draft.shown_name(*address[1:])
        self.first_rows[address] = len(self.rows)
        bone = draft.slots[address[1]]["bone"]
        row: Row = {"keyed_as": address, "slot": address[1], "name": text(one, "name", address[2]), "frames": 1}
        if kind in ("path", "clipping"):
            row |= self._vertices(one, whole(one, "vertexCount"), bone)
            self.rows.append(row | (self._path(one, row) if kind == "path" else self._clipping(one, row)))
            return
        regions = self._region_names(one, row["name"])
        row |= {"color": colour(one, "color"), "frames": len(regions)}
        row["frame"] = min(max(whole(section(one, "sequence"), "setup"), 0), len(regions) - 1)
        if kind != "region":
            source = self._source(address)
            row |= self._mesh(self._given[source], bone)
            if number(one, "timelines" if draft.version >= 41 else "deform", 1):
                row["keyed_as"] = source
        limits.within(len(self.rows) + len(regions), limits.ATTACHMENTS, "attachments")
        for name in regions:
            if name not in self._atlas.regions:
                raise RigError(f'the atlas has no region "{name[:80]}"')
            shape = self._region(one, name, bone) if kind == "region" else {}
            self.rows.append(row | shape | {"image": self.regions.setdefault(name, len(self.regions))})

    def _region_names(self, one: Json, name: str) -> list[str]:
        path = text(one, "path", name)
        if self._draft.version < 41 or one.get("sequence") is None:
            return [path]
        sequence = section(one, "sequence")
        count, start, digits = whole(sequence, "count"), whole(sequence, "start", 1), whole(sequence, "digits")
        if not (0 < count <= limits.SEQUENCE_FRAMES and digits < 100):
            raise RigError(f"a sequence has from 1 to {limits.SEQUENCE_FRAMES:,} frames, with fewer than 100 digits")
        return [path + str(start + frame).zfill(digits) for frame in range(count)]

    def _source(self, address: Address) -> Address:
        """The mesh itself, or that which a linked mesh is linked to."""
        draft, link = self._draft, "source" if self._draft.version >= 43 else "parent"
        for _ in range(8):
            one = self._given[address]
            if one.get(link) is None:
                return address
            slot = address[1] if one.get("slot") is None else draft.slot_names[text(one, "slot")]
            address = self.skin_names[text(one, "skin") or "default"], slot, text(one, link)
            if address not in self._given:
                raise RigError(f'it is linked to the mesh "{address[2][:80]}", which is missing')
        raise RigError("its linked meshes form a circle")

    def _region(self, one: Json, name: str, bone: int) -> Row:
        """Only what the atlas kept of the picture is drawn."""
        region = self._atlas.regions[name]
        left, bottom = np.divide(region.offset, region.original)
        right, top = np.divide(np.add(region.offset, region.size), region.original)
        across, up = np.array([left, left, right, right]), np.array([bottom, top, top, bottom])
        width = number(one, "width", 32) * number(one, "scaleX", 1)
        height = number(one, "height", 32) * number(one, "scaleY", 1)
        points = ((across - 0.5) * width + 1j * (up - 0.5) * height) * cmath.rect(
            1, math.radians(number(one, "rotation"))
        )
        points += complex(number(one, "x"), number(one, "y"))
        row = self._influences(np.full(4, bone), np.arange(4), points, np.ones(4))
        row |= {"kind": tables.REGION, "vertices": 4, "triangles": self._quad, "triangles_end": self._quad + 6}
        return row | {"uvs": self._draft.numbers.add(np.stack([across, 1 - up], axis=1).ravel())}

    def _mesh(self, one: Json, bone: int) -> Row:
        uvs, draft = numbers(one, "uvs"), self._draft
        triangles = indices(numbers(one, "triangles"), len(uvs) // 2, "vertex")
        if len(uvs) % 2 or len(triangles) % 3:
            raise RigError("uvs come in pairs, and triangles in threes")
        row = self._vertices(one, len(uvs) // 2, bone) | {"kind": tables.MESH, "uvs": draft.numbers.add(uvs)}
        return row | {"triangles": draft.indices.add(triangles), "triangles_end": draft.indices.size}

    def _path(self, one: Json, row: Row) -> Row:
        closed, lengths, points = bool(one.get("closed")), numbers(one, "lengths"), row["vertices"] // 3
        if row["vertices"] % 3 or points < 2 - closed:
            raise RigError("a path has two points or more, each of three vertices")
        constant = bool(number(one, "constantSpeed", 1))
        if not constant and len(lengths) < points - 1 + closed:
            raise RigError("it lacks the lengths of its curves")
        place = self._draft.numbers.add(lengths)
        return {"kind": tables.PATH_SHAPE, "closed": closed, "constant_speed": constant, "lengths": place}

    def _clipping(self, one: Json, row: Row) -> Row:
        limits.within(row["vertices"], limits.CLIPPING_VERTICES, "vertices")
        end = -1 if one.get("end") is None else self._draft.slot_names[text(one, "end")]
        newer = self._draft.version >= 43
        return {"kind": tables.CLIPPING, "end": end} | {
            key: newer and bool(one.get(key)) for key in ("convex", "inverse")
        }

    def _vertices(self, one: Json, count: int, bone: int) -> Row:
        given = numbers(one, "vertices")
        if len(given) == 2 * count:
            points = given[::2] + 1j * given[1::2]
            return self._influences(np.full(count, bone), np.arange(count), points, np.ones(count)) | {
                "vertices": count
            }
        sizes, starts, at, flat = [], [], 0, given.tolist()
        while at < len(flat) and 0 <= flat[at] <= len(flat):
            sizes.append(int(flat[at]))
            starts.append(at)
            at += 1 + 4 * sizes[-1]
        if at != len(flat) or len(sizes) != count:
            raise RigError(f"its vertices are not {count} points, with weights or without")
        bones, x, y, weights = np.delete(given, starts).reshape(-1, 4).T
        chosen = indices(bones, len(self._draft.bones), "bone")
        return self._influences(chosen, np.arange(count).repeat(sizes), x + 1j * y, weights) | {"vertices": count}

    def _influences(self, bones: object, vertices: object, points: object, weights: Floats) -> Row:
        table = np.zeros(len(weights), tables.INFLUENCE)
        table["bone"], table["vertex"], table["point"], table["weight"] = bones, vertices, points, weights
        return {"influences": self.influences.add(table), "influences_end": self.influences.size}
