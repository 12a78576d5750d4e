"""The template gallery."""

import threading
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

from app.editor.gallery import dialog, library
from app.editor.gallery.thumbnails import POSTERS
from app.editor.i18n import translations
from app.effect.loading import open_project, template_names
from project_schema.codec.tree import nodes_by_id


def gallery(ed):
    ed.key("Ctrl+T")
    found = ed.editor.ui.popups[-1]
    assert isinstance(found, dialog.Gallery)
    return found


@pytest.mark.slow
def test_thumbnails_move_and_stop_when_it_closes(ed):
    shown = gallery(ed).thumbnails
    ed.until(lambda: shown.shown and set(shown.pictures) == set(shown.shown))
    assert len(shown.shown) < len(template_names())
    first = shown.pictures["fire"].tobytes()
    ed.until(lambda: shown.pictures["fire"].tobytes() != first)
    ed.key("Escape")
    shown.thread.join(30)
    assert not shown.thread.is_alive()


def test_closing_it_stops_the_first_round_of_thumbnails(ed, monkeypatch):
    begun, closed = threading.Event(), threading.Event()

    def slow_picture(*_):
        begun.set()
        closed.wait()
        return np.zeros((1, 1, 4), np.uint8)

    monkeypatch.setattr("app.editor.gallery.thumbnails.thumbnail", slow_picture)
    shown = gallery(ed).thumbnails
    ed.until(begun.is_set)
    ed.key("Escape")
    closed.set()
    shown.thread.join()
    assert len(shown.pictures) == 1


def test_a_template_opens_as_a_new_project(ed):
    gallery(ed)
    ed.click("category:Nature", "template:fire")
    ed.key("Right", "Return")
    assert (ed.project, ed.editor.document.path) == (open_project("template:fireworks").project, None)


def test_a_template_is_added_as_a_group_that_keeps_its_forces_to_itself(ed):
    before = ed.project
    for _ in range(2):
        gallery(ed)
        ed.click("category:Magic", "template:portal", "button:Add to scene")
    nodes = nodes_by_id(ed.project)
    pulls = [node.affects for node in nodes.values() if node.name.startswith("Pull")]
    assert len(pulls) == 2 and pulls[0] != pulls[1] and all(nodes[name].name.startswith("Embers") for (name,) in pulls)
    ed.key("Ctrl+Z", "Ctrl+Z")
    assert ed.project == before


def test_a_templates_system_is_applied_to_the_selected_one(ed):
    ed.editor.document.set("ParticleSystem1.transform.position", [7, 8])
    gallery(ed)
    ed.click("template:card-glow")
    ed.menu("gallery:system", "Comets")
    ed.click("button:Apply to selected")
    (system,), comets = ed.project.nodes, nodes_by_id(open_project("template:card-glow").project)["comets"]
    assert (system.id, system.transform.position, system.appearance) == ("ParticleSystem1", (7, 8), comets.appearance)
    assert system.modifiers.trail == comets.modifiers.trail and system.modifiers.follow_path.path is None


def test_every_templates_title_is_translated():
    for project in (open_project(f"template:{name}").project for name in template_names()):
        assert {project.name, *(setting.name for setting in project.editor.settings)} <= set(translations("zh"))
        assert project.editor.category in library.CATEGORIES


def test_a_search_looks_in_every_category(ed):
    shown = gallery(ed)
    ed.click("category:Nature")
    assert "snow" in shown.grid.names and "coins" not in shown.grid.names
    ed.enter("gallery:search", "WALLET spine")
    assert shown.grid.names == ["coins"] and shown.chosen == "coins"
    ed.enter("gallery:search", "no such thing")
    assert [answer.label for answer in shown.buttons()] == ["Cancel"]


def test_an_effect_that_is_kept_comes_back_with_its_picture(ed, tmp_path):
    folder, picture = tmp_path / "mine", tmp_path / "dot.png"
    ed.editor.settings.effects_folder = str(folder)
    Image.new("RGBA", (4, 4), "red").save(picture)
    ed.editor.document.set("ParticleSystem1.appearance.images", [str(picture)])
    ed.editor.run("file.keep")
    ed.type("Sparks v1.2")
    ed.click("button:OK")
    picture.unlink()
    (folder / "broken.ember.yaml").write_text("nodes: [", encoding="utf-8")
    shown = gallery(ed)
    ed.click("category:My effects")
    assert [shown.library.title(name) for name in shown.grid.names] == ["broken", "Sparks v1.2"]
    ed.until(lambda: shown.library.problems)
    assert list(shown.library.problems) == [str(folder / "broken.ember.yaml")]
    ed.click(f"template:{folder / 'Sparks v1.2.ember.zip'}", "button:Add to scene")
    (added,) = ed.project.nodes[1].children
    assert Image.open(added.appearance.images[0]).getpixel((0, 0)) == (255, 0, 0, 255)


def test_a_template_brings_its_animations_and_settings_to_the_scene(ed):
    gallery(ed)
    ed.click("category:Rewards", "template:reward-panel", "button:Add to scene")
    stored, template = ed.editor.document.stored, open_project("template:reward-panel").project
    assert [each.tracks for each in stored.animations] == [each.tracks for each in template.animations]
    assert stored.animations[0].into == stored.timeline.name and stored.editor.settings == template.editor.settings


def test_templates_show_still_pictures_while_the_compiler_works(ed, monkeypatch):
    monkeypatch.setattr("app.editor.gallery.dialog.Gallery._must_wait", lambda _: True)
    ed.editor.warming = SimpleNamespace(running=True)
    ed.editor.run("file.start")
    ed.redraw()
    ed.redraw()
    assert ed.find("gallery:preparing") and not ed.ui.popups[-1].thumbnails.pictures
    assert max(ed.surface.get_at(ed.at("template:button") - (28, 12))[:3]) > 150
    assert {file.stem for file in POSTERS.iterdir()} == set(template_names())
