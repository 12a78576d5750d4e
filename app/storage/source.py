"""One project text, from bytes to a checked Project and back, with a line for every problem."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from app.encoding import TextError, decode_text
from app.errors import EmberstageError
from app.storage.json_text import dump_json, parse_json
from app.storage.parsed import ParsedText
from app.storage.yaml_text import dump_yaml, parse_yaml
from migrations.chain import CURRENT, SAME_LAYOUT_SINCE, migrate, version_of
from migrations.layout import MigrationError
from project_schema.codec.decode import decode_project
from project_schema.codec.encode import to_plain
from project_schema.codec.problems import Problem, SchemaError, Where, shown
from project_schema.codec.reader import Judge
from project_schema.project import Project


class _Moved(str):
    """A value that remembers its place in an old file through the migrations."""

    where: Where


class Faulty(EmberstageError):
    """A file that parses, but has wrong fields."""

    def __init__(self, message: str, source: "Source") -> None:
        super().__init__(message)
        self.source = source


@dataclass(frozen=True)
class Source:
    """A parsed file. `label` is what messages call it."""

    label: str
    parsed: ParsedText
    warnings: tuple[str, ...] = ()

    @property
    def is_current(self) -> bool:
        return version_of(self.parsed.data) == CURRENT

    def project(self, judge: Judge | None = None, name: str = "effect") -> Project:
        """`name` is the file's, which the main animation takes if it needs one."""
        repeats = [
            (line, f"{_dotted(self.parsed.data, where)}: duplicate key: it is also on line {first}")
            for where, line, first in self.parsed.duplicates
        ]
        try:
            project = decode_project(migrate(self.parsed.data), judge, name)
        except MigrationError as error:
            faults = [(self.parsed.line(where), f"{'.'.join(where)}: {message}") for where, message in error.faults]
        except SchemaError as error:
            faults = self._located(error.problems)
        else:
            if not repeats:
                return project
            faults = []
        raise Faulty("\n".join(self._lines(repeats + faults)), self)

    def describe(self, problems: Iterable[Problem]) -> list[str]:
        """Problems found later, which know only a field's path, as `file:line: field: cause`."""
        nodes = dict(_node_places(migrate(self.parsed.data), "nodes", ()))

        def placed(problem: Problem) -> Problem:
            first, *rest = problem.path.split(".")
            return problem._replace(where=(*nodes.get(first, (first,)), *rest))

        return self._lines(self._located(map(placed, problems)))

    def _lines(self, faults: list[tuple[int, str]]) -> list[str]:
        return [f"{self.label}:{line}: {text}" for line, text in sorted(faults, key=lambda fault: fault[0])]

    def _located(self, problems: Iterable[Problem]) -> list[tuple[int, str]]:
        if version_of(self.parsed.data) >= SAME_LAYOUT_SINCE:
            return [(self.parsed.line(problem.where), str(problem)) for problem in problems]
        marked = migrate(_marked(self.parsed.data, ()))
        places = [(_origin(marked, problem.where), problem) for problem in problems]
        return [
            (self.parsed.line(where), str(problem._replace(path=".".join(where) or problem.path)))
            for where, problem in places
        ]


def parse_source(data: bytes, label: str) -> Source:
    try:
        text, warning = decode_text(data)
        # A project pasted from a web page or a chat may keep its code fence.
        if fenced := re.fullmatch(r"(\s*)```\w*(\n.*)```\s*", text, re.DOTALL):
            text = fenced[1] + fenced[2]
        parsed = parse_json(text) if _is_json(label, text) else parse_yaml(text)
        if parsed.data is None or parsed.data == {}:
            raise TextError(1, "the file is empty")
        if not isinstance(parsed.data, dict):
            raise TextError(1, f"not a project: expected keys such as schema_version, not {shown(parsed.data)}")
    except TextError as error:
        raise EmberstageError(f"{label}:{error.line}: {error}") from None
    return Source(label, parsed, (f"{label}: {warning}",) if warning else ())


def _is_json(label: str, text: str) -> bool:
    name = label.lower()
    return name.endswith(".json") or (not name.endswith((".yaml", ".yml")) and text.lstrip().startswith(("{", "/")))


def project_bytes(project: Project, name: str) -> bytes:
    """The text of a file with this name. The same project always gives the same bytes."""
    return (dump_json if name.lower().endswith(".json") else dump_yaml)(to_plain(project)).encode()


def _node_places(block: dict[str, Any], key: str, where: Where) -> Iterator[tuple[str, Where]]:
    nodes = block.get(key)
    for index, node in enumerate(nodes if isinstance(nodes, list) else ()):
        if isinstance(node, dict):
            place = (*where, key, str(index))
            yield str(node.get("id")), place
            yield from _node_places(node, "children", place)


def _marked(value: Any, where: Where) -> Any:
    if isinstance(value, dict):
        return {key: _marked(entry, (*where, key)) for key, entry in value.items()}
    if isinstance(value, list):
        return [_marked(entry, (*where, str(index))) for index, entry in enumerate(value)]
    if value is None:
        return None
    moved = _Moved(value)
    moved.where = where
    return moved


def _step(value: Any, part: str) -> Any:
    if isinstance(value, list):
        return value[int(part)] if part.isdecimal() and int(part) < len(value) else None
    return value.get(part) if isinstance(value, dict) else None


def _origin(value: Any, where: Where) -> Where:
    """Where a migrated value, or else the first one in the nearest block around it, stood in the old file."""
    if isinstance(value, _Moved):
        return value.where
    if where and (found := _origin(_step(value, where[0]), where[1:])):
        return found
    entries = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return next((found[:-1] for entry in entries if (found := _origin(entry, ()))), ())


def _dotted(value: Any, where: Where) -> str:
    """A place as a field's path, which starts at the innermost node."""
    parts: list[str] = []
    for part in where:
        name = value.get("id") if isinstance(value, dict) else None
        parts = [name, part] if isinstance(name, str) else [*parts, part]
        value = _step(value, part)
    return ".".join(parts)
