"""Set text as pixels, whole or in pieces, and then coloured."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PIL import Image as Pillow

from app.arrays import Floats
from app.resources.decoding import check_size
from app.resources.image import Pixels
from app.resources.morphology import dilated
from app.resources.polygons import cover, grown
from app.resources.text.fonts import Font, Glyph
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
    corners = [np.array([(0, 0), g.stamp.shape[1::-1]]) + np.array([g.x, g.y]) for g in glyphs if g.stamp is not None]
    points = np.vstack([*corners, *_contours(glyphs, 0, 0)] or [np.zeros((1, 2))])
    return points.min(axis=0), points.max(axis=0)


def _contours(glyphs: Sequence[Glyph], right: float, down: float) -> list[Floats]:
    return [line + np.array([glyph.x + right, glyph.y + down]) for glyph in glyphs for line in glyph.contours]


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
        rim = cover(grown(contours, outline), *size)
        rim = np.maximum(rim, dilated(face[..., 3], outline)) if face[..., 3].any() else rim
    face[..., 3] = np.maximum(face[..., 3], cover(contours, *size))
    return face, rim


def ink(
    text: str, fonts: Sequence[Font | None], size: float, align: str, outline: float, by: str, crisp: bool
) -> Inking:
    """The whole is centred on the ink."""
    units: dict[tuple[int, ...], list[Glyph]] = {} if by else {(): []}
    for placed in set_text(text, fonts, size, align, crisp):
        if placed.glyph.contours or placed.glyph.stamp is not None:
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
    share, result = face[..., 3:] / np.float32(255), np.empty_like(face)
    color, alpha = face[..., :3] * (paint[..., :3] / np.float32(255)), share * paint[..., 3:]
    if rim is not None:
        under = (1 - share) * rim[..., None] * np.float32(rim_color[3] / 255)
        color = rim_color[:3] + (color - rim_color[:3]) * (alpha / np.maximum(alpha + under, 1e-6))
        alpha = alpha + under
    result[..., :3], result[..., 3:] = color + 0.5, alpha + 0.5
    return result


def color_bytes(color: str) -> Pixels:
    return np.frombuffer(bytes.fromhex(color[1:].ljust(8, "f")), np.uint8)
