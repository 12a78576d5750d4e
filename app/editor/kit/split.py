"""The containers that share the window out between the panels."""

from collections.abc import Callable
from typing import Literal, TypeAlias

import pygame
from pygame import Rect
from pygame_gui.core import UIContainer

from app.editor.kit import theme
from app.editor.kit.manager import Manager
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import Drag, Pointer
from app.editor.kit.view import Panel

Side: TypeAlias = Literal["left", "right", "top", "bottom"]
_GAP = 4


class Split(UIContainer):
    """One child lies along a side, and the other has the rest. Either may be another split."""

    def __init__(
        self,
        ui: Manager,
        side: Side,
        edge: UIContainer | None,
        rest: UIContainer,
        length: Callable[[float], float],
        splitter: tuple[str, Callable[[float], object]] | None = None,
    ) -> None:
        """`length` gets the split's own length and gives the edge's. `splitter` is a key, and what a drag calls."""
        self.ui, self.side, self.edge, self.rest, self.length = ui, side, edge, rest, length
        self.axis, self.sign = int(side in ("top", "bottom")), 1 if side in ("left", "top") else -1
        self._arranged: object = None
        self.splitter = Splitter(self, *splitter) if splitter else None
        super().__init__(Rect(0, 0, 1, 1), ui, element_id=["split"])
        for child in (edge, self.splitter, rest):
            if child:
                child.set_container(self)

    def set_edge(self, edge: UIContainer | None) -> None:
        self.edge = edge
        if edge:
            edge.set_container(self)

    def arrange(self) -> None:
        """Give each child its place, if that has changed."""
        scale, whole = self.ui.scale, int(self.rect.size[self.axis])
        length = min(round(self.length(whole / scale) * scale), whole - 1) if self.edge else 0
        if self._arranged != (wanted := (self.rect.size, length, self.edge, scale)):
            self._arranged = wanted
            gap = round(_GAP * scale) if self.splitter else 0
            self._place(self.edge, 0, length)
            self._place(self.splitter, length, gap)
            self._place(self.rest, length + gap, whole - length - gap)
        for child in (self.edge, self.rest):
            if isinstance(child, Split):
                child.arrange()

    def _place(self, child: UIContainer | None, start: int, length: int) -> None:
        if child:
            position, size = [0, 0], [int(side) for side in self.rect.size]
            position[self.axis] = start if self.sign > 0 else size[self.axis] - start - length
            size[self.axis] = max(length, 1)
            child.set_relative_position((position[0], position[1]))
            child.set_dimensions((size[0], size[1]))


class Splitter(Panel):
    """The gap between a split's children, which can be dragged."""

    takes_focus = False

    def __init__(self, split: Split, name: str, resize: Callable[[float], object]) -> None:
        super().__init__(split.ui)
        self._split, self._name, self._resize = split, name, resize

    def paint(self, p: Painter) -> None:
        cursor = pygame.SYSTEM_CURSOR_SIZENS if self._split.axis else pygame.SYSTEM_CURSOR_SIZEWE
        lit = p.region(self._name, self.bounds, drag=self._drag, cursor=cursor)
        p.fill(self.bounds, theme.PRIMARY if lit else theme.WINDOW)

    def _drag(self, press: Pointer) -> Drag:
        split = self._split
        start = split.edge.rect.size[split.axis] / self.ui.scale if split.edge else 0
        return Drag(lambda now: self._resize(max(round(start + split.sign * (now.at - press.at)[split.axis]), 0)))
