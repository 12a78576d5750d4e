"""Thousands of random events raise nothing, and can all be undone."""

import os
import random

import pygame
import pytest
from pygame import Event, Vector2

from app.editor.editor import COMMANDS
from app.editor.kit.keyboard import chord
from app.editor.model.nodes import NODE_TYPES
from app.editor.model.slot import new_struct
from project_schema.codec.decode import decode_project
from project_schema.codec.encode import to_plain
from project_schema.node import Transform

TEXTS = (
    "0",
    "1",
    "-1",
    "0.5",
    "12*3",
    "1e6",
    "1e999",
    "nan",
    "",
    " ",
    "火",
    "#f80",
    "=v.particle_age",
    "=1+",
    "a\0b",
    "{x}",
)
SEEDS = range(int(os.environ.get("EMBERSTAGE_FUZZ_SEEDS", 1)))


def gesture(ed, rng):
    """The events of one gesture, aimed at something that answers. Some are cut short or interrupted."""
    ui, shell = ed.ui, ed.shell
    panels = [shell.inspector] * 5 + [shell.stage] * 3 + [shell.timeline] * 3 + [shell.tree] * 2 + [shell.menu_bar]
    panel = ui.popups[-1] if ui.popups and rng.random() < 0.8 else rng.choice(panels)
    rect = rng.choice([region.visible for region in panel.regions if region.visible] or [panel.bounds])
    at = Vector2(rect.x + rng.random() * rect.w, rect.y + rng.random() * rect.h)
    keys = [key for command in COMMANDS.values() for key in command.keys] + ["Return", "Tab", "Escape", "Down"] * 4
    key, mods = chord(rng.choice(("Return", "Tab", "Escape")) if ui.entry else rng.choice(keys))
    stroke = [Event(kind, key=key, mod=mod, unicode="") for kind, mod in ((pygame.KEYDOWN, mods), (pygame.KEYUP, 0))]
    button, roll = rng.choice((1, 1, 1, 1, 1, 1, 2, 3)), rng.random()

    def pointer(kind, place):
        return Event(kind, pos=tuple(place), button=button)

    down, up = pointer(pygame.MOUSEBUTTONDOWN, at), pointer(pygame.MOUSEBUTTONUP, at)
    if ui.entry and roll < 0.8:
        return [Event(pygame.TEXTINPUT, text=rng.choice(TEXTS)), *stroke]
    if roll < 0.15:
        return stroke
    if roll < 0.25:
        return [pointer(pygame.MOUSEMOTION, at), Event(pygame.MOUSEWHEEL, precise_x=0, precise_y=rng.uniform(-6, 4))]
    if roll < 0.7:
        return [pointer(pygame.MOUSEMOTION, at), *[down, up] * rng.choice((1, 1, 1, 2))]
    path = [at + Vector2(rng.gauss(0, 60), rng.gauss(0, 60)) for _ in range(2)]
    middle = rng.choice(([], [], [], stroke, [Event(pygame.WINDOWFOCUSLOST)]))
    first, last = (pointer(pygame.MOUSEMOTION, place) for place in path)
    return [down, first, *middle, last, pointer(pygame.MOUSEBUTTONUP, path[-1])]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.slow
def test_random_gestures(open_editor, monkeypatch, seed):
    # These replace the project, and with it the history, or write files.
    for name in [name for name in COMMANDS if name.startswith("file.") or name == "view.reference"]:
        monkeypatch.setitem(COMMANDS, name, type(COMMANDS[name])(name=name, label="File", action=lambda _: None))
    rng, ed = random.Random(seed), open_editor((1000, 640))
    monkeypatch.setattr("app.editor.dialogs.files._ask_system", lambda *_: None)
    places = (Transform(position=(rng.uniform(-400, 400), rng.uniform(-400, 400))) for _ in NODE_TYPES)
    ed.load(*(new_struct(kind, id=kind.__name__, transform=next(places)) for kind in NODE_TYPES))
    random.seed(seed)
    pygame.scrap.put_text("not nodes")
    first, sent = ed.project, 0
    while sent < 2000:
        if not ed.document.selection and not ed.ui.busy and ed.project.nodes and rng.random() < 0.5:
            ed.select(rng.choice([ed.project.nodes[0].id, *ed.document.scene.nodes]))
        events = gesture(ed, rng)
        ed.now += rng.choice((0.01, 0.6))
        ed.send(*events)
        sent += len(events)
    assert ed.steps > 25
    assert decode_project(to_plain(ed.project)) == ed.project
    while ed.document.history.can_undo:
        ed.document.history.undo()
    assert ed.project == first
