"""What can be wrong with a project."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

Where: TypeAlias = tuple[str, ...]
"""The keys and list indexes that lead from a file's top to a value."""


class Problem(NamedTuple):
    """One fault: the field's dotted path, the cause in plain words, and its place in the file."""

    path: str
    message: str
    where: Where = ()

    def __str__(self) -> str:
        return f"{self.path}: {self.message}" if self.path else self.message


class SchemaError(ValueError):
    """Everything that is wrong with a value or a project."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__("\n".join(map(str, self.problems)))


def shown(raw: object) -> str:
    """A user's value, short enough for a message."""
    if isinstance(raw, dict):
        return "a block of fields"
    if isinstance(raw, list | tuple):
        return f"a list of {len(raw)}"
    if isinstance(raw, int) and raw.bit_length() > 128:
        return "a huge number"
    text = repr(raw)
    return text if len(text) <= 60 else text[:57] + "..."
