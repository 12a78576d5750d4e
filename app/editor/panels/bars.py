"""The menu bar, the status line, and the splitters between panels."""

from functools import partial

import pygame
from pygame import FRect

from app.editor.commands.registry import COMMANDS, MENUS, menu_items
from app.editor.editor import Editor
from app.editor.i18n import tr
from app.editor.kit import theme
from app.editor.kit.dialog import Message
from app.editor.kit.menu import Menu
from app.editor.kit.painter import Painter
from app.editor.kit.panel import Panel
from app.editor.kit.spots import Drag, Pointer
from app.editor.kit.widgets import button, cut_left, cut_right, icon_button
from app.editor.problems import warnings_of


class MenuBar(Panel):
    takes_focus = False

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.ui)
        self.editor = editor
        self._open: tuple[str, Menu] | None = None

    def paint(self, p: Painter) -> None:
        p.fill(self.rect, theme.WINDOW)
        bar = self.rect.inflate(-12, -8)
        showing = self._open[0] if self._open and self._open[1] in self.ui.popups else None
        for name in MENUS:
            place = cut_left(bar, p.width(tr(name)) + 22)
            lit = p.spot(f"bar:{name}", place, click=partial(self._show, name, place))
            if showing and showing != name and p.over(place):
                self._show(name, place)
            if lit or name == showing:
                p.fill(place, theme.RAISED, theme.RADIUS)
            p.text(tr(name), place, align="centre")
        label = tr(COMMANDS["file.record"].label).rstrip("…")
        button(p, "bar:record", cut_right(bar, 84), label, partial(self.editor.run, "file.record"), primary=True)

    def _show(self, name: str, place: FRect, _: Pointer | None = None) -> None:
        if self._open:
            self._open[1].close()
        self._open = name, Menu(self.ui, place, menu_items(self.editor, name))
        self.ui.open(self._open[1])


class StatusLine(Panel):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.ui)
        self.editor = editor

    def warnings(self) -> list[str]:
        return warnings_of(self.editor)

    def paint(self, p: Painter) -> None:
        editor, bar = self.editor, self.rect.inflate(-20, 0)
        p.fill(self.rect, theme.WINDOW)
        if frame := editor.worker.frame:
            p.text(f"{frame.seconds * 1000:.1f} ms", cut_right(bar, 64, 8), theme.MUTED, "right", 12)
            p.text(
                tr("Particles: {count}", count=f"{frame.particles:,}"), cut_right(bar, 120, 8), theme.MUTED, "right", 12
            )
        for index, task in enumerate(editor.tasks):
            icon_button(p, f"task:{index}:cancel", cut_right(bar, 22, 4), "x", task.cancel, tr("Cancel"))
            track = cut_right(bar, 120, 8).inflate(0, 6 - bar.h)
            p.fill(track, theme.RAISED, 3)
            p.fill(cut_left(track, track.w * task.progress), theme.ACCENT, 3)
            p.text(task.label, cut_right(bar, p.width(task.label, 12) + 2, 12), size=12)
        warnings = self.warnings()
        if editor.notice:
            self._message(p, bar, [editor.notice[0]], theme.RED if editor.notice[1] else theme.TEXT)
        elif warnings:
            p.icon("triangle-alert", cut_left(bar, 14, 6).center, theme.KEYED, 13)
            self._message(p, bar, warnings, theme.KEYED)

    def _message(self, p: Painter, rect: FRect, lines: list[str], color: theme.Color) -> None:
        """The first line. A click shows them all in full."""
        p.spot("status:message", rect, click=lambda _: self.ui.open(Message(self.ui, tr("Messages"), "\n".join(lines))))
        p.text(lines[0] + (f"  (+{len(lines) - 1})" if lines[1:] else ""), rect, color, size=12)


class Splitter(Panel):
    """The gap beside a panel. Dragging it changes the setting that holds the panel's size."""

    takes_focus = False

    def __init__(self, editor: Editor, setting: str, panel: Panel, axis: int, sign: int) -> None:
        super().__init__(editor.ui)
        self.editor, self.setting, self.panel, self.axis, self.sign = editor, setting, panel, axis, sign

    def paint(self, p: Painter) -> None:
        cursor = pygame.SYSTEM_CURSOR_SIZENS if self.axis else pygame.SYSTEM_CURSOR_SIZEWE
        lit = p.spot(f"split:{self.setting}", self.rect, drag=self._drag, cursor=cursor)
        p.fill(self.rect, theme.PRIMARY if lit else theme.WINDOW)

    def _drag(self, press: Pointer) -> Drag:
        start = self.panel.rect.size[self.axis]

        def move(now: Pointer) -> None:
            setattr(
                self.editor.settings, self.setting, max(round(start + self.sign * (now.at - press.at)[self.axis]), 0)
            )

        return Drag(move)
