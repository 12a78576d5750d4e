"""Hits, resolved at their own times."""

import numpy as np
import pytest
from pytest import approx

from tests.sim.scenes import at, burst, node, play, pose, system, track, xy

BOX, BALL = {"type": "rect", "size": [200, 100]}, {"type": "circle", "radius": 80}
FALL = (2 * 100 / 980) ** 0.5


def drop(*walls, particle=None, **top):
    return play(system(particle=particle, modifiers={"gravity": {}}), *walls, **top)


def floor(**fields):
    return node("collider", at=(0, -100), **fields)


@pytest.mark.parametrize("step_rate", [7, 60])
def test_bounce_1_returns_to_its_height(step_rate):
    scene = drop(floor(bounce=1), timeline={"step_rate": step_rate})
    assert [at(scene, 2 * FALL * hops).y[0] for hops in (1, 10)] == approx([0, 0], abs=1e-4)


def test_bounce_friction_and_particle_radius():
    scene = drop(node("collider", at=(0, -110), bounce=0.5, friction=0.25, particle_radius=10), particle={"speed": 80})
    p = at(scene, 1.5 * FALL)
    assert [p.y[0], p.vy[0], p.vx[0]] == approx([-75, 0, 60], abs=1e-4)


def test_a_particle_comes_to_rest_and_slides_to_a_stop():
    p = at(drop(floor(friction=0.2), particle={"speed": 80}), 6)
    assert [p.y[0], p.vy[0], p.vx[0]] == approx([-100, 0, 0], abs=1e-3)
    assert at(drop(floor(), particle={"speed": 80}), 6).x[0] == approx(480)


def test_it_slides_down_a_slope_at_g_sin_theta():
    p = at(drop(node("collider", at=(0, -1e-6), rotation=-30, bounce=0)), 1)
    assert np.hypot(p.x[0], p.y[0]) == approx(490 * 0.5, rel=1e-3)


def test_stick_and_die():
    stuck = at(drop(floor(response="stick"), particle={"speed": 80, "spin": 90}), 3)
    assert [stuck.x[0], stuck.y[0], stuck.vx[0]] == approx([80 * FALL, -100, 0])
    assert stuck.rotation[0] == approx(90 * FALL, abs=1.5)
    assert drop(floor(response="die")).lives("s").death[0] == approx(FALL)


def test_a_circle_reflects_about_its_normal():
    ball = node("collider", at=(200, -(3200**0.5)), shape=BALL, bounce=1)
    p = at(play(system(particle={"speed": 300}), ball), 1)
    assert [p.vx[0], p.vy[0]] == approx([0, 300], abs=1e-3)


def spray(speed, *walls, **fields):
    particle = {"speed": {"min": 0, "max": speed}, "spread": 360}
    return play(system(emission=burst(300), particle=particle, modifiers={"gravity": {}}, **fields), *walls)


@pytest.mark.parametrize("bounce", [0, 0.6, 1])
@pytest.mark.parametrize("speed", [500, 100_000])
def test_nothing_leaves_a_container(speed, bounce):
    box = spray(speed, node("collider", rotation=20, shape=BOX, contain=True, bounce=bounce, particle_radius=5))
    ball = spray(speed, node("collider", shape=BALL, contain=True, bounce=bounce))
    for time in np.linspace(0.003, 3, 23):
        inside = (at(box, time).x + 1j * at(box, time).y) * np.exp(-1j * np.radians(20))
        assert np.abs(inside.real).max() <= 95 + 1e-5 and np.abs(inside.imag).max() <= 45 + 1e-5
        assert np.hypot(*xy(at(ball, time)).T).max() <= 80 + 1e-5


@pytest.mark.parametrize(
    "shape", [{"type": "line"}, {"type": "rect", "size": [1e6, 0]}, {"type": "circle", "radius": 9e5}]
)
def test_nothing_tunnels_through_a_solid(shape):
    wall = node("collider", at=(0, -20 - shape.get("radius", 0)), shape=shape, bounce=0.3)
    p = at(spray(100_000, wall), 2.001)
    assert (np.hypot(p.x, p.y + 20 + 9e5) >= 9e5 - 1e-5 if "radius" in shape else p.y >= -20.001).all()


def test_a_small_fast_target_is_still_hit():
    pin = node("collider", at=(700, 0), shape={"type": "circle", "radius": 0.5}, response="die")
    assert play(system(particle={"speed": 100_000}), pin).lives("s").death[0] == approx(699.5e-5)


def test_a_line_has_two_sides_unless_it_contains():
    def rising(**fields):
        return at(play(system(particle={"speed": 100, "direction": 90}), node("collider", at=(0, 50), **fields)), 1)

    assert rising(bounce=1).y[0] == approx(0, abs=1e-5)
    assert rising(contain=True).y[0] == approx(100)
    assert len(rising(contain=True, response="die")) == 0


def test_dying_outside_a_region_and_the_box_modifier():
    region = node("collider", shape=BALL, contain=True, response="die")
    assert play(system(particle={"speed": 100}), region).lives("s").death[0] == approx(0.8)

    def boxed(outside):
        box = {"size": [100, 400], "offset": [10, 0], "outside": outside}
        return play(system(particle={"speed": 100}, transform=pose(rotation=45), modifiers={"box": box}))

    assert boxed("die").lives("s").death[0] == approx(0.6)
    assert [at(boxed("hide"), time).color[0, 3] for time in (0.59, 0.61)] == [1, 0]


def test_a_moving_wall_strikes_and_carries():
    tracks = [track("n.transform.position", (0, [0, -100]), (1, [0, 2900]))]
    assert at(play(system(), floor(bounce=1), tracks=tracks), 0.5).vy[0] == approx(6000)
    assert at(play(system(), floor(response="stick"), tracks=tracks), 0.507).y[0] == approx(1421)


def test_a_current_slides_along_a_wall():
    p = at(play(system(particle={"speed": 10}, modifiers={"rise": {}}), node("collider", at=(0, 50))), 2)
    assert xy(p)[0] == approx([20, 50], abs=1e-3)
