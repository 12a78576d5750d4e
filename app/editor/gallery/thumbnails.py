"""Plays every template, small, on a thread of its own."""

import threading
import time
from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import NDArray

from app.draw.view import View
from app.editor.crash import explain
from app.effect.effect import Effect
from app.effect.loading import Opened

FRAME_SECONDS = 1 / 24
REST = 0.1
"""The pause before an effect that does not loop plays again."""
BACKDROP = "#14161d"


class Thumbnails:
    def __init__(
        self, templates: Mapping[str, Opened], size: tuple[int, int], wanted: Callable[[], bool],
        drawn: Callable[[], None], must_wait: Callable[[], bool] = lambda: False,
    ) -> None:  # fmt: skip
        """`drawn` is called after each round of pictures, and after each template's first, which can be slow."""
        self.pictures: dict[str, NDArray[np.uint8]] = {}
        self.problems: dict[str, str] = {}
        """Why a template has no picture. The others go on playing."""
        self.size = size
        self._templates, self._wanted, self._drawn = templates, wanted, drawn
        self._must_wait = must_wait
        self.thread = threading.Thread(target=self._play, name="thumbnails", daemon=True)

    def _play(self) -> None:
        while self._must_wait() and self._wanted():
            time.sleep(FRAME_SECONDS)
        effects: dict[str, Effect] = {}
        start = time.monotonic()
        while True:
            now = time.monotonic()
            for name, opened in self._templates.items():
                if not self._wanted():
                    return
                if name in self.problems:
                    continue
                first = name not in effects
                try:
                    if first:
                        effects[name] = Effect(opened.project, opened.folder)
                    self.pictures[name] = self._picture(effects[name], now - start)
                except Exception as error:
                    self.problems[name] = explain(error)
                if first:
                    self._drawn()
            self._drawn()
            time.sleep(max(now + FRAME_SECONDS - time.monotonic(), 0.005))

    def _picture(self, effect: Effect, elapsed: float) -> NDArray[np.uint8]:
        canvas, timeline, (width, height) = effect.project.canvas, effect.project.timeline, self.size
        scale = min(width / canvas.width, height / canvas.height)
        view = View.of_region(-width / scale / 2, height / scale / 2, width / scale, height / scale, scale)
        moment = elapsed if timeline.loop else min(elapsed % (timeline.duration + REST), timeline.duration)
        pixels = effect.render(effect.scene.steps.time(effect.scene.steps.floor(moment)), view, background=BACKDROP)
        return np.ascontiguousarray(pixels)
