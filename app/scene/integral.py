"""Running totals of rates that change with time."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from app.arrays import Floats
from app.scene.scene import Scene

PIECES_PER_STEP = 4


class Integral:
    """The area under a rate, exact where the rate is straight between knots. It may jump at a knot."""

    def __init__(self, knots: Floats, rate: Callable[[Floats], Any]) -> None:
        self.knots = knots
        self._widths = np.diff(knots)
        middles, reach = knots[:-1] + self._widths / 2, self._widths / (2 * math.sqrt(3))
        early, late = (np.broadcast_to(rate(middles + side * reach), middles.shape) for side in (-1, 1))
        mean = (early + late) / 2
        change = np.clip((late - early) * math.sqrt(3), -2 * mean, 2 * mean)
        self._first, self._slope = mean - change / 2, change / self._widths
        self._totals = np.concatenate([[0.0], np.cumsum(mean * self._widths)])
        self.total = float(self._totals[-1])

    def at(self, times: Any) -> Any:
        piece = self.knots[1:-1].searchsorted(times, "right")
        into = np.minimum(np.maximum(times - self.knots[piece], 0), self._widths[piece])
        return self._totals[piece] + into * (self._first[piece] + self._slope[piece] * into / 2)

    def reach(self, amounts: Any, slack: Any = 0.0) -> Any:
        """When the total goes on past each amount; infinity if never. Within `slack` of a plateau counts as on it."""
        found = np.searchsorted(self._totals, amounts + slack, "right") - 1
        piece = np.minimum(np.maximum(found, 0), len(self._widths) - 1)
        rest, first = np.maximum(amounts - self._totals[piece], 0), self._first[piece]
        last = np.sqrt(np.maximum(first * first + 2 * self._slope[piece] * rest, 0))
        into = np.minimum(2 * rest / np.maximum(first + last, 1e-300), self._widths[piece])
        return np.where(found < len(self._widths), self.knots[piece] + into, np.inf)


def knots(scene: Scene, start: float, end: float, extra: Any, fine: bool) -> Floats:
    """Both ends, the extra times between them and, if `fine`, several knots in each step."""
    inner = np.asarray(extra, dtype=np.float64)
    if fine:
        width = scene.steps.seconds / PIECES_PER_STEP
        inner = np.concatenate([inner, np.arange(math.floor(start / width), math.ceil(end / width)) * width])
    inner = np.unique(inner[(inner > start + 1e-11) & (inner < end - 1e-11)])
    return np.concatenate([[start], inner[np.diff(inner, prepend=start) > 1e-11], [end]])


class Clock:
    """The total of a keyable rate since time 0: a system's own time, or the phase of something that cycles."""

    def __init__(
        self, scene: Scene, node_id: str, path: str, convert: Callable[[Any], Any] = lambda rate: rate
    ) -> None:
        def rate(times: Any) -> Any:
            return convert(scene.values(node_id, path, times))

        keys = [time for keyed in scene.tracks_under(node_id, path) for time in keyed.times]
        self._period = scene.period
        self._end = (scene.period or max(*keys, 1.0)) if keys else 0.0
        self._table = Integral(knots(scene, 0.0, self._end, keys, fine=True), rate) if keys else None
        self._final_rate = float(rate(self._end))
        self.per_period = self._table.total if self._table else self._final_rate * (scene.period or 0.0)

    def own(self, times: Any) -> Any:
        """The total at scene times. Before time 0, which only a prewarm reaches, it runs at 1."""
        if self._table is None and isinstance(times, float):
            return times * self._final_rate if times > 0 else times
        if self._table is None:
            return np.where(times > 0, times * self._final_rate, times)
        if self._period is not None:
            iterations, phase = np.divmod(times, self._period)
            return iterations * self.per_period + self._table.at(phase)
        return self._table.at(times) + np.maximum(times - self._end, 0) * self._final_rate + np.minimum(times, 0)

    def scene(self, totals: Any) -> Any:
        """The inverse of `own`."""
        rate = max(self._final_rate, 1e-100)
        if self._table is None:
            return np.where(totals > 0, totals / rate, totals)
        if self._period is not None:
            iterations, phase = np.divmod(totals, max(self.per_period, 1e-100))
            return iterations * self._period + np.minimum(self._table.reach(phase), self._period)
        inside = np.minimum(self._table.reach(totals), self._end)
        return np.where(totals > 0, inside + np.maximum(totals - self._table.total, 0) / rate, totals)

    @property
    def cycles(self) -> int:
        """The nearest whole count in a loop, and at least 1; 0 if there is no loop."""
        return max(round(self.per_period), 1) if self._period is not None else 0

    def phase(self, times: Any) -> Any:
        """The total, stretched to make `cycles` in a loop."""
        return self.own(times) * (self.cycles / self.per_period if self.cycles and self.per_period else 1.0)
