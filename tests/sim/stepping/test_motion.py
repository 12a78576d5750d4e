"""Forces, against closed-form answers."""

import numpy as np
import pytest
from pytest import approx

from tests.sim.scenes import at, burst, keys, node, play, pose, system, track, xy

EMITTERS = [pose(), pose((40, -25)), pose(rotation=70), pose(scale=(-1, 1)), pose((40, -25), 30, (3, 0.5))]


@pytest.mark.parametrize("time", [0, 0.004, 0.5, 123 / 30])
def test_a_throw_is_a_parabola_on_and_between_steps(time):
    p = at(play(system(particle={"speed": 500, "direction": 60}, modifiers={"gravity": {}})), time)
    vx, vy = 250, 500 * np.sin(np.pi / 3)
    assert [p.x[0], p.y[0], p.vx[0], p.vy[0]] == approx([vx * time, vy * time - 490 * time**2, vx, vy - 980 * time])


@pytest.mark.parametrize("damping", [1e-5, 0.7, 40, 1e6])
def test_damping_and_gravity_integrate_exactly(damping):
    p = at(play(system(particle={"speed": 300, "damping": damping}, modifiers={"gravity": {}})), 1.01)
    covered = -np.expm1(-damping * 1.01) / damping
    assert [p.x[0], p.vx[0]] == approx([300 * covered, 300 * np.exp(-damping * 1.01)])
    assert p.y[0] == approx(-980 * (1.01 - covered) / damping)


def test_wind_follows_its_life_curve_and_a_negative_strength_reverses_it():
    wind = {"strength": -600, "over_life": keys((0, 0), (1, 1))}
    p = at(play(system(particle={"lifetime": 2}, modifiers={"wind": wind})), 1.5)
    assert [p.vx[0], p.x[0]] == approx([-300 * 1.5**2 / 2, -300 * 1.5**3 / 6], rel=1e-3)


def test_a_ranged_strength_is_drawn_once_for_each_particle():
    scene = play(system(emission=burst(200), modifiers={"gravity": {"strength": {"min": 400, "max": 700}}}))
    early, late = -at(scene, 0.5).vy / 0.5, -at(scene, 2).vy / 2
    assert early == approx(late)
    assert 400 <= early.min() < 420 and 680 < early.max() <= 700


@pytest.mark.parametrize("off", [{"gravity": {"enabled": False}}, {"enabled": False, "gravity": {}}])
def test_a_switched_off_modifier_does_nothing(off):
    assert at(play(system(modifiers=off)), 1).y[0] == 0


@pytest.mark.parametrize("space", ["world", "local"])
@pytest.mark.parametrize("emitter", EMITTERS)
@pytest.mark.parametrize(("falloff", "share"), [("constant", 1), ("linear", 0.75), ("inverse", 4)])
def test_a_field_pulls_in_scene_space_however_the_emitter_lies(falloff, share, emitter, space):
    centre = np.add(emitter["position"], (30, 40))
    field = node("field", at=centre.tolist(), scale=(3, -1), radius=100, strength=7, falloff=falloff)
    p = at(play(system(transform=emitter, space=space), field), 1 / 60)
    assert [p.vx[0], p.vy[0]] == approx(700 * share / 60 * np.array([0.6, 0.8]))


@pytest.mark.parametrize("space", ["world", "local"])
@pytest.mark.parametrize("emitter", EMITTERS)
def test_the_emitter_shapes_the_launch_and_not_gravity(emitter, space):
    source = system(particle={"speed": 100, "direction": 45}, transform=emitter, space=space, modifiers={"gravity": {}})
    p = at(play(source), 1)
    launch = complex(*np.multiply(emitter["scale"], 100 * 0.5**0.5)) * np.exp(1j * np.radians(emitter["rotation"]))
    assert complex(p.x[0], p.y[0]) == approx(complex(*emitter["position"]) + launch - 490j)
    assert [p.width[0], p.height[0]] == approx(32 * np.abs(emitter["scale"]))
    assert space == "local" or p.rotation[0] == 0


def test_inverse_falloff_tops_out_and_nothing_acts_outside_or_on_other_systems():
    near = node("field", at=(1, 0), falloff="inverse", strength=-1, affects=["s"])
    scene = play(system(), system("other"), near, node("field", "far", at=(101, 0)))
    assert at(scene, 1 / 60).vx[0] == approx(-1000 / 60)
    assert at(scene, 1, "other").x[0] == 0


