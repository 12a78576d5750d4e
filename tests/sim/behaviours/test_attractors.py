"""Timed and pull attractors."""

import numpy as np
import pytest
from pytest import approx

from tests.sim.scenes import at, burst, keys, node, play, system, track, xy


def timed(at=(300, 0), radius=0, delay=0.2, node_id="a", more=(), **approach):
    approach = {"type": "timed", "duration": 0.5, "path": "straight", **approach}
    return node("attractor", node_id, at, radius=radius, delay=delay, approach=approach, **dict(more))


def pull(at=(300, 0), radius=0, delay=0, more=(), **approach):
    return node("attractor", "a", at, radius=radius, delay=delay, approach={"type": "pull", **approach}, **dict(more))


def arrivals(scene):
    return [event.time for event in scene.events() if event.name == "arrival"]


def test_it_leaves_the_physics_after_the_delay_and_flies_straight():
    scene = play(system(particle={"speed": 100, "direction": 90}, modifiers={"gravity": {}}), timed(delay=0.205))
    start = np.array([0, 20.5 - 490 * 0.205**2])
    assert xy(at(scene, 0.205))[0] == approx(start)
    p = at(scene, 0.33)
    assert xy(p)[0] == approx(start + 0.25 * ((300, 0) - start))
    assert [p.vx[0], p.vy[0]] == approx(((300, 0) - start) / 0.5)


def test_a_curve_is_a_quadratic_bezier_to_a_drawn_side():
    scene = play(system(emission=burst(200)), timed(path="curve", arc=0.2, ease="ease_in"))
    p, e = at(scene, 0.5), 0.6**2
    assert p.x == approx(300 * e)
    assert np.abs(p.y) == approx(2 * e * (1 - e) * 120)
    assert np.mean(p.y > 0) == approx(0.5, abs=0.1)
    assert (at(play(system(emission=burst(20)), timed(path="curve", side="left")), 0.5).y > 0).all()


def test_it_dies_at_the_paths_end_on_entering_the_radius_or_of_age():
    def life(lifetime=10, **attractor):
        scene = play(system(particle={"lifetime": lifetime}), timed(**attractor))
        return scene.lives("s").death[0], arrivals(scene)

    assert life() == (approx(0.7), approx([0.7]))
    assert life(radius=50) == (approx(0.2 + 0.5 * 250 / 300), approx([0.2 + 0.5 * 250 / 300]))
    assert life(lifetime=0.4) == (approx(0.4), [])
    assert life(lifetime=0.1, more={"must_arrive": True}) == (approx(0.7), approx([0.7]))


def test_zero_delay_radius_and_duration():
    assert arrivals(play(system(), timed(delay=0, duration=0))) == [0]
    assert arrivals(play(system(), timed(at=(0, 0), delay=0))) == approx([0.5])
    assert arrivals(play(system(), timed(at=(5, 0), radius=20))) == approx([0.2])
    assert arrivals(play(system(particle={"lifetime": 0}), timed(delay=0))) == []


def test_must_arrive_holds_the_life_curves():
    source = system(particle={"lifetime": 0.1}, appearance={"size_over_life": keys((0, 1), (1, 0.5))})
    assert at(play(source, timed(more={"must_arrive": True})), 0.6).width[0] == 16


def test_a_shared_delay_counts_from_time_zero_and_later_births_start_at_once():
    scene = play(system(emission={"rate": 2, "duration": 1.2}), timed(delay=0.7, more={"delay_mode": "shared"}))
    assert arrivals(scene) == approx([1.2, 1.2, 1.5])


def test_a_ranged_delay_is_drawn_for_each_particle():
    times = arrivals(play(system(emission=burst(100)), timed(delay={"min": 0.1, "max": 0.9})))
    assert len(set(times)) == 100 and 0.6 <= min(times) < 0.65 and 1.35 < max(times) <= 1.4


def test_a_particle_in_flight_follows_a_moving_attractor():
    scene = play(system(), timed(), tracks=[track("a.transform.position", (0, [300, 0]), (1, [300, 1000]))])
    assert xy(at(scene, 0.605))[0] == approx(0.81 * np.array([300, 605]))


