"""Another project, played as pictures."""

from pathlib import Path
from typing import Protocol

from app.draw.view import View
from app.resources.image import Image, Pixels
from app.resources.recent import Recent
from app.resources.resources import Resources
from project_schema.project import Project

CACHE_BYTES = 256 << 20
"""For each clip's frames."""


class Playable(Protocol):
    """What a clip needs of an effect."""

    project: Project
    name: str
    resources: Resources

    def render(self, time: float, view: View | None = None) -> Pixels: ...

    def asset_problems(self) -> list[str]: ...

    def source_files(self) -> set[Path]: ...


class PlayedClip:
    """Each frame is the clip's canvas, with its added light kept."""

    def __init__(self, effect: Playable) -> None:
        self._effect = effect
        canvas, timeline = effect.project.canvas, effect.project.timeline
        self.width, self.height = canvas.width, canvas.height
        self.duration, self.fps = timeline.duration, timeline.fps
        self._frames: Recent[Image] = Recent(CACHE_BYTES, lambda frame: frame.width * frame.height * 4)

    def frame(self, time: float, zoom: float = 1.0) -> Image:
        return self._frames.fetch((time, zoom), lambda: self._draw(time, zoom))

    def problems(self) -> list[str]:
        return self._effect.asset_problems()

    def refresh(self) -> bool:
        return self._effect.resources.refresh()

    def source_files(self) -> set[Path]:
        return self._effect.source_files()

    def _draw(self, time: float, zoom: float) -> Image:
        view = View.of_canvas(self.width, self.height, zoom)
        return Image(self._effect.render(time, view), self._effect.name, premultiplied=True)
