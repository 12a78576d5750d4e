"""Exports on their own thread, with their own Effect, while editing goes on."""

import threading
from dataclasses import replace

from app.editor.crash import log_crash
from app.editor.dialogs.files import confirm_replacing
from app.editor.editor import Editor
from app.editor.export.result import Reel, ResultPanel, load_reels
from app.editor.i18n import tr
from app.editor.kit.dialog import Message
from app.errors import EmberstageError
from app.record.batch import Order
from app.record.job import Cancelled
from app.record.report import Report
from app.record.staging import OutputExists


class Exporting:
    def __init__(self, editor: Editor, orders: list[Order], done: tuple[Report, ...] = ()) -> None:
        self.editor, self.label, self.progress = editor, tr("Exporting"), 0.0
        self._waiting, self._reports = list(orders), list(done)
        self._reels: list[Reel] = []
        self._error: Exception | None = None
        self._cancelled = threading.Event()
        self._thread = threading.Thread(target=self._run, name="export")
        self._thread.start()
        editor.tasks.append(self)

    def _run(self) -> None:
        def show(done: int, total: int) -> None:
            self.progress = (len(self._reports) + done / total) / (len(self._reports) + len(self._waiting))

        try:
            while self._waiting:
                self._reports.append(self._waiting[0].run(show, self._cancelled.is_set))
                order = self._waiting.pop(0)
            self._reels = load_reels(self._reports[-1], order.options, self._cancelled.is_set)
            # The files are whole by now, but a preview that was cut short would misrepresent them.
            if self._cancelled.is_set():
                self._reels = []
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
        elif isinstance(error, OutputExists):
            forced = [replace(order, force=True) for order in self._waiting]
            place = forced[0].out.parent if forced[1:] else forced[0].out
            confirm_replacing(editor, place, lambda: Exporting(editor, forced, tuple(self._reports)))
        elif error:
            text = str(error) if isinstance(error, EmberstageError) else log_crash(error)
            editor.ui.open(Message(editor.ui, tr("Could not export"), text))
        else:
            editor.beside = ResultPanel(editor, self._reports, self._reels)
            editor.tell(tr("Exported to {name}", name=self._reports[-1].out))
