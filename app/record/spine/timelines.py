"""A picture's samples as thinned keys of bone, colour and deform timelines."""

import math
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from app.arrays import Floats
from app.record.spine.sampling import SAMPLING_SHARE, Lifespan
from app.record.spine.thinning import thinned
from project_schema.exports import Export

Fields: TypeAlias = dict[str, Any]
_WHITE = "ffffffff"
_WIDEST_TURN = 170.0
"""Spine 3.8 turns the short way between keys."""


class Timeline:
    """Keys in strictly rising 32-bit time, as Spine needs them."""

    def __init__(self) -> None:
        self.keys: list[Fields] = []

    @property
    def is_idle(self) -> bool:
        """Whether it only ever holds the setup pose."""
        return all(key.keys() <= {"time", "curve", "color"} and key.get("color", _WHITE) == _WHITE for key in self.keys)

    def add(self, time: float, fields: Fields) -> None:
        stored = float(str(np.float32(time)))
        while self.keys and self.keys[-1]["time"] >= stored:
            self.keys.pop()
        self.keys.append({"time": stored, **fields})

    def add_run(self, times: list[float], keys: list[Fields]) -> None:
        """Its last key holds, so that nothing slides towards the slot's next picture."""
        if all(key == keys[0] for key in keys):
            times, keys = times[:1], keys[:1]
            if self.keys and self.keys[-1] == {"time": self.keys[-1]["time"], **keys[0], "curve": "stepped"}:
                return
        for time, key in zip(times, [*keys[:-1], keys[-1] | {"curve": "stepped"}], strict=True):
            self.add(time, key)


def _axis(vectors: Floats, near: float | None = None) -> tuple[Floats, Floats]:
    """An angle that never jumps and a signed length, so that a coin flips through a scale of 0."""
    known = np.flatnonzero(np.hypot(*vectors.T) > 1e-6)
    if not len(known):
        return np.full(len(vectors), near or 0.0), np.zeros(len(vectors))
    turned = np.unwrap(np.degrees(np.arctan2(vectors[known, 1], vectors[known, 0])), period=180)
    angles = np.interp(np.arange(len(vectors)), known, turned)
    if near is not None:
        angles -= 180 * round((angles[0] - near) / 180)
    radians = np.radians(angles)
    return angles, vectors[:, 0] * np.cos(radians) + vectors[:, 1] * np.sin(radians)


def _numbers(names: tuple[str, ...], digits: int, rest: float = 0.0) -> Callable[[list[float]], Fields]:
    def fields(values: list[float]) -> Fields:
        rounded = (round(value, digits) for value in values)
        return {name: value for name, value in zip(names, rounded, strict=True) if value != rest}

    return fields


class SlotBaker:
    """The timelines of one slot and its bone, by Spine's names for them."""

    def __init__(self, options: Export, timelines: dict[str, Timeline]) -> None:
        self._timelines = timelines
        self._old = options.spine_version == "3.8"
        self._pixels = options.position_error * (1 - SAMPLING_SHARE)
        # Half a level goes to writing a colour as bytes.
        self._levels = options.color_error * (1 - SAMPLING_SHARE) - 0.5

    def _key(
        self, name: str, lifespan: Lifespan, values: Floats, weights: Floats | float, together: int,
        fields: Callable[[list[float]], Fields],
    ) -> None:  # fmt: skip
        widest = _WIDEST_TURN if self._old and name in ("rotate", "shear") else math.inf
        kept = thinned(lifespan.times, values, weights, together, widest)
        times = [lifespan.on, *lifespan.times[kept[1:]].tolist()]
        self._timelines.setdefault(name, Timeline()).add_run(times, list(map(fields, values[kept].tolist())))

    def color(self, lifespan: Lifespan) -> None:
        self._key(
            "color" if self._old else "rgba",
            lifespan,
            lifespan.values[:, -4:].clip(0, 1) * 255,
            1 / self._levels,
            1,
            lambda levels: {"color": bytes(map(round, levels)).hex()},
        )

    def deform(self, lifespan: Lifespan, offsets: Floats) -> None:
        self._key(
            "deform",
            lifespan,
            offsets,
            1 / self._pixels,
            2,
            lambda moved: {"vertices": [round(value, 3) for value in moved]},
        )

    def bone(self, lifespan: Lifespan, size: tuple[int, int]) -> None:
        """`size` is the attachment's. The allowed error is shared among the timelines that move."""
        top_left, top_right, bottom_left, bottom_right = np.split(lifespan.values[:, :8], 4, axis=1)
        turn, width = _axis(top_right - top_left)
        up, height = _axis(top_left - bottom_left, turn[0] + 90)
        reach = np.abs(np.stack([width, height], axis=1)) / 2
        degree = math.radians(1)
        # With each: how far a corner goes for one unit of it.
        channels = {
            "translate": ((top_left + bottom_right) / 2, np.ones((len(turn), 1)), _numbers(("x", "y"), 3)),
            "rotate": (
                turn[:, None],
                reach.sum(axis=1, keepdims=True) * degree,
                _numbers(("angle" if self._old else "value",), 3),
            ),
            "scale": (
                np.stack([width, height], axis=1) / size,
                np.broadcast_to(np.array(size) / math.sqrt(2), reach.shape),
                _numbers(("x", "y"), 5, rest=1.0),
            ),
            "shear": ((up - turn - 90)[:, None], reach[:, 1:] * degree, _numbers(("y",), 3)),
        }
        moving = sum(np.ptp(values, axis=0).max() > 1e-7 for values, _, _ in channels.values())
        allowed = self._pixels / max(moving, 1)
        for name, (values, weight, fields) in channels.items():
            self._key(name, lifespan, values, weight / allowed, values.shape[1], fields)
