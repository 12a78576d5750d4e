"""Spine's kinds of timeline: what their keys cost, which of them to use, and how they are spelt."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from app.arrays import Floats
from app.record.spans import Span
from app.record.spine.fitting import Run, Style, fit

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

    @property
    def cost(self) -> int:
        return 0 if self.held else 3 + sum(run.cost for _, run in self.runs)


def _style(kind: str, channels: int, old: bool) -> Style:
    """Costs are those of a binary skeleton, where a curve is dearest."""
    if kind == "deform":
        return Style(2, 1, None)
    curve = 16 if old else 16 * (6 if kind == "mix" else channels)
    if kind in _COLORS:
        return Style(1, 5 + channels, curve, old, bounds=(0, 255), whole=True)
    widest = _WIDEST_TURN if old and kind in ("rotate", "shear") else math.inf
    return Style(channels, 5 + 4 * (6 if kind == "mix" else channels), curve, old, widest)


def fit_track(kind: str, pictures: Sequence[Samples], old: bool) -> Track:
    style = _style(kind, pictures[0].values.shape[1], old)
    runs: list[tuple[Span, Run]] = []
    ended = 0.0
    for index, each in enumerate(pictures):
        following = [other.times[0] for other in pictures[index + 1 : index + 2] if other.span == each.span]
        room = ended if index and pictures[index - 1].span == each.span else -1.0, min(following, default=0.0)
        times, values = _with_round_ends(each, room, style)
        runs.append((each.span, fit(times, values, each.weights, style)))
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


def fit_tracks(kind: str, pictures: Sequence[Samples], old: bool) -> list[Track]:
    """One timeline for all channels, or one for each half of them, whichever costs less. `old` is Spine 3.8."""
    joint = fit_track(kind, pictures, old)
    if old or kind not in _SPLIT or joint.held:
        return [joint]
    halves = [slice(0, -1), slice(-1, None)]
    motion = [sum(float(np.ptp(each.values[:, half], axis=0).max()) for each in pictures) for half in halves]
    # The quieter half goes first, and leaves the other what it does not need.
    first, second = sorted(range(2), key=motion.__getitem__)
    apart = 1.0 if kind in _COLORS else math.sqrt(2)
    some = [_part(each, halves[first], apart) for each in pictures]
    tracks = {first: fit_track(_SPLIT[kind][first], some, old)}
    rest = []
    for each, (_, run) in zip(pictures, tracks[first].runs, strict=True):
        used = (run.at(each.times) - each.values[:, halves[first]]) * each.weights[:, halves[first]]
        rest.append(_part(each, halves[second], 1.0 if kind in _COLORS else 1 / np.sqrt((1 - used**2).clip(0.5, 1))))
    tracks[second] = fit_track(_SPLIT[kind][second], rest, old)
    return [tracks[0], tracks[1]] if tracks[0].cost + tracks[1].cost < joint.cost else [joint]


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
    """While a slot is hidden its values may slide to the next picture's, so only some runs need to end in a step."""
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
