"""The gallery's dialog: moving thumbnails, and the three ways to use one."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect
from pygame.event import Event

from app.editor.commands.file import open_file
from app.editor.commands.registry import command
from app.editor.dialogs.files import choose_file
from app.editor.editor import Editor
from app.editor.gallery import using
from app.editor.gallery.library import ALL, OWN, Library, own_folder
from app.editor.gallery.thumbnails import Thumbnails, poster
from app.editor.i18n import tr, tr_word
from app.editor.kit import theme
from app.editor.kit.buttons import button, dropdown
from app.editor.kit.dialog import CHROME, Answer, Dialog
from app.editor.kit.entry import text_box
from app.editor.kit.grid import Grid
from app.editor.kit.labels import label
from app.editor.kit.layout import cut_bottom, cut_left, cut_right, cut_top
from app.editor.kit.menu import Item, menu_opener
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import TextInput
from app.editor.messages import tr_message
from app.editor.settings import save_settings
from app.errors import EmberstageError
from project_schema.system import ParticleSystem

_COLUMNS, _ROWS, _CELL, _PICTURE, _HEAD, _FOOT = 6, 3.4, (152, 150), (140, 116), 36, 34


class Gallery(Dialog):
    def __init__(self, editor: Editor, title: str, *, single_click: bool = False) -> None:
        super().__init__(editor.ui, title)
        self.editor = editor
        self.category, self.query = ALL, ""
        self.grid = Grid("template", _CELL, self._cell, self._open, self._choose, single_click=single_click)
        self._read()

    def _read(self) -> None:
        library = self.library = Library(own_folder(self.editor.settings))
        self.thumbnails = Thumbnails(
            self.library, self._picture_size(), lambda: self._is_open() and self.library is library, self._drawn,
            self._must_wait,
        )  # fmt: skip

    def open(self) -> None:
        super().open()
        self.thumbnails.thread.start()

    def _list(self, category: str, query: str = "") -> None:
        self.category, self.query = category, query
        self.grid.scroll.move_to(0)
        names = self.library.listed(category, query)
        if names and self.grid.current not in names:
            self.grid.choose(names[0])

    def _search(self, query: str) -> None:
        self._list(self.category, query)

    def _use_folder(self, folder: Path) -> None:
        self.editor.settings.effects_folder = str(folder.absolute())
        save_settings(self.editor.settings)
        self._read()
        self.thumbnails.thread.start()
        self.grid.choose(next(iter(self.library)))
        self._list(OWN)

    def _picture_size(self) -> tuple[int, int]:
        return round(_PICTURE[0] * self.ui.scale), round(_PICTURE[1] * self.ui.scale)

    def _is_open(self) -> bool:
        return self in self.editor.ui.popups and self.editor.running

    def _must_wait(self) -> bool:
        """The stage's first picture comes before the thumbnails."""
        return self.editor.worker.frame is None and self.editor.worker.busy

    def _drawn(self) -> None:
        self.dirty = True

    def _choose(self, name: str) -> None:
        self.chosen, self.sources = name, using.sources(using.linked(self.library[name], self.editor.document))
        self.source: ParticleSystem | None = next(iter(self.sources), None)

    def size(self) -> tuple[float, float]:
        return _COLUMNS * _CELL[0] + 44, CHROME + _HEAD + _FOOT + _ROWS * _CELL[1]

    def _can_apply(self) -> bool:
        return self.source is not None and bool(using.selected_systems(self.editor.document))

    def buttons(self) -> Sequence[Answer]:
        if self.chosen not in self.library.listed(self.category, self.query):
            return [Answer(tr("Cancel"), self.close)]
        apply = [Answer(tr("Apply to selected"), self._apply)] if self._can_apply() else []
        return [
            Answer(tr("Open as new project"), self._open),
            Answer(tr("Add to scene"), self._add),
            *apply,
            Answer(tr("Cancel"), self.close),
        ]

    def _open(self, _: object = None) -> None:
        self.close()
        open_file(self.editor, self.library.file(self.chosen), as_new=True)

    def _add(self) -> None:
        self.close()
        document, opened = self.editor.document, self.library[self.chosen]
        if problem := self.library.problems.get(self.chosen):
            raise EmberstageError(problem)
        using.add_to_scene(document, opened.name, self.library.title(self.chosen), using.linked(opened, document))

    def _apply(self) -> None:
        self.close()
        if self.source:
            using.apply_to_selection(self.editor.document, self.source)

    def key(self, event: Event) -> bool:
        return self.grid.move(event) or super().key(event)

    def body(self, p: Painter, area: FRect) -> None:
        self._describe(p, cut_bottom(area, _FOOT - 10, 10))
        self._browse(p, area)

    def _browse(self, p: Painter, area: FRect) -> None:
        """The categories, the search and the effects that they leave."""
        head = cut_top(area, _HEAD - 10, 10).inflate(-8, 0)
        cut_right(head, 8)
        search = TextInput(self.query, self._search, self._search)
        text_box(p, "gallery:search", cut_right(head, min(170, head.w / 3), 8), search, tr("Search effects"))
        categories = self.library.categories()
        if sum(p.width(tr(category)) + 24 for category in categories) > head.w:
            place = cut_left(head, min(head.w, 180))
            items = [Item(tr(each), partial(self._list, each), checked=each == self.category) for each in categories]
            dropdown(p, "gallery:category", place, tr(self.category), menu_opener(self.ui, place, lambda: items))
        else:
            for category in categories:
                style = "@primary" if category == self.category and not self.query.strip() else "@flat"
                place = cut_left(head, p.width(tr(category)) + 22, 2)
                button(p, f"category:{category}", place, tr(category), partial(self._list, category), style)
        if self.category == OWN and not self.query.strip():
            row = cut_top(area, 26, 8).inflate(-8, 0)
            choose = partial(choose_file, self.editor, tr("My effects"), "folder", self._use_folder)
            button(p, "gallery:folder", cut_left(row, 130, 10), tr("Choose folder…"), choose)
            label(p, str(own_folder(self.editor.settings)), row, "@muted", key="gallery:path")
        if self.thumbnails.preparing and (warming := self.editor.warming) and warming.running:
            note = tr("Features are compiled once, on the first start. Each effect moves when it is ready.")
            label(p, note, cut_bottom(area, 22).inflate(-12, 0), "@muted", key="gallery:preparing")
        names = self.library.listed(self.category, self.query)
        self.grid.paint(p, area, names)
        cells = enumerate(names)
        self.thumbnails.shown = [name for index, name in cells if self.grid.cell_rect(index).colliderect(area)]
        if not names:
            hint = tr("File > Save to my effects puts the open effect here.")
            label(p, tr("No effect matches the search.") if self.query.strip() else hint, area, "@muted", "centre")

    def _cell(self, p: Painter, name: str, cell: FRect, lit: bool) -> str:
        cell = FRect((0, 0), (_CELL[0] - 6, _CELL[1] - 6)).move_to(midtop=cell.midtop)
        p.fill(cell, theme.ACCENT if name == self.grid.current else theme.LINE if lit else theme.WELL, 5)
        place = FRect(cell.x + 3, cell.y + 3, cell.w - 6, cell.h - 28)
        if (picture := self.thumbnails.pictures.get(name)) is not None:
            p.picture(pygame.image.frombuffer(picture.data, picture.shape[1::-1], "RGBX"), place)
        elif name in self.library.own:
            p.fill(place, theme.WELL)
        else:
            p.picture(poster(name), place)
        if problem := self.library.problems.get(name) or self.thumbnails.problems.get(name):
            p.icon("triangle-alert", place.center, theme.KEYED, 20)
        p.text(self.library.title(name), FRect(cell.x, place.bottom, cell.w, 24), theme.TEXT, "centre")
        return tr_message(problem or "")

    def _describe(self, p: Painter, row: FRect) -> None:
        if self.chosen not in self.library.listed(self.category, self.query):
            return
        if self.source and self._can_apply():
            place = cut_right(row, 150, 8)
            items = [
                Item(node.name, partial(setattr, self, "source", node), checked=node is self.source)
                for node in self.sources
            ]
            dropdown(p, "gallery:system", place, self.source.name, menu_opener(self.ui, place, lambda: items))
            label(p, tr("System to apply"), cut_right(row, p.width(tr("System to apply")) + 4), "@muted")
        project = self.library[self.chosen].project
        facts = [f"{project.canvas.width} × {project.canvas.height}", f"{project.timeline.duration:g} s"]
        facts += [tr("Loop")] * project.timeline.loop
        facts += dict.fromkeys(tr_word(export.format) for export in project.exports)
        file = Path(self.chosen).name if self.chosen in self.library.own else self.library.file(self.chosen)
        label(p, file, cut_left(row, p.width(file) + 16))
        label(p, "  ·  ".join(facts), row, "@muted")


@command("file.template", "Templates…", menu="File", keys=("Ctrl+T",))
def show_gallery(editor: Editor) -> None:
    gallery = Gallery(editor, tr("Templates"))
    gallery.grid.choose(next(iter(gallery.library)))
    gallery.open()
    gallery.go_to("template")
