"""Curves, gradients and tracks as tables that kernels can read.

A table has a row per key: its place, its packed easing, then its value's channels.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from app.jit import in_place, inline
from app.sim.drawn import Floats
from app.sim.easing import EASE_SIZE, LINEAR, ease_at, pack_ease
from project_schema.values import FLAT, WHITE, Curve, Ease, Gradient, rgba

VALUE = 1 + EASE_SIZE
"""The column of a table's first channel."""
TOLERANCE = 1e-12
"""A place this close before a key counts as on it, so that rounding never delays a step."""


def key_table(keys: Iterable[tuple[float, Ease, Sequence[float]]]) -> Floats:
    rows = [(at, *pack_ease(shape), *channels) for at, shape, channels in keys]
    return np.array(sorted(rows, key=lambda row: row[0]), dtype=np.float64)


@lru_cache(maxsize=4096)
def curve_table(keys: Curve) -> Floats:
    return key_table((key.at, key.ease, (key.value,)) for key in keys or FLAT)


@lru_cache(maxsize=4096)
def gradient_table(stops: Gradient) -> Floats:
    return key_table((stop.at, stop.ease, rgba(stop.value)) for stop in stops or WHITE)


@inline
def _span(table: Floats, at: float) -> tuple[int, int, float]:
    """The keys on either side of a place, and the eased share of the second."""
    first, last = 0, len(table) - 1
    if not at + TOLERANCE >= table[0, 0]:
        return 0, 0, 0.0
    if at + TOLERANCE >= table[last, 0]:
        return last, last, 0.0
    while last - first > 1:
        middle = (first + last) // 2
        first, last = (middle, last) if table[middle, 0] <= at + TOLERANCE else (first, middle)
    t = max(at - table[first, 0], 0.0) / (table[last, 0] - table[first, 0])
    if table[first, 1] != LINEAR:
        t = ease_at(table[first, 1], table[first, 2], table[first, 3], table[first, 4], table[first, 5], t)
    return first, last, t


@in_place
def curve_at(table: Floats, at: float) -> float:
    """The first channel at one place."""
    first, last, t = _span(table, at)
    return float(table[first, VALUE] + (table[last, VALUE] - table[first, VALUE]) * t)


@in_place
def multiply(table: Floats, at: Floats, out: Floats, first_column: int, low: float, high: float) -> None:
    """Multiply columns of `out`, a row for each place, by the table's channels held between two limits."""
    begun = 0
    while begun < len(at):
        first, last, t = _span(table, at[begun])
        start, scale, done = 0.0, 0.0, begun + 1
        if first != last and table[first, 1] == LINEAR:
            # Neighbours are of like age, so a run of them lies in one straight span.
            start, end, t = table[first, 0], table[last, 0] - TOLERANCE, 0.0
            scale = 1 / (table[last, 0] - start)
            while done < len(at) and start <= at[done] < end:
                done += 1
        for channel in range(VALUE, table.shape[1]):
            base, column = table[first, channel], np.uint64(first_column + channel - VALUE)
            rise = table[last, channel] - base
            for i in range(np.uint64(begun), np.uint64(done)):
                share = max(at[i] - start, 0.0) * scale if scale else t
                out[i, column] *= min(max(base + rise * share, low), high)
        begun = done


@inline
def evaluate(table: Floats, channel: int, at: Floats, out: Floats, count: int) -> None:
    """One channel at the first `count` places."""
    begun, column = 0, VALUE + channel
    while begun < count:
        first, last, t = _span(table, at[begun])
        base, done = table[first, column], count if len(table) == 1 else begun + 1
        start, scale, rise = 0.0, 0.0, table[last, column] - base
        if first != last and table[first, 1] == LINEAR:
            start, end, t = table[first, 0], table[last, 0] - TOLERANCE, 0.0
            scale = 1 / (table[last, 0] - start)
            while done < count and start <= at[done] < end:
                done += 1
        for i in range(np.uint64(begun), np.uint64(done)):
            out[i] = base + rise * (max(at[i] - start, 0.0) * scale if scale else t)
        begun = done


def sample(table: Floats, at: ArrayLike, low: float = -np.inf, high: float = np.inf) -> Floats:
    """Channels first: C × the shape of `at`."""
    places = np.array(at, dtype=np.float64, order="C")
    out = np.ones((places.size, table.shape[1] - VALUE))
    multiply(table, places.reshape(-1), out, 0, float(low), float(high))
    return out.T.reshape(out.shape[1], *places.shape)


def sample_curve(keys: Curve, at: ArrayLike) -> Floats:
    """A curve's value at each place. It holds its first and last values outside its keys."""
    return sample(curve_table(keys), at)[0, ...]


def sample_gradient(stops: Gradient, at: ArrayLike) -> Floats:
    """Straight colours: the shape of `at` × 4."""
    return np.moveaxis(sample(gradient_table(stops), at, 0, 1), 0, -1)


def curve_integral(keys: Curve, at: Floats) -> Floats:
    """The area under a curve from 0 to each place."""
    if len(keys) <= 1:
        return at * float(curve_table(keys)[0, VALUE])
    places, areas, last = _areas(keys)
    return np.asarray(np.interp(at, places, areas) + np.maximum(at - 1, 0) * last)


@lru_cache(maxsize=256)
def _areas(keys: Curve) -> tuple[Floats, Floats, float]:
    places = np.union1d(np.linspace(0, 1, 1025), [key.at for key in keys])
    heights = sample_curve(keys, (places[1:] + places[:-1]) / 2)
    return places, np.concatenate([[0.0], np.cumsum(heights * np.diff(places))]), keys[-1].value
