"""Molang's operators and functions, over numbers or arrays. Angles are degrees."""

from collections.abc import Callable
from functools import partial, reduce
from typing import Any, TypeAlias

import numpy as np

from app.expr.easing import NAMED, eased

Value: TypeAlias = Any
"""A float, or an array with a float for each particle."""


def _divide(a: Value, b: Value) -> Value:
    if np.ndim(b) == 0:
        return a / b if b != 0 else 0.0
    return np.where(b == 0, 0.0, np.divide(a, b))


def _min_angle(a: Value) -> Value:
    return np.mod(a + 180, 360) - 180


def _ease(family: int, mode: int, a: Value, b: Value, t: Value) -> Value:
    return a + (b - a) * eased(family, mode, np.asarray(t))


def _test(compare: Callable[[Value, Value], Value]) -> Callable[[Value, Value], Value]:
    return lambda a, b: compare(a, b) * 1.0


OPERATORS: dict[str, Callable[[Value, Value], Value]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": _divide,
    "<": _test(np.less),
    "<=": _test(np.less_equal),
    ">": _test(np.greater),
    ">=": _test(np.greater_equal),
    "==": _test(np.equal),
    "!=": _test(np.not_equal),
}

FUNCTIONS: dict[str, tuple[int | None, Callable[..., Value]]] = {
    "math.abs": (1, np.abs),
    "math.acos": (1, lambda x: np.degrees(np.arccos(x))),
    "math.asin": (1, lambda x: np.degrees(np.arcsin(x))),
    "math.atan": (1, lambda x: np.degrees(np.arctan(x))),
    "math.atan2": (2, lambda y, x: np.degrees(np.arctan2(y, x))),
    "math.ceil": (1, np.ceil),
    "math.clamp": (3, lambda x, low, high: np.minimum(np.maximum(x, low), high)),
    "math.copy_sign": (2, np.copysign),
    "math.cos": (1, lambda a: np.cos(a * (np.pi / 180))),
    "math.exp": (1, np.exp),
    "math.floor": (1, np.floor),
    "math.hermite_blend": (1, lambda t: t * t * (3 - 2 * t)),
    "math.inverse_lerp": (3, lambda a, b, v: _divide(v - a, b - a)),
    "math.lerp": (3, lambda a, b, t: a + (b - a) * t),
    "math.lerprotate": (3, lambda a, b, t: a + _min_angle(b - a) * t),
    "math.ln": (1, np.log),
    "math.max": (2, np.maximum),
    "math.min": (2, np.minimum),
    "math.min_angle": (1, _min_angle),
    "math.mod": (2, lambda a, b: np.where(b == 0, 0.0, np.fmod(a, b))),
    "math.pow": (2, np.power),
    "math.round": (1, lambda x: np.floor(x + 0.5)),
    "math.sign": (1, lambda x: np.where(x > 0, 1.0, -1.0)),
    "math.sin": (1, lambda a: np.sin(a * (np.pi / 180))),
    "math.sqrt": (1, np.sqrt),
    "math.trunc": (1, np.trunc),
    "query.in_range": (3, lambda v, low, high: np.logical_and(v >= low, v <= high) * 1.0),
    "query.any": (None, lambda v, *rest: reduce(np.logical_or, (v == other for other in rest)) * 1.0),
    "query.all": (None, lambda v, *rest: reduce(np.logical_and, (v == other for other in rest)) * 1.0),
    "query.approx_eq": (
        None,
        lambda v, *rest: reduce(np.logical_and, (np.isclose(v, o, 1e-6, 1e-6) for o in rest)) * 1.0,
    ),
    **{f"math.{name}": (3, partial(_ease, *form)) for name, form in NAMED.items()},
}
"""Each function's argument count (None: two or more) and what it does."""

DRAWS = {"math.random": 2, "math.random_integer": 2, "math.die_roll": 3, "math.die_roll_integer": 3}
"""The functions that draw random numbers, with their argument counts."""
CONSTANTS = {"math.pi": np.pi, "true": 1.0, "false": 0.0}


def between(low: Value, high: Value, share: Value, whole: bool) -> Value:
    """A draw from `low` to `high`, which may be in either order."""
    if not whole:
        return low + (high - low) * share
    first, last = np.floor(np.minimum(low, high) + 0.5), np.floor(np.maximum(low, high) + 0.5)
    return first + np.floor(share * (last - first + 1))
