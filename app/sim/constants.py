"""Arrays of one value. A frame needs several, and sharing them saves filling new ones."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from app.sim.drawn import Floats

_SHARED = 1 << 17
"""The most rows that are kept."""
Value = int | float | tuple[float, ...]


@lru_cache(maxsize=16, typed=True)
def _rows(value: Value, bits: int) -> NDArray[Any]:
    rows = np.array([value]).repeat(1 << bits, axis=0)
    rows.flags.writeable = False
    return rows


def repeated(value: Value, count: int) -> NDArray[Any]:
    """Not to be written to. Only for a value that many frames will want."""
    if count > _SHARED:
        return np.array([value]).repeat(count, axis=0)
    return _rows(value, 10 if count <= 1024 else 17 if count > 16_384 else 14)[:count]


@lru_cache(maxsize=1024)
def _alone(value: float) -> Floats:
    return np.array([value], np.float64)


def each_or_all(values: Any) -> Floats:
    """For a kernel that reads it at `min(i, last)`: a value for each particle, or just one."""
    return values if isinstance(values, np.ndarray) and values.ndim else _alone(float(values))
