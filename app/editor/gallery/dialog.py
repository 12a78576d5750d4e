"""The gallery's dialog: moving thumbnails, and the three ways to use one."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import FRect
from pygame.event import Event

from app.editor.commands.file import open_file
from app.editor.commands.registry import command
from app.editor.editor import Editor
from app.editor.gallery import using
from app.editor.gallery.thumbnails import Templates, Thumbnails
from app.editor.i18n import tr, tr_word
from app.editor.kit import theme
from app.editor.kit.buttons import dropdown
from app.editor.kit.dialog import CHROME, Answer, Dialog
from app.editor.kit.grid import Grid
from app.editor.kit.labels import label
from app.editor.kit.layout import cut_bottom, cut_left, cut_right
from app.editor.kit.menu import Item, menu_opener
from app.editor.kit.painter import Painter
from app.editor.messages import tr_message
from app.effect.loading import TEMPLATE
from project_schema.system import ParticleSystem

_COLUMNS, _CELL, _PICTURE, _FOOT = 6, (152, 150), (140, 116), 34


class Gallery(Dialog):
    def __init__(self, editor: Editor, title: str, *, single_click: bool = False) -> None:
        super().__init__(editor.ui, title)
        self.editor = editor
        self.templates = Templates()
        self.thumbnails = Thumbnails(self.templates, self._picture_size(), self._is_open, self._drawn, self._must_wait)
        self.grid = Grid("template", _CELL, self._cell, self._open, self._choose, single_click=single_click)

    def open(self) -> None:
        super().open()
        self.thumbnails.thread.start()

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
        self.chosen, self.sources = name, using.sources(self.templates[name].project)
        self.source: ParticleSystem | None = next(iter(self.sources), None)

    def size(self) -> tuple[float, float]:
        return _COLUMNS * _CELL[0] + 44, CHROME + _FOOT + -(-len(self.templates) // _COLUMNS) * _CELL[1]

    def _can_apply(self) -> bool:
        return self.source is not None and bool(using.selected_systems(self.editor.document))

    def buttons(self) -> Sequence[Answer]:
        apply = [Answer(tr("Apply to selected"), self._apply)] if self._can_apply() else []
        return [
            Answer(tr("Open as new project"), self._open),
            Answer(tr("Add to scene"), self._add),
            *apply,
            Answer(tr("Cancel"), self.close),
        ]

    def _open(self, _: object = None) -> None:
        self.close()
        open_file(self.editor, TEMPLATE + self.chosen)

    def _add(self) -> None:
        self.close()
        using.add_to_scene(self.editor.document, self.chosen, self.templates[self.chosen].project)

    def _apply(self) -> None:
        self.close()
        if self.source:
            using.apply_to_selection(self.editor.document, self.source)

    def key(self, event: Event) -> bool:
        return self.grid.move(event) or super().key(event)

    def body(self, p: Painter, area: FRect) -> None:
        self._describe(p, cut_bottom(area, _FOOT - 10, 10))
        self.grid.paint(p, area, list(self.templates))

    def _cell(self, p: Painter, name: str, cell: FRect, lit: bool) -> str:
        cell = FRect((0, 0), (_CELL[0] - 6, _CELL[1] - 6)).move_to(midtop=cell.midtop)
        p.fill(cell, theme.ACCENT if name == self.grid.current else theme.LINE if lit else theme.WELL, 5)
        place = FRect(cell.x + 3, cell.y + 3, cell.w - 6, cell.h - 28)
        if (picture := self.thumbnails.pictures.get(name)) is not None:
            p.picture(pygame.image.frombuffer(picture.data, picture.shape[1::-1], "RGBX"), place)
        else:
            p.fill(place, theme.WELL)
        if problem := self.thumbnails.problems.get(name):
            p.icon("triangle-alert", place.center, theme.KEYED, 20)
        p.text(tr(self.templates.title(name)), FRect(cell.x, place.bottom, cell.w, 24), theme.TEXT, "centre")
        return tr_message(problem or "")

    def _describe(self, p: Painter, row: FRect) -> None:
        if self.source and self._can_apply():
            place = cut_right(row, 150, 8)
            items = [
                Item(node.name, partial(setattr, self, "source", node), checked=node is self.source)
                for node in self.sources
            ]
            dropdown(p, "gallery:system", place, self.source.name, menu_opener(self.ui, place, lambda: items))
            label(p, tr("System to apply"), cut_right(row, p.width(tr("System to apply")) + 4), "@muted")
        project = self.templates[self.chosen].project
        facts = [f"{project.canvas.width} × {project.canvas.height}", f"{project.timeline.duration:g} s"]
        facts += [tr("Loop")] * project.timeline.loop
        facts += dict.fromkeys(tr_word(export.format) for export in project.exports)
        label(p, TEMPLATE + self.chosen, cut_left(row, p.width(TEMPLATE + self.chosen) + 16))
        label(p, "  ·  ".join(facts), row, "@muted")


@command("file.template", "Templates…", menu="File", keys=("Ctrl+T",))
def show_gallery(editor: Editor) -> None:
    gallery = Gallery(editor, tr("Templates"))
    gallery.grid.choose(next(iter(gallery.templates)))
    gallery.open()
    gallery.go_to("template")
