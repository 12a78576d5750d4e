"""The GPU against the rasteriser."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import assets
import emberstage
from app.draw.items import DrawList, one_sprite
from app.draw.materials import Material
from app.draw.view import View
from app.gpu import texels
from app.gpu.renderer import GpuRenderer
from app.raster.renderer import Rasteriser
from app.resources.image import Image
from tests.draw.scenes import layer, scene, still_particle
from tests.gpu.agreement import assert_alike
from tests.raster.test_styles import EVERY

TEMPLATES = sorted(file.name.split(".")[0] for file in (assets.FOLDER / "templates").glob("*.ember.yaml"))
TURNED = View(61, 47, np.array([[0.9, 0.2, 30.3], [0.2, -0.9, 22.1]]))
CARD = layer("card", "builtin:card", size=[40, 50], opacity=0.7)
SPARKS = {
    "type": "particles",
    "id": "sparks",
    "emission": {"rate": 60},
    "particle": {"speed": 40, "spread": 360, "size": {"min": 0.3, "max": 20}, "spin": 90},
    "appearance": {"images": ["builtin:coin", "builtin:star"], "color": "#ffa040"},
}


def coin(**fields):
    return layer("coin", "builtin:coin", at=(5.3, -4), **{"size": [44, 30], **fields})


FEATURES = {
    **{blend: [coin(blend=blend, opacity=0.8, brightness=1.5)] for blend in ("normal", "add", "multiply", "screen")},
    "sprites and trails": [SPARKS | {"modifiers": {"trail": {}}}],
    "mask": [SPARKS, coin(mask={"node": "sparks", "invert": True})],
    "group": [{"type": "group", "id": "g", "opacity": 0.5, "children": [coin(), SPARKS]}],
    "isolated group": [{"type": "group", "id": "g", "blend": "multiply", "children": [coin()]}],
    "wave": [coin(wave={})],
    "flow": [coin(flow={"strength": 9, "phase_noise": 0.5})],
    "dissolve": [still_particle(50, dissolve={})],
    "light": [{"type": "light", "id": "l"}, coin(shading={"normal_map": "builtin:dome"})],
    "refraction": [coin(refraction={})],
    "bloom": [coin(brightness=3), {"type": "bloom", "id": "b"}],
    **{f"{style['type']} {index}": [coin(styles=[style])] for index, style in enumerate(EVERY)},
}


@pytest.mark.parametrize("nodes", FEATURES.values(), ids=FEATURES)
def test_a_feature_looks_the_same_on_both(gpu, nodes):
    frame, without = (scene(CARD, *shown).draw_list(0.5) for shown in (nodes, ()))
    reference = Rasteriser().render(frame, TURNED)
    assert abs(GpuRenderer(gpu).render(frame, TURNED).astype(int) - reference).max() <= 4
    assert abs(Rasteriser().render(without, TURNED).astype(int) - reference).max() > 20


def test_straight_alpha_screen_order_and_motion(gpu):
    effect, renderer = scene(SPARKS, background="#20406080"), GpuRenderer(gpu)
    frame, later = effect.draw_list(0.5), effect.draw_list(0.6)
    assert_alike(*(each.render(frame, straight=True, bgra=True) for each in (renderer, Rasteriser())))
    motion = Rasteriser().motion(frame, later)
    assert abs(renderer.motion(frame, later) - motion).max() < 0.05 < abs(motion).max() / 20


def test_faint_light_adds_up_and_a_speck_keeps_its_own(gpu):
    white = Image(np.full((2, 2, 4), 255, np.uint8))
    faint = one_sprite("", white, np.diag([4.0, 4.0, 0])[:2], (1, 1, 1, 0.0002), Material(blend="add"))
    speck = one_sprite("", white, np.diag([0.4, 0.4, 0])[:2], (1, 1, 1, 1), Material())
    assert GpuRenderer(gpu).render(DrawList(width=2, height=2, items=(speck,)))[..., 3].tolist() == [[10, 10]] * 2
    assert (GpuRenderer(gpu).render(DrawList(width=2, height=2, items=(faint,) * 1500))[..., 0] // 2 == 38).all()


def test_textures_that_overflow_their_buffer_and_batches_that_overflow_theirs(gpu, monkeypatch):
    frame = scene(CARD, SPARKS | {"modifiers": {"trail": {}}}, coin()).draw_list(0.5)
    expected = GpuRenderer(gpu).render(frame)
    monkeypatch.setattr(texels, "_FIRST_BYTES", 16)
    monkeypatch.setattr(texels, "_MOST_BYTES", 16)
    with gpu.working() as commands:
        monkeypatch.setattr(gpu, "texels", texels.Texels(commands))
        monkeypatch.setattr("app.gpu.batches._MOST_BYTES", 1000)
    assert np.array_equal(GpuRenderer(gpu).render(frame), expected)


@pytest.mark.slow
@pytest.mark.parametrize("name", TEMPLATES)
def test_every_template_looks_the_same_on_both(gpu, name):
    ours, reference = (emberstage.load(f"template:{name}", device=device) for device in ("gpu", "cpu"))
    for share in (0.1, 0.45, 0.8):
        time = share * reference.timeline.duration
        assert_alike(ours.image(time, "premultiplied"), reference.image(time, "premultiplied"))
    assert ours.device == gpu.name


@pytest.mark.slow
@pytest.mark.parametrize("folder", ["raster", "draw"])
def test_every_picture_of_the_feature_tests_looks_the_same_on_both(gpu, folder):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "tests.gpu.both_devices", f"tests/{folder}"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout
