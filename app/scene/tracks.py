"""A track, ready to be read at any times."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from app.arrays import Floats
from app.scene.curves import key_table, sample
from project_schema.codec.describe import Field
from project_schema.project import Track
from project_schema.values import Range, TrackValue, hex_color, rgba


def channels_of(value: TrackValue, field: Field) -> tuple[float, ...]:
    """A value as the numbers that are interpolated. A per-particle number always has both ends."""
    if isinstance(value, str):
        return rgba(value)
    if isinstance(value, Range):
        return value.min, value.max
    if isinstance(value, tuple):
        return value
    return (value, value) if field.kind == "number" else (value,)


class KeyedField:
    """One animated field of a node."""

    def __init__(self, track: Track, field: Field) -> None:
        self.track = track
        self.field = field
        self.parts = tuple(track.target.split(".")[1:])
        self.times = tuple(key.at for key in track.keys)
        self._table = key_table((key.at, key.ease, channels_of(key.value, field)) for key in track.keys)
        self.jumps = tuple(
            after.at
            for before, after in zip(track.keys, track.keys[1:], strict=False)
            if before.value != after.value and (before.ease == "step" or before.at == after.at)
        )
        """The times at which the value changes at once."""

    def channels(self, times: ArrayLike) -> Floats:
        """Channels first. Overshooting easings stay within the field's limits."""
        low, high = (0.0, 1.0) if self.field.kind == "color" else (self.field.low, self.field.high)
        values = sample(self._table, times, low, high)
        return np.rint(values) if self.field.kind == "int" else values

    def value(self, time: float) -> Any:
        """The value as the field holds it."""
        numbers = self.channels(time).tolist()
        match self.field.kind:
            case "color":
                return hex_color(*numbers)
            case "vec2":
                return tuple(numbers)
            case "int":
                return int(numbers[0])
            case "number" if numbers[0] != numbers[1]:
                return Range(min=numbers[0], max=numbers[1])
        return numbers[0]
