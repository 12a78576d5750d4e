"""YAML without its traps: every scalar but null stays text, and the field that it lands in says what it means."""

import re
from typing import Any

import yaml

from app.encoding import TextError, line_at
from app.storage.parsed import Builder, ParsedText
from project_schema.codec.scalars import QUOTE_COLOR

MAX_ALIAS_VALUES = 50_000
_NULLS = ("", "~", "null", "Null", "NULL")
_BARE_COLOR = re.compile(r"[:\[,]\s*#[0-9a-fA-F]{3,8}\s*[,\]}]")
_ODD_SPACE = re.compile(r"[- \w]*:?[\xa0\u3000：]")
_BARE_PATH = re.compile(r'"[^"\n]*\\[^"\n]*"')


def parse_yaml(text: str) -> ParsedText:
    try:
        return _Reader().read(text)
    except yaml.MarkedYAMLError as error:
        raise _explained(text, error) from None
    except yaml.YAMLError:
        odd = re.search("[\0-\10\13-\37\177-\x9f\ufffe\uffff]", text)
        raise TextError(line_at(text, odd.start() if odd else 0), "holds a control character: is it text?") from None


def _explained(text: str, error: yaml.MarkedYAMLError) -> TextError:
    lines = text.split("\n")
    marks: list[Any] = [error.context_mark or error.problem_mark, error.problem_mark]
    first, last = sorted(min(mark.line, len(lines) - 1) if mark else 0 for mark in marks)
    for index in range(first, last + 1):
        if _BARE_COLOR.search(lines[index]):
            return TextError(index + 1, QUOTE_COLOR)
    message = f"not valid YAML: {error.problem}"
    if re.match(r" *\t", lines[last]):
        message = "YAML is indented with spaces, not tabs"
    elif odd := [index for index in range(max(first - 1, 0), last + 1) if _ODD_SPACE.match(lines[index])]:
        return TextError(odd[0] + 1, "a full-width colon or an unusual space stands where YAML needs a plain one")
    elif _BARE_PATH.search(lines[last]):
        message += "; inside double quotes a backslash starts an escape, so write / in paths"
    elif first < last:
        message += f" ({error.context} from line {first + 1})"
    return TextError(last + 1, message)


class _Reader:
    def __init__(self) -> None:
        self._builder = Builder()
        self._anchors: dict[str, Any] = {}
        self._open: list[str | None] = []
        self._copied = 0

    def read(self, text: str) -> ParsedText:
        hashes = documents = 0
        for event in yaml.parse(text, yaml.CSafeLoader):
            line = event.start_mark.line + 1 if event.start_mark else 1
            if isinstance(event, yaml.ScalarEvent):
                hashes += event.value.count("#")
                self._scalar(event, line)
            elif isinstance(event, yaml.CollectionStartEvent):
                self._refuse_tag(event.tag, line)
                self._builder.open({} if isinstance(event, yaml.MappingStartEvent) else [], line)
                self._open.append(event.anchor)
            elif isinstance(event, yaml.CollectionEndEvent):
                value = self._builder.close()
                _merge(value, line)
                if anchor := self._open.pop():
                    self._anchors[anchor] = value
            elif isinstance(event, yaml.AliasEvent):
                if event.anchor not in self._anchors:
                    raise TextError(line, f"the alias *{event.anchor} names no finished anchor")
                self._copy(self._anchors[event.anchor], line)
            elif isinstance(event, yaml.DocumentStartEvent) and (documents := documents + 1) > 1:
                raise TextError(line, "a second YAML document starts here; a project is one")
        self._builder.parsed.has_comments = text.count("#") > hashes
        return self._builder.parsed

    def _scalar(self, event: yaml.ScalarEvent, line: int) -> None:
        self._refuse_tag(event.tag, line)
        if self._builder.wants_key:
            self._builder.key(event.value, line)
            return
        value = None if not event.style and event.value in _NULLS else event.value
        self._builder.value(value, line)
        if event.anchor:
            self._anchors[event.anchor] = value

    @staticmethod
    def _refuse_tag(tag: str | None, line: int) -> None:
        if tag and not re.fullmatch("tag:yaml.org,2002:(str|int|float|bool|null|seq|map)", tag):
            raise TextError(line, f"YAML tags such as {tag[:60]} are not read; quote text that starts with !")

    def _copy(self, value: Any, line: int) -> None:
        self._copied += 1
        if self._copied > MAX_ALIAS_VALUES:
            raise TextError(line, f"YAML aliases expand to more than the limit of {MAX_ALIAS_VALUES:,} values")
        if not isinstance(value, dict | list):
            self._builder.value(value, line)
            return
        self._builder.open(type(value)(), line)
        for entry in value:
            if isinstance(value, dict):
                self._builder.key(entry, line)
            self._copy(value[entry] if isinstance(value, dict) else entry, line)
        self._builder.close()


def _merge(block: Any, line: int) -> None:
    """Apply YAML's `<<` key."""
    if isinstance(block, dict) and "<<" in block:
        sources = block.pop("<<")
        for source in sources if isinstance(sources, list) else [sources]:
            if not isinstance(source, dict):
                raise TextError(line, "<< merges only blocks of fields")
            block.update({key: value for key, value in source.items() if key not in block})


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def _is_small(value: object) -> bool:
    """Vectors, ranges and keys read best on one line."""
    if isinstance(value, dict):
        return set(value) <= {"at", "value", "ease"} or set(value) == {"min", "max"}
    return isinstance(value, list) and all(isinstance(item, int | float) for item in value)


def _text(dumper: Any, value: str) -> Any:
    # Other readers take 1e3 and 08 for numbers.
    quoted = re.match(r"[-+.]?[0-9]|#", value) or not value.isprintable()
    return dumper.represent_scalar("tag:yaml.org,2002:str", value, '"' if quoted else None)


_Dumper.add_representer(str, _text)
_Dumper.add_representer(
    dict, lambda dumper, value: dumper.represent_mapping("tag:yaml.org,2002:map", value, _is_small(value))
)
_Dumper.add_representer(
    list, lambda dumper, value: dumper.represent_sequence("tag:yaml.org,2002:seq", value, _is_small(value))
)


def dump_yaml(data: dict[str, Any]) -> str:
    return yaml.dump(data, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=1 << 20)
