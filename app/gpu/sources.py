"""Reads the WGSL files. What they declare is the one description of their settings and bindings."""

import re
import struct
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

_FOLDER = Path(__file__).with_name("shaders")
_INCLUDE = re.compile(r"^// include (\w+)$", re.MULTILINE)
_BINDING = re.compile(r"@binding\((\d+)\) var(?:<([^>]*)>)? (\w+):")
_MEMBER = re.compile(r"^ +(\w+): (?:vec([24])([fiu])|([fiu])32),", re.MULTILINE)
_CODES = {"f": "f", "i": "i", "u": "I"}
_LARGEST_FLOAT = 3e38


class Binding(NamedTuple):
    number: int
    name: str
    space: str
    """`uniform`, `storage, read`, `storage, read_write`, or empty for a texture."""


class Source:
    """A file with those that it names in `// include` lines."""

    def __init__(self, name: str) -> None:
        names = [name]
        for each in names:
            names += [other for other in _INCLUDE.findall(_text(each)) if other not in names]
        self.code = "\n".join(map(_text, names))
        self.bindings = [Binding(int(index), name, space) for index, space, name in _BINDING.findall(self.code)]
        self._members: dict[str, tuple[int, struct.Struct]] = {}
        end = 0
        for member, count, vector, scalar in _MEMBER.findall(self.code.split("struct Settings {")[1].split("}")[0]):
            packing = struct.Struct(count + _CODES[vector or scalar])
            start = -(-end // packing.size) * packing.size
            self._members[member], end = (start, packing), start + packing.size
        self._size = -(-end // 16) * 16

    def packed(self, settings: Mapping[str, Any]) -> bytearray:
        """Its `Settings` struct. Members that are left out are zero."""
        data = bytearray(self._size)
        for name, value in settings.items():
            start, packing = self._members[name]
            values = value if packing.size > 4 else (value,)
            if packing.format.endswith("f"):
                values = [min(max(each, -_LARGEST_FLOAT), _LARGEST_FLOAT) for each in values]
            packing.pack_into(data, start, *values)
        return data


@cache
def _text(name: str) -> str:
    return (_FOLDER / f"{name}.wgsl").read_text(encoding="utf-8")


source = cache(Source)
