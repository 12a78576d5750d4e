"""The kinds of array that the engine passes around, and shared arrays that repeat one value."""

from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Keys: TypeAlias = NDArray[np.uint64]
Flags: TypeAlias = NDArray[np.bool_]

_SHARED = 1 << 17
"""The most rows that are kept."""
Value = int | float | tuple[float, ...]


@lru_cache(maxsize=16, typed=True)
def _rows(value: Value, bits: int) -> NDArray[Any]:
    rows = np.array([value]).repeat(1 << bits, axis=0)
    rows.flags.writeable = False
    return rows


def repeated(value: Value, count: int) -> NDArray[Any]:
    """A read-only array of one value. It is cached, so use it only for a value that many frames will want."""
    if count > _SHARED:
        # Neither takes any memory. Zeros stay contiguous, so that kernels can read them as they are.
        return np.zeros(count, type(value)) if value == 0 else np.broadcast_to(value, (count, *np.shape(value)))
    return _first_rows(value, count)


@lru_cache(maxsize=256, typed=True)
def _first_rows(value: Value, count: int) -> NDArray[Any]:
    return _rows(value, 10 if count <= 1024 else 17 if count > 16_384 else 14)[:count]


@lru_cache(maxsize=1024)
def _alone(value: float) -> Floats:
    return np.array([value], np.float64)


def each_or_all(values: Any) -> Floats:
    """For a kernel that reads it at `min(i, last)`: a value for each particle, or just one."""
    return values if isinstance(values, np.ndarray) and values.ndim else _alone(float(values))
