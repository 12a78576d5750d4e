"""Retime, resize and recolour."""

import colorsys

import numpy as np
import pytest
from PIL import Image
from pytest import approx

import emberstage
from app.cli.main import main
from app.draw.view import View
from app.effect.effect import Effect
from app.effect.loading import template_names
from app.effect.revisions.recolor import recolored
from app.effect.revisions.resize import resized
from app.effect.revisions.retime import retimed
from app.errors import EmberstageError
from project_schema.codec.decode import decode_project
from tests.sim.scenes import node, system, track, xy

QUICK = ("coins", "portal")
TEMPLATES = [pytest.param(name, marks=() if name in QUICK else pytest.mark.slow) for name in template_names()]


def small(effect, time, scale=0.5):
    canvas = effect.project.canvas
    view = View.of_region(-canvas.width / 2, canvas.height / 2, canvas.width, canvas.height, scale)
    return effect.render(time, view).astype(float)


def made(*nodes, **top):
    return Effect(decode_project({"nodes": list(nodes), "canvas": {"width": 64, "height": 64}, **top}))


@pytest.mark.parametrize("name", TEMPLATES)
def test_a_retimed_effect_at_t_is_the_old_one_at_the_scaled_time(name):
    old = emberstage.load(f"template:{name}")
    new = Effect(retimed(old.project, 1.2), old.folder)
    assert new.timeline.duration == approx(old.timeline.duration / 1.2)
    for time in np.array([0.31, 0.62]) * new.timeline.duration:
        assert np.abs(small(new, time) - small(old, time * 1.2)).max() <= 2
    assert [event.time * 1.2 for event in new.events()] == approx([event.time for event in old.events()])


@pytest.mark.parametrize("name", TEMPLATES)
def test_a_resized_effect_is_the_old_one_seen_larger(name):
    old = emberstage.load(f"template:{name}")
    new, time = Effect(resized(old.project, 2, old.resources), old.folder), 0.43 * old.timeline.duration
    expected, found = small(old, time, 1), small(new, time, 0.5)
    if "type: text," in (old.folder / f"{name}.ember.yaml").read_text():
        # Larger letters have other texels, so particles are born on other places of the same letters.
        expected, found = (np.asarray(Image.fromarray(each[..., 3]).reduce(64)) for each in (expected, found))
    assert np.abs(found - expected).mean() < 0.1 * expected.mean()


def test_resizing_reaches_forces_keys_formulas_and_overrides():
    pushes = {"gravity": {}, "acceleration": {"x": "v.a = 3; return -v.a * v.particle_x;"}}
    source = system("s", {"rate": 9, "per_distance": 0.1}, {"speed": {"min": 9, "max": 90}}, modifiers=pushes)
    nodes = source, node("field", "f", (20, -30), vortex=4), node("collider", "c", (0, -60))
    animations = [{"name": "other", "set": ["s.particle.speed=200", "s.modifiers.wind={strength: 70}"]}]
    old = made(*nodes, tracks=[track("s.transform.position.x", (0, 0), (1, 50))], animations=animations)
    new = Effect(resized(old.project, 1.5, old.resources))
    for name in old.animations:
        before, after = (effect.playing(name).particles(0.9)["s"] for effect in (old, new))
        assert len(before) > 5 and xy(after) == approx(1.5 * xy(before), abs=1e-3)
        assert after.width == approx(1.5 * before.width)


def test_a_selection_changes_in_place_and_leaves_the_rest():
    old = made(*(system(name, particle={"speed": 10}, transform={"position": [5, 0]}) for name in "ab"))
    for project in (retimed(old.project, 2, ["a"]), resized(old.project, 2, old.resources, ["a"])):
        found = Effect(project).particles(1)
        assert (found["a"].x, found["b"].x) == (approx(25), approx(15))
        assert (project.canvas, project.timeline) == (old.project.canvas, old.project.timeline)


def test_recolouring_turns_fields_and_keys():
    box = node("image", "box", image="builtin:square", size=[20, 20], color="#ff0000")
    old = made(box, animations=[{"name": "a", "tracks": [track("box.color", (0, "#00ff0080"))]}])
    new = Effect(recolored(old.project, 120, old.resources))
    assert tuple(new.image(0)[32, 32]) == (0, 255, 0, 255) and tuple(new.playing("a").image(0)[32, 32]) == (
        0,
        0,
        255,
        128,
    )
    assert new.project.nodes[0].styles == ()


def test_gold_coins_can_be_made_blue():
    old = emberstage.load("template:coins")
    pixels = small(Effect(recolored(old.project, "#0040ff", old.resources), old.folder), 0.4)
    assert colorsys.rgb_to_hsv(*pixels[..., :3].sum(axis=(0, 1)))[0] * 360 == approx(225, abs=15)


def test_what_cannot_be_revised_says_why():
    effect = made(node("image", "box", image="builtin:square"))
    with pytest.raises(EmberstageError, match="no main hue"):
        recolored(effect.project, "#0000ff", effect.resources)
    with pytest.raises(EmberstageError, match="did you mean 'box'"):
        retimed(effect.project, 2, ["bax"])
    with pytest.raises(EmberstageError, match=r"cannot resize: canvas\.width"):
        resized(made(canvas={"width": 1000}).project, 99, effect.resources)


def test_convert_revises(tmp_path):
    out = tmp_path / "new.ember.yaml"
    assert (
        main(["convert", "template:coins", "-o", str(out), "--retime", "125%", "--resize", "0.5", "--recolor", "#00f"])
        == 0
    )
    old, new = emberstage.load("template:coins"), emberstage.load(out)
    assert new.timeline.duration == approx(old.timeline.duration / 1.25)
    assert new.project.canvas.width == old.project.canvas.width / 2
    red, _, blue, _ = small(new, 0.3).sum(axis=(0, 1))
    assert blue > red


def test_the_main_hue_is_the_one_that_fills_the_picture():
    back = node("image", "back", image="builtin:square", size=[64, 64], color="#000080")
    studs = [
        node("image", f"stud{n}", (n * 8, 0), image="builtin:square", size=[2, 2], color="#ffff00") for n in (1, 2)
    ]
    old = made(back, *studs)
    assert recolored(old.project, "#00ff00", old.resources).nodes[0].color == "#008000"
    assert recolored(old.project, "#00ff00", old.resources, ["stud1"]).nodes[1].color == "#00ff00"


def test_a_light_is_recoloured_by_its_own_colour():
    old = made(node("light", "sun", color="#ff0000"))
    assert recolored(old.project, "#0000ff", old.resources, ["sun"]).nodes[0].color == "#0000ff"


def test_a_retimed_fluid_is_pushed_by_a_trail_as_before():
    burst, particle = {"rate": 0, "bursts": [{"time": 0.2, "count": 4}]}, {"lifetime": 0.3, "size": 10, "speed": 60}
    sparks = system(
        "s", burst, particle | {"spread": 360}, modifiers={"trail": {"time": 0.15, "width": 3}, "turbulence": {}}
    )
    old = made(sparks, node("fluid", "smoke", size=[64, 64], cells=16, sources=[{"node": "s", "hide": True}]))
    assert old.render(0.6).any()
    assert np.abs(Effect(retimed(old.project, 2)).render(0.3).astype(int) - old.render(0.6)).max() <= 1
