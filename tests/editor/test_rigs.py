"""A rig in the editor, from the drop to the export."""

import json
import os

import pygame
import pytest

from app.editor.i18n import tr_word
from tests.skeleton.rigs import save_rig, windmill


@pytest.fixture
def rigged(ed, tmp_path):
    document = windmill()
    document["bones"][1]["length"] = document["bones"][2]["x"] = 200
    file = save_rig(tmp_path, document)
    ed.send(*(pygame.Event(pygame.DROPFILE, file=str(each)) for each in (file, file.with_suffix(".atlas"))))
    return ed


def test_a_dropped_rig_lists_its_names_and_events(rigged):
    ed = rigged
    assert list(ed.document.scene.nodes) == ["ParticleSystem1", "Skeleton1"]
    assert (ed.get("Skeleton1.animation"), ed.get("Skeleton1.skin")) == ("turn", "cold")
    ed.click("tick:Skeleton1:event:hit:1")
    assert ed.document.time == pytest.approx(1.25, abs=1 / 30)
    ed.menu("Skeleton1.animation", "rest")
    ed.menu("Skeleton1.skin", "Not set")
    assert (ed.get("Skeleton1.animation"), ed.get("Skeleton1.skin")) == ("rest", None)


def test_a_click_pins_the_selection_to_a_bone(rigged, tmp_path):
    ed = rigged
    ed.document.select(["ParticleSystem1"])
    ed.document.seek(0.5)
    ed.editor.run("tool.bone")
    ed.click(ed.scene(*ed.document.scene.matrix("Skeleton1", 0)[:, 2] + 100 * 0.5**0.5))
    assert ed.get("ParticleSystem1.follow.bone") == "arm" and ed.editor.tool == "move"
    assert ed.get("ParticleSystem1.transform.position") == pytest.approx((100, 0), abs=3)
    ed.search("In front of slot")
    ed.menu("ParticleSystem1.follow.slot", "body")
    assert ed.get("ParticleSystem1.follow.slot") == "body"
    document = json.loads((tmp_path / "mill.json").read_text())
    document["bones"][1]["y"] = 500
    before = ed.document.scene.matrix("ParticleSystem1", 0)[1, 2]
    os.utime(save_rig(tmp_path, document), (1, 1))
    ed.editor.resources.refresh()
    assert ed.document.scene.matrix("ParticleSystem1", 0)[1, 2] == pytest.approx(before + 500)


def test_a_rig_that_cannot_be_played_says_why(ed, tmp_path):
    file = save_rig(tmp_path, windmill("3.6.53"))
    ed.send(pygame.Event(pygame.DROPFILE, file=str(file)))
    assert "Spine 3.6.53" in ed.editor.notice[0] and "Skeleton1" not in ed.document.scene.nodes


def test_the_dialog_exports_into_the_rig_and_plays_the_result(rigged, tmp_path):
    ed = rigged
    ed.document.set_many({"ParticleSystem1.emission.rate": 2, "timeline.duration": 1})
    ed.key("Ctrl+R")
    ed.menu("format", tr_word("spine"))
    ed.menu("into", "mill")
    ed.enter("export:out", str(tmp_path / "out"))
    ed.key("Return")
    ed.until(lambda: not ed.editor.tasks)
    assert len(json.loads((tmp_path / "out/mill.json").read_text())["bones"]) > 3
    assert pygame.surfarray.array_blue(ed.editor.beside.shown()[1]).max() == 255
