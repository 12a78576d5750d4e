"""An effect's exposed settings."""

import pytest

import emberstage
from app.effect.loading import open_project, template_names
from project_schema.codec.paths import value_at
from project_schema.codec.settings import live_fields
from project_schema.workspace import Setting

COLOR = "ParticleSystem1.appearance.color"


def expose(ed, path, choice):
    ed.search("colour")
    ed.menu(ed.rect(f"{path}:row").move(8, 8).topleft, "Show in effect settings", choice, button=3)


def test_fields_join_a_setting_and_follow_it_in_one_undo_step(ed):
    document = ed.editor.document
    expose(ed, COLOR, "New setting")
    ed.editor.run("edit.duplicate")
    (copy,) = document.selection
    expose(ed, f"{copy}.appearance.color", "Colour")
    assert ed.project.editor.settings == (Setting(name="Colour", fields=(COLOR, f"{copy}.appearance.color")),)
    before = ed.project
    ed.enter("setting:0", "#ff8800")
    assert [node.appearance.color for node in ed.project.nodes] == ["#ff8800"] * 2
    ed.key("Ctrl+Z")
    assert ed.project == before
    for left in ((Setting(name="Colour", fields=(COLOR,)),), ()):
        document.select([ed.project.nodes[-1].id])
        ed.editor.run("edit.delete")
        assert ed.project.editor.settings == left


def test_a_settings_name_is_a_path_for_overrides():
    project = emberstage.load("template:card-glow", overrides={"colour": "#102030"}).project
    assert {value_at(project, f"{node}.appearance.color") for node in ("aura", "comets")} == {"#102030"}
    gone = {"editor.settings.0.fields": ["nothing.here"], "Colour": "#102030"}
    with pytest.raises(emberstage.EmberstageError, match="none of this setting's fields exists"):
        emberstage.load("template:card-glow", overrides=gone)


@pytest.mark.parametrize("name", template_names())
def test_every_template_has_settings_whose_fields_exist_and_agree(name):
    project = open_project(f"template:{name}").project
    keyed = {track.target for each in (project, *project.animations) for track in each.tracks}
    assert 2 <= len(project.editor.settings) <= 7
    for setting in project.editor.settings:
        assert tuple(live_fields(project, setting)) == setting.fields and keyed.isdisjoint(setting.fields)
        assert len({value_at(project, path) for path in setting.fields}) == 1, setting
