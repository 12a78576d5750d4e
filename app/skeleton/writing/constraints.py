"""The constraints of a binary skeleton."""

from app.skeleton.building.constraints import mixes, physics_settings, setup_mixes
from app.skeleton.building.fields import choice, listed, number, sections, text, whole
from app.skeleton.reading import words
from app.skeleton.reading.cursor import Json
from app.skeleton.writing.index import Index, differing
from app.skeleton.writing.pen import Pen


def write_constraints(write: Pen, index: Index) -> None:
    version = index.version
    for listing in ("constraints",) if version >= 43 else index.kinds:
        for one in write.counted(listed(index.document, listing)):
            kind = one["type"] if version >= 43 else listing
            write.text(one["name"])
            write.varint(words.CONSTRAINTS.index(kind) if version >= 43 else whole(one, "order"))
            if version < 42 or (version == 42 and kind == "path"):
                write.flags(one, "skin")
            if kind == "physics":
                write.varint(index.bones[text(one, "bone")])
            elif kind != "slider":
                write.names(listed(one, "bones", str), index.bones)
                target = {"path": "slot", "transform": "source"}.get(kind, "target") if version >= 43 else "target"
                write.varint((index.slots if kind == "path" else index.bones)[text(one, target)])
            _WRITERS[kind](write, index, one)


def stored_mixes(owner: Json, version: int, count: int) -> list[float]:
    """Version 3.8 has one mix for both axes."""
    values = mixes(owner, version, count)
    return values if version > 38 else [value for place, value in enumerate(values) if place not in (2, 4)]


def _ik(write: Pen, index: Index, one: Json) -> None:
    mix, softness, positive = number(one, "mix", 1), number(one, "softness"), number(one, "bendPositive", 1)
    if index.version < 42:
        write.floats(mix, softness)
        write.byte(1 if positive else 255)
        write.flags(one, "compress", "stretch", "uniform")
        return
    scale_y = choice(one, "scaleY", words.SCALE_Y_MODES) if index.version >= 43 else 0
    scaling = one.get("compress"), one.get("stretch")
    switches = (scale_y, not positive, *scaling) if index.version >= 43 else (positive, *scaling, one.get("uniform"))
    write.bits(one.get("skin"), *switches, mix != 0, mix not in (0, 1), softness)
    write.byte(*[scale_y] * bool(scale_y))
    write.floats(*[mix] * (mix not in (0, 1)), *[softness] * bool(softness))


def _transform(write: Pen, index: Index, one: Json) -> None:
    if index.version < 42:
        write.flags(one, "local", "relative")
        write.fields(one, *words.OFFSETS)
        write.floats(*stored_mixes(one, index.version, 6))
        return
    given = one | dict(zip(words.MIXES, setup_mixes(one, index.version), strict=True))
    if index.version == 42:
        groups = [words.OFFSETS[:5], ("shearY", *words.MIXES)]
        leading = [one.get(name) for name in ("skin", "local", "relative")]
    else:
        groups, leading = [words.OFFSETS, words.MIXES], []
        properties = list(sections(one, "properties"))
        switches = (one.get(name) for name in ("skin", "localSource", "localTarget", "additive", "clamp"))
        write.bits(*switches, *(len(properties) >> place & 1 for place in range(3)))
        for source, mapping in properties:
            write.byte(words.PROPERTIES.index(source))
            write.fields(mapping, "offset")
            for target, to in write.counted(list(sections(mapping, "to"))):
                write.byte(words.PROPERTIES.index(target))
                write.fields(to, "offset", max=1, scale=1)
    for names in groups:
        flags, values = differing(given, *names)
        write.bits(*leading, *flags)
        write.floats(*values)
        leading = []


def _path(write: Pen, index: Index, one: Json) -> None:
    position = choice(one, "positionMode", words.POSITION_MODES, 1)
    spacing, rotate = choice(one, "spacingMode", words.SPACING_MODES), choice(one, "rotateMode", words.ROTATE_MODES)
    rotation = number(one, "rotation")
    if index.version < 42:
        write.byte(position, spacing, rotate)
        write.floats(rotation)
    else:
        packed, skin = position | spacing << 1 | rotate << 3, bool(one.get("skin"))
        write.byte((packed if index.version == 42 else skin | packed << 1) | 128 * bool(rotation))
        write.floats(*[rotation] * bool(rotation))
    write.fields(one, "position", "spacing")
    write.floats(*stored_mixes(one, index.version, 3))


def _physics(write: Pen, index: Index, one: Json) -> None:
    if index.version >= 43 and number(one, "scaleX") > 0 and (mode := choice(one, "scaleY", words.SCALE_Y_MODES)):
        one = one | {"scaleX": -mode - number(one, "scaleX")}
    inertia, strength, damping, mass, wind, gravity, mix = physics_settings(one, index.version)
    flags, values = differing(one, "x", "y", "rotate", "scaleX", "shearX", limit=5000)
    write.bits(one.get("skin"), *flags, mass != 1)
    write.floats(*values)
    write.byte(min(whole(one, "fps", 60), 255))
    write.floats(inertia, strength, damping, *[1 / mass if mass else 0] * (mass != 1), wind, gravity)
    write.bits(*(one.get(f"{name}Global") for name in words.PHYSICS_SETTINGS), mix != 1)
    write.floats(*[mix] * (mix != 1))


def _slider(write: Pen, index: Index, one: Json) -> None:
    driven, mix = one.get("bone") is not None, number(one, "mix", 1)
    time = number(one, "max" if driven and index.extras else "time")
    switches = (one.get(name) for name in ("skin", "loop", "additive"))
    write.bits(*switches, time, mix != 0, mix not in (0, 1), driven, driven and one.get("local"))
    write.floats(*[time] * bool(time), *[mix] * (mix not in (0, 1)))
    if driven:
        write.varint(index.bones[text(one, "bone")])
        write.fields(one, "from")
        write.choice(one, "property", words.PROPERTIES)
        write.fields(one, "to", scale=1)


_WRITERS = {"ik": _ik, "transform": _transform, "path": _path, "physics": _physics, "slider": _slider}
