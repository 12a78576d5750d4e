"""New, Open, Save and Quit, and following the project's file on disk."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from app.editor.commands.psd import import_psd
from app.editor.commands.registry import command, submenu
from app.editor.commands.relink import missing_assets
from app.editor.dialogs.files import ENDINGS, choose_file, confirm_replacing
from app.editor.editor import Editor, service
from app.editor.i18n import tr
from app.editor.kit.dialog import Answer, Message
from app.editor.kit.menu import Item
from app.editor.model import nodes
from app.editor.model.copying import asset_reference
from app.editor.model.document import stamp_of
from app.editor.model.starter import new_project
from app.editor.rigs.adding import add_rig, rig_in
from app.editor.settings import save_settings
from app.effect.loading import open_project
from app.errors import EmberstageError
from app.storage.names import PROJECT_ENDINGS, project_name, safe_name
from app.storage.save import save_project
from project_schema.forces import VectorField
from project_schema.layers import ImageLayer
from project_schema.system import ParticleSystem

Then = Callable[[], object]


def keeping_work(editor: Editor, then: Then) -> None:
    """Go on at once, or after asking about unsaved changes."""
    if not editor.document.dirty:
        then()
        return
    answers = [Answer(tr("Save"), partial(save, editor, then)), Answer(tr("Don't save"), then, destructive=True)]
    text = tr("{name} has changes that are not saved.", name=editor.document.title)
    Message(editor.ui, tr("Save changes?"), text, answers).open()


def _remember(editor: Editor, path: Path) -> None:
    editor.settings.remember(path)
    save_settings(editor.settings)


def _start(editor: Editor) -> None:
    editor.viewport.fitted = True
    editor.document.playback.playing = True


@command("file.new", "New", menu="File", keys=("Ctrl+N",))
def new(editor: Editor) -> None:
    def start() -> None:
        editor.document.load(new_project())
        _start(editor)

    keeping_work(editor, start)


def open_file(editor: Editor, file: str | Path, *, as_new: bool = False) -> None:
    """A file that cannot be opened leaves the present project as it is. Save asks where to put one opened `as_new`."""

    def load() -> None:
        try:
            opened = open_project(file)
        except EmberstageError as error:
            Message(editor.ui, tr("Could not open"), str(error)).open()
            return
        opened = opened._replace(path=None) if as_new else opened
        editor.document.load(
            opened.project, path=opened.path, folder=opened.folder, name=opened.name, imported=opened.imported
        )
        _start(editor)
        if opened.path:
            _remember(editor, opened.path)
        missing = missing_assets(editor)
        unsaid = [link for link in missing if not any(link in warning for warning in opened.warnings)]
        if lines := [*opened.warnings, *(tr("{name} is missing.", name=link) for link in unsaid)]:
            answers = [Answer(tr("Relink missing assets…"), partial(editor.run, "file.relink"))] if missing else []
            Message(editor.ui, tr("Opened with warnings"), "\n".join(lines), answers, tr("Close")).open()

    keeping_work(editor, load)


@command("file.open", "Open…", menu="File", keys=("Ctrl+O",))
def ask_to_open(editor: Editor) -> None:
    choose_file(editor, tr("Open"), "effect", partial(open_file, editor))


@submenu("file.recent", "Open recent", menu="File")
def recent(editor: Editor) -> list[Item]:
    paths = map(Path, editor.settings.recent)
    return [Item(f"{path.name}  ·  {path.parent.name}", partial(open_file, editor, path)) for path in paths]


def _write(editor: Editor, path: Path, then: Then | None) -> None:
    document = editor.document
    # Keep a backup, unless the file is exactly what this window last read or wrote.
    foreign = path != document.path or stamp_of(path) != document.saved_stamp
    try:
        saved = save_project(document.stored, path, document.folder, keep_original=foreign)
    except EmberstageError as error:
        Message(editor.ui, tr("Could not save"), str(error)).open()
        return
    document.mark_saved(path, project_name(path))
    _remember(editor, path)
    kept = [tr("The original is kept as {name}.", name=saved.backup.name)] if saved.backup else []
    editor.tell("  ".join([tr("Saved {name}.", name=path.name), *kept, *saved.warnings]))
    if then:
        then()


def save(editor: Editor, then: Then | None = None) -> None:
    document = editor.document
    if document.path is None:
        save_as(editor, then)
    elif stamp_of(document.path) in (document.saved_stamp, None):
        _write(editor, document.path, then)
    else:
        text = tr("{name} was changed by another program. Replace it with your version?", name=document.title)
        answers = [Answer(tr("Replace"), partial(_write, editor, document.path, then), destructive=True)]
        Message(editor.ui, tr("The file has changed"), text, answers).open()


def save_as(editor: Editor, then: Then | None = None) -> None:
    def chosen(picked: Path) -> None:
        # Some dialogs keep only the last ending of the suggested name.
        ending = picked.suffix if picked.suffix.lower() in PROJECT_ENDINGS else ""
        path = picked.parent / f"{picked.name.removesuffix(ending).removesuffix('.ember')}.ember{ending or '.yaml'}"
        # The dialog has asked only about the name that was typed.
        if path != picked and os.path.lexists(path):
            confirm_replacing(editor, path, partial(_write, editor, path, then))
        else:
            _write(editor, path, then)

    name = safe_name(editor.document.name or editor.document.project.name)
    choose_file(editor, tr("Save as"), "project", chosen, f"{name}.ember.yaml")


command("file.save", "Save", menu="File", group=1, keys=("Ctrl+S",))(save)
command("file.save_as", "Save as…", menu="File", group=1, keys=("Ctrl+Shift+S",))(save_as)


@command("file.quit", "Quit", menu="File", group=9, keys=("Ctrl+Q",))
def quit_editor(editor: Editor) -> None:
    leave = partial(keeping_work, editor, lambda: setattr(editor, "running", False))
    if editor.tasks:
        answers = [Answer(tr("Quit"), leave, destructive=True)]
        Message(editor.ui, tr("Quit"), tr("A recording is still running."), answers).open()
    else:
        leave()


def use_file(editor: Editor, file: Path) -> None:
    """What a dropped file does. An image goes to the selected system or else becomes a layer."""
    document, ending = editor.document, file.suffix.lower()
    reference = asset_reference(file, document.folder)
    systems = [name for name in document.selection if isinstance(document.scene.nodes[name], ParticleSystem)]
    if ending in ENDINGS["image"] and systems:
        document.set_many({f"{name}.appearance.images": [reference] for name in systems})
    elif ending in ENDINGS["image"]:
        nodes.add(document, ImageLayer, image=reference, name=file.stem)
    elif ending in ENDINGS["psd"]:
        import_psd(editor, file)
    elif rig := rig_in(file):
        add_rig(editor, rig)
    elif ending == ".fga":
        nodes.add(document, VectorField, file=reference, name=file.stem)
    else:
        open_file(editor, file)


@command("file.import", "Import image or vector field…", menu="File", group=2, keys=("Ctrl+I",))
def ask_to_import(editor: Editor) -> None:
    choose_file(editor, tr("Open"), "vector_field", partial(use_file, editor))


@command("file.import_rig", "Import Spine rig…", menu="File", group=2)
def ask_for_rig(editor: Editor) -> None:
    choose_file(editor, tr("Open"), "skeleton", partial(use_file, editor))


@service
def follow_disk(editor: Editor) -> None:
    """Reload what another program has changed. A reload is one undo step, and asks first if there are unsaved edits."""
    document = editor.document
    if editor.resources.refresh():
        editor.ui.invalidate()
    path = document.path
    if path is None or editor.ui.busy or (stamp := stamp_of(path)) in (document.seen_stamp, None):
        return
    document.seen_stamp = stamp
    try:
        opened = open_project(path)
    except EmberstageError as error:
        editor.warn(str(error))
        return

    def reload() -> None:
        document.reloaded(opened.project, opened.folder, stamp)
        editor.tell(tr("Reloaded {name}.", name=path.name))

    if opened.project == document.saved and opened.folder == document.folder and path.suffix != ".zip":
        document.saved_stamp = stamp
    elif document.dirty:
        text = tr("{name} was changed by another program. Reload it in place of your unsaved changes?", name=path.name)
        answers = [Answer(tr("Reload"), reload, destructive=True)]
        Message(editor.ui, tr("The file has changed"), text, answers).open()
    else:
        reload()
