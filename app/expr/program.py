"""Expressions, parsed once and run many times."""

import zlib
from collections.abc import Callable, Mapping
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from app.errors import EmberstageError
from app.expr.functions import DRAWS, Value
from app.expr.machine import Machine, Scope
from app.expr.names import variable_name
from app.expr.syntax import Tree, parse


class Program:
    """A parsed expression, with the variables that it touches."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        parts = list(tree.walk())
        assignments = [part for part in parts if part.sort == "assign"]
        self.reads = frozenset(str(part.value) for part in parts if part.sort == "name")
        guarded = {str(part.parts[0].value) for part in parts if part.sort == "default"}
        self.needs = self.reads - guarded
        """The names that it reads without a `??` fallback."""
        self.writes = frozenset(str(part.value) for part in assignments)
        self.copies = tuple((str(a.value), str(a.parts[0].value)) for a in assignments if a.parts[0].sort == "name")
        """Each `to = from` between two names, which copies all members if `from` is a struct."""
        draws = [part for part in parts if part.sort == "call" and part.value in DRAWS]
        self.draws = bool(draws)
        self._sites = {id(part): number for number, part in enumerate(draws)}

    def run(self, scope: Scope, random: Callable[[str], Value]) -> Value:
        """Always finite. `random` gives draws from 0 up to 1 for a text that names the call."""
        with np.errstate(all="ignore"):
            return Machine(scope, random, self._sites).run(self.tree)


@lru_cache(maxsize=4096)
def compile_expression(text: str) -> Program:
    """Raises ExpressionError."""
    return Program(parse(text))


def evaluate(expression: str, variables: Mapping[str, ArrayLike] | None = None) -> float | NDArray[np.float64]:
    """The value of a Molang expression; an array if any variable is one. Random draws are the same on every call."""
    try:
        values = {variable_name(name): np.array(value, dtype=np.float64) for name, value in (variables or {}).items()}
        shape = np.broadcast_shapes(*(value.shape for value in values.values()))
    except (TypeError, ValueError) as error:
        raise EmberstageError(f"variables must be numbers, or arrays of numbers of one length: {error}") from None
    scope = Scope({name: value if value.ndim else float(value) for name, value in values.items()})

    def random(site: str) -> Value:
        return np.random.default_rng(zlib.crc32(site.encode())).random(shape or None)

    result = compile_expression(expression).run(scope, random)
    return np.array(np.broadcast_to(result, shape), dtype=np.float64) if shape else float(result)
