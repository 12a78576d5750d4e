"""Trails: each particle keeps a ring of its recent places, and its ribbon is a smooth curve through them."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from app.arrays import Floats, Ints
from app.kernels.jit import inline, no_alloc
from app.kernels.routines import routine
from app.kernels.threads import aside
from app.scene.curves import sample_curve, sample_gradient
from app.sim.behaviour import Behaviour, Look
from app.sim.emission.newborn import Newborn
from app.sim.rows import BIRTH, END, FADE, OWN1, WHOLE, X, Y
from app.sim.stepping.step import Step
from app.sim.system import System
from project_schema import modifiers
from project_schema.values import Curve, Gradient

SAMPLE = 4
"""The rows of one sample: age, x, y and the noise's fade."""
LATEST, RING = 1, 2


class Trail(Behaviour):
    def __init__(self, system: System) -> None:
        super().__init__(system)
        longest, segments = (self._most(name) for name in ("time", "segments"))
        self.spacing = longest / segments / 2
        steady_speed = 0.0 if system.scene.tracks_under(system.id, "play_speed") else system.node.play_speed
        least = max(self.spacing, system.scene.steps.seconds * min(steady_speed, 1.0), 1e-9)
        self.size = math.ceil(longest / least) + 4
        self.rows = system.reserve(RING + SAMPLE * self.size, ("trail", self.size))
        """The count of samples taken, the age of the latest, then the ring."""
        system.linger = longest if system.modifier("trail").linger else 0.0

    def _most(self, name: str) -> float:
        tracks = self.system.scene.tracks_under(self.system.id, f"modifiers.trail.{name}")
        values = [value for keyed in tracks for value in keyed.channels(keyed.times)[0]]
        return float(max(values or [getattr(self.system.modifier("trail"), name)]))

    def spawn(self, born: Newborn) -> None:
        born[self.rows] = 1
        born.state[self.rows + RING + 1 : self.rows + RING + SAMPLE] = born.state[[X, Y, FADE]]

    def settle(self, step: Step) -> None:
        step.run(_record, step.now, self.rows, self.size, self.spacing)

    def places(self, state: Floats, chosen: Ints, head: Floats, ages: Floats) -> Floats:
        """Rows of x, y and fade at past ages, which fall along each particle's row of `ages`."""
        out, (line, slopes) = np.empty((3, *ages.shape)), np.zeros((2, SAMPLE, self.size + 1))
        aside(_places, state, chosen, self.rows, self.size, head, ages, line, slopes, out)
        return out.reshape(3, -1)

    def dress(self, spec: modifiers.Trail, points: int, history: Look, present: Look) -> tuple[Floats, Floats]:
        """The width and the straight colour at each point."""
        count, looks = len(present), {"history": history, "present": present}

        def taken(source: str, value: Callable[[Look], Any], *channels: int) -> Floats:
            """A column for each point, or one for them all."""
            if source not in looks or not count:
                return np.ones((count, 1, *channels))
            values = value(looks[source])
            filled: Floats = values if np.ndim(values) else np.full(len(looks[source]), float(values))
            return filled.reshape(count, -1, *channels)

        tints, widths = _profile(spec.color_along, spec.opacity_along, spec.width_along, points)
        color = np.empty((count, points, 4))
        _tint(
            color, tints, taken(spec.color_from, lambda look: look.rgba, 4),
            taken(spec.color_from, lambda look: look.number("appearance.brightness")),
            taken(spec.opacity_from, lambda look: look.rgba, 4),
        )  # fmt: skip
        return spec.width * widths * taken(spec.width_from, lambda look: look.width), color


@lru_cache(maxsize=256)
def shares_along(points: int) -> Floats:
    """From the head to the tail. Do not write to it."""
    return np.linspace(0, 1, points)


@lru_cache(maxsize=256)
def _profile(color: Gradient, opacity: Curve, width: Curve, points: int) -> tuple[Floats, Floats]:
    """The tint and the share of the width at each point."""
    along = shares_along(points)
    tints = np.ascontiguousarray(sample_gradient(color, along))
    tints[:, 3] *= sample_curve(opacity, along).clip(0, 1)
    return tints, np.maximum(sample_curve(width, along), 0)


