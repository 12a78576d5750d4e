"""A frame depends only on the project and the time."""

import gc
from unittest import mock

import numpy as np
import pytest
from pytest import approx

from app.effect.effect import Effect
from app.errors import Cancelled
from app.resources.resources import Resources
from app.scene.scene import Scene
from app.sim.seeking import checkpoints
from app.sim.seeking.block import BlockPlayer
from app.sim.simulation import Simulation
from project_schema.codec.decode import set_checked
from project_schema.codec.describe import fields_of
from project_schema.modifiers import Modifiers
from tests.sim.random_projects import random_project
from tests.sim.scenes import arrays, assert_same, at, node, play, system, xy

EVERY_MODIFIER = {name: {} for name in fields_of(Modifiers) if name != "enabled"}


def fountain(*others):
    particle = {"lifetime": {"min": 1, "max": 2}, "speed": {"min": 200, "max": 400}, "spread": 90, "direction": 90}
    modifiers = {"gravity": {}, "noise": {}, "turbulence": {}, "trail": {}}
    source = system(emission={"rate": 40}, particle=particle, modifiers=modifiers, triggers=[{"emit": "child"}])
    field = node("field", "f", (60, 20), affects=["s"])
    return play(source, system("child", {"rate": 0}, particle), field, node("collider", "c", (0, -200)), *others)


@pytest.mark.parametrize(("seed", "extreme"), [(seed, 0.4 * (seed % 2)) for seed in range(40)])
def test_random_projects_are_finite_and_the_same_seeking_either_way(seed, extreme):
    project, times = random_project(seed, extreme), [0, 0.31, 0.55, 1.2, 1.2001]
    forwards, backwards = (Simulation(Scene(project), Resources(None)) for _ in range(2))
    played = [forwards.particles(time) for time in times]
    for time, expected in reversed(list(zip(times, played, strict=True))):
        for name, particles in backwards.particles(time).items():
            assert all(np.isfinite(values).all() for values in arrays(particles).values())
            assert_same(particles, expected[name])


@pytest.mark.parametrize("big", [1e6, -1e6])
def test_extreme_values_with_every_modifier_on_stay_finite(big):
    size = abs(big)
    modifiers = EVERY_MODIFIER | {"gravity": {"strength": big}, "noise": {"range": size, "speed": size}, "box": None}
    particle = {"speed": big, "spin": big, "size": size, "spread": 360}
    source = system(emission={"rate": 50}, particle=particle, modifiers=modifiers | {"speed_limit": None})
    wall = node("collider", "c", shape={"type": "circle", "radius": 1}, contain=True, bounce=2)
    p = at(play(source, wall, node("field", strength=big, radius=size, falloff="inverse", vortex=big)), 3.01)
    assert len(p) == 151 and all(np.isfinite(values).all() for values in arrays(p).values())


def test_the_frame_rate_and_the_order_of_seeks_change_nothing():
    alone = fountain().particles(2.5)
    for times in (np.arange(61) / 24, np.arange(151) / 60, [9, 4.01, 2.51, 2.5]):
        scene = fountain()
        for time in times:
            found = scene.particles(time)
        for name in alone:
            assert_same(found[name], alone[name])


def test_a_seeded_trajectory_never_changes():
    """The hash is part of the format: if this fails, saved effects no longer look as they did."""
    scene = fountain()
    assert xy(at(scene, 1))[:3] == approx(
        np.array([[-69.3624, -202.6047], [132.3864, -196.3316], [-60.4367, -85.0066]]), abs=1e-3
    )
    assert xy(at(scene, 2, "child"))[:2] == approx(np.array([[7.0854, -320.7563], [-20.69, -318.6858]]), abs=1e-3)


def steps_taken(scene, time):
    taken, advance = [], BlockPlayer.advance

    def counted(player, until):
        before = player.index
        advance(player, until)
        taken.append(player.index - before)

    with mock.patch.object(BlockPlayer, "advance", counted):
        scene.particles(time)
    return sum(taken)


def edited(scene, path, value):
    return Simulation(Scene(set_checked(scene.scene.project, path, value)), scene.resources, previous=scene)


