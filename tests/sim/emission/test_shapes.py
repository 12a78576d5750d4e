"""Where births lie."""

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from tests.sim.scenes import at, burst, node, play, system, xy


def born(shape, count=6000, others=(), folder=None, **particle):
    source = system(emission=burst(count), shape=shape, particle={"speed": 1, **particle})
    return at(play(source, *others, folder=folder), 0)


def bearings(x, y):
    return np.round(np.degrees(np.arctan2(y, x)), 6) % 360


def rounded_distance(p, width, height, corner):
    over = np.abs(xy(p)) - (width / 2 - corner, height / 2 - corner)
    return np.hypot(*over.clip(0).T) + over.max(axis=1).clip(max=0) - corner


def test_areas_are_filled_evenly():
    disc = np.hypot(*xy(born({"type": "circle", "radius": 80})).T)
    assert disc.max() <= 80 and np.mean(disc < 40) == approx(0.25, abs=0.02)
    box = born({"type": "rect", "size": [120, 30], "offset": [5, 7]})
    assert xy(box).mean(axis=0) == approx([5, 7], abs=1)
    assert xy(box).std(axis=0) == approx(np.array([120, 30]) / 12**0.5, rel=0.03)
    band = np.hypot(*xy(born({"type": "ring", "radius": 30, "thickness": 40})).T)
    assert band.min() >= 10 and band.max() <= 50 and np.mean(band < 30) == approx(1 / 3, abs=0.02)
    cone = born({"type": "cone", "length": 50, "angle": 60})
    assert [bearings(cone.x, cone.y).min(), bearings(cone.x, cone.y).max()] == approx([60, 120], abs=0.1)
    assert np.mean(np.hypot(cone.x, cone.y) < 25) == approx(0.25, abs=0.02)


def test_a_rounded_rectangle_by_area_and_by_edge():
    shape = {"type": "rect", "size": [200, 100], "corner_radius": 30}
    inside = born(shape)
    assert rounded_distance(inside, 200, 100, 30).max() <= 1e-9
    area = 200 * 100 - (4 - np.pi) * 900
    assert np.mean((inside.x > 70) & (inside.y > 20)) == approx(np.pi * 900 / 4 / area, abs=0.008)
    assert np.mean(np.abs(inside.y) < 20) == approx(8000 / area, abs=0.02)
    edge = born(shape | {"edge": True, "spacing": "even", "aim": "outward"}, 500)
    assert rounded_distance(edge, 200, 100, 30) == approx(0, abs=1e-9)
    assert np.hypot(*np.diff(xy(edge), axis=0).T) == approx((360 + 60 * np.pi) / 500, rel=1e-3)
    stepped = born(shape | {"edge": True, "spacing": "even", "size": [202, 102], "corner_radius": 31}, 1)
    assert xy(edge)[0] + [edge.vx[0], edge.vy[0]] == approx(xy(stepped)[0])


def test_a_sphere_is_seen_flat():
    surface = born({"type": "sphere", "radius": 60, "edge": True, "aim": "outward"})
    assert xy(surface).std(axis=0) == approx(60 / 3**0.5, rel=0.03)
    assert surface.vx == approx(surface.x / 60)
    assert xy(born({"type": "sphere", "radius": 60})).std(axis=0) == approx(60 / 5**0.5, rel=0.03)


def test_even_spacing():
    ring = born({"type": "ring", "spacing": "even", "aim": "inward"}, 12)
    assert bearings(ring.x, ring.y) == approx(np.arange(12) * 30)
    assert ring.vx == approx(-ring.x / 100)
    arc = born({"type": "ring", "spacing": "even", "arc": 90, "start_angle": 10}, 4)
    assert bearings(arc.x, arc.y) == approx([10, 40, 70, 100])
    assert born({"type": "line", "length": 90, "spacing": "even"}, 4).x == approx([-45, -15, 15, 45])
    grid = born({"type": "rect", "size": [30, 20], "spacing": "even"}, 6)
    assert xy(grid) == approx(np.array([[x, y] for y in (-5, 5) for x in (-10, 0, 10)]))
    fan = born({"type": "point", "spacing": "even"}, 3, direction=90, spread=60)
    assert bearings(fan.vx, fan.vy) == approx([60, 90, 120])
    star = born({"type": "point", "spacing": "even"}, 4, direction=10, spread=360)
    assert bearings(star.vx, star.vy) == approx([10, 100, 190, 280])
    stream = at(play(system(emission={"rate": 10}, shape={"type": "ring", "spacing": "even", "slots": 4})), 0.55)
    assert bearings(stream.x, stream.y) == approx([0, 90, 180, 270, 0, 90])


