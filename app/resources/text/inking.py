"""Set text as pixels, whole or in pieces, and then coloured."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from PIL import Image as Pillow

from app.arrays import Floats
from app.resources.decoding import check_size
from app.resources.image import Pixels
from app.resources.morphology import dilated
from app.resources.polygons import cover, grown
from app.resources.text.fonts import Font, Glyph, Outline
from app.resources.text.setting import SetGlyph, set_text

_UNITS: dict[str, Callable[[SetGlyph], tuple[int, ...]]] = {
    "": lambda _: (),
    "line": lambda placed: (placed.line,),
    "word": lambda placed: (placed.line, placed.word),
    "letter": lambda placed: (placed.line, placed.glyph.cluster),
}


class Piece(NamedTuple):
    """A letter, a word, a line or all of a text, and where its top left corner is in the whole."""

    left: int
    top: int
    face: Pixels
    """Straight RGBA: white, unless a bitmap font has colours."""
    rim: Pixels | None
    """The alpha of the outline, which also lies under the face."""


@dataclass(frozen=True, eq=False)
class Inking:
    width: int
    height: int
    ink: tuple[float, float]
    """The size of the letters without their outline, in the middle of the whole."""
    pieces: tuple[Piece, ...]
    """In reading order."""

    @property
    def nbytes(self) -> int:
        return sum(piece.face.nbytes * 5 // 4 for piece in self.pieces) + 256


def _bounds(glyphs: Sequence[Glyph]) -> tuple[Floats, Floats]:
    stamps = [[(g.x, g.y), (g.x + g.stamp.shape[1], g.y + len(g.stamp))] for g in glyphs if g.stamp is not None]
    outlines = [glyph.outline.corners + np.array([glyph.x, glyph.y]) for glyph in glyphs if glyph.outline]
    points = np.reshape([*stamps, *outlines] or [0.0, 0.0], (-1, 2))
    return points.min(axis=0), points.max(axis=0)


@lru_cache(maxsize=1024)
def _grown(outline: Outline, distance: float) -> Sequence[Floats]:
    return grown(outline.contours, distance) if distance else outline.contours


def _contours(glyphs: Sequence[Glyph], right: float, down: float, distance: float = 0.0) -> list[Floats]:
    placed = ((glyph.outline, np.array([glyph.x + right, glyph.y + down])) for glyph in glyphs if glyph.outline)
    return [line + place for outline, place in placed for line in _grown(outline, distance)]


def _side(length: float) -> int:
    """With a little to spare. It halves evenly, twice."""
    return math.ceil((length + 2) / 4) * 4


def _drawn(
    glyphs: Sequence[Glyph], right: int, down: int, size: tuple[int, int], outline: float
) -> tuple[Pixels, Pixels | None]:
    stamps, contours = Pillow.new("RGBA", size, "#ffffff00"), _contours(glyphs, right, down)
    for glyph in glyphs:
        if glyph.stamp is not None:
            place = math.floor(glyph.x + 0.5) + right, math.floor(glyph.y + 0.5) + down
            stamps.alpha_composite(Pillow.fromarray(glyph.stamp), place)
    face, rim = np.array(stamps), None
    if outline:
        rim = cover(_contours(glyphs, right, down, outline), *size)
        rim = np.maximum(rim, dilated(face[..., 3], outline)) if face[..., 3].any() else rim
    face[..., 3] = np.maximum(face[..., 3], cover(contours, *size))
    return face, rim


def ink(
    text: str, fonts: Sequence[Font | None], size: float, align: str, outline: float, by: str, crisp: bool
) -> Inking:
    """The whole is centred on the ink."""
    units: dict[tuple[int, ...], list[Glyph]] = {} if by else {(): []}
    for placed in set_text(text, fonts, size, align, crisp):
        if placed.glyph.outline or placed.glyph.stamp is not None:
            units.setdefault(_UNITS[by](placed), []).append(placed.glyph)
    low, high = _bounds([glyph for glyphs in units.values() for glyph in glyphs])
    width, height = map(_side, high - low + 2 * outline)
    check_size(width, height)
    right, down = np.floor((np.array([width, height]) - low - high) / 2 + 0.5).astype(int).tolist()
    pieces = []
    for _, glyphs in sorted(units.items()):
        left, top, sides = 0, 0, (width, height)
        if by:
            first, last = _bounds(glyphs)
            # On the whole's grid of fours, so that a piece at rest is filtered just as the whole is.
            left, top = ((first + np.array([right, down]) - outline - 1) // 4 * 4).astype(int).tolist()
            sides = _side(last[0] + right + outline - left), _side(last[1] + down + outline - top)
        pieces.append(Piece(left, top, *_drawn(glyphs, right - left, down - top, sides, outline)))
    return Inking(width, height, (float(high[0] - low[0]), float(high[1] - low[1])), tuple(pieces))


def colored(face: Pixels, rim: Pixels | None, paint: Pixels, rim_color: Pixels) -> Pixels:
    """Straight RGBA. `paint` is one colour, or one for each pixel. Even a clear face hides the rim."""
    result = np.empty_like(face)
    # Each pixel is a word here. Most are empty or wholly the rim's, and need no mixing.
    words, inked = result.view(np.uint32).reshape(-1), np.flatnonzero(face[..., 3])
    words[:] = np.ascontiguousarray(paint if rim is None else rim_color).view(np.uint32).reshape(-1)
    result[..., 3] = 0 if rim is None else (rim * np.uint16(rim_color[3]) + 127) // 255

    def picked(pixels: Pixels) -> Any:
        chosen = np.ascontiguousarray(pixels).view(np.uint32).reshape(-1).take(inked, mode="clip")
        return np.ascontiguousarray(chosen.view(np.uint8).reshape(-1, 4).T) / np.float32(255)

    own, below = picked(face), picked(result)
    mixed, under = own * picked(paint), (1 - own[3]) * below[3]
    mixed[:3] += (below[:3] - mixed[:3]) * (under / np.maximum(mixed[3] + under, 1e-6))
    mixed[3] += under
    words[inked] = (mixed.T * 255 + 0.5).astype(np.uint8, order="C").view(np.uint32)[:, 0]
    return result


def color_bytes(color: str) -> Pixels:
    return np.frombuffer(bytes.fromhex(color[1:].ljust(8, "f")), np.uint8)
