"""Size, colour, images, facing and trails."""

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from app.scene.easing import ease
from project_schema.codec.describe import EASE_NAMES
from tests.sim.scenes import at, burst, keys, play, pose, system, track, xy


def look(time=0, count=1, particle=None, folder=None, modifiers=None, **appearance):
    particle = {"lifetime": 2, **(particle or {})}
    source = system(emission=burst(count), particle=particle, appearance=appearance, modifiers=modifiers or {})
    return at(play(source, folder=folder), time)


@pytest.fixture
def strip(tmp_path):
    pixels = np.zeros((10, 40, 4), np.uint8)
    pixels[:, :10], pixels[:, 10:20] = (255, 0, 0, 255), (0, 255, 0, 255)
    Image.fromarray(pixels).save(tmp_path / "strip.png")
    return tmp_path


def test_easings_run_from_0_to_1():
    for name in EASE_NAMES:
        assert ease(name, [0, 1]).tolist() == [0, 1]
        assert name == "step" or ease(name, [1e-9, 1 - 1e-9]) == approx([0, 1], abs=2e-3), name
    assert ease((1 / 3, 0, 2 / 3, 1), [0.25]) == approx(3 * 0.25**2 - 2 * 0.25**3)
    assert ease((1, 0, 0, 1), [0.5, 4 * 0.2**3 - 6 * 0.2**2 + 3 * 0.2]) == approx([0.5, 3 * 0.2**2 - 2 * 0.2**3])


def test_life_curves_multiply():
    p = look(
        0.5,
        color="#ff8000",
        opacity=0.8,
        brightness=3,
        size_over_life=keys((0, 0, "ease_in"), (0.5, 2)),
        width_over_life=keys((0, 3, "step"), (0.3, 1)),
        opacity_over_life=keys((0, 1), (1, 0)),
        color_over_life=keys((0, "#ffffff"), (0.5, "#00ffff00")),
    )
    assert [p.width[0], p.height[0], p.brightness[0]] == approx([48, 16, 3])
    assert p.color[0] == approx([0.5, 128 / 255, 0, 0.8 * 0.75 * 0.5])


def test_height_keeps_the_images_shape_unless_it_is_set(strip):
    assert look(images=["strip.png"], folder=strip).height[0] == 8
    assert look(images=["strip.png"], folder=strip, particle={"height": 5}).height[0] == 5


def test_the_pivot_stays_on_the_particle():
    p = look(particle={"pivot": [0.5, 0], "rotation": 90, "size": 20, "height": 10})
    assert p.matrix[0] == approx(np.array([[0, -10, 0], [20, 0, -10]]))


def test_images_are_picked_by_weight():
    images = ["builtin:glow", "builtin:square", "builtin:star"]
    assert np.bincount(look(count=3000, images=images).image) == approx([1000] * 3, rel=0.1)
    assert np.bincount(look(count=3000, images=images, image_weights=[4, 0]).image) == approx([2400, 0, 600], rel=0.12)


def test_random_colours(strip):
    def colors(time=0, **source):
        return look(time, 400, folder=strip, random_color=source).color

    palette = {"type": "palette", "colors": ["#ff0000", "#0000ff"]}
    assert {*map(tuple, colors(**palette))} == {(1, 0, 0, 1), (0, 0, 1, 1)}
    assert (colors(1.5, **palette) == colors(**palette)).all()
    assert np.mean(colors(0.3, change_rate=4, **palette)[:, 0] != colors(**palette)[:, 0]) == approx(0.5, abs=0.1)
    assert set(colors(0.125, change_rate=4, smooth=True, **palette)[:, 0].round(6)) == {0, 0.5, 1}
    assert {*map(tuple, colors(type="image", image="strip.png"))} == {(1, 0, 0, 1), (0, 1, 0, 1)}
    ramp = colors(type="gradient", gradient=keys((0, "#000000"), (1, "#ff0000")))
    assert [ramp[:, 0].mean(), ramp[:, 0].std(), ramp[:, 1].max()] == approx([0.5, 12**-0.5, 0], abs=0.04)


def test_flipbooks(strip):
    def frame(time, particles=1, **book):
        return look(time, particles, images=["strip.png"], folder=strip, flipbook=book)

    grid = {"type": "grid", "columns": 4, "rows": 2, "start": 2, "count": 5}
    assert frame(0.8, **grid).uv[0].tolist() == [0, 0.5, 0.25, 1]
    assert frame(0.8, **grid).height[0] == 16
    assert frame(0.7, rate=10, **grid).uv[0].tolist() == [0, 0.5, 0.25, 1]
    assert frame(0.7, rate=10, loop=False, **grid).uv[0].tolist() == [0.5, 0.5, 0.75, 1]
    assert set(frame(0, 200, random_start=True, **grid).frame.astype(int)) == {0, 1, 2, 3, 4}
    stepped = frame(1, type="step", origin=[30, 0], size=[10, 10], step=[-10, 0], count=4)
    assert stepped.uv[0].tolist() == [0.25, 0, 0.5, 1]
    assert look(1.5, images=["builtin:glow"] * 3, flipbook={"type": "images"}).image[0] == 2


