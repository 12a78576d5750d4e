"""Finding missing assets again."""

from functools import partial
from pathlib import Path

from app.editor.commands.registry import command
from app.editor.dialogs.files import choose_file
from app.editor.editor import Editor
from app.editor.i18n import tr
from app.storage.links import missing_links, relink


def missing_assets(editor: Editor) -> list[str]:
    return missing_links(editor.document.project, editor.document.folder or Path.cwd())


def relink_from(editor: Editor, search: Path) -> None:
    document = editor.document
    document.apply(relink(document.project, document.folder or Path.cwd(), search), tr("Relink missing assets"))
    if missing := missing_assets(editor):
        editor.warn(tr("Still missing: {names}", names=", ".join(missing)))
    else:
        editor.tell(tr("Every asset was found."))


@command("file.relink", "Relink missing assets…", menu="File", group=2, enabled=missing_assets)
def ask_for_folder(editor: Editor) -> None:
    choose_file(editor, tr("Folder"), "folder", partial(relink_from, editor))
