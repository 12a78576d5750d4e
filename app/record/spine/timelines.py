"""Spine's kinds of timeline: what their keys cost, which of them to use, and how they are spelt."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from app.arrays import Flags, Floats
from app.record.spans import Span
from app.record.spine.fitting import Run, Style, fit, resting
from app.record.spine.segments import FIRST, FIRST_TIME, SECOND, SECOND_TIME
from project_schema.exports import Export

Fields: TypeAlias = dict[str, Any]
_WIDEST_TURN = 170.0
"""Spine 3.8 turns the short way between keys."""
_CHANNELS = {
    "translate": ("x", "y"), "translatex": ("x",), "translatey": ("y",), "rotate": ("rotation",),
    "scale": ("scaleX", "scaleY"), "scalex": ("scaleX",), "scaley": ("scaleY",),
    "shear": ("shearX", "shearY"), "shearx": ("shearX",), "sheary": ("shearY",),
    "rgba": tuple("rgba"), "rgb": tuple("rgb"), "alpha": ("a",), "mix": ("mix",),
}  # fmt: skip
"""What each timeline keys, by the names of the setup pose."""
_COLORS = ("rgba", "rgb", "alpha")
_DIGITS = 8
"""Values come rounded. This only takes off what floats add to them."""


class Samples(NamedTuple):
    """What one timeline must show of one picture. `weights` turns a difference into a share of the allowed error."""

    span: Span
    times: Floats
    values: Floats
    weights: Floats
    waits: bool = False
    """Whether its slot waits for it with an alpha of 0, where the picture before it ended."""


class Track(NamedTuple):
    """One timeline of one bone, slot or constraint, with a run of keys for each picture that it serves."""

    kind: str
    runs: list[tuple[Span, Run]]

    @property
    def is_held(self) -> bool:
        first = self.runs[0][1].values
        return self.kind in _CHANNELS and all(np.array_equal(run.values, first[:1]) for _, run in self.runs)

    @property
    def setup(self) -> Floats | None:
        """The values that it begins by holding, if the setup pose can hold them. That is shown before the first key."""
        run = self.runs[0][1]
        is_steady = self.kind in _CHANNELS and (len(run.times) == 1 or _is_flat(run, 0))
        # Keys multiply the setup's scale, and would need more digits.
        is_free = not self.kind.startswith("scale") or self.is_held or (run.values[0] == 1).all()
        # A constraint's setup has no mix, so that it does nothing in an animation that does not key it.
        return run.values[0] if is_steady and is_free and not (self.kind == "mix" and run.values[0].any()) else None

    def negated(self) -> "Track":
        signs = np.where(np.arange(6) < FIRST_TIME, -1, 1)
        runs = [(span, run._replace(values=-run.values, segments=run.segments * signs)) for span, run in self.runs]
        return Track(self.kind, runs)

    def cost(self, binary: bool) -> int:
        """In JSON a timeline's name counts too, and the step after a value that is held."""
        words = 0 if binary else 12 + 18 * sum(len(run.times) == 1 for _, run in self.runs[:-1])
        return 0 if self.is_held else 3 + words + sum(run.cost for _, run in self.runs)


def _is_flat(run: Run, segment: int) -> bool:
    return (
        bool(np.isnan(run.segments[segment, 0, FIRST])) and not np.ptp(run.segments[segment, :, :FIRST], axis=1).any()
    )


def _costs(kind: str, options: Export) -> tuple[int, int]:
    """About how many bytes a key takes, and how many more a curve."""
    is_color, channels = kind in _COLORS, 6 if kind == "mix" else len(_CHANNELS[kind])
    curves = 1 if options.spine_version == "3.8" else channels
    if options.binary:
        return 5 + channels * (1 if is_color else 4), 16 * curves
    return 15 + (18 if kind in ("rgba", "rgb") else 5 + 7 * channels), 48 if curves < channels else 10 + 21 * curves


def style_of(kind: str, options: Export) -> Style:
    if kind == "deform":
        return Style(2, 1, None, terse=not options.binary)
    old, costs = options.spine_version == "3.8", _costs(kind, options)
    if kind in _COLORS:
        return Style(1, *costs, old, bounds=(0, 255), whole=True, terse=not options.binary)
    widest = _WIDEST_TURN if old and kind in ("rotate", "shear") else math.inf
    return Style(len(_CHANNELS[kind]), *costs, old, widest, terse=not options.binary)


