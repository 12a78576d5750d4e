"""Seeded random rigs that use one feature or many, in any version."""

import json
import random
from pathlib import Path

import numpy as np
from PIL import Image

from app.skeleton.reading import words
from app.skeleton.writing.binary import write_binary

VERSIONS = {"3.8.99": 38, "4.0.64": 40, "4.1.24": 41, "4.2.43": 42, "4.3.13": 43}
FEATURES = ("inherit", "meshes", "slots", "skins", "ik", "transform", "path", "physics", "slider")
REGIONS = ("a", "b", "f01", "f02", "f03")
TIMES = [0, 8 / 60, 23 / 60, 37 / 60, 56 / 60, 85 / 60]


def supported(version: str, feature: str) -> bool:
    return VERSIONS[version] >= {"physics": 42, "slider": 43}.get(feature, 0)


def save(document: dict, folder: Path, binary: bool = False) -> tuple[Path, Path]:
    """The skeleton's file and its atlas, whose regions are rotated and trimmed in turn."""
    lines = ["", "rig.png", "size: 128,32", "format: RGBA8888", "filter: Linear,Linear", "repeat: none"]
    for index, name in enumerate(REGIONS):
        lines += [name, f"  rotate: {str(index % 2 == 1).lower()}", f"  xy: {index * 24}, 0", "  size: 16, 20"]
        lines += [f"  orig: {16 + index}, {20 + 2 * index}", f"  offset: {index // 2}, {index}", "  index: -1"]
    (folder / "rig.atlas").write_text("\n".join(lines) + "\n")
    pixels = np.random.default_rng(0).integers(64, 256, (32, 128, 4), np.uint8)
    Image.fromarray(pixels).save(folder / "rig.png")
    file = folder / ("rig.skel" if binary else "rig.json")
    file.write_bytes(write_binary(document) if binary else json.dumps(document).encode())
    return file, folder / "rig.atlas"


def generate(version: str, seed: int, *features: str, bones: int = 10) -> dict:
    maker = _Maker(version, seed, "inherit" in features, bones)
    for feature in features:
        if feature != "inherit" and supported(version, feature):
            getattr(maker, feature)()
    return maker.document


