"""A node and its subtree see (t - offset) × speed."""

import numpy as np
import pytest
from pytest import approx

from app.effect.effect import Effect
from project_schema.codec.decode import decode_project
from tests.sim.scenes import at, burst, node, play, system, track, xy

SPRAY = {"lifetime": {"min": 0.4, "max": 0.9}, "speed": 120, "spread": 360}


def busy(**time):
    """Keys, a path, forces, a trail, a trigger and layers that cycle, all under one group."""
    source = system("s", {"rate": 30}, SPRAY, modifiers={"gravity": {}, "trail": {}}, triggers=[{"emit": "child"}])
    flag = node("image", "flag", size=[40, 30], wave={}, scroll=[0.3, 0], path_motion={"path": "p"})
    goal = node("attractor", "a", (60, 10), affects=["child"], delay=0.9, delay_mode="shared")
    children = [node("path", "p", scale=(0.2, 0.2)), source, system("child", {"rate": 0}, SPRAY), flag, goal]
    tracks = [track("s.transform.position", (0, [-40, 0]), (1, [40, 20])), track("flag.opacity", (0, 0.3), (1, 1))]
    top = {"canvas": {"width": 160, "height": 120}, "timeline": {"duration": 4}, "tracks": tracks}
    return Effect(decode_project({"nodes": [node("group", "all", time=time, children=children)], **top}))


@pytest.mark.parametrize(("offset", "speed"), [(0.5, 1), (0, 2), (0.25, 0.5), (-0.3, 1.25)])
def test_a_subtree_looks_as_it_would_at_its_own_time(offset, speed):
    plain, timed = busy(), busy(offset=offset, speed=speed)
    for time in (0.6, 0.93, 1.4):
        expected = plain.image((time - offset) * speed)
        assert expected.any()
        assert np.abs(timed.image(time).astype(int) - expected).max() <= 1
    arrivals = [event.time / speed + offset for event in plain.events()]
    assert [e.time for e in timed.events() if e.time < 1.9] == approx([t for t in arrivals if t < 1.9])


def test_nothing_exists_before_its_time_0():
    effect = busy(offset=0.5)
    assert not effect.image(0.49).any() and effect.image(0.5).any()
    assert len(effect.particles(0.49)["s"]) == 0
    assert effect.simulation.lives("s").birth[:2] == approx([0.5, 0.5 + 1 / 30])


def test_node_times_nest():
    inner = system(particle={"speed": 100}, time={"offset": 1, "speed": 3})
    scene = play(node("group", time={"offset": 0.5, "speed": 2}, children=[inner]))
    assert at(scene, 1.25).x == approx(100 * ((1.25 - 0.5) * 2 - 1) * 3)
    assert len(at(scene, 0.99)) == 0


def test_a_system_sees_other_nodes_on_their_own_clocks():
    emitter = system(emission=burst(time=1), time={"offset": 0.2, "speed": 2})
    mover = node("group", "g", time={"speed": 0.5}, children=[emitter])
    scene = play(mover, tracks=[track("g.transform.position", (0, [0, 0]), (1, [100, 0]))])
    assert at(scene, 1.5).x == approx(70)


def test_a_force_and_a_wall_act_only_from_their_start():
    wind = node("wind", gust=0, strength=100, time={"offset": 1})
    assert at(play(system(), wind), 3).x == approx(100 * 2**2 / 2)
    faller = system(particle={"speed": 100, "direction": -90})
    for offset, y in ((0.4, -50), (0.6, -100)):
        floor = node("collider", at=(0, -50), response="stick", time={"offset": offset})
        assert at(play(faller, floor), 1).y == approx(y, abs=1e-3)


def test_an_attractor_draws_only_from_its_start():
    goal = node("attractor", at=(100, 0), radius=0, delay=0.1, time={"offset": 1})
    assert [event.time for event in play(system(), goal).events()] == approx([1.6])


@pytest.mark.parametrize("loop", [False, True])
def test_a_trigger_reaches_a_system_on_another_clock(loop):
    parent = system("p", {"rate": 4}, {"lifetime": 0.3, "speed": 100}, triggers=[{"emit": "s", "count": 1}])
    parent["time"] = {"offset": 0.1, "speed": 1.5}
    child = system("s", {"rate": 0}, {"lifetime": 0.2}, time={"offset": 0.05, "speed": 0.5})
    scene = play(parent, child, timeline={"duration": 2, "loop": loop})
    deaths, births = scene.lives("p").death, scene.lives("s").birth
    assert births[births > 0] == approx(deaths[deaths <= 2])
    assert at(scene, 1.5).x == approx(30) and len(at(scene, 1.5)) >= 2


@pytest.mark.parametrize("time", [{"offset": 0.37}, {"speed": 1.3}, {"offset": 2.9, "speed": 0.7}])
def test_a_loop_stays_seamless(time):
    scene = play(system("s", {"rate": 30}, SPRAY, time=time), timeline={"duration": 1, "loop": True})
    assert len(at(scene, 0)) > 10
    assert np.array_equal(xy(at(scene, 0)), xy(at(scene, 1)))
    before, after = at(scene, 1 - 1e-6), at(scene, 1 + 1e-6)
    both, first, second = np.intersect1d(before.id, after.id, return_indices=True)
    assert len(both) >= len(before) - 1 and xy(before)[first] == approx(xy(after)[second], abs=1e-2)


def test_an_intro_and_an_outro_meet_a_loop_with_an_offset():
    nodes, top = [system("s", {"rate": 30}, SPRAY, time={"offset": 0.37})], {"timeline": {"duration": 1, "loop": True}}
    loop, intro, outro = (play(*nodes, part=part, **top) for part in ("whole", "intro", "outro"))
    assert len(at(intro, 0)) == 0
    assert xy(at(intro, intro.duration)) == approx(xy(at(loop, 0))) == xy(at(outro, 0))
    assert len(at(outro, outro.duration)) == 0 < len(at(outro, outro.duration - 0.01))
