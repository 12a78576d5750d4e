import base64
import json

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from tests.importers.samples import curve, first, image_bytes, opened, pixi


def turned(degrees):
    return "rotationStatic", {"min": degrees, "max": degrees}


def test_y_is_down_and_the_birth_rotation_is_the_direction(folder):
    speed, scale = ("moveSpeed", {"speed": curve((0, 100), (1, 0))}), ("scale", {"scale": curve((0, 1), (1, 3))})
    look = ("alpha", {"alpha": curve((0, 1), (1, 0))}), ("color", {"color": curve((0, "0xff0000"), (1, "#0000FF"))})
    effect = opened(folder, "a.json", pixi(turned(90), speed, scale, *look, pos={"x": 5, "y": 7}))
    p = first(effect, 1)
    assert [len(p), p.x[0], p.y[0], p.rotation[0], p.width[0], p.height[0]] == approx([5, 5, -82, -90, 16, 8])
    assert p.color[0] == approx([0.5, 0, 0.5, 0.5]) and effect.warnings == []


def test_waves_end_one_early_and_a_burst_is_evenly_spaced(folder):
    ring = ("spawnBurst", {"start": 10, "spacing": 45, "distance": 20}), ("moveSpeedStatic", {"min": 10, "max": 10})
    p = first(opened(folder, "a.json", pixi(*ring, frequency=0.2, emitterLifetime=0.41, particlesPerWave=3)), 1)
    assert p.age == approx([1] * 3 + [0.8] * 3)
    assert sorted(np.degrees(np.arctan2(-p.y, p.x))[:3]) == approx([10, 55, 100])
    assert np.hypot(p.x, p.y) == approx(20 + 10 * p.age)


def test_the_old_format_drops_the_end_speed_under_acceleration(folder):
    old = {"lifetime": {"min": 3, "max": 2}, "frequency": 1, "speed": {"start": 100, "end": 0}, "blendMode": "ADD"}
    old |= {"acceleration": {"x": 0, "y": 100}, "scale": {"start": 2, "end": 2}, "spawnType": "point"}
    effect = opened(folder, "dot.json", json.dumps(old))
    p = first(effect, 1)
    assert [p.x[0], p.y[0], p.rotation[0], p.width[0]] == approx([100, -50, -45, 16])
    assert effect.project.nodes[0].appearance.blend == "add"


def test_a_torus_is_even_by_radius_and_chains_by_length(folder):
    def born(sort, data):
        shape = "spawnShape", {"type": sort, "data": data}
        return first(opened(folder, "a.json", pixi(shape, particlesPerWave=900)), 0)

    ring = born("torus", {"x": 0, "y": 0, "radius": 100})
    assert np.mean(np.hypot(ring.x, ring.y) < 50) == approx(0.5, abs=0.06)
    lines = born("polygonalChain", [[{"x": 0, "y": 9}, {"x": 30, "y": 9}], [{"x": 50, "y": 0}, {"x": 50, "y": -10}]])
    assert np.mean(lines.y == -9) == approx(0.75, abs=0.06) and ((lines.y == -9) | (lines.x == 50)).all()


def test_a_path_is_parsed_and_never_run(folder):
    def along(path):
        return opened(
            folder, "a.json", pixi(turned(90), ("movePath", {"path": path, "speed": curve((0, 50), (1, 50))}))
        )

    p = first(along("Math.sin(x/10)*20 + PI"), 1)
    assert [p.x[0], p.y[0]] == approx([-(np.sin(5) * 20 + np.pi), -50], rel=1e-4)
    assert "cannot be carried over" in along("open('x', 'w')").warnings[0]


