"""Translates errors, warnings and reports when they are shown.

The code that writes them also serves scripts and the command line, which always get English. So a finished message is
matched against the templates in `assets/translations/LANGUAGE/messages/`. In a template `{}` stands for any text and
`{n}` for a number. A translation takes the fields in order with `{}`, or by index with `{0}`.
"""

import re
from functools import cache, lru_cache
from itertools import count
from typing import NamedTuple

from app.editor.i18n import language, translations

_FIELD = re.compile(r"(\{n?\})")
_FIELD_PATTERNS = {"{}": "(.*?)", "{n}": r"([\d,]+)"}
_LONGEST = 1500
"""Matching a longer line could take a noticeable time."""


class _Template(NamedTuple):
    words: list[str]
    """The text between its fields."""
    pattern: str
    translation: str


@cache
def _templates(in_language: str) -> list[_Template]:
    """Those with the most words come first, since they are the surest matches."""
    found = []
    for english, translation in translations(f"{in_language}/messages").items():
        parts = _FIELD.split(english)
        body = "".join(_FIELD_PATTERNS.get(part) or re.escape(part) for part in parts)
        # A message may follow the place that it is about, as in `file: field: message`, and a hint may follow it.
        before = "(.*)" if english[0] in ";," else r"(.*: |\s*)"
        found.append(_Template(parts[::2], f"{before}{body}(; .*)?", translation))
    return sorted(found, key=lambda template: -sum(map(len, template.words)))


@lru_cache(maxsize=1024)
def _translated(line: str, in_language: str) -> str:
    """The text in a field is often a message too. What is in quotes is the user's own, and stays as it is."""
    if len(line) > _LONGEST or re.fullmatch(r"(['\"])[^'\"]*\1", line):
        return line
    if line.endswith(": "):
        return _translated(line[:-2], in_language) + ": "
    for words, pattern, translation in _templates(in_language) if line.strip() else ():
        if all(word in line for word in words) and (match := re.fullmatch(pattern, line)):
            before, *fields, after = (_translated(part or "", in_language) for part in match.groups())
            return before + _filled(translation, fields) + after
    return line


def _filled(translation: str, fields: list[str]) -> str:
    """`str.format` would trip on the braces of a YAML example."""
    order = count()
    return re.sub(r"\{(\d?)\}", lambda field: fields[int(field[1] or next(order))], translation)


def tr_message(text: str) -> str:
    """A message in the editor's language. What no template matches stays as it is."""
    return "\n".join(_translated(line, language()) for line in text.split("\n"))
