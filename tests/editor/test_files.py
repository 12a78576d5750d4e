"""Saving, opening, reloading, dropping and preferences."""

import pygame
import pytest
from pygame import Event

from app.editor.dialogs import files
from app.editor.settings import Settings, config_folder, load_settings, save_settings
from app.effect.loading import open_project


@pytest.fixture
def saved(ed, tmp_path):
    ed.key("Ctrl+S")
    ed.type("fx")
    ed.key("Return")
    return tmp_path / "fx.ember.yaml"


def test_the_title_follows_saving_editing_and_undoing(ed, saved):
    assert open_project(saved).project == ed.project and ed.shell.title == "fx.ember.yaml - Emberstage"
    ed.key("Right")
    assert ed.shell.title == "*fx.ember.yaml - Emberstage"
    ed.key("Ctrl+Z")
    assert not ed.document.dirty


def test_work_is_not_lost_without_a_prompt(ed, saved):
    ed.key("Right")
    edited = ed.project
    ed.send(Event(pygame.WINDOWCLOSE), Event(pygame.QUIT))
    ed.click("button:Cancel")
    assert ed.editor.running and not ed.ui.popups
    ed.key("Ctrl+N")
    ed.click("button:Save")
    assert ed.document.path is None
    ed.menu("bar:File", "Open recent", f"fx.ember.yaml  ·  {saved.parent.name}")
    assert ed.project == edited


def test_a_bad_file_is_explained_and_changes_nothing(ed, tmp_path):
    before, bad = ed.project, tmp_path / "bad.ember.yaml"
    bad.write_text("schema_version: 3\nseed: <img src=a>\n")
    ed.send(Event(pygame.DROPFILE, file=str(bad)))
    assert "seed" in ed.ui.popups[0].text and ed.project is before


def test_a_change_on_disk_is_loaded_or_asked_about(ed, saved):
    text = saved.read_text()
    saved.write_text(text + "seed: 5\n")
    ed.wait(0.5)
    assert ed.project.seed == 5 and not ed.document.dirty
    ed.key("Right")
    saved.write_text(text + "seed: 66\n")
    ed.wait(0.5)
    ed.click("button:Cancel")
    ed.key("Ctrl+S")
    assert ed.project.seed == 5 and open_project(saved).project.seed == 66
    ed.click("button:Replace")
    assert open_project(saved).project == ed.project


def test_a_dropped_image_is_used_and_follows_its_file(ed, saved):
    def paint(color, side):
        image = pygame.Surface((side, side))
        image.fill(color)
        pygame.image.save(image, saved.with_name("a.png"))

    def shown():
        return tuple(ed.editor.worker.frame.picture.get_at(ed.scene(0, 0) - ed.editor.viewport.rect.topleft))[:3]

    paint("red", 64)
    ed.select()
    ed.send(Event(pygame.DROPFILE, file=str(saved.with_name("a.png"))))
    assert ed.get("ImageLayer1.image") == "a.png"
    ed.editor.worker.start()
    ed.picture()
    assert shown() == (255, 0, 0)
    paint("blue", 65)
    ed.until(lambda: shown() == (0, 0, 255))


def test_the_system_dialog_is_used_and_ours_stands_in_for_it(open_editor, monkeypatch, tmp_path):
    def missing(*_):
        raise ImportError("no toolkit")

    ed = open_editor(native_dialogs=True)
    monkeypatch.setattr(files.native_file_dialog, "save_file", lambda *_: str(tmp_path / "native.ember.json"))
    monkeypatch.setattr(files.native_file_dialog, "open_file", missing)
    ed.key("Ctrl+S", "Ctrl+O")
    assert ed.find("file:entry:native.ember.json")


def test_panel_sizes_and_language_are_remembered(ed):
    ed.drag("split:inspector_width", by=(-50, 0))
    ed.menu("bar:View", "Language", "简体中文")
    save_settings(ed.editor.settings)
    assert ed.shell.inspector.rect.w == load_settings().inspector_width == 380 and load_settings().language == "zh"
    (config_folder() / "settings.json").write_text('{"scale": 90}')
    assert load_settings() == Settings()


@pytest.mark.parametrize(("size", "scale"), [((1280, 720), 1.0), ((1280, 720), 2.0), ((1920, 1080), 1.5)])
@pytest.mark.parametrize("language", ["en", "zh"])
def test_nothing_is_cut_off_sideways_at_any_scale(open_editor, size, scale, language):
    ed = open_editor(size, scale=scale, language=language)
    ed.search("e")
    assert ed.ui.scale == scale
    for panel in (ed.shell.menu_bar, ed.shell.tree, ed.shell.inspector, ed.shell.status):
        for spot in panel.spots:
            assert panel.rect.x <= spot.rect.x and spot.rect.right <= panel.rect.right + 0.01 and spot.rect.w > 5, (
                spot.key
            )
    ed.enter("ParticleSystem1.transform.position.x", "12")
    assert ed.get("ParticleSystem1.transform.position") == (12, 0)


def test_the_window_closes_over_a_dialog_and_still_asks_about_unsaved_work(ed):
    ed.key("Right", "F1")
    ed.send(Event(pygame.WINDOWCLOSE), Event(pygame.QUIT))
    assert ed.editor.running and [popup.title for popup in ed.ui.popups] == ["Save changes?"]
    ed.key("Escape", "Ctrl+Z", "F1")
    ed.send(Event(pygame.QUIT))
    assert not ed.editor.running
