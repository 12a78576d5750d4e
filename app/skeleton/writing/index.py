"""The numbers by which the parts of a binary skeleton refer to each other."""

from app.skeleton.building.fields import Names, listed, number, section, text
from app.skeleton.limits import RigError
from app.skeleton.reading.cursor import Json
from app.skeleton.reading.document import version_of


class Index:
    def __init__(self, document: Json) -> None:
        self.document, self.version = document, version_of(document)
        self.extras = any(key in document["skeleton"] for key in ("fps", "images", "audio"))
        """Whether it holds the data that Spine calls nonessential."""
        self.bones = Names("bone", [text(bone, "name") for bone in listed(document, "bones")])
        self.slots = Names("slot", [text(slot, "name") for slot in listed(document, "slots")])
        skins = listed(document, "skins")
        self.default_skin = [one for one in skins if one.get("name") == "default" and one.get("attachments")][:1]
        """It is stored first, unless it is empty."""
        self.other_skins = [one for one in skins if one.get("name") != "default"]
        self.skins = Names("skin", [text(one, "name") for one in self.default_skin + self.other_skins])
        self.events = Names("event", list(section(document, "events")))
        self.animations = Names("animation", list(section(document, "animations")))
        self.kinds = ("ik", "transform", "path", "physics", "slider")[: max(self.version - 38, 3)]
        if self.version >= 43:
            numbered = [(text(one, "type"), place, one) for place, one in enumerate(listed(document, "constraints"))]
        else:
            numbered = [(kind, *pair) for kind in self.kinds for pair in enumerate(listed(document, kind))]
        self._constraints = {(kind, text(one, "name")): place for kind, place, one in reversed(numbered)}

    def constraint(self, kind: str, name: str) -> int:
        if (kind, name) not in self._constraints:
            raise RigError(f'there is no {kind} constraint "{name[:80]}"')
        return int(self._constraints[kind, name])


def differing(owner: Json, *names: str, **defaults: float) -> tuple[list[bool], list[float]]:
    """Which numbers differ from their defaults, and those that do. Those that are only named default to 0."""
    usual = dict.fromkeys(names, 0.0) | defaults
    flags = [number(owner, name, value) != value for name, value in usual.items()]
    return flags, [number(owner, name) for name, flag in zip(usual, flags, strict=True) if flag]
