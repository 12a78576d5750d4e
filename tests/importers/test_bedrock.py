import numpy as np
import pytest
from pytest import approx

from project_schema.values import Range
from tests.importers.samples import bedrock, first, opened


def load(folder, **parts):
    return opened(folder, "particles/a.json", bedrock(**parts))


def test_drag_and_acceleration_at_100_px_a_block_stay_native(folder):
    effect = load(
        folder,
        emitter_shape_point={"offset": [1, 0, 9], "direction": [3, 0, 4]},
        particle_initial_speed=5,
        particle_lifetime_expression={"max_lifetime": "Math.Random(1, 2) * 2"},
        particle_motion_dynamic={"linear_acceleration": [0, "-4 * 2f", 0], "linear_drag_coefficient": 2},
    )
    p, covered, node = first(effect, 1), (1 - np.exp(-2)) / 2, effect.project.nodes[0]
    assert [p.x[0], p.y[0], p.width[0], p.height[0]] == approx([100 + 300 * covered, -400 * (1 - covered), 20, 40])
    assert (node.particle.lifetime, node.modifiers.gravity.strength, node.scripts.birth) == (
        Range(min=2, max=4),
        800,
        "",
    )
    assert (node.appearance.images, effect.warnings) == (("../textures/dot.png",), [])


def test_shapes_are_seen_from_the_front(folder):
    def born(**shape):
        return first(load(folder, emitter_rate_instant={"num_particles": 3000}, particle_initial_speed=1, **shape), 0)

    disc = born(emitter_shape_disc={"radius": 2, "surface_only": True, "direction": "inwards"})
    assert not disc.y.any() and disc.x.std() == approx(200 / 2**0.5, rel=0.03) and disc.vx == approx(-disc.x / 2)
    facing = born(emitter_shape_disc={"plane_normal": "z", "surface_only": True})
    assert np.hypot(facing.x, facing.y) == approx(100)
    assert born(emitter_shape_point={}).vy.std() == approx(100 / 3**0.5, rel=0.04)
    box = born(emitter_shape_box={"half_dimensions": [1, 2, 3], "surface_only": True})
    assert np.mean(np.abs(box.y) == 200) == approx(1 / 3, abs=0.04)


def test_steady_looping_emission_and_a_manual_emitter(folder):
    steady = {"emitter_rate_instant": None, "emitter_rate_steady": {"spawn_rate": 4}, "emitter_lifetime_once": None}
    effect = load(folder, **steady, emitter_lifetime_looping={"active_time": 0.5, "sleep_time": 0.5})
    assert first(effect, 1.4).age == approx([1.4, 1.15, 0.4, 0.15])
    assert len(first(load(folder, emitter_rate_instant=None, emitter_rate_manual={}), 1)) == 1


@pytest.mark.parametrize(
    ("curve", "value"),
    [
        ({"type": "linear", "nodes": [1, 3, "v.particle_lifetime * 4"]}, 4),
        ({"type": "bezier", "nodes": [1, 5, 5, 1]}, 1 + 12 * 0.24),
        ({"type": "catmull_rom", "nodes": [0, 1, 1, 4]}, 0.5 * (2 + 0.6 - 5 * 0.36 + 4 * 0.216)),
        ({"type": "bezier_chain", "nodes": {"1.0": {"value": 2}, "0.2": {"value": 1, "slope": 3}}}, 1.875),
    ],
)
def test_curves(folder, curve, value):
    curves = {"variable.k": curve | {"input": "v.particle_age / 2", "horizontal_range": 1}}
    effect = load(folder, curves=curves, particle_appearance_billboard={"size": ["v.k", 1]})
    assert first(effect, 1.2).width[0] == approx(200 * value)


