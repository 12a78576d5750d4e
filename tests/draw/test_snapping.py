"""Pixel art keeps hard edges."""

import numpy as np
import pytest

import emberstage
from app.draw.view import View
from tests.draw.scenes import scene
from tests.shared import FAULTS

ART = FAULTS / "pixel-art.ember.yaml"
SNAP = {"p.appearance.snap": True}


def test_a_project_that_does_not_ask_keeps_its_soft_edges():
    assert set(np.unique(emberstage.load(ART).image(1 / 30)[..., 3])) == {0, 85, 170, 255}


@pytest.mark.parametrize("side", [64, 63])
@pytest.mark.parametrize("size", [16, 15.6, 5])
def test_a_moving_square_fills_whole_pixels_and_keeps_its_size(side, size):
    effect = emberstage.load(ART, SNAP | {"canvas.width": side, "canvas.height": side, "p.particle.size": size})
    for frame in range(30):
        alpha = effect.image(frame / 30)[..., 3]
        columns = np.flatnonzero(alpha.any(axis=0))
        assert set(np.unique(alpha)) == {0, 255} and np.count_nonzero(alpha) == round(size) ** 2
        assert abs(columns.mean() + 0.5 - (side / 2 + frame / 3)) <= 0.5 + 1e-9


def test_an_enlarged_export_is_the_same_pixels_enlarged():
    effect = emberstage.load(ART, SNAP)
    assert np.array_equal(effect.render(0.13, View.of_canvas(64, 64, 3)), effect.render(0.13).repeat(3, 0).repeat(3, 1))


@pytest.mark.parametrize("more", [{"transform": {"rotation": 30}}, {"wave": {"amplitude": 3, "shading": 0}}])
def test_turned_and_waving_layers_have_hard_edges_too(more):
    layer = {"type": "image", "id": "a", "image": "dot.png", "size": [20, 20], "filter": "nearest", "snap": True}
    alpha = scene(layer | more, folder=FAULTS).image(0.3)[..., 3]
    assert set(np.unique(alpha)) == {0, 255} and np.count_nonzero(alpha) == pytest.approx(400, abs=12)
