"""Bilinear filtering in whole numbers. A place is in 65536ths of a texel, so its halves are the texel and the share."""

from typing import Any

from llvmlite import ir
from numba.core import cgutils

from app.kernels.lanes import _INT, _SHORT, COUNT, INTS, _constant, _operation, _picked, types

TEXEL = 1 << 16
WEIGHTS = 1 << 14
"""What the four weights add up to, exactly, so that a flat colour stays as it is."""
_HALVES, _WIDE = ir.VectorType(_SHORT, 2 * COUNT), ir.VectorType(_INT, 2 * COUNT)


def _each_pair(low: int, high: int) -> Any:
    return _constant(_SHORT, [low, high] * COUNT)


def _paired_products(b: Any, one: Any, other: Any) -> Any:
    products = b.mul(b.sext(one, _WIDE), b.sext(b.bitcast(other, _HALVES), _WIDE))
    return b.add(*(_picked(b, products, range(start, 2 * COUNT, 2)) for start in (0, 1)))


@_operation(INTS)
def texel_index(b: Any, x: Any, y: Any, pitches: Any) -> Any:
    """`pitches` is 1 + the stride × 65536."""
    column = b.bitcast(b.lshr(x, _constant(_INT, [16] * COUNT)), _HALVES)
    both = _picked(b, column, [half + half % 2 * 2 * COUNT for half in range(2 * COUNT)], b.bitcast(y, _HALVES))
    return _paired_products(b, both, pitches)


@_operation(types.UniTuple(INTS, 2))
def texel_weights(b: Any, x: Any, y: Any) -> Any:
    """Those of the left texels and of the right, each a word with the upper one's in its low half."""
    across, down = (_picked(b, b.bitcast(each, _HALVES), [half & -2 for half in range(2 * COUNT)]) for each in (x, y))
    rows = b.add(b.xor(b.lshr(down, _each_pair(2, 2)), _each_pair(-1, 0)), _each_pair(WEIGHTS + 1, 0))
    products = b.mul(b.zext(rows, _WIDE), b.zext(across, _WIDE))
    right = b.trunc(b.lshr(products, _constant(_INT, [16] * 2 * COUNT)), _HALVES)
    return cgutils.pack_array(b, [b.bitcast(each, x.type) for each in (b.sub(rows, right), right)])


@_operation(INTS)
def even_bytes(b: Any, words: Any, weights: Any) -> Any:
    """The sum of each word's bytes 0 and 2, times a pair of weights."""
    return _paired_products(b, b.and_(b.bitcast(words, _HALVES), _each_pair(255, 255)), weights)


@_operation(INTS)
def odd_bytes(b: Any, words: Any, weights: Any) -> Any:
    return _paired_products(b, b.lshr(b.bitcast(words, _HALVES), _each_pair(8, 8)), weights)