def test_a_flipbook_wins_over_uv_in_the_files_own_units(folder):
    book = {"base_UV": [48, 0], "size_UV": [16, 32], "step_UV": [-16, 0], "max_frame": 4, "stretch_to_lifetime": True}
    for base in (48, "v.particle_random_1 * 0 + 48"):
        uv = {"texture_width": 64, "texture_height": 64, "uv": [0, 0], "flipbook": book | {"base_UV": [base, 0]}}
        effect = load(folder, particle_appearance_billboard={"size": [1, 1], "uv": uv})
        p = first(effect, 1.1)
        assert [*p.uv[0], p.width[0], p.height[0]] == approx([0.25, 0, 0.5, 0.5, 200, 200])


def test_tints(folder):
    def color(value, **more):
        return first(load(folder, particle_appearance_tinting={"color": value}, **more), 0.5).color[0]

    assert color("#33ff0000") == approx([1, 0, 0, 0.2])
    assert color([0, 1, 0, 0], material="particles_alpha") == approx([0, 1, 0, 1])
    ramp = {"interpolant": "v.particle_age * 2", "gradient": {"4": "#0000ff", "0": [1, "v.particle_lifetime / 2", 0]}}
    assert color(ramp) == approx([0.75, 0.75, 0.25, 1])


def test_statements_parametric_motion_and_the_kill_plane(folder):
    place = ["v.r = v.particle_age * 2; v.r > 99 ? return 0; return v.r;", "v.r * v.r", 0]
    p = first(load(folder, particle_motion_parametric={"relative_position": place, "rotation": "v.particle_age"}), 0.5)
    assert [p.x[0], p.y[0], p.rotation[0]] == approx([100, 100, 0.5])
    effect = load(folder, particle_initial_speed=[1, 1, 7], particle_kill_plane=[1, 2, 0, -1.5])
    assert [len(first(effect, time)) for time in (0.49, 0.51)] == [1, 0]


def test_the_games_values_become_variables_and_the_rest_is_named(folder):
    effect = load(
        folder,
        emitter_rate_instant={"num_particles": "variable.particle_count"},
        particle_appearance_billboard={"size": ["1 +", 1], "facing_camera_mode": "emitter_transform_xz"},
        particle_motion_collision={"collision_radius": 0.1},
        particle_sparkle={},
    )
    assert [(v.name, v.value) for v in effect.project.nodes[0].scripts.variables] == [("particle_count", 20)]
    assert len(first(effect, 0)) == 20
    for words in ("particle_count", "column 4", "emitter_transform_xz", "world blocks", "particle_sparkle"):
        assert sum(words in warning for warning in effect.warnings) == 1


def test_events_start_child_effects_from_the_pack(folder):
    opened(folder, "particles/more/child.json", bedrock("test:child", emitter_rate_instant={"num_particles": "v.n"}))
    child = {"effect": "test:child", "type": "emitter", "pre_effect_expression": "v.n = 3;"}
    events = {"pop": {"sequence": [{"particle_effect": child}, {"particle_effect": {"effect": "test:puff"}}]}}
    effect = load(
        folder, events=events, particle_initial_speed=[1, 0, 0], particle_lifetime_events={"expiration_event": "pop"}
    )
    assert [len(effect.particles(time)["child"]) for time in (1.9, 2.1)] == [0, 3]
    assert effect.particles(2.1)["child"].x == approx(200)
    assert len(effect.warnings) == 1 and "starts itself" in effect.warnings[0]


def sized(term):
    return {"particle_appearance_billboard": {"size": [term, 0.1]}}


def test_randomize_takes_exactly_one_option(folder):
    for name in "bc":
        opened(folder, f"particles/{name}.json", bedrock(f"test:{name}"))
    options = [
        {"weight": weight, "expression": f"v.s = {weight};", "particle_effect": {"effect": f"test:{name}"}}
        for name, weight in (("b", 1), ("c", 3))
    ]
    parts = {"events": {"e": {"randomize": options}}, "emitter_rate_instant": {"num_particles": 400}, **sized("v.s")}
    found = load(folder, particle_lifetime_events={"creation_event": "e"}, **parts).particles(0.1)
    assert len(found["b"]) + len(found["c"]) == 400 and len(found["b"]) == approx(100, abs=30)
    assert set(found["puff"].width) == {200, 600} and np.mean(found["puff"].width) == approx(500, abs=30)
    once = load(folder, emitter_lifetime_events={"creation_event": "e"}, **parts)
    assert [node.enabled for node in once.project.nodes] == [True, False, True]
    assert len(once.warnings) == 1 and "random choice" in once.warnings[0]


