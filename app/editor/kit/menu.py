"""Menus: for the menu bar, context menus and dropdowns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import FRect, Vector2
from pygame.event import Event

from app.editor.kit import theme
from app.editor.kit.painter import Painter
from app.editor.kit.panel import Popup
from app.editor.kit.spots import Pointer
from app.editor.kit.ui import Ui
from app.editor.kit.widgets import Action, Scroll, cut_left, cut_right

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
    swallows = True

    def __init__(self, ui: Ui, anchor: FRect, items: Sequence[Item], parent: "Menu | None" = None) -> None:
        super().__init__(ui, anchor, beside=parent is not None)
        self.items, self.parent = items, parent
        self.current = -1
        self.scroll = Scroll()
        self._child: Menu | None = None
        self._seen = ui.pointer.at

    def size(self) -> tuple[float, float]:
        widest = max((self.ui.width(item.label) + self.ui.width(item.shortcut) for item in self.items), default=0)
        least = self.anchor.w if self.anchor and not self.beside else 0
        return max(min(widest + 76, 480), least), sum(_ITEM if item.label else _RULE for item in self.items) + 8

    def content(self, p: Painter) -> None:
        view = self.rect.inflate(0, -8)
        moved, self._seen = self.ui.pointer.at != self._seen, self.ui.pointer.at
        with p.clipped(view):
            y = self.scroll.begin(p, "menu", view)
            for index, item in enumerate(self.items):
                row = FRect(view.x + 4, y, view.w - 8, _ITEM if item.label else _RULE)
                y = row.bottom
                if not item.label:
                    p.fill(FRect(row.x + 4, row.y + 4, row.w - 8, 1), theme.LINE)
                    continue
                p.spot(f"menu:{item.label}", row, click=partial(self._clicked, index))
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
        spot = self.find(f"menu:{item.label}")
        if item.items and item.enabled and spot:
            self._child = Menu(self.ui, spot.rect.inflate(4, 8), item.items, self)
            self.ui.open(self._child)

    def _clicked(self, index: int, _: Pointer | None = None) -> None:
        item = self.items[index]
        if item.items:
            self._point_at(index)
        elif item.enabled and item.action:
            root = self
            while root.parent:
                root = root.parent
            root.close()
            item.action()

    def key(self, event: Event) -> bool:
        usable = [index for index, item in enumerate(self.items) if item.label and item.enabled]
        if event.key in (pygame.K_DOWN, pygame.K_UP) and usable:
            step = 1 if event.key == pygame.K_DOWN else -1
            place = usable.index(self.current) + step if self.current in usable else min(step, 0)
            self.current = usable[place % len(usable)]
            if spot := self.find(f"menu:{self.items[self.current].label}"):
                self.scroll.reveal(spot.rect)
        elif event.key == pygame.K_LEFT and self.parent:
            self.close()
        elif self.current >= 0 and (
            event.key == pygame.K_RETURN or (event.key == pygame.K_RIGHT and self.items[self.current].items)
        ):
            self._clicked(self.current)
        return True


def show_menu(ui: Ui, place: FRect | Vector2, items: Sequence[Item]) -> None:
    """Open a menu under a rectangle, or at a point."""
    if items:
        ui.open(Menu(ui, place if isinstance(place, FRect) else FRect(place, (0, 0)), items))


def menu_opener(ui: Ui, place: FRect, items: Callable[[], Sequence[Item]]) -> Action:
    return lambda: show_menu(ui, place, items())
