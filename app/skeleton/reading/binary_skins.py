"""The skins and attachments of a binary skeleton."""

from app.skeleton.reading.cursor import Cursor, Json, given
from app.skeleton.reading.words import ATTACHMENTS


def read_skins(read: Cursor, version: int, extras: bool, document: Json) -> list[Json]:
    slots = document["slots"]
    every: list[Json] = []

    def attachments() -> Json:
        found: Json = {}
        for _ in read.many():
            by_name = found.setdefault(read.name(slots, "slot"), {})
            for _ in read.many():
                key = read.shared_text() or ""
                by_name[key] = (_flagged if version >= 42 else _plain)(read, version, extras, slots)
                every.append(by_name[key])
        return found

    default = attachments()
    skins: list[Json] = [{"name": "default", "attachments": default}] if default else []
    for _ in read.many():
        skin = given(name=read.text() if version >= 42 else read.shared_text())
        if extras and version >= 42:
            skin["color"] = read.colour()
        skin["bones"] = read.names(document["bones"], "bone")
        for kind in ("ik", "transform", "path", "physics"):
            if kind in document:
                skin[kind] = read.names(document[kind], "constraint")
        for _ in read.many() if version >= 43 else ():
            constraint = read.pick(document["constraints"], "constraint")
            skin.setdefault(constraint["type"], []).append(constraint.get("name"))
        skins.append(skin | {"attachments": attachments()})
    for attachment in every:
        if isinstance(attachment.get("skin"), int):
            attachment["skin"] = read.pick(skins, "skin", attachment["skin"]).get("name")
    return skins


def _vertices(read: Cursor, version: int, count: int, weighted: bool) -> list[float]:
    if not weighted:
        return read.floats(2 * count)
    if version >= 43:
        read.count()  # how many bone numbers follow
    numbers: list[float] = []
    for _ in range(count):
        numbers.append(read.count())
        for _ in range(int(numbers[-1])):
            numbers += [read.varint(), *read.floats(3)]
    return numbers


def _sequence(read: Cursor) -> Json:
    return {name: read.varint() for name in ("count", "start", "digits", "setup")}


def _outline(read: Cursor, version: int, kind: str, weighted: bool | None = None) -> Json:
    count = read.count()
    found = given(
        vertexCount=count, vertices=_vertices(read, version, count, read.flag() if weighted is None else weighted)
    )
    return found | ({"lengths": read.floats(count // 3)} if kind == "path" else {})


def _plain(read: Cursor, version: int, extras: bool, slots: list[Json]) -> Json:
    """Up to 4.1, which stores every field."""
    found = given(name=read.shared_text(), type=read.pick(ATTACHMENTS, "attachment type"))
    kind = found["type"]
    if kind not in ("region", "mesh", "linkedmesh"):
        if kind == "path":
            found |= given(closed=read.flag(), constantSpeed=read.flag())
        elif kind == "clipping":
            found["end"] = read.name(slots, "slot")
        found |= read.fields("rotation", "x", "y") if kind == "point" else _outline(read, version, kind)
        return found | given(color=read.colour() if extras else None)
    found |= given(path=read.shared_text())
    if kind == "region":
        found |= read.fields("rotation", "x", "y", "scaleX", "scaleY", "width", "height")
    found["color"] = read.colour()
    if kind == "mesh":
        count = read.count()
        found |= given(uvs=read.floats(2 * count), triangles=read.shorts())
        found |= given(vertices=_vertices(read, version, count, read.flag()), hull=read.varint())
    elif kind == "linkedmesh":
        found |= given(skin=read.shared_text(), parent=read.shared_text())
        found["timelines" if version == 41 else "deform"] = read.flag()
    if version == 41 and read.flag():
        found["sequence"] = _sequence(read)
    if extras and kind != "region":
        found |= given(edges=read.shorts() if kind == "mesh" else None) | read.fields("width", "height")
    return found


def _flagged(read: Cursor, version: int, extras: bool, slots: list[Json]) -> Json:
    bits = read.bits()
    kind = read.pick(ATTACHMENTS, "attachment type", bits[0] + 2 * bits[1] + 4 * bits[2])
    found = given(type=kind, name=read.shared_text() if bits[3] else None)
    if kind not in ("region", "mesh", "linkedmesh"):
        if kind == "path":
            found |= given(closed=bits[4], constantSpeed=bits[5])
        elif kind == "clipping":
            found["end"] = read.name(slots, "slot")
            if version >= 43:
                found |= given(convex=bits[5], inverse=bits[6])
        if kind == "point":
            found |= read.fields("rotation", "x", "y")
        else:
            found |= _outline(read, version, kind, bits[6 if kind == "path" else 4])
        return found | given(color=read.colour() if extras else None)
    found |= given(
        path=read.shared_text() if bits[4] else None,
        color=read.colour() if bits[5] else None,
        sequence=_sequence(read) if bits[6] else None,
    )
    if kind == "region":
        return found | read.present(bits[7:], "rotation") | read.fields("x", "y", "scaleX", "scaleY", "width", "height")
    if kind == "linkedmesh":
        found |= given(timelines=bits[7], slot=read.name(slots, "slot") if version >= 43 else None, skin=read.varint())
        found["source" if version >= 43 else "parent"] = read.shared_text()
    else:
        hull, count = read.varint(), read.count()
        found |= given(hull=hull, vertices=_vertices(read, version, count, bits[7]), uvs=read.floats(2 * count))
        # Any triangulation of these points has this many triangles.
        found["triangles"] = [read.varint() for _ in range(3 * (2 * count - hull - 2))]
        if version >= 43:
            read.names(slots, "slot")  # those of its linked meshes, which say so themselves
        if extras:
            found["edges"] = [read.varint() for _ in read.many()]
    return found | (read.fields("width", "height") if extras else {})
