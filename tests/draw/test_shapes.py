"""Drawn shapes and lightning, against geometry."""

import math

import numpy as np
import pytest

from app.draw.items import batches
from app.resources.polygons import cover
from tests.draw.scenes import centre, drawn, scene

BLACK_TO_WHITE = [{"at": 0, "value": "#000000"}, {"at": 1, "value": "#ffffff"}]
DISC = {"type": "ring", "inner": 0}


def shape(form, **fields):
    return {"type": "shape", "id": "it", "form": form, "size": [100, 100], **fields}


def alpha(node, time=0.0, **rest):
    return drawn(scene(node, size=128, **rest), time)[..., 3] / 255


def line(*places, closed=False):
    return {"type": "path", "points": [{"position": list(place)} for place in places], "closed": closed}


def test_cover_is_the_area_in_each_pixel_and_overlaps_count_once():
    box = np.array([[0.25, 0.5], [2.75, 0.5], [2.75, 2], [0.25, 2]])
    expected = np.outer([0.5, 1, 0], [0.75, 1, 0.75]) * 255
    assert abs(cover([box], 3, 3) - expected).max() <= 0.5
    assert (cover([box * 4 - 1, box * 4 - 2], 9, 9)[1:6, :9] == 255).all()
    assert not cover([box, box[::-1]], 3, 3).any()
    assert (cover([box * 100 - 60], 3, 3) == 255).all()


@pytest.mark.parametrize(
    ("form", "area"),
    [
        ({"type": "ring", "inner": 0.6}, math.pi * (50**2 - 30**2)),
        ({"type": "rect", "corner_radius": 20}, 100**2 - (4 - math.pi) * 20**2),
        ({"type": "rect", "corner_radius": 999}, math.pi * 50**2),
        ({"type": "polygon", "sides": 7}, 7 / 2 * 50**2 * math.sin(math.tau / 7)),
        ({"type": "star", "points": 5, "inner": 0.4}, 5 * 50 * 20 * math.sin(math.pi / 5)),
        ({"type": "rays", "count": 9, "width": 0.3, "inner": 0.2}, 0.3 * math.pi * (50**2 - 10**2)),
        (line((-5, -5), (5, -5), (0, 5), closed=True), 100**2 / 2),
    ],
)
def test_a_form_has_its_area(form, area):
    assert alpha(shape(form)).sum() == pytest.approx(area, rel=0.003)


def test_a_path_lies_where_its_points_are():
    triangle = alpha(shape(line((0, 0), (60, 0), (0, 30), closed=True), size=None))
    assert centre(triangle) == pytest.approx((20, 10), abs=0.05)


@pytest.mark.parametrize(("cap", "ends"), [("butt", 0), ("square", 100), ("round", 25 * math.pi)])
def test_caps(cap, ends):
    node = shape(line((-40, 0), (40, 0)), size=None, fill=None, stroke={"width": 10, "cap": cap})
    assert alpha(node).sum() == pytest.approx(800 + ends, rel=0.003)


@pytest.mark.parametrize(("join", "lost"), [("miter", 0), ("round", (4 - math.pi) * 100)])
def test_joins_and_a_width_that_size_does_not_stretch(join, lost):
    node = shape({"type": "rect"}, size=[100, 40], fill=None, stroke={"width": 20, "join": join})
    assert alpha(node).sum() == pytest.approx(280 * 20 - lost, rel=0.002)


def runner(**trim):
    return shape(DISC, fill=None, stroke={"width": 4, "cap": "butt", "trim": trim})


@pytest.mark.parametrize("offset", [0, 0.3, 0.9, -0.2])
def test_a_trim_is_an_arc_clockwise_from_the_top(offset):
    arc, middle = alpha(runner(end=0.25, offset=offset)), math.tau * (offset + 0.125)
    reach = 50 * math.sin(math.pi / 4) / (math.pi / 4)
    assert arc.sum() == pytest.approx(4 * 25 * math.pi, rel=0.01)
    assert centre(arc) == pytest.approx((reach * math.sin(middle), reach * math.cos(middle)), abs=0.2)


def test_a_trim_runs_by_keys_or_by_a_speed_that_fits_the_loop():
    keys = [{"target": "it.stroke.trim.offset", "keys": [{"at": 0, "value": 0}, {"at": 1, "value": 1}]}]
    loop = {"duration": 1, "loop": True}
    expected = alpha(runner(offset=0.5))
    assert (alpha(runner(), 0.5, tracks=keys) == expected).all()
    assert (alpha(runner(speed=1.2), 0.5, timeline=loop) == expected).all()
    assert not alpha(runner(start=0.4, end=0.4)).any()


