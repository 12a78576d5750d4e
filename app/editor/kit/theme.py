"""Colours, sizes, fonts and icons."""

from bisect import bisect
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from typing import Any, TypeAlias
from zipfile import ZipFile

import pygame
import pygame_gui

Color: TypeAlias = tuple[int, int, int]

WINDOW: Color = (17, 18, 21)
WELL: Color = (22, 23, 27)
PANEL: Color = (32, 34, 38)
HEADER: Color = (41, 44, 50)
RAISED: Color = (51, 55, 62)
LINE: Color = (66, 70, 79)
FAINT: Color = (108, 113, 124)
MUTED: Color = (163, 168, 178)
TEXT: Color = (226, 229, 235)
WHITE: Color = (255, 255, 255)
BLACK: Color = (0, 0, 0)
ACCENT: Color = (76, 141, 255)
PRIMARY: Color = (52, 114, 228)
SELECTED: Color = (43, 65, 110)
KEYED: Color = (255, 196, 77)
RED: Color = (255, 92, 92)
GREEN: Color = (92, 208, 140)

ROW = 26
BAR = 30
FONT_SIZE = 13
SMALL = 11
RADIUS = 4
# This one font has both Latin and Chinese.
FONT_FILE = Path(pygame_gui.__file__).parent / "data" / "NotoSansSC-Regular.otf"


def mix(first: Color, second: Color, share: float) -> Color:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


@cache
def font(pixels: int) -> pygame.Font:
    return pygame.Font(FONT_FILE, pixels)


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
def text_image(text: str, pixels: int, color: Color, room: int) -> pygame.Surface:
    """A line of text, cut short with an ellipsis if it is wider than `room`."""
    face, text = font(pixels), _spelt(text[:400])
    if face.size(text)[0] > room:
        fitting = bisect(range(len(text)), room, key=lambda end: face.size(text[:end] + "...")[0])
        text = text[: max(fitting - 1, 0)] + "..."
    return face.render(text, True, color) if face.size(text)[0] else pygame.Surface((0, 0))


@cache
def _icons() -> ZipFile:
    return ZipFile(BytesIO((files("lucide") / "lucide.zip").read_bytes()))


@lru_cache(maxsize=1024)
def icon_image(name: str, pixels: int, color: Color) -> pygame.Surface:
    """A Lucide icon."""
    svg = _icons().read(f"{name}.svg").replace(b"currentColor", _hex(color).encode())
    return pygame.image.load_sized_svg(BytesIO(svg), (pixels, pixels))


def _hex(color: Color) -> str:
    return "#" + bytes(color).hex()


def gui_theme(scale: float) -> dict[str, Any]:
    """The look of pygame_gui's text entry."""
    face = {"name": "editor", "size": str(round(FONT_SIZE * scale)), "regular_path": str(FONT_FILE)}
    colours = {
        "dark_bg": WELL,
        "normal_text": TEXT,
        "selected_text": WHITE,
        "selected_bg": PRIMARY,
        "normal_border": ACCENT,
        "text_cursor": WHITE,
    }
    misc = {"shape": "rectangle", "shadow_width": "0", "border_width": "1", "padding": f"{round(5 * scale)},0"}
    return {"text_entry_line": {"font": face, "colours": {k: _hex(v) for k, v in colours.items()}, "misc": misc}}
