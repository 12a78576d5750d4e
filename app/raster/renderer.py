"""The rasteriser, as a renderer."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from typing import Any

from app.draw.items import DrawList, Glow, Item, walk
from app.draw.renderer import Motion
from app.draw.view import View
from app.kernels.threads import in_turn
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
        first = tuple(takewhile(lambda item: not any(isinstance(each, Glow) for each in walk([item])), frame.items))
        begun = partial(RenderPlan, first, view, frame.background, threads=self.threads)
        if len(first) == len(frame.items):
            return begun().pixels(straight=straight, bgra=bgra)
        # What lies behind the first bloom is planned while that bloom is being drawn.
        jobs: list[Callable[[], Any]] = [partial(self.bloomed, frame), begun]
        items, plan = [job() for job in jobs] if self.threads == 1 else in_turn(jobs)
        plan.extend(items[len(first) :])
        pixels: Pixels = plan.pixels(straight=straight, bgra=bgra)
        return pixels

    def bloomed(self, frame: DrawList) -> tuple[Item, ...]:
        return with_bloom(frame, partial(bloom_light, threads=self.threads))

    def motion(self, frame: DrawList, later: DrawList, view: View | None = None) -> Motion:
        seen = view or View.of_canvas(frame.width, frame.height)
        return render_motion(frame, later, seen, lambda items: RenderPlan(items, seen, saturate=False).floats())
