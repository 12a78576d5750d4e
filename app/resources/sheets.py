"""An atlas's description: Spine's, or TexturePacker's for PixiJS, Phaser or Cocos."""

import json
import plistlib
import re
from typing import Any
from xml.parsers.expat import ExpatError

from app.encoding import TextError, decode_text
from app.errors import EmberstageError
from app.resources.atlas import Atlas, Page, Region, read_atlas

MAX_BYTES = 16 << 20


def read_sheet(name: str, data: bytes) -> Atlas:
    """`name` is the file's."""
    try:
        if name.lower().endswith(".plist"):
            return _from_plist(plistlib.loads(data))
        text = decode_text(data)[0]
        return _from_json(json.loads(text)) if name.lower().endswith(".json") else read_atlas(text)
    except (TextError, json.JSONDecodeError, ExpatError, plistlib.InvalidFileException) as error:
        raise EmberstageError(f"the atlas is damaged: {error}") from None
    except KeyError as error:
        raise EmberstageError(f"it is not a TexturePacker atlas: it has no {error}") from None
    except (ValueError, TypeError, AttributeError, OverflowError, RecursionError):
        raise EmberstageError("it is not a TexturePacker atlas: its frames are not laid out as one's") from None


def _region(page: int, frame: list[int], left: int, top: int, original: list[int], rotated: bool) -> Region:
    (x, y, width, height), (full_width, full_height) = frame, original
    if min(x, y) < 0 or min(width, height, full_width, full_height) <= 0:
        raise ValueError
    # TexturePacker turns clockwise.
    offset = left, full_height - height - top
    return Region(page, (x, y), (width, height), offset, (full_width, full_height), 3 if rotated else 0)


def _from_json(document: Any) -> Atlas:
    pages, regions = list[Page](), dict[str, Region]()
    for sheet in document.get("textures") or [document]:
        frames, about = sheet["frames"], sheet.get("meta", sheet)
        for name, entry in frames.items() if isinstance(frames, dict) else ((f["filename"], f) for f in frames):
            frame, trim, whole = entry["frame"], entry.get("spriteSourceSize", {}), entry.get("sourceSize")
            regions[str(name)] = _region(
                len(pages), [int(frame[key]) for key in "xywh"], int(trim.get("x", 0)), int(trim.get("y", 0)),
                [int((whole or frame)[key]) for key in "wh"], bool(entry.get("rotated")),
            )  # fmt: skip
        pages.append(Page(str(about["image"]), (0, 0), False, False))
    return Atlas(tuple(pages), regions)


def _from_plist(document: Any) -> Atlas:
    def numbers(entry: Any, newer: str, older: str) -> list[float]:
        return [float(number) for number in re.findall(r"-?[\d.]+", entry.get(newer) or entry[older])]

    regions, about = dict[str, Region](), document["metadata"]
    for name, entry in document["frames"].items():
        x, y, width, height = map(int, numbers(entry, "textureRect", "frame"))
        full_width, full_height = map(int, numbers(entry, "spriteSourceSize", "sourceSize"))
        frame, whole = [x, y, width, height], [full_width, full_height]
        right, up = numbers(entry, "spriteOffset", "offset")
        left, top = round((whole[0] - frame[2]) / 2 + right), round((whole[1] - frame[3]) / 2 - up)
        regions[name] = _region(0, frame, left, top, whole, bool(entry.get("textureRotated") or entry.get("rotated")))
    return Atlas((Page(str(about["textureFileName"]), (0, 0), bool(about.get("premultiplyAlpha")), False),), regions)