class Keying:
    """Builds a track, a picture at a time. Each may be fitted in several ways before one is added to `track`."""

    def __init__(self, kind: str, pictures: Sequence[tuple[Span, Floats]], options: Export) -> None:
        """Each picture has its span and its times."""
        self.track, self.style, self._pictures = Track(kind, []), style_of(kind, options), pictures

    def fit(
        self, times: Floats, values: Floats, weights: Floats, still: Flags, waits: tuple[bool, bool] = (False, False)
    ) -> Run:
        """Of the next picture. One channel may stand for two that are equal.

        `waits` says whether the slot waits unseen before it and after it."""
        (kind, runs), index = self.track, len(self.track.runs)
        span, is_twin = self._pictures[index][0], values.shape[1] < self.style.together
        style = self.style._replace(together=1, twins=2) if is_twin else self.style
        before = np.ones(values.shape[1]) if kind.startswith("scale") else None
        if runs and values.shape[1] == len(set(runs[-1][1].values[-1])) == 1:
            before = runs[-1][1].values[-1, :1]
        elif runs:
            before = runs[-1][1].values[-1] if runs[-1][1].values.shape[1] == values.shape[1] else None
        joins = times[-1] * span.fps >= len(span.frames) - 0.5
        if style.terse:
            follows = index and runs[-1][0] == span
            ended = max(self._pictures[index - 1][1][-1], runs[-1][1].times[-1]) if follows else -1.0
            begins = min((own[0] for other, own in self._pictures[index + 1 : index + 2] if other == span), default=0.0)
            room = math.inf if waits[0] else ended, 0.0 if waits[1] else begins
            times, values = _with_round_ends(times, values, room, style)
        if waits[1]:
            values, weights = values.copy(), np.broadcast_to(weights, values.shape).copy()
            values[-1, -1], weights[-1, -1] = 0, 2
        run = fit(times, values, weights, style, joins, still, before)._replace(steps=waits[1])
        if is_twin:
            return run._replace(values=run.values.repeat(2, axis=1), segments=run.segments.repeat(2, axis=1))
        return run


def fit_track(kind: str, pictures: Sequence[Samples], options: Export) -> Track:
    keying = Keying(kind, [each[:2] for each in pictures], options)
    waits = [each.waits and kind != "rgb" for each in pictures]
    for (span, times, values, weights, _), *own in zip(pictures, waits, [*waits[1:], False], strict=True):
        keying.track.runs.append((span, keying.fit(times, values, weights, resting(times, values), (own[0], own[1]))))
    return keying.track


def _with_round_ends(times: Floats, values: Floats, room: tuple[float, float], style: Style) -> tuple[Floats, Floats]:
    """Carried straight on, while the picture is hidden, to times that are shorter to write."""
    times, values = times.copy(), values.copy()
    for end, near, rounding in ((0, 1, math.floor), (-1, -2, math.ceil)):
        slope = (values[near] - values[end]) / (times[near] - times[end])
        for per_second in (1000,) if slope.any() else (10, 100, 1000):
            time = rounding(times[end] * per_second) / per_second
            value = values[end] + slope * (time - times[end])
            is_gentle = abs(time - times[end]) < abs(times[near] - times[end]) or not slope.any()
            if (
                (time > room[0] if end == 0 else time < room[1])
                and is_gentle
                and (value == value.clip(*style.bounds)).all()
            ):
                times[end], values[end] = time, value
                break
    return times, values


def fit_colors(pictures: Sequence[Samples], options: Export) -> list[Track]:
    """One timeline for all channels, or one for alpha and one for the rest, whichever costs less."""
    if options.spine_version == "3.8":
        return [fit_track("rgba", pictures, options)]
    apart = [
        fit_track(
            kind,
            [each._replace(values=each.values[:, part], weights=each.weights[:, part]) for each in pictures],
            options,
        )
        for kind, part in (("rgb", slice(3)), ("alpha", slice(3, 4)))
    ]
    if apart[1].is_held or (apart[0].is_held and options.binary):
        return apart
    joint = [fit_track("rgba", pictures, options)]
    return min(joint, apart, key=lambda listed: sum(each.cost(options.binary) for each in listed))


def short(value: float, digits: int) -> float:
    """A whole number is written without its point."""
    value = round(float(value), digits)
    return int(value) if value.is_integer() else value


def instant_at(time: float) -> float:
    """The least step that a key's time takes: Spine keeps times as 32-bit floats."""
    return float(10.0 ** max(math.ceil(math.log10(4 * float(np.spacing(np.float32(max(time, 1)))))), -5))


def switch_time(time: float) -> float:
    """Rounded down, so that a switch that falls on a frame is never a frame late."""
    step = instant_at(time)
    return round(math.floor(time / step + 0.02) * step, 5)


class Timeline:
    """Keys in strictly rising 32-bit time, as Spine needs them."""

    def __init__(self) -> None:
        self.keys: list[Fields] = []

    def add(self, time: float, fields: Fields) -> None:
        while self.keys and np.float32(self.keys[-1].get("time", 0)) >= np.float32(time):
            self.keys.pop()
        self.keys.append(({"time": short(time, 6)} if time else {}) | fields)