def test_a_trim_wraps_round_an_open_path():
    stroke = {"width": 4, "cap": "butt", "trim": {"end": 0.5, "offset": 0.75}}
    row = alpha(shape(line((-40, 0), (40, 0)), size=None, fill=None, stroke=stroke))[64]
    assert np.flatnonzero(row > 0.5).tolist() == [*range(24, 44), *range(84, 104)]


@pytest.mark.parametrize(
    ("fill", "share"),
    [
        ({"direction": 0}, lambda x, y: x / 100 + 0.5),
        ({}, lambda x, y: 0.5 - y / 100),
        ({"form": "radial"}, lambda x, y: math.hypot(x, y) / 50),
        ({"form": "angular", "direction": 90}, lambda x, y: math.atan2(x, y) / math.tau % 1),
    ],
)
def test_gradients(fill, share):
    picture = drawn(scene(shape({"type": "rect"}, fill={"gradient": BLACK_TO_WHITE, **fill}), size=128))
    for row, column in [(40, 50), (80, 90), (90, 45)]:
        assert picture[row, column, 0] == pytest.approx(255 * share(column - 63.5, 63.5 - row), abs=1.5)


def test_colour_along_spans_the_trimmed_stretch():
    stroke = {"color": "#ffffff", "color_along": BLACK_TO_WHITE, "trim": {"start": 0.5, "end": 1}}
    picture = drawn(scene(shape(line((-150, 0), (50, 0)), size=None, fill=None, stroke=stroke), size=128))
    assert abs(picture[64, 20:110, 0] - 2.55 * (np.arange(20, 110) - 13.5)).max() < 5


def test_a_shape_that_is_scaled_up_stays_sharp():
    edge = alpha(shape({"type": "rect"}, size=[10, 10], transform={"scale": [8, 8]}))[64]
    assert ((edge > 0.01) & (edge < 0.99)).sum() == 0 and edge.sum() == 80


@pytest.mark.parametrize("size", [[0, 0], [1e6, 1], [1e-9, 50]])
@pytest.mark.parametrize(
    "form", [{"type": "star", "inner": 0, "corner_radius": 5}, DISC, line((0, 0)), line((1, 1), (1, 1))]
)
def test_degenerate_shapes_draw(form, size):
    stroke = {"trim": {}, "color_along": BLACK_TO_WHITE}
    assert alpha(shape(form, size=size, stroke=stroke)).sum() < 128 * 12


def storm(loop=False, **fields):
    ends = [
        {"type": "group", "id": name, "transform": {"position": at}}
        for name, at in (("a", [-50, -20]), ("b", [30, 40]))
    ]
    bolt = {"type": "lightning", "id": "bolt", "source": "a", "target": "b", **fields}
    return scene(*ends, bolt, size=128, timeline={"duration": 1, "loop": loop})


def courses(effect, time=0.0):
    """The middles of the bolt's line and of its forks', without their round ends."""
    (strip,) = (batch for batch in batches(effect.draw_list(time).items) if batch.part == "line")
    return strip.vertices.reshape(len(strip), 2, -1, 2).mean(axis=1)[:, 1:-1] @ (1, 1j)


def test_a_bolt_joins_its_nodes_within_its_roughness_and_its_forks_leave_it():
    for time in np.arange(12) / 12:
        bolt, *forks = (courses(storm(forks=5, roughness=0.2), time) + 50 + 20j) / (80 + 60j)
        assert bolt.real == pytest.approx(np.linspace(0, 1, 33))
        assert abs(bolt[[0, -1]].imag).max() < 1e-9 and 0.01 < abs(bolt.imag).max() <= 0.2
        assert len(forks) == 5 and all(abs(bolt - fork[0]).min() < 1e-9 for fork in forks)
        assert all(abs(fork[-1] - fork[0]) <= 0.4 and abs(np.angle(fork[-1] - fork[0], True)) <= 45 for fork in forks)


def test_a_bolt_is_seeded_holds_between_strikes_and_loops():
    looped = storm(loop=True, rate=4.3)
    shapes = [courses(looped, frame / 20).tobytes() for frame in range(41)]
    assert len(set(shapes)) == 4 and shapes[:5] == [shapes[0]] * 5 and shapes[20:40] == shapes[:20]
    assert courses(storm()).tobytes() == shapes[0] != courses(storm(seed=1)).tobytes()


def test_a_straight_bolt_has_its_width_and_stops_at_its_progress():
    bolt = {"source": None, "target": None, "end": [60, 0], "roughness": 0, "forks": 0, "glow": 0, "width": 8}
    light = drawn(storm(progress=0.5, **bolt))[..., 0] / 255
    assert light[:, 80].sum() == pytest.approx(8, abs=0.6)
    assert centre(light) == pytest.approx((15, 0), abs=0.1)