@pytest.mark.parametrize("owner", ["emitter", "particle"])
def test_a_timeline_runs_an_expression_once(folder, owner):
    timeline = {f"{owner}_lifetime_events": {"timeline": {"0.5": "grow"}}}
    effect = load(folder, events={"grow": {"expression": "v.s = (v.s ?? 1) + 1;"}}, **timeline, **sized("v.s ?? 1"))
    assert [first(effect, time).width[0] for time in (0.45, 0.55, 1.5)] == [200, 400, 400]


def test_the_cap_and_the_active_time_read_what_the_creation_script_sets(folder):
    effect = load(
        folder,
        emitter_initialization={"creation_expression": "v.time = 0.3; v.most = 20 * 2;"},
        emitter_rate_steady={"spawn_rate": 10, "max_particles": "v.most"},
        emitter_lifetime_once={"active_time": "v.time"},
    )
    emission = effect.project.nodes[0].emission
    assert (emission.duration, emission.max_particles) == (0.3, 40)


def test_a_chain_may_reach_past_one_and_a_curve_may_read_a_later_one(folder):
    nodes = {"2.0": {"value": 1, "slope": 0}, "0.0": {"value": 0, "slope": 0}}
    chain = {"v.a": {"type": "bezier_chain", "input": "v.particle_age", "nodes": nodes}}
    assert first(load(folder, curves=chain, **sized("v.a")), 0.5).width == approx(200 * 5 / 32)
    linked = {
        "v.a": {"input": "v.b", "nodes": [0, 1]},
        "v.b": {"input": "v.particle_age / 2", "nodes": [0, "v.particle_lifetime / 2"]},
    }
    assert first(load(folder, curves=linked, **sized("v.a")), 1).width == approx(100)


def test_a_negative_size_still_shows(folder):
    assert first(load(folder, **sized(-0.1)), 1).width == approx(20)


def test_a_spin_needs_no_motion_and_a_gradient_no_interpolant(folder):
    parts = {"particle_motion_dynamic": None, "particle_initial_spin": {"rotation": 5, "rotation_rate": 20}}
    effect = load(folder, particle_appearance_tinting={"color": {"gradient": ["#ff0000", "#0000ff"]}}, **parts)
    p = first(effect, 1)
    assert [p.rotation[0], *p.color[0]] == approx([25, 0.5, 0, 0.5, 1])


def test_molang_may_come_in_lines_or_in_a_block_and_a_plane_of_zeros_is_none(folder):
    start = {"creation_expression": ["v.a = 2", "v.b = v.a * 3;"]}
    size = sized({"expression": "v.b", "version": 1})
    effect = load(folder, emitter_initialization=start, particle_kill_plane=[0, 0, 0, 0], **size)
    assert (first(effect, 0).width[0], effect.warnings) == (1200, [])


def test_an_emitters_event_of_the_particle_type_gives_one_particle(folder):
    opened(folder, "particles/b.json", bedrock("test:b", emitter_rate_instant={"num_particles": 9, "extra": 1}))
    events = {"e": {"particle_effect": {"effect": "test:b", "type": "particle"}}}
    effect = load(folder, events=events, emitter_lifetime_events={"creation_event": "e"})
    assert len(effect.particles(0.1)["b"]) == 1
    assert effect.warnings == ["b: components.minecraft:emitter_rate_instant.extra is not used, and is left out"]


def test_unknown_choices_are_named(folder):
    effect = load(
        folder,
        curves={"v.k": {"type": "wobbly", "nodes": [0, 1]}},
        emitter_shape_sphere={"direction": "sideways"},
        particle_appearance_billboard={"size": [1, 1], "facing_camera_mode": "lookat_moon"},
    )
    for word in ("wobbly", "sideways", "lookat_moon"):
        assert sum(word in warning for warning in effect.warnings) == 1
