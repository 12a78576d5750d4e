"""Constraints of every version, in the order that they apply."""

from app.skeleton import limits, tables
from app.skeleton.building.draft import Draft, Row
from app.skeleton.building.fields import Names, choice, inside, listed, number, section, sections, text
from app.skeleton.limits import RigError
from app.skeleton.reading import words
from app.skeleton.reading.cursor import Json


def mixes(owner: Json, version: int, count: int) -> list[float]:
    """Of a transform or path constraint or one of their keys, by property."""
    if version == 38:
        rotate, move, scale, shear = (number(owner, name, 1) for name in words.OLD_MIXES)
        return [rotate, move, move, scale, scale, shear][:count]
    rotate, x, scale, shear = (number(owner, name, 1) for name in ("mixRotate", "mixX", "mixScaleX", "mixShearY"))
    return [rotate, x, number(owner, "mixY", x), scale, number(owner, "mixScaleY", scale), shear][:count]


def setup_mixes(owner: Json, version: int) -> list[float]:
    """Of a transform constraint. From 4.3 on, a property that nothing drives has none."""
    if version >= 43:
        driven = {to for _, mapping in sections(owner, "properties") for to in section(mapping, "to")}
        pairs = zip(words.MIXES, words.PROPERTIES, strict=True)
        owner = {name: owner.get(name) if field in driven else 0 for name, field in pairs}
    return mixes(owner, version, 6)


def physics_settings(owner: Json, version: int) -> list[float]:
    defaults = (0.5, 100, 0.85, 1, 0, 0, 1) if version >= 43 else (1, 100, 1, 1, 0, 0, 1)
    return [number(owner, name, value) for name, value in zip(words.PHYSICS_SETTINGS, defaults, strict=True)]


def ik_settings(owner: Json) -> list[float]:
    switches = number(owner, "bendPositive", 1) * 2 - 1, number(owner, "compress"), number(owner, "stretch")
    return [number(owner, "mix", 1), number(owner, "softness"), *switches]


class Constraints:
    def __init__(self, draft: Draft) -> None:
        self._draft, document = draft, draft.document
        if draft.version >= 43:
            found = [(choice(one, "type", words.CONSTRAINTS), one) for one in listed(document, "constraints")]
        else:
            kinds = (tables.IK, tables.TRANSFORM, tables.PATH, tables.PHYSICS)[: 4 if draft.version == 42 else 3]
            found = [(kind, one) for kind in kinds for one in listed(document, words.CONSTRAINTS[kind])]
            found.sort(key=lambda pair: number(pair[1], "order"))
        limits.within(len(found), limits.CONSTRAINTS, "constraints")
        self.links: list[Row] = []
        self.springs = 0
        self._animations = Names("animation", list(section(document, "animations")))
        self.rows = [self._row(kind, one) for kind, one in found]
        self._named = {(row["kind"], row["name"]): row for row in reversed(self.rows)}

    def named(self, kind: int, name: str) -> Row:
        if (kind, name) not in self._named:
            raise RigError(f'there is no {words.CONSTRAINTS[kind]} constraint "{name[:80]}"')
        return self._named[kind, name]

    def _row(self, kind: int, one: Json) -> Row:
        draft = self._draft
        with inside(f"{words.CONSTRAINTS[kind]} constraint", one.get("name")):
            names = [text(one, "bone")] if kind == tables.PHYSICS else listed(one, "bones", str)
            bones = draft.bones_named(names)
            row = {"kind": kind, "name": text(one, "name"), "skin": bool(one.get("skin")), "bones": bones}
            row |= {"first": draft.indices.add(bones), "count": len(bones), "links": len(self.links)}
            values = (self._ik, self._path, self._transform, self._physics, self._slider)[kind](one, row)
            return row | {"values": draft.setup.add(values), "links_end": len(self.links)}

    def _ik(self, one: Json, row: Row) -> list[float]:
        if row["count"] not in (1, 2):
            raise RigError("it must have one bone or two")
        row["target"] = self._draft.bone_names[text(one, "target")]
        newer = self._draft.version >= 43
        row["scale_y"] = choice(one, "scaleY", words.SCALE_Y_MODES) if newer else bool(one.get("uniform"))
        return ik_settings(one)

    def _path(self, one: Json, row: Row) -> list[float]:
        version = self._draft.version
        row["target"] = self._draft.slot_names[text(one, "slot" if version >= 43 else "target")]
        row["position_mode"] = choice(one, "positionMode", words.POSITION_MODES, 1)
        row["spacing_mode"] = choice(one, "spacingMode", words.SPACING_MODES)
        row["rotate_mode"] = choice(one, "rotateMode", words.ROTATE_MODES)
        row["offsets"] = [number(one, "rotation"), *[0] * 6]
        return [*mixes(one, version, 3), number(one, "position"), number(one, "spacing")]

    def _transform(self, one: Json, row: Row) -> list[float]:
        version = self._draft.version
        row["target"] = self._draft.bone_names[text(one, "source" if version >= 43 else "target")]
        row["offsets"] = [*(number(one, name) for name in words.OFFSETS), 0]
        if version < 43:
            row["local_source"] = row["local_target"] = bool(one.get("local"))
            row["additive"] = bool(one.get("relative"))
            self.links += [{"source": same, "target": same, "scale": 1} for same in range(6)]
            return mixes(one, version, 6)
        row |= {"local_source": bool(one.get("localSource")), "local_target": bool(one.get("localTarget"))}
        row |= {"additive": bool(one.get("additive")), "clamp": bool(one.get("clamp"))}
        for source, mapping in sections(one, "properties"):
            for target, to in sections(mapping, "to"):
                ends = {"source": source, "target": target}
                link: Row = {end: choice(ends, end, words.PROPERTIES) for end in ends}
                link |= {"origin": number(mapping, "offset"), "offset": number(to, "offset")}
                self.links.append(link | {"scale": number(to, "scale", 1), "most": number(to, "max", 1)})
        return setup_mixes(one, version)

    def _physics(self, one: Json, row: Row) -> list[float]:
        fps, newer = number(one, "fps", 60), self._draft.version >= 43
        if not 1 <= fps <= limits.PHYSICS_FPS:
            raise RigError(f"fps must be from 1 to {limits.PHYSICS_FPS}")
        row |= {"target": row["bones"][0], "step": 1 / fps, "limit": number(one, "limit", 5000)}
        row["offsets"] = [*(number(one, name) for name in ("rotate", "x", "y", "scaleX")), 0, 0, number(one, "shearX")]
        row["reference"] = number(self._draft.document["skeleton"], "referenceScale", 100)
        row["scale_y"] = choice(one, "scaleY", words.SCALE_Y_MODES) if newer else 0
        row["shared"] = {name for name in words.PHYSICS_SETTINGS if one.get(f"{name}Global")} | {"reset"}
        row["spring"] = self.springs * tables.PER_SPRING
        self.springs += 1
        return [*physics_settings(one, self._draft.version), 0]

    def _slider(self, one: Json, row: Row) -> list[float]:
        row |= {"animation": self._animations[text(one, "animation")], "target": -1}
        row |= {"loop": bool(one.get("loop")), "additive": bool(one.get("additive"))}
        if one.get("bone") is not None:
            row |= {"target": self._draft.bone_names[text(one, "bone")], "local_source": bool(one.get("local"))}
            link = {"source": choice(one, "property", words.PROPERTIES), "origin": number(one, "from")}
            self.links.append(link | {"offset": number(one, "to"), "scale": number(one, "scale", 1)})
        return [number(one, "time"), number(one, "mix", 1)]
