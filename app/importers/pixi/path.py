"""A `movePath` formula, which is JavaScript arithmetic in x, as Molang. It is parsed, and never run."""

import ast
import math
import re
from functools import partial, reduce

from app.importers.terms import Term, call, drawn, length, over, plus, times

_CONSTANTS = {"PI": math.pi, "E": math.e, "LN2": math.log(2), "LN10": math.log(10), "LOG2E": math.log2(math.e),
              "LOG10E": math.log10(math.e), "SQRT2": 2**0.5, "SQRT1_2": 0.5**0.5}  # fmt: skip
_SAME = {"abs": 1, "sqrt": 1, "exp": 1, "floor": 1, "ceil": 1, "round": 1, "trunc": 1, "pow": 2}


def as_molang(formula: str, x: Term) -> Term | None:
    """None if it holds anything but arithmetic and the names of `Math`."""
    # PixiJS's parser loses the h of a hyperbolic function.
    formula = re.sub(r"(?<=sin|cos|tan)h", "", formula.replace("Math.", "")).strip()
    if len(formula) > 500:
        return None
    try:
        return _term(ast.parse(formula, mode="eval").body, x)
    except (SyntaxError, ValueError, RecursionError, OverflowError):
        return None


def _term(node: ast.expr, x: Term) -> Term:
    match node:
        case ast.Constant(value=int() | float() as value) if abs(value) < 1e12:
            return float(value)
        case ast.Name(id=name) if name == "x" or name in _CONSTANTS:
            return x if name == "x" else float(_CONSTANTS[name])
        case ast.UnaryOp(op=ast.USub() | ast.UAdd()):
            return times(_term(node.operand, x), -1 if isinstance(node.op, ast.USub) else 1)
        case ast.BinOp():
            return _operation(node.op, _term(node.left, x), _term(node.right, x))
        case ast.Call(func=ast.Name(id=name)):
            return _function(name, [_term(argument, x) for argument in node.args])
    raise ValueError


def _operation(sign: ast.operator, left: Term, right: Term) -> Term:
    match sign:
        case ast.Add() | ast.Sub():
            return plus(left, times(right, -1 if isinstance(sign, ast.Sub) else 1))
        case ast.Mult():
            return times(left, right)
        case ast.Div():
            return over(left, right)
        case ast.Mod() | ast.Pow():
            return call("mod" if isinstance(sign, ast.Mod) else "pow", left, right)
    raise ValueError


def _function(name: str, values: list[Term]) -> Term:
    if _SAME.get(name) == len(values) or (name, len(values)) == ("log", 1):
        return call("ln" if name == "log" else name, *values)
    if name in ("min", "max") and values:
        return reduce(partial(call, name), values)
    if name in ("log2", "log10") and len(values) == 1:
        return over(call("ln", *values), math.log(int(name[3:])))
    if name in ("cbrt", "sign") and len(values) == 1:
        size = call("abs", *values)
        return call("copy_sign", call("pow", size, 1 / 3) if name == "cbrt" else over(size, size), *values)
    if name == "hypot":
        return length(*values)
    if (name, len(values)) in (("random", 0), ("fround", 1)):
        return values[0] if values else drawn(0, 1)
    if name in ("sin", "cos", "tan") and len(values) == 1:
        angle = times(values[0], 180 / math.pi)
        return over(call("sin", angle), call("cos", angle)) if name == "tan" else call(name, angle)
    if name in ("asin", "acos", "atan", "atan2") and len(values) == 1 + (name == "atan2"):
        return times(call(name, *values), math.pi / 180)
    raise ValueError
