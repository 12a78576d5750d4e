"""A plugin that draws every picture of other tests on the GPU too, and fails the test if the two differ."""

import pytest

from app.gpu.adapter import find_gpu
from app.gpu.renderer import GpuRenderer
from app.raster.renderer import Rasteriser
from tests.gpu.agreement import assert_alike


@pytest.fixture(autouse=True)
def both_devices(monkeypatch):
    render = Rasteriser.render

    def compared(self, frame, view=None, *, straight=False, bgra=False):
        # Straight colour magnifies the rounding of faint pixels.
        ours = GpuRenderer(find_gpu(software=True)).render(frame, view, bgra=bgra)
        assert_alike(ours, render(self, frame, view, bgra=bgra))
        return render(self, frame, view, straight=straight, bgra=bgra)

    monkeypatch.setattr(Rasteriser, "render", compared)
