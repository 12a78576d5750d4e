"""A `.atlas` file, in the layout of Spine 3 or of Spine 4."""

from dataclasses import dataclass

import numpy as np

from app.errors import EmberstageError
from app.resources.image import Pixels

Fields = dict[str, list[str]]
MAX_REGION_PIXELS = 8192**2


@dataclass(frozen=True)
class Page:
    name: str
    size: tuple[int, int]
    """0, 0 if the atlas does not say."""
    premultiplied: bool
    nearest: bool


@dataclass(frozen=True)
class Region:
    page: int
    corner: tuple[int, int]
    size: tuple[int, int]
    """Of the upright picture, trimmed."""
    offset: tuple[int, int]
    """What was trimmed from the left and the bottom."""
    original: tuple[int, int]
    turns: int
    """Quarter turns counter-clockwise, as stored."""

    @property
    def stored(self) -> tuple[int, int]:
        return (self.size[1], self.size[0]) if self.turns % 2 else self.size


@dataclass(frozen=True)
class Atlas:
    pages: tuple[Page, ...]
    regions: dict[str, Region]


def read_atlas(text: str) -> Atlas:
    pages: list[Page] = []
    regions: dict[str, Region] = {}
    for name, fields, is_page in _entries(text):
        try:
            if is_page:
                pages.append(_page(name, fields))
            else:
                regions.setdefault(name, _region(fields, len(pages) - 1))
        except ValueError as error:
            raise EmberstageError(f'{"page" if is_page else "region"} "{name[:80]}": {error}') from None
    return Atlas(tuple(pages), regions)


def region_pixels(region: Region, page: Page, pixels: Pixels) -> Pixels:
    """A region of its page's pixels, upright and untrimmed. The image may have been resized since it was packed."""
    stated = (page.size[0] or pixels.shape[1], page.size[1] or pixels.shape[0])
    if any(corner + side > most for corner, side, most in zip(region.corner, region.stored, stated, strict=True)):
        raise EmberstageError(f"lies outside its page {page.name}")
    zoom = np.divide(pixels.shape[1::-1], stated)
    left, top = (zoom * region.corner).astype(int)
    width, height = np.ceil(region.stored * zoom).astype(int)
    upright = np.rot90(pixels[top : top + height, left : left + width], -region.turns)
    zoom = zoom[::-1] if region.turns % 2 else zoom
    full_width, full_height = np.ceil(region.original * zoom).astype(int)
    if full_width * full_height > MAX_REGION_PIXELS:
        raise EmberstageError(f"is larger than the limit of {MAX_REGION_PIXELS:,} pixels")
    left, bottom = (zoom * region.offset).astype(int)
    whole = np.zeros((full_height, full_width, 4), np.uint8)
    kept = upright[::-1][max(-bottom, 0) :, max(-left, 0) :]
    place = whole[::-1][max(bottom, 0) :, max(left, 0) :][: len(kept), : kept.shape[1]]
    place[:] = kept[: len(place), : place.shape[1]]
    return whole


def _entries(text: str) -> list[tuple[str, Fields, bool]]:
    """Each name with its fields, and whether it starts a page."""
    entries: list[tuple[str, Fields, bool]] = []
    after_blank = True
    for line in map(str.strip, text.split("\n")):
        key, colon, value = line.partition(":")
        if not line:
            after_blank = True
        elif not colon:
            entries.append((line, {}, after_blank))
            after_blank = False
        elif entries:
            entries[-1][1][key.strip()] = [part.strip() for part in value.split(",")]
    return entries


def _numbers(fields: Fields, key: str, *default: int) -> tuple[int, ...]:
    given = fields.get(key)
    if given is None:
        return default
    if len(given) != len(default) or not all(part.removeprefix("-").isdecimal() and len(part) < 8 for part in given):
        raise ValueError(f"{key} must be {len(default)} whole numbers")
    return tuple(map(int, given))


def _page(name: str, fields: Fields) -> Page:
    width, height = _numbers(fields, "size", 0, 0)
    return Page(name, (width, height), fields.get("pma") == ["true"], fields.get("filter", [""])[-1] == "Nearest")


def _region(fields: Fields, page: int) -> Region:
    x, y, width, height = _numbers(fields, "bounds", *_numbers(fields, "xy", 0, 0), *_numbers(fields, "size", 0, 0))
    trim = (*_numbers(fields, "offset", 0, 0), *_numbers(fields, "orig", 0, 0))
    left, bottom, full_width, full_height = _numbers(fields, "offsets", *trim)
    if min(x, y, full_width, full_height) < 0 or min(width, height) <= 0:
        raise ValueError("has no size, or lies outside its page")
    turns = {"false": 0, "0": 0, "true": 1, "90": 1, "180": 2, "270": 3}.get(fields.get("rotate", ["0"])[0])
    if turns is None:
        raise ValueError("rotate must be true, false, 0, 90, 180 or 270")
    return Region(page, (x, y), (width, height), (left, bottom), (full_width or width, full_height or height), turns)
