"""Plays the effects in view, small, on a thread of its own."""

import math
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import takewhile

import numpy as np
import pygame
from numpy.typing import NDArray

import assets
from app.draw.view import View
from app.editor.crash import explain
from app.effect.effect import Effect
from app.effect.loading import Opened

FRAME_SECONDS = 1 / 24
REST = 0.1
"""The pause before an effect that does not loop plays again."""
_TITLES_WAIT = 1.0
HEAVY = 0.02
"""An effect whose picture takes longer than this skips rounds, so that the others play smoothly."""
BACKDROP = "#14161d"
POSTERS = assets.FOLDER / "posters"


class Thumbnails:
    def __init__(
        self, templates: Mapping[str, Opened], size: tuple[int, int], wanted: Callable[[], bool],
        drawn: Callable[[], None], must_wait: Callable[[], bool] = lambda: False,
    ) -> None:  # fmt: skip
        """`drawn` is called after each round of pictures, and after each template's first, which can be slow."""
        self.pictures: dict[str, NDArray[np.uint8]] = {}
        self.problems: dict[str, str] = {}
        """Why a template has no picture. The others go on playing."""
        self.shown: Sequence[str] = ()
        """The effects in view. Only these are played."""
        self.size = size
        self._templates, self._wanted, self._drawn = templates, wanted, drawn
        self._must_wait = must_wait
        self.thread = threading.Thread(target=self._play, name="thumbnails", daemon=True)

    @property
    def preparing(self) -> bool:
        return any(name not in self.pictures and name not in self.problems for name in self.shown)

    def _wait_for_stage(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while self._must_wait() and self._wanted() and time.monotonic() < deadline:
            time.sleep(FRAME_SECONDS)

    def _play(self) -> None:
        self._wait_for_stage(_TITLES_WAIT)
        # The first pictures may wait for the compiler, so every title is read and shown before them.
        templates = dict(takewhile(lambda _: self._wanted(), self._templates.items()))
        self._drawn()
        self._wait_for_stage(math.inf)
        effects: dict[str, Effect] = {}
        rests: dict[str, float] = {}
        start = time.monotonic()
        while self._wanted():
            now = time.monotonic()
            for name in self.shown:
                if not self._wanted():
                    return
                opened = templates[name]
                if name in self.problems or rests.get(name, 0.0) > now:
                    continue
                first, begun = name not in effects, time.thread_time()
                try:
                    if first:
                        effects[name] = Effect(opened.project, opened.folder)
                    self.pictures[name] = thumbnail(effects[name], self.size, now - start)
                except Exception as error:
                    self.problems[name] = explain(error)
                if first:
                    self._drawn()
                elif (cost := time.thread_time() - begun) > HEAVY:
                    rests[name] = time.monotonic() + 8 * cost
            self._drawn()
            time.sleep(max(now + FRAME_SECONDS - time.monotonic(), 0.005))


def thumbnail(effect: Effect, size: tuple[int, int], elapsed: float) -> NDArray[np.uint8]:
    canvas, timeline, (width, height) = effect.project.canvas, effect.project.timeline, size
    scale = min(width / canvas.width, height / canvas.height)
    view = View.of_region(-width / scale / 2, height / scale / 2, width / scale, height / scale, scale)
    # The first picture may stay for a while, and most effects start with nothing to see.
    elapsed += 0.4 * timeline.duration
    moment = elapsed if timeline.loop else min(elapsed % (timeline.duration + REST), timeline.duration)
    pixels = effect.render(effect.scene.steps.time(effect.scene.steps.floor(moment)), view, background=BACKDROP)
    return np.ascontiguousarray(pixels)


@cache
def poster(template: str) -> pygame.Surface:
    """A template's first thumbnail, made ahead. It shows until the template plays, which may wait for the compiler."""
    return pygame.image.load(POSTERS / f"{template}.jpg")
