"""Seeded random projects, grown from the schema so that new fields join in by themselves."""

import random

from project_schema.codec.decode import decode_project
from project_schema.codec.describe import EASE_NAMES, fields_of, tag_of
from project_schema.codec.paths import leaves
from project_schema.codec.tree import walk
from project_schema.forces import Attractor, Collider, ForceField, SceneWind, VectorField
from project_schema.guides import BezierPath, Wipe
from project_schema.node import NodeTime
from project_schema.system import ParticleSystem

FORMULAS = [
    "v.particle_age * 50",
    "math.random(-9, 90)",
    "1 / v.emitter_age",
    "math.pow(v.particle_x, 9)",
    "v.a = 2; return v.a;",
]
# What sets the amount of work stays small.
CEILINGS = {
    "rate": 60, "count": 6, "shots": 3, "max_particles": 60, "prewarm": 1, "start": 0.5, "time": 0.6, "segments": 6,
    "font_size": 40, "per_distance": 0.1, "play_speed": 3, "jitter": 0.3, "lifetime": 2, "delay": 1, "duration": 1,
    "first": 3, "last": 3,
}  # fmt: skip
NOT_SIMULATED = {
    "plays_in",
    "styles",
    "id",
    "name",
    "children",
    "mask",
    "clip",
    "flow",
    "dissolve",
    "shading",
    "refraction",
    "font",
    "file",
}


class Grower:
    def __init__(self, seed, extreme):
        self.rng, self.extreme, self.ids = random.Random(seed), extreme, {}

    def number(self, field):
        low, high = field.slider or (max(field.low, -300), min(field.high, 300))
        if field.name in CEILINGS:
            return self.rng.choice(
                [field.low if field.low >= 0 else 0, *[self.rng.uniform(max(low, 0.01), CEILINGS[field.name])] * 4]
            )
        if self.rng.random() < self.extreme:
            return self.rng.choice([field.low, field.high, min(max(0, field.low), field.high)])
        return self.rng.uniform(low, high)

    def color(self):
        return f"#{self.rng.getrandbits(32):08x}"

    def keys(self, value, reach=1):
        eases = [*EASE_NAMES, [0.9, -1, 0.1, 2]]
        places = sorted(self.rng.sample(range(21), self.rng.randint(1, 3)))
        return [{"at": place / 20 * reach, "value": value(), "ease": self.rng.choice(eases)} for place in places]

    def value(self, field, formulas=True):
        rng, kind = self.rng, field.kind
        if field.optional and rng.random() < 0.3:
            return None
        if formulas and field.formula and field.name not in CEILINGS and kind != "vec2" and rng.random() < 0.1:
            return rng.choice(FORMULAS)
        return {
            "float": lambda: self.number(field),
            "int": lambda: round(self.number(field)),
            "number": lambda: rng.choice([self.number(field), {"min": self.number(field), "max": self.number(field)}]),
            "vec2": lambda: [self.number(field), self.number(field)],
            "seed": lambda: rng.getrandbits(70),
            "bool": lambda: rng.random() < (0.95 if field.name == "enabled" else 0.4),
            "choice": lambda: rng.choice(field.choices),
            "color": self.color,
            "text": lambda: "Hi",
            "script": lambda: "",
            "ease": lambda: rng.choice(EASE_NAMES),
            "curve": lambda: self.keys(lambda: self.number(field)),
            "gradient": lambda: self.keys(self.color),
            "asset": lambda: "builtin:star",
            "node": lambda: rng.choice(
                [i for i, sort in self.ids.items() if sort in (field.refers or [sort])] or [None]
            ),
            "list": lambda: [item for _ in range(rng.randint(1, 2)) if (item := self.value(field.item)) is not None],
            "struct": lambda: self.struct(rng.choice(field.structs)),
        }[kind]()

    def struct(self, sort):
        if sort is NodeTime:
            return {"offset": self.rng.uniform(-0.3, 0.5), "speed": self.rng.uniform(0.3, 3)}
        fields = [field for field in fields_of(sort).values() if field.name not in NOT_SIMULATED]
        made = {field.name: self.value(field) for field in fields if self.rng.random() < 0.5 + self.extreme}
        return made | ({"type": tag_of(sort)} if tag_of(sort) else {})

    def project(self):
        rng, nodes = self.rng, []
        forces = rng.choices([ForceField, Attractor, Attractor, Collider, Collider, SceneWind, VectorField], k=4)
        # A node can name only earlier ones, so there are no cycles.
        for number, sort in enumerate([BezierPath, Wipe, ParticleSystem, *forces[:2], ParticleSystem, *forces[2:]]):
            node = self.struct(sort) | {"id": f"n{number}"}
            if sort is ParticleSystem:
                node["emission"] = {"max_particles": 60} | node.get("emission", {})
            self.ids[node["id"]] = tag_of(sort)
            (rng.choice(nodes).setdefault("children", []) if nodes and rng.random() < 0.3 else nodes).append(node)
        timeline = {"duration": rng.uniform(0.4, 1), "step_rate": rng.choice([13, 60]), "loop": rng.random() < 0.3}
        plain = {"nodes": nodes, "timeline": timeline}
        found = [leaf for node, _ in walk(decode_project(plain).nodes) for leaf in leaves(node, f"{node.id}.")]
        keyable = [
            (path, field)
            for path, field, value in found
            if field.keyable and not field.optional and (field.kind == "color" or not isinstance(value, str))
        ]
        tracks = [
            {"target": path, "keys": self.keys(lambda f=field: self.value(f, False))}
            for path, field in rng.sample(keyable, 12)
        ]
        return decode_project(plain | {"tracks": tracks})


def random_project(seed, extreme=0.0):
    """`extreme` is the share of numbers that sit on their limits or on zero."""
    return Grower(seed, extreme).project()
