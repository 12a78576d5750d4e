"""Ops: small compiled functions that find their settings by address, so that any list of them runs in one call.

Each is compiled when a frame first needs it, so a scene pays nothing for a feature that it does not use.
"""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba.extending import intrinsic

from app.kernels.jit import by_address

types: Any = numba.types
_LONG = ir.IntType(64)


class Op:
    """Decorates a function of two addresses: its settings' and the band's. The settings begin with `run`."""

    def __init__(self, function: Callable[[int, int], None]) -> None:
        self._function = function
        self._compiled: Any = None

    @property
    def address(self) -> int:
        if self._compiled is None:
            self._compiled = by_address(self._function, (numba.int64,) * 2, self._function)
        return int(self._compiled.address)


def _run_op(_: Any, settings: Any, band: Any) -> Any:
    def write(context: Any, b: Any, call: Any, values: Any) -> Any:
        function = b.load(b.inttoptr(values[0], _LONG.as_pointer()), typ=_LONG)
        b.call(b.inttoptr(function, ir.FunctionType(ir.VoidType(), [_LONG, _LONG]).as_pointer()), values)
        return context.get_dummy_value()

    return types.none(types.int64, types.int64), write


run_op: Callable[[int, int], None] = intrinsic(_run_op)
"""Run the op that some settings belong to."""
