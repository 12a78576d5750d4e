"""A movable attractor's place in the game, to try out. It is no part of the project."""

import pygame
from pygame import Vector2

from app.editor.i18n import tr
from app.editor.kit import theme
from app.editor.kit.layout import around
from app.editor.kit.pointer import Drag, Pointer
from app.editor.stage.sketch import Sketch

_PARKED = Vector2(34, -34)
"""Where the knob waits, clear of the attractor's own handles."""


def trial_target(s: Sketch) -> None:
    if not s.editing:
        return
    editor, key = s.editor, "trial target"
    start = Vector2(editor.moved_targets.get(s.id, (0, 0)))
    knob = s.origin + (Vector2(start.x, -start.y) * editor.viewport.zoom if start else _PARKED)

    def drag(press: Pointer) -> Drag:
        def move(now: Pointer) -> None:
            x, y = (knob + now.at - press.at - s.origin) / editor.viewport.zoom
            editor.moved_targets[s.id] = round(x), -round(y)

        return Drag(move)

    tip = tr("Drag to see the effect when the game moves this target. Double-click to put it back.")
    lit = s.p.region(
        key, around(knob, 11), drag=drag, double=lambda _: editor.moved_targets.pop(s.id, None), tip=tip,
        cursor=pygame.SYSTEM_CURSOR_HAND,
    )  # fmt: skip
    s.p.hairline(s.origin, knob, theme.KEYED)
    s.p.dot(knob, 9, theme.mix(theme.WINDOW, theme.KEYED, 0.4 if lit else 0.1), theme.KEYED)
    s.p.icon("move", knob, theme.KEYED, 11)
    s.label(tr("In the game") + (f"  {start.x:+g}, {start.y:+g}" if start else ""), knob + Vector2(4, 0), theme.KEYED)
