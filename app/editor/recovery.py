"""Autosaves the open project, and offers what an earlier window left behind."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from app.editor.commands.file import keeping_work
from app.editor.commands.registry import command
from app.editor.editor import Editor, service
from app.editor.i18n import tr
from app.editor.kit.dialog import Answer, Message
from app.editor.model.document import stamp_of
from app.storage.autosave import Autosaver, Recovery, Work, recoveries
from project_schema.project import Project


class Keeper:
    def __init__(self, editor: Editor, root: Path | None) -> None:
        self.editor, self.root, self.saver = editor, root, Autosaver(root)
        self._posted: Project | None = None
        self._told: str | None = None

    def serve(self) -> None:
        editor, document = self.editor, self.editor.document
        unsaved = document.stored if document.dirty else None
        if unsaved is not self._posted:
            self._posted = unsaved
            if unsaved is None:
                self.saver.clear()
            else:
                self.saver.post(Work(unsaved, document.name, document.path, document.folder))
        if (error := self.saver.error) and error != self._told:
            editor.warn(tr("Autosave is not working: {cause}", cause=error))
        self._told = error

    def offer(self, found: list[Recovery]) -> None:
        """The newest first. Cancel leaves them all for another time."""
        if not found:
            return
        first, ui = found[0], self.editor.ui

        def discard() -> None:
            first.discard()
            self.offer(found[1:])

        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(first.time))
        name = first.work.path or first.work.name or tr("Untitled")
        text = tr("{name} had unsaved changes at {time}, when its window stopped.", name=name, time=when)
        recover = partial(keeping_work, self.editor, partial(self._recover, first))
        answers = [Answer(tr("Recover"), recover), Answer(tr("Discard"), discard, destructive=True)]
        Message(ui, tr("Recover unsaved work?"), text, answers).open()

    def _recover(self, recovery: Recovery) -> None:
        document, work = self.editor.document, recovery.work
        document.load(work.project, path=work.path, folder=work.folder, name=work.name)
        document.saved, document.playback.playing = None, True
        if work.path and stamp_of(work.path) and work.path.stat().st_mtime > recovery.time:
            # The file has been saved since, so Save must ask before replacing it.
            document.saved_stamp = None
        # The old copy goes only once this window holds its own.
        self.serve()
        self.saver.flush()
        if not self.saver.error:
            recovery.discard()


_keepers: dict[Editor, Keeper] = {}


@contextmanager
def autosaving(editor: Editor, root: Path | None = None) -> Iterator[Keeper]:
    """Unless the user has quit, unsaved work stays behind to be offered at the next start."""
    keeper = _keepers[editor] = Keeper(editor, root)
    try:
        keeper.offer(recoveries(root))
        yield keeper
    finally:
        keeper.serve()
        del _keepers[editor]
        keeper.saver.close(keep=editor.running and editor.document.dirty)


@service
def autosave(editor: Editor) -> None:
    if editor in _keepers:
        _keepers[editor].serve()


@command("file.recover", "Recover unsaved work…", menu="File", enabled=_keepers.__contains__)
def recover(editor: Editor) -> None:
    keeper = _keepers[editor]
    if found := recoveries(keeper.root):
        keeper.offer(found)
    else:
        editor.tell(tr("There is no unsaved work to recover."))
