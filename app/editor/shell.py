"""The window's panels, their layout, and one turn of the event loop."""

from collections.abc import Callable, Iterable
from pathlib import Path

import pygame
from pygame import FRect, Surface
from pygame.event import Event

import app.editor.features  # noqa: F401
from app.editor.commands.file import use_file
from app.editor.crash import explain
from app.editor.editor import SERVICES, Editor
from app.editor.inspector.panel import InspectorPanel
from app.editor.kit.panel import Panel
from app.editor.kit.widgets import cut_bottom, cut_left, cut_right, cut_top
from app.editor.panels.bars import MenuBar, Splitter, StatusLine
from app.editor.panels.tree import TreePanel
from app.editor.stage.panel import StagePanel
from app.editor.timeline.panel import TimelinePanel
from app.errors import EmberstageError

SMALLEST = (640, 360)
"""The least window, in unscaled units, that every panel fits in."""
SERVICE_SECONDS = 0.4
_GAP = 4


class Shell:
    def __init__(self, editor: Editor) -> None:
        self.editor, self.ui = editor, editor.ui
        self.menu_bar, self.status = MenuBar(editor), StatusLine(editor)
        self.tree, self.stage = TreePanel(editor), StagePanel(editor)
        self.inspector, self.timeline = InspectorPanel(editor), TimelinePanel(editor)
        self.splitters = (
            Splitter(editor, "inspector_width", self.inspector, 0, -1),
            Splitter(editor, "timeline_height", self.timeline, 1, -1),
            Splitter(editor, "tree_width", self.tree, 0, 1),
        )
        self.ui.panels = [
            self.menu_bar,
            self.tree,
            self.stage,
            self.timeline,
            self.inspector,
            self.status,
            *self.splitters,
        ]
        self._fitted: tuple[tuple[int, int], float] | None = None
        self._beside: Panel | None = None
        self._frame = editor.worker.frame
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
        """The playhead waits for a slow picture. Painting it would take time from that, most of all from compiling."""
        return self.editor.document.playback.playing and not self.editor.worker.slow

    @property
    def has_news(self) -> bool:
        """Whether there is something to show. Other threads never call SDL, so they cannot post an event."""
        panels = (*self.ui.panels, *self.ui.popups)
        return self.editor.worker.frame is not self._frame or any(panel.dirty for panel in panels)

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
                self._start_typing()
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
            while self.ui.popups:
                self.ui.popups[-1].close()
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

    def _start_typing(self) -> None:
        key, self.editor.typing_wanted = self.editor.typing_wanted, None
        if key:
            self.ui.refresh()
            for panel in self.ui.panels:
                if panel.find(key):
                    self.ui.type_in(panel, key)

    def _pass_time(self) -> None:
        editor, document, now = self.editor, self.editor.document, self.ui.clock()
        if self._playing:
            document.playback.advance(document.project.timeline, min(now - self._then, 0.25))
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
            self.status.dirty |= before != self._warnings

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
        settings = self.editor.settings
        scale = max(min(settings.scale, size[0] / SMALLEST[0], size[1] / SMALLEST[1]), 1)
        if self._fitted != (size, scale):
            self._fitted = size, scale
            self.ui.resize(size, scale)
        area = self.ui.bounds.copy()
        self.menu_bar.rect, self.status.rect = cut_top(area, 34), cut_bottom(area, 24)
        self.inspector.rect = cut_right(area, round(max(min(settings.inspector_width, area.w * 0.38), 256)))
        self.splitters[0].rect = cut_right(area, _GAP)
        self.timeline.rect = cut_bottom(area, round(max(min(settings.timeline_height, area.h - 200), 86)))
        self.splitters[1].rect = cut_bottom(area, _GAP)
        self.tree.rect = cut_left(area, round(max(min(settings.tree_width, area.w * 0.34), 120)))
        self.splitters[2].rect = cut_left(area, _GAP)
        self._place_beside(area)
        self.stage.rect = area

    def _place_beside(self, area: FRect) -> None:
        panel = self.editor.beside
        if panel is not self._beside:
            if self._beside:
                self.ui.panels.remove(self._beside)
                self._beside.discard()
            self.ui.panels += [panel] if panel else []
            self._beside = panel
            self.ui.invalidate()
        if panel:
            panel.rect = cut_right(area, round(area.w * 0.45), _GAP)
