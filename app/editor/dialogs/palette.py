"""The command palette: every menu item, found by typing."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import pygame
from pygame import FRect
from pygame.event import Event

from app.editor.commands.registry import MENUS, command, menu_items
from app.editor.editor import Editor
from app.editor.i18n import english_of, tr
from app.editor.kit import theme
from app.editor.kit.entry import text_box
from app.editor.kit.grid import Grid
from app.editor.kit.labels import label
from app.editor.kit.layout import cut_left, cut_right, cut_top
from app.editor.kit.menu import Item
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import TextInput
from app.editor.kit.popup import Popup

_LIST_KEYS = (pygame.K_UP, pygame.K_DOWN, pygame.K_PAGEUP, pygame.K_PAGEDOWN)
_ARROW = " › "


class _Entry(NamedTuple):
    path: tuple[str, ...]
    """The labels of the menu, of any submenus and of the item."""
    item: Item

    def rank(self, query: str) -> tuple[bool, int] | None:
        """None unless it holds every word, in English or as translated. Usable and closer matches come first."""
        labels = [(text.casefold(), english_of(text).casefold()) for text in self.path]
        if not all(any(word in text for pair in labels for text in pair) for word in query.split()):
            return None
        own = labels[-1]
        closeness = [query in own, any(text.startswith(query) for text in own), any(query in text for text in own)]
        return not self.item.enabled, -sum(closeness)


def _entries(path: tuple[str, ...], items: Iterable[Item]) -> Iterator[_Entry]:
    for item in items:
        if item.items and item.enabled:
            yield from _entries((*path, item.label), item.items)
        elif item.label:
            yield _Entry((*path, item.label), item)


class Palette(Popup):
    def __init__(self, editor: Editor) -> None:
        # What a command acts on depends on the focus, so they are listed before this takes it.
        found = (entry for menu in MENUS for entry in _entries((tr(menu),), menu_items(editor, menu)))
        self._all = {_ARROW.join(entry.path): entry for entry in found}
        super().__init__(editor.ui)
        self.grid = Grid("palette", (0, theme.ROW), self._row, self._run, single_click=True)
        self._search("")

    def size(self) -> tuple[float, float]:
        return 540, 54 + 12 * theme.ROW

    def place(self, size: tuple[float, float], room: FRect) -> FRect:
        return FRect((0, 0), size).move_to(midtop=(room.centerx, room.y + 64)).clamp(room)

    def _search(self, text: str) -> None:
        self.query, query = text, text.casefold().strip()
        ranks = {name: rank for name, entry in self._all.items() if (rank := entry.rank(query))}
        self.grid.names = sorted(ranks, key=ranks.__getitem__)
        self.grid.current = next(iter(self.grid.names), None)
        self.grid.scroll.move_to(0)

    def _run(self, name: str) -> None:
        item = self._all[name].item
        if item.enabled and item.action:
            self.close()
            item.action()

    def _typed_key(self, event: Event) -> bool:
        if event.key == pygame.K_ESCAPE:
            self.close()
            return True
        if event.key in _LIST_KEYS:
            return self.grid.move(event)
        return event.key not in (pygame.K_HOME, pygame.K_END) and self.grid.on_key(event)

    def paint(self, p: Painter) -> None:
        area = self.bounds.inflate(-16, -16)
        box = cut_top(area, 28, 8)
        p.icon("search", cut_left(box, 26, 4).center, theme.FAINT)
        text_input = TextInput(self.query, lambda _: None, self._search, key=self._typed_key)
        text_box(p, "palette:search", box, text_input, tr("Search commands"))
        self.grid.paint(p, area, self.grid.names, focusable=False)
        if not self.grid.names:
            label(p, tr("No command matches the search."), cut_top(area, 48), "@muted", "centre")

    def _row(self, p: Painter, name: str, row: FRect, lit: bool) -> str:
        (menu, *labels), item = self._all[name]
        if lit or name == self.grid.current:
            p.fill(row, theme.SELECTED if name == self.grid.current else theme.HEADER, theme.RADIUS)
        color, mark = theme.TEXT if item.enabled else theme.FAINT, cut_left(row, 30)
        if item.checked or item.icon:
            p.icon("check" if item.checked else item.icon, mark.center, color, 13)
        p.text(menu, cut_right(row, 72), theme.FAINT, size=12)
        p.text(item.shortcut, cut_right(row, 110).move(-12, 0), theme.MUTED, "right", 12)
        p.text(_ARROW.join(labels), row, color)
        return ""


@command("help.commands", "Search commands", menu="Help", keys=("Ctrl+K",))
def search_commands(editor: Editor) -> None:
    palette = Palette(editor)
    palette.open()
    palette.edit("palette:search")
