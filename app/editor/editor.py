"""What every panel, command and tool shares."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

from pygame.event import Event

from app.editor.commands.registry import COMMANDS, command_for
from app.editor.flight_check import FlightCheck
from app.editor.i18n import use_language
from app.editor.kit.panel import Panel
from app.editor.kit.ui import Ui
from app.editor.model.document import Document
from app.editor.settings import Settings
from app.editor.stage.viewport import Viewport
from app.editor.stage.worker import Worker
from app.effect.effect import resources_in
from app.resources.resources import Resources

NOTICE_SECONDS = 6.0
SERVICES: list[Callable[["Editor"], None]] = []


def service(serve: Callable[["Editor"], None]) -> Callable[["Editor"], None]:
    """Register a function that the UI thread calls a few times a second."""
    SERVICES.append(serve)
    return serve


class Task(Protocol):
    """Background work. The status line shows its progress, from 0 to 1, and a Cancel button."""

    label: str
    progress: float

    def running(self) -> bool: ...
    def cancel(self) -> None: ...
    def finish(self) -> None:
        """Called on the UI thread once it has stopped."""


class Editor:
    def __init__(self, settings: Settings) -> None:
        use_language(settings.language)
        self.settings = settings
        self.document = Document()
        self.ui = Ui(self.document.history, self._shortcut, self.warn)
        self.viewport = Viewport()
        self.worker = Worker()
        self.flight_check: FlightCheck | None = None
        self.tool = "move"
        self.running = True
        self.notice: tuple[str, bool, float] | None = None
        """The status line's message, whether it is a warning, and when it goes."""
        self.tasks: list[Task] = []
        self.beside: Panel | None = None
        """A panel that shares the stage's room."""
        self.typing_wanted: str | None = None
        """The key of a spot, in any panel, where typing should start."""
        self._resources: tuple[Path | None, Resources] = None, resources_in(None)

    @property
    def resources(self) -> Resources:
        """Assets for thumbnails and gizmos. The worker has its own."""
        if self._resources[0] != self.document.folder:
            self._resources = self.document.folder, resources_in(self.document.folder)
        return self._resources[1]

    def tell(self, text: str) -> None:
        self.notice = text, False, self.ui.clock() + NOTICE_SECONDS
        self.ui.invalidate()

    def warn(self, text: str) -> None:
        self.notice = text, True, self.ui.clock() + 2 * NOTICE_SECONDS
        self.ui.invalidate()

    def action_of(self, name: str) -> Callable[[], object] | None:
        """What a command would do now, or None if it is disabled."""
        command = COMMANDS[name]
        if command.on_selection and (own := self.ui.selection_actions()) is not None:
            return own.get(name)
        return partial(command.action, self) if command.enabled(self) else None

    def run(self, name: str) -> None:
        """Run a registered command, if it is enabled."""
        if action := self.action_of(name):
            action()

    def _shortcut(self, event: Event, repeat: bool) -> None:
        command = command_for(event.key, event.mod)
        if command and (command.repeats or not repeat):
            self.run(command.name)
