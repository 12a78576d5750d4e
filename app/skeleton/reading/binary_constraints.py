"""The constraints of a binary skeleton. From 4.2 on, flags say which numbers are stored."""

from app.skeleton.reading import words
from app.skeleton.reading.cursor import Cursor, Json, given


def read_constraints(read: Cursor, version: int, extras: bool, document: Json) -> Json:
    """The document's lists: one for each kind, or in 4.3 one for all."""

    def constraint(kind: str | None) -> Json:
        found = given(name=read.text())
        if kind is None:
            kind = found["type"] = read.pick(words.CONSTRAINTS, "constraint type")
        else:
            found["order"] = read.varint()
        if version < 42 or (version == 42 and kind == "path"):
            found["skin"] = read.flag()
        if kind == "slider":
            return found | _slider(read, extras, document["bones"])
        if kind == "physics":
            return found | {"bone": read.name(document["bones"], "bone")} | _physics(read, version)
        found["bones"] = read.names(document["bones"], "bone")
        target = {"path": "slot", "transform": "source"}.get(kind, "target") if version >= 43 else "target"
        found[target] = read.name(document["slots"], "slot") if kind == "path" else read.name(document["bones"], "bone")
        return found | {"ik": _ik, "transform": _transform, "path": _path}[kind](read, version)

    if version >= 43:
        return {"constraints": [constraint(None) for _ in read.many()]}
    kinds = ("ik", "transform", "path", "physics")[: 4 if version == 42 else 3]
    return {kind: [constraint(kind) for _ in read.many()] for kind in kinds}


def _ik(read: Cursor, version: int) -> Json:
    if version < 42:
        numbers = read.fields("mix", "softness")
        return numbers | given(
            bendPositive=read.byte() == 1, compress=read.flag(), stretch=read.flag(), uniform=read.flag()
        )
    bits = read.bits()
    if version == 42:
        found = given(bendPositive=bits[1], compress=bits[2], stretch=bits[3], uniform=bits[4])
    else:
        scale_y = read.pick(words.SCALE_Y_MODES, "scale mode") if bits[1] else None
        found = given(scaleY=scale_y, bendPositive=not bits[2], compress=bits[3], stretch=bits[4])
    mix = (read.number() if bits[6] else 1) if bits[5] else 0
    return found | {"skin": bits[0], "mix": mix} | read.present(bits[7:], "softness")


def _transform(read: Cursor, version: int) -> Json:
    if version < 42:
        found = given(local=read.flag(), relative=read.flag())
        return found | read.fields(*words.OFFSETS, *(words.OLD_MIXES if version == 38 else words.MIXES))
    bits = read.bits()
    found = dict.fromkeys(words.MIXES, 0) | {"skin": bits[0]}
    if version == 42:
        found |= given(local=bits[1], relative=bits[2]) | read.present(bits[3:], *words.OFFSETS[:5])
        return found | read.present(read.bits(), "shearY", *words.MIXES)
    found |= given(localSource=bits[1], localTarget=bits[2], additive=bits[3], clamp=bits[4], properties={})
    for _ in range(bits[5] + 2 * bits[6] + 4 * bits[7]):
        source = read.pick(words.PROPERTIES, "property")
        offset = read.number()
        to = {read.pick(words.PROPERTIES, "property"): read.fields("offset", "max", "scale") for _ in read.many()}
        found["properties"][source] = {"offset": offset, "to": to}
    return found | read.present(read.bits(), *words.OFFSETS) | read.present(read.bits(), *words.MIXES)


def _path(read: Cursor, version: int) -> Json:
    if version < 42:
        modes = [read.varint(), read.varint(), read.varint()]
        found = read.fields("rotation")
    else:
        packed = read.byte()
        found = {"skin": bool(packed & 1)} if version >= 43 else {}
        shifted = packed >> (version >= 43)
        modes = [shifted & 1, shifted >> 1 & 3, shifted >> 3 & 3]
        found |= read.present([packed >= 128], "rotation")
    found["positionMode"] = read.pick(words.POSITION_MODES, "position mode", modes[0])
    found["spacingMode"] = read.pick(words.SPACING_MODES, "spacing mode", modes[1])
    found["rotateMode"] = read.pick(words.ROTATE_MODES, "rotate mode", modes[2])
    return found | read.fields("position", "spacing", *(words.OLD_MIXES[:2] if version == 38 else words.MIXES[:3]))


def _physics(read: Cursor, version: int) -> Json:
    bits = read.bits()
    found = {"skin": bits[0]} | read.present(bits[1:], "x", "y", "rotate", "scaleX", "shearX", "limit")
    scale = found.get("scaleX", 0)
    if version >= 43 and scale < 0:
        found |= (
            {"scaleY": "volume", "scaleX": -2 - scale} if scale < -2 else {"scaleY": "uniform", "scaleX": -1 - scale}
        )
    found |= {"fps": read.byte()} | read.fields("inertia", "strength", "damping")
    inverse_mass = read.number() if bits[7] else 1
    found |= {"mass": 1 / inverse_mass if inverse_mass else 0} | read.fields("wind", "gravity")
    bits = read.bits()
    found |= {f"{name}Global": bit for name, bit in zip(words.PHYSICS_SETTINGS, bits, strict=False)}
    return found | read.present(bits[7:], "mix")


def _slider(read: Cursor, extras: bool, bones: list[Json]) -> Json:
    bits = read.bits()
    found = given(skin=bits[0], loop=bits[1], additive=bits[2])
    found |= read.present(bits[3:], "max" if extras and bits[6] else "time")
    found["mix"] = (read.number() if bits[5] else 1) if bits[4] else 0
    if bits[6]:
        found |= given(local=bits[7], bone=read.name(bones, "bone")) | read.fields("from")
        found |= {"property": read.pick(words.PROPERTIES, "property")} | read.fields("to", "scale")
    return found
