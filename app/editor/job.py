"""Slow work that a command starts, with a progress bar and a Cancel button."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

from app.editor.crash import explain
from app.editor.editor import Editor
from app.errors import Cancelled

T = TypeVar("T")


class Job(Generic[T]):
    """`work` runs on another thread, and reports the share that it has done to the function that it is given.

    `done` then gets the result on the UI thread, unless the job was cancelled or another project has been opened.
    """

    def __init__(
        self, editor: Editor, label: str, work: Callable[[Callable[[float], None]], T], done: Callable[[T], object]
    ) -> None:
        self.label, self.progress = label, 0.0
        self._editor, self._done, self._generation, self._cancelled = editor, done, editor.document.generation, False
        pool = ThreadPoolExecutor(1)
        self._result = pool.submit(work, self._reached)
        pool.shutdown(wait=False)
        editor.tasks.append(self)

    @property
    def _wanted(self) -> bool:
        return not self._cancelled and self._generation == self._editor.document.generation

    def _reached(self, share: float) -> None:
        self.progress = share
        if not self._wanted:
            raise Cancelled

    def running(self) -> bool:
        return not self._result.done()

    def cancel(self) -> None:
        self._cancelled = True

    def finish(self) -> None:
        try:
            if self._wanted:
                self._done(self._result.result())
        except Exception as error:
            self._editor.warn(explain(error))
        self._editor.ui.invalidate()
