"""Importing a PSD, and importing it again."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from app.editor.commands.registry import command
from app.editor.dialogs.files import choose_file
from app.editor.editor import Editor
from app.editor.i18n import tr
from app.editor.job import Job
from app.editor.kit.dialog import Message
from app.editor.model.starter import new_project
from app.errors import Cancelled, EmberstageError
from project_schema.nodes import Group


def import_psd(editor: Editor, file: Path, group: str | None = None) -> None:
    """One undo step. The file is read on another thread, and merged into the project as that is by then."""
    # psd-tools is slow to import.
    from app.effect.psd import with_psd
    from app.importers.psd.reading import Psd, read_psd

    def read(progress: Callable[[float], None]) -> Psd | str:
        try:
            return read_psd(file, progress)
        except Cancelled:
            raise
        except EmberstageError as error:
            return str(error)

    def merge(psd: Psd | str) -> None:
        if isinstance(psd, str):
            Message(editor.ui, tr("Could not open"), psd).open()
            return
        document = editor.document
        # The sparks of a new effect that nobody has touched make way.
        untouched = document.path is None and document.stored == new_project()
        project = replace(document.stored, nodes=()) if untouched else document.stored
        merged = with_psd(project, document.folder, psd, group if group in document.scene.nodes else None)
        document.store(merged.project, tr("Import PSD"))
        document.select([merged.group])
        editor.tell(tr("Imported {name}.", name=file.name))
        if merged.warnings:
            Message(editor.ui, tr("Imported with warnings"), "\n".join(merged.warnings), [], tr("Close")).open()

    Job(editor, tr("Import PSD"), read, merge)


@command("file.import_psd", "Import PSD…", menu="File", group=2)
def ask_to_import(editor: Editor) -> None:
    choose_file(editor, tr("Import PSD"), "psd", partial(import_psd, editor))


def _psd_group(editor: Editor) -> str | None:
    """The one that holds the selection, or else the only one."""
    document = editor.document
    groups = [name for name, node in document.scene.nodes.items() if isinstance(node, Group) and node.psd]
    around = (outer for name in document.selection for outer in document.lineage(name) if outer in groups)
    return next(around, groups[0] if len(groups) == 1 else None)


@command("file.update_psd", "Update from PSD…", menu="File", group=2, enabled=_psd_group)
def ask_to_update(editor: Editor) -> None:
    """The new version may have any name."""
    choose_file(editor, tr("Import PSD"), "psd", partial(import_psd, editor, group=_psd_group(editor)))
