"""Writing the basic types of Spine's binary format."""

import struct
from collections.abc import Iterable, Sequence, Sized
from typing import TypeVar

from app.skeleton.building.fields import Names, choice, colour, number
from app.skeleton.reading.cursor import Json

S = TypeVar("S", bound=Sized)


class Pen:
    def __init__(self) -> None:
        self.data = bytearray()
        self.strings: dict[str, int] = {}

    def byte(self, *values: int) -> None:
        self.data += bytes(values)

    def bits(self, *flags: object) -> None:
        """The lowest first."""
        self.byte(sum(bool(flag) << place for place, flag in enumerate(flags)))

    def flags(self, owner: Json, *names: str) -> None:
        self.byte(*(bool(owner.get(name)) for name in names))

    def varint(self, value: float) -> None:
        rest = int(value) % 2**32
        while rest >= 128:
            self.data.append(rest & 127 | 128)
            rest >>= 7
        self.data.append(rest)

    def zigzag(self, value: int) -> None:
        self.varint(value << 1 ^ value >> 31)

    def counted(self, things: S) -> S:
        """Write how many there are, for the caller to write each."""
        self.varint(len(things))
        return things

    def varints(self, values: Iterable[float]) -> None:
        for value in values:
            self.varint(value)

    def floats(self, *values: float) -> None:
        self.data += struct.pack(f">{len(values)}f", *values)

    def fields(self, owner: Json, *names: str, **defaults: float) -> None:
        """Those that are only named default to 0."""
        self.floats(*(number(owner, name, value) for name, value in (dict.fromkeys(names, 0.0) | defaults).items()))

    def shorts(self, values: Sequence[float]) -> None:
        self.data += struct.pack(f">{len(self.counted(values))}H", *map(int, values))

    def colour(self, owner: Json, key: str = "color", channels: int = 4, default: str = "ffffffff") -> None:
        self.byte(*(round(channel * 255) for channel in colour(owner, key, default)[:channels]))

    def choice(self, owner: Json, key: str, options: Sequence[str], default: int = 0) -> None:
        self.byte(choice(owner, key, options, default))

    def text(self, value: str | None) -> None:
        encoded = (value or "").encode("utf-8", "replace")
        self.varint(0 if value is None else len(encoded) + 1)
        self.data += encoded

    def shared_text(self, value: str | None) -> None:
        self.varint(0 if value is None else self.strings.setdefault(value, len(self.strings) + 1))

    def names(self, names: Sequence[str], among: Names) -> None:
        self.varints(among[name] for name in self.counted(names))
