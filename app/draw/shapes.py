"""A drawn shape as a picture."""

import math
import threading
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from PIL import Image as Pillow
from PIL import ImageDraw

from app.arrays import Floats
from app.draw.moment import Moment
from app.resources.image import Image, Pixels
from app.resources.polygons import MITER_LIMIT, cover, stroked
from app.resources.recent import Recent
from app.scene import affine
from app.scene.forms import is_closed, outlines
from app.scene.paint import STEPS, color_table, fill_pixels, looked_up
from project_schema.drawn import Form, ShapeLayer, Stroke, Trim
from project_schema.paint import Fill

_LONGEST_SIDE = 4096
_SHARPER_UP_TO = 1024
"""A picture that changes with time is drawn twice as large only while its sides stay within this."""
_pictures: Recent[Image] = Recent(128 << 20, lambda image: image.rgba.nbytes)
_lock = threading.Lock()


class _Sheet(NamedTuple):
    """Where a shape lies in its picture."""

    width: float
    height: float
    zoom: float
    columns: int
    rows: int


class _Stretch(NamedTuple):
    """A piece of a stroke, with how far along the whole stroke its ends are."""

    line: Floats
    closed: bool = False
    shares: tuple[float, float] = (0.0, 1.0)


def is_redrawn(moment: Moment, layer: ShapeLayer) -> bool:
    """Whether its picture changes with time."""
    keyed = any(moment.scene.tracks_under(layer.id, name) for name in ("form", "fill", "stroke", "size"))
    return keyed or bool(layer.stroke and layer.stroke.trim and layer.stroke.trim.speed)


def shape_picture(moment: Moment, layer: ShapeLayer, width: float, height: float) -> tuple[Image, tuple[float, float]]:
    """Also the size that it covers, which is the layer's with room for the stroke."""
    stroke = layer.stroke if layer.stroke and layer.stroke.width else None
    if stroke and stroke.trim:
        laps = moment.cycles(layer.id, "stroke.trim.speed", lambda speed, _: speed)[0]
        stroke = replace(stroke, trim=replace(stroke.trim, offset=round(stroke.trim.offset + laps, 9) % 1, speed=0.0))
    reach = MITER_LIMIT if stroke and stroke.join == "miter" else math.sqrt(2)
    margin = 2 + (stroke.width * reach if stroke else 0)
    longest, scale = max(width, height) + margin, float(max(affine.scales(moment.matrix(layer.id))))
    zoom = 2.0 ** math.ceil(math.log2(max(scale, 1)) - 1e-9)
    if zoom == 1 and layer.filter == "smooth" and (2 * longest <= _SHARPER_UP_TO or not is_redrawn(moment, layer)):
        zoom = 2.0
    zoom = 1.0 if layer.filter == "nearest" else zoom
    zoom = min(zoom, 2.0 ** math.floor(math.log2(_LONGEST_SIDE / longest)))
    # The same size at every zoom from 1 up, so that a change of zoom moves nothing.
    unit = 4 / min(zoom, 1)
    full_width, full_height = (math.ceil((side + margin) / unit) * unit for side in (width, height))
    key = (
        layer.form,
        layer.fill,
        stroke,
        _Sheet(width, height, zoom, round(full_width * zoom), round(full_height * zoom)),
    )
    with _lock:
        return _pictures.fetch(key, lambda: _drawn(*key)), (full_width, full_height)


def _placed(form: Form, sheet: _Sheet) -> list[Floats]:
    middle = np.array([sheet.columns, sheet.rows]) / 2
    return [line * (1, -1) + middle for line in outlines(form, sheet.width, sheet.height, sheet.zoom)]


def _covered(paint: Pixels, contours: list[Floats]) -> Pixels:
    shares = cover(contours, paint.shape[1], len(paint))
    paint[..., 3] = (paint[..., 3] * shares.astype(np.uint16) + 127) // 255
    return paint


@lru_cache(maxsize=2)
def _filled(form: Form, fill: Fill, sheet: _Sheet) -> Pixels:
    paint = fill_pixels(fill, sheet.columns, sheet.rows, sheet.width * sheet.zoom, sheet.height * sheet.zoom)
    return _covered(paint, _placed(form, sheet))


def _drawn(form: Form, fill: Fill | None, stroke: Stroke | None, sheet: _Sheet) -> Image:
    pixels = _filled(form, fill, sheet) if fill else np.zeros((sheet.rows, sheet.columns, 4), np.uint8)
    if stroke:
        width = stroke.width * sheet.zoom
        stretches = [each for line in _placed(form, sheet) for each in _trimmed(line, is_closed(form), stroke.trim)]
        edges = [stroked(each.line, width, stroke.join, None if each.closed else stroke.cap) for each in stretches]
        along = _along(stretches if len(stroke.color_along) > 1 else [], width, stroke.join == "miter", sheet)
        paint = looked_up(color_table(stroke.color_along, stroke.color), along)
        line = _covered(paint, [contour for contours in edges for contour in contours])
        pixels = np.asarray(Pillow.alpha_composite(Pillow.fromarray(pixels), Pillow.fromarray(line))) if fill else line
    return Image(pixels, "shape")


def _distances(line: Floats) -> Floats:
    return np.concatenate([[0.0], np.cumsum(np.hypot(*np.diff(line, axis=0).T))])


def _at(line: Floats, distances: Floats, places: Floats) -> Floats:
    return np.column_stack([np.interp(places, distances, axis) for axis in line.T])


def _trimmed(line: Floats, closed: bool, trim: Trim | None) -> Iterator[_Stretch]:
    line = np.vstack([line, line[:1]]) if closed else line
    start, end = sorted((trim.start, trim.end)) if trim else (0.0, 1.0)
    if end - start >= 1 and not (closed and trim):
        yield _Stretch(line, closed)
        return
    length, distances = end - start, _distances(line)
    if not length or not distances[-1]:
        return
    start = (start + (trim.offset if trim else 0)) % 1
    distances, spans = distances / distances[-1], [(start, start + length)]
    if closed:
        line, distances = np.vstack([line, line[1:]]), np.concatenate([distances, distances[1:] + 1])
    elif start + length > 1 + 1e-9:
        spans = [(start, 1.0), (0.0, start + length - 1)]
    done = 0.0
    for first, last in spans:
        places = np.concatenate([[first], distances[(distances > first) & (distances < last)], [last]])
        yield _Stretch(_at(line, distances, places), length >= 1, (done, done := done + (last - first) / length))


def _along(stretches: list[_Stretch], width: float, pointed: bool, sheet: _Sheet) -> Pixels:
    """How far along the stroke each pixel near it is, from 0 to 255."""
    steps = Pillow.new("L", (sheet.columns, sheet.rows))
    pen, pieces = ImageDraw.Draw(steps), list[tuple[tuple[list[float], list[float]], float]]()
    for line, _, (first, last) in stretches:
        distances = _distances(line)
        count = min(max(math.ceil(distances[-1] / 2), 2), STEPS)
        points = _at(line, distances, np.linspace(0, distances[-1], count + 1)).tolist()
        pieces += zip(pairwise(points), np.rint(np.linspace(first, last, count) * (STEPS - 1)).tolist(), strict=True)
    # Discs reach the ends and the outsides of corners, and the bars over them give the exact place.
    for (start, end), step in pieces:
        pen.circle(end if step else start, width * (MITER_LIMIT if pointed else 1.5) / 2 + 3, int(step))
    for ends, step in pieces:
        pen.line([*ends[0], *ends[1]], int(step), math.ceil(width) + 3)
    return np.asarray(steps)
