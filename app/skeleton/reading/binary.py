"""A binary skeleton, as the JSON document that its version of Spine would have written."""

import base64

from app.skeleton.reading.binary_animations import Animations
from app.skeleton.reading.binary_constraints import read_constraints
from app.skeleton.reading.binary_skins import read_skins
from app.skeleton.reading.cursor import Cursor, Json, given
from app.skeleton.reading.words import BLENDS, INHERITS


def read_binary(data: bytes, version: int) -> Json:
    read = Cursor(data)
    header, extras = _header(read, version)
    read.strings += [read.text() for _ in read.many()]
    bones: list[Json] = []
    for _ in read.many():
        bones.append(_bone(read, version, extras, bones))
    slots = [_slot(read, version, extras, bones) for _ in read.many()]
    document: Json = {"skeleton": header, "bones": bones, "slots": slots}
    document |= read_constraints(read, version, extras, document)
    document["skins"] = read_skins(read, version, extras, document)
    document["events"] = dict(_event(read, version) for _ in read.many())
    animations = Animations(read, version, extras, document)
    document["animations"] = {read.text() or "": animations.next() for _ in read.many()}
    for constraint in document.get("constraints", ()):
        if constraint["type"] == "slider":
            constraint["animation"] = read.pick(list(document["animations"]), "animation")
    return document


def _header(read: Cursor, version: int) -> tuple[Json, bool]:
    """Also whether the file holds the data that Spine calls nonessential."""
    digest = read.text() if version == 38 else base64.b64encode(read.take(8)).decode().rstrip("=")
    header = given(hash=digest, spine=read.text()) | read.fields("x", "y", "width", "height")
    if version >= 42:
        header |= read.fields("referenceScale")
    extras = read.flag()
    if extras:
        header |= given(fps=read.number(), images=read.text(), audio=read.text())
    return header, extras


def _bone(read: Cursor, version: int, extras: bool, earlier: list[Json]) -> Json:
    bone = given(name=read.text(), parent=read.name(earlier, "parent bone") if earlier else None)
    bone |= read.fields("rotation", "x", "y", "scaleX", "scaleY", "shearX", "shearY")
    if version < 43:
        bone |= read.fields("length")
    bone["inherit" if version >= 42 else "transform"] = read.pick(INHERITS, "inheritance mode")
    if version >= 43:
        bone |= read.fields("length")
    bone["skin"] = read.flag()
    if extras:
        bone["color"] = read.colour()
        if version >= 42:
            bone |= given(icon=read.text() or None)
            if version >= 43:
                bone |= read.fields("iconSize", "iconRotation")
            bone["visible"] = read.flag()
    return bone


def _slot(read: Cursor, version: int, extras: bool, bones: list[Json]) -> Json:
    slot = given(name=read.text(), bone=read.name(bones, "bone"), color=read.colour())
    dark = read.colour()
    slot |= given(dark=None if dark == "ffffffff" else dark[2:], attachment=read.shared_text())
    slot["blend"] = read.pick(BLENDS, "blend mode")
    if extras and version >= 42:
        slot["visible"] = read.flag()
    return slot


def _event(read: Cursor, version: int) -> tuple[str, Json]:
    name = read.text() if version >= 42 else read.shared_text()
    event = given(int=read.zigzag(), float=read.number(), string=read.text(), audio=read.text())
    if "audio" in event:
        event |= read.fields("volume", "balance")
    return name or "", event
