"""The editor at 1920 × 1080, by scripted input. It paints into memory, so showing the window is not counted."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import pygame
from pygame import Event

from app.editor.editor import Editor
from app.editor.pace import Pace
from app.editor.process import tune_for_playback
from app.editor.settings import Settings
from app.editor.shell import Shell
from app.editor.stage.sketch import scene_matrix
from app.editor.stage.viewport import mapped
from app.editor.stage.worker import FRAME_READY
from app.effect.loading import TEMPLATE, open_project, template_names
from benchmarks.scenes import every_modifier
from benchmarks.timing import timed
from project_schema.project import Project

ROUNDS = 100
FIRST_PICTURE = """
import os
from app.editor.process import tune_for_playback
tune_for_playback()
from benchmarks.editor import Session
Session().picture()
os._exit(0)
"""
"""In the order of the `emberstage` command. It ends at once, since closing is no part of the wait."""


class Session:
    def __init__(self, size: tuple[int, int] = (1920, 1080)) -> None:
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        pygame.display.init()
        pygame.font.init()
        pygame.display.set_mode((1, 1))
        tune_for_playback()
        self.editor = Editor(Settings(language="en"))
        self.document, self.shell = self.editor.document, Shell(self.editor)
        self.surface = pygame.Surface(size)
        self.turn()
        self.editor.worker.start()

    def turn(self, *events: Event) -> None:
        self.shell.turn([*pygame.event.get(), *events], self.surface)

    def picture(self, *events: Event) -> None:
        """Handle events, and wait until the stage shows their result."""
        self.turn(*events)
        while not self.editor.worker.caught_up:
            time.sleep(0.0005)
        self.turn()

    def load(self, project: Project) -> None:
        self.document.load(project)
        self.editor.viewport.fitted = True
        self.editor.ui.invalidate()
        self.picture()

    def seek(self, moment: float) -> None:
        self.document.seek(moment)
        self.shell.stage.dirty = self.shell.timeline.dirty = True
        self.picture()

    def play(self) -> list[float]:
        """The times between new pictures on the stage, at the pace of the editor's own loop."""
        self.document.playback.playing = True
        pace = Pace(self.editor.worker.finished)
        times: list[float] = []
        while len(times) <= ROUNDS + 10:
            events = pygame.event.get()
            self.shell.turn(events, self.surface)
            if any(event.type == FRAME_READY for event in events):
                times.append(time.perf_counter() * 1000)
            pace.rest(events)
        self.document.playback.playing = False
        return [float(gap) for gap in np.diff(times[10:])]

    def select(self, node_id: str) -> None:
        self.document.select([node_id])
        self.editor.ui.invalidate()
        self.turn()


def _row(name: str, times: Sequence[float], target: float) -> None:
    print(f"{name:44}{np.median(times):8.1f}{np.quantile(times, 0.99):8.1f}{target:8.1f}", flush=True)


def _drag(session: Session) -> None:
    start = mapped(scene_matrix(session.editor), (150, 100))
    session.turn(Event(pygame.MOUSEMOTION, pos=tuple(start)), Event(pygame.MOUSEBUTTONDOWN, pos=tuple(start), button=1))
    gizmo, picture = [], []
    for turn in range(ROUNDS):
        move, before = Event(pygame.MOUSEMOTION, pos=(start.x + 10 + turn, start.y)), session.document.project
        gizmo.append(timed(partial(session.turn, move)))
        picture.append(gizmo[-1] + timed(session.picture))
        assert session.document.project != before
    session.picture(Event(pygame.MOUSEBUTTONUP, pos=tuple(start), button=1))
    _row("dragging a field at 2 s: its gizmo", gizmo, 1000 / 60)
    _row("dragging a field at 2 s: the picture", picture, 50)


def _start(**environment: str) -> Callable[[], object]:
    return partial(
        subprocess.run,
        [sys.executable, "-c", FIRST_PICTURE],
        check=True,
        capture_output=True,
        env=os.environ | environment,
    )


def run() -> bool:
    session = Session()
    print(f"{'ms':44}{'median':>8}{'99%':>8}{'target':>8}")
    for name in template_names():
        session.load(open_project(TEMPLATE + name).project)
        _row(f"between pictures: {name}", session.play(), 1000 / 60)
    session.load(every_modifier())
    session.seek(2)
    _row("between pictures: 5 × 400, every modifier", session.play(), 1000 / 60)
    for played in np.arange(0, 10.1, 0.5):
        session.seek(float(played))
    moments = np.random.default_rng(1).uniform(0, 10, ROUNDS)
    _row("a seek in 10 s", [timed(partial(session.seek, float(moment))) for moment in moments], 50)
    session.seek(2)
    session.select("field")
    session.picture()
    _drag(session)
    ids = list(session.document.scene.nodes)
    _row("selecting a node", [timed(partial(session.select, ids[i % len(ids)])) for i in range(ROUNDS)], 50)
    session.editor.worker.stop()
    _row("first picture, warm", [timed(_start()) for _ in range(5)], 2000)
    with tempfile.TemporaryDirectory() as cache:
        _row("first picture, compiling", [timed(_start(NUMBA_CACHE_DIR=cache))], 20_000)
    return True
