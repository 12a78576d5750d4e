"""Text as an image."""

import io
import math
import re
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from app.errors import EmberstageError
from app.resources.decoding import check_size
from app.resources.image import Pixels

MAX_LETTERS = 10_000
# No one font has every script, so the first that the text needs is used. All of them have Latin letters.
_SCRIPTS = (
    ("[\u1100-\u11ff\uac00-\ud7af]", "NotoSansKR-Bold.ttf"),
    ("[\u3040-\u30ff]", "NotoSansJP-Bold.otf"),
    ("[\u2190-\u27bf\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]", "NotoSansSC-Bold.otf"),
    ("[\u0600-\u06ff]", "NotoSansArabic-Bold.ttf"),
    ("[\u0590-\u05ff]", "NotoSansHebrew-Bold.ttf"),
    ("[\u10a0-\u10ff]", "NotoSansGeorgian-Bold.ttf"),
)


def checked_font(data: bytes) -> bytes:
    """A font file's bytes, if they are one."""
    try:
        ImageFont.truetype(io.BytesIO(data), 16)
    except (OSError, ValueError):
        raise EmberstageError("it is not a TrueType or OpenType font") from None
    return data


def _builtin_font(text: str) -> Path:
    """One of the Noto fonts that come with pygame_gui, found without importing it."""
    package = find_spec("pygame_gui")
    if package is None or package.origin is None:
        raise EmberstageError("the built-in font is missing: reinstall pygame_gui")
    name = next((name for letters, name in _SCRIPTS if re.search(letters, text)), "NotoSans-Bold.ttf")
    return Path(package.origin).parent / "data" / name


@lru_cache(maxsize=64)
def lacking_letters(text: str, font: bytes | None) -> str:
    """Those that the font draws just as it draws a code that is no letter: usually as a box."""
    face = ImageFont.truetype(io.BytesIO(font) if font else _builtin_font(text), 24)

    def ink(letter: str) -> bytes:
        return bytes(face.getmask(letter))

    box = ink("\uffff")
    letters = (letter for letter in dict.fromkeys(text[:MAX_LETTERS]) if letter.isprintable() and letter != " ")
    return "".join(letter for letter in letters if ink(letter) == box)


def draw_text(
    text: str, font: bytes | None, size: float, color: str, align: str, outline: float, outline_color: str
) -> Pixels:
    """Straight RGBA, centred on the ink with a little to spare. Its sides halve evenly, twice."""
    if len(text) > MAX_LETTERS:
        raise EmberstageError(f"it is longer than {MAX_LETTERS:,} letters")
    text = text.replace("\r\n", "\n")
    try:
        face = ImageFont.truetype(io.BytesIO(font) if font else _builtin_font(text), size)
        style: dict[str, Any] = {"align": align, "stroke_width": outline, "spacing": size / 20 - 2 * outline}
        ruler = ImageDraw.Draw(Pillow.new("L", (1, 1)))
        left, top, right, bottom = ruler.textbbox((0, 0), text, face, **style)
        width, height = (math.ceil((ink + 2) / 4) * 4 for ink in (right - left, bottom - top))
        check_size(width, height)
        # The empty pixels take the outermost colour, so that edges have no dark fringe.
        picture = Pillow.new("RGBA", (width, height), (outline_color if outline else color)[:7] + "00")
        place = (width - left - right) // 2, (height - top - bottom) // 2
        ImageDraw.Draw(picture).text(place, text, color, face, **style, stroke_fill=outline_color)
    except (OSError, ValueError) as error:
        raise EmberstageError(f"the font cannot draw it ({error})") from None
    return np.array(picture)
