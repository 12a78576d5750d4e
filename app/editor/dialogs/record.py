"""Recording a PNG sequence in the background."""

import threading
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from pygame import FRect

from app.editor.commands.registry import command
from app.editor.crash import log_crash
from app.editor.dialogs.files import choose_file, confirm_replacing, start_folder
from app.editor.editor import Editor
from app.editor.i18n import tr
from app.editor.inspector.form import Form
from app.editor.kit import theme
from app.editor.kit.dialog import CHROME, Button, Dialog, Message
from app.editor.kit.painter import Painter
from app.editor.kit.spots import Typed
from app.editor.kit.widgets import Scroll, cut_right, icon_button, text_box
from app.editor.model.slot import Draft, slots_of
from app.effect.effect import Effect
from app.errors import EmberstageError
from app.record.job import Cancelled
from app.record.recorder import record
from app.record.staging import OutputExists
from project_schema.exports import Export

_SHOWN = ("fps", "first_frame", "end_frame", "scale", "alpha", "background")


class Recording:
    """A task that records on its own thread, with its own Effect, while editing goes on."""

    def __init__(self, editor: Editor, out: Path, options: Export, *, force: bool = False) -> None:
        document = editor.document
        self.editor, self.out, self.options = editor, out, options
        self.label, self.progress = tr("Recording"), 0.0
        self._cancelled = threading.Event()
        self._outcome: object = None
        effect = partial(Effect, document.project, document.folder, name=document.name or "effect")
        self._thread = threading.Thread(target=self._run, args=(effect, force), name="record")
        self._thread.start()

    def _run(self, effect: "partial[Effect]", force: bool) -> None:
        def report(done: int, total: int) -> None:
            self.progress = done / max(total, 1)

        try:
            self._outcome = record(effect(), self.out, self.options, report, self._cancelled.is_set, force=force)
        except Exception as error:
            self._outcome = error

    def cancel(self) -> None:
        self._cancelled.set()

    def running(self) -> bool:
        return self._thread.is_alive()

    def finish(self) -> None:
        editor, outcome = self.editor, self._outcome
        if isinstance(outcome, Cancelled):
            editor.tell(tr("Recording cancelled."))
        elif isinstance(outcome, OutputExists):
            confirm_replacing(
                editor, self.out, lambda: editor.tasks.append(Recording(editor, self.out, self.options, force=True))
            )
        elif isinstance(outcome, Exception):
            text = str(outcome) if isinstance(outcome, EmberstageError) else log_crash(outcome)
            editor.ui.open(Message(editor.ui, tr("Could not record"), text))
        else:
            editor.tell(tr("Recorded to {name}", name=self.out))


class RecordDialog(Dialog):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.ui, tr("Record a PNG sequence"))
        self.editor, self.form, self.draft = editor, Form(editor), Draft(Export())
        self.out = start_folder(editor) / "recordings" / (editor.document.name or "effect")
        self._scroll = Scroll()

    def size(self) -> tuple[float, float]:
        return 540, CHROME + theme.ROW * (len(_SHOWN) + 1) + 4

    def buttons(self) -> Sequence[Button]:
        return [(tr("Record"), self._start), (tr("Cancel"), self.close)]

    def _start(self) -> None:
        self.close()
        self.editor.tasks.append(Recording(self.editor, self.out, self.draft.struct))

    def _use_folder(self, folder: Path | str) -> None:
        self.out = start_folder(self.editor) / folder

    def body(self, p: Painter, area: FRect) -> None:
        form, area = self.form, area.inflate(20, 0)
        with p.clipped(area):
            form.start(p, area, self._scroll.begin(p, "record", area))
            if strip := form.take(theme.ROW):
                label, place, _ = form.split(strip)
                form.label(tr("Folder"), label)
                browse = partial(choose_file, self.editor, tr("Folder"), "folder", self._use_folder)
                icon_button(p, "record:browse", cut_right(place, 22, 2), "folder-open", browse, tr("Browse…"))
                text_box(p, "record:folder", place, Typed(str(self.out), self._use_folder), tip=str(self.out))
            form.fields(slot for slot in slots_of(self.draft, "", self.draft.struct) if slot.path in _SHOWN)
            self._scroll.end(p, "record", form.y)


@command("file.record", "Record…", menu="File", group=2, keys=("Ctrl+R",), enabled=lambda editor: not editor.tasks)
def open_record_dialog(editor: Editor) -> None:
    editor.ui.open(RecordDialog(editor))
