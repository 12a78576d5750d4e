"""Numbers as people type and read them."""

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Callable
from typing import Any

_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv,
    ast.Mod: operator.mod, ast.Pow: math.pow, ast.USub: operator.neg, ast.UAdd: operator.pos,
}  # fmt: skip
_SPELLINGS = str.maketrans({"×": "*", "÷": "/", "−": "-", "。": ".", "^": "**"})


def calculate(text: str, unit: str = "") -> float | None:
    """The value of `12`, `360/7`, `1,5` or `40 px`; None if it is not finite arithmetic."""
    text = unicodedata.normalize("NFKC", text.strip().removesuffix(unit)).translate(_SPELLINGS).strip()
    text = re.sub(r"^(-?\d+),(\d{1,2})$", r"\1.\2", text)
    text = re.sub(r"(?<![\w.])0+(?=\d)", "", text)
    try:
        value = _value(ast.parse(text, mode="eval").body) if len(text) < 200 else math.nan
    except (SyntaxError, ValueError, ArithmeticError):
        return None
    return value if math.isfinite(value) else None


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int() | float() as number) if not isinstance(number, bool):
            return float(number)
        case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
            return float(_OPERATORS[type(op)](_value(left), _value(right)))
        case ast.UnaryOp(op, operand) if type(op) in _OPERATORS:
            return float(_OPERATORS[type(op)](_value(operand)))
    raise ValueError("not arithmetic")


def short(number: float, decimals: int = 3) -> str:
    """A number without trailing zeros."""
    if isinstance(number, int):
        return str(number)
    text = f"{number:.{decimals}f}"
    text = text.rstrip("0").rstrip(".") if decimals else text
    return "0" if text == "-0" else text


def round_step(least: float) -> float:
    """The smallest of 1, 2, 5, 10, 20, ... (or their tenths) that is at least `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * digit for digit in (1, 2, 5, 10) if power * digit >= least * (1 - 1e-9))


def snapped(number: float, step: float) -> float:
    return round(round(number / step) * step, 9)