def test_frames_come_from_a_sheet_and_images_keep_their_own_sizes(folder):
    Image.new("RGBA", (16, 4), (0, 255, 0, 255)).save(folder / "sheet.png")
    trimmed = {
        "frame": {"x": 8, "y": 0, "w": 2, "h": 4},
        "spriteSourceSize": {"x": 2, "y": 0},
        "sourceSize": {"w": 4, "h": 4},
    }
    frames = {"a": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}, "b": trimmed}
    (folder / "sheet.json").write_text(json.dumps({"frames": frames, "meta": {"image": "sheet.png"}}))
    anim = {"framerate": -1, "textures": ["a", {"texture": "b", "count": 3}]}
    effect = opened(folder, "a.json", pixi(("animatedSingle", {"anim": anim}), frequency=9))
    assert [np.count_nonzero(effect.image(time)[..., 3] > 128) for time in (0.4, 0.6)] == [16, 8]
    (folder / "big.png").write_bytes(image_bytes((16, 16)))
    mixed = opened(folder, "a.json", pixi(("textureSingle", {"textures": ["dot.png", "big.png"]}), frequency=9, seed=0))
    assert np.count_nonzero(mixed.image(0)[..., 3] > 128) == (32, 256)[first(mixed, 0).image[0]]


def test_short_colours_negative_scales_and_sheets_that_list_their_frames(folder):
    frames = [{"filename": "a", "frame": {"x": 0, "y": 0, "w": 6, "h": 4}}]
    (folder / "sheet.json").write_text(json.dumps({"frames": frames, "meta": {"image": "dot.png"}}))
    look = ("textureSingle", {"texture": "a"}), ("colorStatic", {"color": "#f30"})
    effect = opened(folder, "a.json", pixi(*look, ("scaleStatic", {"min": -2, "max": -2})))
    p = first(effect, 0)
    assert [p.width[0], *p.color[0]] == approx([12, 1, 0.2, 0, 1])
    assert len(effect.warnings) == 1 and "negative scale" in effect.warnings[0]


def test_a_burst_keeps_a_spacing_that_does_not_divide_the_circle(folder):
    p = first(opened(folder, "a.json", pixi(("spawnBurst", {"spacing": 100, "distance": 9}), particlesPerWave=4)), 0)
    assert sorted(np.degrees(np.arctan2(-p.y, p.x)).round(6) % 360) == approx([0, 100, 200, 300])


def moving(speed):
    return "moveSpeedStatic", {"min": speed, "max": speed}


def load(folder, *behaviours, **top):
    return opened(folder, "a.json", pixi(*behaviours, **top))


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ({"start": 1, "end": 0.2}, 0.8),
        (curve((0.2, 1), (1, 0.2)) | {"isStepped": True}, 0.8),
        (curve((0, 1), (0.2, 0.6), (1, 0)) | {"isStepped": True}, 0.6),
        (curve((0.5, 0.5), (0.75, 0.25), (1, 1)), 0.75),
        (curve((0, 1), (0.1, 1), (1.6, 0)), 0.9),
        (curve((0, 1), (0.1, 1), (0.1, 0.4), (1, 0.4)), 0.4),
        (curve((0, 0.5), (1, 0.6)) | {"ease": [{"s": 0, "cp": 4, "e": 1}]}, 0.5 + 0.1 * 1.5625),
    ],
    ids=range(7),
)
def test_every_form_of_a_curve_and_it_wins_over_a_static_value(folder, written, value):
    effect = load(folder, ("alpha", {"alpha": written}), ("alphaStatic", {"alpha": 0.1}))
    assert first(effect, 0.5).color[0, 3] == approx(value)


def test_rotations_add_up(folder):
    spin = "rotation", {"minStart": 30, "maxStart": 30, "minSpeed": 10, "maxSpeed": 10, "accel": 4}
    p = first(load(folder, turned(60), spin, moving(10)), 1)
    assert [p.x[0], p.y[0], p.rotation[0]] == approx([0, -10, -102], abs=1e-9)


def test_two_moves_share_one_velocity_and_each_moves_by_it(folder):
    push = "moveAcceleration", {"minStart": 50, "maxStart": 50, "accel": {"x": 0, "y": 100}}
    p = first(load(folder, moving(7), push), 1)
    assert [p.x[0], p.y[0]] == approx([100, -100])
    # At a set speed s, a pull a from the side gives x = s²/a · gd(at/s) and y = s²/a · ln cosh(at/s).
    p = first(load(folder, push, ("moveSpeed", {"speed": curve((0, 100), (1, 100))})), 1)
    assert [p.x[0], p.y[0]] == approx([200 * np.arctan(np.sinh(1)), -200 * np.log(np.cosh(1))], rel=0.03)


