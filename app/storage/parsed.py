"""Plain data with the line of each value, built the same way from YAML and JSON."""

from dataclasses import dataclass, field
from typing import Any

from app.encoding import TextError
from project_schema.codec.problems import Where
from project_schema.codec.reader import MAX_NESTING, MAX_NODES

MAX_VALUES = 500_000


@dataclass
class ParsedText:
    data: Any = None
    lines: dict[Where, int] = field(default_factory=dict)
    duplicates: list[tuple[Where, int, int]] = field(default_factory=list)
    """Each repeated key, with its line and the line where it first stood."""
    has_comments: bool = False

    def line(self, where: Where) -> int:
        """The line of a value, or of the nearest block around it that the file has."""
        while where and where not in self.lines:
            where = where[:-1]
        return self.lines.get(where, 1)


@dataclass
class _Open:
    value: Any
    where: Where
    depth: int
    key: str | None = None


class Builder:
    """Takes a parser's events in order, and stops it as soon as a limit is passed."""

    def __init__(self) -> None:
        self.parsed = ParsedText()
        self._stack: list[_Open] = []
        self._values = 0
        self._ids = 0

    @property
    def wants_key(self) -> bool:
        return bool(self._stack) and self._stack[-1].key is None and isinstance(self._stack[-1].value, dict)

    @property
    def last_path(self) -> str:
        return ".".join(next(reversed(self.parsed.lines)))

    def key(self, name: str, line: int) -> None:
        top = self._stack[-1]
        top.key, where = name, (*top.where, name)
        if name in top.value:
            self.parsed.duplicates.append((where, line, self.parsed.line(where)))
        self.parsed.lines[where] = line
        self._ids += name == "id"
        if self._ids > MAX_NODES:
            raise TextError(line, f"more than the limit of {MAX_NODES:,} nodes")

    def value(self, value: object, line: int) -> Where:
        self._values += 1
        if self._values > MAX_VALUES:
            raise TextError(line, f"too large: more than the limit of {MAX_VALUES:,} values")
        if not self._stack:
            self.parsed.data, self.parsed.lines[()] = value, line
            return ()
        top = self._stack[-1]
        if top.key is not None:
            name, top.key = top.key, None
            top.value[name] = value
            return (*top.where, name)
        if self.wants_key:
            raise TextError(line, "a key must be a plain word")
        where = (*top.where, str(len(top.value)))
        top.value.append(value)
        self.parsed.lines[where] = line
        return where

    def open(self, empty: dict[str, Any] | list[Any], line: int) -> None:
        where = self.value(empty, line)
        # A child node is one level, though it takes a list and a block.
        depth = (self._stack[-1].depth if self._stack else 0) + (isinstance(empty, dict) or where[-1:] != ("children",))
        # The deepest node needs room for its own fields.
        if depth > MAX_NESTING + (10 if "children" in where else 0):
            raise TextError(line, f"nesting is deeper than the limit of {MAX_NESTING} levels")
        self._stack.append(_Open(empty, where, depth))

    def close(self) -> Any:
        return self._stack.pop().value
