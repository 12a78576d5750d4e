"""Births: their times, their keys, and the cap."""

import numpy as np
import pytest
from pytest import approx

from app.sim.emission.caps import admitted_for_good
from tests.sim.scenes import at, burst, node, play, pose, system, track, xy


def births(emission, until, **more):
    tracks = more.pop("tracks", [])
    return until - at(play(system(emission=emission, **more), tracks=tracks), until).age


def test_stream_particle_n_is_born_when_the_integral_reaches_n():
    assert births({"rate": 7, "start": 0.21}, 1) == approx(0.21 + np.arange(6) / 7)
    ramp = [track("s.emission.rate", (0, 0), (2, 100))]
    assert births({"rate": 1}, 1.99, tracks=ramp) == approx(np.sqrt(np.arange(100) / 25))


def test_nothing_is_born_while_the_rate_is_zero():
    gate = [track("s.emission.rate", (0, 0, "step"), (0.25, 10, "step"), (0.55, 0, "step"), (1, 10))]
    assert births({"rate": 1}, 1.15, tracks=gate) == approx([0.25, 0.35, 0.45, 1, 1.1])


def test_a_particle_is_alive_from_its_birth_until_just_before_its_lifetime():
    scene = play(system(emission={"rate": 30}, particle={"lifetime": 1}))
    assert [len(at(scene, k / 30)) for k in (0, 1, 29, 30, 123, 500)] == [1, 2, 30, 30, 30, 30]
    assert len(at(play(system(emission={"rate": 30}, particle={"lifetime": 0})), 1)) == 0
    assert len(at(play(system(particle={"lifetime": 0, "endless": True})), 50)) == 1


def test_duration_ends_the_stream_and_bursts_count_from_the_start():
    emission = {"rate": 10, "start": 1, "duration": 0.3, "bursts": [{"time": 0.15, "count": 2}, {"time": 0.5}]}
    assert births(emission, 3) == approx([1, 1.1, 1.15, 1.15, 1.2])
    assert len(births(burst(4) | {"duration": 0}, 0)) == 4


def test_cycles_repeat_with_new_draws():
    emission = {"rate": 10, "duration": 0.2, "repeat": True, "sleep": 0.3, "bursts": [{"time": 0.05, "count": 1}]}
    assert births(emission, 1.02) == approx([0, 0.05, 0.1, 0.5, 0.55, 0.6, 1])
    assert len(set(at(play(system(emission=emission, particle={"size": {"min": 1, "max": 9}})), 9).width)) == 55


def test_repeated_bursts_have_an_interval_and_a_jitter():
    assert births(burst(2, 0.1, shots=3, interval=0.4), 2) == approx([0.1, 0.1, 0.5, 0.5, 0.9, 0.9])
    late = births(burst(1, shots=50, interval=0.1, jitter=0.05), 6) - np.arange(50) * 0.1
    assert 0 <= late.min() < 0.01 and 0.04 < late.max() < 0.05


def test_a_moving_emitter_leaves_evenly_spaced_particles():
    tracks = [track("s.transform.position", (0, [0, 0]), (1, [3000, 0]))]
    assert np.diff(at(play(system(emission={"rate": 300}), tracks=tracks), 0.99).x) == approx(10)


def test_a_stepped_key_leaves_no_streak_and_gives_no_speed():
    tracks = [track("s.transform.position", (0, [0, 0], "step"), (0.508, [900, 0]))]
    p = at(play(system(emission={"rate": 1000, "per_distance": 1}, inherit={"velocity": 1}), tracks=tracks), 1)
    assert (len(p), set(p.x)) == (1001, {0, 900})


def test_emission_by_distance_ignores_the_speed():
    tracks = [track("g.transform.position", (0.2, [0, 0], "ease_in_cubic"), (1.2, [0, 405]))]
    carrier = node("group", "g", children=[system(emission={"rate": 0, "per_distance": 0.1})])
    assert at(play(carrier, tracks=tracks), 2).y == approx(np.arange(41) * 10, abs=0.01)


def test_a_keyed_birth_value_reaches_only_later_births_and_a_keyed_look_reaches_all():
    tracks = [
        track("s.particle.size", (0, 10), (1, 50)),
        track("s.appearance.color", (0, "#000000"), (2, "#ff0000")),
        track("s.modifiers.wind.strength", (0, 0, "step"), (0.5, 100)),
    ]
    p = at(play(system(emission={"rate": 4}, modifiers={"wind": {}}), tracks=tracks), 1)
    assert p.width == approx([10, 20, 30, 40, 50])
    assert p.color[:, 0] == approx(0.5)
    assert p.vx == approx([50, 50, 50, 25, 0])


