"""Routines: kernels with bound arguments, which another kernel can call from a list.

One call from Python can then run many routines for many steps. A routine's first three arguments are two tables of
floats and a count of their columns. The rest are bound beforehand, and packed as numba lays them out.
"""

import struct
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic

from app.arrays import Floats, Ints
from app.kernels.jit import by_address, inline
from app.kernels.memory import Memory

types: Any = numba.types
_TABLE = types.float64[:, ::1]
_HEAD = types.Tuple((_TABLE, _TABLE, types.int64))
Argument = int | float | Floats


class Call(NamedTuple):
    """A routine with its further arguments."""

    code: int
    arguments: int
    memory: Memory


class routine:
    def __init__(self, function: Callable[..., None]) -> None:
        self._function, self._kernel = function, inline(function)
        self.name = function.__name__.lstrip("_")
        self._compiled: dict[tuple[int, ...], Any] = {}

    def bound(self, arguments: Sequence[Argument]) -> Call:
        """Each argument must always be of one kind, or it is compiled again."""
        memory, form = Memory(), ""
        words: list[float] = []
        kinds: list[int] = []
        for value in arguments:
            if isinstance(value, np.ndarray):
                # As numba lays out an array that nothing owns.
                array = np.ascontiguousarray(value, np.float64)
                words += 0, 0, array.size, array.itemsize, memory.hold(array), *array.shape, *array.strides
                form, kind = form + "q" * (5 + 2 * array.ndim), array.ndim
            else:
                words.append(value)
                form, kind = (form + "d", 0) if isinstance(value, float) else (form + "q", -1)
            kinds.append(kind)
        return Call(self._code(tuple(kinds)), memory.hold_bytes(struct.pack(form + "q", *words, 0)), memory)

    def _code(self, kinds: tuple[int, ...]) -> int:
        if kinds not in self._compiled:
            kernel = self._kernel

            def enter(head: Any, rest: Any) -> None:
                kernel(*(head[0] + rest[0]))

            rest = [types.Array(types.float64, n, "C") if n > 0 else types.int64 if n else types.float64 for n in kinds]
            signature = types.CPointer(_HEAD), types.CPointer(types.Tuple(rest))
            self._compiled[kinds] = by_address(enter, signature, self._function)
        return int(self._compiled[kinds].address)


def listed(calls: Sequence[Call]) -> Ints:
    """The code and the arguments of each, for `enter`. The calls must outlive it."""
    return np.array([call[:2] for call in calls], np.int64).reshape(-1, 2)


def _enter(_: Any, code: Any, head: Any, rest: Any) -> Any:
    def write(context: Any, b: Any, call: Any, values: Any) -> Any:
        slot = numba.core.cgutils.alloca_once_value(b, values[1])
        kind = ir.FunctionType(ir.VoidType(), [slot.type, values[2].type])
        b.call(b.inttoptr(values[0], kind.as_pointer()), [slot, values[2]])
        return context.get_dummy_value()

    return types.none(types.int64, _HEAD, types.int64), write


def _from_column(_: Any, table: Any, column: Any) -> Any:
    def write(context: Any, b: Any, call: Any, values: Any) -> Any:
        array = context.make_array(_TABLE)(context, b, values[0])
        array.data = b.gep(array.data, [values[1]])
        return array._getvalue()

    return _TABLE(_TABLE, types.int64), write


enter: Callable[[int, tuple[Floats, Floats, int], int], None] = intrinsic(_enter)
from_column: Callable[[Floats, int], Floats] = intrinsic(_from_column)
"""A table whose column 0 is a later column. It keeps its shape, which is what steps from row to row.

It takes no reference to the table, so only a `no_alloc` kernel may call it.
"""
