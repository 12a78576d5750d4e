"""Systems on the GPU against the same on the CPU."""

import numpy as np
import pytest

from app.draw.items import HeldSprites, batches
from app.effect.devices import Device
from app.effect.effect import Effect
from app.gpu.particles import cohort
from app.gpu.particles.playback import GpuPlayback
from project_schema.codec.decode import decode_project
from tests.gpu.agreement import assert_alike
from tests.sim.scenes import burst, keys, node, track, xy

pytestmark = pytest.mark.usefixtures("gpu")
RANGE = {"min": 0.3, "max": 1.2}
FADE = keys((0, 0.2, "ease_in_out"), (0.5, 1, "step"), (0.8, 0.5), (1, 0))
LOOP = {"timeline": {"loop": True, "duration": 0.7}}


def system(emission=None, particle=None, **fields):
    particle = {"lifetime": RANGE, "speed": 60, "spread": 360, "size": {"min": 2, "max": 14}, **(particle or {})}
    emission = emission or {"rate": 200, "bursts": [{"count": 20}]}
    return {"type": "particles", "id": "s", "calculation": "gpu", "emission": emission, "particle": particle, **fields}


def effect(device, *nodes, **top):
    project = decode_project({"canvas": {"width": 96, "height": 96}, "nodes": list(nodes), **top})
    return Effect(project, device=Device(device))


def is_on_gpu(played):
    return isinstance(played.simulation.playbacks["s"], GpuPlayback)


FORCES = [
    system(
        particle={"damping": {"min": 0, "max": 30}, "spin": 200, "spin_damping": 1, "speed_over_life": FADE},
        modifiers={
            "gravity": {"strength": {"min": 50, "max": 300}}, "wind": {"over_life": FADE}, "turbulence": {}, "rise": {},
            "acceleration": {"x": 10, "forward": 20, "radial": 30, "tangential": 40}, "speed_limit": {"speed": 90},
        },
    ),
    node("field", "field", (20, 10), strength=3, vortex=2, falloff="linear"),
    node("wind", "wind", rotation=30, gust=0.8, influence=RANGE, time={"offset": 0.3}),
    node("vector_field", "push", (5, 0), 20, (1, 2), file="builtin:swirl"),
    node("vector_field", "carry", file="builtin:stream", mode="velocity", strength=0.3),
]  # fmt: skip
LOOKS = {
    "images": ["builtin:coin", "builtin:streak"], "opacity": {"min": 0.5, "max": 1}, "brightness": RANGE,
    "size_over_life": FADE, "opacity_over_life": FADE, "height_over_life": keys((0, 1), (1, 2)), "facing": "velocity",
    "color_over_life": keys((0, "#ff8000"), (1, "#0080ff80")), "random_color": {"type": "gradient"},
}  # fmt: skip
KEYS = [
    track("s.modifiers.gravity.strength", (0, 0), (1, 400)),
    track("s.transform.position", (0, [-20, 0]), (1, [20, 0])),
    track("s.appearance.color", (0, "#ffffff"), (1, "#ff0000")),
    track("s.play_speed", (0, 0.5), (1, 2)),
    track("field.transform.position", (0, [0, 30]), (1, [10, -30])),
]
CASES = {
    "forces": (FORCES, {}),
    "forces in a loop": (FORCES, LOOP),
    "looks": ([system(particle={"pivot": [0.3, 0.1]}, appearance=LOOKS, modifiers={"gravity": {}, "stretch": {}})], {}),
    "keys": ([system(modifiers={"gravity": {}}), node("field", "field", falloff="constant")], {"tracks": KEYS}),
    "a cap and a prewarm": ([system({"rate": 300, "max_particles": 90, "prewarm": 1})], {}),
    "a cap in a loop": ([system({"rate": 300, "max_particles": 90})], LOOP),
    "deaths on a frame": ([system(burst(50), {"lifetime": 1})], {}),
    "node time and a camera": ([system(time={"offset": 0.2, "speed": 1.5})], {"camera": {"zoom": 1.5, "rotation": 20}}),
    "a mask and a style": (
        [system(styles=[{"type": "blur", "radius": 1}]), node("image", image="builtin:card", mask={"node": "s"})], {}
    ),
    "dressed on the CPU": ([system(modifiers={"gravity": {}, "noise": {}, "tumble": {}})], LOOP),
}  # fmt: skip


