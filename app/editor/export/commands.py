"""The export commands. They import the recorder on first use, so that the editor starts sooner."""

from app.editor.commands.registry import command
from app.editor.editor import Editor


@command("file.record", "Export…", menu="File", group=2, keys=("Ctrl+R",), enabled=lambda editor: not editor.tasks)
def open_export_dialog(editor: Editor) -> None:
    from app.editor.export.dialog import ExportDialog

    ExportDialog(editor).open()


@command(
    "file.export_presets", "Export all presets", menu="File", group=2, keys=("Ctrl+Shift+R",),
    enabled=lambda editor: editor.document.project.exports and not editor.tasks,
)  # fmt: skip
def export_all_presets(editor: Editor) -> None:
    from app.editor.export.dialog import export_presets

    export_presets(editor)
