"""The last resort: what bones cannot show is drawn, frame by frame, into one slot."""

import math
from collections.abc import Collection
from dataclasses import replace

import numpy as np
from PIL import Image as Pillow

from app.draw.items import Batch, DrawList, Glow, Item, map_items
from app.draw.renderer import Renderer
from app.draw.view import View
from app.record.capture import FAINT, Capture
from app.record.pixels import PixelRect, border
from app.record.spans import Span
from app.record.spine.model import Showing, Slot
from app.record.spine.pictures import Atlas, Picture, resized
from app.record.spine.pieces import Kind, PartKey, pieces
from app.record.spine.plan import BakePlan, frames_of
from app.record.spine.timelines import Fields, Timeline, short, switch_time
from app.resources.image import Pixels

_EARLY = 1e-3
"""The share of a frame by which a sequence switches early, so that rounding never makes it late."""
_SHRINKS = (8, 4, 2)


def bake_sequences(capture: Capture, plan: BakePlan, slots: dict[PartKey, Slot], atlas: Atlas) -> None:
    for span in capture.spans if slots else ():
        capture.job.total += len(span.frames)
        films: dict[PartKey, list[Picture]] = {key: [] for key in slots}
        for frame, drawn in frames_of(capture, span, plan.stills):
            view = View.of_canvas(drawn.width, drawn.height, capture.options.scale)
            for key, film in films.items():
                pixels = _drawn(capture.renderer, drawn, plan.sequences[key], plan.closed, view)
                film.append(Picture.trimmed(pixels))
                if border(pixels).max() > FAINT:
                    capture.report.add_cut(span.part, frame)
        for key, film in films.items():
            if any(picture.pixels.any() for picture in film):
                _show(capture, span, slots[key], film, view, atlas)


def _show(capture: Capture, span: Span, slot: Slot, film: list[Picture], view: View, atlas: Atlas) -> None:
    """All frames are trimmed from one box, so that one attachment can play them."""
    box = _around([picture.kept for picture in film if picture.pixels.any()])
    nothing = Picture.trimmed(np.zeros((box.height, box.width, 4), np.uint8))
    film = [
        replace(each, kept=each.kept._replace(x=each.kept.x - box.x, y=each.kept.y - box.y), whole=box[2:])
        if each.pixels.any()
        else nothing
        for each in film
    ]
    areas = np.array([each.kept.width * each.kept.height for each in film], float)
    film = _smallest(film, capture.options.color_error)
    (origin_x, origin_y), (x, y) = view.matrix[:, 2].tolist(), slot.bone.place
    x, y = box.x + box.width / 2 - origin_x - x, origin_y - box.y - box.height / 2 - y
    place: Fields = {"x": short(x, 3), "y": short(y, 3), "width": box.width, "height": box.height}
    looks = [(each.box, each.kept) for each in film]
    film = film[:1] if len(set(looks)) == 1 else film
    start = atlas.add_frames(span.stem(slot.name), film)
    plays = capture.options.spine_version >= "4.1" and len(film) > 1
    if plays:
        slot.attachments[start] = place | {"sequence": {"count": len(film)}}
        slot.sequences[span] = start, (timeline := Timeline())
        timeline.add(0, {"mode": "once", "delay": float(f"{float((1 - _EARLY / len(film)) / span.fps):.9g}")})
    times = [max(switch_time(float((index - _EARLY) / span.fps)), 0.0) for index in range(len(film))]
    for index, (on, off) in enumerate(zip(times, [*times[1:], math.inf], strict=True)):
        region = f"{start}{looks.index(looks[index]) + 1}"
        if plays or areas[index] > 4:
            slot.attachments.setdefault(name := start if plays else region, place)
            slot.showings.append(Showing(span, on, off, name, region, 4, np.array([on]), areas[index : index + 1]))


def _around(boxes: list[PixelRect]) -> PixelRect:
    """With sides that every shrinking divides."""
    left, top = min(box.x for box in boxes), min(box.y for box in boxes)
    width, height = max(box.x + box.width for box in boxes) - left, max(box.y + box.height for box in boxes) - top
    return PixelRect(left, top, width + -width % _SHRINKS[0], height + -height % _SHRINKS[0])


def _smallest(film: list[Picture], error: float) -> list[Picture]:
    """A blur needs few texels: the fewest from which filtering gives every pixel back within the colour error."""

    def keeps(picture: Picture, shrink: int) -> bool:
        again = resized(picture.shrunk(1 / shrink).untrimmed(), picture.whole, Pillow.Resampling.BILINEAR)
        return bool(np.abs(again.astype(np.int16) - picture.untrimmed()).max() <= error)

    largest_first = sorted(film, key=lambda picture: -picture.pixels.size)
    shrink = next((shrink for shrink in _SHRINKS if all(keeps(picture, shrink) for picture in largest_first)), 1)
    return film if shrink == 1 else [picture.shrunk(1 / shrink) for picture in film]


def _drawn(renderer: Renderer, frame: DrawList, keys: set[PartKey], closed: Collection[str], view: View) -> Pixels:
    def picture(items: list[Item]) -> Pixels:
        return renderer.render(DrawList(width=frame.width, height=frame.height, items=tuple(items)), view)

    found = [(key, item) for key, item in pieces(frame, closed) if key.kind != Kind.CLIP]
    chosen = [item for key, item in found if key in keys]
    if len(chosen) == 1 and isinstance(chosen[0], Glow):
        # Bloom is the light that it adds to what is behind it, and there every mask must do its work.
        whole = pieces(frame, {key.clip.node for key, _ in found if key.clip})
        ahead = next(place for place, (key, _) in enumerate(whole) if key in keys)
        behind = [item for key, item in whole[:ahead] if key.kind != Kind.CLIP]
        lit, plain = picture([*behind, *chosen]), picture(behind)
        light: Pixels = np.maximum(lit, plain) - plain
        light[..., 3] = 0
        return light
    if {key.blend for key in keys if key.kind != Kind.CLIP} == {"multiply"}:
        chosen = list(map_items(chosen, _unmultiplied))
    return picture(chosen)


def _unmultiplied(item: Item) -> list[Item]:
    """The slot does the multiplying."""
    if isinstance(item, Batch):
        return [replace(item, material=replace(item.material, blend="normal"))]
    return [item if isinstance(item, Glow) else replace(item, blend="normal")]