def test_facing_and_stretch():
    thrown = {"speed": 490, "rotation": 5}
    p = look(0.5, particle=thrown, facing="velocity", modifiers={"gravity": {}, "stretch": {"time": 0.1}})
    assert [p.rotation[0], p.width[0], p.height[0]] == approx([-40, 32 + 49 * 2**0.5, 32])
    slowed = {"speed": 100, "direction": 60, "damping": 20}
    assert look(
        1.9, particle=slowed, facing="velocity", facing_min_speed=50, modifiers={"wind": {"strength": 1e-3}}
    ).rotation == approx(60)
    assert look(facing="direction", facing_direction=120).rotation[0] == approx(120)
    turned = play(system(appearance={"facing": "emitter"}), tracks=[track("s.transform.rotation", (0, 0), (1, 50))])
    assert at(turned, 0.5).rotation[0] == approx(25)
    carried = system(space="local", transform=pose(rotation=70), appearance={"facing": "direction"})
    assert at(play(carried), 0).rotation[0] == approx(90)


def test_a_coin_flips_about_its_axis_and_a_leaf_about_a_random_one():
    assert look(1, modifiers={"flip": {"speed": 120}}).matrix[0, :, :2] == approx(np.diag([-16, 32]))
    assert look(1, modifiers={"flip": {"speed": 60, "axis": 0}}).matrix[0, :, :2] == approx(np.diag([32, 16]))
    leaves = look(0.3, 200, modifiers={"tumble": {"shading": 1}})
    stretches = np.linalg.svd(leaves.matrix[:, :, :2] / 32, compute_uv=False)
    assert stretches[:, 0] == approx(1)
    assert stretches[:, 1] == approx(leaves.color[:, 0])
    assert stretches[:, 1].std() > 0.2


def test_expiry_waits_until_it_has_been_visible_or_larger():
    def death(expiry, **appearance):
        source = system(particle={"lifetime": 1}, appearance=appearance, modifiers={"expiry": expiry})
        return play(source, timeline={"duration": 5}).lives("s").death[0]

    pulse = keys((0, 0), (0.1, 0), (0.3, 1), (0.705, 0))
    assert death({}, opacity_over_life=pulse) == approx(0.705)
    assert death({"faded": False}, opacity_over_life=pulse) == 1
    assert death({"below_size": 16}, size_over_life=pulse) == approx(0.5025)
    assert death({"outlive": True}, opacity_over_life=keys((0, 1), (1, 0.6))) == approx(2.5)
    assert death({"outlive": True}) == 1


def trailed(particle=None, appearance=None, **trail):
    particle = {"speed": 300, "direction": 60, "lifetime": 1, **(particle or {})}
    return play(system(particle=particle, appearance=appearance or {}, modifiers={"gravity": {}, "trail": trail}))


@pytest.mark.parametrize("time", [0.05, 0.6, 0.607])
def test_a_trail_lies_on_the_past_path_with_its_head_on_the_particle(time):
    p = at(trailed(time=0.3, segments=7), time)
    ages = np.linspace(time, max(time - 0.3, 0), 8)
    assert p.ribbons.points[0, 0] == approx(xy(p)[0])
    assert p.ribbons.points[0] == approx(np.stack([150 * ages, 150 * 3**0.5 * ages - 490 * ages**2], axis=1), abs=1e-6)


def test_a_trail_takes_width_colour_and_opacity_from_history_or_the_present():
    appearance = {"size_over_life": keys((0, 0), (1, 1)), "color_over_life": keys((0, "#00000000"), (1, "#ff0000ff"))}

    def ribbon(source):
        sources = dict.fromkeys(("width_from", "color_from", "opacity_from"), source)
        along = {"width_along": keys((0, 1)), "opacity_along": keys((0, 1), (1, 0.5))}
        found = at(trailed(None, appearance, time=0.5, segments=1, width=2, **sources, **along), 0.75).ribbons
        return [*found.width[0], *found.color[0, :, 0], *found.color[0, :, 3]]

    assert ribbon("history") == approx([48, 16, 0.75, 0.25, 0.75, 0.125])
    assert ribbon("present") == approx([48, 48, 0.75, 0.75, 0.75, 0.375])
    assert ribbon("none") == approx([2, 2, 1, 1, 1, 0.5])


def test_a_trail_runs_out_after_its_particle_dies():
    p = at(trailed(time=0.3), 1.2)
    assert len(p) == 0
    assert p.ribbons.points[0, [0, -1], 0] == approx([150, 135])
    assert len(at(trailed(time=0.3), 1.3).ribbons.id) == len(at(trailed(linger=False), 1).ribbons.id) == 0
