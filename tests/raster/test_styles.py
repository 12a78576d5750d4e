"""Each style against its closed form, and isolated groups against groups that are not."""

import math
from dataclasses import replace

import numpy as np
import pytest

from app.draw.items import Group
from app.draw.view import View
from app.raster.renderer import Rasteriser
from tests.draw.scenes import centre, drawn, layer, save, scene, solid, still_particle

erf = np.vectorize(math.erf)
EVERY = [
    {"type": "blur", "radius": 5},
    {"type": "outline", "width": 5.5, "color": "#00ff00"},
    {"type": "shadow", "offset": [7.5, -9], "radius": 3},
    {"type": "glow", "radius": 6},
    {"type": "glow", "radius": 6, "inner": True},
    {"type": "color", "hue": 70},
    {"type": "threshold"},
    {"type": "gradient_map"},
    {"type": "displace", "scale": 20},
    {"type": "pixelate", "size": 6},
]


def square(*styles, side=32, **fields):
    return layer(size=[side, side], styles=list(styles), **fields)


def places(size):
    """Of the pixels' centres: x and y."""
    return np.meshgrid(np.arange(size) + 0.5 - size / 2, size / 2 - 0.5 - np.arange(size))


def blurred_square(size, side, sigma, at=(0, 0)):
    # Averaging over a pixel twice, for the source and the result, is what sampling a Gaussian stands for.
    sigma = math.sqrt(sigma**2 - 1 / 12)
    x, y = (
        erf((place - middle + side / 2) / sigma / 2**0.5) - erf((place - middle - side / 2) / sigma / 2**0.5)
        for place, middle in zip((places(size)[0][:1], places(size)[1][:, :1]), at, strict=True)
    )
    return x * y / 4


@pytest.mark.parametrize("sigma", [1, 2.05, 2.06, 2.3, 4.2, 4.6, 9, 20, 45])
def test_a_blur_is_a_gaussian_that_keeps_its_alpha_and_colour(sigma):
    picture = drawn(scene(square({"type": "blur", "radius": sigma}, side=100, color="#ff8000"), size=400))
    assert abs(picture[..., 3] - 255 * blurred_square(400, 100, sigma)).max() <= 3
    assert picture[..., 3].sum() == pytest.approx(255 * 100**2, rel=0.004)
    assert (picture[..., 0] == picture[..., 3]).all() and abs(picture[..., 1] - picture[..., 3] * 128 / 255).max() <= 1


def test_a_narrow_blur_has_its_variance(tmp_path):
    picture = drawn(scene(layer(image=solid(tmp_path, "a.png", 255, 255, 255), size=[2, 2], filter="nearest",
                                styles=[{"type": "blur", "radius": 0.5}]), folder=tmp_path))  # fmt: skip
    assert np.average(places(64)[0] ** 2, weights=picture[..., 3]) == pytest.approx(0.25 + 0.5**2, abs=0.02)


@pytest.mark.parametrize("width", [1, 4.5, 20, 70])
def test_an_outline_is_a_round_offset_behind_the_picture(width):
    picture = drawn(scene(square({"type": "outline", "width": width, "color": "#ff0000"}, side=40), size=200))
    distance = np.hypot(*(np.maximum(abs(place) - 20, 0) for place in places(200)))
    slack = 1 if width < 48 else 4
    assert (picture[distance == 0] == 255).all()
    assert (picture[(distance > 0) & (distance < width - slack)] == (255, 0, 0, 255)).all()
    assert not picture[distance > width + slack].any()
    area, rim = 40**2 + 160 * width + math.pi * width**2, 160 + math.tau * width
    # On average the edge is within a quarter of a pixel, or at half the resolution within three quarters.
    assert picture[..., 3].sum() / 255 == pytest.approx(area, abs=rim * (0.25 if width <= 48 else 0.75))


def test_an_outline_follows_a_soft_edge_between_pixels_and_fades_with_its_picture():
    for shift in (0.25, 0.5, 0.75):
        row = drawn(scene(square({"type": "outline", "width": 3.5}, at=(shift, 0))))[32, 32:, 3]
        assert row.sum() / 255 == pytest.approx(16 + shift + 3.5, abs=0.03)
    assert drawn(scene(square({"type": "outline"}, color="#ffffff40")))[32, 50, 3] == 0x40


@pytest.mark.parametrize("sigma", [1.5, 7])
def test_a_shadow_is_behind_with_y_up(sigma):
    style = {"type": "shadow", "offset": [10.5, 20.25], "radius": sigma, "color": "#0000ff80"}
    picture = drawn(scene(square(style), size=128))
    outside = np.maximum(*map(abs, places(128))) > 16
    assert (picture[~outside] == 255).all() and not picture[outside][:, :2].any()
    assert abs(picture[..., 3] - 128 * blurred_square(128, 32, sigma, (10.5, 20.25)))[outside].max() <= 1.5


