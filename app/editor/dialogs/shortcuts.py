"""The list of shortcuts."""

from pygame import FRect
from pygame.event import Event

from app.editor.commands.registry import MENUS, command
from app.editor.editor import COMMANDS, Editor
from app.editor.i18n import tr
from app.editor.kit.dialog import Dialog
from app.editor.kit.keyboard import key_names
from app.editor.kit.labels import label
from app.editor.kit.layout import columns
from app.editor.kit.painter import Painter, wrapped
from app.editor.kit.scroll import Scroll

_LINE = 20


class Shortcuts(Dialog):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.ui, tr("Shortcuts"))
        self._scroll = Scroll()

    def size(self) -> tuple[float, float]:
        return 820, 560

    def key(self, event: Event) -> bool:
        return self._scroll.key(event) or super().key(event)

    def body(self, p: Painter, area: FRect) -> None:
        hints = (
            tr("Stage: the wheel zooms, the middle button pans, Alt-click picks what lies under."),
            tr("Dragging: Shift constrains, and Escape cancels."),
            tr("Numbers: drag to scrub, click to type, and start with = for an expression."),
        )
        listed = [found for menu in MENUS for found in COMMANDS.values() if found.menu == menu and found.keys]
        places = columns(area.inflate(-12, 0).move(-6, 0), max(int(area.w // 250), 1), 28)
        rows = -(-len(listed) // len(places))
        with p.scissored(area):
            y = self._scroll.begin(p, "shortcuts", area)
            for line in wrapped(key_names("\n".join(hints)), area.w - 12):
                label(p, line, FRect(area.x, y, area.w, _LINE), "@muted")
                y += _LINE
            for index, found in enumerate(listed):
                column, row = divmod(index, rows)
                cell = FRect(places[column].x, y + 12 + row * _LINE, places[column].w, _LINE)
                label(p, found.shortcut, cell, "@accent", "right", "#small")
                cell.w -= p.width(found.shortcut, 12) + 6
                label(p, tr(found.label), cell)
            self._scroll.end(p, "shortcuts", y + 12 + rows * _LINE)


command("help.shortcuts", "Shortcuts", menu="Help", keys=("F1",))(lambda editor: Shortcuts(editor).open())
