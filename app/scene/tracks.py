"""A track, ready to be read at any times."""

from collections.abc import Callable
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
        self.signature: object = track
        """Equal for two fields only if they have the same values at all times."""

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


class Reaction(KeyedField):
    """A track whose key times count from the latest event. Before the first, the field has its `own` value."""

    def __init__(self, track: Track, field: Field, own: Any, events: Floats, period: float | None) -> None:
        super().__init__(track, field)
        # A loop's last event is also the latest one at the start of the next period.
        self._events = np.append(events[-1] - period, events) if period and len(events) else events
        is_formula = field.kind != "color" and any(isinstance(part, str) for part in np.ravel(np.array(own, object)))
        self._own = np.array(channels_of(track.keys[0].value if own is None or is_formula else own, field), np.float64)
        self.times = self._after_each_event((0.0, *self.times)) or (0.0,)
        self.jumps = self._after_each_event((0.0, *self.jumps))
        self.signature = track, events.tobytes()

    def _after_each_event(self, delays: tuple[float, ...]) -> tuple[float, ...]:
        times = self._events[:, None] + delays
        return tuple(np.unique(times[times < np.append(self._events[1:], np.inf)[:, None]]).tolist())

    def channels(self, times: ArrayLike) -> Floats:
        times = np.asarray(times, dtype=np.float64)
        passed = self._events.searchsorted(times + 1e-9, "right")
        keyed = super().channels(np.maximum(times - np.append(0.0, self._events)[passed], 0))
        return np.where(passed > 0, keyed, self._own.reshape(-1, *[1] * times.ndim))


class Retimed(KeyedField):
    """A track of a node that runs on another time base. `there` gives that node's times, and `back` undoes it."""

    def __init__(self, keyed: KeyedField, there: Callable[[Any], Any], back: Callable[[Any], Any]) -> None:
        self.track, self.field, self.parts, self.signature = keyed.track, keyed.field, keyed.parts, keyed.signature
        self._keyed, self._there = keyed, there
        self.times, self.jumps = (tuple(np.sort(back(np.array(t))).tolist()) for t in (keyed.times, keyed.jumps))

    def channels(self, times: ArrayLike) -> Floats:
        return self._keyed.channels(self._there(np.asarray(times, dtype=np.float64)))
