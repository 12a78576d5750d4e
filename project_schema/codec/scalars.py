"""Reads single values as people type them. Each reader raises ValueError with the cause."""

import math
import re
import unicodedata
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any

from project_schema.codec.describe import Field
from project_schema.codec.paths import suggestion
from project_schema.codec.problems import shown

DECIMAL_COMMA = "a decimal comma or a thousands separator is ambiguous: write numbers like 1234.5"
QUOTE_COLOR = 'quote the colour, as in "#ff8800": after a bare #, YAML reads the rest of the line as a comment'
_NUMBER = re.compile(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]{1,4})?")
_NOT_FINITE = re.compile(r"[-+]?\.?(nan|inf|infinity)", re.IGNORECASE)
_GROUPED = re.compile(r"[-+]?[0-9.]*([,' ][0-9][0-9.]*)+([eE][-+]?[0-9]+)?")
_HEX = re.compile(r"#[0-9a-f]{3,4}|#?([0-9a-f]{6}|[0-9a-f]{8})")
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_MAX_DIGITS = 400


def _tidy(text: str) -> str:
    """Full-width digits, odd spaces and the typographic minus become their plain forms."""
    return unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-").strip()


def _is_expression(raw: object) -> bool:
    """Whether this is text that was not meant as a plain number."""
    if not isinstance(raw, str):
        return False
    text = _tidy(raw)
    numeric = any(pattern.fullmatch(text) for pattern in (_NUMBER, _NOT_FINITE, _GROUPED))
    return bool(text) and not numeric and text.lower() not in _FLAGS


def exact(raw: object) -> Decimal:
    """A finite number, bare or quoted."""
    if isinstance(raw, str):
        text = _tidy(raw)
        if _GROUPED.fullmatch(text):
            raise ValueError(f"{shown(raw)}: {DECIMAL_COMMA}")
        if _NUMBER.fullmatch(text):
            return Decimal(text)
        if _NOT_FINITE.fullmatch(text):
            raw = math.nan
    if isinstance(raw, bool) or not isinstance(raw, int | float):
        raise ValueError(f"expected a number, not {shown(raw)}")
    if isinstance(raw, float) and not math.isfinite(raw):
        raise ValueError("must be a finite number, not NaN or infinity")
    return Decimal(raw)


def _limited(field: Field, number: float) -> float:
    if not field.low <= number <= field.high:
        unit = f" {field.unit}" if field.unit else ""
        raise ValueError(f"must be from {field.low:,.10g} to {field.high:,.10g}{unit}, not {number:.10g}")
    return number


def real(field: Field, raw: object) -> float | str:
    if field.formula and _is_expression(raw):
        return text(field, raw)
    # Adding zero turns -0.0, which would not survive a save, into 0.0.
    return _limited(field, float(exact(raw)) + 0.0)


def whole(field: Field, raw: object) -> int | str:
    if field.formula and _is_expression(raw):
        return text(field, raw)
    number = exact(raw)
    if field.kind != "seed":
        _limited(field, float(number))
    if number.adjusted() >= _MAX_DIGITS:
        raise ValueError(f"has more than {_MAX_DIGITS} digits")
    if number != number.to_integral_value():
        raise ValueError(f"expected a whole number, not {shown(raw)}")
    return int(number)


def flag(_field: Field, raw: object) -> bool:
    word = _tidy(str(raw)).lower() if isinstance(raw, bool | str) else ""
    if word not in _FLAGS:
        raise ValueError(f"expected true or false, not {shown(raw)}")
    return _FLAGS[word]


def text(_field: Field, raw: object) -> str:
    if isinstance(raw, bool) or not isinstance(raw, str | int | float):
        raise ValueError(f"expected text, not {shown(raw)}")
    if re.search("[\0\ud800-\udfff]", str(raw)):
        raise ValueError("holds a character that is not text")
    return str(raw)


def one_of(choices: Sequence[str], raw: object) -> str:
    """A choice, in any letter case."""
    word = _tidy(str(raw)).lower() if isinstance(raw, str | float | int) else ""
    for choice in choices:
        if choice.lower() in (word, re.sub("[- ]", "_", word)):
            return choice
    raise ValueError(f"expected one of {', '.join(choices)}, not {shown(raw)}{suggestion(word, choices)}")


def color(_field: Field, raw: object) -> str:
    word = _tidy(raw).lower() if isinstance(raw, str) else ""
    if not _HEX.fullmatch(word):
        raise ValueError(f'expected a colour such as "#ff8800" or "#ff880080", not {shown(raw)}')
    digits = word.lstrip("#")
    if len(digits) < 6:
        digits = "".join(digit * 2 for digit in digits)
    return "#" + (digits[:6] if digits[6:] == "ff" else digits)


def asset(field: Field, raw: object) -> str:
    path = text(field, raw)
    if re.search("[\1-\37]", path):
        raise ValueError(
            f"{shown(path)} holds a control character: inside double quotes a backslash starts an escape, so write /"
        )
    return path.replace("\\", "/")


READERS: dict[str, Callable[[Field, object], Any]] = {
    "float": real,
    "int": whole,
    "seed": whole,
    "bool": flag,
    "text": text,
    "script": text,
    "node": text,
    "choice": lambda field, raw: one_of(field.choices, raw),
    "color": color,
    "asset": asset,
}
