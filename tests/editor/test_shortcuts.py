"""Shortcuts on each system, and which selection a command acts on."""

import pygame
import pytest
from pygame import Event, Vector2

from app.editor.editor import COMMANDS
from project_schema.project import Track, TrackKey
from project_schema.system import ParticleSystem

ROTATION = Track(target="s.transform.rotation", keys=tuple(TrackKey(at=at, value=at) for at in (0.0, 0.5, 1.0)))


@pytest.fixture
def ed(ed):
    ed.load(ParticleSystem(id="s"), tracks=(ROTATION,))
    ed.select("s")
    return ed


@pytest.fixture
def keys_selected(ed):
    lane = f"lane:{ROTATION.target}"
    ed.drag(ed.moment(1.2, lane), ed.moment(0.3, lane))
    return ed


def press(ed, key, mod):
    ed.send(Event(pygame.KEYDOWN, key=key, mod=mod), Event(pygame.KEYUP, key=key, mod=0))


@pytest.mark.parametrize(
    ("macos", "own", "foreign", "shown"),
    [(True, pygame.KMOD_LGUI, pygame.KMOD_LCTRL, "Cmd+D"), (False, pygame.KMOD_LCTRL, pygame.KMOD_LGUI, "Ctrl+D")],
)
def test_shortcuts_take_and_show_the_systems_command_key(ed, monkeypatch, macos, own, foreign, shown):
    monkeypatch.setattr("app.editor.kit.keyboard.MACOS", macos)
    press(ed, pygame.K_d, foreign)
    press(ed, pygame.K_e, foreign)
    assert len(ed.project.nodes) == 1 and ed.editor.tool == "move"
    press(ed, pygame.K_d, own)
    assert len(ed.project.nodes) == 2 and COMMANDS["edit.duplicate"].shortcut == shown


def test_with_keys_selected_no_command_touches_the_node(keys_selected):
    ed = keys_selected
    nodes = ed.project.nodes
    ed.key("Ctrl+C", "Ctrl+V", "Ctrl+D", "Ctrl+G", "Right", "Ctrl+X")
    assert ed.project.nodes == nodes


def test_the_edit_menu_deletes_the_selected_keys(keys_selected):
    keys_selected.menu("bar:Edit", "Delete")
    assert [key.at for key in keys_selected.project.tracks[0].keys] == [0]


@pytest.mark.parametrize("place", ["tree:s", "row:s", "bar:s"])
def test_pressing_the_node_makes_delete_act_on_it(keys_selected, place):
    keys_selected.click(keys_selected.at(place) + Vector2(20, 0))
    keys_selected.key("Delete")
    assert not keys_selected.project.nodes


def test_delete_takes_a_gradient_stop_wherever_the_pointer_is(ed):
    path = "s.appearance.color_over_life"
    ed.search("colour over life")
    ed.click(path)
    ed.move("stage")
    ed.key("Ctrl+D", "Delete")
    assert len(ed.get(path)) == 1 and len(ed.project.nodes) == 1


def test_no_command_reaches_the_node_through_a_picker(ed):
    ed.search("colour")
    ed.click("s.appearance.color:swatch")
    ed.key("Delete", "Ctrl+D")
    assert ed.steps == 0