def test_a_glow_is_added_light_outside_or_inside():
    style, soft = {"type": "glow", "radius": 6, "color": "#00ff00", "strength": 1.5}, blurred_square(96, 32, 6)
    inside = np.maximum(*map(abs, places(96))) < 16
    for inner, light in ((False, soft * ~inside), (True, (1 - soft) * inside)):
        picture = drawn(scene(square(style | {"inner": inner}, color="#ff0000"), size=96))
        assert (picture[..., 3] == 255 * inside).all() and (picture[..., 0] == 255 * inside).all()
        assert abs(picture[..., 1] - np.minimum(255 * 1.5 * light, 255)).max() <= 2.5


@pytest.mark.parametrize(
    ("fields", "before", "after"),
    [
        ({"hue": 120}, "#ff0000", (0, 255, 0, 255)),
        ({"hue": -60}, "#00ff0080", (128, 128, 0, 128)),
        ({"hue": 180}, "#2040c0", (192, 160, 32, 255)),
        ({"saturation": 0}, "#ff0000", (54, 54, 54, 255)),
        ({"brightness": 2}, "#4080ff80", (64, 128, 128, 128)),
        ({"contrast": 2}, "#6080a0", (64.5, 128.5, 192.5, 255)),
        ({}, "#123456", (0x12, 0x34, 0x56, 255)),
    ],
)
def test_colour(fields, before, after):
    assert drawn(scene(square({"type": "color", **fields}, color=before)))[32, 32] == pytest.approx(after, abs=1)


def ramp(folder, channels):
    pixels = np.full((4, 256, 4), 255)
    pixels[..., channels] = np.arange(256)[:, None]
    return save(folder, "ramp.png", pixels)


def along_ramp(folder, channels, style):
    return drawn(scene(layer(image=ramp(folder, channels), styles=[style]), folder=folder, size=256))[128]


def test_a_threshold_is_a_ramp_on_alpha(tmp_path):
    row = along_ramp(tmp_path, [3], {"type": "threshold", "level": 0.25, "softness": 0.1})
    assert abs(row - 255 * ((np.arange(256) / 255 - 0.25) / 0.1 + 0.5).clip(0, 1)[:, None]).max() <= 1


def test_a_gradient_map_picks_by_brightness_or_alpha(tmp_path):
    style = {"type": "gradient_map", "gradient": [{"at": 0, "value": "#ff0000"}, {"at": 1, "value": "#0000ff"}]}
    level = np.arange(256)
    colors = np.stack([255 - level, 0 * level, level, 0 * level + 255], axis=-1)
    assert abs(along_ramp(tmp_path, [0, 1, 2], style) - colors).max() <= 1
    assert abs(along_ramp(tmp_path, [3], style | {"source": "alpha"}) - colors * level[:, None] / 255).max() <= 1


def test_a_map_displaces_as_a_flow_map_points(tmp_path):
    style = {"type": "displace", "strength": 6.5, "map": solid(tmp_path, "map.png", 0, 255, 0)}
    alpha = drawn(scene(square(style), folder=tmp_path))[..., 3]
    assert centre(alpha) == pytest.approx((6.5, -6.5), abs=0.02)


def test_noise_displaces_within_its_strength_and_loops():
    style = {"type": "displace", "strength": 5, "scale": 16, "speed": 0.7}
    effect = scene(square(style), timeline={"loop": True, "duration": 2})
    first, distance = drawn(effect), np.maximum(*map(abs, places(64)))
    assert not first[distance > 22].any() and (first[distance < 10] == 255).all() and first[distance > 18].any()
    assert abs(drawn(effect, 2 - 1e-5) - first).max() <= 1 and abs(drawn(effect, 0.5) - first).max() > 200


def test_pixelate_averages_each_cell_and_keeps_to_a_palette():
    plain = drawn(scene(layer(image="builtin:coin", size=[50, 50])))
    cells = drawn(scene(layer(image="builtin:coin", size=[50, 50], styles=[{"type": "pixelate"}])))
    assert abs(cells - plain.reshape(8, 8, 8, 8, 4).mean(axis=(1, 3)).repeat(8, 0).repeat(8, 1)).max() <= 0.51
    style = {"type": "pixelate", "palette": ["#0000ff", "#ff8000", "#ffffff"]}
    assert tuple(drawn(scene(square(style, color="#e06020")))[32, 32]) == (255, 128, 0, 255)


@pytest.mark.parametrize("style", [style for style in EVERY if style["type"] != "outline"], ids=str)
def test_added_light_stays_light(style):
    picture = drawn(scene(still_particle(size=30, blend="add") | {"styles": [style]}))
    assert not picture[..., 3].any() and picture[32, 32, :3].max() > 200


