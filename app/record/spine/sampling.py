"""Follows every picture through a span, closely enough that straight lines between the samples will do."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from app.arrays import Floats, Ints, Keys
from app.draw.build import build
from app.draw.items import DrawList, Meshes, Sprites
from app.draw.moment import Moment
from app.record.capture import Capture
from app.record.spans import Span
from app.record.spine.parts import Part, PartKey, pieces, tints
from app.sim.simulation import OnDemand

SAMPLING_SHARE = 0.25
"""Of the allowed error. A kink strays up to twice as far as a midpoint shows."""
_LEAST_RATE = 60
_FINEST_PLACE = 1e-4
_FINEST_LOOK = 1e-3
"""In seconds: how closely a jump of colour or picture is located."""


class Blocked(Exception):
    """A part showed something that bones cannot, and that the survey had missed."""


class Rows(NamedTuple):
    """One part's pictures at an instant."""

    id: Keys
    cutout: Ints
    values: Floats
    """Each row is x and y of every point, then the colour."""


class Sample(NamedTuple):
    time: float
    rows: dict[PartKey, Rows]


class Lifespan(NamedTuple):
    """One picture, from when it appears until it goes."""

    on: float
    off: float
    times: Floats
    cutout: Ints
    values: Floats


@dataclass
class Trace:
    """One part through a span. Lifespans are numbered as they begin."""

    orders: list[tuple[float, list[int]]] = field(default_factory=list)
    """The lifespans on show, from back to front, at each time that one begins."""
    _on: list[float] = field(default_factory=list)
    _off: list[float] = field(default_factory=list)
    _alive: dict[int, int] = field(default_factory=dict)
    _samples: list[tuple[float, Ints, Rows]] = field(default_factory=list)

    def add(self, time: float, changed_at: float, rows: Rows | None) -> None:
        ids = rows.id.tolist() if rows else []
        if len(set(ids)) < len(ids):
            # In a loop, a trail may linger while its particle is born again.
            ids = [name + (ids[:index].count(name) << 64) for index, name in enumerate(ids)]
        for gone in self._alive.keys() - ids:
            self._off[self._alive.pop(gone)] = changed_at
        born = [name for name in ids if name not in self._alive]
        for name in born:
            self._alive[name] = len(self._on)
            self._on.append(changed_at)
            self._off.append(math.inf)
        lifespans = [self._alive[name] for name in ids]
        if born:
            self.orders.append((changed_at, lifespans))
        if rows:
            self._samples.append((time, np.array(lifespans), rows))

    def lifespans(self) -> Iterator[Lifespan]:
        numbers = np.concatenate([lifespans for _, lifespans, _ in self._samples])
        times = np.concatenate([np.full(len(lifespans), time) for time, lifespans, _ in self._samples])
        cutout = np.concatenate([rows.cutout for *_, rows in self._samples])
        values = np.concatenate([rows.values for *_, rows in self._samples])
        order = np.argsort(numbers, kind="stable")
        for lifespan, chosen in enumerate(np.split(order, np.cumsum(np.bincount(numbers))[:-1])):
            yield Lifespan(self._on[lifespan], self._off[lifespan], times[chosen], cutout[chosen], values[chosen])


def span_times(capture: Capture, span: Span) -> tuple[float, float]:
    """A whole span keeps its exact length, whatever the frame rate."""
    if span.frames.start == 0 and capture.options.end_frame is None and capture.effects[span.part].part != "outro":
        return 0.0, capture.effects[span.part].simulation.duration
    return span.time(span.frames.start), span.time(span.frames.stop)


