import io

import numpy as np
import pytest
from PIL import Image as Pillow

from app.effect.flow_maps import from_fields, from_particles
from app.record.pixels import encode_motion
from app.resources.flow_brushes import Brush, painted
from app.resources.flow_maps import CONVENTIONS, flow_map_png, from_heights, from_normals
from app.resources.resources import Resources
from tests.draw.scenes import centre, dot, drawn, layer, save, scene, solid, still_particle

STILL = np.zeros((40, 80, 2))
EXTENT = (160, 80)


def dot_at(effect, time):
    """Of the stronger copy, which is within 6 px of the centre early in a period."""
    return centre(drawn(effect, time)[22:42, 22:42, 3])


@pytest.mark.parametrize(
    ("red", "green", "flips", "heading"),
    [
        (0, 128, {}, (1, 0)), (255, 128, {}, (-1, 0)), (128, 0, {}, (0, 1)), (128, 255, {}, (0, -1)),
        (0, 0, {"flip_x": True}, (-1, 1)), (0, 0, {"flip_y": True}, (1, -1)),
    ],
)  # fmt: skip
def test_each_channel_moves_the_picture_its_stated_way(tmp_path, red, green, flips, heading):
    flow = {"map": solid(tmp_path, "map.png", red, green, 0), "strength": 40, "period": 2, **flips}
    for node in (layer(image=dot(tmp_path), flow=flow), still_particle(images=["dot.png"], flow=flow)):
        assert dot_at(scene(node, folder=tmp_path), 0.2) == pytest.approx(np.multiply(heading, 4), abs=0.02)


def test_128_is_perfectly_still(tmp_path):
    flow = {"map": solid(tmp_path, "map.png", 128, 128, 0), "strength": 5000, "phase_noise": 1}
    picture = {"image": "builtin:water", "size": [256, 256]}
    assert np.array_equal(
        drawn(scene(layer(**picture, flow=flow), folder=tmp_path), 0.37), drawn(scene(layer(**picture)))
    )


@pytest.mark.parametrize("noise", [0, 1])
def test_neither_reset_shows(noise):
    effect = scene(layer(image="builtin:water", size=[64, 64], flow={"phase_noise": noise}))
    assert all(abs(drawn(effect, time - 1e-5) - drawn(effect, time + 1e-5)).max() <= 1 for time in (0.5, 1))
    assert abs(drawn(effect, 0.3) - drawn(effect, 1.3)).max() <= 1 < abs(drawn(effect, 0.3) - drawn(effect, 0.4)).max()


def test_phase_noise_stops_the_pulsing():
    def pulse(noise):
        effect = scene(layer(image="builtin:noise", flow={"strength": 80, "phase_noise": noise}), size=256)
        return np.ptp([drawn(effect, time)[..., 0].std() for time in (0, 0.125, 0.25, 0.375)])

    assert pulse(1) < pulse(0) / 3


def test_a_flow_map_carries_particles_the_way_it_moves_pixels(tmp_path):
    field = {"type": "vector_field", "id": "f", "file": solid(tmp_path, "map.png", 0, 255, 0), "mode": "velocity"}
    dots = scene(still_particle(), field, folder=tmp_path).particles(0.5)["dots"]
    assert (dots.x[0], dots.y[0]) == pytest.approx((50, -50))


def test_motion_vectors_are_the_pixels_moved_in_a_frame():
    keys = [{"at": 0, "value": [0, 0]}, {"at": 1, "value": [30, 20]}]
    effect = scene(layer(size=[20, 20]), tracks=[{"target": "layer.transform.position", "keys": keys}])
    assert effect.motion(0, 0.1)[[32, 20], [32, 20]] == pytest.approx(np.array([[3, -2]] * 2), abs=0.01)
    turning = scene(
        layer(),
        tracks=[{"target": "layer.transform.rotation", "keys": [{"at": 0, "value": 0}, {"at": 1, "value": 90}]}],
    )
    chord = (20.5 + 0.5j) * (np.exp(1j * np.pi / 20) - 1)
    assert turning.motion(0, 0.1)[31, 52] == pytest.approx(np.array([chord.real, -chord.imag]), abs=0.1)


