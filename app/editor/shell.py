"""The window's panels, their layout, and one turn of the event loop."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import pygame
from pygame import Surface
from pygame.event import Event

import app.editor.features  # noqa: F401
from app.editor.commands.file import use_file
from app.editor.commands.registry import MENUS, run_shortcut
from app.editor.crash import explain
from app.editor.editor import SERVICES, Editor
from app.editor.inspector.panel import InspectorPanel
from app.editor.kit.keyboard import chord, chord_of
from app.editor.kit.split import Split
from app.editor.panels.bars import MenuBar, StatusLine
from app.editor.panels.tree import TreePanel
from app.editor.stage.panel import StagePanel
from app.editor.timeline.panel import TimelinePanel
from app.errors import EmberstageError

SMALLEST = (640, 360)
"""The least window, in unscaled units, that every panel fits in."""
SERVICE_SECONDS = 0.4


class Shell:
    def __init__(self, editor: Editor) -> None:
        self.editor, self.ui = editor, editor.ui
        self._warming = False
        self.menu_bar, self.status = MenuBar(editor), StatusLine(editor)
        self.tree, self.stage = TreePanel(editor), StagePanel(editor)
        self.inspector, self.timeline = InspectorPanel(editor), TimelinePanel(editor)
        settings, ui = editor.settings, editor.ui

        def resizing(setting: str) -> tuple[str, Callable[[float], object]]:
            return f"split:{setting}", partial(setattr, settings, setting)

        self._stage_split = Split(ui, "right", None, self.stage, lambda room: room * 0.45)
        upper = Split(ui, "left", self.tree, self._stage_split, self._tree_width, resizing("tree_width"))
        left = Split(ui, "bottom", self.timeline, upper, self._timeline_height, resizing("timeline_height"))
        middle = Split(ui, "right", self.inspector, left, self._inspector_width, resizing("inspector_width"))
        self.root = Split(
            ui, "top", self.menu_bar, Split(ui, "bottom", self.status, middle, lambda _: 24), lambda _: 34
        )
        splitters = [split.splitter for split in (upper, left, middle) if split.splitter]
        ui.panels = [self.menu_bar, self.tree, self.stage, self.inspector, self.timeline, self.status, *splitters]
        ui.shortcut = self._shortcut
        self.stage.background.take_focus()
        self._fitted: tuple[tuple[int, int], float] | None = None
        self._frame, self._generation = editor.worker.frame, editor.document.generation
        self._warnings: list[str] = []
        self._failing: set[Callable[[Editor], None]] = set()
        self.took_frame = False
        """Whether the last turn showed a new picture."""
        self._then = self._served = self.ui.clock()

    @property
    def title(self) -> str:
        document = self.editor.document
        return f"{'*' if document.dirty else ''}{document.title} - Emberstage"

    @property
    def _playing(self) -> bool:
        """The playhead stops while a picture is slow, since repainting would take time from drawing and compiling."""
        return self.editor.document.playback.playing and not self.editor.worker.slow

    @property
    def has_news(self) -> bool:
        """Whether there is something to show. Other threads never call SDL, so they cannot post an event."""
        return self.editor.worker.frame is not self._frame or any(view.dirty or view.behind for view in self.ui.views)

    @property
    def patience(self) -> float:
        """How long the loop may sleep when no event comes."""
        if self._playing or self.has_news:
            return 0.0
        return 0.1 if self.ui.waiting or self.editor.tasks else SERVICE_SECONDS

    def turn(self, events: Iterable[Event], surface: Surface) -> bool:
        """Handle events, let time pass and paint. False if the picture is as it was."""
        with self.editor.worker.held():
            self._lay_out(surface.size)
            self._take_frame()
            self.ui.input_is_stale = False
            for event in events:
                self._handle(event)
            self._pass_time()
            self._lay_out(surface.size)
            return self.ui.draw(surface)

    def _take_frame(self) -> None:
        frame = self.editor.worker.frame
        self.took_frame = frame is not self._frame
        self.stage.behind |= self.took_frame
        self.status.dirty |= self.took_frame and not self._playing
        self._frame = frame

    def _handle(self, event: Event) -> None:
        editor = self.editor
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.ui.finish_typing()
            self.ui.cancel()
            self.ui.close_popups()
            editor.run("file.quit")
        elif event.type == pygame.DROPFILE:
            self.ui.finish_typing()
            self.ui.cancel()
            try:
                use_file(editor, Path(event.file))
            except EmberstageError as error:
                editor.warn(str(error))
            self.ui.invalidate()
        else:
            self.ui.handle(event)

    def _shortcut(self, event: Event) -> None:
        if chord_of(event) == chord("F10"):
            self.ui.focus_visible = True
            self.menu_bar.open_menu(MENUS[0])
        else:
            run_shortcut(self.editor, event)

    def _pass_time(self) -> None:
        editor, document, now = self.editor, self.editor.document, self.ui.clock()
        if self._playing:
            if document.advance(min(now - self._then, 0.25)):
                self.ui.mark_dirty()
            else:
                self._follow_playhead(now)
        self._then = now
        if editor.worker.slow != self.stage.says_slow:
            self.stage.behind = self.timeline.behind = True
        if editor.notice and now > editor.notice[2]:
            editor.notice, self.status.dirty = None, True
        for task in list(editor.tasks):
            self.status.dirty = True
            if not task.running() and not self.ui.busy:
                editor.tasks.remove(task)
                task.finish()
        if now - self._served >= SERVICE_SECONDS:
            self._served = now
            for serve in SERVICES:
                self._run_service(serve)
            before, self._warnings = self._warnings, self.status.warnings()
            was_warming, self._warming = self._warming, bool(editor.warming and editor.warming.running)
            self.status.dirty |= before != self._warnings or was_warming != self._warming

    def _run_service(self, serve: Callable[[Editor], None]) -> None:
        """A service that fails is reported once, and holds up neither the other services nor the window."""
        try:
            serve(self.editor)
        except Exception as error:
            if serve not in self._failing:
                self.editor.warn(explain(error))
            self._failing.add(serve)
        else:
            self._failing.discard(serve)

    def _follow_playhead(self, now: float) -> None:
        """The stage and playhead are painted for each new picture, and numbers only as often as they can be read."""
        document = self.editor.document
        shown = document.selection[-1] if document.selection else "camera"
        self.editor.worker.move_to(document.time)
        if self.stage.behind or not self.editor.worker.busy:
            self.timeline.behind = True
            if self.editor.beside:
                self.editor.beside.behind = True
        if int(now * 10) != int(self._then * 10):
            self.status.dirty = True
            self.inspector.dirty |= shown in document.scene.tracks
        if not document.playback.playing:
            self.ui.mark_dirty()

    def _lay_out(self, size: tuple[int, int]) -> None:
        scale = max(min(self.editor.scale * self.ui.density, size[0] / SMALLEST[0], size[1] / SMALLEST[1]), 1)
        if self._fitted != (size, scale):
            self._fitted = size, scale
            self.ui.resize(size, scale)
            self.root.set_dimensions(size)
        if self._generation != self.editor.document.generation:
            self._generation = self.editor.document.generation
            self.editor.show_beside(None)
        if self.editor.beside is not self._stage_split.edge:
            self._stage_split.set_edge(self.editor.beside)
        self.root.arrange()

    def _tree_width(self, room: float) -> float:
        return round(max(min(self.editor.settings.tree_width, room * 0.34), 120))

    def _timeline_height(self, room: float) -> float:
        wanted = self.editor.settings.timeline_height
        if wanted is None:
            # The smallest window still shows three rows, also below the animations' tabs.
            wanted = max(room * 0.325, 152 if self.editor.document.stored.animations else 124)
        return round(max(min(wanted, room - 150), 86))

    def _inspector_width(self, room: float) -> float:
        return round(max(min(self.editor.settings.inspector_width, room * 0.38), 256))
