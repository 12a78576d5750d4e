"""Choosing an image, a font or another file."""

import contextlib
from functools import lru_cache, partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import pygame
from pygame import FRect, Surface

from app.editor.dialogs.files import ENDINGS, choose_file, in_natural_order
from app.editor.editor import Editor
from app.editor.i18n import tr
from app.editor.kit import theme
from app.editor.kit.buttons import button
from app.editor.kit.element import Canvas
from app.editor.kit.entry import text_box
from app.editor.kit.grid import Grid
from app.editor.kit.layout import cut_left, cut_right, cut_top
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import TextInput
from app.editor.kit.popup import Popup
from app.editor.messages import tr_message
from app.editor.model.copying import asset_reference
from app.editor.model.slot import Slot
from app.regions import is_atlas, split_region
from app.resources.image import Image
from app.resources.resources import BUILTIN, builtin_images
from app.storage.links import assets

_COLUMNS, _CELL, _NEARBY = 5, 66, 100
_FLOW_MAPS = ("orbit", "swirl", "stream", "haze", "ripple")


@lru_cache(maxsize=512)
def _thumbnail(image: Image, side: int) -> Surface:
    full = pygame.image.frombytes(image.rgba.tobytes(), (image.width, image.height), "RGBA")
    shrink = side / max(full.size)
    return pygame.transform.smoothscale(full, (max(round(full.width * shrink), 1), max(round(full.height * shrink), 1)))


def thumbnail(p: Painter, image: Image, rect: FRect) -> None:
    box = p.box(rect)
    small = _thumbnail(image, max(min(box.size), 1))
    p.surface.blit(small, small.get_rect(center=box.center))


def _name(reference: str) -> str:
    return PurePosixPath(split_region(reference)[1][1:] or reference.removeprefix(BUILTIN)).name


class _Asset(NamedTuple):
    name: str
    picture: Image | None
    color: theme.Color


class AssetBox(Canvas):
    ID = "asset_box"

    def paint(self, p: Painter) -> None:
        assert isinstance(self.placement.look, _Asset)
        (name, picture, color), inner = self.placement.look, self.area.inflate(-6, -4)
        p.well(self.area, self.lit(p))
        if picture:
            thumbnail(p, picture, cut_left(inner, inner.h, 6))
        else:
            p.icon("file", cut_left(inner, 20, 4).center, theme.FAINT)
        p.text(name, inner, color)


def asset_box(p: Painter, editor: Editor, slot: Slot, rect: FRect) -> None:
    reference = slot.value
    picture = editor.resources.image(reference) if reference and slot.field.asset == "image" else None
    problem = editor.resources.problem(reference) if reference else ""
    color = theme.RED if problem else theme.TEXT if reference else theme.FAINT
    p.widget(
        AssetBox, slot.path, rect,
        look=_Asset(_name(reference) if reference else tr("None"), picture, color),
        click=lambda _: AssetPicker(editor, rect, slot).open(),
        tip=tr_message(problem) if problem else reference or "",
        focusable=True,
    )  # fmt: skip


class AssetPicker(Popup):
    """A path box and Browse. For images, also thumbnails of the project's own, its folder's and the built-in ones."""

    def __init__(self, editor: Editor, anchor: FRect, slot: Slot) -> None:
        super().__init__(editor.ui, anchor)
        self.editor, self.slot, self._anchor = editor, slot, anchor.copy()
        self.choices: list[str] = []
        self.grid = Grid("asset", (_CELL, _CELL + 8), self._cell, self._choose, single_click=True)
        document = editor.document
        if self.slot.field.asset == "image":
            used = [link for _, field, link in assets(document.project) if field.asset == "image" and link]
            nearby: list[str] = []
            with contextlib.suppress(OSError):
                files = document.path.parent.iterdir() if document.path else ()
                found = in_natural_order(file for file in files if file.suffix.lower() in ENDINGS["image"])
                nearby = [asset_reference(file, document.folder) for file in found[:_NEARBY]]
            atlases = dict.fromkeys(filter(is_atlas, (split_region(link)[0] for link in (slot.value or "", *used))))
            regions = [region for atlas in atlases for region in editor.resources.regions(atlas)]
            used = [link for link in used if not link.startswith(BUILTIN)]
            self.choices = list(dict.fromkeys([*used, *regions, *builtin_images(), *nearby]))
        elif self.slot.field.asset == "vector_field":
            self.choices = [BUILTIN + name for name in _FLOW_MAPS]
        self.grid.current, self.query = slot.value, ""

    @property
    def _found(self) -> list[str]:
        return [link for link in self.choices if self.query.strip().casefold() in _name(link).casefold()]

    def _search(self, text: str) -> None:
        self.query = text
        self.grid.scroll.move_to(0)

    def _choose_found(self) -> None:
        """Enter takes the picture of that name, or else the only one that is left."""
        named = [link for link in self._found if _name(link).casefold() == self.query.strip().casefold()]
        if len(found := named or self._found) == 1:
            self._choose(found[0])

    def open(self) -> None:
        super().open()
        if self.choices:
            self.go_to("asset")

    def size(self) -> tuple[float, float]:
        rows = min(-(-len(self.choices) // _COLUMNS), 4.3)
        return _COLUMNS * _CELL + 32, (84 if self.choices else 46) + rows * (_CELL + 8)

    def applies(self) -> bool:
        return self.slot.exists()

    def _choose(self, reference: str | None) -> None:
        self.close()
        self.slot.set(reference)

    def _browse(self) -> None:
        def chosen(file: Path) -> None:
            reference = asset_reference(file, self.editor.document.folder)
            regions = self.editor.resources.regions(reference) if kind == "picture" and is_atlas(reference) else []
            self.slot.set(regions[0] if regions else reference)
            if len(regions) > 1:
                AssetPicker(self.editor, self._anchor, self.slot).open()

        self.close()
        kind = "picture" if self.slot.field.asset == "image" else self.slot.field.asset
        choose_file(self.editor, tr(self.slot.field.label), kind, chosen)

    def paint(self, p: Painter) -> None:
        area = self.bounds.inflate(-20, -20)
        bar = cut_top(area, 24, 8)
        button(p, "asset:browse", cut_right(bar, 76, 6), tr("Browse…"), self._browse)
        if self.slot.field.optional:
            button(p, "asset:none", cut_right(bar, 54, 6), tr("None"), partial(self._choose, None))
        text_box(
            p, "asset:path", bar, TextInput(self.slot.value or "", lambda text: self.slot.set(text.strip() or None))
        )
        if self.choices:
            search = TextInput(self.query, self._search, self._search, entered=self._choose_found)
            text_box(p, "asset:search", cut_top(area, 24, 8), search, tr("Search pictures"))
        area.w += 8
        self.grid.paint(p, area, self._found)

    def _cell(self, p: Painter, reference: str, cell: FRect, lit: bool) -> str:
        cell = cell.inflate(-2, -2)
        p.fill(cell, theme.SELECTED if reference == self.grid.current else theme.LINE if lit else theme.WELL, 4)
        thumbnail(p, self.editor.resources.image(reference), FRect(cell.x, cell.y + 5, cell.w, 46))
        p.text(_name(reference), FRect(cell.x + 2, cell.bottom - 19, cell.w - 4, 16), theme.MUTED, "centre", 10)
        return reference