def test_prewarm_starts_as_if_it_had_run():
    def source(**emission):
        return play(system(emission={"rate": 20, **emission}, particle={"speed": 90, "spread": 90, "lifetime": 1}))

    assert xy(at(source(prewarm=1.25), 0.1)) == approx(xy(at(source(), 1.35)))
    delayed = source(prewarm=1.25, start=0.5)
    assert len(at(delayed, 0.49)) == 0
    assert xy(at(delayed, 0.6)) == approx(xy(at(source(), 1.35)))


def test_play_speed_scales_a_systems_own_time():
    def source(tracks=(), **more):
        emission = {"rate": 9, "bursts": [{"time": 0.7}]}
        particle = {"speed": 90, "spread": 90, "lifetime": 1}
        return play(system(emission=emission, particle=particle, modifiers={"gravity": {}}, **more), tracks=tracks)

    assert xy(at(source(play_speed=2.5), 0.6)) == approx(xy(at(source(), 1.5)))
    freezing = source([track("s.play_speed", (0, 3), (1, 0))])
    assert xy(at(freezing, 4)) == approx(xy(at(source(), 1.5)), abs=1e-6)


def test_what_is_inherited_from_the_parent_and_the_emitter():
    def first(**inherit):
        source = system(particle={"speed": 10}, transform=pose((5, 0)), inherit=inherit)
        p = at(play(node("group", at=(100, 0), rotation=90, scale=(2, 2), children=[source])), 0)
        return [p.x[0], p.y[0], p.vx[0], p.vy[0]]

    assert first() == approx([100, 10, 0, 20])
    assert first(position=False) == approx([0, 10, 0, 20])
    assert first(rotation=False) == approx([110, 0, 20, 0])
    assert first(scale_speed=False) == approx([100, 10, 0, 10])
    tracks = [track("s.transform.position", (0, [0, 0]), (1, [0, 400]))]
    assert at(play(system(inherit={"velocity": 0.25}), tracks=tracks), 2).y[0] == approx(200)


def test_the_cap_turns_away_births_that_find_it_full():
    scene = play(system(emission={"rate": 1000, "max_particles": 10}, particle={"lifetime": 0.025}))
    assert 1 - at(scene, 1).age == approx([*(0.976 + np.arange(9) / 1000), 1])
    assert scene.capped(1) == ["s"]
    assert play(system(emission={"rate": 30, "max_particles": 30}, particle={"lifetime": 1})).capped(3) == []
    assert len(at(play(system(emission=burst(2_000_000) | {"max_particles": 5})), 0)) == 5


@pytest.mark.parametrize("seed", range(20))
def test_admission_around_a_loop_agrees_with_plain_counting(seed):
    rng = np.random.default_rng(seed)
    times, lives = np.sort(rng.random(40)), rng.random(40) * rng.choice([0.2, 1, 2.5])
    covers = np.ceil((lives[:, None] - (times - times[:, None]) % 1).clip(0))
    crowd, expected = np.zeros(40), []
    for cover in covers:
        expected.append((crowd + cover).max() <= 6)
        crowd += cover * expected[-1]
    assert admitted_for_good(times, lives, 6, 1.0).tolist() == expected


def test_one_change_reshuffles_nothing_else():
    particle = {"speed": {"min": 50, "max": 200}, "spread": 360, "size": {"min": 5, "max": 9}}
    emission = {"rate": 20, "bursts": [{"time": 0.2}]}
    before = at(play(system(emission=emission, particle=particle)), 1)
    more = emission | {"bursts": [{"time": 0.2}, {"time": 0.1, "count": 5}]}
    changed = system(emission=more, particle=particle | {"rotation": {"min": 0, "max": 90}}, name="Renamed")
    after = at(play(system("first"), changed), 1)
    kept = np.isin(after.id, before.id)
    assert (len(after), after.x[kept].tolist(), after.width[kept].tolist()) == (38, list(before.x), list(before.width))


def test_every_seed_gives_its_own_draws():
    def first(project_seed, node_seed, node_id="s"):
        source = system(node_id, particle={"size": {"min": 1, "max": 9}}, seed=node_seed)
        return at(play(source, seed=project_seed), 0, node_id).width[0]

    sizes = [first(0, 0), first(1, 0), first(0, 1), first(-1, 0), first(2**64, 0), first(0, 0, "t")]
    assert len(set(sizes)) == len(sizes)


def test_a_disabled_branch_has_no_particles_and_no_forces():
    scene = play(system(), node("group", enabled=False, children=[system("t"), node("field", "f", at=(9, 0))]))
    assert (len(at(scene, 1, "t")), at(scene, 1).x[0]) == (0, 0)
