import json

import numpy as np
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
