"""Every template draws the frames that are stored for it.

After a template is changed on purpose, delete its picture and run: python -m tests.templates.test_reference_frames
"""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image, features

import emberstage
from app.draw.view import View
from app.effect.loading import template_names
from project_schema.layers import TextLayer

FRAMES = Path(__file__).parent / "frames"
SHARES = (0.15, 0.4, 0.7)
WIDTH = 192


def strip(name):
    """Three moments side by side, small and premultiplied."""
    effect = emberstage.load(f"template:{name}")
    canvas, duration = effect.project.canvas, effect.project.timeline.duration
    view = View.of_canvas(canvas.width, canvas.height, WIDTH / max(canvas.width, canvas.height))
    return np.hstack([effect.render(round(duration * share, 2), view) for share in SHARES])


@pytest.mark.parametrize("name", template_names())
def test_a_template_draws_its_reference_frames(name):
    nodes = emberstage.load(f"template:{name}").scene.nodes.values()
    if not features.check("raqm") and any(isinstance(node, TextLayer) for node in nodes):
        pytest.skip("without the system's FriBiDi, Pillow kerns text differently")
    expected = np.asarray(Image.open(FRAMES / f"{name}.png")).astype(int)
    assert expected.max() > 50
    error = np.abs(strip(name) - expected)
    # A fluid's eddies magnify the last bit of a sine, which differs between processors and versions of numpy.
    has_fluid = emberstage.load(f"template:{name}").fluids.played
    assert error.mean() < 0.05 * expected.mean() if has_fluid else error.max() <= 1


if __name__ == "__main__":
    for template in template_names():
        if not (FRAMES / f"{template}.png").exists():
            Image.fromarray(strip(template)).save(FRAMES / f"{template}.png", optimize=True)
