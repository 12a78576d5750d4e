"""The rasteriser, as a renderer."""

from dataclasses import dataclass
from functools import partial

from app.draw.items import DrawList
from app.draw.renderer import Motion
from app.draw.view import View
from app.raster.bloom import bloom_light
from app.raster.plan import RenderPlan
from app.rendering.bloom import with_bloom
from app.rendering.motion import render_motion
from app.resources.image import Pixels


@dataclass(frozen=True)
class Rasteriser:
    threads: int | None = None
    """By default it uses every core."""

    def render(
        self, frame: DrawList, view: View | None = None, *, straight: bool = False, bgra: bool = False
    ) -> Pixels:
        view = view or View.of_canvas(frame.width, frame.height)
        items = with_bloom(frame, partial(bloom_light, threads=self.threads))
        plan = RenderPlan(items, view, frame.background, threads=self.threads)
        return plan.pixels(straight=straight, bgra=bgra)

    def motion(self, frame: DrawList, later: DrawList, view: View | None = None) -> Motion:
        seen = view or View.of_canvas(frame.width, frame.height)
        return render_motion(frame, later, seen, lambda items: RenderPlan(items, seen, saturate=False).floats())
