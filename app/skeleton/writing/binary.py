"""The one writer of `.skel` files."""

import base64
import binascii
import hashlib

from app.skeleton.building.fields import listed, section, sections, text, whole
from app.skeleton.reading.cursor import Json
from app.skeleton.reading.words import BLENDS, INHERITS
from app.skeleton.writing.animations import write_animation
from app.skeleton.writing.constraints import write_constraints
from app.skeleton.writing.index import Index
from app.skeleton.writing.pen import Pen
from app.skeleton.writing.skins import write_skins


def write_binary(document: Json) -> bytes:
    """In the version that the document states, from 3.8 to 4.3. It must hold only what parsed JSON can."""
    index, head, write = Index(document), Pen(), Pen()
    for place, bone in enumerate(write.counted(listed(document, "bones"))):
        _bone(write, index, bone, place)
    for slot in write.counted(listed(document, "slots")):
        _slot(write, index, slot)
    write_constraints(write, index)
    write_skins(write, index)
    for name, event in write.counted(list(sections(document, "events"))):
        (write.text if index.version >= 42 else write.shared_text)(name)
        write.zigzag(whole(event, "int"))
        write.fields(event, "float")
        write.text(event.get("string"))
        write.text(event.get("audio"))
        if event.get("audio") is not None:
            write.fields(event, volume=1, balance=0)
    for name, animation in write.counted(list(sections(document, "animations"))):
        write.text(name)
        write_animation(write, index, animation)
    for constraint in listed(document, "constraints") if index.version >= 43 else ():
        if constraint["type"] == "slider":
            write.varint(index.animations[text(constraint, "animation")])
    _header(head, index, section(document, "skeleton"))
    for shared in head.counted(write.strings):
        head.text(shared)
    return bytes(head.data + write.data)


def _header(write: Pen, index: Index, header: Json) -> None:
    digest = text(header, "hash")
    if index.version == 38:
        write.text(digest)
    else:
        try:
            stated = base64.b64decode(digest + "=", validate=True)
        except (binascii.Error, ValueError):
            stated = b""
        write.data += stated if len(stated) == 8 else hashlib.sha256(digest.encode()).digest()[:8]
    write.text(header["spine"])
    write.fields(header, "x", "y", "width", "height")
    if index.version >= 42:
        write.fields(header, referenceScale=100)
    write.byte(index.extras)
    if index.extras:
        write.fields(header, fps=30)
        write.text(header.get("images"))
        write.text(header.get("audio"))


def _bone(write: Pen, index: Index, bone: Json, place: int) -> None:
    version = index.version
    write.text(bone["name"])
    if place:
        write.varint(index.bones[text(bone, "parent")])
    write.fields(bone, "rotation", "x", "y", scaleX=1, scaleY=1, shearX=0, shearY=0)
    if version < 43:
        write.fields(bone, "length")
    write.choice(bone, "inherit" if version >= 42 else "transform", INHERITS)
    if version >= 43:
        write.fields(bone, "length")
    write.flags(bone, "skin")
    if index.extras:
        write.colour(bone, default="9b9b9bff")
        if version >= 42:
            write.text(bone.get("icon"))
            if version >= 43:
                write.fields(bone, iconSize=1, iconRotation=0)
            write.byte(bool(bone.get("visible", True)))


def _slot(write: Pen, index: Index, slot: Json) -> None:
    write.text(slot["name"])
    write.varint(index.bones[text(slot, "bone")])
    write.colour(slot)
    write.byte(255 * (slot.get("dark") is None))
    write.colour(slot, "dark", 3)
    write.shared_text(slot.get("attachment"))
    write.choice(slot, "blend", BLENDS)
    if index.extras and index.version >= 42:
        write.byte(bool(slot.get("visible", True)))