@pytest.mark.parametrize("case", CASES)
def test_the_gpu_has_the_cpus_particles_and_picture(case):
    nodes, top = CASES[case]
    ours, reference = (effect(device, *nodes, **top) for device in ("gpu", "cpu"))
    assert is_on_gpu(ours) and not ours.warnings
    for time in (0, 0.99, 1, 1.755):
        got, expected = ours.particles(time)["s"], reference.particles(time)["s"]
        assert np.array_equal(got.id, expected.id)
        assert not len(got) or np.quantile(np.hypot(*(xy(got) - xy(expected)).T), 0.99) < 0.02
        assert np.allclose(got.rotation, expected.rotation, atol=0.05)
        assert_alike(ours.render(time), reference.render(time))
        assert len(ours.simulation.particles(time, held=True)["s"]) == len(expected)
    assert ours.simulation.capped(1.755) == reference.simulation.capped(1.755)
    held = any(isinstance(batch, HeldSprites) for batch in batches(ours.draw_list(0.5, held=True).items))
    assert held == (case != "dressed on the CPU")


@pytest.mark.parametrize("top", [{}, LOOP])
def test_seeking_gives_the_frame_that_playing_does(top, monkeypatch):
    played, sought = (effect("gpu", *FORCES, **top) for _ in range(2))
    frames = [played.render(frame / 24) for frame in range(36)]
    monkeypatch.setattr(cohort, "PIECE", 40)
    for frame in (35, 7, 20, 19, 0):
        assert np.array_equal(sought.render(frame / 24), frames[frame])


def test_a_loop_has_no_seam_and_its_intro_starts_empty():
    ours, reference = (effect(device, *FORCES, **LOOP) for device in ("gpu", "cpu"))
    assert np.array_equal(ours.render(0), ours.render(0.7))
    assert abs(xy(ours.particles(0.7 - 1e-7)["s"])[:20] - xy(ours.particles(0)["s"])[:20]).max() < 1e-3
    for part in ("intro", "outro"):
        for time in (0.3, 0.9):
            assert_alike(*(each.playing(each.animation, part).render(time) for each in (ours, reference)))


@pytest.mark.parametrize(
    ("nodes", "top", "named"),
    [
        ([system(), node("collider")], {}, "collider"),
        ([system(), node("attractor")], {}, "attractor"),
        ([system(modifiers={"trail": {}})], {}, "trail"),
        ([system(modifiers={"gravity": {"strength": "v.particle_age"}})], {}, "modifiers.gravity.strength"),
        ([system(modifiers={"rise": {}})], {"tracks": [track("s.modifiers.rise.speed", (0, 1), (1, RANGE))]}, "range"),
    ],
)
def test_a_system_that_needs_more_warns_and_uses_the_cpu(nodes, top, named):
    ours, reference = (effect(device, *nodes, **top) for device in ("gpu", "cpu"))
    (warning,) = ours.warnings
    assert warning.startswith("s: ") and named in warning and not reference.warnings
    assert np.array_equal(xy(ours.particles(1)["s"]), xy(reference.particles(1)["s"]))


def test_auto_takes_only_large_systems():
    def chosen(count, calculation):
        return is_on_gpu(effect("gpu", system(burst(count) | {"max_particles": 10**6}, calculation=calculation)))

    assert chosen(50_000, "auto") and not chosen(5000, "auto") and not chosen(50_000, "cpu")
