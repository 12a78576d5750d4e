"""Puts a copy of the open effect in the user's own folder."""

from functools import partial
from pathlib import Path
from typing import Annotated

from msgspec.structs import replace

from app.editor.commands.registry import command
from app.editor.dialogs.fields import FieldsDialog
from app.editor.dialogs.files import confirm_replacing
from app.editor.editor import Editor
from app.editor.gallery.library import own_folder
from app.editor.i18n import tr
from app.storage.names import safe_name
from app.storage.save import save_project
from project_schema.project import Project
from project_schema.values import Spec, meta


class Entry(Spec, frozen=True, kw_only=True):
    name: Annotated[str, meta("Name", "What the effect is called.")] = ""
    category: Annotated[str, meta("Category", "Where the gallery lists the effect.")] = ""


def _write(editor: Editor, project: Project, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    saved = save_project(project, path, editor.document.folder, keep_original=True)
    editor.tell("  ".join([tr("Saved {name}.", name=path), *saved.warnings]))


@command("file.keep", "Save to my effects…", menu="File", group=1)
def keep(editor: Editor) -> None:
    """As a pack, so that the copy has its own pictures."""
    stored = editor.document.stored

    def accept(entry: Entry) -> None:
        path = own_folder(editor.settings) / f"{safe_name(entry.name)}.ember.zip"
        project = replace(stored, editor=replace(stored.editor, category=entry.category.strip()))
        if path.exists():
            confirm_replacing(editor, path, partial(_write, editor, project, path))
        else:
            _write(editor, project, path)

    entry = Entry(name=editor.document.name or stored.name, category=stored.editor.category)
    dialog = FieldsDialog(editor, tr("Save to my effects"), entry, accept)
    dialog.open()
    dialog.edit("name")
