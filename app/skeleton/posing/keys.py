"""Applying an animation to a pose's values."""

from typing import Any

import numpy as np

from app.arrays import Floats
from app.kernels.jit import inline, no_alloc
from app.skeleton.posing.bones import shortest
from app.skeleton.tables import (
    ADDS,
    CURVE,
    DEFORMS,
    FIRES,
    HANDLES,
    LINEAR,
    PLAYS,
    REORDERS,
    SCALES,
    STEPPED,
    SWITCHES,
    TIME,
    TINTS,
    TURNS,
    VALUE,
    Tables,
)

CHORDS = 10
"""Players follow a Bézier key by this many straight lines, which is what the artist saw."""
_HOLD, _ONCE, _LOOP, _PINGPONG = range(4)


@inline
def bezier(points: tuple[Any, Any, Any, Any], share: float) -> Any:
    """Of numbers or of points."""
    rest = 1 - share
    return points[0] * rest**3 + (points[1] * rest + points[2] * share) * (3 * rest * share) + points[3] * share**3


@inline
def _latest(keys: Floats, first: int, last: int, time: float) -> int:
    """The last key that has been reached, or `first` - 1. Key times are 32-bit floats, so the time is rounded alike."""
    low, high, time = first - 1, last, float(np.float32(time))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if keys[middle, TIME] <= time else (low, middle - 1)
    return low


@inline
def _between(keys: Floats, key: int, time: float, value: float, next_value: float) -> float:
    if keys[key, CURVE] == STEPPED:
        return value
    start, end, first, last = keys[key, TIME], keys[key + 1, TIME], value, next_value
    if keys[key, CURVE] != LINEAR:
        times = start, keys[key, HANDLES], keys[key, HANDLES + 2], end
        values = value, keys[key, HANDLES + 1], keys[key, HANDLES + 3], next_value
        chord = 1
        while chord < CHORDS and bezier(times, chord / CHORDS) < time:
            chord += 1
        start, end = bezier(times, (chord - 1) / CHORDS), bezier(times, chord / CHORDS)
        first, last = bezier(values, (chord - 1) / CHORDS), bezier(values, chord / CHORDS)
    return float(first + (last - first) * max(time - start, 0) / max(end - start, 1e-12))


@inline
def _frame(keys: Floats, key: int, time: float, count: int) -> float:
    """Of a sequence."""
    frame, mode, delay = keys[key, VALUE], keys[key, CURVE], keys[key, HANDLES]
    if mode == _HOLD or delay <= 0:
        return float(frame)
    frame += ((time - keys[key, TIME]) / delay + 1e-5) // 1
    backwards, last = mode > _PINGPONG, count - 1.0
    mode -= _PINGPONG * backwards
    if mode == _PINGPONG:
        frame = last - abs(frame % max(2 * last, 1) - last)
    frame = frame % count if mode == _LOOP else min(frame, last)
    return float(last - frame if backwards else frame)


@inline
def _reorder(rig: Tables, values: Floats, channel: Any, first: int) -> None:
    """The key's slots change places with each other, and any others stay."""
    taken = 0
    for place in range(channel.target, channel.target + len(rig.slots)):
        mine = channel.size == len(rig.slots)
        for index in range(first, first if mine else first + channel.size):
            mine |= rig.indices[index] == values[place]
        if mine and taken < channel.size:
            values[place] = rig.indices[first + taken]
            taken += 1


@no_alloc
def animate(rig: Tables, values: Floats, animation: int, time: float, since: float, mix: float, adds: bool) -> None:
    """`since` is the time of the step before. Only a slider has a `mix` other than 1, or `adds` to the pose."""
    keys, setup = rig.keys, rig.setup
    for index in range(rig.animations[animation].first, rig.animations[animation].last):
        channel = rig.channels[index]
        key, kind, target = _latest(keys, channel.first, channel.last, time), channel.kind, channel.target
        if kind == FIRES:
            before = _latest(keys, channel.first, channel.last, since)
            values[target] = before != key if since <= time else before < channel.last or key >= channel.first
        elif key < channel.first:
            continue
        elif kind == SWITCHES:
            values[target] = keys[key, VALUE]
        elif kind == PLAYS:
            values[target] = _frame(keys, key, time, channel.size)
        elif kind == REORDERS:
            _reorder(rig, values, channel, int(keys[key, VALUE]))
        elif kind == DEFORMS:
            share = _between(keys, key, time, 0.0, 1.0)
            one, other = int(keys[key, VALUE]), int(keys[min(key + 1, channel.last), VALUE])
            for part in range(channel.size):
                offset = rig.numbers[one + part] + (rig.numbers[other + part] - rig.numbers[one + part]) * share
                values[target + part] += (offset - (0.0 if adds else values[target + part])) * mix
        else:
            value = _between(keys, key, time, keys[key, VALUE], keys[min(key + 1, channel.last), VALUE])
            now, base = values[target], 0.0
            if kind == ADDS or kind == TURNS:  # noqa: SIM109
                base = setup[target]
                value = base + (shortest(value) if kind == TURNS else value)
            elif kind == SCALES:
                base = setup[target]
                value *= base
                now = -now if now * value < 0 and not adds else now
            value = now + (value - (base if adds and kind != TINTS else now)) * mix
            values[target] = min(max(value, 0.0), 1.0) if kind == TINTS else value
