"""What holds for every format."""

import json
import random
import re

import numpy as np
import pytest

import emberstage
from tests.importers.samples import bedrock, curve, image_bytes, libgdx, opened, pex, pixi, plist, scaled

BUSY_BEDROCK = bedrock(
    curves={"v.k": {"type": "bezier", "nodes": [1, 2, "v.a", 0], "input": "v.particle_age"}},
    events={"e": {"randomize": [{"weight": 1, "particle_effect": {"effect": "test:other"}}]}},
    emitter_shape_disc={"radius": 1, "plane_normal": [0, 1, 1], "direction": [0, "math.random(0, 1)", 1]},
    particle_initial_speed=2,
    particle_kill_plane=[0, 1, 0, 2],
    particle_lifetime_events={"timeline": {"0.5": "e"}},
    particle_appearance_tinting={"color": {"interpolant": "v.k", "gradient": {"0": "#ff0000", "1": [0, 1, "v.b"]}}},
    particle_appearance_billboard={"size": ["v.k", 0.2], "uv": {"texture_width": 8, "flipbook": {"max_frame": 2}}},
)
BUSY_PIXI = pixi(
    ("scale", {"scale": curve((0, 1), (1, 2)), "minMult": 0.5}),
    ("movePath", {"path": "sin(x)", "speed": curve((0, 5), (1, 9))}),
    ("spawnShape", {"type": "torus", "data": {"x": 1, "y": 2, "radius": 9}}),
    ("animatedRandom", {"anims": [{"framerate": 2, "textures": ["dot.png"]}] * 2}),
    ease=[{"s": 0, "cp": 0.2, "e": 1}],
)
SAMPLES = {
    "a.plist": plist().decode(),
    "a.pex": pex(),
    "a.p": libgdx(Wind=scaled((1, 9), curve=((0, 0), (1, 1)))),
    "pixi.json": BUSY_PIXI,
    "bedrock.json": BUSY_BEDROCK,
}


@pytest.mark.parametrize("name", SAMPLES)
def test_an_import_fits_its_canvas_saves_elsewhere_and_leaves_the_source_alone(folder, name, tmp_path_factory):
    effect, saved = opened(folder, name, SAMPLES[name]), tmp_path_factory.mktemp("saved") / "a.ember.yaml"
    frame = effect.image(effect.project.timeline.duration * 0.4)
    assert frame.any() and not frame[[0, -1]].any() and not frame[:, [0, -1]].any()
    effect.save(saved)
    assert np.array_equal(emberstage.load(saved).image(effect.project.timeline.duration * 0.4), frame)
    with pytest.raises(emberstage.EmberstageError):
        effect.save(folder / name)
    assert (folder / name).read_text() == SAMPLES[name]


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_is_known_by_content_however_it_was_saved(folder, name, encoding):
    clean = opened(folder, name, SAMPLES[name]).image(0.5)
    resaved = ("\n" + SAMPLES[name]).replace("\n", "\r\n").encode(encoding)
    assert np.array_equal(opened(folder, name.partition(".")[0] + ".txt", resaved).image(0.5), clean)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (image_bytes(), "PNG image"),
        ('{"frames": {}, "meta": {}}', "sprite sheet"),
        ('{"skeleton": {}}', "Spine"),
        ("<plist><dict><key>frames</key><dict/></dict></plist>", "sprite sheet"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><plist>&b;</plist>', "entities"),
        ("<plist><dict>", "damaged"),
        ("Dear diary", "text of another kind"),
        (libgdx().replace("highMax: 32", "highMax: 32,5"), r"line \d+: x scale: highMax: .* decimal point"),
        (libgdx()[:200], "cut short"),
    ],
    ids=range(9),
)
def test_anything_else_is_refused_with_what_it_seems_to_be(folder, content, words):
    with pytest.raises(emberstage.EmberstageError, match=words):
        opened(folder, "thing.dat", content)


def mutated_json(value, rng):
    if rng.random() < 0.04:
        return rng.choice([None, -1, 0, 1e30, "", "v.x +", "1/0", [], {}, [[]], {"x": []}, True, "#12"])
    if isinstance(value, dict):
        return {key: mutated_json(inner, rng) for key, inner in value.items() if rng.random() > 0.02}
    return [mutated_json(inner, rng) for inner in value] if isinstance(value, list) else value


def mutated(name, text, rng):
    if name.endswith("json"):
        return json.dumps(mutated_json(json.loads(text), rng))
    odd = ["", "-1", "0", "nan", "1e30", "-1e30", "x", "0.5", "3"]
    text = re.sub(
        r'(?<=[ >"])-?[\d.]+(?=["<\n])', lambda match: rng.choice(odd) if rng.random() < 0.04 else match[0], text
    )
    cut = rng.randrange(len(text))
    return text[:cut] + text[cut + rng.choice([0, 0, 0, 9, 200]) :]


@pytest.mark.parametrize("name", SAMPLES)
def test_fuzzed_files_give_a_result_or_a_clean_error(folder, name, rounds=40):
    rng, results = random.Random(name), 0
    for _ in range(rounds):
        try:
            effect = opened(folder, name, mutated(name, SAMPLES[name], rng))
        except emberstage.EmberstageError:
            continue
        results += all(np.isfinite(p.matrix).all() for p in effect.particles(0.3).values())
    assert results > rounds / 10