class _Maker:
    def __init__(self, version, seed, inherits, count):
        self.version, self.random = VERSIONS[version], random.Random(seed)
        self.bones = [{"name": "b0"}]
        self.animation = {"bones": {}, "slots": {}}
        self.document = {"skeleton": {"spine": version}, "bones": self.bones, "slots": []}
        self.document |= {"skins": [{"name": "default", "attachments": {}}], "animations": {"move": self.animation}}
        if seed % 2:
            self.document["skeleton"] |= {"images": "./", "audio": ""}
        self.order = 0
        for _ in range(count):
            bone = self.bone(self.random.choice(self.bones[-4:])["name"], wild=inherits)
            if inherits:
                bone["inherit" if self.version >= 42 else "transform"] = self.random.choice(words.INHERITS)
                if self.version >= 42 and self.chance(0.3):
                    keys = self.keys(0, lambda: {"inherit": self.random.choice(words.INHERITS)})
                    self.animation["bones"][bone["name"]]["inherit"] = keys
        self.slot("first", {"a": self.region()})

    def number(self, low, high):
        return round(self.random.uniform(low, high), 3)

    def chance(self, share=0.5):
        return self.random.random() < share

    def some(self, **fields):
        """Leaves out a few, which then take their defaults."""
        return {name: value for name, value in fields.items() if self.chance(0.7)}

    def colour(self, channels=4):
        return self.random.randbytes(channels).hex()

    def mix(self):
        return self.random.choice([0, 1, self.number(0, 1), self.number(0, 1)])

    def any_bone(self):
        return self.random.choice([bone for bone in self.bones if "skin" not in bone])["name"]

    def keys(self, channels, values, span=(0, 1)):
        times = [self.random.choice([0, 0.2]), self.number(0.3, 0.6), self.number(0.7, 1.2)]
        keys = [{"time": time} | values() for time in times]
        for key, end in zip(keys, times[1:] if channels else (), strict=False):
            kind, start = self.random.randrange(4), key["time"]
            if kind == 1:
                key["curve"] = "stepped"
            elif kind and self.version == 38:
                key |= {"curve": self.number(0, 1), "c2": self.number(0, 1)} | self.some(c3=self.number(0, 1), c4=0.9)
            elif kind:
                key["curve"] = [
                    part for _ in range(2 * channels) for part in (self.number(start, end), self.number(*span))
                ]
        return keys

    def numbers(self, span, *names, always=False):
        chosen = dict if always else self.some
        return self.keys(len(names), lambda: chosen(**{name: self.number(*span) for name in names}), span)

    def bone(self, parent, wild=False, moves=True):
        bone = {"name": f"b{len(self.bones)}", "parent": parent, "length": self.number(20, 80)}
        bone |= self.some(x=self.number(-60, 60), y=self.number(-60, 60), rotation=self.number(-180, 180))
        if wild:
            sizes = [self.number(0.6, 1.4) * self.random.choice([1, 1, 1, -1]) for _ in "xy"]
            bone |= self.some(
                scaleX=sizes[0], scaleY=sizes[1], shearX=self.number(-20, 20), shearY=self.number(-20, 20)
            )
        self.bones.append(bone)
        turn = self.numbers((-200, 200), "angle" if self.version == 38 else "value")
        timelines = self.some(rotate=turn, translate=self.numbers((-40, 40), "x", "y"))
        for name, span in (("scale", (0.7, 1.3)), ("shear", (-15, 15))) if wild else ():
            if self.version > 38 and self.chance():
                timelines[name + self.random.choice("xy")] = self.numbers(span, "value")
            elif self.chance():
                timelines[name] = self.numbers(span, "x", "y")
        self.animation["bones"][bone["name"]] = timelines if moves else {}
        return bone

    def slot(self, name, attachments, bone=None, **fields):
        slot = {"name": name, "bone": bone or self.any_bone(), "attachment": next(iter(attachments))} | fields
        self.document["slots"].append(slot)
        self.document["skins"][0]["attachments"][name] = attachments

    def region(self):
        placed = self.some(x=self.number(-9, 9), y=5, rotation=self.number(-90, 90), scaleX=1.5, scaleY=-0.7)
        return {"width": 30, "height": 40} | placed | self.some(color=self.colour())

    def vertices(self, points, weighted):
        if not weighted:
            return [part for point in points for part in point]
        numbers = []
        for x, y in points:
            weights = self.random.choice([[1], [0.25, 0.75], [0.5, 0.2, 0.3]])
            numbers.append(len(weights))
            numbers += [part for weight in weights for part in (self.random.randrange(weighted), x, y, weight)]
        return numbers

    def attachment_keys(self, slot, name, kind, keys):
        group = self.animation.setdefault("attachments" if self.version >= 41 else "deform", {})
        by_name = group.setdefault("default", {}).setdefault(slot, {})
        by_name[name] = by_name.get(name, {}) | {kind: keys} if self.version >= 41 else keys

    def deform(self, slot, name):
        def offsets():
            return {"offset": 2, "vertices": [self.number(-9, 9) for _ in range(5)]} if self.chance(0.8) else {}

        self.attachment_keys(slot, name, "deform", self.keys(1, offsets))

    def meshes(self):
        corners = [(-20, -20), (20, -25), (25, 20), (-20, 22), (1, 2)]
        for weighted in (0, len(self.bones)):
            name = f"mesh{weighted}"
            mesh = {"type": "mesh", "path": "b", "hull": 4, "vertices": self.vertices(corners, weighted)}
            mesh |= {"uvs": [0, 1, 1, 1, 1, 0, 0, 0, 0.5, 0.5], "triangles": [0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4]}
            linked = {"type": "linkedmesh", "path": "a", "source" if self.version >= 43 else "parent": "mesh"}
            linked |= {"timelines" if self.version >= 41 else "deform": self.chance()}
            self.slot(name, {"mesh": mesh, "linked": linked})
            self.deform(name, "mesh")
            shown = self.keys(0, lambda: {"name": self.random.choice(["mesh", "linked", "linked", None])})
            self.animation["slots"][name] = {"attachment": shown}
            if self.version >= 43:
                self.slot(f"far{weighted}", {"linked": linked | {"slot": name}})
        if self.version >= 41:
            self.slot("frames", {"f": self.region() | {"sequence": {"count": 3, "digits": 2} | self.some(setup=1)}})

            def playing():
                return self.some(mode=self.random.choice(words.SEQUENCE_MODES), index=1) | {"delay": 0.07}

            self.attachment_keys("frames", "f", "sequence", self.keys(0, playing))

    def slots(self):
        outline = self.vertices([(-50, -50), (50, -50), (0, 0), (50, 50), (-50, 50)], len(self.bones) * self.chance())
        self.slot("clip", {"clip": {"type": "clipping", "end": "tint1", "vertexCount": 5, "vertices": outline}})
        self.deform("clip", "clip")
        box = {"type": "boundingbox", "vertexCount": 5, "vertices": outline}
        self.slot("helpers", {"box": box, "point": {"type": "point", "x": 3}})
        kinds = {"color": {"color": 4}, "twoColor": words.COLOURS["rgba2"]} if self.version == 38 else words.COLOURS
        for index, blend in enumerate(words.BLENDS):
            self.slot(f"tint{index}", {"a": self.region()}, blend=blend, dark=self.colour(3), color=self.colour())
            kind, sizes = self.random.choice(list(kinds.items()))
            keys = self.keys(sum(sizes.values()), lambda s=sizes: {name: self.colour(n) for name, n in s.items()})
            self.animation["slots"][f"tint{index}"] = {kind: keys}
            if self.version > 38 and kind in ("rgb", "rgb2"):
                self.animation["slots"][f"tint{index}"]["alpha"] = self.keys(1, lambda: {"value": 0.4 * self.chance()})
        moves = [[("tint0", 2), ("tint3", -4)], [("first", 3)], []]
        self.animation["drawOrder"] = self.keys(
            0, lambda: {"offsets": [{"slot": s, "offset": n} for s, n in moves.pop(0)]}
        )
        if self.version >= 43 and self.chance():
            keys = [{"time": 0.5, "offsets": [{"slot": "tint1", "offset": 2}]}]
            self.animation["drawOrderFolder"] = [{"slots": ["tint1", "tint2", "tint3"], "keys": keys}]
        self.document["events"] = {"hit": {"int": -3, "string": "x"}, "sound": {"audio": "a.ogg", "volume": 0.5}}
        self.animation["events"] = [{"time": 0.25, "name": "hit", "string": "y"}, {"time": 0.5, "name": "sound"}]

    def skins(self):
        own = self.bone(self.any_bone())
        own["skin"] = True
        self.slot("hat", {"a": self.region()}, own["name"])
        rule = self.constraint("ik", bones=[self.bone("b0")["name"]], target="b1", skin=True)
        skin = {"name": "fancy", "bones": [own["name"]], "ik": [rule["name"]]}
        self.document["skins"].append(skin | {"attachments": {"first": {"a": self.region() | {"path": "b"}}}})

    def constraint(self, kind, **fields):
        rule = {"name": f"{kind}{self.order}"} | ({"type": kind} if self.version >= 43 else {"order": self.order})
        self.order += 1
        self.document.setdefault("constraints" if self.version >= 43 else kind, []).append(rule | fields)
        return rule | fields

    def ik(self):
        def settings():
            switches = {name: self.chance() for name in ("bendPositive", "compress", "stretch")}
            return self.some(mix=self.mix(), softness=self.number(0, 30), **switches)

        for count in (1, 2, 2):
            target, chain = self.bone("b0"), [self.bone(self.any_bone(), wild=self.chance())]
            if count == 2:
                chain.append(self.bone(chain[0]["name"], wild=self.chance()))
                chain[1]["x"] = self.number(50, 70)
            scaling = (
                {"scaleY": self.random.choice(words.SCALE_Y_MODES)} if self.version >= 43 else self.some(uniform=True)
            )
            names = [bone["name"] for bone in chain]
            rule = self.constraint("ik", bones=names, target=target["name"], **settings(), **scaling)
            self.bone(names[-1])
            if self.chance():
                self.animation.setdefault("ik", {})[rule["name"]] = self.keys(2, settings)

    def mixes(self, old, new):
        return self.some(
            **{name: self.mix() for name in (words.OLD_MIXES[:old] if self.version == 38 else words.MIXES[:new])}
        )

    def transform(self):
        # Reading JSON, the runtimes give every key the first key's mix of shear.
        shear = {"mixShearY": self.mix()}
        for _ in range(3):
            source, names = self.any_bone(), [self.bone(self.any_bone(), wild=self.chance())["name"] for _ in "12"]
            fields = self.some(rotation=self.number(-90, 90), x=9, y=-7, scaleX=0.2, scaleY=-0.1, shearY=8)
            if self.version < 43:
                fields |= {"target": source, "local": self.chance(), "relative": self.chance()}
            else:
                fields |= {name: self.chance() for name in ("localSource", "localTarget", "additive", "clamp")}
                mapped = {name: {"to": {name: {"max": 100}}} for name in words.PROPERTIES if self.chance(0.8)}
                mapped["x"] = {"offset": 4, "to": {"x": {"max": 50}, "rotate": {"offset": 5, "scale": 0.5, "max": 30}}}
                fields |= {"source": source, "properties": mapped}
            rule = self.constraint("transform", bones=names, **fields, **self.mixes(4, 6))
            self.bone(names[0])
            if self.chance():
                self.animation.setdefault("transform", {})[rule["name"]] = self.keys(
                    6, lambda: self.mixes(4, 6) | shear
                )

    def path(self):
        # The port that stands in for 3.8 points every bone of a chain to the right, so it can judge only tangents.
        modes = words.ROTATE_MODES[: 1 if self.version == 38 else 3]
        for index in range(2):
            points = [(x * 25 + self.number(-9, 9), self.number(-40, 40)) for x in range(9)]
            shape = {"type": "path", "vertexCount": 9, "lengths": [90, 200, 420], "closed": self.chance()}
            shape |= {"vertices": self.vertices(points, 5 * self.chance()), "constantSpeed": self.chance(0.7)}
            self.slot(f"path{index}", {"path": shape})
            self.deform(f"path{index}", "path")
            names = [self.any_bone()]
            for _ in range(3):
                names.append(self.bone(names[-1], wild=self.chance(0.3))["name"])
            position, spacing = (
                self.random.choice(words.POSITION_MODES),
                self.random.choice(words.SPACING_MODES[: 3 + (self.version > 38)]),
            )
            spans = {"position": (-0.2, 1.2) if position == "percent" else (-30, 250)}
            spans["spacing"] = (0.1, 0.4) if spacing in ("percent", "proportional") else (1, 30)
            fields = {"slot" if self.version >= 43 else "target": f"path{index}", "positionMode": position}
            fields |= {"spacingMode": spacing, "rotateMode": self.random.choice(modes)}
            fields |= {name: self.number(*span) for name, span in spans.items()} | (
                {"rotation": 20} if self.chance() else {}
            )
            rule = self.constraint("path", bones=names[1:], **fields, **self.mixes(2, 3))
            keys = {
                name: self.numbers(span, name if self.version == 38 else "value", always=True)
                for name, span in spans.items()
            }
            self.animation.setdefault("path", {})[rule["name"]] = self.some(
                mix=self.keys(3, lambda: self.mixes(2, 3)), **keys
            )
            self.bone(names[-1])

    def physics(self):
        spans = {"inertia": (0.2, 1), "strength": (40, 200), "damping": (0.6, 0.95), "mass": (0.6, 2)}
        spans |= {"wind": (-5, 5), "gravity": (-5, 9), "mix": (0.3, 1)}
        for _ in range(3):
            bone = self.bone(self.bones[-1]["name"], moves=False)
            fields = {
                name: self.number(0.3, 1) for name in self.random.sample(["x", "y", "rotate", "scaleX", "shearX"], 2)
            }
            fields |= self.some(**{name: self.number(*span) for name, span in spans.items()}, windGlobal=True)
            fields |= self.some(fps=self.random.choice([30, 60, 100]), limit=self.number(200, 900))
            if self.version >= 43:
                fields["scaleY"] = self.random.choice(words.SCALE_Y_MODES)
            rule = self.constraint("physics", bone=bone["name"], **fields)
            kind = self.random.choice([name for name in spans if name != "wind"])
            keys = self.keys(1, lambda span=spans[kind]: {"value": self.number(*span)}, spans[kind])
            self.animation.setdefault("physics", {})[rule["name"]] = {kind: keys}
        self.animation["physics"][""] = {"wind": self.numbers((-5, 5), "value")}

    def slider(self):
        main = self.animation
        for index in range(2):
            driver, self.animation = self.any_bone(), {"bones": {}}
            moved = self.bone(self.any_bone(), wild=True)
            self.document["animations"][f"slid{index}"], self.animation = self.animation, main
            self.bone(moved["name"])
            main["bones"][moved["name"]] = {"rotate": self.numbers((-50, 50), "value")}
            fields = self.some(loop=self.chance(), additive=self.chance(), mix=self.mix())
            if self.chance():
                fields |= {"bone": driver, "property": self.random.choice(words.PROPERTIES[:3]), "local": self.chance()}
                fields |= {"from": -20, "to": 0.1, "scale": 0.01}
            rule = self.constraint("slider", animation=f"slid{index}", time=0.4, **fields)
            main.setdefault("slider", {})[rule["name"]] = self.some(
                time=self.numbers((0, 1.5), "value"), mix=self.numbers((0, 1), "value")
            )
