"""Follows every picture through a span, closely enough that straight lines between the samples will do."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from app.arrays import Floats, Ints
from app.draw.build import build
from app.draw.items import DrawList
from app.draw.moment import Moment
from app.record.capture import Capture
from app.record.spans import Span
from app.record.spine.fitting import thinned
from app.record.spine.parts import Part, Rows
from app.record.spine.pieces import PartKey, pieces
from app.record.spine.stills import Stills
from app.record.spine.timelines import instant_at, switch_time
from app.sim.simulation import OnDemand
from project_schema.exports import Export

SAMPLING_SHARE = 0.08
"""Of the allowed error: how far a sample may be from the middle of its neighbours before the gaps are halved."""
_NEEDLESS = 0.005
"""Of the allowed error: a sample that is this near to the line between two others says nothing."""
_RATE = 100
"""Samples a second, before midpoints. Keys take their times, which are then short to write."""
_FINEST_PLACE = 1e-4
_FINEST_LOOK = 1e-3
"""In seconds: how closely a jump of colour or picture is located."""


class Blocked(Exception):
    """A part showed something that bones cannot, and that the survey had missed."""


class Sample(NamedTuple):
    time: float
    rows: dict[PartKey, Rows]


class Lifespan(NamedTuple):
    """One picture, from when it appears until it goes."""

    span: Span
    id: int
    younger: int
    """How many younger pictures have its id when it appears."""
    on: float
    off: float
    """Infinite if it is on show when the span ends."""
    times: Floats
    cutout: Ints
    values: Floats


@dataclass
class Trace:
    """One part through a span. Lifespans are numbered as they begin."""

    span: Span
    length: float
    _orders: list[list[int]] = field(default_factory=list)
    """The lifespans on show, from back to front, as each one begins."""
    _ids: list[tuple[int, int]] = field(default_factory=list)
    _on: list[float] = field(default_factory=list)
    _off: list[float] = field(default_factory=list)
    _alive: dict[int, int] = field(default_factory=dict)
    _twins: dict[int, list[int]] = field(default_factory=dict)
    _samples: list[tuple[float, Ints, Rows]] = field(default_factory=list)

    def add(self, time: float, changed_at: float, rows: Rows | None, newborn: Collection[int]) -> None:
        """`newborn` are the ids of the particles that were born since the last sample."""
        ids, changed_at = rows.id.tolist() if rows else [], switch_time(changed_at)
        for name in newborn:
            known = self._twins.get(name, [name])
            if known[0] in self._alive and 0 < ids.count(name) <= len(known):
                # It has taken over from the one that had its id a loop before, at the instant that that one went.
                self._off[self._alive.pop(known[0])] = changed_at
                self._twins[name] = [*known[1:], known[-1] + (1 << 64)]
        if len(set(ids)) < len(ids) or self._twins:
            ids = self._told_apart(ids)
        for gone in self._alive.keys() - ids:
            self._off[self._alive.pop(gone)] = changed_at
        born = [name for name in ids if name not in self._alive]
        for name in born:
            self._alive[name] = len(self._on)
            younger = sum(other > name for other in self._twins.get(name % 2**64, ()))
            self._ids.append((name % 2**64, younger))
            self._on.append(changed_at)
            self._off.append(math.inf)
        lifespans = [self._alive[name] for name in ids]
        self._orders += [lifespans] * len(born)
        if rows:
            self._samples.append((time, np.array(lifespans), rows))

    def _told_apart(self, ids: list[int]) -> list[int]:
        """In a loop, a trail may linger while its particle is born again. The older of the two goes first."""
        twins = {}
        for name, count in Counter(ids).items():
            known = self._twins.get(name, [name])[-count:]
            twins[name] = known + [known[-1] + (more << 64) for more in range(1, count - len(known) + 1)]
        self._twins = {name: listed for name, listed in twins.items() if listed != [name]}
        return [twins[name][ids[:index].count(name)] for index, name in enumerate(ids)]

    def lifespans(self, options: Export) -> list[tuple[Lifespan, list[int]]]:
        """As long as each can be seen. With it come those that are on show as it begins, from back to front."""
        seen = {
            number: _lean(kept, options) for number, life in enumerate(self._whole()) if (kept := _while_seen(life))
        }
        places = {number: place for place, number in enumerate(seen)}

        def shown(number: int) -> list[int]:
            others = (other for other in self._orders[number] if other in seen)
            return [places[other] for other in others if other == number or seen[other].off > seen[number].on]

        return [(life, shown(number)) for number, life in seen.items()]

    def _whole(self) -> Iterator[Lifespan]:
        numbers = np.concatenate([lifespans for _, lifespans, _ in self._samples])
        times = np.concatenate([np.full(len(lifespans), time) for time, lifespans, _ in self._samples])
        cutout = np.concatenate([rows.cutout for *_, rows in self._samples])
        values = np.concatenate([rows.values for *_, rows in self._samples])
        order = np.argsort(numbers, kind="stable")
        for lifespan, chosen in enumerate(np.split(order, np.cumsum(np.bincount(numbers))[:-1])):
            on, off = self._on[lifespan], self._off[lifespan]
            # The first and the last sample stand for the very ends.
            end, own = max(min(off, self.length), on + instant_at(on)), times[chosen].round(6)
            first = max(int(np.searchsorted(own, on + 1.6 * instant_at(on), "right")) - 1, 0)
            last = max(min(int(np.searchsorted(own, end - 2 * instant_at(end))), len(own) - 1), first)
            inner = first + 1 + np.flatnonzero(np.diff(own[first:last]))
            own, chosen = np.array([on, *own[inner], end]), chosen[[first, *inner, last]]
            yield Lifespan(self.span, *self._ids[lifespan], on, off, own, cutout[chosen], values[chosen])


def _while_seen(life: Lifespan) -> Lifespan | None:
    """A picture that has faded out for good, as a lingering trail may, would cost bones and overdraw for nothing."""
    seen = np.flatnonzero(life.values[:, -1] > 0)
    if not len(seen) or (count := seen[-1] + 2) >= len(life.times):
        return life if len(seen) else None
    off = max(switch_time(life.times[count - 1]), life.on + instant_at(life.on))
    times = np.append(life.times[: count - 1][life.times[: count - 1] < off], off)
    kept = [*range(len(times) - 1), count - 1]
    return life._replace(off=off, times=times, cutout=life.cutout[kept], values=life.values[kept])


def _lean(life: Lifespan, options: Export) -> Lifespan:
    """Without the samples that were taken only for other pictures, which in a busy system are most of them."""
    errors = np.append(np.full(life.values.shape[1] - 4, options.position_error), [options.color_error / 255] * 4)
    kept = np.abs(life.times * 2 * _RATE - (life.times * 2 * _RATE).round()) < 1e-6
    kept[thinned(life.times, life.values, 1 / (_NEEDLESS * errors), 2)] = True
    switches = np.flatnonzero(np.diff(life.cutout))
    kept[switches] = kept[switches + 1] = True
    return life._replace(times=life.times[kept], cutout=life.cutout[kept], values=life.values[kept])


def span_times(capture: Capture, span: Span) -> tuple[float, float]:
    """A whole span keeps its exact length, whatever the frame rate."""
    if span.part in capture.windows:
        return capture.windows[span.part]
    if span.frames.start == 0 and capture.options.end_frame is None and capture.effects[span.part].part != "outro":
        return 0.0, capture.effects[span.part].simulation.duration
    return span.time(span.frames.start), span.time(span.frames.stop)


class Sampler:
    """Follows one node, so that a busy one costs the others nothing. Its times count from the span's start."""

    def __init__(
        self, capture: Capture, span: Span, node: str, part_of: Callable[[PartKey], Part | None],
        closed: Collection[str], stills: Stills,
    ) -> None:  # fmt: skip
        """`part_of` gives None for a part that is drawn into a frame sequence."""
        self._capture, self._span, self._node, self._part_of, self._closed = capture, span, node, part_of, closed
        self._effect, self._stills = capture.effects[span.part], stills
        self._start, self._end = span_times(capture, span)
        # Spine keeps times as 32-bit floats.
        self._instant = max(5e-6, 8 * float(np.spacing(np.float32(self._end))))

    def traces(self) -> dict[PartKey, Trace]:
        traces: dict[PartKey, Trace] = {}
        lives, before = self._effect.simulation.lives(self._node), 0.0
        births = (lives.birth - self._start).round(9)
        for time, rows in self._samples():
            time -= self._start
            newborn = lives.id[(births > round(before, 9)) & (births <= round(time, 9))].tolist()
            # What is not there at time 0 must not be rounded back onto it.
            changed_at = max((before + time) / 2, instant_at(0.0)) if time else 0.0
            for key in rows.keys() - traces.keys():
                traces[key] = Trace(self._span, round(self._end - self._start, 6))
            for key, trace in traces.items():
                trace.add(time, changed_at, rows.get(key), newborn)
            before = time
        return traces

    def _times(self) -> list[float]:
        grid = self._start + np.arange(math.ceil((self._end - self._start) * _RATE)) / _RATE
        # A loop's very end is its start again.
        end = self._end - self._instant * (self._effect.timeline.loop and self._effect.part != "outro")
        lives = self._effect.simulation.lives(self._node)
        moments = np.concatenate([lives.birth, lives.death]).round(9)
        # A jump that is due on a frame must be over by then.
        frames = [self._span.time(frame) for frame in self._span.frames]
        grid = np.append(grid[~np.isin(grid.round(5), np.append(moments, frames).round(5))], frames)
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
            yield from (middle, last)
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
            error = np.abs((a.values + c.values) / 2 - b.values) / SAMPLING_SHARE
            if gap > _FINEST_PLACE and np.hypot(error[:, :-4:2], error[:, 1:-4:2]).max() > options.position_error:
                return True
            turned = (a.cutout != b.cutout).any() or (b.cutout != c.cutout).any()
            if gap > _FINEST_LOOK and (turned or error[:, -4:].max() * 255 > options.color_error):
                return True
        return False

    def _draw_list(self, time: float) -> DrawList:
        particles = OnDemand(self._effect.simulation, Fraction(time))
        moment = Moment(self._effect.scene, self._effect.resources, time)
        return self._stills.apply(build(moment, particles, (self._node,)), moment)

    def _sample(self, time: float) -> Sample:
        rows: dict[PartKey, Rows] = {}
        for key, item in pieces(self._draw_list(time), self._closed):
            if key.node != self._node or not (part := self._part_of(key)):
                continue
            found = part.see(item)
            if part.obstacle or found is None:
                raise Blocked
            found.values[:, :-4] *= self._capture.options.scale
            both = zip(rows.get(key, found), found, strict=True)
            rows[key] = Rows._make(map(np.concatenate, both)) if key in rows else found
        return Sample(time, rows)
