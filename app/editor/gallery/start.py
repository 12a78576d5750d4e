"""The start page: a new effect, the recent files and the moving templates."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from pygame import FRect
from pygame.event import Event

from app.editor.commands.file import open_file
from app.editor.commands.registry import command
from app.editor.editor import COMMANDS, Editor
from app.editor.gallery.dialog import Gallery
from app.editor.i18n import tr
from app.editor.kit import theme
from app.editor.kit.buttons import button, checkbox
from app.editor.kit.dialog import Answer
from app.editor.kit.grid import Grid
from app.editor.kit.keyboard import chord, chord_of
from app.editor.kit.labels import label
from app.editor.kit.layout import cut_left, cut_top
from app.editor.kit.painter import Painter
from app.storage.names import project_name

_SIDE = 216
_OWN_COMMANDS = ("file.new", "file.open", "file.quit")


class StartPage(Gallery):
    def __init__(self, editor: Editor) -> None:
        self._project = editor.document.project
        super().__init__(editor, tr("Welcome"), single_click=True)
        self.recent = Grid("recent", (0, 42), self._recent_cell, partial(open_file, editor), single_click=True)

    def applies(self) -> bool:
        """It stays until a project is opened, so that a cancelled or failed Open comes back to it."""
        return self.editor.document.project is self._project

    def size(self) -> tuple[float, float]:
        return 1040, 640

    def buttons(self) -> Sequence[Answer]:
        return [Answer(tr("New effect"), partial(self.editor.run, "file.new")), Answer(tr("Close"), self.close)]

    def key(self, event: Event) -> bool:
        for name in _OWN_COMMANDS:
            if chord_of(event) in map(chord, COMMANDS[name].keys) and not self.ui.repeating:
                self.editor.run(name)
                return True
        if self.grid.move(event):
            self.go_to("template")
            return True
        return super().key(event)

    def footer(self, p: Painter, row: FRect) -> None:
        settings = self.editor.settings
        toggle = partial(setattr, settings, "start_page", not settings.start_page)
        checkbox(p, "start:show", cut_left(row, 16, 8), settings.start_page, toggle)
        label(p, tr("Show this page at start"), row, "@muted")

    def body(self, p: Painter, area: FRect) -> None:
        side = cut_left(area, min(_SIDE, area.w * 0.3), 16)
        label(p, tr("Recent files"), cut_top(side, 22, 4), "@muted")
        button(p, "start:open", cut_top(side, 28, 8), tr("Open…"), partial(self.editor.run, "file.open"))
        self.recent.paint(p, side.inflate(10, 0).move(5, 0), self.editor.settings.recent)
        if not self.recent.names:
            label(p, tr("Projects that you save appear here."), cut_top(side, 28), "@faint", size="#small")
        self._browse(p, area)

    def _recent_cell(self, p: Painter, name: str, row: FRect, lit: bool) -> str:
        if lit or name == self.recent.current:
            p.fill(row, theme.SELECTED if name == self.recent.current else theme.RAISED, theme.RADIUS)
        p.icon("file", cut_left(row, 30).center, theme.MUTED, 16)
        p.text(project_name(Path(name)), cut_top(row, 22).move(0, 2))
        p.text(Path(name).parent.name, row.move(0, -2), theme.FAINT, size=theme.SMALL)
        return name


@command("file.start", "Start page", menu="File")
def show_start_page(editor: Editor) -> None:
    StartPage(editor).open()
