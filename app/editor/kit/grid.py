"""A scrolling grid or list of self-painted cells, of which one is current."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect
from pygame.event import Event

from app.editor.kit.element import Canvas
from app.editor.kit.keyboard import ENTER, stepped
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import Pointer
from app.editor.kit.scroll import Scroll

_BAR = 10


class GridView(Canvas):
    ID = "grid"


class Grid:
    """Arrows and a press choose a cell. Enter and a double click open it. A cell's key is `KEY:NAME`."""

    def __init__(
        self,
        key: str,
        cell: tuple[float, float],
        paint_cell: Callable[[Painter, str, FRect, bool], str],
        open_cell: Callable[[str], object],
        chosen: Callable[[str], object] | None = None,
        *,
        single_click: bool = False,
    ) -> None:
        """`cell` is the least size; a width of 0 makes a list. `paint_cell` returns the cell's tooltip."""
        self.key, self.cell, self.scroll = key, cell, Scroll()
        self._paint_cell, self._open, self._chosen, self._single_click = paint_cell, open_cell, chosen, single_click
        self.current: str | None = None
        self.names: Sequence[str] = ()
        self._columns, self._area = 1, FRect()

    def paint(self, p: Painter, area: FRect, names: Sequence[str], *, focusable: bool = True) -> None:
        self.names, self._area = names, FRect(area.x, area.y, area.w - _BAR, area.h)
        self._columns = max(int(self._area.w // self.cell[0]), 1) if self.cell[0] else 1
        if names and area.h > 0:
            p.widget(GridView, self.key, self._area, paint=self._paint, on_key=self.on_key, focusable=focusable)
            top = self.scroll.begin(p, f"{self.key}:area", area)
            self.scroll.end(p, self.key, top + -(-len(names) // self._columns) * self.cell[1])

    def cell_rect(self, index: int) -> FRect:
        (row, column), width, height = divmod(index, self._columns), self._area.w / self._columns, self.cell[1]
        return FRect(self._area.x + column * width, self._area.y - self.scroll.offset + row * height, width, height)

    def _paint(self, p: Painter) -> None:
        first = int(self.scroll.offset // self.cell[1]) * self._columns
        shown = (int(self._area.h // self.cell[1]) + 2) * self._columns
        p.scroll = self.scroll
        with p.scissored(self._area):
            for index, name in enumerate(self.names[first : first + shown], first):
                cell, opening = self.cell_rect(index), partial(self._opened, name)
                tip = self._paint_cell(p, name, cell.copy(), p.over(cell))
                handlers = {"click" if self._single_click else "double": opening, "press": partial(self.choose, name)}
                p.region(f"{self.key}:{name}", cell, tip=tip, **handlers)

    def _opened(self, name: str, _: Pointer) -> None:
        self._open(name)

    def choose(self, name: str, _: Pointer | None = None) -> None:
        self.current = name
        if self._chosen:
            self._chosen(name)

    def move(self, event: Event) -> bool:
        """Follow an arrow or a paging key."""
        index = self.names.index(self.current) if self.current in self.names else -1
        if (target := stepped(event, index, len(self.names), self._columns)) is None:
            return False
        self.choose(self.names[target])
        self.scroll.reveal(self.cell_rect(target))
        return True

    def on_key(self, event: Event) -> bool:
        if event.key in ENTER and self.current is not None and self.current in self.names:
            self._open(self.current)
            return True
        return self.move(event)
