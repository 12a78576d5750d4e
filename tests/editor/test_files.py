"""Saving, opening, reloading, dropping and preferences."""

import pygame
import pytest
from pygame import Event

from app.editor.dialogs import files
from app.editor.settings import Settings, config_folder, load_settings, save_settings
from app.effect.loading import open_project
from app.storage.save import save_project
from project_schema.project import Project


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
    def missing(*_, **__):
        raise ImportError("no toolkit")

    ed = open_editor(native_dialogs=True)
    monkeypatch.setattr("native_file_dialog.save_file", lambda *_, **__: str(tmp_path / "native.ember.json"))
    monkeypatch.setattr("native_file_dialog.open_file", missing)
    ed.key("Ctrl+S", "Ctrl+O")
    assert ed.find("file:entry:native.ember.json")


def test_panel_sizes_and_language_are_remembered(ed):
    ed.drag("split:inspector_width", by=(-50, 0))
    ed.menu("bar:View", "Language", "简体中文")
    save_settings(ed.editor.settings)
    assert ed.shell.inspector.bounds.w == load_settings().inspector_width == 380 and load_settings().language == "zh"
    (config_folder() / "settings.json").write_text('{"scale": 90}')
    assert load_settings() == Settings()


@pytest.mark.parametrize(("size", "scale"), [((1280, 720), 1.0), ((1280, 720), 2.0), ((1920, 1080), 1.5)])
@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.slow
def test_nothing_is_cut_off_sideways_at_any_scale(open_editor, size, scale, language):
    ed = open_editor(size, scale=scale, language=language)
    ed.search("e")
    assert ed.ui.scale == scale
    for panel in (ed.shell.menu_bar, ed.shell.tree, ed.shell.inspector, ed.shell.status):
        for region in panel.regions:
            assert (
                panel.bounds.x <= region.rect.x and region.rect.right <= panel.bounds.right + 0.01 and region.rect.w > 5
            ), region.key
    ed.enter("ParticleSystem1.transform.position.x", "12")
    assert ed.get("ParticleSystem1.transform.position") == (12, 0)


def test_the_window_closes_over_a_dialog_and_still_asks_about_unsaved_work(ed):
    ed.key("Right", "F1")
    ed.send(Event(pygame.WINDOWCLOSE), Event(pygame.QUIT))
    assert ed.editor.running and [popup.title for popup in ed.ui.popups] == ["Save changes?"]
    ed.key("Escape", "Ctrl+Z", "F1")
    ed.send(Event(pygame.QUIT))
    assert not ed.editor.running


@pytest.fixture
def other(tmp_path):
    file = tmp_path / "other.ember.yaml"
    save_project(Project(seed=99), file)
    return file


@pytest.mark.parametrize("held", [True, False])
@pytest.mark.parametrize("name", ["other", "other.ember.yaml"])
def test_a_held_or_repeated_enter_replaces_nothing(ed, other, name, held):
    ed.key("Ctrl+Shift+S")
    ed.type(name)
    down, up = (Event(kind, key=pygame.K_RETURN, mod=0) for kind in (pygame.KEYDOWN, pygame.KEYUP))
    for _ in range(9):
        ed.send(down) if held else ed.send(down, up)
    assert open_project(other).project.seed == 99
    assert not held or ed.ui.popups[-1].title == "Replace"


@pytest.mark.parametrize("system", [True, False])
def test_what_save_as_replaces_is_kept(open_editor, other, monkeypatch, system):
    ed, before = open_editor(native_dialogs=system), other.read_bytes()
    monkeypatch.setattr("native_file_dialog.save_file", lambda *_, **__: str(other))
    ed.key("Ctrl+Shift+S")
    if not system:
        ed.type(other.name)
        ed.key("Return")
        ed.click("button:Replace")
    ed.document.set("seed", 1)
    ed.key("Ctrl+S")
    assert open_project(other).project == ed.project
    assert [file.read_bytes() for file in other.parent.glob("*.bak")] == [before]


def test_enter_does_not_overwrite_another_programs_change_and_replacing_keeps_it(ed, saved):
    ed.document.set("seed", 1)
    save_project(Project(seed=77), saved)
    theirs = saved.read_bytes()
    ed.key("Ctrl+S", "Return")
    assert saved.read_bytes() == theirs
    ed.key("Ctrl+S")
    ed.click("button:Replace")
    assert saved.with_name(saved.name + ".bak").read_bytes() == theirs


def test_input_during_a_system_dialog_is_dropped(open_editor, monkeypatch):
    ed, opened = open_editor(native_dialogs=True), []
    delete = Event(pygame.KEYDOWN, key=pygame.K_DELETE, mod=0)
    monkeypatch.setattr(files, "_ask_system", lambda *_: opened.append(pygame.event.post(delete)))
    ed.send(*ed.stroke("Ctrl+O"), *ed.stroke("Ctrl+O"), delete)
    ed.send(*pygame.event.get())
    assert opened == [True] and ed.project.nodes
    ed.key("Delete")
    assert not ed.project.nodes


def test_macos_gets_its_own_dialog_or_ours_but_never_tk(open_editor, monkeypatch):
    ed, asked = open_editor(native_dialogs=True), []

    def without_pyobjc(backend):
        asked.append(backend)
        raise ImportError("AppKit")

    monkeypatch.setattr("app.editor.kit.keyboard.MACOS", True)
    monkeypatch.setattr("native_file_dialog.resolve_backend", without_pyobjc)
    ed.key("Ctrl+O")
    assert asked == ["pyobjc"] and ed.find("file:name")