def _values(kind: str, values: list[float], old: bool) -> Fields:
    if kind == "deform":
        return {"vertices": [short(value, _DIGITS) for value in values]}
    if kind == "mix":
        mix = short(values[0], _DIGITS)
        if old:
            return {"rotateMix": 0, "translateMix": mix, "scaleMix": 0, "shearMix": 0}
        # The mixes along y are those along x unless they are given.
        return {"mixRotate": 0, "mixX": mix, "mixScaleX": 0, "mixShearY": 0}
    if kind in ("rgba", "rgb"):
        return {"color": bytes(map(round, values)).hex()}
    if kind in ("position", "spacing"):
        return {kind if old else "value": values[0]}
    if kind == "alpha":
        return {"value": short(values[0] / 255, 3)} if values[0] else {}
    names = ("x", "y") if len(values) == 2 else ("angle" if old else "value",)
    rest = kind.startswith("scale")
    return {name: short(value, _DIGITS) for name, value in zip(names, values, strict=True) if value != rest}


def _curve(kind: str, run: Run, index: int, base: Floats, old: bool) -> Fields:
    """`base` is what the setup pose adds."""
    if index >= len(run.times) - 1 or np.isnan(run.segments[index, 0, FIRST]):
        return {}
    handles = run.segments[index][:, [[FIRST_TIME, FIRST], [SECOND_TIME, SECOND]]]
    if old:
        channel = int(np.abs(run.values[index + 1] - run.values[index]).argmax())
        start, end = (np.array([run.times[key], run.values[key, channel]]) for key in (index, index + 1))
        shares = (handles[channel] - start) / np.where(end == start, 1, end - start)
        return {name: short(share, 5) for name, share in zip(("curve", "c2", "c3", "c4"), shares.flat, strict=True)}
    unit, digits = (255, 3) if kind in _COLORS else (1, _DIGITS)
    handles[..., 1] = (handles[..., 1] - base[:, None]) / unit
    if kind == "mix":
        handles = handles * np.array([[[1, used]] for used in (0, 1, 1, 0, 0, 0)])
    pairs = handles.reshape(-1, 2).tolist()
    return {"curve": [number for time, value in pairs for number in (short(time, 6), short(value, digits))]}


def _needed(runs: Iterable[Run], setup: Floats | None) -> list[Run]:
    """Without the keys that only repeat the values before them, since a step says the same."""
    kept: list[Run] = []
    for run in runs:
        before = kept[-1].values[-1] if kept else setup
        if before is not None and np.array_equal(before, run.values[0]) and (len(run.times) == 1 or _is_flat(run, 0)):
            kept[-1:] = [last._replace(steps=True) for last in kept[-1:]]
            run = run._replace(times=run.times[1:], values=run.values[1:], segments=run.segments[1:])
        if len(run.times) > 1 and _is_flat(run, -1):
            run = run._replace(times=run.times[:-1], values=run.values[:-1], steps=True)
        kept += [run] * bool(len(run.times))
    return kept


def track_keys(track: Track, span: Span, old: bool) -> list[Fields]:
    """`old` is Spine 3.8.

    While a slot is hidden its values may slide to the next picture's, so only some runs need to end in a step.
    """
    kind, setup, timeline = track.kind, track.setup, Timeline()
    adds = kind not in _COLORS and not kind.startswith("scale")
    base = setup if adds and setup is not None else 0 * track.runs[0][1].values[0]
    runs = _needed((run for own, run in track.runs if own == span), setup)
    for number, run in enumerate(runs):
        for index, (time, values) in enumerate(zip(run.times.tolist(), (run.values - base).tolist(), strict=True)):
            fields = _values(kind, values, old) | _curve(kind, run, index, base, old)
            if index == len(run.times) - 1 and number < len(runs) - 1:
                following = runs[number + 1]
                touches = index and following.times[0] <= time
                if (touches or run.steps or not index) and not np.array_equal(run.values[-1], following.values[0]):
                    fields |= {"curve": "stepped"}
                time -= instant_at(time) if touches else 0
            timeline.add(time, fields)
    return timeline.keys


def setup_of(tracks: Sequence[Track]) -> Mapping[str, float]:
    held = ((track.kind, track.setup) for track in tracks)
    return {
        name: value
        for kind, own in held
        if own is not None
        for name, value in zip(_CHANNELS[kind], own.tolist(), strict=True)
    }


def timelines_of(tracks: Sequence[Track], span: Span, old: bool) -> dict[str, list[Fields]]:
    """By Spine's names. What never changes is left to the setup pose."""
    moving = (track for track in tracks if not track.is_held)
    found = {"color" if old and track.kind == "rgba" else track.kind: track_keys(track, span, old) for track in moving}
    return {name: keys for name, keys in found.items() if keys}
