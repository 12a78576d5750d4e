"""The list of animations above the timeline's rows."""

from functools import partial

from pygame import FRect

from app.editor.commands.registry import command_button, items_for
from app.editor.editor import Editor
from app.editor.i18n import tr
from app.editor.kit import theme
from app.editor.kit.layout import cut_left, cut_right
from app.editor.kit.menu import show_menu
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import Pointer
from project_schema.codec.animations import find_animation

HEIGHT, _TAB = 28, 34
_MENU = ("animation.edit", "animation.duplicate", "animation.delete", "", "animation.add", "animation.chain")


def width(p: Painter, editor: Editor) -> float:
    """What the tabs and their two buttons need."""
    return sum(p.width(name) + _TAB + 3 for name in editor.document.animation_names) + 64


def paint_animations(p: Painter, editor: Editor, row: FRect) -> None:
    """A tab for each. A click shows it, and a double click renames it."""
    document = editor.document
    p.fill(row, theme.HEADER)
    row = row.inflate(-8, -4)
    command_button(p, editor, "animation.chain", cut_right(row, 28))
    names, shown = document.animation_names, document.animation or document.main_name
    fits = width(p, editor) <= row.w + 28 + 8
    widest = (row.w - 32) / len(names) - 3

    def show(name: str, _: Pointer) -> None:
        if name != shown:
            document.show_animation(name)

    def menu(name: str, pointer: Pointer) -> None:
        show(name, pointer)
        show_menu(editor.ui, pointer.at, items_for(editor, *_MENU))

    for name in names:
        tab = cut_left(row, p.width(name) + _TAB if fits else min(p.width(name) + _TAB, widest), 3)
        icon, tip = _look(editor, name)
        lit = p.region(
            f"animation:{name}", tab.copy(), press=partial(show, name), context=partial(menu, name), tip=tip,
            double=lambda _: editor.run("animation.edit"),
        )  # fmt: skip
        p.fill(tab, theme.SELECTED if name == shown else theme.LINE if lit else theme.PANEL, theme.RADIUS)
        p.icon(icon, cut_left(tab, 26).center, theme.ACCENT if name == shown else theme.MUTED, 13)
        p.text(name, tab, theme.WHITE if name == shown else theme.TEXT)
    command_button(p, editor, "animation.add", cut_left(row, 28))


def _look(editor: Editor, name: str) -> tuple[str, str]:
    """An icon and a tooltip for how it joins the others."""
    stored = editor.document.stored
    animation = find_animation(stored, name)
    if animation is None or not (animation.after or animation.into):
        return ("repeat", tr("Loop")) if (animation or stored.timeline).loop else ("play", name)
    lines = [
        *([tr("Starts on the first frame of {name}", name=animation.after)] if animation.after else []),
        *([tr("Ends on the first frame of {name}", name=animation.into)] if animation.into else []),
    ]
    icon = "arrow-right-left" if len(lines) == 2 else "log-out" if animation.after else "log-in"
    return icon, "\n".join(lines)
