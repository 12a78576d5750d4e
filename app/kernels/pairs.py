"""Lanes that hold sixteen neighbours in a row of floats: reading pairs, and halving and doubling a row."""

from typing import Any

from llvmlite import ir
from numba.core import cgutils

from app.kernels.lanes import _FLOAT, _INT, _LONG, COUNT, FLOATS, _constant, _fetcher, _operation, _picked, types

_PAIR = types.UniTuple(FLOATS, 2)

counting = _operation()(lambda b: _constant(_FLOAT, [float(lane) for lane in range(COUNT)]))
"""0, 1, 2 and so on."""
doubled = _operation()(lambda b, x: _picked(b, x, [lane // 2 for lane in range(COUNT)]))
"""The first eight lanes, each twice."""


@_operation()
def pair_sums(b: Any, first: Any, second: Any) -> Any:
    """The sums of neighbours in a row of 32."""
    return b.fadd(*(_picked(b, first, range(start, 2 * COUNT, 2), second) for start in (0, 1)))


@_operation(_PAIR, addresses=1)
def gather_pairs(b: Any, address: Any, index: Any) -> Any:
    """The float at each index, and the one after it."""
    fetch, halves = _fetcher(b, address, index, 4, _LONG), []
    for start in (0, COUNT // 2):
        half = ir.Constant(ir.VectorType(_LONG, COUNT // 2), None)
        for lane in range(COUNT // 2):
            half = b.insert_element(half, fetch(start + lane), _INT(lane))
        halves.append(b.bitcast(half, ir.VectorType(_FLOAT, COUNT)))
    return cgutils.pack_array(b, [_picked(b, halves[0], range(start, 2 * COUNT, 2), halves[1]) for start in (0, 1)])