class Sampler:
    """Follows one node, so that a busy one costs the others nothing. Its times count from the span's start."""

    def __init__(self, capture: Capture, span: Span, node: str, parts: dict[PartKey, Part], flat: set[PartKey]) -> None:
        self._capture, self._span, self._node, self._parts, self._flat = capture, span, node, parts, flat
        self._effect = capture.effects[span.part]
        self._start, self._end = span_times(capture, span)
        # Spine keeps times as 32-bit floats.
        self._instant = max(5e-6, 8 * float(np.spacing(np.float32(self._end))))

    def traces(self) -> dict[PartKey, Trace]:
        traces: dict[PartKey, Trace] = {}
        before = 0.0
        for time, rows in self._samples():
            time -= self._start
            for key in rows.keys() - traces.keys():
                traces[key] = Trace()
            for key, trace in traces.items():
                trace.add(time, (before + time) / 2, rows.get(key))
            before = time
        return traces

    def _times(self) -> list[float]:
        rate = self._span.fps * math.ceil(_LEAST_RATE / self._span.fps)
        grid = [float(step / rate) for step in range(round(self._start * rate), math.ceil(self._end * rate))]
        # A loop's very end is its start again.
        end = self._end - self._instant * (self._effect.timeline.loop and self._effect.part != "outro")
        lives = self._effect.simulation.lives(self._node)
        moments = np.concatenate([lives.birth, lives.death]).round(9)
        around = np.concatenate([moments - self._instant, moments + self._instant, grid])
        return [self._start, *np.unique(around[(around > self._start) & (around < end)]).tolist(), end]

    def _samples(self) -> Iterator[Sample]:
        times, job = self._times(), self._capture.job
        job.total += len(times) - 1
        last = self._sample(times[0])
        yield last
        for start, end in job.over(pairwise(times)):
            # The middle comes first, since simulating backwards is slow.
            middle = self._sample((start + end) / 2) if end - start > 2.5 * self._instant else None
            first, last = last, self._sample(end)
            yield from self._refined(first, middle, last) if middle else [last]

    def _refined(self, first: Sample, middle: Sample, last: Sample) -> Iterator[Sample]:
        if not self._strays(first, middle, last):
            yield last
            return
        for start, end in ((first, middle), (middle, last)):
            if self._may_stray(start, end):
                yield from self._refined(start, self._sample((start.time + end.time) / 2), end)
            else:
                yield end

    def _may_stray(self, first: Sample, last: Sample) -> bool:
        """Whether a stretch is worth a sample in its middle. In a brief one, nothing that barely moves can stray."""
        gap = last.time - first.time
        if gap <= 2.5 * self._instant or gap > _FINEST_LOOK:
            return gap > _FINEST_LOOK
        if first.rows.keys() != last.rows.keys():
            return True
        for key, a in first.rows.items():
            b = last.rows[key]
            if not np.array_equal(a.id, b.id):
                return True
            moved = np.abs(a.values - b.values)[:, :-4].max()
            if gap > _FINEST_PLACE and moved > self._capture.options.position_error * SAMPLING_SHARE:
                return True
        return False

    def _strays(self, first: Sample, middle: Sample, last: Sample) -> bool:
        if not first.rows.keys() == middle.rows.keys() == last.rows.keys():
            return True
        options, gap = self._capture.options, last.time - first.time
        for key, b in middle.rows.items():
            a, c = first.rows[key], last.rows[key]
            if not (np.array_equal(a.id, b.id) and np.array_equal(b.id, c.id)):
                return True
            error = np.abs((a.values + c.values) / 2 - b.values) * 2 / SAMPLING_SHARE
            if gap > _FINEST_PLACE and np.hypot(error[:, :-4:2], error[:, 1:-4:2]).max() > options.position_error:
                return True
            turned = (a.cutout != b.cutout).any() or (b.cutout != c.cutout).any()
            if gap > _FINEST_LOOK and (turned or error[:, -4:].max() * 255 > options.color_error):
                return True
        return False

    def _draw_list(self, time: float) -> DrawList:
        particles = OnDemand(self._effect.simulation, Fraction(time))
        return build(Moment(self._effect.scene, self._effect.resources, time), particles, (self._node,))

    def _sample(self, time: float) -> Sample:
        rows: dict[PartKey, Rows] = {}
        for key, item in pieces(self._draw_list(time)):
            if key.node != self._node or key in self._flat:
                continue
            part = self._parts.setdefault(key, Part())
            cutout = part.see(item)
            if part.obstacle or not isinstance(item, Sprites | Meshes):
                raise Blocked
            points = item.vertices.reshape(len(item), -1) * self._capture.options.scale
            columns: list[Any] = [
                item.id,
                np.array(cutout),
                np.hstack([points, tints(item)]),
            ]
            if key in rows:
                columns = [np.concatenate(pair) for pair in zip(rows[key], columns, strict=True)]
            rows[key] = Rows(*columns)
        return Sample(time, rows)
