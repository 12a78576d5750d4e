"""The scene tree."""

from collections.abc import Iterator
from functools import partial

import pygame
from pygame import FRect
from pygame.event import Event

from app.editor.commands.registry import items_for
from app.editor.commands.scene import NODE_MENU, add_items
from app.editor.editor import Editor
from app.editor.i18n import tr
from app.editor.icons import look_of
from app.editor.kit import theme
from app.editor.kit.buttons import icon_button
from app.editor.kit.element import Overlay, Row
from app.editor.kit.keyboard import ENTER, chord_of, stepped
from app.editor.kit.labels import heading
from app.editor.kit.layout import cut_left, cut_right
from app.editor.kit.menu import menu_opener, show_menu
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import Drag, Pointer, TextInput
from app.editor.kit.scroll import Scroll
from app.editor.kit.view import Panel
from app.editor.model import nodes
from app.editor.model.ids import change_id
from project_schema.codec.describe import tag_of
from project_schema.nodes import Node

_ROW, _INDENT = 24, 14
_ROOMY = 170
"""In a narrower tree, Lock and Solo would lie where a click is meant for the name. The row's menu has them too."""


class TreeRow(Row):
    ID = "tree_row"


class TreePanel(Panel):
    focusable = True

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.ui)
        self.editor, self.document = editor, editor.document
        self.folded: set[str] = set()
        self.scroll = Scroll()
        self._rows: list[tuple[Node, int]] = []
        self._top = 0.0
        self._drop: tuple[str | None, str | None, FRect] | None = None
        self._revealed: tuple[str, ...] = ()

    def _listed(self, children: tuple[Node, ...], depth: int = 0) -> Iterator[tuple[Node, int]]:
        for node in children:
            yield node, depth
            if node.id not in self.folded:
                yield from self._listed(node.children, depth + 1)

    def paint(self, p: Painter) -> None:
        p.fill(self.bounds, theme.PANEL)
        area, document = self.bounds.copy(), self.document
        plus = cut_right(heading(p, area, tr("Scene")), 26)
        icon_button(p, "tree:add", plus, "plus", menu_opener(self.ui, plus, partial(add_items, self.editor)), tr("Add"))
        newest = document.selection[-1:] if document.selection != self._revealed else ()
        self._revealed = document.selection
        self.folded.difference_update(*(document.lineage(name)[1:] for name in newest))
        self._rows = list(self._listed(document.project.nodes))
        with p.scissored(area):
            p.region("tree:empty", area, click=lambda _: document.select(()), context=partial(self._menu, None))
            self._top = self.scroll.begin(p, "tree", area) + 4
            for index, (node, depth) in enumerate(self._rows):
                if p.everything or self._row_rect(index).colliderect(area):
                    self._place_row(p, self._row_rect(index), node, depth)
            if self._drop:
                mark = self._drop[2]
                p.widget(
                    Overlay, "tree:drop", mark, paint=lambda q: q.border(mark, theme.ACCENT, 0 if mark.h < 4 else 3)
                )
            self.dirty |= self.scroll.end(p, "tree", self._top + (len(self._rows) + 1) * _ROW)
        for index, (node, _) in enumerate(self._rows):
            if node.id in newest and not area.contains(self._row_rect(index)):
                self.scroll.reveal(self._row_rect(index))
                self.dirty = True

    def _row_rect(self, index: int) -> FRect:
        return FRect(self.bounds.x, self._top + index * _ROW, self.bounds.w, _ROW)

    def _place_row(self, p: Painter, row: FRect, node: Node, depth: int) -> None:
        document, name = self.document, node.id
        p.widget(
            TreeRow,
            f"tree:{name}",
            row,
            paint=partial(self._paint_row, row, node, depth),
            press=partial(self._press, name),
            click=partial(self._click, name),
            double=lambda _: self.editor.run("edit.rename"),
            drag=self._drag,
            context=partial(self._menu, name),
        )
        if name in document.selection:
            # It lies under the row, so that only a command starts typing here.
            left = min(2 + depth * _INDENT, row.w / 2) + 33
            place = FRect(row.x + left, row.y, max(row.w - left - 4, 40), row.h)
            rename = TextInput(document.label_of(name), lambda text: document.set(f"{name}.name", text.strip()))
            p.region(f"tree:{name}:name", place, text_input=rename)
            new_id = TextInput(name, lambda text: change_id(document, name, text.strip()))
            p.region(f"tree:{name}:id", place, text_input=new_id)

    def _paint_row(self, row: FRect, node: Node, depth: int, p: Painter) -> None:
        document, name, row = self.document, node.id, row.copy()
        hovered = p.over(row)
        if name in document.selection or hovered:
            p.fill(row, theme.SELECTED if name in document.selection else theme.HEADER)
        cut_left(row, min(2 + depth * _INDENT, row.w / 2))
        cut_right(row, 8)
        fold = cut_left(row, 16)
        if node.children:
            p.region(f"tree:{name}:fold", fold, click=lambda _: self.folded.symmetric_difference_update({name}))
            p.icon("chevron-right" if name in self.folded else "chevron-down", fold.center, theme.MUTED, 12)
        marks = (
            ("hidden", "eye-off", "eye", tr("Hide")),
            ("locked", "lock", "lock-open", tr("Lock")),
            ("solo", "focus", "focus", tr("Solo")),
        )
        for mark, icon_on, icon_off, tip in marks:
            on = name in nodes.marked(document, mark)
            if on or (hovered and self.bounds.w >= _ROOMY) or mark == "hidden":
                place, toggle = cut_right(row, 20), partial(nodes.toggle_mark, document, mark, [name])
                lit = p.region(f"tree:{name}:{mark}", place, click=partial(lambda act, _: act(), toggle), tip=tip)
                color = theme.WHITE if lit else theme.KEYED if on else theme.FAINT
                p.icon(icon_on if on else icon_off, place.center, color, 13)
        dim = document.hidden(name) or not document.scene.enabled(name)
        icon, color = look_of(tag_of(node))
        p.icon(icon, cut_left(row, 18, 4).center, theme.FAINT if dim else color)
        p.text(
            document.label_of(name),
            row,
            (theme.MUTED if name in document.selection else theme.FAINT) if dim else theme.TEXT,
        )

    def menu_anchor(self) -> FRect:
        row = self.reveal(f"tree:{self.document.selection[-1]}") if self.document.selection else None
        return row.visible if row and self.focused is self.background else super().menu_anchor()

    def key(self, event: Event) -> bool:
        """Arrows move the selection, and Shift extends it. Left and Right fold and unfold, and Enter renames."""
        if self.focused is not self.background or chord_of(event)[1] & ~pygame.KMOD_SHIFT:
            return False
        document, listed = self.document, [node.id for node, _ in self._listed(self.document.project.nodes)]
        current = next((name for name in reversed(document.selection) if name in listed), None)
        index = listed.index(current) if current else -1
        if event.key in (pygame.K_HOME, pygame.K_END) and not self.ui.focus_visible:
            # After a click these still move the playhead.
            return False
        if (target := stepped(event, index, len(listed))) is not None:
            anchor = listed.index(document.selection[0]) if current and document.selection[0] in listed else target
            start = anchor if event.mod & pygame.KMOD_SHIFT else target
            step = 1 if target >= start else -1
            document.select(listed[place] for place in range(start, target + step, step))
        elif current and event.key in (pygame.K_LEFT, pygame.K_RIGHT):
            self._fold(current, closing=event.key == pygame.K_LEFT)
        elif current and event.key in ENTER:
            self.editor.run("edit.rename")
        else:
            return event.key in (pygame.K_LEFT, pygame.K_RIGHT)
        return True

    def _fold(self, name: str, *, closing: bool) -> None:
        """Where there is nothing to fold or unfold, go to the parent or to the first child."""
        children, parent = self.document.scene.nodes[name].children, self.document.scene.parents[name]
        if children and closing != (name in self.folded):
            self.folded ^= {name}
        elif closing and parent:
            self.document.select([parent])
        elif children and not closing:
            self.document.select([children[0].id])

    def _press(self, name: str, pointer: Pointer) -> None:
        document, listed = self.document, [node.id for node, _ in self._rows]
        anchor = next((other for other in document.selection if other in listed), None)
        if pointer.command:
            document.toggle_selected(name)
        elif pointer.shift and anchor:
            first, last = sorted((listed.index(anchor), listed.index(name)))
            document.select([anchor, *listed[first : last + 1]])
        elif name not in document.selection:
            document.select([name])

    def _click(self, name: str, pointer: Pointer) -> None:
        if not (pointer.command or pointer.shift):
            self.document.select([name])

    def _menu(self, name: str | None, pointer: Pointer) -> None:
        if name and name not in self.document.selection:
            self.document.select([name])
        show_menu(
            self.ui, pointer.at, items_for(self.editor, "scene.add", "", *(NODE_MENU if name else ["edit.paste"]))
        )

    def _target(self, y: float) -> tuple[str | None, str | None, FRect]:
        """The parent and next sibling that a drop gives, and its marker. A row's middle is inside that node."""
        place = max((y - self._top) / _ROW, 0)
        index, share = int(place), place % 1
        if index >= len(self._rows):
            return None, None, self._rule(len(self._rows), 0)
        node, depth = self._rows[index]
        parent = self.document.scene.parents[node.id]
        if share < 0.3:
            return parent, node.id, self._rule(index, depth)
        if share < 0.7:
            return node.id, None, self._row_rect(index).inflate(-4, 0)
        if node.children and node.id not in self.folded:
            return node.id, node.children[0].id, self._rule(index + 1, depth + 1)
        return parent, nodes.sibling_after(self.document, node.id), self._rule(index + 1, depth)

    def _rule(self, index: int, depth: int) -> FRect:
        row, indent = self._row_rect(index), 18 + depth * _INDENT
        return FRect(row.x + indent, row.y - 1, row.w - indent - 4, 2)

    def _drag(self, _: Pointer) -> Drag:
        document, moving = self.document, self.document.selected_roots()

        def move(now: Pointer) -> None:
            self.scroll.reveal(FRect(now.at, (1, 1)))
            target = self._target(now.at.y)
            inside_itself = target[0] is not None and not set(moving).isdisjoint(document.lineage(target[0]))
            self._drop = None if inside_itself or not self.bounds.x <= now.at.x <= self.bounds.right else target

        def drop(_: Pointer) -> None:
            if self._drop:
                nodes.move(document, moving, *self._drop[:2])
                self.folded.discard(self._drop[0] or "")

        return Drag(move, drop, lambda: setattr(self, "_drop", None))