def test_an_orbit_in_a_field_does_not_spiral_out():
    field = node("field", at=(0, 100), radius=500, strength=9, falloff="constant")
    scene = play(system(particle={"speed": 300, "lifetime": 30}), field)
    assert np.hypot(*(xy(at(scene, 20))[0] - (0, 100))) == approx(100, abs=0.3)


def test_a_vortex_turns_counter_clockwise():
    p = at(play(system(), node("field", at=(-50, 0), strength=0, vortex=6, falloff="constant")), 1 / 60)
    assert [p.vx[0], p.vy[0]] == approx([0, 10])


def test_own_acceleration():
    def velocity(**parts):
        shape = {"type": "point", "offset": [0, 80]}
        p = at(play(system(shape=shape, particle={"direction": 180}, modifiers={"acceleration": parts})), 1 / 60)
        return [p.vx[0] * 60, p.vy[0] * 60]

    assert velocity(x=3, y=4) == approx([3, 4])
    assert velocity(forward=5) == approx([-5, 0])
    assert velocity(radial=5) == approx([0, 5])
    assert velocity(tangential=5) == approx([-5, 0])


def test_a_speed_limit_holds_at_birth_and_in_a_fall():
    scene = play(system(particle={"speed": 900}, modifiers={"gravity": {}, "speed_limit": {"speed": 200}}))
    for time in (0, 0.31, 3):
        assert np.hypot(at(scene, time).vx, at(scene, time).vy) == approx(200)


def test_speed_and_rise_follow_their_life_curves():
    falling = keys((0, 1), (1, 0))
    particle = {"speed": 100, "lifetime": 2, "speed_over_life": falling}
    p = at(play(system(particle=particle, modifiers={"rise": {"speed": 40, "over_life": falling}})), 1)
    assert [p.x[0], p.y[0]] == approx([75, 30])


def test_spin_with_acceleration_damping_a_curve_and_either_direction():
    def rotation(count=1, **particle):
        return at(play(system(emission=burst(count), particle={"rotation": 10, "spin": 90, **particle})), 2).rotation

    assert rotation(spin_acceleration=30) == approx(10 + 180 + 60)
    assert rotation(spin_damping=1.5) == approx(10 + 60 * (1 - np.exp(-3)))
    assert rotation(lifetime=4, spin_over_life=keys((0, 0), (1, 1))) == approx(10 + 45)
    either = rotation(400, random_spin_direction=True)
    assert set(either.round(6)) == {190, -170}
    assert np.mean(either > 0) == approx(0.5, abs=0.08)


def test_local_space_carries_particles_and_world_space_leaves_them():
    tracks = [track("s.transform.position", (0, [0, 0]), (1, [50, 0])), track("s.transform.rotation", (0, 0), (1, 90))]
    local, world = (
        at(play(system(space=space, particle={"speed": 100}, modifiers={"gravity": {}}), tracks=tracks), 1)
        for space in ("local", "world")
    )
    assert [local.x[0], local.y[0], local.rotation[0]] == approx([50, 100 - 490, 90])
    assert [world.x[0], world.y[0], world.rotation[0]] == approx([100, -490, 0])


def test_a_local_scale_passes_through_zero():
    tracks = [track("s.transform.scale", (0, [1, 1]), (2, [-1, -1]))]
    source = system(emission={"rate": 2}, space="local", particle={"speed": 100}, modifiers={"gravity": {}})
    scene = play(source, tracks=tracks)
    assert at(scene, 1).x == approx(0, abs=1e-9)
    assert at(scene, 1).width == approx(0)
    p = at(scene, 2)
    assert p.x == approx(-100 * p.age)
    assert p.y == approx(-490 * p.age**2, abs=1e-9)


def test_noise_starts_at_zero_stays_in_range_and_moves_only_the_picture():
    noise = {"strength": 50, "range": 60, "speed": 3}
    scene = play(system(emission=burst(300), modifiers={"noise": noise}))
    path = np.array([xy(at(scene, k / 200)) for k in range(300)])
    assert not path[0].any()
    assert 27 < np.abs(path).max() <= 30
    assert np.abs(np.diff(path, axis=0)).max() < 2.5
    assert len(np.unique(path[-1, :, 0])) == 300
    assert not at(scene, 1).vx.any()


