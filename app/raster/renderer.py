"""The rasteriser, as a renderer."""

from dataclasses import dataclass

from app.draw.items import DrawList
from app.draw.renderer import Motion
from app.draw.view import View
from app.raster.bloom import with_bloom
from app.raster.motion import render_motion
from app.raster.plan import RenderPlan
from app.resources.image import Pixels


@dataclass(frozen=True)
class Rasteriser:
    threads: int | None = None
    """By default it uses every core."""

    def render(
        self, frame: DrawList, view: View | None = None, *, straight: bool = False, bgra: bool = False
    ) -> Pixels:
        view = view or View.of_canvas(frame.width, frame.height)
        plan = RenderPlan(with_bloom(frame, self.threads), view, frame.background, threads=self.threads)
        return plan.pixels(straight=straight, bgra=bgra)

    def motion(self, frame: DrawList, later: DrawList, view: View | None = None) -> Motion:
        return render_motion(frame, later, view or View.of_canvas(frame.width, frame.height))
