"""Opens the window and runs the event loop."""

import os
import time
from collections.abc import Iterable

import pygame
from pygame.event import Event

from app.editor.commands.file import open_file
from app.editor.crash import log_crash
from app.editor.display import display_scale
from app.editor.editor import Editor
from app.editor.i18n import tr
from app.editor.kit import theme
from app.editor.kit.dialog import Message
from app.editor.pace import TURN_SECONDS, Pace
from app.editor.process import collect_as_usual
from app.editor.recovery import autosaving
from app.editor.settings import Settings, load_settings, save_settings
from app.editor.shell import SMALLEST, Shell
from app.effect.warming import warming
from app.errors import EmberstageError
from app.kernels.interpreting import never_compiling

_FIRST_SIZE = (1280, 720)
_DECORATIONS = 80
"""Room for a title bar and a task bar."""
_GIVE_UP = 20
"""Failed turns in a row, after which the window cannot be drawn at all."""


def _open_window(settings: Settings) -> pygame.Window:
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    os.environ.setdefault("SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK", "1")
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
    try:
        pygame.display.init()
        pygame.font.init()
        if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
            raise pygame.error("no screen was found")
        if pygame.display.get_driver() == "x11":
            # By way of OpenGL, showing the window takes a whole frame's time where there is no graphics card.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        scale = settings.scale or display_scale()
        size = settings.window or (_FIRST_SIZE[0] * scale, _FIRST_SIZE[1] * scale)
        window = pygame.Window("Emberstage", _on_desktop(size), resizable=True, allow_high_dpi=True)
    except pygame.error as error:
        raise EmberstageError(
            f"there is no display, so the editor cannot open ({error}). "
            "This needs none: emberstage record template:coins"
        ) from None
    window.minimum_size = SMALLEST
    window.set_icon(theme.icon_image("flame", 64, (255, 150, 60)))
    return window


def _on_desktop(size: tuple[float, float], spare: int = 0) -> tuple[int, int]:
    width, height = pygame.display.get_desktop_sizes()[0]
    return min(round(size[0]), width), min(round(size[1]), height - spare)


def _events(shell: Shell) -> list[Event]:
    """What has happened, after sleeping a while for it. Of a run of pointer moves only the last counts."""
    deadline = time.monotonic() + shell.patience
    # pygame's own wait polls a thousand times a second.
    while not (events := pygame.event.get()) and time.monotonic() < deadline and not shell.has_news:
        time.sleep(TURN_SECONDS)
    following = [*(event.type for event in events[1:]), None]
    return [
        event for event, after in zip(events, following, strict=False) if not event.type == after == pygame.MOUSEMOTION
    ]


def _turn(shell: Shell, window: pygame.Window, events: Iterable[Event]) -> None:
    surface = window.get_surface()
    # It changes when the window is moved to another display.
    shell.ui.density = round(surface.width / window.size[0], 2)
    if shell.turn(events, surface):
        window.flip()


def _loop(shell: Shell, window: pygame.Window) -> None:
    editor, failures, scale = shell.editor, 0, shell.editor.scale
    pace = Pace(editor.worker.finished)
    while editor.running:
        events = _events(shell)
        try:
            _turn(shell, window, events)
            failures = 0
        except Exception as error:
            failures += 1
            _recover(editor, error, failures)
        if editor.scale != scale:
            growth, scale = editor.scale / scale, editor.scale
            window.size = _on_desktop((window.size[0] * growth, window.size[1] * growth), _DECORATIONS)
        if window.title != (title := theme.printable(shell.title)):
            window.title = title
        pace.rest(shell.took_frame)


def _recover(editor: Editor, error: Exception, failures: int) -> None:
    """Keep the project, drop whatever was going on, and say where the log is."""
    text, ui = log_crash(error), editor.ui
    if failures >= _GIVE_UP:
        raise EmberstageError(text) from error
    ui.cancel()
    if ui.entry:
        ui.entry.cancel()
    ui.close_popups()
    if failures > 1:
        # Painting itself fails, most likely at the selected node or at the last edit.
        editor.document.select(())
    if failures == 3:
        editor.document.history.undo()
    Message(ui, tr("Unexpected error"), text).open()


@never_compiling()
def run(file: str | None, device: str | None = None) -> int:
    settings = load_settings()
    window = _open_window(settings)
    # pygame_gui converts its images to the format of the window's surface.
    window.get_surface()
    editor = Editor(settings)
    editor.display_scale, editor.device = display_scale(), device
    # It loads compiled code on another core while the panels are made.
    editor.worker.start()
    shell = Shell(editor)
    editor.run("file.new")
    if file:
        open_file(editor, file)
    _turn(shell, window, ())
    if settings.start_page and not file:
        editor.run("file.start")
    try:
        with warming("app.record.warming") as editor.warming, autosaving(editor):
            collect_as_usual()
            _loop(shell, window)
    finally:
        window.hide()
        for task in editor.tasks:
            task.cancel()
        editor.worker.stop()
        settings.window = max(window.size[0], SMALLEST[0]), max(window.size[1], SMALLEST[1])
        save_settings(settings)
        window.destroy()
    return 0
