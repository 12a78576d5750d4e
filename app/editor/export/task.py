"""Exports on their own thread, with their own Effect, while editing goes on."""

import threading
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from app.editor.crash import explain
from app.editor.editor import Editor
from app.editor.export.result import Preview, ResultPanel, Written, load_previews
from app.editor.i18n import tr
from app.editor.kit.dialog import Answer, Message
from app.errors import Cancelled
from app.record.requests import ExportRequest
from app.record.staging import OutputExists

_MOST_NAMES = 12


def _listing(files: list[Path]) -> str:
    """Each folder, and under it the names of its files. A long run of frames is cut short."""
    lines = []
    for folder, inside in groupby(files, lambda file: file.parent):
        names = [file.name for file in inside]
        if len(names) > _MOST_NAMES:
            names = [tr("{count} files, from {first} to {last}", count=len(names), first=names[0], last=names[-1])]
        lines += ["", str(folder), ", ".join(names)]
    return "\n".join(lines)


class Exporting:
    """Exports that would replace files are left until the end, when one question names all of those files."""

    def __init__(self, editor: Editor, orders: list[ExportRequest], done: tuple[Written, ...] = ()) -> None:
        self.editor, self.label, self.progress = editor, tr("Exporting"), 0.0
        self._generation = editor.document.generation
        self._orders, self._written = orders, list(done)
        self._blocked: list[ExportRequest] = []
        self._in_the_way: list[Path] = []
        self._previews: list[Preview] = []
        self._error: Exception | None = None
        self._cancelled = threading.Event()
        self._thread = threading.Thread(target=self._run, name="export")
        self._thread.start()
        editor.tasks.append(self)

    def _run(self) -> None:
        def show(done: int, total: int) -> None:
            self.progress = (index + done / total) / len(self._orders)

        try:
            for index, order in enumerate(self._orders):  # noqa: B007 (`show` reads the index)
                try:
                    self._written.append(Written(order.run(show, self._cancelled.is_set), order.options))
                except OutputExists as error:
                    self._blocked.append(replace(order, force=True))
                    self._in_the_way += error.files
            if not self._blocked:
                previews = load_previews(self._written[0], self._cancelled.is_set)
                # The files are whole by now, but a preview that was cut short would misrepresent them.
                self._previews = [] if self._cancelled.is_set() else previews
        except Exception as error:
            self._error = error

    def cancel(self) -> None:
        self._cancelled.set()

    def running(self) -> bool:
        return self._thread.is_alive()

    def finish(self) -> None:
        editor, error = self.editor, self._error
        if isinstance(error, Cancelled):
            editor.tell(tr("Export cancelled."))
        elif error:
            Message(editor.ui, tr("Could not export"), explain(error)).open()
        elif self._written:
            if self._generation == editor.document.generation:
                editor.show_beside(ResultPanel(editor, self._written, self._previews))
            editor.tell(tr("Exported to {name}", name=self._written[-1].report.out))
        if self._blocked and not error:
            text = tr("These files will be deleted, and the new export will take their place:")
            again = Answer(tr("Replace"), lambda: Exporting(editor, self._blocked, tuple(self._written)), True)
            Message(editor.ui, tr("Replace"), f"{text}\n{_listing(self._in_the_way)}", [again]).open()
