"""The scene tree."""

from collections.abc import Iterator
from functools import partial

from pygame import FRect

from app.editor.commands.registry import items_for
from app.editor.commands.scene import NODE_MENU, add_items
from app.editor.editor import Editor
from app.editor.i18n import tr
from app.editor.icons import look_of
from app.editor.kit import theme
from app.editor.kit.menu import menu_opener, show_menu
from app.editor.kit.painter import Painter
from app.editor.kit.panel import Panel
from app.editor.kit.spots import Drag, Pointer, Typed
from app.editor.kit.widgets import Scroll, cut_left, cut_right, heading, icon_button
from app.editor.model import nodes
from project_schema.codec.describe import tag_of
from project_schema.nodes import Node

_ROW, _INDENT = 24, 14


class TreePanel(Panel):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.ui)
        self.editor, self.document = editor, editor.document
        self.folded: set[str] = set()
        self.scroll = Scroll()
        self._rows: list[tuple[Node, int]] = []
        self._top = 0.0
        self._drop: tuple[str | None, str | None, FRect] | None = None
        self._revealed: tuple[str, ...] = ()

    def reveal(self, rect: FRect) -> None:
        self.scroll.reveal(rect)

    def _listed(self, children: tuple[Node, ...], depth: int = 0) -> Iterator[tuple[Node, int]]:
        for node in children:
            yield node, depth
            if node.id not in self.folded:
                yield from self._listed(node.children, depth + 1)

    def paint(self, p: Painter) -> None:
        p.fill(self.rect, theme.PANEL)
        area, document = self.rect.copy(), self.document
        plus = cut_right(heading(p, area, tr("Scene")), 26)
        icon_button(p, "tree:add", plus, "plus", menu_opener(self.ui, plus, partial(add_items, self.editor)), tr("Add"))
        newest = document.selection[-1:] if document.selection != self._revealed else ()
        self._revealed = document.selection
        self.folded.difference_update(*(document.lineage(name)[1:] for name in newest))
        self._rows = list(self._listed(document.project.nodes))
        with p.clipped(area):
            p.spot("tree:empty", area, click=lambda _: document.select(()), context=partial(self._menu, None))
            self._top = self.scroll.begin(p, "tree", area) + 4
            for index, (node, depth) in enumerate(self._rows):
                if self._row_rect(index).colliderect(area):
                    self._row(p, self._row_rect(index), node, depth)
            if self._drop:
                p.border(self._drop[2], theme.ACCENT, 0 if self._drop[2].h < 4 else 3)
            self.dirty |= self.scroll.end(p, "tree", self._top + (len(self._rows) + 1) * _ROW)
        for index, (node, _) in enumerate(self._rows):
            if node.id in newest and not area.contains(self._row_rect(index)):
                self.reveal(self._row_rect(index))
                self.dirty = True

    def _row_rect(self, index: int) -> FRect:
        return FRect(self.rect.x, self._top + index * _ROW, self.rect.w, _ROW)

    def _row(self, p: Painter, row: FRect, node: Node, depth: int) -> None:
        document, name = self.document, node.id
        hovered = p.over(row)
        p.spot(
            f"tree:{name}",
            row.copy(),
            press=partial(self._press, name),
            click=partial(self._click, name),
            double=lambda _: self.editor.run("edit.rename"),
            drag=self._drag,
            context=partial(self._menu, name),
        )
        if name in document.selection or hovered:
            p.fill(row, theme.SELECTED if name in document.selection else theme.HEADER)
        cut_left(row, min(2 + depth * _INDENT, row.w / 2))
        cut_right(row, 6)
        fold = cut_left(row, 16)
        if node.children:
            p.spot(f"tree:{name}:fold", fold, click=lambda _: self.folded.symmetric_difference_update({name}))
            p.icon("chevron-right" if name in self.folded else "chevron-down", fold.center, theme.MUTED, 12)
        marks = (
            ("hidden", "eye-off", "eye", tr("Hide")),
            ("locked", "lock", "lock-open", tr("Lock")),
            ("solo", "focus", "focus", tr("Solo")),
        )
        for mark, icon_on, icon_off, tip in marks:
            on = name in nodes.marked(document, mark)
            if on or hovered or mark == "hidden":
                place, toggle = cut_right(row, 20), partial(nodes.toggle_mark, document, mark, [name])
                lit = p.spot(f"tree:{name}:{mark}", place, click=partial(lambda act, _: act(), toggle), tip=tip)
                color = theme.WHITE if lit else theme.KEYED if on else theme.FAINT
                p.icon(icon_on if on else icon_off, place.center, color, 13)
        dim = document.hidden(name) or not document.scene.enabled(name)
        icon, color = look_of(tag_of(node))
        p.icon(icon, cut_left(row, 18, 4).center, theme.FAINT if dim else color)
        p.text(document.label_of(name), row, theme.FAINT if dim else theme.TEXT)
        if name in document.selection:
            # It lies under the row, so that only Rename starts typing here.
            place = FRect(row.x - 5, row.y, max(self.rect.right - row.x, 40), row.h)
            typed = Typed(document.label_of(name), lambda text: document.set(f"{name}.name", text.strip()))
            p.spots.insert(0, p.new_spot(f"tree:{name}:name", place, typed=lambda: typed))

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
            self.reveal(FRect(now.at, (1, 1)))
            target = self._target(now.at.y)
            inside_itself = target[0] is not None and not set(moving).isdisjoint(document.lineage(target[0]))
            self._drop = None if inside_itself or not self.rect.x <= now.at.x <= self.rect.right else target

        def drop(_: Pointer) -> None:
            if self._drop:
                nodes.move(document, moving, *self._drop[:2])
                self.folded.discard(self._drop[0] or "")

        return Drag(move, drop, lambda: setattr(self, "_drop", None))
