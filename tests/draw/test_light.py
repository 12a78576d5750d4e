import math

import numpy as np
import pytest

from tests.draw.scenes import centre, dot, drawn, layer, scene, solid, still_particle


def light(kind, **fields):
    return {"type": "light", "id": kind, "kind": kind, **fields}


def bloom(**fields):
    return {"type": "bloom", "id": "bloom", **fields}


def shade(*lights, folder=None, transform=None, color="#c8c8c8", **shading):
    surface = layer(color=color, shading=shading) | {"transform": transform or {}}
    return drawn(scene(surface, *lights, folder=folder))


def test_ambient_light_and_own_glow_add_up():
    assert shade(light("ambient", color="#ff0000", intensity=0.5), glow=0.25)[32, 32].tolist() == [150, 50, 50, 255]


def test_shading_changes_nothing_until_there_is_a_light():
    assert shade()[32, 32, 0] == shade(light("ambient", enabled=False))[32, 32, 0] == 200


@pytest.mark.parametrize(
    ("transform", "direction", "angle"),
    [({}, 180, 0), ({}, 0, 90), ({}, 90, 60), ({"rotation": 90}, -90, 0), ({"scale": [-1, 1]}, 0, 0)],
)
def test_light_on_a_known_normal(tmp_path, transform, direction, angle):
    """The normal leans 45° to the picture's right."""
    normals = solid(tmp_path, "normals.png", 218, 128, 218)
    sun = light("directional", direction=direction, elevation=45)
    pixels = shade(sun, folder=tmp_path, transform=transform, normal_map=normals)
    assert pixels[32, 32, 0] == pytest.approx(200 * math.cos(math.radians(angle)), abs=1)


def test_green_is_up_unless_flipped(tmp_path):
    normals, above = solid(tmp_path, "normals.png", 128, 218, 218), light("directional", direction=-90, elevation=45)
    assert [shade(above, folder=tmp_path, normal_map=normals, flip_y=flip)[32, 32, 0] for flip in (False, True)] == [
        200,
        0,
    ]


def test_a_point_light_fades_with_distance_and_angle():
    pixels = shade(light("point", radius=40, height=15, transform={"position": [-9.5, 10.5]}))
    assert pixels[21, 22, 0] == 200
    assert pixels[21, 42, 0] == pytest.approx(200 * 15 / 25 * (1 - 0.25) ** 2, abs=1)
    assert pixels[63, 63, 0] == 0


def test_light_from_behind_needs_transmittance():
    behind = light("directional", elevation=-90)
    assert [shade(behind, transmittance=share)[32, 32, 0] for share in (0, 0.5)] == [0, 100]


def test_highlights_are_white_on_plastic_and_tinted_on_metal():
    """Head on, GGX gives reflectance / (4 × roughness⁴)."""
    sun, red = light("directional", elevation=90, intensity=0.1), {"color": "#ff0000", "model": "standard"}
    assert shade(sun, **red, roughness=0.25)[32, 32, :3] == pytest.approx([25.5 + 65.3, 65.3, 65.3], abs=1)
    assert shade(sun, **red, roughness=0.5, metallic=1)[32, 32, :3] == pytest.approx([102, 0, 0], abs=1)


def test_particles_take_light():
    assert drawn(scene(still_particle(shading={}), light("ambient", intensity=0.2)))[32, 32].tolist() == [
        51,
        51,
        51,
        255,
    ]


@pytest.mark.parametrize("radius", [6, 24, 70])
def test_bloom_spreads_the_unclamped_excess_as_light_without_alpha(radius):
    source = layer(size=[16, 16], at=(8, -4), color="#ff0000", brightness=3)
    node = bloom(threshold=1, radius=radius, strength=0.5, color="#ffffff")
    effect, plain = scene(source, node, size=256), drawn(scene(source, size=256))
    covered = scene(source, layer("cover", size=[256, 256], color="#000000"), node, size=256)
    assert drawn(covered)[..., 0].max() == 0
    added = drawn(effect) - plain
    assert added[..., 1:].max() == 0
    assert centre(added[..., 0]) == pytest.approx((8, -4), abs=0.2)
    x, y = np.meshgrid(np.arange(256) - 135.5, np.arange(256) - 131.5)
    erf = np.vectorize(math.erf)

    def lobe(deviation):
        across, down = (
            (erf((v + 8) / deviation / 2**0.5) - erf((v - 8) / deviation / 2**0.5)) / 2 for v in (x[:1], y[:, :1])
        )
        return across * down

    expected = 255 * (lobe(radius / 6) + lobe(radius / 2.5)) / 2 * (plain[..., 3] == 0)
    assert abs(added[..., 0] - expected).max() <= 0.1 * expected.max() + 1


def test_bloom_leaves_alone_what_is_dim_or_in_front():
    dim, front = layer("dim", size=[9, 9], color="#b0b0b0"), layer("front", size=[4, 4], brightness=9)
    assert np.array_equal(drawn(scene(dim, bloom(), front)), drawn(scene(dim, front)))


def test_bloom_has_no_dark_fringe_in_straight_output():
    pixels = scene(layer(size=[8, 8], brightness=4), bloom(radius=16)).image(0)
    assert (pixels[..., 3] > 0).sum() > 500
    assert pixels[pixels[..., 3] > 0, :3].min() == 255


@pytest.mark.parametrize(("color", "moved"), [((1, 128, 0), (6, 0)), ((128, 1, 0), (0, 6)), ((128, 128, 0), (0, 0))])
def test_refraction_moves_what_is_behind_and_not_what_is_in_front(tmp_path, color, moved):
    glass = layer("glass", refraction={"map": solid(tmp_path, "map.png", *color), "intensity": 6})
    front = layer("front", size=[2, 2], color="#ff0000", at=(-20, 20))
    pixels = drawn(scene(layer(image=dot(tmp_path), color="#00ff00"), glass, front, folder=tmp_path))
    assert centre(pixels[..., 1]) == pytest.approx(moved, abs=0.01)
    assert centre(pixels[..., 0]) == pytest.approx((-20, 20))
    assert pixels[..., 3].sum() == 20 * 255


def test_a_refracting_particle_bends_less_as_it_fades(tmp_path):
    glass = still_particle(opacity=0.5, refraction={"map": solid(tmp_path, "map.png", 1, 128, 0), "intensity": 8})
    assert centre(drawn(scene(layer(image=dot(tmp_path)), glass, folder=tmp_path))[..., 3]) == pytest.approx(
        (4, 0), abs=0.01
    )