def test_sixteen_frames_with_vectors_beat_a_cross_fade_twice_over(tmp_path):
    burst = still_particle(26, 9, [{"count": 7}], images=["builtin:coin", "builtin:star"])
    burst["particle"] |= {"speed": {"min": 25, "max": 50}, "spread": 360, "spin": 120}
    source = scene(burst | {"shape": {"type": "ring", "radius": 14, "spacing": "even", "aim": "outward"}}, size=128)
    times = np.arange(16) / 16

    def sheet(name, frames):
        return save(tmp_path, name, np.vstack([np.hstack(frames[row : row + 4]) for row in range(0, 16, 4)]))

    frames = sheet("frames.png", [source.image(time) for time in times])
    vectors = sheet("vectors.png", [encode_motion(source.motion(time, 1 / 16), 8) for time in times])

    def error(**book):
        node = {"type": "flipbook", "id": "f", "images": [frames], "flipbook": {"type": "grid", "rate": 16, **book}}
        played = scene(node, folder=tmp_path, size=128)
        return np.mean([abs(drawn(played, time) - drawn(source, time)).mean() for time in times[:-1] + 1 / 32])

    assert error(motion_vectors=vectors, motion_scale=8) <= error(smooth=True) / 2


def test_combing_follows_the_stroke_and_stays_under_the_brush():
    combed = painted(STILL, EXTENT, Brush("comb", 20, 0.9, 1), (-40, -20), (40, 40))
    assert combed[25, 40] == pytest.approx([0.8, 0.6], abs=0.01)
    assert not combed[5, 60].any()
    assert not STILL.any()


def test_a_stroke_paints_the_same_in_many_pieces():
    brush, pieces = Brush("comb", 40), STILL
    for x in range(-60, 60):
        pieces = painted(pieces, EXTENT, brush, (x, 0), (x + 1, 0))
    assert abs(pieces - painted(STILL, EXTENT, brush, (-60, 0), (60, 0))).max() < 0.03


@pytest.mark.parametrize(
    ("kind", "reverse", "expected"),
    [("swirl", False, (0, 1)), ("swirl", True, (0, -1)), ("push", False, (1, 0)), ("pull", False, (-1, 0))],
)
def test_what_a_click_paints_to_its_right(kind, reverse, expected):
    clicked = painted(STILL, EXTENT, Brush(kind, 60, 1, 0.5, reverse), (1, 1), (1, 1))
    assert clicked[20, 50] == pytest.approx(np.multiply(expected, 0.5))


def test_erasing_stills_and_smoothing_evens_out():
    rough = np.random.default_rng(0).uniform(0, 1, STILL.shape)
    assert not painted(rough, EXTENT, Brush("erase", 40, 1, 1), (0, 0), (0, 0))[16:24, 36:44].any()
    smoothed = painted(rough, EXTENT, Brush("smooth", 40, 1, 1), (0, 0), (0, 0))[16:24, 36:44]
    assert abs(smoothed - 0.5).max() < 0.12


def test_maps_from_heights_and_normals():
    """Sampled to the right of a hill, and above it."""
    hill, dome = (Resources(None).image(f"builtin:{name}") for name in ("glow", "dome"))
    assert from_heights(hill)[[64, 84], [84, 64]] == pytest.approx(np.eye(2), abs=0.1)
    assert from_heights(hill, across=True)[64, 84] == pytest.approx([0, 1], abs=0.1)
    assert from_normals(dome)[[128, 192], [192, 128]] == pytest.approx(np.eye(2) / 2, abs=0.02)


def test_a_map_from_fields_is_in_the_layers_own_space():
    field = {"type": "field", "id": "f", "radius": 60, "falloff": "constant", "strength": 0, "vortex": 5, "affects": []}
    turned = layer(size=[200, 200]) | {"transform": {"rotation": 90, "scale": [-1, 1]}}
    vectors = from_fields(scene(turned, field, still_particle()), "layer", 0.5)
    assert vectors[64, 84] == pytest.approx([0, -1], abs=0.08)
    assert not vectors[2, 2].any()


def test_a_map_from_particles_follows_their_stream():
    stream = {"type": "particles", "id": "p", "particle": {"direction": 180, "spread": 0, "speed": 100}}
    vectors = from_particles(scene(layer(size=[200, 100]), stream), "layer")
    assert vectors.shape == (64, 128, 2)
    assert vectors[32, 30] == pytest.approx([-1, 0], abs=0.02)
    assert not vectors[:, 100:].any()


def test_an_exported_map_follows_and_states_its_convention():
    expected = {"uv_up": (1, 1, 0), "uv_down": (1, 255, 0), "motion_up": (255, 255, 0), "motion_down": (255, 1, 0)}
    for name, (_, meaning) in CONVENTIONS.items():
        picture = Pillow.open(io.BytesIO(flow_map_png(np.ones((1, 1, 2)), name)))
        assert picture.getpixel((0, 0)) == expected[name]
        assert meaning in picture.info["Description"]
