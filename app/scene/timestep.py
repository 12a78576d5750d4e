"""The fixed steps of a timeline, in exact fractions."""

import math
from fractions import Fraction
from functools import lru_cache

from project_schema.project import Timeline


@lru_cache(maxsize=64, typed=True)
def exact(seconds: float | Fraction) -> Fraction:
    """The simple fraction that a float stands for: 123 / 30 gives exactly 41/10."""
    if isinstance(seconds, Fraction):
        return seconds
    literal = Fraction(seconds)
    simple = literal.limit_denominator(1_000_000)
    return simple if abs(simple - literal) <= max(abs(seconds), 1.0) * 1e-14 else literal


class FixedTimestep:
    """Step k runs from `time(k)` to `time(k + 1)`. In a loop the step shrinks to divide the period."""

    def __init__(self, timeline: Timeline) -> None:
        self.length = Fraction(1, timeline.step_rate)
        self.period = exact(timeline.duration) if timeline.loop else None
        self.per_period = 0
        """The steps in a loop; 0 when there is no loop."""
        if self.period is not None:
            self.per_period = math.ceil(self.period / self.length)
            self.length = self.period / self.per_period
        self._numerator, self._denominator = self.length.numerator, self.length.denominator
        self.seconds = float(self.length)

    def time(self, step: int) -> float:
        return step * self._numerator / self._denominator

    def _whole(self, time: float | Fraction) -> int | None:
        """The step that starts at a time, if one does. Most times are such, and this is much quicker than fractions."""
        seconds = float(time)
        step = round(seconds / self.seconds)
        return step if abs(self.time(step) - seconds) <= max(abs(seconds), 1.0) * 1e-15 else None

    def floor(self, time: float | Fraction) -> int:
        """The last step that starts at or before a time."""
        step = self._whole(time)
        return math.floor(exact(time) / self.length) if step is None else step

    def split(self, time: float | Fraction) -> tuple[int, int, float]:
        """The periods that have passed, and the step and the time within the present one."""
        if (step := self._whole(time)) is not None:
            iterations, step = divmod(step, self.per_period) if self.per_period else (0, step)
            return iterations, step, self.time(step)
        iterations, phase = (0, exact(time)) if self.period is None else divmod(exact(time), self.period)
        return iterations, math.floor(phase / self.length), float(phase)
