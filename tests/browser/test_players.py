"""Video with packed alpha, and a skeleton whose target is moved, with the manual's own code in a real browser."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import emberstage
from tests.browser.compare import HERE, compare, exported_for, packed_alpha, shoot
from tests.browser.test_examples import MODULES
from tests.manual.test_docs import ROOT, blocks
from tests.record.scenes import BLOCK, effect

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not MODULES, reason="set EMBERSTAGE_BROWSER_MODULES to this folder's node_modules"),
]


def test_packed_alpha_keeps_the_glow_that_straight_alpha_loses(tmp_path):
    glow = emberstage.load(HERE / "glow.ember.yaml")
    jobs = [job | {"frames": [2]} for job in (packed_alpha(glow, tmp_path), exported_for("pixi", glow, tmp_path))]
    shoot(jobs, tmp_path, Path(MODULES))

    def error(job):
        """Over blocks, since video keeps colour at half the resolution."""
        compare(glow, job)
        shot, stage = (
            Image.open(Path(job["shots"], name)).convert("RGB").reduce(16) for name in ("2.png", "2-stage.png")
        )
        return np.abs(np.asarray(shot, int) - stage).max()

    assert error(jobs[0]) <= 4 and error(jobs[1]) > 20


def test_the_three_lines_move_the_landing(tmp_path):
    wallet = "- {type: attractor, id: wallet, movable: true, radius: 0, delay: 0, approach: {duration: 0.4001}}"
    played = effect(BLOCK + wallet, {"wallet.transform.position": [-10, 5]})
    (lines,) = blocks(ROOT / "docs/spine.md", "js")
    job = exported_for("spine", played, tmp_path, every=1) | {"example": lines, "target": [20, -12]}
    shoot([job], tmp_path, Path(MODULES))
    for frame, centre in ((0, (32, 24)), (4, (52, 36))):
        rows, columns = np.nonzero(np.asarray(Image.open(Path(job["shots"], f"{frame}.png")))[..., 0] > 200)
        assert (columns.mean() + 0.5, rows.mean() + 0.5) == pytest.approx(centre, abs=1)