def busy(style):
    nodes = [layer("a", "builtin:coin", (-20, 9), size=[70, 70]), layer("b", "builtin:star", (30, -20), size=[60, 60])]
    return scene({"type": "group", "id": "all", "styles": [style], "children": nodes}, size=160)


@pytest.mark.parametrize("style", EVERY, ids=str)
def test_a_style_is_the_same_in_any_part_of_the_view_and_at_any_scale(style):
    effect = busy(style)
    whole, twice = drawn(effect), drawn(effect, view=View.of_canvas(160, 160, 2))
    assert abs(drawn(effect, view=View.of_region(-16, 16, 37, 30)) - whole[64:94, 64:101]).max() <= 1
    assert abs(twice.reshape(160, 2, 160, 2, 4).mean(axis=(1, 3)) - whole).mean() < 1.2


@pytest.mark.parametrize("style", EVERY, ids=str)
def test_threads_change_no_pixel(style):
    frame, view = busy(style).draw_list(0), View.of_canvas(160, 160, 5)
    assert np.array_equal(Rasteriser(1).render(frame, view), Rasteriser(3).render(frame, view))


@pytest.mark.parametrize("scale", [0, 1e-6, pytest.param(10_000, marks=pytest.mark.slow)])
def test_extreme_scales_draw(scale):
    node = square(*EVERY[1:4], *EVERY[5:8], style_space="node") | {"transform": {"scale": [scale, scale]}}
    assert (drawn(scene(node, size=16))[..., 3] == 255 * (scale > 1)).all()


def test_lengths_follow_the_camera_and_follow_the_node_only_if_asked():
    style = {"type": "shadow", "offset": [12, 0], "radius": 0, "color": "#ff0000"}
    node = square(style, side=4, color="#00ff00") | {"transform": {"rotation": 90, "scale": [2, 2]}}
    assert centre(drawn(scene(node))[..., 0]) == pytest.approx((12, 0))
    assert centre(drawn(scene(node, camera={"zoom": 1.5}))[..., 0]) == pytest.approx((18, 0))
    assert centre(drawn(scene(node | {"style_space": "node"}))[..., 0]) == pytest.approx((0, 24))


def test_a_layer_fades_and_blends_with_its_styles_and_its_children_have_none():
    node = square({"type": "outline", "color": "#ff0000"}, opacity=0.5, blend="add", color="#0000ff")
    picture = drawn(scene(node | {"children": [layer("child", at=(26, 26), size=[4, 4])]}, background="#004000"))
    assert picture[32, 32] == pytest.approx((0, 64, 127.5, 255), abs=0.5)
    assert picture[32, 49] == pytest.approx((127.5, 64, 0, 255), abs=0.5)
    assert tuple(picture[6, 61]) == (0, 64, 0, 255)


def test_styles_are_keyed_ordered_and_switched_off():
    keys = [{"at": 0, "value": 0}, {"at": 1, "value": 8}]
    effect = scene(square({"type": "outline"}), tracks=[{"target": "layer.styles.0.width", "keys": keys}])
    assert [drawn(effect, time)[32, :, 3].sum() / 255 for time in (0, 0.5, 1)] == [32, 40, 48]
    red, hue = {"type": "outline", "color": "#ff0000"}, {"type": "color", "hue": 120}
    assert [drawn(scene(square(*styles)))[32, 49].argmax() for styles in ((red, hue), (hue, red))] == [1, 0]
    assert np.array_equal(drawn(scene(square(red | {"enabled": False}))), drawn(scene(square())))


def test_a_groups_target_holds_what_its_childrens_styles_spread():
    child = square({"type": "shadow", "offset": [40, 0], "radius": 2}, side=10)
    group = {"type": "group", "id": "all", "styles": [{"type": "color"}], "children": [child]}
    assert np.array_equal(drawn(scene(group, size=128)), drawn(scene(child, size=128)))


@pytest.mark.parametrize("opacity", [1, 0.4])
@pytest.mark.parametrize("masked", [False, True])
def test_isolation_alone_changes_nothing(opacity, masked):
    nodes = layer("a", "builtin:coin", (-25, 3)), layer("b", "builtin:glow", (9, 22), blend="add", color="#202020")
    frame = scene(*nodes, layer("c", "builtin:circle", size=[60, 40]), size=70, background="#203040").draw_list(0)
    group = Group(node="all", items=frame.items[:2], opacity=opacity, mask=frame.items[2:] if masked else None)
    plain, isolated = (
        Rasteriser().render(replace(frame, items=(replace(group, isolated=each),))).astype(int)
        for each in (False, True)
    )
    assert abs(plain - isolated).max() <= 1 and plain[..., 0].max() > 100
