"""Ctrl+K."""

from app.editor.commands.registry import MENUS
from app.editor.editor import COMMANDS
from project_schema.forces import Attractor


def search(ed, text):
    ed.key("Ctrl+K")
    ed.type(text)
    return ed.ui.popups[-1].grid


def test_it_runs_an_item_of_a_submenu(ed):
    search(ed, "add attr")
    ed.key("Return")
    assert isinstance(ed.project.nodes[-1], Attractor) and not ed.ui.popups and not ed.ui.entry


def test_it_lists_every_command_of_every_menu(ed):
    names = search(ed, "").names
    for command in COMMANDS.values():
        assert command.menu not in MENUS or any(f"{command.menu} › {command.label}" in name for name in names)


def test_arrows_choose_and_the_command_acts_on_the_selection(ed):
    assert search(ed, "zoom").names[:2] == ["View › Zoom in", "View › Zoom out"]
    zoom = ed.editor.viewport.zoom
    ed.key("Down", "Return")
    assert ed.editor.viewport.zoom == zoom / 1.25
    search(ed, "duplicate")
    ed.key("Return")
    assert len(ed.project.nodes) == 2


def test_a_disabled_command_does_nothing_and_escape_closes(ed):
    search(ed, "redo")
    ed.key("Return")
    assert ed.ui.popups
    ed.key("Escape")
    assert not ed.ui.popups and not ed.ui.entry and ed.document.selection


def test_english_words_find_translated_commands(open_editor):
    ed = open_editor(language="zh")
    assert search(ed, "zoom in").names[0] == "视图 › 放大"
