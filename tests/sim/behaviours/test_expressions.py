"""Molang in a running system."""

import numpy as np
from pytest import approx

from tests.sim.scenes import assert_same, at, burst, keys, node, play, system, track, xy


def test_birth_numbers_are_read_once_and_sizes_at_each_draw():
    particle = {"speed": "v.emitter_age * 100", "size": "10 + v.particle_age * 4", "height": "math.random(5, 9)"}
    scene = play(system(emission={"rate": 2}, particle=particle))
    p = at(scene, 1.25)
    assert p.vx == approx([0, 50, 100])
    assert p.width == approx([15, 13, 11])
    assert len(set(p.height)) == 3 and p.height[0] == at(scene, 0).height[0]


def test_rate_count_shape_colour_and_uv_take_expressions():
    assert len(at(play(system(emission={"rate": "v.emitter_age * 50"})), 1.99)) == 100
    shape = {"type": "circle", "edge": True, "radius": "v.r * 2", "offset": ["v.r", 0]}
    modifiers = {"tint": {"green": "1 / v.r", "gradient_at": "0.25"}, "crop": {"left": "v.particle_age", "width": 0.5}}
    source = system(
        emission=burst("v.r + 3"),
        shape=shape,
        modifiers=modifiers,
        appearance={"color_over_life": keys((0, "#00ffff"), (1, "#ffffff"))},
        scripts={"variables": [{"name": "r", "value": 4}]},
    )
    p = at(play(source), 0.125)
    assert np.hypot(p.x - 4, p.y) == approx([8] * 7)
    assert (p.color[0].tolist(), p.uv[0].tolist(), p.height[0]) == ([0.25, 0.25, 1, 1], [0.125, 0, 0.625, 1], 64)


def test_an_expression_is_held_within_its_fields_limits():
    assert at(play(system(particle={"size": "2 - 7"}, appearance={"opacity": "1 + 1"})), 0).width[0] == 0


def test_scripts_run_on_whole_steps_and_a_draw_script_is_forgotten():
    scripts = {
        "create": "v.ticks = 0; v.base = 1000;",
        "emitter_step": "v.ticks = v.ticks + 1;",
        "birth": "v.steps = 0; v.born = v.ticks;",
        "particle_step": "v.steps = v.steps + 1;",
        "draw": "v.steps = v.steps + v.base;",
    }
    particle = {"size": "v.steps", "height": "v.ticks * 100 + v.born"}
    scene = play(system(emission=burst(1, 0.5), particle=particle, scripts=scripts))
    for time in (1, 1.01, 1):
        assert [at(scene, time).width[0], at(scene, time).height[0]] == [1031, 6131]


def test_random_forces_are_drawn_afresh_each_step_yet_seek_the_same():
    def jittery():
        return play(system(emission=burst(2000), modifiers={"acceleration": {"x": "math.random(-60, 60)"}}))

    played = jittery()
    assert at(played, 1).vx.std() == approx((60 / 3) ** 0.5, rel=0.06)
    assert_same(at(played, 0.41), at(jittery(), 0.41))


def test_named_curves_and_keyed_variables():
    curve = {"name": "grow", "input": "v.particle_age * v.pace", "range": 4, "keys": keys((0, 0), (1, 100))}
    source = system(particle={"size": "v.grow"}, scripts={"curves": [curve], "variables": [{"name": "pace"}]})
    scene = play(source, tracks=[track("s.scripts.variables.0.value", (0, 0), (1, 2))])
    assert at(scene, 0.5).width[0] == approx(12.5)


def test_position_velocity_and_rotation_can_be_driven():
    circling = {
        "x": "math.cos(v.particle_age * 90) * 50",
        "y": "math.sin(v.particle_age * 90) * 50",
        "rotation": "7 * 2",
    }
    p = at(play(system(transform={"position": [5, 0]}, modifiers={"drive": circling, "gravity": {}})), 1 / 3)
    assert [p.x[0], p.y[0], p.rotation[0]] == approx([5 + 25 * 3**0.5, 25, 14])
    p = at(play(system(modifiers={"drive": {"velocity_x": "v.particle_age * 20"}, "gravity": {}})), 1)
    assert xy(p)[0] == approx([10, -490])


def test_conditions_gate_emission_death_and_collision():
    gates = {
        "emit_while": "math.mod(v.emitter_age, 1) < 0.199",
        "stop_when": "v.emitter_age > 1.5 && v.emitter_age < 1.6",
    }
    assert 3 - at(play(system(emission={"rate": 10}, scripts=gates)), 3).age == approx([0, 0.1, 1, 1.1])
    dying = play(system(particle={"speed": 60}, scripts={"die_when": "v.particle_x > 29.5"}))
    assert dying.lives("s").death[0] == approx(0.5)
    ghostly = system(
        emission=burst(200), modifiers={"gravity": {}}, scripts={"collide_while": "v.particle_random_1 < 0.5"}
    )
    assert np.mean(at(play(ghostly, node("collider", at=(0, -9))), 1).y < -10) == approx(0.5, abs=0.1)


def test_emitter_randoms_are_shared_within_a_cycle():
    emission = burst(3) | {"duration": 0.5, "repeat": True}
    speeds = at(play(system(emission=emission, particle={"speed": "v.emitter_random_1"})), 0.9).vx
    assert len(set(speeds[:3])) == len(set(speeds[3:])) == 1 and speeds[0] != speeds[3]


def test_what_reads_zero_is_named_before_anything_runs():
    curves = [{"name": "a", "input": "v.a"}]
    scene = play(
        system(emission={"rate": "5 + v.particle_age"}, particle={"size": "v.nope + v.a"}, scripts={"curves": curves})
    )
    assert scene.warnings == [
        "s: emission.rate: variable.particle_age belongs to a particle, and there is none here, so it reads 0",
        "s: particle.size: variable.nope is not set, so it reads 0",
    ]
    assert at(scene, 1).width.tolist() == [0] * 6
    assert len(scene.warnings) == 3 and "reads itself" in scene.warnings[2]