def test_a_noise_speed_curve_slows_the_wander():
    def place(time, **noise):
        return xy(at(play(system(particle={"lifetime": 2}, modifiers={"noise": noise})), time))

    assert place(1.5, speed_over_life=keys((0, 1, "step"), (0.25, 0))) == approx(place(0.5))


def test_turbulence_has_its_stated_speed_and_no_sources():
    def currents(offset):
        shape = {"type": "rect", "size": [4000, 4000], "offset": offset}
        p = at(play(system(emission=burst(3000), shape=shape, modifiers={"turbulence": {"strength": 80}})), 1e-7)
        return p.vx, p.vy

    (vx, vy), right, up = currents([0, 0]), currents([0.01, 0]), currents([0, 0.01])
    assert np.sqrt(np.mean(vx**2 + vy**2)) == approx(80, rel=0.1)
    assert np.median(np.abs(right[0] - vx + up[1] - vy)) < 1e-3 * np.median(np.abs(right[0] - vx))


def test_scene_wind_gusts_within_its_bounds_for_all_systems_alike():
    wind = node("wind", rotation=90, strength=100, gust=0.5, gust_period=0.2, influence={"min": 1, "max": 2})
    scene = play(system(), system("other"), wind)
    speeds = np.array([[at(scene, k / 60, name).vy[0] for name in ("s", "other")] for k in range(300)])
    pushes = np.diff(speeds, axis=0) * 60
    assert pushes[:, 0] / pushes[:, 1] == approx(pushes[0, 0] / pushes[0, 1])
    assert pushes[0, 0] != approx(pushes[0, 1])
    assert 2 < pushes[:, 0].max() / pushes[:, 0].min() <= 3
    assert at(play(system(), wind | {"gust": 0, "influence": 2}), 1).vy[0] == approx(200)


def test_a_vector_field_is_fitted_to_its_box(tmp_path):
    # 2 × 2 × 1 samples: x grows to the right, and y is 2 along the top.
    (tmp_path / "ramp.fga").write_text("2,2,1, -1,-1,0, 1,1,0, 0,0,9, 4,0,9, 0,2,9, 4,2,9,")

    def first(place, **fields):
        field = node("vector_field", file="ramp.fga", size=[200, 100], strength=0.5, **fields)
        p = at(play(system(transform=pose(place)), field, folder=tmp_path), 1e-6)
        return [p.vx[0], p.vy[0]]

    assert first((50, 25), mode="velocity") == approx([150, 75])
    assert first((50, 25)) == approx([150e-6, 75e-6])
    assert first((-25, 50), mode="velocity", rotation=90) == approx([-75, 150])
    assert first((101, 0), mode="velocity") == [0, 0]


SQUARE = [{"position": corner} for corner in ([0, 0], [100, 0], [100, 100], [0, 100])]


def test_particles_follow_a_path_by_speed_or_by_a_curve():
    path = node("path", at=(10, 20), points=SQUARE, closed=True)

    def place(time, **follow):
        source = system(particle={"lifetime": 8}, modifiers={"follow_path": {"path": "n", **follow}})
        return xy(at(play(source, path), time))[0]

    assert place(1.51, speed=100) == approx([110, 71])
    assert place(4.5, speed=100) == approx([60, 20])
    assert place(4, progress=keys((0, 0, "ease_in"), (1, 1)), start=0.5) == approx([10, 120])


def test_a_node_follows_a_curved_path_at_constant_speed():
    motion = {"path": "n", "duration": 2, "repeat": False, "orient": True}
    scene = play(node("path"), node("group", "rider", path_motion=motion)).scene
    poses = scene.matrices("rider", np.linspace(0, 2, 401))
    moves = np.diff(poses[:, :, 2], axis=0)
    assert np.hypot(*moves.T) == approx(np.hypot(*moves[0]), rel=1e-3)
    assert poses[[0, -1], :, 2] == approx(np.array([[-200, 0], [200, 0]]))
    assert poses[:-1, :, 0] == approx(moves / np.hypot(*moves[0]), abs=0.02)