def test_spread_is_the_whole_fan_and_jitter_goes_either_way():
    p = born({"type": "point", "jitter": [8, 2]}, direction=90, spread=40)
    assert [bearings(p.vx, p.vy).min(), bearings(p.vx, p.vy).max()] == approx([70, 110], abs=0.1)
    assert [*xy(p).min(axis=0), *xy(p).max(axis=0)] == approx([-8, -2, 8, 2], abs=0.05)


@pytest.mark.parametrize("way", [1, -1])
def test_births_on_a_closed_path_aim_out_of_it(way):
    points = [{"position": corner} for corner in ([0, 0], [100, 0], [100, 100], [0, 100])][::way]
    path = node("path", at=(-50, -50), points=points, closed=True)
    p = born({"type": "path", "path": "n", "aim": "outward"}, 200, [path])
    assert np.abs(xy(p)).max(axis=1) == approx(50)
    assert (p.x * p.vx + p.y * p.vy > 49).all()


def test_births_in_another_nodes_box():
    card = node("image", "card", at=(10, 0), image="builtin:square", size=[60, 20])
    p = born(
        {"type": "bounds", "node": "n", "edge": True}, 2000, [node("group", at=(0, 100), rotation=90, children=[card])]
    )
    assert [*xy(p).min(axis=0), *xy(p).max(axis=0)] == approx([-10, 80, 10, 140])
    assert np.abs((xy(p) - (0, 110)) / (10, 30)).max(axis=1) == approx(1)


@pytest.fixture
def flag(tmp_path):
    """40 × 20: the top left quarter is red, the top right blue, and the rest empty."""
    pixels = np.zeros((20, 40, 4), np.uint8)
    pixels[:10, :20], pixels[:10, 20:] = (255, 0, 0, 255), (0, 0, 255, 255)
    Image.fromarray(pixels).save(tmp_path / "flag.png")
    return tmp_path


def test_births_on_an_images_alpha_take_its_colour(flag):
    shape = {"type": "image", "image": "flag.png", "size": [400, 200], "take_color": True}
    p = born(shape, folder=flag)
    assert [*xy(p).min(axis=0), *xy(p).max(axis=0)] == approx([-200, 0, 200, 100], abs=1)
    assert (p.color[:, 0] == (p.x < 0)).all() and (p.color[:, 2] == (p.x >= 0)).all()
    edge = born(shape | {"edge": True, "aim": "outward"}, folder=flag)
    assert not ((np.abs(edge.x) < 190) & (np.abs(edge.y - 50) < 40)).any()
    assert edge.vy[(np.abs(edge.x) < 150) & (edge.y < 50)] == approx(-1)


def test_births_on_text_leave_the_hole_of_an_o_empty():
    p = born({"type": "text", "text": "O", "font_size": 200, "color": "#00ff00", "take_color": True})
    assert 35 < np.hypot(p.x, p.y).min() < np.hypot(p.x, p.y).max() < 80
    assert (p.color == (0, 1, 0, 1)).all()


def test_a_wipe_times_births_by_their_place(flag):
    shape = {"type": "image", "image": "flag.png", "wipe": "n"}
    scene = play(system(emission=burst(500), shape=shape), node("wipe", length=40, start=0.3, duration=2), folder=flag)
    p = at(scene, 3)
    assert len(p) == 500
    assert 3 - p.age == approx(0.3 + 2 * (p.x + 20) / 40)
