"""What making the library's jobs needs beyond plain fields: ids, times between frames, and copied values."""

import pygame
import pytest

import emberstage
from app.editor.model.ids import with_id_changed
from app.effect.loading import open_project, template_names
from project_schema.codec.decode import set_all
from project_schema.codec.encode import to_plain
from project_schema.codec.tree import nodes_by_id
from project_schema.layers import ImageLayer

SYSTEM = "ParticleSystem1"


def opened(ed, name, *selection):
    template = open_project(f"template:{name}")
    ed.document.load(template.project, folder=template.folder)
    ed.select(*selection)
    return template.project


def row_menu(ed, key, label):
    ed.menu(ed.rect(key).move(12, 8).topleft, label, button=3)


@pytest.mark.parametrize("name", template_names())
def test_new_ids_leave_nothing_that_names_an_old_one(name):
    project = changed = open_project(f"template:{name}").project
    for old in nodes_by_id(project):
        changed = with_id_changed(changed, old, f"new {old}")
    changed = set_all(changed, {})
    paths = [path for setting in changed.editor.settings for path in setting.fields]
    paths += [track.target for each in (changed, *changed.animations) for track in each.tracks]
    paths += [text for export in changed.exports for variant in export.variants for text in variant.set]
    assert {path.partition(".")[0] for path in paths if "." in path}.isdisjoint(nodes_by_id(project))
    for old in nodes_by_id(project):
        changed = with_id_changed(changed, f"new {old}", old)
    assert to_plain(changed) == to_plain(project)


def test_an_id_is_changed_in_the_tree_in_one_undo_step(ed):
    before = opened(ed, "sword-slash", "knight")
    for typed in ("trail", "a.b", "camera"):
        ed.key("Shift+F2")
        ed.type(typed)
        ed.key("Return")
        assert ed.ui.entry.error and ed.document.stored is before
        ed.key("Escape")
    ed.key("Shift+F2")
    ed.type("hero")
    ed.key("Return")
    project = ed.document.stored
    assert ed.document.selection == ("hero",)
    assert (ed.get("trail.follow.node"), project.tracks[0].restart_on.node, project.exports[0].into) == ("hero",) * 3
    ed.key("Ctrl+Z")
    assert ed.document.stored is before and ed.document.selection == ("knight",)


def test_a_key_can_be_set_between_frames(ed):
    ed.load(ImageLayer(id="a"))
    ed.select("a")
    ed.enter("timeline:time", "0.55")
    ed.click("a.opacity:key")
    ed.key("End")
    ed.double("key:a.opacity:0")
    ed.key("Escape")
    ed.enter("a.opacity", "0.5")
    assert [(key.at, key.value) for key in ed.project.tracks[0].keys] == [(0.55, 0.5)]


def test_a_value_is_copied_to_another_field_of_its_kind(ed):
    opened(ed, "big-win", "coins")
    ed.search("over life")
    row_menu(ed, "coins.appearance.size_over_life:row", "Copy value")
    row_menu(ed, "coins.appearance.opacity_over_life:row", "Paste value")
    assert ed.get("coins.appearance.opacity_over_life") == ed.get("coins.appearance.size_over_life")
    before = ed.project
    row_menu(ed, "coins.appearance.color_over_life:row", "Paste value")
    assert ed.project is before and ed.editor.notice[1]
    ed.select("word")
    row_menu(ed, "text.styles:header", "Copy value")
    ed.select("halo")
    assert ed.shell.inspector.scroll.offset == 0
    row_menu(ed, "image.styles:header", "Paste value")
    assert ed.get("halo.styles") == ed.get("word.styles") and "outline" in pygame.scrap.get_text()


def test_a_picture_is_found_by_its_name(ed):
    ed.search("images")
    for typed, found in (("Ring", "ring"), ("shock", "shockwave")):
        ed.click(f"{SYSTEM}.appearance.images.0")
        ed.enter("asset:search", typed)
        assert ed.get(f"{SYSTEM}.appearance.images") == (f"builtin:{found}",) and not ed.ui.popups


