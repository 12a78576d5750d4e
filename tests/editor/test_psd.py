"""Importing a PSD, atlas regions and drawn nodes, in the editor."""

import shutil

import pygame
import pytest
from pygame.event import Event

from project_schema.drawn import Lightning, PathForm, ShapeLayer
from project_schema.layers import ImageLayer
from tests.importers.test_psd import FILES
from tests.resources.test_regions import pack


def drop(ed, file):
    ed.send(Event(pygame.DROPFILE, file=str(file)))
    ed.until(lambda: not ed.editor.tasks)


def test_a_dropped_psd_is_imported_and_then_updated_in_one_undo_step_each(ed, tmp_path):
    ed.load()
    drop(ed, shutil.copy(FILES / "panel.psd", tmp_path / "panel.psd"))
    assert ed.document.selection == ("panel",) and ed.get("canvas.width") == 120 and ed.steps == 1
    first = ed.project
    ed.ui.close_popups()
    drop(ed, shutil.copy(FILES / "repainted.psd", tmp_path / "panel.psd"))
    assert len(ed.project.nodes) == 1 and ed.get("Gem.name") == "Jewel" and ed.steps == 2
    ed.ui.close_popups()
    ed.key("Ctrl+Z")
    assert ed.project == first


def test_a_damaged_psd_leaves_the_project_alone(ed, tmp_path):
    (tmp_path / "bad.psd").write_bytes((FILES / "panel.psd").read_bytes()[:900])
    before = ed.project
    drop(ed, tmp_path / "bad.psd")
    assert ed.project == before and ed.ui.popups


def test_the_image_picker_lists_an_atlas_s_regions(ed, tmp_path):
    pack(tmp_path)
    atlas = (tmp_path / "ui.atlas").as_posix()
    ed.load(ImageLayer(id="gem", image=atlas))
    ed.select("gem")
    ed.click("gem.image")
    assert f"{atlas}#icons/gem" in ed.ui.popups[-1].choices


def test_handles_set_a_stars_waist_a_paths_point_and_a_bolts_end(ed):
    for node, path in (
        (ShapeLayer(id="it"), "form.inner"),
        (ShapeLayer(id="it", form=PathForm()), "form.points.1"),
        (Lightning(id="it"), "end"),
    ):
        ed.load(node)
        ed.select("it")
        ed.drag(f"handle:{path}", ed.scene(47, 64.7))
        value = ed.get(f"it.{path}")
        assert getattr(value, "position", value) == pytest.approx(0.8 if path == "form.inner" else (47, 64.7), rel=0.06)


def test_a_psd_takes_the_place_of_a_new_effect_unless_that_has_been_edited(ed):
    ed.key("Ctrl+N")
    drop(ed, FILES / "panel.psd")
    assert [node.id for node in ed.project.nodes] == ["panel"] and ed.get("canvas.width") == 120
    ed.ui.close_popups()
    ed.key("Ctrl+Z")
    ed.document.set("ParticleSystem1.emission.rate", 5.0)
    drop(ed, FILES / "panel.psd")
    assert [node.id for node in ed.project.nodes] == ["ParticleSystem1", "panel"] and ed.get("canvas.width") == 512
