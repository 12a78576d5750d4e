"""JSON as people edit it: with comments, trailing commas and Windows paths."""

import json
import re
from typing import Any

from app.encoding import TextError
from app.storage.parsed import Builder, ParsedText
from project_schema.codec.scalars import DECIMAL_COMMA

_TOKEN = re.compile(
    r"""(?P<space>\s++)|(?P<comment>(?://|\#)[^\n]*+|/\*.*?\*/)|(?P<text>"(?:[^"\\\n]++|\\.)*+")"""
    r"""|(?P<mark>[][{}:,])|(?P<word>[-+.\w]++)|(?P<other>.)""",
    re.DOTALL,
)
_WORDS = {"null": None, "true": True, "false": False}
_NUMERIC = re.compile(r"[-+]?([.0-9][-+.0-9eE]*|nan|inf|infinity)", re.IGNORECASE)
_CLOSERS = {"{": "}", "[": "]"}


def parse_json(text: str) -> ParsedText:
    """Numbers stay text, like YAML's: the field that they land in says what they mean."""
    builder = Builder()
    closers: list[str] = []
    expected, line = "a value", 1
    for match in _TOKEN.finditer(text):
        kind, token = match.lastgroup, match[0]
        if kind in ("space", "comment"):
            builder.parsed.has_comments |= kind == "comment"
            line += token.count("\n")
        elif closers and token == closers[-1] and (expected in ("a key", "a comma") or token == "]"):
            closers.pop()
            builder.close()
            expected = "a comma" if closers else "the end"
        elif expected == "a key" and kind == "text":
            builder.key(_string(token, line), line)
            expected = "a colon"
        elif (expected, token) in (("a colon", ":"), ("a comma", ",")):
            expected = "a key" if builder.wants_key else "a value"
        elif expected == "a value" and token in _CLOSERS:
            builder.open({} if token == "{" else [], line)
            closers.append(_CLOSERS[token])
            expected = "a key" if token == "{" else "a value"
        elif expected == "a value" and (kind == "text" or token in _WORDS or _NUMERIC.fullmatch(token)):
            builder.value(_string(token, line) if kind == "text" else _WORDS.get(token, token), line)
            expected = "a comma" if closers else "the end"
        elif expected == "a key" and token.isdigit():
            raise TextError(line, f"{builder.last_path}: {DECIMAL_COMMA}")
        else:
            hint = '; JSON text goes in straight "double quotes"' if kind == "word" or token in "'“”‘’" else ""
            raise TextError(line, f"not valid JSON: expected {expected}, not {token[:40]!r}{hint}")
    if closers:
        raise TextError(line, f"not valid JSON: it ends before its closing {closers[-1]}, so it may be cut short")
    return builder.parsed


def _string(token: str, line: int) -> str:
    if "\\" not in token:
        return token[1:-1]
    try:
        return str(json.loads(token, strict=False))
    except ValueError:
        # An escape that JSON lacks shows that the backslashes are a pasted Windows path's own.
        if "\n" in token:
            raise TextError(line, "not valid JSON: a text runs over the end of the line") from None
        return token[1:-1]


def dump_json(data: dict[str, Any]) -> str:
    return json.dumps(data, indent=2, ensure_ascii=False, allow_nan=False) + "\n"
