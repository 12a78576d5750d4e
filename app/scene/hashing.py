"""Randomness as a hash. These functions and the property names given to them are part of the file format."""

from functools import lru_cache
from hashlib import blake2b
from typing import Any

import numpy as np

from app.arrays import Floats, Keys
from app.kernels.jit import inline, no_alloc

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


@lru_cache(maxsize=8192)
def salt(*parts: object) -> np.uint64:
    """64 bits from names and whole numbers of any size."""
    text = "\0".join(format(part, "x") if isinstance(part, int) else str(part) for part in parts)
    return np.uint64(int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest(), "little"))


@inline
def mix(key: Any, other: Any) -> Any:
    """Two uint64 into one, by the SplitMix64 finaliser."""
    z = key + (other + np.uint64(1)) * _GOLDEN
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


@inline
def share(key: Any, other: Any) -> float:
    """An even draw from 0 up to 1."""
    return float(np.int64(mix(key, other) >> np.uint64(11))) * 2.0**-53


@no_alloc
def _mix_all(keys: Keys, others: Keys, mixed: Keys) -> None:
    for i in range(len(mixed)):
        mixed[i] = mix(keys[min(i, len(keys) - 1)], others[min(i, len(others) - 1)])


@no_alloc
def _draw_all(keys: Keys, other: np.uint64, shares: Floats) -> None:
    for i in range(len(keys)):
        shares[i] = share(keys[i], other)


def child_keys(keys: Any, indices: Any) -> Keys:
    """The keys of what each source gives at each index. Either may be a single value."""
    keys, indices = np.array(keys, np.uint64, ndmin=1), np.array(indices, ndmin=1).astype(np.uint64)
    mixed = np.empty(len(indices) if len(keys) == 1 else len(keys), np.uint64)
    _mix_all(keys, indices, mixed)
    return mixed


def draw(keys: Keys, name: str) -> Floats:
    """Each key's even draw from 0 up to 1 for one property."""
    shares = np.empty(len(keys))
    _draw_all(np.ascontiguousarray(keys), salt(name), shares)
    return shares


@no_alloc
def wander(key: Any, place: float, repeat: int) -> float:
    """Smooth noise from -1 to 1, with a new value at each whole place. It repeats if `repeat` is above 0."""
    cell = int(np.floor(place))
    here, there = (cell % repeat, (cell + 1) % repeat) if repeat > 0 else (cell, cell + 1)
    return smoothed(share(key, np.uint64(here)), share(key, np.uint64(there)), place - cell)


@inline
def smoothed(first: float, second: float, t: float) -> float:
    """Noise from -1 to 1, between two draws."""
    return 2.0 * (first + (second - first) * t * t * (3.0 - 2.0 * t)) - 1.0
