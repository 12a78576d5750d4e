"""Spine's kinds of timeline: what their keys cost, which of them to use, and how they are spelt."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from app.arrays import Floats
from app.record.spans import Span
from app.record.spine.fitting import Run, Style, fit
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
_SPLIT = {
    "translate": ("translatex", "translatey"), "scale": ("scalex", "scaley"), "shear": ("shearx", "sheary"),
    "rgba": ("rgb", "alpha"),
}  # fmt: skip
_COLORS = ("rgba", "rgb", "alpha")


class Samples(NamedTuple):
    """What one timeline must show of one picture. `weights` turns a difference into a share of the allowed error."""

    span: Span
    times: Floats
    values: Floats
    weights: Floats


class Track(NamedTuple):
    """One timeline of one bone, slot or constraint, with a run of keys for each picture that it serves."""

    kind: str
    runs: list[tuple[Span, Run]]

    @property
    def held(self) -> dict[str, float] | None:
        """Its values, if they never change, so that the setup pose can hold them."""
        first = self.runs[0][1].values
        if self.kind in _CHANNELS and all(np.array_equal(run.values, first[:1]) for _, run in self.runs):
            return dict(zip(_CHANNELS[self.kind], first[0].tolist(), strict=True))
        return None

    def cost(self, binary: bool) -> int:
        """In JSON a timeline's name counts too, and the step after a value that is held."""
        words = 0 if binary else 12 + 18 * sum(len(run.times) == 1 for _, run in self.runs[:-1])
        return 0 if self.held else 3 + words + sum(run.cost for _, run in self.runs)


def _costs(kind: str, channels: int, options: Export) -> tuple[int, int]:
    """About how many bytes a key takes, and how many more a curve."""
    is_color, channels = kind in _COLORS, 6 if kind == "mix" else channels
    curves = 1 if options.spine_version == "3.8" else channels
    if options.binary:
        return 5 + channels * (1 if is_color else 4), 16 * curves
    return 15 + (18 if kind in ("rgba", "rgb") else 5 + 7 * channels), 48 if curves < channels else 10 + 21 * curves


def _style(kind: str, channels: int, options: Export) -> Style:
    if kind == "deform":
        return Style(2, 1, None)
    old, costs = options.spine_version == "3.8", _costs(kind, channels, options)
    if kind in _COLORS:
        return Style(1, *costs, old, bounds=(0, 255), whole=True)
    return Style(channels, *costs, old, _WIDEST_TURN if old and kind in ("rotate", "shear") else math.inf)


def fit_track(kind: str, pictures: Sequence[Samples], options: Export) -> Track:
    style = _style(kind, pictures[0].values.shape[1], options)
    runs: list[tuple[Span, Run]] = []
    ended = 0.0
    for index, each in enumerate(pictures):
        following = [other.times[0] for other in pictures[index + 1 : index + 2] if other.span == each.span]
        room = ended if index and pictures[index - 1].span == each.span else -1.0, min(following, default=0.0)
        times, values = _with_round_ends(each, room, style)
        joins = times[-1] * each.span.fps >= len(each.span.frames) - 0.5
        runs.append((each.span, fit(times, values, each.weights, style, joins)))
        ended = times[-1]
    return Track(kind, runs)


def _with_round_ends(samples: Samples, room: tuple[float, float], style: Style) -> tuple[Floats, Floats]:
    """Carried straight on, while the picture is hidden, to times that are shorter to write."""
    times, values = samples.times.copy(), samples.values.copy()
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


def fit_tracks(kind: str, pictures: Sequence[Samples], options: Export) -> list[Track]:
    """One timeline for all channels, or one for each half of them, whichever costs less."""
    joint = fit_track(kind, pictures, options)
    if options.spine_version == "3.8" or kind not in _SPLIT or joint.held:
        return [joint]
    halves = [slice(0, -1), slice(-1, None)]
    motion = [sum(float(np.ptp(each.values[:, half], axis=0).max()) for each in pictures) for half in halves]
    # The quieter half goes first, and leaves the other what it does not need.
    first, second = sorted(range(2), key=motion.__getitem__)
    apart = 1.0 if kind in _COLORS else math.sqrt(2)
    some = [_part(each, halves[first], apart) for each in pictures]
    tracks = {first: fit_track(_SPLIT[kind][first], some, options)}
    rest = []
    for each, (_, run) in zip(pictures, tracks[first].runs, strict=True):
        used = (run.at(each.times) - each.values[:, halves[first]]) * each.weights[:, halves[first]]
        rest.append(_part(each, halves[second], 1.0 if kind in _COLORS else 1 / np.sqrt((1 - used**2).clip(0.5, 1))))
    tracks[second] = fit_track(_SPLIT[kind][second], rest, options)
    return min([joint], [tracks[0], tracks[1]], key=lambda listed: sum(each.cost(options.binary) for each in listed))


