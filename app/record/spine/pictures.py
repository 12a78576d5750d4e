"""The skeleton's atlas: cutouts of images, and frames of what bones cannot show."""

import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image as Pillow

from app.draw.items import Batch, DrawList, Glow, Item, map_items
from app.draw.renderer import Renderer
from app.draw.view import View
from app.record.atlas import Region, atlas_text, page_name
from app.record.capture import FAINT, Capture
from app.record.packing import Box, lay_out
from app.record.pixels import PixelRect, bled, border, bounds, digest, paint_page, visible
from app.record.png import write_png
from app.record.spine.parts import Cutout, Part, PartKey, pieces
from app.resources.image import Pixels, premultiply, straighten


class Shot(NamedTuple):
    """One frame of a sequence: its region, and its centre and size in the skeleton."""

    region: str
    x: float
    y: float
    width: float
    height: float
    is_cut: bool


def cutout_size(cutout: Cutout, share: float = 1.0) -> tuple[int, int]:
    left, top, right, bottom = cutout.uv
    width, height = abs(right - left) * cutout.image.width, abs(bottom - top) * cutout.image.height
    return max(round(width * share), 1), max(round(height * share), 1)


@dataclass
class Atlas:
    """`share` shrinks every picture, to meet a page budget."""

    capture: Capture
    name: str
    share: float = 1.0

    def __post_init__(self) -> None:
        self._names: dict[Box, str] = {}
        self._pictures: list[Pixels] = []

    @property
    def boxes(self) -> list[Box]:
        return list(self._names)

    def _add(self, pixels: Pixels) -> str:
        box = Box(digest(pixels), pixels.shape[1], len(pixels))
        if box not in self._names:
            self._names[box] = f"{self.name}_{len(self._names)}"
            self._pictures.append(pixels.copy())
        return self._names[box]

    def add_cutouts(self, part: Part) -> list[str]:
        return [self._add_cutout(cutout, part) for cutout in part.cutouts]

    def _halvings(self, cutout: Cutout, part: Part) -> int:
        """A runtime has no mipmaps, so a picture far larger than it is ever drawn would shimmer."""
        if part.mesh or part.nearest:
            return 0
        sides = zip(cutout_size(cutout), part.largest, strict=True)
        excess = min(stored / max(drawn * self.capture.options.scale, 1) for stored, drawn in sides)
        return max(math.floor(math.log2(excess)), 0)

    def _add_cutout(self, cutout: Cutout, part: Part) -> str:
        image = cutout.image
        left, top, right, bottom = (np.clip(cutout.uv, 0, 1) * ([image.width, image.height] * 2)).round(2).tolist()
        box = (min(left, right), min(top, bottom), max(left, right), max(top, bottom))
        # Pillow weighs straight colours by their alpha, and leaves whole pixels as they are.
        picture = Pillow.fromarray(image.rgba)
        size = cutout_size(cutout, self.share / 2 ** self._halvings(cutout, part))
        if size == (box[2] - box[0], box[3] - box[1]) and all(edge.is_integer() for edge in box):
            picture = picture.crop(box)
        else:
            picture = picture.resize(size, Pillow.Resampling.BOX, box)
        pixels = np.asarray(picture)[:: -1 if bottom < top else 1, :: -1 if right < left else 1]
        pixels = part.mesh.painted(pixels) if part.mesh else pixels
        return self._add(pixels if self.capture.straight else premultiply(pixels))

    def add_shot(self, frame: DrawList, keys: set[PartKey]) -> Shot | None:
        """The given parts of a frame as one picture. None if they show nothing."""
        scale = self.capture.options.scale
        view = View.of_canvas(frame.width, frame.height, scale * self.share)
        pixels = _drawn(self.capture.renderer, frame, keys, view)
        if pixels is None or not pixels.any():
            return None
        # A clear margin lets the edge fade as it does on the stage.
        box = bounds(visible(pixels))
        left, top = max(box.x - 1, 0), max(box.y - 1, 0)
        right, bottom = min(box.x + box.width + 1, view.width), min(box.y + box.height + 1, view.height)
        kept = PixelRect(left, top, right - left, bottom - top)
        region = self._add(straighten(kept.of(pixels)) if self.capture.straight else kept.of(pixels))
        origin_x, origin_y = view.matrix[:, 2].tolist()
        place = (left + kept.width / 2 - origin_x, origin_y - top - kept.height / 2, kept.width, kept.height)
        x, y, width, height = (round(number / self.share, 3) for number in place)
        return Shot(region, x, y, width, height, bool(border(pixels).max() > FAINT))

    def write(self, folder: Path, *, nearest: bool) -> None:
        options = self.capture.options
        if not self._names:
            self._add(np.zeros((1, 1, 4), np.uint8))
        pages = lay_out(self.boxes, options)
        for index, page in enumerate(pages):
            self.capture.job.check()
            pixels = paint_page(page, self._pictures, options.extrude)
            write_png(folder / page_name(self.name, index), bled(pixels) if self.capture.straight else pixels)
        regions = [Region(name, PixelRect(0, 0, *box[1:]), box[1:]) for box, name in self._names.items()]
        says_so = not self.capture.straight and options.spine_version != "3.8"
        text = atlas_text(self.name, pages, regions, premultiplied=says_so, nearest=nearest)
        (folder / f"{self.name}.atlas").write_bytes(text.encode())
        self.capture.report.pages = [(page.width, page.height) for page in pages]


def _drawn(renderer: Renderer, frame: DrawList, keys: set[PartKey], view: View) -> Pixels | None:
    def picture(items: list[Item]) -> Pixels:
        return renderer.render(DrawList(width=frame.width, height=frame.height, items=tuple(items)), view)

    found = pieces(frame)
    chosen = [item for key, item in found if key in keys]
    if len(chosen) == 1 and isinstance(chosen[0], Glow):
        # Bloom is the light that it adds to what is behind it.
        behind = [item for _, item in found[: next(n for n, (key, _) in enumerate(found) if key in keys)]]
        lit, plain = picture([*behind, *chosen]), picture(behind)
        light: Pixels = np.maximum(lit, plain) - plain
        light[..., 3] = 0
        return light
    if {key.blend for key in keys} == {"multiply"}:
        chosen = list(map_items(chosen, _unmultiplied))
    return picture(chosen) if chosen else None


def _unmultiplied(item: Item) -> list[Item]:
    """The slot does the multiplying."""
    if isinstance(item, Batch):
        return [replace(item, material=replace(item.material, blend="normal"))]
    return [item if isinstance(item, Glow) else replace(item, blend="normal")]
