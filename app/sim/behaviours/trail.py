"""Trails: each particle keeps a ring of its recent places, and its ribbon is a smooth curve through them."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from app.jit import in_place, inline, kernel
from app.sim.behaviour import Behaviour, Look, Newborn, Step
from app.sim.columns import BIRTH, END, FADE, X, Y
from app.sim.curves import sample_curve, sample_gradient
from app.sim.drawn import Floats, Ints
from project_schema import modifiers

if TYPE_CHECKING:
    from app.sim.system import System

SAMPLE = 4
"""The rows of one sample: age, x, y and the noise's fade."""


class Trail(Behaviour):
    def __init__(self, system: "System") -> None:
        super().__init__(system)
        longest, segments = (self._most(name) for name in ("time", "segments"))
        self.spacing = longest / segments / 2
        steady_speed = 0.0 if system.scene.tracks_under(system.id, "play_speed") else system.node.play_speed
        least = max(self.spacing, system.scene.steps.seconds * min(steady_speed, 1.0), 1e-9)
        self.size = math.ceil(longest / least) + 4
        self.rows = system.reserve(1 + SAMPLE * self.size)
        """The count of samples taken, then the ring."""
        system.linger = longest if system.modifier("trail").linger else 0.0

    def _most(self, name: str) -> float:
        tracks = self.system.scene.tracks_under(self.system.id, f"modifiers.trail.{name}")
        values = [value for keyed in tracks for value in keyed.channels(keyed.times)[0]]
        return float(max(values or [getattr(self.system.modifier("trail"), name)]))

    def spawn(self, born: Newborn) -> None:
        born[self.rows] = 1
        born.p[self.rows + 2 : self.rows + 1 + SAMPLE] = born.p[[X, Y, FADE]]

    def settle(self, step: Step) -> None:
        if step.index is not None:
            _record(step.p, step.n, self.rows, self.size, self.spacing, step.own1)

    def places(self, p: Floats, chosen: Ints, head: Floats, ages: Floats) -> Floats:
        """Rows of x, y and fade at past ages, which fall along each particle's row of `ages`."""
        return _places(p, chosen, self.rows, self.size, head, ages).reshape(3, -1)

    def dress(self, spec: modifiers.Trail, along: Floats, history: Look, present: Look) -> tuple[Floats, Floats]:
        """The width and the straight colour at each point."""
        shape = (len(present), len(along))

        def taken(source: str, value: Any) -> Any:
            if source == "history":
                return np.broadcast_to(value(history), len(history)).reshape(shape)
            return np.reshape(value(present), (-1, 1)) if source == "present" else 1.0

        width = np.ones(shape) * spec.width * np.maximum(sample_curve(spec.width_along, along), 0)
        color = np.ones((*shape, 1)) * sample_gradient(spec.color_along, along)
        color[..., 3] *= sample_curve(spec.opacity_along, along).clip(0, 1) * taken(
            spec.opacity_from, lambda look: look.rgba[:, 3]
        )
        for channel in range(3):
            color[..., channel] *= taken(
                spec.color_from,
                lambda look, column=channel: look.rgba[:, column] * look.number("appearance.brightness"),
            )
        return width * taken(spec.width_from, lambda look: look.width), color


@in_place
def _record(p: Floats, n: int, rows: int, size: int, spacing: float, own1: float) -> None:
    for i in range(n):
        age, taken = own1 - p[BIRTH, i], int(p[rows, i])
        if age < p[END, i] and age - p[rows + 1 + SAMPLE * ((taken - 1) % size), i] >= max(spacing - 1e-9, 1e-6):
            at = rows + 1 + SAMPLE * (taken % size)
            p[at, i], p[at + 1, i], p[at + 2, i], p[at + 3, i], p[rows, i] = (
                age,
                p[X, i],
                p[Y, i],
                p[FADE, i],
                taken + 1,
            )


@inline
def _slope(line: Floats, row: int, k: int, count: int) -> float:
    """That of the parabola through a sample and its neighbours."""
    if count == 2:
        return float((line[row, 1] - line[row, 0]) / (line[0, 1] - line[0, 0]))
    m = min(max(k, 1), count - 2)
    before = (line[row, m] - line[row, m - 1]) / (line[0, m] - line[0, m - 1])
    after = (line[row, m + 1] - line[row, m]) / (line[0, m + 1] - line[0, m])
    return float(
        before + (after - before) * (2 * line[0, k] - line[0, m] - line[0, m - 1]) / (line[0, m + 1] - line[0, m - 1])
    )


@kernel
def _places(p: Floats, chosen: Ints, rows: int, size: int, head: Floats, ages: Floats) -> Floats:
    out, line = np.empty((3, len(chosen), ages.shape[1])), np.empty((SAMPLE, size + 1))
    for c in range(len(chosen)):
        i, count = chosen[c], 0
        taken = int(p[rows, i])
        for sample in range(max(taken - size, 0), taken):
            at = rows + 1 + SAMPLE * (sample % size)
            if p[at, i] < head[c] - 1e-6:
                for row in range(SAMPLE):
                    line[row, count] = p[at + row, i]
                count += 1
        line[0, count], line[1, count], line[2, count], line[3, count] = head[c], p[X, i], p[Y, i], p[FADE, i]
        count += 1
        k = count - 1
        for point in range(ages.shape[1]):
            while k > 0 and line[0, k] > ages[c, point]:
                k -= 1
            for row in range(1, SAMPLE):
                value = line[row, k]
                if k < count - 1:
                    span = line[0, k + 1] - line[0, k]
                    t, rise = max(ages[c, point] - line[0, k], 0.0) / span, line[row, k + 1] - value
                    value += rise * t
                    if row < 3:
                        first, second = _slope(line, row, k, count) * span, _slope(line, row, k + 1, count) * span
                        value += t * (1 - t) * ((first - rise) * (1 - t) - (second - rise) * t)
                out[row - 1, c, point] = value
    return out
