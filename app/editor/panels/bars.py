"""The menu bar and the status line."""

from functools import partial

import pygame
from pygame import FRect

from app.editor.commands.registry import MENUS, menu_items
from app.editor.editor import COMMANDS, Editor
from app.editor.i18n import tr
from app.editor.kit import theme
from app.editor.kit.buttons import button, icon_button
from app.editor.kit.dialog import Message
from app.editor.kit.element import Row
from app.editor.kit.labels import label, progress_bar
from app.editor.kit.layout import cut_left, cut_right
from app.editor.kit.menu import Menu
from app.editor.kit.painter import Painter
from app.editor.kit.view import Panel
from app.editor.messages import tr_message
from app.editor.problems import warnings_of


class MenuBar(Panel):
    takes_focus = False

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.ui)
        self.editor = editor
        self._open: tuple[str, Menu] | None = None
        self._places: dict[str, FRect] = {}
        self._pointer_seen = editor.ui.pointer.at

    @property
    def _current(self) -> str | None:
        """The name of the menu that is open."""
        return self._open[0] if self._open and self._open[1] in self.editor.ui.popups else None

    def paint(self, p: Painter) -> None:
        p.fill(self.bounds, theme.WINDOW)
        bar, moved = self.bounds.inflate(-12, -8), self.ui.pointer.at != self._pointer_seen
        self._pointer_seen = self.ui.pointer.at
        for name in MENUS:
            place = self._places[name] = cut_left(bar, round(p.width(tr(name))) + 22)
            if self._current not in (None, name) and moved and p.over(place):
                self.open_menu(name)
                self.dirty = True
            button(
                p,
                f"bar:{name}",
                place,
                tr(name),
                partial(self.open_menu, name),
                "" if name == self._current else "@flat",
            )
        text = tr(COMMANDS["file.record"].label).rstrip("…")
        button(p, "bar:record", cut_right(bar, 84), text, partial(self.editor.run, "file.record"), "@primary")

    def open_menu(self, name: str) -> None:
        if self._open:
            self._open[1].close()
        menu = Menu(self.ui, self._places[name], menu_items(self.editor, name))
        menu.sideways = lambda step: self.open_menu(MENUS[(MENUS.index(name) + step) % len(MENUS)])
        self._open = name, menu
        menu.open()


class StatusLine(Panel):
    takes_focus = False

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.ui)
        self.editor = editor

    def warnings(self) -> list[str]:
        return warnings_of(self.editor)

    def paint(self, p: Painter) -> None:
        editor, bar = self.editor, self.bounds.inflate(-20, 0)
        p.fill(self.bounds, theme.WINDOW)
        if frame := editor.worker.frame:
            speed, count = f"{frame.seconds * 1000:.1f} ms", tr("Particles: {count}", count=f"{frame.particles:,}")
            label(p, speed, cut_right(bar, 64, 8), "@muted", "right", "#small", "status:speed")
            label(p, count, cut_right(bar, 120, 8), "@muted", "right", "#small", "status:count")
            device = "CPU" if frame.device == "cpu" else frame.device
            label(
                p,
                device,
                cut_right(bar, min(p.width(device, 12) + 4, 220), 8),
                "@muted",
                "right",
                "#small",
                "status:device",
            )
        if editor.warming and editor.warming.running:
            text = tr("Compiling features in the background, once")
            label(p, text, cut_right(bar, p.width(text, 12) + 2, 12), "@muted", size="#small", key="status:warming")
        for index, task in enumerate(editor.tasks):
            icon_button(p, f"task:{index}:cancel", cut_right(bar, 22, 4), "x", task.cancel, tr("Cancel"))
            progress_bar(p, f"task:{index}", cut_right(bar, 120, 8).inflate(0, 6 - bar.h), task.progress)
            label(p, task.label, cut_right(bar, p.width(task.label, 12) + 2, 12), size="#small")
        if editor.notice:
            self._message(p, bar, [editor.notice[0]], "@error" if editor.notice[1] else "")
        elif warnings := self.warnings():
            p.icon("triangle-alert", cut_left(bar, 14, 6).center, theme.KEYED, 13)
            self._message(p, bar, warnings, "@warning")

    def _message(self, p: Painter, rect: FRect, lines: list[str], style: str) -> None:
        """The first line. A click shows them all in full."""
        show_all = lambda _: Message(self.ui, tr("Messages"), "\n".join(lines)).open()  # noqa: E731
        p.widget(Row, "status:message", rect, click=show_all, focusable=True, cursor=pygame.SYSTEM_CURSOR_HAND)
        text = tr_message(lines[0]) + (f"  (+{len(lines) - 1})" if lines[1:] else "")
        label(p, text, rect, style, size="#small", key="status:text")
