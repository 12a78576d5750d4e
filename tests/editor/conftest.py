import threading

import pygame
import pytest

from app.editor.i18n import use_language
from tests.editor.driver import Driver


@pytest.fixture(scope="session")
def video():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SDL_VIDEODRIVER", "dummy")
        pygame.display.init()
    pygame.font.init()
    pygame.display.set_mode((1, 1))


@pytest.fixture
def open_editor(video, tmp_path, monkeypatch):
    for name in ("EMBERSTAGE_CONFIG", "XDG_STATE_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path / ".home"))
    monkeypatch.chdir(tmp_path)
    opened = []

    def start(*size, **settings):
        opened.append(Driver(*size, **settings))
        return opened[-1]

    yield start
    for driver in opened:
        driver.editor.running = False
        driver.editor.worker.stop()
    # One that is still drawing would count towards a later test's memory.
    for thread in threading.enumerate():
        if thread.name in ("thumbnails", "survey"):
            thread.join()
    use_language("en")


@pytest.fixture
def ed(open_editor):
    return open_editor()
