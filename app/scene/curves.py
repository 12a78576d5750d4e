"""Curves, gradients and tracks as tables that kernels can read.

A table has a row per key: its place, its packed easing, then its value's channels.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from app.arrays import Floats
from app.kernels.interpreting import at_once
from app.kernels.jit import inline, no_alloc
from app.scene.easing import EASE_SIZE, LINEAR, ease_at, pack_ease
from project_schema.values import FLAT, WHITE, Curve, Ease, Gradient, rgba

VALUE = 1 + EASE_SIZE
"""The column of a table's first channel."""
TOLERANCE = 1e-12
"""A place this close before a key counts as on it, so that rounding never delays a step."""
Ramp: TypeAlias = tuple[float, float, float]
"""(start, 1 / length, 0) for a linear span, and else (0, 0, share), for `share_at`."""
_STRIDE = 8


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


@no_alloc
def curve_at(table: Floats, at: float) -> float:
    """The first channel at one place."""
    first, last, t = _span(table, at)
    return float(table[first, VALUE] + (table[last, VALUE] - table[first, VALUE]) * t)


@inline
def run_at(table: Floats, at: Floats, begun: int, count: int) -> tuple[int, int, int, Ramp]:
    """Neighbouring particles are of similar age, so a run of them lies between the same two keys.

    Gives the index at which the run ends, those two keys, and the span's ramp.
    """
    first, last, t = _span(table, at[begun])
    start, end, done = table[first, 0], table[last, 0] - TOLERANCE, begun + 1
    ramp = 0.0, 0.0, t
    if len(table) == 1:
        return count, first, last, ramp
    if first == last:
        start, end = (start, np.inf) if first else (-np.inf, end)
    elif table[first, 1] == LINEAR:
        ramp = start, 1 / (table[last, 0] - start), 0.0
    else:
        return done, first, last, ramp
    while done + _STRIDE <= count and _all_within(at, done, start, end):
        done += _STRIDE
    while done < count and start <= at[done] < end:
        done += 1
    return done, first, last, ramp


@inline
def _all_within(at: Floats, first: int, start: float, end: float) -> bool:
    within = True
    for i in range(_STRIDE):
        place = at[np.uint64(first + i)]
        within &= (start <= place) & (place < end)
    return within


@inline
def share_at(ramp: Ramp, at: float) -> float:
    """How much of the second key there is."""
    return max(at - ramp[0], 0.0) * ramp[1] if ramp[1] else ramp[2]


@inline
def between(table: Floats, first: int, last: int, channel: int) -> tuple[float, float]:
    """A channel's value at one key, and its rise to another."""
    return table[first, VALUE + channel], table[last, VALUE + channel] - table[first, VALUE + channel]


@no_alloc
def evaluate(table: Floats, channel: int, at: Floats, out: Floats, count: int) -> None:
    """One channel at the first `count` places."""
    begun = 0
    while begun < count:
        done, first, last, ramp = run_at(table, at, begun, count)
        base, rise = between(table, first, last, channel)
        for i in range(np.uint64(begun), np.uint64(done)):
            out[i] = base + rise * share_at(ramp, at[i])
        begun = done


def sample(table: Floats, at: ArrayLike, low: float = -np.inf, high: float = np.inf) -> Floats:
    """Channels first: C × the shape of `at`."""
    places = np.array(at, dtype=np.float64, order="C")
    out = np.empty((table.shape[1] - VALUE, places.size))
    at_once(_sample)(table, places.reshape(-1), out, float(low), float(high))
    return out.reshape(len(out), *places.shape)


@no_alloc
def _sample(table: Floats, at: Floats, out: Floats, low: float, high: float) -> None:
    for channel in range(len(out)):
        evaluate(table, channel, at, out[channel], len(at))
        for i in range(len(at)):
            out[channel, i] = min(max(out[channel, i], low), high)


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
