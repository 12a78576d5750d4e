"""A text of one colour as one picture."""

import io
import math
import re
from typing import Any

import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont, features

from app.errors import EmberstageError
from app.resources.decoding import check_size
from app.resources.image import Pixels
from app.resources.text.fonts import Font, OutlineFont, builtin_font, font_for
from app.resources.text.inking import color_bytes, colored, ink
from app.resources.text.setting import check_length

_NEEDS_SHAPING = re.compile("[\u0590-\u109f\u1780-\u18af\ufb1d-\ufdff\ufe70-\ufeff]")
_OTHER_BREAKS = re.compile("[\r\x1c-\x1e\x85\u2029]")
"""These end a paragraph, and Pillow fails on them."""


def draw_text(
    text: str, font: Font | None, size: float, color: str, align: str, outline: float, outline_color: str
) -> Pixels:
    """Straight RGBA, centred on the ink with a little to spare. Its sides halve evenly, twice."""
    check_length(text)
    text, face = text.replace("\r\n", "\n"), font or builtin_font(text)
    # Saved projects must keep their pixels, so Pillow draws whatever it can draw rightly.
    is_whole = all(font_for(letter, text, (face,)) in (face, None) for letter in set(text))
    is_whole = is_whole and not _OTHER_BREAKS.search(text)
    if isinstance(face, OutlineFont) and is_whole and (not _NEEDS_SHAPING.search(text) or features.check("raqm")):
        return _hinted(text, face.data, size, color, align, outline, outline_color)
    (whole,) = ink(text, (font,), size, align, outline, "", False).pieces
    return colored(whole.face, whole.rim, color_bytes(color), color_bytes(outline_color))


def _hinted(text: str, font: bytes, size: float, color: str, align: str, outline: float, outline_color: str) -> Pixels:
    try:
        face = ImageFont.truetype(io.BytesIO(font), size)
        style: dict[str, Any] = {"align": align, "stroke_width": outline, "spacing": size / 20 - 2 * outline}
        ruler = ImageDraw.Draw(Pillow.new("L", (1, 1)))
        left, top, right, bottom = ruler.textbbox((0, 0), text, face, **style)
        width, height = (math.ceil((side + 2) / 4) * 4 for side in (right - left, bottom - top))
        check_size(width, height)
        # The empty pixels take the outermost colour, so that edges have no dark fringe.
        picture = Pillow.new("RGBA", (width, height), (outline_color if outline else color)[:7] + "00")
        place = (width - left - right) // 2, (height - top - bottom) // 2
        ImageDraw.Draw(picture).text(place, text, color, face, **style, stroke_fill=outline_color)
    except (OSError, ValueError, RuntimeError) as error:
        raise EmberstageError(f"the font cannot draw it ({error})") from None
    return np.array(picture)
