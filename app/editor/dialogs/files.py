"""Asking for a file: the system's dialog, or our own where there is none."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from pygame import FRect

from app.editor.dialogs.previews import Previews
from app.editor.editor import Editor
from app.editor.i18n import tr
from app.editor.kit import keyboard, theme
from app.editor.kit.buttons import icon_button
from app.editor.kit.dialog import Answer, Dialog, Message
from app.editor.kit.entry import text_box
from app.editor.kit.grid import Grid
from app.editor.kit.labels import label
from app.editor.kit.layout import cut_bottom, cut_left, cut_top
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import TextInput
from app.editor.messages import tr_message
from app.rig_files import SKELETON_ENDINGS
from app.storage.names import PROJECT_ENDINGS, PSD_ENDINGS

_IMAGES = (".png", ".jpg", ".jpeg", ".webp", ".tga", ".bmp", ".gif", ".svg")
ENDINGS: dict[str, tuple[str, ...]] = {
    "image": _IMAGES,
    "picture": (*_IMAGES, ".atlas", ".json", ".plist"),
    "font": (".ttf", ".otf", ".ttc", ".fnt"),
    "vector_field": (".fga", *_IMAGES),
    "project": PROJECT_ENDINGS,
    "skeleton": SKELETON_ENDINGS,
    "atlas": (".atlas", ".atlas.txt"),
    "psd": PSD_ENDINGS,
}
"""File endings by kind. Any other kind shows every file, and the kind `folder` asks for a folder."""
_TILE, _PICTURE = (96, 100), (84, 68)
T = TypeVar("T")
Chosen = Callable[[Path], object]


def in_natural_order(items: Iterable[T]) -> list[T]:
    """a2 comes before a10. natsort is slow to import, so it is left out of the editor's start."""
    from natsort import natsorted, ns

    return natsorted(items, alg=ns.IGNORECASE | ns.PATH)


def start_folder(editor: Editor) -> Path:
    known = [editor.document.path, *map(Path, editor.settings.recent)]
    return next((path.absolute().parent for path in known if path and path.parent.is_dir()), Path.cwd())


def choose_file(editor: Editor, title: str, kind: str, chosen: Chosen, save_as: str | None = None) -> None:
    """Call `chosen` with a file to open, or, given a name to suggest, with one to write. Cancelling calls nothing."""
    folder = start_folder(editor)
    if editor.settings.native_dialogs:
        try:
            with editor.ui.input_suspended():
                picked = _ask_system(title, kind, folder, save_as)
        except Exception:
            # Each toolkit fails in its own way when it is missing, and any failure means the same here.
            pass
        else:
            if picked:
                chosen(Path(picked))
            return
    browser = FileBrowser(editor, title, kind, chosen, folder, save_as)
    browser.open()
    browser.edit("file:name")


def _ask_system(title: str, kind: str, folder: Path, save_as: str | None) -> str | None:
    import native_file_dialog  # Linux on ARM does not have it.

    patterns = " ".join(f"*{ending}" for ending in ENDINGS.get(kind, ()))
    filters = [*([(title, patterns)] if patterns else []), (tr("All files"), "*")]
    # Left to choose, the library would fall back on Tk, which aborts a macOS process that has started SDL.
    backend = "pyobjc" if keyboard.MACOS else None
    picked: str | None
    if kind == "folder":
        picked = native_file_dialog.open_directory(title, folder, backend=backend)
    elif save_as is not None:
        picked = native_file_dialog.save_file(title, folder, filters, save_as, backend=backend)
    else:
        picked = next(iter(native_file_dialog.open_file(title, folder, filters, backend=backend) or ()), None)
    return picked


def confirm_replacing(editor: Editor, path: Path, replace: Callable[[], object]) -> None:
    text = tr("{name} already exists. Replace it?", name=path)
    Message(editor.ui, tr("Replace"), text, [Answer(tr("Replace"), replace, destructive=True)]).open()


