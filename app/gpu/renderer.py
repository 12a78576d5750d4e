"""The GPU, as a renderer."""

from dataclasses import dataclass
from functools import partial

from app.draw.items import DrawList, Item
from app.draw.renderer import Motion
from app.draw.view import View
from app.gpu.adapter import Gpu
from app.gpu.canvas import Canvas
from app.gpu.commands import Commands
from app.kernels.lanes import SIDE
from app.rendering.bloom import BloomGrid, Cells, with_bloom
from app.rendering.boxes import Box
from app.rendering.motion import render_motion
from app.resources.image import Pixels


@dataclass(frozen=True)
class GpuRenderer:
    gpu: Gpu

    def render(
        self, frame: DrawList, view: View | None = None, *, straight: bool = False, bgra: bool = False
    ) -> Pixels:
        view = view or View.of_canvas(frame.width, frame.height)
        with self.gpu.working() as commands:
            items = with_bloom(frame, partial(self._bloom_light, commands))
            canvas = Canvas(commands, self.gpu.texels, items, view, frame.background)
            pixels = commands.pixels(canvas.bytes(straight=straight, bgra=bgra))
            commands.end_frame()
        return pixels

    def bloomed(self, frame: DrawList) -> tuple[Item, ...]:
        with self.gpu.working() as commands:
            items = with_bloom(frame, partial(self._bloom_light, commands))
            commands.end_frame()
        return items

    def motion(self, frame: DrawList, later: DrawList, view: View | None = None) -> Motion:
        seen = view or View.of_canvas(frame.width, frame.height)

        def floats(items: tuple[Item, ...]) -> Motion:
            with self.gpu.working() as commands:
                return commands.pixels(Canvas(commands, self.gpu.texels, items, seen, saturate=False).floats())

        return render_motion(frame, later, seen, floats)

    def _bloom_light(self, commands: Commands, grid: BloomGrid, behind: tuple[Item, ...]) -> Cells:
        fill, box = commands.fill, Box(0, 0, grid.across, grid.down)
        drawn = Canvas(commands, self.gpu.texels, behind, grid.view, saturate=False).target
        excess = fill(
            "filters.excess", commands.target(box), drawn, taps=SIDE * grid.merged, threshold=grid.glow.threshold
        )
        light = commands.clear(commands.target(box))
        for weights, tint in grid.lobes():
            along, start = partial(fill, "filters.along", table=weights, taps=len(weights)), -(len(weights) // 2)
            rows = along(commands.target(box), excess, start=(start, 0), step=(1, 0), tint=(1, 1, 1, 1))
            light = along(commands.target(box), rows, light, start=(0, start), step=(0, 1), tint=(*tint, 0))
        return commands.pixels(light)[..., :3]
