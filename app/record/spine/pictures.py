"""A skeleton's atlas, which several may share: cutouts of images, and frames of what bones cannot show."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from PIL import Image as Pillow

from app.record.atlas import Region, atlas_text, page_name
from app.record.job import Job
from app.record.packing import Box, Page, fits, lay_out, shrink_to_fit
from app.record.pixels import PixelRect, bled, bounds, digest, paint_page, visible
from app.record.png import write_page
from app.record.spine.parts import Cutout, Part, cut_out
from app.resources.image import Pixels, premultiply, straighten
from project_schema.exports import Export

TEXELS = 1.625
"""To a pixel, at most. The stage halves a picture at the same point, so both read the same texels."""


def resized(pixels: Pixels, size: tuple[int, int], how: Pillow.Resampling, mode: str = "RGBa") -> Pixels:
    """`mode` is RGBA for straight alpha, which Pillow weighs colours by."""
    picture = Pillow.frombytes(mode, (pixels.shape[1], len(pixels)), pixels.tobytes()).resize(size, how)
    return np.frombuffer(picture.tobytes(), np.uint8).reshape(size[1], size[0], 4)


@dataclass(frozen=True)
class Picture:
    pixels: Pixels
    kept: PixelRect
    """Where they are in the whole picture. The rest of it is empty."""
    whole: tuple[int, int]
    premultiplied: bool

    @classmethod
    def trimmed(cls, premultiplied: Pixels) -> "Picture":
        """A clear margin lets the edge fade as it does on the stage."""
        (height, width), box = premultiplied.shape[:2], bounds(visible(premultiplied))
        left, top = max(box.x - 1, 0), max(box.y - 1, 0)
        kept = PixelRect(left, top, min(box.x + box.width + 1, width) - left, min(box.y + box.height + 1, height) - top)
        return cls(kept.of(premultiplied).copy(), kept, (width, height), True)

    def untrimmed(self) -> Pixels:
        pixels = np.zeros((self.whole[1], self.whole[0], 4), np.uint8)
        self.kept.of(pixels)[:] = self.pixels
        return pixels

    def shrunk(self, share: float) -> "Picture":
        width, height = (max(round(side * share), 1) for side in self.whole)
        mode = "RGBa" if self.premultiplied else "RGBA"
        pixels = resized(self.untrimmed(), (width, height), Pillow.Resampling.BOX, mode)
        if self.kept[2:] != self.whole:
            return Picture.trimmed(pixels)
        return replace(self, pixels=pixels, kept=PixelRect(0, 0, width, height), whole=(width, height))

    def stored(self, straight: bool) -> Pixels:
        if straight == self.premultiplied:
            return straighten(self.pixels) if straight else premultiply(self.pixels)
        return self.pixels

    @cached_property
    def box(self) -> Box:
        return Box((digest(self.pixels), self.premultiplied), *self.kept[2:])


def cutout_picture(cutout: Cutout, part: Part, scale: float) -> Picture:
    """A runtime has no mipmaps, so a picture far larger than it is ever drawn would shimmer."""
    box, mirror = cut_out(cutout)
    size = [max(round(box[2] - box[0]), 1), max(round(box[3] - box[1]), 1)]
    for axis in () if part.nearest else (0, 1):
        while size[axis] > 1 and size[axis] >= part.largest[axis] * scale * TEXELS:
            size[axis] = -(-size[axis] // 2)
    width, height = size
    picture = Pillow.fromarray(cutout.image.rgba)
    if (width, height) == (box[2] - box[0], box[3] - box[1]) and all(edge.is_integer() for edge in box):
        picture = picture.crop(box)
    else:
        picture = picture.resize((width, height), Pillow.Resampling.BOX, box)
    pixels = np.asarray(picture)[mirror]
    pixels = part.mesh.painted(pixels, cutout.ramp) if part.mesh else pixels
    return Picture(np.ascontiguousarray(pixels), PixelRect(0, 0, width, height), (width, height), False)


class Atlas:
    """Regions by name. Equal pictures share their texels."""

    def __init__(self, options: Export, name: str, taken: Collection[str] = ()) -> None:
        """No region gets a name that is `taken`."""
        self.options, self.name, self._taken = options, name, taken
        self.pictures: dict[str, Picture] = {}
        self.nearest: list[bool] = []
        """Whether each part wants hard pixels."""
        self.share = 1.0
        """What every picture is shrunk by, to meet a page budget."""
        self.pages: list[Page] = []
        self._names: dict[Box, str] = {}

    def _free(self, wish: str, endings: list[str]) -> str:
        """An atlas has no way to quote a name."""
        name = wish = re.sub(r"[\s:]+", "_", wish) or "picture"
        number = 1
        while any(name + ending in self.pictures or name + ending in self._taken for ending in endings):
            number += 1
            name = f"{wish}-{number}"
        return name

    def add(self, wish: str, picture: Picture) -> str:
        box = picture.box
        if box not in self._names:
            self._names[box] = self._free(wish, [""])
            self.pictures[self._names[box]] = picture
        return self._names[box]

    def add_frames(self, wish: str, frames: list[Picture]) -> str:
        """Gives what their names start with. They end in their numbers, from 1."""
        endings = [f"_{number + 1}" for number in range(len(frames))]
        name = self._free(wish, endings)
        self.pictures |= {name + ending: frame for ending, frame in zip(endings, frames, strict=True)}
        return name + "_"

    def lay_out(self, job: Job) -> None:
        """At the largest size that meets the page budget."""
        if not self.pictures:
            self.add("empty", Picture.trimmed(np.zeros((1, 1, 4), np.uint8)))
        # Equal pictures share their texels only within a page, so they are listed together.
        options, firsts = self.options, dict[Box, int]()
        places = {name: firsts.setdefault(picture.box, len(firsts)) for name, picture in self.pictures.items()}
        self.pictures = full = {name: self.pictures[name] for name in sorted(places, key=places.__getitem__)}
        boxes = [picture.box for picture in full.values()]
        while options.max_pages and not fits(boxes, options):
            job.check()
            self.share *= min(shrink_to_fit(boxes, options), 0.99)
            self.pictures = {name: picture.shrunk(self.share) for name, picture in full.items()}
            boxes = [picture.box for picture in self.pictures.values()]
        self.pages = lay_out(boxes, options)

    def write(self, folder: Path, job: Job) -> None:
        options, straight = self.options, self.options.alpha == "straight"
        self.lay_out(job)
        stored = [picture.stored(straight) for picture in self.pictures.values()]
        for index, page in enumerate(self.pages):
            job.check()
            pixels = paint_page(page, stored, options.extrude)
            write_page(folder / page_name(self.name, index), bled(pixels) if straight else pixels)
        regions = [Region(name, picture.kept, picture.whole) for name, picture in self.pictures.items()]
        says_so, nearest = not straight and options.spine_version != "3.8", bool(self.nearest) and all(self.nearest)
        text = atlas_text(self.name, self.pages, regions, premultiplied=says_so, nearest=nearest)
        (folder / f"{self.name}.atlas").write_bytes(text.encode())