class FileBrowser(Dialog):
    def __init__(
        self, editor: Editor, title: str, kind: str, chosen: Chosen, folder: Path, save_as: str | None
    ) -> None:
        super().__init__(editor.ui, title)
        self.editor, self.kind, self.chosen = editor, kind, chosen
        self.saving, self.name = save_as is not None, save_as or ""
        tiled = ".png" in ENDINGS.get(kind, ())
        cell, paint_cell = (_TILE, self._tile) if tiled else ((0, 24), self._cell)
        self.grid = Grid("file:entry", cell, paint_cell, self._open_entry, self._choose)
        size = round(_PICTURE[0] * self.ui.scale), round(_PICTURE[1] * self.ui.scale)
        self.previews = Previews(size, partial(setattr, self, "dirty", True))
        self._enter(folder)

    def _enter(self, folder: Path) -> None:
        self.folder, self.problem = folder, ""
        self.entries: dict[str, bool] = {}
        """Whether each name is a file's."""
        self.grid.scroll.move_to(0)
        self.previews.clear()
        try:
            with os.scandir(folder) as found:
                listed = [(not entry.is_dir(), entry.name) for entry in found if not entry.name.startswith(".")]
        except (OSError, ValueError) as error:
            self.problem = tr_message(f"{folder}: {getattr(error, 'strerror', None) or error}")
            return
        endings = () if self.kind == "folder" else ENDINGS.get(self.kind, ("",))
        wanted = (entry for entry in listed if not entry[0] or entry[1].lower().endswith(endings))
        self.entries = {name: is_file for is_file, name in in_natural_order(wanted)}

    def close(self) -> None:
        self.previews.clear()
        super().close()

    def size(self) -> tuple[float, float]:
        return 620, 460

    def buttons(self) -> Sequence[Answer]:
        return [Answer(tr("Save") if self.saving else tr("Open"), self._accept), Answer(tr("Cancel"), self.close)]

    def _path(self, text: str) -> Path:
        return self.folder / os.path.expanduser(text.strip())  # noqa: PTH111 (Path's raises for an unknown user)

    def _accept(self) -> None:
        path = self._path(self.name)
        if self.kind != "folder" and os.path.isdir(path):  # noqa: PTH112 (Path's raises for a name too long)
            self.name = ""
            self._enter(path.resolve())
        elif self.saving and os.path.lexists(path):
            confirm_replacing(self.editor, path, partial(self._finish, path))
        elif self.saving or self.kind == "folder" or os.path.lexists(path):
            self._finish(path)
        else:
            self.problem = tr("There is no file {name}.", name=path)

    def _finish(self, path: Path) -> None:
        self.close()
        self.chosen(path)

    def _choose(self, name: str) -> None:
        if self.entries[name]:
            self.name = name

    def _open_entry(self, name: str) -> None:
        self._accept() if self.entries[name] else self._enter(self.folder / name)

    def _cell(self, p: Painter, name: str, row: FRect, lit: bool) -> str:
        if lit or name == self.grid.current:
            p.fill(row, theme.SELECTED if name == self.grid.current else theme.HEADER, 3)
        is_file = self.entries[name]
        p.icon("file" if is_file else "folder", cut_left(row, 30).center, theme.MUTED if is_file else theme.KEYED)
        p.text(name, row)
        return ""

    def _tile(self, p: Painter, name: str, cell: FRect, lit: bool) -> str:
        cell, is_file = cell.inflate(-4, -4), self.entries[name]
        if lit or name == self.grid.current:
            p.fill(cell, theme.SELECTED if name == self.grid.current else theme.HEADER, 4)
        p.text(name, cut_bottom(cell, 22).inflate(-6, 0), align="centre", size=theme.SMALL)
        if is_file and (picture := self.previews.get(self.folder / name)):
            place = FRect((0, 0), (picture.width / p.scale, picture.height / p.scale)).move_to(center=cell.center)
            p.checker(place)
            p.picture(picture, place)
        else:
            p.icon("file" if is_file else "folder", cell.center, theme.MUTED if is_file else theme.KEYED, 32)
        return name

    def body(self, p: Painter, area: FRect) -> None:
        bar = cut_top(area, 26, 8)
        places = (("arrow-up", self.folder.parent, tr("Parent folder")), ("house", self._path("~"), tr("Home folder")))
        for icon, folder, tip in places:
            icon_button(p, f"file:{icon}", cut_left(bar, 26, 4), icon, partial(self._enter, folder), tip)
        text_box(p, "file:folder", bar, TextInput(str(self.folder), lambda text: self._enter(self._path(text))))
        rename = partial(setattr, self, "name")
        text_box(
            p, "file:name", cut_bottom(area, 26, 8), TextInput(self.name, rename, entered=self._accept), tr("Name")
        )
        if self.problem:
            label(p, self.problem, cut_bottom(area, 20, 4), "@error")
        p.well(area)
        self.grid.paint(p, area, list(self.entries))