def test_the_earliest_attractor_wins_and_then_the_nearest():
    near, far = timed((0, 50), node_id="near", delay=0.3), timed((900, 0), node_id="far", delay=0.3)
    assert [event.node for event in play(system(), far, near).events()] == ["near"]
    assert [event.node for event in play(system(), far | {"delay": 0.29}, near).events()] == ["far"]


def test_keeping_the_velocity_leaves_no_kink():
    scene = play(system(particle={"speed": 400, "direction": 200}), timed(path="curve", keep_velocity=True))
    before, after = at(scene, 0.2 - 1e-5), at(scene, 0.2 + 1e-5)
    assert [after.vx[0], after.vy[0]] == approx([before.vx[0], before.vy[0]], abs=0.5)
    assert xy(at(scene, 0.7 - 1e-6))[0] == approx([300, 0], abs=0.01)


@pytest.mark.parametrize(
    "attractor",
    [
        timed(radius=30, path="curve"),
        timed(radius=3, duration=0.001),
        timed(radius=30, path="curve", ease="ease_out_elastic", keep_velocity=True),
        timed(radius=30, path="curve", ease="ease_out_back", schedule={"first": 0.6, "last": 1.2}),
        pull(radius=30, speed=30_000, delay=0.2),
        pull(radius=0, speed=3000, orbit=200),
    ],
    ids=range(6),
)
def test_with_must_arrive_each_arrives_once_on_the_edge_even_with_noise(attractor):
    particle = {"speed": {"min": 0, "max": 900}, "spread": 180, "direction": 180, "lifetime": 0.3}
    triggers = [{"when": "arrival", "emit": "mark", "count": 1}]
    source = system(emission=burst(60), particle=particle, modifiers={"noise": {"strength": 100}}, triggers=triggers)
    scene = play(source, system("mark", {"rate": 0}), attractor | {"must_arrive": True, "affects": ["s"]})
    assert (len(arrivals(scene)), len(at(scene, 2))) == (60, 0)
    assert np.hypot(*(xy(at(scene, 2, "mark")) - (300, 0)).T) == approx(attractor["radius"], abs=0.5)
    last = at(scene, arrivals(scene)[-1] - 1e-8)
    assert np.hypot(last.x - 300, last.y) == approx(attractor["radius"], abs=0.5)


def test_a_schedule_is_met_exactly_across_systems_and_caps():
    wallet = timed(radius=25, path="curve", schedule={"first": 0.6, "last": 1.2})
    capped = system("t", burst(50, 0.55) | {"max_particles": 5})
    assert arrivals(play(system(emission=burst(8)), capped, wallet)) == approx(np.linspace(0.6, 1.2, 13), abs=1e-9)


def test_events_list_arrivals_and_markers_within_the_duration():
    timeline = {"duration": 1, "markers": [{"time": 0.75, "name": "pop"}, {"time": 3, "name": "late"}]}
    events = play(system(emission={"rate": 4}), timed(), timeline=timeline).events()
    assert [(round(e.time, 9), e.name, e.node) for e in events] == [
        (0.7, "arrival", "a"),
        (0.75, "pop", None),
        (0.95, "arrival", "a"),
    ]


def test_a_pull_draws_at_its_speed_to_a_point_a_segment_or_the_emitter():
    scene = play(system(), pull(speed=200, radius=20, delay=0.105))
    assert at(scene, 1).x[0] == approx(200 * 0.895)
    assert arrivals(scene) == approx([0.105 + 280 / 200])
    line = play(system(), pull((40, 100), speed=100, target="segment", length=200))
    assert xy(at(line, 0.5))[0] == approx([0, 50])
    assert arrivals(line) == approx([1])
    home = play(system(shape={"type": "point", "offset": [0, -90]}), pull(speed=60, target="emitter"))
    assert xy(at(home, 1))[0] == approx([0, -30])


def test_a_pull_orbits_and_follows_its_life_curve():
    p = at(play(system(), pull((-100, 0), speed=20, orbit=90)), 1)
    assert xy(p)[0] == approx([-100, 80])
    assert at(
        play(system(particle={"lifetime": 2}), pull(speed=100, speed_over_life=keys((0, 0), (1, 1)))), 1
    ).x == approx(25)
