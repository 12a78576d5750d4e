"""Undo, the clipboard and the selection."""

from functools import partial

import pygame

from app.editor.commands.registry import command
from app.editor.editor import Editor
from app.editor.i18n import tr
from app.editor.model import copying, key_copying, nodes

_on_selection = partial(command, menu="Edit", on_selection=True)


def has_selection(editor: Editor) -> bool:
    return bool(editor.document.selection)


@command(
    "edit.undo", "Undo", menu="Edit", keys=("Ctrl+Z",), repeats=True, enabled=lambda e: e.document.history.can_undo
)
def undo(editor: Editor) -> None:
    editor.document.history.undo()
    if editor.document.history.future:
        editor.tell(f"{tr('Undo')}: {editor.document.history.future[-1].label}")


@command(
    "edit.redo", "Redo", menu="Edit", keys=("Ctrl+Shift+Z", "Ctrl+Y"), repeats=True,
    enabled=lambda editor: editor.document.history.future,
)  # fmt: skip
def redo(editor: Editor) -> None:
    editor.document.history.redo()
    editor.tell(f"{tr('Redo')}: {editor.document.history.past[-1].label}")


@_on_selection("edit.cut", "Cut", group=1, keys=("Ctrl+X",), enabled=has_selection)
def cut(editor: Editor) -> None:
    copy(editor)
    delete(editor)


@_on_selection("edit.copy", "Copy", group=1, keys=("Ctrl+C",), enabled=has_selection)
def copy(editor: Editor) -> None:
    pygame.scrap.put_text(copying.copied_text(editor.document))


@_on_selection("edit.paste", "Paste", group=1, keys=("Ctrl+V",))
def paste(editor: Editor) -> None:
    text = pygame.scrap.get_text()
    (key_copying.paste if key_copying.holds_keys(text) else copying.paste)(editor.document, text)


@_on_selection("edit.duplicate", "Duplicate", group=1, keys=("Ctrl+D",), enabled=has_selection)
def duplicate(editor: Editor) -> None:
    copying.duplicate(editor.document)


@_on_selection("edit.delete", "Delete", group=1, keys=("Delete", "Backspace"), enabled=has_selection)
def delete(editor: Editor) -> None:
    nodes.delete(editor.document, editor.document.selection)


@_on_selection("edit.rename", "Rename", group=1, keys=("F2",), enabled=has_selection)
def rename(editor: Editor) -> None:
    editor.edit(f"tree:{editor.document.selection[-1]}:name")


@_on_selection("edit.change_id", "Change id", group=1, keys=("Shift+F2",), enabled=has_selection)
def change_id(editor: Editor) -> None:
    editor.edit(f"tree:{editor.document.selection[-1]}:id")


@_on_selection("edit.select_all", "Select all", group=2, keys=("Ctrl+A",))
def select_all(editor: Editor) -> None:
    editor.document.select(editor.document.scene.nodes)


@command("edit.deselect", "Project settings", menu="Edit", group=2, keys=("Escape",), on_selection=True)
def deselect(editor: Editor) -> None:
    editor.document.select(())


@command("edit.search", "Search fields", menu="Edit", group=2, keys=("Ctrl+F",))
def search(editor: Editor) -> None:
    editor.edit("inspector:search")
