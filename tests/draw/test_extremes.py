"""Random layers and lights, with values from the schema's limits."""

import random

import numpy as np
import pytest

from project_schema.appearance import Appearance
from project_schema.codec.describe import fields_of, tag_of
from project_schema.layers import FlipbookLayer, ImageLayer
from project_schema.light import Bloom, Light
from tests.draw.scenes import scene, still_particle

IMAGES = ["builtin:glow", "builtin:confetti", "builtin:haze", "missing.png"]
LEFT = ("id", "plays_in", "name", "enabled", "children", "path_motion", "mask", "clip", "skeleton", "wipe")


def random_value(chance, field):
    def number():
        low, high = field.slider or (max(field.low, -50), min(field.high, 50))
        return chance.choice(
            [field.low, field.high, min(max(0, field.low), field.high), *[chance.uniform(low, high)] * 4]
        )

    makers = {
        "float": number,
        "number": number,
        "int": lambda: min(int(number()), 64),
        "vec2": lambda: [number(), number()],
        "bool": lambda: chance.random() < 0.5,
        "choice": lambda: chance.choice(field.choices),
        "color": lambda: f"#{chance.getrandbits(32):08x}",
        "asset": lambda: chance.choice(IMAGES),
        "struct": lambda: random_struct(chance, chance.choice(field.structs)),
        "list": lambda: [random_value(chance, field.item) for _ in range(chance.randint(1, 3))],
    }
    return makers[field.kind]() if field.kind in makers else None


def random_struct(chance, struct):
    chosen = (field for field in fields_of(struct).values() if field.name not in LEFT and chance.random() < 0.4)
    values = {field.name: value for field in chosen if (value := random_value(chance, field)) is not None}
    return values | ({"type": tag_of(struct)} if tag_of(struct) else {})


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(25))
def test_any_scene_draws_the_same_whatever_was_drawn_before(seed):
    chance = random.Random(seed)
    kinds = [ImageLayer, FlipbookLayer, ImageLayer, Light, Light, *[Bloom] * (seed % 4 == 0)]
    nodes = [random_struct(chance, kind) | {"id": f"n{index}"} for index, kind in enumerate(kinds)]
    nodes[seed % 3]["mask"] = {"node": chance.choice(["n0", "n1", "dots"]), "invert": seed % 2 == 0}
    nodes.insert(seed % 4, still_particle(40) | {"appearance": random_struct(chance, Appearance)})
    used, fresh = (scene(*nodes, size=45, timeline={"loop": seed % 5 == 0}) for _ in range(2))
    used.image(1.9)
    assert np.array_equal(used.image(0.4), fresh.image(0.4))
    assert np.isfinite(used.motion(0.4, 1 / 30)).all()
