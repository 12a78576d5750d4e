"""The last resort: what bones cannot show is drawn, frame by frame, into one slot."""

import math
from collections.abc import Collection
from dataclasses import replace

import numpy as np
from PIL import Image as Pillow

from app.draw.items import Batch, DrawList, Glow, Item, Sprites, map_items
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
    blooms = {key for key in slots if key.kind == Kind.GLOW and len(plan.sequences[key]) == 1}
    for span in capture.spans if slots else ():
        capture.job.total += len(span.frames)
        films: dict[PartKey, list[Picture]] = {key: [] for key in slots}
        lights: dict[PartKey, list[Sprites | None]] = {key: [] for key in blooms}
        for frame, drawn in frames_of(capture, span, plan.stills):
            view = View.of_canvas(drawn.width, drawn.height, capture.options.scale)
            for key, film in films.items():
                if key in blooms:
                    lights[key].append(_light(capture.renderer, drawn, key, plan.closed))
                else:
                    pixels = _drawn(capture.renderer, drawn, plan.sequences[key], plan.closed, view)
                    film.append(_framed(capture, span, frame, pixels))
        for key, film in films.items():
            seen = _grid_view(lights[key], drawn, view) if key in blooms else view
            for frame, light in zip(span.frames, lights.get(key, ()), strict=False):
                alone = DrawList(width=drawn.width, height=drawn.height, items=(light,) if light else ())
                film.append(_framed(capture, span, frame, capture.renderer.render(alone, seen)))
            if any(picture.pixels.any() for picture in film):
                _show(capture, span, slots[key], film, seen, atlas)


def _framed(capture: Capture, span: Span, frame: int, pixels: Pixels) -> Picture:
    if border(pixels).max() > FAINT:
        capture.report.add_cut(span.part, frame)
    return Picture.trimmed(pixels)


def _light(renderer: Renderer, frame: DrawList, bloom: PartKey, closed: Collection[str]) -> Sprites | None:
    """What a bloom adds to all that is behind it. There every mask must do its work."""
    whole = pieces(frame, {*closed, *(key.clip.node for key, _ in pieces(frame, closed) if key.clip)})
    count = next((place + 1 for place, (key, _) in enumerate(whole) if key == bloom), 0)
    items = tuple(item for key, item in whole[:count] if key.kind != Kind.CLIP)
    lit = renderer.bloomed(DrawList(width=frame.width, height=frame.height, items=items))
    return next((item for item in lit[-1:] if item.node == bloom.node and isinstance(item, Sprites)), None)


def _grid_view(lights: list[Sprites | None], frame: DrawList, finest: View) -> View:
    """With a pixel for each cell that the stage blurs a bloom in, so that a game enlarges the very same picture."""
    cell = min((light.matrix[0, 0, 0] / light.images[0].width for light in lights if light), default=0.0)
    if cell * finest.scale <= 1:
        return finest
    across, down = (math.ceil(side / 2 / cell) * cell for side in (frame.width, frame.height))
    return View.of_region(-across, down, 2 * across, 2 * down, 1 / cell)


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
    texel = round(capture.options.scale / view.scale, 9)
    areas = np.array([each.kept.width * each.kept.height for each in film], float)
    film = _smallest(film, capture.options.color_error)
    (origin_x, origin_y), (x, y) = view.matrix[:, 2].tolist(), slot.bone.place
    x, y = (box.x + box.width / 2 - origin_x) * texel - x, (origin_y - box.y - box.height / 2) * texel - y
    place: Fields = {
        "x": short(x, 3),
        "y": short(y, 3),
        "width": short(box.width * texel, 3),
        "height": short(box.height * texel, 3),
    }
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
            covered = areas[index : index + 1] * texel**2
            slot.showings.append(Showing(span, on, off, name, region, 4, np.array([on]), covered))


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
    chosen = [item for key, item in pieces(frame, closed) if key in keys and key.kind != Kind.CLIP]
    if {key.blend for key in keys if key.kind != Kind.CLIP} == {"multiply"}:
        chosen = list(map_items(chosen, _unmultiplied))
    return renderer.render(DrawList(width=frame.width, height=frame.height, items=tuple(chosen)), view)


def _unmultiplied(item: Item) -> list[Item]:
    """The slot does the multiplying."""
    if isinstance(item, Batch):
        return [replace(item, material=replace(item.material, blend="normal"))]
    return [item if isinstance(item, Glow) else replace(item, blend="normal")]
