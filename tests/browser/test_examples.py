"""The manual's PixiJS and Phaser examples play every frame of a sheet of several pages."""

import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import emberstage
from tests.browser.compare import BACKDROP, exported_for, shoot
from tests.manual.test_docs import ROOT, blocks

MODULES = os.environ.get("EMBERSTAGE_BROWSER_MODULES")
SMALL = {"canvas.width": 192, "canvas.height": 192, "camera.zoom": 0.2, "canvas.background": "#00000000"}


@pytest.mark.slow
@pytest.mark.skipif(not MODULES, reason="set EMBERSTAGE_BROWSER_MODULES to this folder's node_modules")
def test_the_examples_play_every_page(tmp_path):
    effect = emberstage.load("template:coins", SMALL)
    examples = zip(("pixi_example", "phaser_example"), blocks(ROOT / "docs/engines.md", "js"), strict=False)
    jobs = [
        exported_for(player, effect, tmp_path, every=1, page_size=256) | {"example": example}
        for player, example in examples
    ]
    shoot(jobs, tmp_path, Path(MODULES))
    backdrop = np.frombuffer(bytes.fromhex(BACKDROP[1:]), np.uint8)
    for job in jobs:
        assert job["pages"] >= 3 and len(job["frames"]) == 36
        for frame in job["frames"]:
            straight = effect.image(frame / job["fps"]).astype(float)
            expected = backdrop + (straight[..., :3] - backdrop) * straight[..., 3:] / 255
            shot = np.asarray(Image.open(Path(job["shots"], f"{frame}.png")).convert("RGB"))
            assert np.abs(shot - expected).max() <= 3, (job["player"], frame)
