"""Arithmetic on terms, which are numbers or Molang text. Numbers are worked out at once, so they stay native."""

import math
from typing import Any, TypeAlias

from app.expr.program import compile_expression, evaluate

Term: TypeAlias = float | str
LIFE = "v.particle_age / v.particle_lifetime"


def text(term: Term) -> str:
    return term if isinstance(term, str) else f"{term + 0.0:.7g}"


def grouped(term: Term) -> str:
    """Safe to use beside any operator."""
    simple = compile_expression(text(term)).tree.sort in ("number", "name", "call") and ";" not in text(term)
    return text(term) if simple or (not isinstance(term, str) and term < 0) else f"({term})"


def _factor(term: Term) -> str:
    tree = compile_expression(text(term)).tree
    return (
        text(term) if tree.sort == "chain" and "*" in str(tree.value) and "/" not in str(tree.value) else grouped(term)
    )


def times(*terms: Term) -> Term:
    number = math.prod(term for term in terms if not isinstance(term, str))
    formulas = [term for term in terms if isinstance(term, str)]
    if not formulas or number == 0:
        return float(number)
    if number == 1 and len(formulas) == 1:
        return formulas[0]
    return " * ".join([*map(_factor, formulas), *([] if number == 1 else [text(number)])])


def plus(*terms: Term) -> Term:
    number = sum(term for term in terms if not isinstance(term, str))
    formulas = [term for term in terms if isinstance(term, str)]
    if not formulas:
        return float(number)
    if number == 0 and len(formulas) == 1:
        return formulas[0]
    return " + ".join(map(_factor, formulas)) + (
        "" if number == 0 else f" {'+' if number > 0 else '-'} {text(abs(number))}"
    )


def over(top: Term, bottom: Term) -> Term:
    if isinstance(bottom, str):
        return 0.0 if top == 0 else f"{_factor(top)} / {grouped(bottom)}"
    return times(top, 1 / bottom if bottom else 0.0)


def call(function: str, *terms: Term) -> Term:
    """One of the `math.` functions that draws nothing."""
    formula = f"math.{function}({', '.join(map(text, terms))})"
    return formula if any(isinstance(term, str) for term in terms) else float(evaluate(formula))


def length(*terms: Term) -> Term:
    return call("sqrt", plus(*(times(term, term) for term in terms)))


def lerp(start: Term, end: Term, share: Term) -> Term:
    return start if start == end and "random" not in text(start) else call("lerp", start, end, share)


def drawn(low: float, high: float) -> Term:
    return float(low) if low == high else f"math.random({text(low)}, {text(high)})"


def ranged(low: float, high: float) -> Any:
    """A per-particle number as a project holds it."""
    return low if low == high else {"min": min(low, high), "max": max(low, high)}