def test_a_variant_starts_from_a_setting_and_each_export_can_be_seen(ed, tmp_path):
    (tmp_path / "fx.ember.yaml").write_text(
        "schema_version: 4\ncanvas: {width: 16, height: 16}\ntimeline: {duration: 0.1}\n"
        "nodes: [{type: image, id: a, image: 'builtin:square', size: [20, 20], color: '#ff0000'}]\n"
        "editor: {settings: [{name: Tint, fields: [a.color]}]}\n"
    )
    ed.document.load(emberstage.load("fx.ember.yaml").project, name="fx")
    ed.key("Ctrl+R")
    ed.click("variants:add")
    ed.menu("variants.0.set:add", "Tint")
    assert ed.ui.popups[-1].draft.struct.variants[0].set == ("Tint=#ff0000",)
    ed.enter("variants.0.set.0", "Tint=#0000ff")
    ed.click("export:save", "button:Export")
    ed.until(lambda: ed.editor.beside)
    assert ed.editor.beside.shown()[1].get_at((8, 8)) == (255, 0, 0, 255)
    ed.menu("result:export", "export_variant")
    ed.until(lambda: not ed.editor.tasks)
    assert ed.editor.beside.shown()[1].get_at((8, 8)) == (0, 0, 255, 255)
    assert (tmp_path / "recordings" / "fx" / "export_variant").is_dir()


def test_a_move_inside_one_row_of_the_inspector_repaints_nothing(ed):
    ed.enter(f"{SYSTEM}.transform.rotation", "5")
    row = ed.rect(f"{SYSTEM}.transform.rotation:row")
    ed.move((row.x + 40, row.centery + row.h))
    ed.move((row.x + 40, row.centery))
    ed.send()
    assert ed.find(f"{SYSTEM}.transform.rotation:reset")
    assert not ed.send(pygame.Event(pygame.MOUSEMOTION, pos=(row.x + 30, row.centery + 2)))
    ed.move((row.x + 30, row.centery + row.h))
    assert not ed.find(f"{SYSTEM}.transform.rotation:reset")


@pytest.mark.parametrize(("size", "rows"), [((1280, 720), 7), ((1920, 1080), 12)])
def test_the_timeline_has_room_for_rows_below_its_animations(open_editor, size, rows):
    ed = open_editor(size)
    opened(ed, "reward-panel")
    shown = [region for region in ed.shell.timeline.regions if region.key.startswith("row:")]
    assert sum(region.visible == region.rect and region.rect.w > 100 for region in shown) >= rows
    assert ed.rect("animation:out").right <= ed.rect("animation.add").x < ed.rect("timeline:duration").x


def test_a_retimed_nodes_bar_runs_to_the_end(ed):
    ed.load(ImageLayer(id="a"))
    ed.document.set("a.time.speed", 2)
    ed.select("a")
    assert ed.rect("time:a").right == pytest.approx(ed.moment(2).x)
    assert ed.rect("time:a:end").right == pytest.approx(ed.moment(1).x, abs=3)


def test_typing_the_number_that_is_shown_makes_it_exact(ed):
    ed.load(ImageLayer(id="a", opacity=0.5 + 1e-9))
    ed.select("a")
    ed.click("a.opacity")
    ed.key("Return")
    assert ed.get("a.opacity") > 0.5
    ed.enter("a.opacity", "0.5")
    assert ed.get("a.opacity") == 0.5


def test_the_export_dialog_first_opens_on_a_projects_own_preset(ed):
    for name in ("shine", "torch"):
        preset = opened(ed, name).exports[0]
        ed.key("Ctrl+R")
        assert ed.ui.popups[-1].draft.struct == preset
        ed.enter("scale", "0.25")
        ed.key("Escape", "Ctrl+R")
        assert ed.ui.popups[-1].draft.struct.scale == 0.25
        ed.key("Escape")


def test_at_200_percent_a_row_is_selected_by_its_middle_and_the_timeline_has_rows(open_editor):
    ed = open_editor(scale=2.0)
    opened(ed, "reward-panel")
    ed.move("tree:halo")
    ed.click("tree:halo")
    assert ed.document.selection == ("halo",) and not ed.document.solo
    assert ed.shell.timeline.scroll.view.h >= 3 * 22
