"""The `.atlas` text that libGDX and Spine read."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from app.record.packing import Page
from app.record.pixels import PixelRect


class Region(NamedTuple):
    name: str
    kept: PixelRect
    """The part of the whole picture that is stored."""
    whole: tuple[int, int]
    number: int = -1
    """Its place in a libGDX animation."""


def page_name(name: str, index: int, ending: str = "png") -> str:
    return f"{name}.page{index + 1}.{ending}" if index else f"{name}.{ending}"


def atlas_text(
    name: str, pages: Sequence[Page], regions: Sequence[Region], *, premultiplied: bool, nearest: bool = False
) -> str:
    """In the old layout, which every version reads. Only a premultiplied atlas has a line that Spine 3 lacks."""

    def lines(index: int, page: Page) -> Iterator[str]:
        yield from ("", page_name(name, index), f"size: {page.width},{page.height}", "format: RGBA8888")
        yield from ("filter: Nearest,Nearest" if nearest else "filter: Linear,Linear", "repeat: none")
        if premultiplied:
            yield "pma: true"
        for place, (x, y) in page.places.items():
            region, kept, (width, height), number = regions[place]
            yield from (region, "  rotate: false", f"  xy: {x}, {y}", f"  size: {kept.width}, {kept.height}")
            yield from (f"  orig: {width}, {height}", f"  offset: {kept.x}, {height - kept.height - kept.y}")
            yield f"  index: {number}"

    return "".join(f"{line}\n" for index, page in enumerate(pages) for line in lines(index, page))
