"""The basic types of Spine's binary format."""

import struct
from collections.abc import Sequence
from typing import Any, TypeVar

from app.skeleton.limits import LARGEST_NUMBER, RigError

T = TypeVar("T")
Json = dict[str, Any]


class Cursor:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at = 0
        self.strings: list[str | None] = [None]

    def fail(self, cause: str) -> RigError:
        return RigError(f"it is damaged near byte {self.at}: {cause}")

    def take(self, count: int) -> bytes:
        if self.at + count > len(self.data):
            raise RigError(f"it is cut short or damaged: it ends at byte {len(self.data)}, in the middle of its data")
        self.at += count
        return self.data[self.at - count : self.at]

    def byte(self) -> int:
        return self.take(1)[0]

    def flag(self) -> bool:
        return self.byte() != 0

    def bits(self) -> list[bool]:
        """A byte's bits, the lowest first."""
        value = self.byte()
        return [bool(value >> place & 1) for place in range(8)]

    def varint(self) -> int:
        value = 0
        for shift in range(0, 35, 7):
            part = self.byte()
            value |= (part & 127) << shift
            if part < 128:
                break
        return (value + 2**31) % 2**32 - 2**31

    def zigzag(self) -> int:
        value = self.varint() % 2**32
        return value >> 1 ^ -(value & 1)

    def count(self) -> int:
        """Of things that follow, each a byte or more, so a damaged count cannot ask for much."""
        count = self.varint()
        if not 0 <= count <= len(self.data) - self.at:
            raise RigError(
                f"it is cut short or damaged: byte {self.at} counts {count} things, which it has no room for"
            )
        return count

    def many(self) -> range:
        return range(self.count())

    def floats(self, count: int) -> list[float]:
        values = list(struct.unpack(f">{count}f", self.take(4 * count)))
        if not sum(map(abs, values)) < LARGEST_NUMBER:
            raise self.fail("a number is too large, or is not a number")
        return values

    def number(self) -> float:
        return self.floats(1)[0]

    def fields(self, *names: str) -> Json:
        return dict(zip(names, self.floats(len(names)), strict=True))

    def present(self, flags: Sequence[bool], *names: str) -> Json:
        """The numbers whose flags are set."""
        return self.fields(*(name for name, flag in zip(names, flags, strict=False) if flag))

    def shorts(self) -> list[int]:
        count = self.count()
        return list(struct.unpack(f">{count}H", self.take(2 * count)))

    def colour(self, channels: int = 4) -> str:
        return self.take(channels).hex()

    def text(self) -> str | None:
        length = self.varint()
        if length < 0:
            raise self.fail("a text has a negative length")
        return self.take(length - 1).decode("utf-8", "replace") if length else None

    def shared_text(self) -> str | None:
        return self.pick(self.strings, "name")

    def pick(self, options: Sequence[T], what: str, index: int | None = None) -> T:
        index = self.varint() if index is None else index
        if not 0 <= index < len(options):
            raise self.fail(f"it asks for {what} number {index}, and there are {len(options)}")
        return options[index]

    def name(self, among: Sequence[Json], what: str) -> Any:
        return self.pick(among, what)["name"]

    def names(self, among: Sequence[Json], what: str) -> list[str]:
        return [self.name(among, what) for _ in self.many()]


def given(**fields: Any) -> Json:
    """Without the fields that JSON leaves out."""
    return {name: value for name, value in fields.items() if value is not None}
