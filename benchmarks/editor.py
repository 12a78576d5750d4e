"""The editor at 1920 × 1080, by scripted input. It paints into memory, so showing the window is not counted."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from functools import partial
from itertools import cycle

import numpy as np
import pygame
from pygame import Event

from app.editor.editor import Editor
from app.editor.pace import Pace
from app.editor.process import collect_as_usual, tune_for_playback
from app.editor.settings import Settings
from app.editor.shell import Shell
from app.editor.stage.sketch import scene_matrix
from app.editor.stage.viewport import mapped
from app.effect.loading import TEMPLATE, open_project, template_names
from app.effect.warming import warming
from app.kernels.interpreting import never_compiling
from benchmarks.scenes import every_modifier
from benchmarks.timing import timed
from project_schema.project import Project

ROUNDS = 100
FIRST_PICTURE = """
import os, sys
from app.editor.process import tune_for_playback
tune_for_playback()
from benchmarks.editor import first_picture
print(*first_picture(*sys.argv[1:]), flush=True)
os._exit(0)
"""
"""In the order of the `emberstage` command. No compiling may run on into the next timing."""


class Session:
    def __init__(self, size: tuple[int, int] = (1920, 1080), template: str | None = None) -> None:
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        pygame.display.init()
        pygame.font.init()
        pygame.display.set_mode((1, 1))
        tune_for_playback()
        self.editor = Editor(Settings(language="en"))
        self.document, self.shell = self.editor.document, Shell(self.editor)
        self.surface = pygame.Surface(size)
        if template:
            self.document.load(open_project(TEMPLATE + template).project)
        self.turn()
        self.editor.worker.start()
        collect_as_usual()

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
            if self.shell.took_frame:
                times.append(time.perf_counter() * 1000)
            pace.rest(self.shell.took_frame)
        self.document.playback.playing = False
        return [float(gap) for gap in np.diff(times[10:])]

    def select(self, node_id: str) -> None:
        self.document.select([node_id])
        self.editor.ui.invalidate()
        self.turn()


@never_compiling()
def first_picture(template: str | None = None) -> list[float]:
    """Wait for it as a busy user would. The time that each turn took, with a node selected anew in each."""
    session = Session(template=template)
    ids, worker = cycle(session.document.scene.nodes), session.editor.worker
    turns: list[float] = []
    with warming("app.record.warming"):
        while not worker.finished.wait(0.5):
            if worker.slow:
                turns.append(timed(partial(session.select, next(ids))))
        session.picture()
    return turns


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


def _start(*template: str, **environment: str) -> tuple[float, list[float]]:
    command, began = [sys.executable, "-c", FIRST_PICTURE, *template], time.perf_counter()
    environment |= {"PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | environment) as child:
        assert child.stdout
        turns, ended = child.stdout.readline(), time.perf_counter()
    assert child.returncode == 0
    return (ended - began) * 1000, [float(turn) for turn in turns.split()]


def _starts(*template: str) -> None:
    name = template[0] if template else "a new project"
    _row(f"first picture of {name}, warm", [_start(*template)[0] for _ in range(5)], 2000)
    with tempfile.TemporaryDirectory() as cache:
        whole, turns = _start(*template, NUMBA_CACHE_DIR=cache)
    _row("  with the compile", [whole], 20_000)
    _row("  selecting a node meanwhile", turns, 50)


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
    for template in ((), ("coins",), ("portal",)):
        _starts(*template)
    return True
