"""Opens the window and runs the event loop."""

import os
import time

import pygame
from pygame.event import Event

from app.editor.commands.file import open_file
from app.editor.crash import log_crash
from app.editor.editor import Editor
from app.editor.i18n import tr
from app.editor.kit import theme
from app.editor.kit.dialog import Message
from app.editor.pace import TURN_SECONDS, Pace
from app.editor.recovery import autosaving
from app.editor.settings import load_settings, save_settings
from app.editor.shell import SMALLEST, Shell
from app.errors import EmberstageError
from app.kernels.interpreting import never_compiling

_DECORATIONS = 80
"""Room for a title bar and a task bar."""
_GIVE_UP = 20
"""Failed turns in a row, after which the window cannot be drawn at all."""


def _open_window(size: tuple[int, int]) -> pygame.Window:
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
        window = pygame.Window("Emberstage", _on_desktop(size), resizable=True)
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


def _loop(shell: Shell, window: pygame.Window) -> None:
    editor, failures, scale = shell.editor, 0, shell.editor.settings.scale
    pace = Pace(editor.worker.finished)
    while editor.running:
        events = _events(shell)
        try:
            if shell.turn(events, window.get_surface()):
                window.flip()
            failures = 0
        except Exception as error:
            failures += 1
            _recover(editor, error, failures)
        if editor.settings.scale != scale:
            growth, scale = editor.settings.scale / scale, editor.settings.scale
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
def run(file: str | None) -> int:
    settings = load_settings()
    window = _open_window(settings.window)
    # pygame_gui converts its images to the format of the window's surface.
    window.get_surface()
    editor = Editor(settings)
    shell = Shell(editor)
    editor.document.playback.playing = True
    if file:
        open_file(editor, file)
    shell.turn((), window.get_surface())
    window.flip()
    editor.worker.start()
    try:
        with autosaving(editor):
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
