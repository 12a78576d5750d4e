"""The one way from a draw list to pixels."""

from app.draw.items import DrawList
from app.raster.bloom import with_bloom
from app.raster.plan import Plan
from app.raster.view import View
from app.resources.image import Pixels


def render(
    frame: DrawList, view: View | None = None, *, straight: bool = False, bgra: bool = False, threads: int | None = None
) -> Pixels:
    """H × W × 4, premultiplied unless `straight`. By default it shows the canvas, and uses every core.

    `bgra` is the order that screens want. A width that is a multiple of four saves a copy.
    """
    view = view or View.of_canvas(frame.width, frame.height)
    return Plan(with_bloom(frame, threads), view, frame.background, threads=threads).pixels(
        straight=straight, bgra=bgra
    )
