"""Lets kernels reach records and arrays by address. Nothing is checked, and the caller keeps the memory alive."""

import ctypes
import struct
from collections.abc import Callable
from functools import cache
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic
from numpy.typing import NDArray

types: Any = numba.types
_LONG = ir.IntType(64)


def layout(ints: str = "", floats: str = "") -> np.dtype[np.void]:
    """A record of 64-bit fields, by name. An address is an int."""
    return np.dtype([(name, "i8") for name in ints.split()] + [(name, "f8") for name in floats.split()], align=True)


class Memory:
    """Keeps alive whatever it has given an address for."""

    def __init__(self) -> None:
        self._held: list[object] = []

    def hold(self, array: NDArray[Any], dtype: Any = None) -> int:
        array = np.ascontiguousarray(array, dtype)
        self._held.append(array)
        return _address(array) if array.size and array.flags.writeable else array.ctypes.data

    def hold_bytes(self, data: bytes) -> int:
        self._held.append(copy := bytearray(data))
        return _address(copy)

    def keep(self, owner: object) -> None:
        self._held.append(owner)

    def record(self, dtype: np.dtype[np.void], **fields: float) -> int:
        """Fields that are left out are zero."""
        packing, zeros = _packing(dtype)
        record = bytearray(packing.size)
        packing.pack_into(record, 0, *(zeros | fields).values())
        self._held.append(record)
        return _address(record)


def _address(buffer: Any) -> int:
    """numpy's own way takes three times as long, which shows in a frame's hundreds of arrays."""
    return ctypes.addressof(ctypes.c_char.from_buffer(buffer))


@cache
def _packing(dtype: np.dtype[np.void]) -> tuple[struct.Struct, dict[str, float]]:
    names = dtype.names or ()
    return struct.Struct("".join("q" if dtype[name].kind == "i" else "d" for name in names)), dict.fromkeys(names, 0)


def _pointer(context: Any, b: Any, call: Any, values: Any) -> Any:
    return b.inttoptr(values[0], context.get_value_type(call.return_type))


def _record_at(_: Any, address: Any, dtype: Any) -> Any:
    return dtype.dtype(types.int64, dtype), _pointer


def _array_at(_: Any, address: Any, element: Any) -> Any:
    return types.CPointer(element.instance_type)(types.int64, element), _pointer


def _take_turn(_: Any, counter: Any) -> Any:
    def write(context: Any, b: Any, call: Any, values: Any) -> Any:
        return b.atomic_rmw("add", b.inttoptr(values[0], _LONG.as_pointer()), _LONG(1), "monotonic")

    return types.int64(types.int64), write


record_at: Callable[[int, np.dtype[np.void]], Any] = intrinsic(_record_at)
array_at: Callable[[int, type], Any] = intrinsic(_array_at)
take_turn: Callable[[int], int] = intrinsic(_take_turn)
"""The next number from a counter that threads share."""