@pytest.mark.parametrize(
    ("points", "distance"),
    [(((0, 0), (1, 99)), 0), (((0, 80), (1, -80)), 40), (((0, 80), (0.25, 0), (0.5, 0), (1, 99)), 20)],
    ids=range(3),
)
def test_a_speed_curve_neither_restarts_nor_reverses_a_particle(folder, points, distance):
    effect = load(folder, ("moveSpeed", {"speed": curve(*points)}))
    assert first(effect, 1.9).x[0] == approx(distance) and len(effect.warnings) == (distance == 0)


def test_a_burst_aims_what_a_shape_places(folder):
    box = "spawnShape", {"type": "rect", "data": {"x": 100, "y": 0, "w": 10, "h": 0}}
    effect = load(folder, box, ("spawnBurst", {"spacing": 90}), moving(10), particlesPerWave=8)
    p = first(effect, 0)
    assert sorted(np.degrees(np.arctan2(p.vy, p.vx)).round(6) % 360) == approx([0, 0, 90, 90, 180, 180, 270, 270])
    assert p.x.min() >= 100 and p.x.max() <= 110 and len(set(p.x)) == 8 and effect.warnings == []


def test_a_burst_turned_half_round_heads_inwards(folder):
    burst = "spawnBurst", {"spacing": 30, "distance": 50}
    p = first(load(folder, burst, turned(180), moving(10), particlesPerWave=2, frequency=9), 1)
    assert sorted(p.x) == approx([40 * np.cos(np.pi / 6), 40])


def test_each_particle_of_a_burst_follows_the_path_its_own_way(folder):
    path = "movePath", {"path": "x / 2", "speed": curve((0, 40), (1, 40))}
    effect = load(folder, ("spawnBurst", {"spacing": 90, "distance": 10}), path, particlesPerWave=2, frequency=9)
    p = first(effect, 1.01)
    assert np.ravel(sorted(zip(p.x, p.y, strict=True))) == approx([-20.2, -50.4, 50.4, -20.2]) and not effect.warnings


@pytest.mark.parametrize(
    ("path", "value"),
    [("", 8), ("cbrt(-x) + log2(x)", 1), ("max(1, 2, hypot(x, 6)) * sign(x)", 10), ("tanh(x)", np.tan(8))],
)
def test_the_functions_of_a_path(folder, path, value):
    effect = load(folder, ("movePath", {"path": path, "speed": curve((0, 8), (1, 8))}))
    assert -first(effect, 1).y[0] == approx(value, rel=1e-4)


def test_waves_are_counted_as_the_library_rounds_them(folder):
    def count(life, gap, **more):
        return len(first(load(folder, emitterLifetime=life, frequency=gap, **more), 1.5))

    assert [count(1, 0.1), count(1, 0.25, maxParticles=-1), count(1, 0.25, particlesPerWave=1.5)] == [10, 3, 6]
    assert "emits nothing" in load(folder, emitterLifetime=0.1, frequency=0.1).warnings[0]


def test_a_slow_emitter_with_a_chance_keeps_to_its_waves(folder):
    p = first(load(folder, spawnChance=0.5, frequency=0.1, lifetime={"min": 30, "max": 30}), 20)
    assert len(p) == approx(100, abs=25) and p.age * 10 == approx(np.round(p.age * 10))


def test_an_image_may_be_embedded_or_have_a_resolution(folder):
    (folder / "big@2x.png").write_bytes(image_bytes((16, 16)))
    inline = "data:image/png;base64," + base64.b64encode(image_bytes((6, 6))).decode()
    effects = [load(folder, ("textureSingle", {"texture": name})) for name in ("big@2x.png?v=3", inline)]
    assert [(first(effect, 0).width[0], effect.warnings) for effect in effects] == [(8, []), (6, [])]


def test_the_old_format_keeps_a_steady_negative_speed_and_takes_a_multiplier_from_either_place(folder):
    old = {"lifetime": {"min": 2, "max": 2}, "frequency": 9, "particlesPerWave": 500, "minimumScaleMultiplier": 0.5}
    old |= {"speed": {"start": -30, "end": -30}, "scale": {"start": 1, "end": 1}}
    p = first(opened(folder, "dot.json", json.dumps(old)), 1)
    assert [p.x[0], p.width.min(), p.width.max()] == approx([-30, 4, 8], abs=0.1)
