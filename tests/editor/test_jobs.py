"""The library's jobs, each made whole from File > New in the real window, then saved and exported."""

import os
import shutil

import numpy as np
import pytest

import emberstage
from app.storage.scratch import TEMPLATES
from tests.editor.artist import Artist
from tests.editor.desktop import desktop_in, needs_desktop

pytestmark = [needs_desktop, pytest.mark.slow]
SOME = ("sword-slash", "torch", "butterflies")
OTHERS = (
    "reward-panel", "big-win", "card-reveal", "lightning-chain", "burning-title", "smoke-puff", "splash",
    "button", "galaxy",
)  # fmt: skip


@pytest.mark.parametrize("name", SOME + OTHERS if os.environ.get("EMBERSTAGE_ALL_JOBS") else SOME)
def test_a_job_can_be_made_in_the_window(name, tmp_path):
    template = emberstage.load(f"template:{name}")
    shutil.copytree(TEMPLATES / "rigs", tmp_path / "rigs")
    with desktop_in(tmp_path, native_dialogs=False, device="cpu", start_page=False) as desktop, desktop.editor():
        Artist(desktop, template.project).remake()
    made = emberstage.load(tmp_path / "job.ember.yaml")
    assert made.project == template.project
    moment = 0.4 * made.timeline.duration
    assert made.image(moment).any() and np.array_equal(made.image(moment), template.image(moment))
    assert len(list((tmp_path / "recordings" / "job").iterdir())) == sum(
        1 + len(preset.variants) for preset in template.project.exports
    )
