"""The window by keyboard alone, and the pygame_gui elements that it is made of."""

import pygame
import pytest
from pygame_gui.core import UIContainer
from pygame_gui.elements import UIButton, UITextBox, UITextEntryLine, UIVerticalScrollBar, UIWindow

from app.editor.kit import theme
from app.editor.kit.dialog import Message
from project_schema.forces import Attractor
from project_schema.nodes import Group

SYSTEM = "ParticleSystem1"


def focus(ed):
    return ed.ui.focused.placement.key


def tab_to(ed, key):
    for _ in range(80):
        ed.key("Tab")
        if focus(ed) == key:
            return
    pytest.fail(f"Tab never comes to {key}")


def test_the_window_is_made_of_pygame_gui_elements(ed):
    assert all(isinstance(panel, UIContainer) and panel.ui_manager is ed.ui for panel in ed.ui.panels)
    assert isinstance(ed.widget("bar:record"), UIButton) and isinstance(ed.widget("inspector:search"), UITextEntryLine)
    ed.key("Ctrl+R")
    assert isinstance(ed.ui.popups[-1], UIWindow) and isinstance(ed.widget("export:bar"), UIVerticalScrollBar)


def test_a_click_on_a_scroll_bars_track_turns_a_page(ed):
    ed.click("particles.particle:header")
    bar, scroll = ed.rect("inspector:bar"), ed.shell.inspector.scroll
    ed.click((bar.centerx, bar.bottom - 3))
    assert scroll.offset == min(scroll.view.h - theme.ROW, scroll.height - scroll.view.h) > 0


def test_the_inspector_by_keyboard(ed):
    ed.key("Ctrl+F")
    ed.type("particle")
    tab_to(ed, f"{SYSTEM}.particle.lifetime")
    ed.type("2.5")
    ed.key("Tab")
    assert ed.get(f"{SYSTEM}.particle.lifetime") == 2.5 and focus(ed) == f"{SYSTEM}.particle.lifetime:range"
    ring = ed.widget(focus(ed)).rect
    assert ed.surface.get_at((ring.centerx, ring.top - 2))[:3] == theme.FOCUS
    ed.key("Space", "Shift+Tab", "Escape", "Shift+F10")
    assert ed.get(f"{SYSTEM}.particle.lifetime.max") > 2.5 and not ed.document.playback.playing
    ed.key("Down", "Return")
    assert ed.get(f"{SYSTEM}.particle.lifetime") == 1


def test_the_export_dialog_by_keyboard(ed):
    ed.key("Ctrl+R")
    dialog = ed.ui.popups[-1]
    tab_to(ed, "format")
    ed.key("Space", "Down", "Return")
    tab_to(ed, "scale")
    ed.type("0.5")
    ed.key("Return")
    assert (dialog.draft.struct.format, dialog.draft.struct.scale) == ("sheet", 0.5) and ed.ui.popups == [dialog]
    ed.key("Escape")
    assert not ed.ui.popups and not ed.editor.tasks


def test_arrows_walk_the_tree_and_move_nothing(ed):
    ed.load(Group(id="g", children=(Attractor(id="a"),)), Attractor(id="b"))
    ed.click("tree:g")
    seen = []
    for key in ("Down", "Left", "Left", "Down", "Shift+Up"):
        ed.key(key)
        seen.append(ed.document.selection)
    assert seen == [("a",), ("g",), ("g",), ("b",), ("b", "g")] and ed.steps == 0


def test_f6_goes_round_the_panels_and_f10_opens_the_menus(ed):
    seen = []
    for _ in range(4):
        ed.key("F6")
        seen.append(ed.ui.focus)
    assert seen == [ed.shell.inspector, ed.shell.timeline, ed.shell.tree, ed.shell.stage]
    ed.key("F10", "Right")
    assert ed.find("menu:Undo")


def test_a_message_can_be_selected_and_copied(ed, monkeypatch):
    copied = []
    monkeypatch.setattr(pygame.scrap, "put_text", copied.append)
    monkeypatch.setattr("pygame_gui.elements.ui_text_box.clipboard_copy", copied.append)
    Message(ed.ui, "Title", "<img src=a> went wrong").open()
    ed.key("Ctrl+C")
    box = ed.rect("message")
    assert isinstance(ed.widget("message"), UITextBox)
    ed.drag((box.x + 1, box.y + 12), by=(ed.ui.width("<img src=a>"), 0))
    ed.key("Ctrl+C")
    assert copied[0] == "<img src=a> went wrong" and copied[1].strip() == "<img src=a>"


@pytest.mark.parametrize("name", ["file.record", "file.start", "file.template", "file.save_as", "help.shortcuts"])
def test_at_200_percent_all_of_a_dialog_is_in_reach(open_editor, name):
    ed = open_editor((1280, 720), scale=2)
    ed.editor.run(name)
    ed.redraw()
    dialog = ed.ui.popups[-1]
    assert ed.ui.scale == 2 and ed.ui.bounds.contains(dialog.bounds)
    for key in dialog.tab_order():
        place = ed.rect(key)
        assert dialog.bounds.inflate(1, 1).contains(place) and place.w >= 15 and place.h >= 15, key


def test_a_high_dpi_window_has_more_pixels_than_the_pointer_has_points(open_editor):
    ed = open_editor((2560, 1440))
    ed.ui.density = 2
    ed.redraw()
    assert ed.ui.bounds.size == (1280, 720)
    at = tuple(ed.at("view.grid"))
    ed.send(*(pygame.Event(kind, pos=at, button=1) for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)))
    assert ed.editor.settings.grid
