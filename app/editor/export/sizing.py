"""Keeps a size estimate up to date in the background."""

import threading
from collections.abc import Callable

from app.editor.crash import explain
from app.editor.export.costs import worded_costs
from app.editor.i18n import tr
from app.editor.messages import tr_message
from app.effect.effect import Effect
from app.errors import Cancelled
from app.record.estimate import estimate
from app.record.report import megabytes
from project_schema.exports import Export

_PAUSE_SECONDS = 0.3
"""While a number is being dragged, nothing is tried."""


class Sizing:
    def __init__(self, effect: Callable[[], Effect], wanted: Callable[[], bool], changed: Callable[[], None]) -> None:
        self._effect, self._wanted, self._changed = effect, wanted, changed
        self._options: Export | None = None
        self._stale = threading.Event()
        self.text = ""
        self.failed = False
        self.costs: list[tuple[str, str]] = []
        """They stay while the next estimate is made, so that the rows below them do not jump."""

    def ask(self, options: Export) -> None:
        if options != self._options:
            self._stale.set()
            self._options, self._stale = options, threading.Event()
            self.text, self.failed = tr("Estimating the size…"), False
            threading.Thread(target=self._run, args=(options, self._stale), name="estimate", daemon=True).start()

    def _run(self, options: Export, stale: threading.Event) -> None:
        if stale.wait(_PAUSE_SECONDS) or not self._wanted():
            return
        failed, costs = True, []
        try:
            frames, (width, height), size, memory, by_node, total, over = estimate(
                self._effect(), options, lambda: stale.is_set() or not self._wanted()
            )
            text = tr(
                "{frames} frames of {width} × {height}: about {size} on disk, and {memory} of texture memory",
                frames=frames, width=width, height=height, size=megabytes(size), memory=megabytes(memory),
            )  # fmt: skip
            failed, costs = bool(over), list(worded_costs(by_node, total))
            text = tr_message(over[0]) if over else text
        except Cancelled:
            return
        except Exception as error:
            text = tr_message(explain(error))
        if not stale.is_set():
            self.text, self.failed, self.costs = text, failed, costs
            self._changed()