@no_alloc
def _tint(out: Floats, tints: Floats, color: Floats, brightness: Floats, opacity: Floats) -> None:
    for i in range(len(out)):
        for point in range(len(tints)):
            own = min(point, color.shape[1] - 1)
            for channel in range(3):
                out[i, point, channel] = tints[point, channel] * (color[i, own, channel] * brightness[i, own])
            out[i, point, 3] = tints[point, 3] * opacity[i, min(point, opacity.shape[1] - 1), 3]


@routine
def _record(state: Floats, scratch: Floats, n: int, now: Floats, rows: int, size: int, spacing: float) -> None:
    own1, per_size = now[OWN1], 1 / size
    for i in range(n if now[WHOLE] else 0):
        age = own1 - state[BIRTH, i]
        if age < state[END, i] and age - state[rows + LATEST, i] >= max(spacing - 1e-9, 1e-6):
            at = rows + RING + SAMPLE * int(state[rows, i] - size * np.floor((state[rows, i] + 0.5) * per_size))
            state[at, i], state[at + 1, i], state[at + 2, i], state[at + 3, i] = (
                age,
                state[X, i],
                state[Y, i],
                state[FADE, i],
            )
            state[rows, i], state[rows + LATEST, i] = state[rows, i] + 1, age


@inline
def _slopes(line: Floats, count: int, slopes: Floats) -> None:
    """For x and y, those of the parabola through each sample and its neighbours. Rows 0 and 3 are scratch."""
    slopes[0, 0] = slopes[3, 0] = 0.0
    for k in range(count - 1):
        per_age = 1 / (line[0, k + 1] - line[0, k])
        slopes[0, k], slopes[3, k] = (line[1, k + 1] - line[1, k]) * per_age, (line[2, k + 1] - line[2, k]) * per_age
    for k in range(count):
        m, share = max(min(k, count - 2), 1), 0.0
        if count > 2:
            share = (2 * line[0, k] - line[0, m] - line[0, m - 1]) / (line[0, m + 1] - line[0, m - 1])
        slopes[1, k] = slopes[0, m - 1] + (slopes[0, m] - slopes[0, m - 1]) * share if share else slopes[0, m - 1]
        slopes[2, k] = slopes[3, m - 1] + (slopes[3, m] - slopes[3, m - 1]) * share if share else slopes[3, m - 1]


@no_alloc
def _places(
    state: Floats,
    chosen: Ints,
    rows: int,
    size: int,
    head: Floats,
    ages: Floats,
    line: Floats,
    slopes: Floats,
    out: Floats,
) -> None:
    for c in range(len(chosen)):
        i, count = chosen[c], 0
        taken = int(state[rows, i])
        slot = taken % size if taken > size else 0
        for _ in range(min(taken, size)):
            at, slot = rows + RING + SAMPLE * slot, slot + 1 if slot + 1 < size else 0
            if state[at, i] < head[c] - 1e-6:
                for row in range(SAMPLE):
                    line[row, count] = state[at + row, i]
                count += 1
        line[0, count], line[1, count], line[2, count], line[3, count] = (
            head[c],
            state[X, i],
            state[Y, i],
            state[FADE, i],
        )
        _slopes(line, count + 1, slopes)
        k = count
        for point in range(ages.shape[1]):
            while k > 0 and line[0, k] > ages[c, point]:
                k -= 1
            after = min(k + 1, count)
            span = line[0, after] - line[0, k]
            t = max(ages[c, point] - line[0, k], 0.0) / span if k < count else 0.0
            for row in range(1, SAMPLE):
                rise = line[row, after] - line[row, k]
                value = line[row, k] + rise * t
                if row < 3:
                    first, second = slopes[row, k] * span, slopes[row, after] * span
                    value += t * (1 - t) * ((first - rise) * (1 - t) - (second - rise) * t)
                out[row - 1, c, point] = value
