"""The theme file, and the colours, fonts and icons that self-painted elements take from it."""

from bisect import bisect
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from typing import Any, TypeAlias
from zipfile import ZipFile

import pygame
import pygame_gui
import yaml

import assets

Color: TypeAlias = tuple[int, int, int]

_THEME = yaml.load((assets.FOLDER / "theme.yaml").read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
_PALETTE = _THEME.pop("palette")


def _color(name: str) -> Color:
    red, green, blue, _ = pygame.Color(_PALETTE["colours"][name])
    return red, green, blue


WINDOW, WELL, PANEL, HEADER, RAISED, LINE = map(_color, ("window", "well", "panel", "header", "raised", "line"))
FAINT, MUTED, TEXT, WHITE, BLACK = map(_color, ("faint", "muted", "text", "white", "black"))
ACCENT, PRIMARY, SELECTED, FOCUS = map(_color, ("accent", "primary", "selected", "focus"))
KEYED, RED, GREEN = map(_color, ("keyed", "red", "green"))

ROW = 26
BAR = 30
SMALL = 11
FONT_SIZE: int = _PALETTE["font"]["size"]
RADIUS: int = _PALETTE["misc"]["shape_corner_radius"]
FONT_FILE: Path = Path(pygame_gui.__file__).parent / "data" / _PALETTE["font"]["regular_path"]


def scaled(scale: float) -> dict[str, Any]:
    """The theme at an interface scale, as pygame_gui reads it: every number is a length, and is written as text."""

    def convert(name: str, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: convert(key, inner) for key, inner in value.items()}
        if isinstance(value, list):
            return ",".join(convert(name, part) for part in value)
        if isinstance(value, int):
            return str(int(value * scale) if name == "border_width" else round(value * scale))
        return str(FONT_FILE) if name == "regular_path" else value

    return {name: convert(name, block) for name, block in _THEME.items()}


def font_size(element_id: str) -> int:
    """The size at 100% of the font that the theme gives an id such as `#small`."""
    size: int = _THEME[element_id]["font"]["size"] if element_id else FONT_SIZE
    return size


def mix(first: Color, second: Color, share: float) -> Color:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


_faces: dict[int, pygame.Font] = {}
_MOST_FACES = 2


def font(pixels: int) -> pygame.Font:
    """Use it at once. Opening the file takes 16 ms, so the face that has rested longest is resized instead."""
    face = _faces.pop(pixels, None)
    if face is None:
        face = _faces.pop(next(iter(_faces))) if len(_faces) == _MOST_FACES else pygame.Font(FONT_FILE, pixels)
        face.point_size = pixels
    _faces[pixels] = face
    return face


def printable(text: str) -> str:
    """One line that the font can be asked to draw."""
    return text if text.isprintable() else "".join(c if c.isprintable() else "¶" if c == "\n" else " " for c in text)


def _spelt(text: str) -> str:
    """This font's ellipsis is the Chinese one, in the middle of the line."""
    return printable(text).replace("…", "...")


@lru_cache(maxsize=4096)
def text_width(text: str, pixels: int) -> int:
    return font(pixels).size(_spelt(text[:1000]))[0]


@lru_cache(maxsize=4096)
def elided(text: str, pixels: int, room: int) -> str:
    """A line of text, cut short with an ellipsis if it is wider than `room`."""
    face, text = font(pixels), _spelt(text[:400])
    if face.size(text)[0] <= room:
        return text
    fitting = bisect(range(len(text)), room, key=lambda end: face.size(text[:end] + "...")[0])
    return text[: fitting - 1] + "..." if fitting else ""


@lru_cache(maxsize=4096)
def text_image(text: str, pixels: int, color: Color, room: int) -> pygame.Surface:
    face, text = font(pixels), elided(text, pixels, room)
    return face.render(text, True, color) if face.size(text)[0] else pygame.Surface((0, 0))


@cache
def _icons() -> ZipFile:
    return ZipFile(BytesIO((files("lucide") / "lucide.zip").read_bytes()))


@lru_cache(maxsize=1024)
def icon_image(name: str, pixels: int, color: Color) -> pygame.Surface:
    """A Lucide icon. A name such as `diamond:filled` fills its outline."""
    name, _, filled = name.partition(":")
    svg = _icons().read(f"{name}.svg")
    if filled:
        svg = svg.replace(b'fill="none"', b'fill="currentColor"')
    return pygame.image.load_sized_svg(BytesIO(svg.replace(b"currentColor", hex_of(color).encode())), (pixels, pixels))


def hex_of(color: Color) -> str:
    return "#" + bytes(color).hex()


@lru_cache(maxsize=4096)
def text_size(text: str, pixels: int) -> tuple[int, int]:
    """The size of the image that the text is drawn as."""
    return font(pixels).render(text, True, WHITE).size if text_width(text, pixels) else (0, 0)
