"""The image files that an atlas or a bitmap font names, and the atlas of a rig. They must travel with it."""

import html
import json
import plistlib
import re
import struct
from contextlib import suppress
from pathlib import Path

from app.encoding import TextError, decode_text
from app.errors import EmberstageError
from app.rig_files import atlas_beside, is_skeleton
from app.storage.files import read_bytes

_ATLAS_PAGE = r"(?:\A|\n[ \t]*\n)\s*([^\n:]*[^\s:])[ \t]*(?=\n)"
_PAGES = {
    ".atlas": _ATLAS_PAGE,
    ".atlas.txt": _ATLAS_PAGE,
    ".json": r'"image"\s*:\s*("(?:[^"\\]|\\.)*")',
    ".plist": r"<key>textureFileName</key>\s*<string>([^<]*)",
    ".fnt": r'\bpage\b[^\n>]*?\bfile\s*=\s*"([^"\n]*)',
}


def companions(file: Path) -> list[str]:
    """From the file's folder. A file that cannot be read has none."""
    if is_skeleton(file):
        atlas = file.with_name(atlas_beside(file))
        return [atlas.name, *pages] if (pages := companions(atlas)) else []
    ending = next((ending for ending in _PAGES if file.name.lower().endswith(ending)), None)
    with suppress(EmberstageError, TextError, ValueError, AttributeError, struct.error):
        names = _named(ending, read_bytes(file)) if ending else []
        return list(dict.fromkeys(name.replace("\\", "/") for name in names if name and "\0" not in name))
    return []


def _named(ending: str, data: bytes) -> list[str]:
    if data.startswith(b"BMF"):
        at = 4
        while data[at : at + 1] != b"\3":
            at += 5 + struct.unpack_from("<I", data, at + 1)[0]
        return data[at + 5 :][: struct.unpack_from("<I", data, at + 1)[0]].decode().split("\0")
    if data.startswith(b"bplist"):
        return [str(plistlib.loads(data).get("metadata", {}).get("textureFileName", ""))]
    text = decode_text(data)[0].replace("\r\n", "\n")
    names: list[str] = re.findall(_PAGES[ending], text)
    if ending == ".json":
        return list(map(json.loads, names))
    return list(map(html.unescape, names)) if text.lstrip().startswith("<") else names
