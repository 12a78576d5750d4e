"""A text layer's pictures: the whole text, or one for each letter."""

import threading
from typing import NamedTuple

from app.resources.image import Image, Pixels
from app.resources.recent import Recent
from app.resources.resources import Resources
from app.resources.text.bitmap_fonts import is_bitmap_font
from app.resources.text.inking import Inking, Piece, color_bytes, colored
from app.scene.paint import fill_pixels
from project_schema.layers import TextLayer


class Painted(NamedTuple):
    pictures: tuple[Image, ...]
    """One for each piece."""
    faces: tuple[Image, ...]
    """If pieces have outlines, the pieces without them. They go in front, so that no outline hides a neighbour."""


_painted: Recent[Painted] = Recent(64 << 20, lambda kept: 256 + 3 * sum(image.rgba.nbytes for image in kept.pictures))
_lock = threading.Lock()


def text_zoom(layer: TextLayer) -> int:
    """Letters are drawn twice as large as needed, where that is cheap, to stay sharp when they are scaled up."""
    lines = layer.text.split("\n")
    is_cheap = layer.font_size * max(len(lines), *map(len, lines)) <= 2048
    return 2 if layer.filter == "smooth" and is_cheap and not is_bitmap_font(layer.font) else 1


def inking_of(layer: TextLayer, resources: Resources, by: str = "") -> Inking:
    size, outline = layer.font_size * text_zoom(layer), layer.outline * text_zoom(layer)
    crisp = layer.filter == "nearest"
    return resources.inked(layer.text, layer.font, layer.fallback_fonts, size, layer.align, outline, by, crisp)


def _color(layer: TextLayer) -> str:
    """The layer's colour tints white letters, unless they have an outline of another colour."""
    return layer.color[:7] if layer.outline else "#ffffff"


def text_image(layer: TextLayer, resources: Resources) -> Image:
    if layer.fill or layer.fallback_fonts or layer.entrance or layer.exit or is_bitmap_font(layer.font):
        return painted(layer, inking_of(layer, resources)).pictures[0]
    size, outline = layer.font_size * text_zoom(layer), layer.outline * text_zoom(layer)
    return resources.text(layer.text, layer.font, size, _color(layer), layer.align, outline, layer.outline_color)


def painted(layer: TextLayer, inking: Inking) -> Painted:
    with _lock:
        key = inking, layer.fill, _color(layer), layer.outline_color
        return _painted.fetch(key, lambda: _paint(layer, inking))


def _paint(layer: TextLayer, inking: Inking) -> Painted:
    color, rim_color, spare = color_bytes(_color(layer)), color_bytes(layer.outline_color), 8
    # A piece's empty margin may reach past the whole.
    sides = inking.width + 2 * spare, inking.height + 2 * spare
    sheet = fill_pixels(layer.fill, *sides, *inking.ink, _color(layer)) if layer.fill else None

    def paint_of(piece: Piece) -> Pixels:
        if sheet is None:
            return color
        rows, columns, _ = piece.face.shape
        return sheet[piece.top + spare :, piece.left + spare :][:rows, :columns]

    paints = [(piece, paint_of(piece)) for piece in inking.pieces]
    if not layer.outline or len(paints) < 2:
        return Painted(tuple(Image(colored(p.face, p.rim, paint, rim_color), "text") for p, paint in paints), ())
    # Behind, only a face's solid pixels are painted, or its soft edge would be painted twice.
    backs = (colored(p.face * (p.face[..., 3:] == 255), p.rim, paint, rim_color) for p, paint in paints)
    faces = (colored(piece.face, None, paint, rim_color) for piece, paint in paints)
    return Painted(tuple(Image(back, "text") for back in backs), tuple(Image(face, "text") for face in faces))
