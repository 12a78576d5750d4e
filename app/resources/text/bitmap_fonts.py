"""AngelCode's BMFont, as text, XML or binary."""

import html
import re
import struct
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PIL import Image as Pillow

from app.encoding import TextError, decode_text
from app.errors import EmberstageError
from app.resources.decoding import check_size
from app.resources.image import Pixels
from app.resources.text.fonts import Glyph, Run

_CHAR = ("id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance", "page", "chnl")
_CHANNELS = {1: 2, 2: 1, 4: 0, 8: 3}
"""Where a packed font keeps a letter, by its `chnl`."""
_Record = tuple[str, dict[str, str]]


class _Letter(NamedTuple):
    pixels: Pixels
    left: int
    top: int
    advance: int


@dataclass(eq=False)
class BitmapFont:
    size: int
    """The font size at which its letters have their own pixels."""
    height: int
    base: int
    letters: dict[int, _Letter]
    kernings: dict[tuple[int, int], int]

    def has(self, character: str) -> bool:
        return ord(character) in self.letters

    def line_height(self, size: float) -> float:
        return self.height * size / self.size

    def shape(self, run: Run, size: float, crisp: bool) -> tuple[list[Glyph], float]:
        scale, glyphs, pen, previous, cluster = size / self.size, [], 0, -1, run.start
        for index in range(run.start, run.end)[:: -1 if run.backwards else 1]:
            code = ord(run.line[index])
            if letter := self.letters.get(code):
                pen += self.kernings.get((previous, code), 0)
                cluster = cluster if unicodedata.category(run.line[index]) == "Mn" else index
                x, y = (pen + letter.left) * scale, (letter.top - self.base) * scale
                glyphs.append(Glyph(cluster, x, y, stamp=_resized(letter.pixels, scale, crisp)))
                pen, previous = pen + letter.advance, code
        return glyphs, pen * scale


def _resized(pixels: Pixels, scale: float, crisp: bool) -> Pixels | None:
    if not pixels[..., 3].any():
        return None
    width, height = (max(round(side * scale), 1) for side in pixels.shape[1::-1])
    check_size(width, height)
    how = Pillow.Resampling.NEAREST if crisp else Pillow.Resampling.BICUBIC
    return np.asarray(Pillow.fromarray(pixels).resize((width, height), how))


def is_bitmap_font(ref: str | None) -> bool:
    return ref is not None and ref.lower().endswith(".fnt")


def _text_records(text: str) -> Iterator[_Record]:
    is_xml = text.lstrip().startswith("<")
    for line in text.split("<" if is_xml else "\n"):
        pairs = re.findall(r"""\b(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""", line[:4096])
        # Some writers add `letter="="` and the like, which must not override what came before.
        fields = {key: html.unescape("".join(value)) if is_xml else "".join(value) for key, *value in pairs[::-1]}
        yield next(iter(line.split(None, 1)), ""), fields


def _binary_records(data: bytes) -> Iterator[_Record]:
    def named(keys: tuple[str, ...], values: tuple[int, ...]) -> dict[str, str]:
        return dict(zip(keys, map(str, values), strict=True))

    if data[3:4] != b"\3":
        raise EmberstageError("only version 3 of the binary BMFont format is read")
    at = 4
    while at < len(data):
        kind, size = struct.unpack_from("<BI", data, at)
        (block,), at = struct.unpack_from(f"{size}s", data, at + 5), at + 5 + size
        if kind == 1:
            yield "info", named(("size",), struct.unpack_from("<h", block))
        elif kind == 2:
            yield "common", named(("lineHeight", "base"), struct.unpack_from("<HH", block))
        elif kind == 3:
            yield from (("page", {"id": str(n), "file": name}) for n, name in enumerate(block.decode().split("\0")))
        elif kind == 4:
            yield from (("char", named(_CHAR, row)) for row in struct.iter_unpack("<IHHHHhhhBB", block))
        elif kind == 5:
            pairs = struct.iter_unpack("<IIh", block)
            yield from (("kerning", named(("first", "second", "amount"), row)) for row in pairs)


def _ink(cut: Pixels, channel: int | None) -> Pixels:
    """White where a letter is kept in one channel."""
    return cut if channel is None else np.dstack([np.full((*cut.shape[:2], 3), 255, np.uint8), cut[..., channel]])


def read_bitmap_font(data: bytes, load_page: Callable[[str], Pixels]) -> BitmapFont:
    records: dict[str, list[dict[str, str]]] = {}

    def numbers(fields: dict[str, str], *keys: str) -> list[int]:
        return [min(max(round(float(fields.get(key, 0))), -(2**31)), 2**31) for key in keys]

    try:
        for kind, fields in _binary_records(data) if data.startswith(b"BMF") else _text_records(decode_text(data)[0]):
            records.setdefault(kind, []).append(fields)
        if not {"common", "page", "char"} <= records.keys():
            raise EmberstageError("it is not a BMFont file: it needs common, page and char entries")
        pages = {numbers(page, "id")[0]: load_page(page["file"]) for page in records["page"] if page.get("file")}
        # A page with no alpha has white letters on black.
        plain = {number: 0 if page[..., 3].min() == 255 else None for number, page in pages.items()}
        letters = {}
        for fields in records["char"]:
            code, x, y, width, height, left, top, advance, page, channel = numbers(fields, *_CHAR)
            cut = pages[page][y : y + height, x : x + width] if page in pages and min(x, y) >= 0 else None
            if cut is None or (width and height and cut.shape[:2] != (height, width)):
                raise EmberstageError(f"its character {code} lies outside its pages")
            letters[code] = _Letter(_ink(cut, _CHANNELS.get(channel, plain[page])), left, top, advance)
        (size,) = numbers(records.get("info", [{}])[0], "size")
        height, base = numbers(records["common"][0], "lineHeight", "base")
        pairs = (numbers(fields, "first", "second", "amount") for fields in records.get("kerning", ()))
        return BitmapFont(abs(size) or max(height, 1), height, base, letters, {(a, b): gap for a, b, gap in pairs})
    except (TextError, ValueError, OverflowError, struct.error) as error:
        raise EmberstageError(f"the BMFont file is damaged: {error}") from None