def _part(samples: Samples, channels: slice, strictness: Floats | float) -> Samples:
    return samples._replace(values=samples.values[:, channels], weights=samples.weights[:, channels] * strictness)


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


def _values(kind: str, values: list[float], digits: int, old: bool) -> Fields:
    if kind == "deform":
        return {"vertices": [short(value, digits) for value in values]}
    if kind == "mix":
        mix = short(values[0], digits)
        if old:
            return {"rotateMix": 0, "translateMix": mix, "scaleMix": 0, "shearMix": 0}
        return {"mixRotate": 0, "mixX": mix, "mixY": mix, "mixScaleX": 0, "mixScaleY": 0, "mixShearY": 0}
    if kind in ("rgba", "rgb"):
        return {"color": bytes(map(round, values)).hex()}
    if kind == "alpha":
        return {"value": short(values[0] / 255, 3)} if values[0] else {}
    names = ("x", "y") if len(values) == 2 else ("angle" if old else "value",)
    rest = kind.startswith("scale")
    return {name: short(value, digits) for name, value in zip(names, values, strict=True) if value != rest}


def _curve(kind: str, run: Run, index: int, old: bool) -> Fields:
    handles = run.curves[index]
    if np.isnan(handles[0, 0]):
        return {}
    if old:
        start, end = (np.append(run.times[key], run.values[key]) for key in (index, index + 1))
        channel = 1 + int(np.abs(end - start)[1:].argmax())
        shares = ((handles - start) / np.where(end == start, 1, end - start))[:, [0, channel]]
        return {name: short(share, 5) for name, share in zip(("curve", "c2", "c3", "c4"), shares.flat, strict=True)}
    unit, digits = (255, 3) if kind in _COLORS else (1, run.digits)
    channels = handles[:, 1:].T if kind != "mix" else np.outer([0, 1, 1, 0, 0, 0], handles[:, 1])
    times = [short(time, 6) for time in handles[:, 0]]
    return {"curve": [n for pair in channels for k in (0, 1) for n in (times[k], short(pair[k] / unit, digits))]}


def track_keys(track: Track, span: Span, old: bool) -> list[Fields]:
    """`old` is Spine 3.8.

    While a slot is hidden its values may slide to the next picture's, so only some runs need to end in a step.
    """
    runs, timeline = [run for own, run in track.runs if own == span], Timeline()
    # A key that only repeats the one before says nothing that a step does not.
    holds = [
        len(run.times) > 1 and np.isnan(run.curves[-2, 0, 0]) and not np.ptp(run.values[-2:], axis=0).any()
        for run in runs
    ]
    runs = [
        run._replace(times=run.times[:-1], values=run.values[:-1]) if hold else run
        for run, hold in zip(runs, holds, strict=True)
    ]
    for number, run in enumerate(runs):
        if number and len(run.times) == 1 and np.array_equal(runs[number - 1].values, run.values):
            continue
        for index, (time, values) in enumerate(zip(run.times.tolist(), run.values.tolist(), strict=True)):
            fields = _values(track.kind, values, run.digits, old) | _curve(track.kind, run, index, old)
            if index == len(run.times) - 1 and number < len(runs) - 1:
                touches = index and runs[number + 1].times[0] <= time
                fields |= {"curve": "stepped"} if touches or holds[number] or not index else {}
                time -= instant_at(time) if touches else 0
            timeline.add(time, fields)
    return timeline.keys


def setup_of(tracks: Sequence[Track]) -> Mapping[str, float]:
    return {name: value for track in tracks for name, value in (track.held or {}).items()}


def timelines_of(tracks: Sequence[Track], span: Span, old: bool) -> dict[str, list[Fields]]:
    """By Spine's names. What never changes is left to the setup pose."""
    moving = (track for track in tracks if not track.held)
    found = {"color" if old and track.kind == "rgba" else track.kind: track_keys(track, span, old) for track in moving}
    return {name: keys for name, keys in found.items() if keys}
