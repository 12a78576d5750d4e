"""Menus: for the menu bar, context menus and dropdowns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import FRect, Vector2
from pygame.event import Event

from app.editor.kit import theme
from app.editor.kit.keyboard import ENTER
from app.editor.kit.layout import cut_left, cut_right
from app.editor.kit.manager import Manager
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import Action, Pointer
from app.editor.kit.popup import Popup
from app.editor.kit.scroll import Scroll

_ITEM, _RULE = 24, 9


@dataclass(frozen=True)
class Item:
    """A line of a menu. Without a label it is a rule."""

    label: str = ""
    action: Action | None = None
    shortcut: str = ""
    icon: str = ""
    checked: bool = False
    enabled: bool = True
    items: Sequence["Item"] = ()


RULE = Item()


class Menu(Popup):
    is_menu = True

    def __init__(self, ui: Manager, anchor: FRect, items: Sequence[Item], parent: "Menu | None" = None) -> None:
        super().__init__(ui, anchor, beside=parent is not None)
        self.items, self.parent = items, parent
        self.current = -1
        self.scroll = Scroll()
        self._child: Menu | None = None
        self._seen = ui.pointer.at
        self.sideways: Callable[[int], object] | None = parent.sideways if parent else None
        """What Left (-1) and Right (1) do where there is no submenu to leave or enter."""

    def size(self) -> tuple[float, float]:
        widest = max((self.ui.width(item.label) + self.ui.width(item.shortcut) for item in self.items), default=0)
        least = self.anchor.w if self.anchor and not self.beside else 0
        return max(min(widest + 76, 480), least), sum(_ITEM if item.label else _RULE for item in self.items) + 8

    def paint(self, p: Painter) -> None:
        view = self.bounds.inflate(0, -8)
        moved, self._seen = self.ui.pointer.at != self._seen, self.ui.pointer.at
        with p.scissored(view):
            y = self.scroll.begin(p, "menu", view)
            for index, item in enumerate(self.items):
                row = FRect(
                    view.x + 4, y, view.w - (16 if self.scroll.height > view.h else 8), _ITEM if item.label else _RULE
                )
                y = row.bottom
                if not item.label:
                    p.fill(FRect(row.x + 4, row.y + 4, row.w - 8, 1), theme.LINE)
                    continue
                p.region(f"menu:{item.label}", row, click=partial(self._clicked, index))
                if moved and p.over(row) and index != self.current:
                    self._point_at(index)
                self._row(p, row.copy(), item, index == self.current)
            self.scroll.end(p, "menu", y)

    def _row(self, p: Painter, row: FRect, item: Item, current: bool) -> None:
        lit = current and item.enabled
        if lit:
            p.fill(row, theme.PRIMARY, theme.RADIUS)
        color = theme.WHITE if lit else theme.TEXT if item.enabled else theme.FAINT
        mark, end = cut_left(row, 26), cut_right(row, 8)
        if item.checked or item.icon:
            p.icon("check" if item.checked else item.icon, mark.center, color, 13)
        if item.items:
            p.icon("chevron-right", (end.x - 4, end.centery), color, 12)
        p.text(item.shortcut, row, color if lit else theme.FAINT, "right", 12)
        p.text(item.label, row, color)

    def _point_at(self, index: int) -> None:
        self.current = index
        if self._child:
            self._child.close()
        item = self.items[index]
        region = self.find(f"menu:{item.label}")
        if item.items and item.enabled and region:
            self._child = Menu(self.ui, region.rect.inflate(4, 8), item.items, self)
            self._child.open()

    def _clicked(self, index: int, pointer: Pointer | None = None) -> None:
        item = self.items[index]
        if item.items:
            self._point_at(index)
            if self._child and pointer is None:
                self._child.step(1)
        elif item.enabled and item.action:
            root = self
            while root.parent:
                root = root.parent
            root.close()
            item.action()

    def step(self, step: int, start: str = "") -> None:
        """Move to the next usable item, or the one before. With `start`, only to one whose label starts so."""
        count, first = len(self.items), self.current if self.current >= 0 or step > 0 else 0
        for index in ((first + step * turn) % count for turn in range(1, count + 1)):
            item = self.items[index]
            if item.label and item.enabled and item.label.lower().startswith(start):
                self.current = index
                self.reveal(f"menu:{item.label}")
                return

    def key(self, event: Event) -> bool:
        item = self.items[self.current] if self.current >= 0 else RULE
        if event.key in (pygame.K_DOWN, pygame.K_UP):
            self.step(1 if event.key == pygame.K_DOWN else -1)
        elif event.key == pygame.K_LEFT and self.parent:
            self.close()
        elif (item.label and event.key in (*ENTER, pygame.K_SPACE)) or (item.items and event.key == pygame.K_RIGHT):
            if not self.ui.repeating:
                self._clicked(self.current)
        elif event.key in (pygame.K_LEFT, pygame.K_RIGHT) and self.sideways:
            self.sideways(1 if event.key == pygame.K_RIGHT else -1)
        elif len(letter := pygame.key.name(event.key)) == 1:
            self.step(1, letter)
        return True


def show_menu(ui: Manager, place: FRect | Vector2, items: Sequence[Item]) -> None:
    """Open a menu under a rectangle, or at a point."""
    if items:
        menu = Menu(ui, place if isinstance(place, FRect) else FRect(place, (0, 0)), items)
        if ui.focus_visible:
            menu.current = next((index for index, item in enumerate(items) if item.checked), -1)
        menu.open()


def menu_opener(ui: Manager, place: FRect, items: Callable[[], Sequence[Item]]) -> Action:
    return lambda: show_menu(ui, place, items())
