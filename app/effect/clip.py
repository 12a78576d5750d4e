"""Another project, played as pictures."""

from pathlib import Path
from typing import TYPE_CHECKING

from app.resources.image import Image
from app.resources.recent import Recent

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
        self._frames: Recent[Image] = Recent(CACHE_BYTES, lambda frame: frame.width * frame.height * 4)

    def frame(self, time: float) -> Image:
        return self._frames.get(time, lambda: self._draw(time))

    def problems(self) -> list[str]:
        return self._effect.asset_problems()

    def refresh(self) -> bool:
        return self._effect.resources.refresh()

    def source_files(self) -> set[Path]:
        return self._effect.source_files()

    def _draw(self, time: float) -> Image:
        return Image(self._effect.render(time), self._effect.name, premultiplied=True)
