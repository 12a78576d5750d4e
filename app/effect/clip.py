"""Another project, played as pictures."""

from functools import lru_cache
from typing import TYPE_CHECKING

from app.resources.image import Image

if TYPE_CHECKING:
    from app.effect.effect import Effect

CACHE_BYTES = 256 << 20
"""For each clip's frames."""


class PlayedClip:
    """Each frame is the clip's canvas, with its added light kept."""

    def __init__(self, effect: "Effect") -> None:
        self._effect = effect
        canvas, timeline = effect.project.canvas, effect.project.timeline
        self.width, self.height = canvas.width, canvas.height
        self.duration, self.fps = timeline.duration, timeline.fps
        kept = min(max(CACHE_BYTES // (self.width * self.height * 4), 2), 1024)
        self._frames = lru_cache(maxsize=kept)(self._draw)

    def frame(self, time: float) -> Image:
        return self._frames(time)

    def problems(self) -> list[str]:
        return self._effect.asset_problems()

    def refresh(self) -> bool:
        return self._effect.resources.refresh()

    def _draw(self, time: float) -> Image:
        return Image(self._effect.render(time), self._effect.name, premultiplied=True)