def test_an_edit_simulates_again_only_what_it_can_affect():
    def played():
        scene = fountain(system("aside", {"rate": 5}, {"speed": 30}))
        scene.particles(2)
        return scene

    assert steps_taken(edited(played(), "s.name", "Renamed"), 2) == 0
    assert 120 <= steps_taken(edited(played(), "aside.particle.speed", 9), 2) < 130
    dragged = edited(played(), "f.transform.position", [-30, 50])
    fresh = Simulation(dragged.scene, Resources(None))
    assert steps_taken(dragged, 2) <= steps_taken(fresh, 2) - 120
    assert_same(at(dragged, 2, "child"), at(fresh, 2, "child"))
    assert not np.array_equal(at(dragged, 2, "child").x, at(played(), 2, "child").x)


def test_a_seek_starts_from_a_checkpoint_and_their_memory_is_capped(monkeypatch):
    # With a formula for the lifetime, nothing on the way can be skipped.
    scene = play(system(emission={"rate": 100}, particle={"lifetime": "1 + 0 * v.particle_random_1"}))
    scene.particles(10)
    assert steps_taken(scene, 4.2) <= 33
    monkeypatch.setattr(checkpoints, "MAX_BYTES", 100_000)
    scene.particles(200)
    assert 0 < sum(state.nbytes for state in scene._runs["s"]._store._spaced.values()) <= 100_000


@pytest.mark.parametrize(("patience", "at_once"), [(0, 0), (17, 0), (33, 0), (200, 0), (5, 200_000), (12, 200_000)])
def test_cancelled_work_leaves_the_simulation_whole(patience, at_once, monkeypatch):
    monkeypatch.setattr("app.sim.seeking.block.AT_ONCE", at_once)
    scene, countdown = fountain(), iter(range(patience, -1, -1))
    with pytest.raises(Cancelled):
        scene.particles(3, lambda: next(countdown) == 0)
    assert_same(at(scene, 3, "child"), at(fountain(), 3, "child"))


def test_trajectories_are_whole_lives_and_leave_the_frame_alone():
    scene = play(system(emission={"rate": 3}, particle={"speed": 100, "lifetime": 1}, modifiers={"gravity": {}}))
    paths = scene.trajectories("s", 1.1)
    assert len(paths) == 3
    for path in paths:
        assert path[:, 1] == approx(-490 * (path[:, 0] / 100) ** 2, abs=1e-6)
        assert path[[0, -1], 0] == approx([0, 100], abs=3.4)
    assert at(scene, 1.1).x == approx(100 * at(scene, 1.1).age)


def test_a_frame_leaves_no_cycles_to_keep_its_arrays_alive():
    project = play(system(particle={"size": "v.particle_age"}), node("bloom")).scene.project
    effect = Effect(project)
    effect.image(0.5)
    gc.collect()
    effect.image(0.61)
    assert gc.collect() == 0


LATE = {
    "trails": (system(emission={"rate": 40}, particle={"lifetime": 1, "speed": 90}, modifiers=EVERY_MODIFIER), True),
    "slowed": (system(emission={"rate": 40}, particle={"lifetime": {"min": 0, "max": 1}}, play_speed=0.3), True),
    "capped": (system(emission={"rate": 40, "max_particles": 17}, particle={"lifetime": 0.93}), False),
    "formula": (system(emission={"rate": 40}, particle={"lifetime": "v.emitter_age < 1 ? 99 : 1"}), False),
}


@pytest.mark.parametrize(("source", "skips"), LATE.values(), ids=LATE)
def test_a_late_frame_plays_only_the_lives_that_reach_it(source, skips):
    direct, played = (play(source, node("field", "f", (60, 20))) for _ in range(2))
    assert (steps_taken(direct, 20.01) < 300) == skips
    for block in range(38):
        played.particles(block * 32 / 60)
    assert_same(at(direct, 20.01), at(played, 20.01))
    assert_same(at(direct, 18.5), at(played, 18.5))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40, 52))
def test_random_projects_are_the_same_jumped_to_or_played_to(seed):
    project = set_checked(random_project(seed, 0), "timeline.loop", False)
    direct, played = (Simulation(Scene(project), Resources(None)) for _ in range(2))
    for time in np.arange(0, 5, 32 / project.timeline.step_rate):
        played.particles(time)
    for name, particles in direct.particles(5).items():
        assert_same(particles, played.particles(5)[name])
