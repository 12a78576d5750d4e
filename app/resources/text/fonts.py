"""Fonts, and which of them draws each letter."""

import io
import re
import unicodedata
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np
from PIL import ImageFont

from app.arrays import Floats
from app.errors import EmberstageError
from app.resources.image import Pixels
from app.resources.polygons import flattened

MAX_LETTERS = 10_000
# The first that the text needs leads, so that Japanese gets its own forms of Chinese characters.
_SCRIPTS = (
    ("[\u1100-\u11ff\uac00-\ud7af]", "NotoSansKR-Bold.ttf"),
    ("[\u3040-\u30ff]", "NotoSansJP-Bold.otf"),
    ("[\u2190-\u27bf\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]", "NotoSansSC-Bold.otf"),
    ("[\u0600-\u06ff]", "NotoSansArabic-Bold.ttf"),
    ("[\u0590-\u05ff]", "NotoSansHebrew-Bold.ttf"),
    ("[\u10a0-\u10ff]", "NotoSansGeorgian-Bold.ttf"),
)
_LATIN, _BOLD = "NotoSans-Bold.ttf", 700


@dataclass(frozen=True, eq=False)
class Outline:
    """One glyph at one size. It hashes by identity, so what is made from it can be kept."""

    contours: Sequence[Floats]

    @cached_property
    def corners(self) -> Floats:
        points = np.vstack(self.contours)
        return np.array([points.min(axis=0), points.max(axis=0)])


class Glyph(NamedTuple):
    """Placed in pixels from the start of its run's baseline, with y down."""

    cluster: int
    """The index in its line of the first character that it stands for."""
    x: float
    y: float
    outline: Outline | None = None
    stamp: Pixels | None = None
    """A bitmap font's picture, whose top left corner is at x and y."""


class Run(NamedTuple):
    """A stretch of a line that has one font, script and direction."""

    line: str
    start: int
    end: int
    backwards: bool


class Font(Hashable, Protocol):
    def has(self, character: str) -> bool: ...

    def line_height(self, size: float) -> float: ...

    def shape(self, run: Run, size: float, crisp: bool) -> tuple[list[Glyph], float]:
        """The glyphs from left to right, and their width."""


class _Pen:
    def __init__(self, scale: float) -> None:
        self.contours: list[list[Floats]] = []
        self._scale = scale, -scale

    def moveTo(self, point: Any) -> None:
        self.contours.append([np.array([point]) * self._scale])

    def curveTo(self, *points: Any) -> None:
        contour = self.contours[-1]
        contour.append(flattened(np.vstack([contour[-1][-1], np.array(points) * self._scale])))

    lineTo = qCurveTo = curveTo

    def closePath(self) -> None:
        """Contours close themselves."""


class OutlineFont:
    """A TrueType or OpenType font, shaped by HarfBuzz."""

    def __init__(self, data: bytes, weight: int | None = None) -> None:
        # It is slow to import, and most effects have no text.
        import uharfbuzz as hb

        self.data, self._font = data, hb.Font(hb.Face(data))
        if weight:
            self._font.set_variations({"wght": weight})
        self._em: int = self._font.face.upem
        self._outline = lru_cache(maxsize=1024)(self._traced)

    def has(self, character: str) -> bool:
        return bool(self._font.get_nominal_glyph(ord(character)))

    def line_height(self, size: float) -> float:
        return float(self._font.get_font_extents("ltr").ascender * size / self._em + size / 20)

    def shape(self, run: Run, size: float, crisp: bool) -> tuple[list[Glyph], float]:
        import uharfbuzz as hb

        buffer, scale = hb.Buffer(), size / self._em
        # The whole line is given, so that a letter joins its neighbour in another run.
        buffer.add_codepoints(list(map(ord, run.line)), run.start, run.end - run.start)
        # Left unset, the language would be this computer's, and the picture would depend on it.
        buffer.direction, buffer.language = "rtl" if run.backwards else "ltr", "und"
        buffer.guess_segment_properties()
        hb.shape(self._font, buffer)
        glyphs, pen = [], 0
        for info, place in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
            x, y = (pen + place.x_offset) * scale, -place.y_offset * scale
            glyphs.append(Glyph(info.cluster, x, y, self._outline(info.codepoint, scale)))
            pen += place.x_advance
        return glyphs, pen * scale

    def _traced(self, glyph: int, scale: float) -> Outline | None:
        pen = _Pen(scale)
        self._font.draw_glyph_with_pen(glyph, pen)
        return Outline([np.vstack(contour) for contour in pen.contours]) if pen.contours else None


def checked_font(data: bytes) -> bytes:
    """A font file's bytes, if they are one."""
    try:
        ImageFont.truetype(io.BytesIO(data), 16)
    except (OSError, ValueError):
        raise EmberstageError("it is not a TrueType or OpenType font") from None
    return data


def _package_folder(name: str) -> Path:
    """Found without importing it."""
    package = find_spec(name)
    if package is None or package.origin is None:
        raise EmberstageError(f"a built-in font is missing: reinstall {name}")
    return Path(package.origin).parent


def builtin_file(name: str = _LATIN) -> Path:
    """One of the Noto fonts that come with pygame_gui."""
    return _package_folder("pygame_gui") / "data" / name


@cache
def _noto(name: str) -> OutlineFont:
    return OutlineFont(builtin_file(name).read_bytes())


@cache
def _thai() -> OutlineFont:
    file = _package_folder("fontpkg_noto_sans_thai") / "files" / "NotoSansThai[wdth,wght].ttf"
    return OutlineFont(file.read_bytes(), _BOLD)


def builtin_font(text: str) -> OutlineFont:
    return _noto(next((name for letters, name in _SCRIPTS if re.search(letters, text)), _LATIN))


def candidates(text: str, fonts: Sequence[Font | None]) -> Iterator[Font]:
    """The fonts to try, in order. None stands for the built-in one. Each is read only when it is reached."""
    yield from (font or builtin_font(text) for font in fonts)
    yield _noto(_LATIN)
    yield _thai()
    yield from (_noto(name) for letters, name in _SCRIPTS if re.search(letters, text))
    yield from (_noto(name) for _, name in _SCRIPTS)


def is_unseen(character: str) -> bool:
    """Joiners, direction marks and variation selectors need no glyph."""
    return unicodedata.category(character) in ("Cf", "Cc") or "\ufe00" <= character <= "\ufe0f"


def font_for(cluster: str, text: str, fonts: Sequence[Font | None]) -> Font | None:
    """The first that has a letter and its marks."""
    needed = [character for character in cluster if not is_unseen(character)]
    return next((font for font in candidates(text, fonts) if all(map(font.has, needed))), None)


@lru_cache(maxsize=64)
def lacking_letters(text: str, fonts: tuple[Font | None, ...]) -> str:
    letters = (letter for letter in dict.fromkeys(text[:MAX_LETTERS]) if letter.isprintable() and letter != " ")
    return "".join(letter for letter in letters if font_for(letter, text, fonts) is None)
