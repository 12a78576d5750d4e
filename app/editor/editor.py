"""What every panel, command and tool shares."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from app.editor.i18n import use_language
from app.editor.kit.keyboard import key_names
from app.editor.kit.menu import Item
from app.editor.kit.ui import Ui
from app.editor.kit.view import Panel
from app.editor.model.document import Document
from app.editor.settings import Settings
from app.editor.stage.viewport import Viewport
from app.editor.stage.worker import Worker
from app.editor.survey import Survey
from app.effect.warming import Warming
from app.resources.resources import Resources

NOTICE_SECONDS = 6.0
SERVICES: list[Callable[["Editor"], None]] = []


@dataclass(frozen=True, kw_only=True)
class Command:
    name: str
    label: str
    action: Callable[["Editor"], object]
    menu: str = ""
    group: int = 0
    """A menu lists its groups in order, with rules between them."""
    keys: tuple[str, ...] = ()
    """Shortcuts such as `Ctrl+Shift+S`, where Ctrl is Cmd on macOS. Menus show the first."""
    icon: str = ""
    repeats: bool = False
    enabled: Callable[["Editor"], object] = lambda _: True
    checked: Callable[["Editor"], object] = lambda _: False
    submenu: Callable[["Editor"], Sequence[Item]] | None = None
    on_selection: bool = False
    """Whether a panel with a selection of its own, such as keys, takes it over. See `View.selection_actions`."""

    @property
    def shortcut(self) -> str:
        text = self.keys[0] if self.keys else ""
        return key_names(text)


COMMANDS: dict[str, Command] = {}
"""`app.editor.commands.registry` fills this."""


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
        self.ui = Ui(self.document.history, self.warn)
        self.viewport = Viewport()
        self.warming: Warming | None = None
        self.device: str | None = None
        """The one named on the command line, which overrides the preference until another is chosen."""
        self.worker = Worker()
        self.survey: Survey | None = None
        self.display_scale = 1.0
        self.tool = "move"
        self.running = True
        self.notice: tuple[str, bool, float] | None = None
        """The status line's message, whether it is a warning, and when it goes."""
        self.moved_targets: dict[str, tuple[float, float]] = {}
        """How far the game is supposed to have moved each movable attractor. It shows while that is selected."""
        self.tasks: list[Task] = []
        self.beside: Panel | None = None

    @property
    def scale(self) -> float:
        """The interface scale that is wanted. A small window gets less."""
        return self.settings.scale or self.display_scale

    @property
    def resources(self) -> Resources:
        return self.document.resources

    def show_beside(self, panel: Panel | None) -> None:
        """Let a panel share the stage's room, in place of any that does."""
        if self.beside:
            if self.ui.focus is self.beside:
                self.ui.focus = None
            self.ui.panels.remove(self.beside)
            self.beside.kill()
        self.beside = panel
        self.ui.panels += [panel] if panel else []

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

    def edit(self, key: str) -> None:
        """Start typing in the widget or region with this key, in whichever panel has it."""
        for panel in self.ui.panels:
            if panel.reveal(key):
                panel.edit(key)
                return
