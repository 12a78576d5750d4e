"""Exact loops, and their intros and outros."""

import numpy as np
import pytest
from pytest import approx

from app.errors import EmberstageError
from tests.sim.scenes import arrays, assert_same, at, burst, node, play, system, track, xy

PERIOD = 0.73


def busy(part="whole", **changes):
    """Lives longer than the loop, under everything that moves with time."""
    particle = {"lifetime": {"min": 0.3, "max": 2}, "speed": {"min": 50, "max": 300}, "spread": 360, "spin": 100}
    modifiers = {"gravity": {}, "noise": {}, "turbulence": {"speed": 2}, "trail": {}, "tumble": {}}
    emission = {"rate": 37, "start": 0.011, "max_particles": 30, "bursts": [{"time": 0.2, "count": 5}]}
    triggers = [{"emit": "child", "count": 2}, {"when": "collision", "emit": "puffs", "whole": True}]
    source = system(
        emission=emission, particle=particle, modifiers=modifiers, triggers=triggers, path_motion={"path": "p"}
    )
    child = system("child", {"rate": 0, "max_particles": 40}, particle, modifiers={"noise": {}}, play_speed=1.3)
    puffs = system("puffs", {"rate": 12, "duration": 0.4}, {"lifetime": 0.5, "speed": 40, "spread": 360})
    others = node("wind", "w"), node("collider", "c", (0, -150), affects=["s"]), node("path", "p", closed=True)
    tracks = [track("c.transform.position", (0, [0, -150]), (0.4, [0, -170]), (PERIOD, [0, -150]))]
    return play(
        source | changes, child, puffs, *others, tracks=tracks, timeline={"duration": PERIOD, "loop": True}, part=part
    )


def assert_continuous(before, after):
    """Particles are matched by id, and at most one is born or dies at the very seam."""
    kept_before, kept_after = np.isin(before.id, after.id), np.isin(after.id, before.id)
    assert len(set(before.id)) == len(before) > 5
    assert (~kept_before).sum() + (~kept_after).sum() <= 1
    for name in ("x", "y", "age", "matrix", "color"):
        assert getattr(after, name)[kept_after] == approx(getattr(before, name)[kept_before], abs=0.01), name


@pytest.mark.parametrize("name", ["s", "child", "puffs"])
@pytest.mark.parametrize("seam", [1, 2, 1000])
def test_nothing_jumps_across_the_seam(name, seam):
    scene = busy()
    assert_continuous(at(scene, seam * PERIOD - 1e-6, name), at(scene, seam * PERIOD + 1e-6, name))
    assert scene.warnings == []


def test_trails_cross_the_seam_too():
    scene = busy()
    before, after = at(scene, PERIOD - 1e-6).ribbons, at(scene, PERIOD + 1e-6).ribbons
    assert after.points[np.isin(after.id, before.id)] == approx(before.points, abs=0.05)


def test_simulating_one_more_lap_gives_the_same_bits():
    scene = busy()
    for run in scene._runs.values():
        steady = run.steady(lambda: None)
        first, second = (run.seek(iteration, 5, lambda: None).state.copy() for iteration in (steady, steady + 1))
        np.testing.assert_array_equal(first, second)


def test_each_period_repeats_the_same_draws_and_the_cap_holds():
    scene = busy()
    first, later = arrays(at(scene, 0.3)), arrays(at(scene, 0.3 + 3 * PERIOD))
    assert all(np.array_equal(first[name], later[name]) for name in first if not name.endswith("id"))
    assert max(len(at(scene, time)) for time in np.linspace(0, PERIOD, 80)) == 30
    assert "s" in scene.capped(0)


def test_an_intro_starts_empty_and_an_outro_ends_empty_and_both_join_the_loop():
    loop, intro, outro = busy(), busy("intro"), busy("outro")
    for name in ("s", "child", "puffs"):
        assert len(at(intro, 0, name)) <= 1
        assert xy(at(intro, intro.duration - 1e-7, name)) == approx(xy(at(loop, PERIOD - 1e-7, name)), abs=0.01)
        assert_same(at(outro, 0, name), at(loop, 0, name))
        assert len(at(outro, outro.duration, name)) == 0
    assert (at(outro, 0.5).age >= 0.5).all()
    assert sum(len(p) + len(p.ribbons.id if p.ribbons else ()) for p in outro.particles(outro.duration - 0.01).values())
    with pytest.raises(EmberstageError, match="loop"):
        play(system(), part="intro")


def looped(*nodes, duration=1, **top):
    return play(*nodes, timeline={"duration": duration, "loop": True}, **top)


def test_it_has_always_been_running_and_rates_snap_to_whole_counts():
    p = at(looped(system(emission={"rate": 4.4}, particle={"lifetime": 2.5})), 0)
    assert p.age == approx(np.arange(9, -1, -1) / 4)


def test_windows_and_bursts_wrap_around_the_seam():
    emission = {"rate": 10, "start": 0.8, "duration": 0.4, "bursts": [{"time": 0.35, "count": 1}]}
    assert at(looped(system(emission=emission, particle={"lifetime": 1})), 0.5).age == approx(
        [0.7, 0.6, 0.5, 0.4, 0.35]
    )
    cycles = burst() | {"duration": 0.1, "repeat": True, "sleep": 0.22}
    assert at(looped(system(emission=cycles, particle={"lifetime": 1})), 0).age == approx([2 / 3, 1 / 3, 0])


def test_arrivals_and_lives_are_those_of_one_period():
    wallet = node("attractor", at=(99, 0), radius=0, delay=0.9, delay_mode="shared", must_arrive=True)
    scene = looped(system(emission=burst(2, 0.25)), wallet)
    assert [event.time for event in scene.events()] == approx([0.4, 0.4])
    lives = scene.lives("s")
    assert [*lives.birth, *lives.death] == approx([-0.75, -0.75, 0.25, 0.25, 0.4, 0.4, np.inf, np.inf])


def test_what_cannot_loop_is_named():
    assert "endless" in looped(system(particle={"endless": True})).warnings[0]
    assert "variable.n builds up" in looped(system(scripts={"emitter_step": "v.n = (v.n ?? 0) + 1;"})).warnings[0]
    falling = system(particle={"endless": True}, modifiers={"gravity": {"strength": 100}})
    scene = looped(falling, node("collider", at=(0, -400), response="die"))
    assert (len(at(scene, 0.5)), scene.warnings) == (3, [])


def test_a_particle_and_its_successor_have_ids_of_their_own():
    scene = play(system(emission=burst(time=0.1), particle={"lifetime": 1.5}), timeline={"duration": 1, "loop": True})
    older, newer = at(scene, 0.3).id
    assert older != newer and at(scene, 1.3).id[0] == newer
