"""PixiJS's value lists and eases, as life curves."""

import re
from typing import Any, TypeAlias

import numpy as np

from app.errors import EmberstageError
from app.importers.draft import Draft, keys
from app.importers.fields import Fields, block, flag, listed, number
from project_schema.values import rgba

Points: TypeAlias = list[tuple[float, tuple[float, ...]]]
"""Shares of life, each with one channel or three."""


def color(value: Any) -> tuple[float, ...]:
    written = re.sub(r"^#?(\w)(\w)(\w)$", r"\1\1\2\2\3\3", str(value).strip().lower())
    digits = re.fullmatch(r"(?:#|0x)?(?:[0-9a-f]{2})?([0-9a-f]{6})", written)
    if not digits:
        raise EmberstageError(f"color: must be six hex digits, not {str(value)[:40]!r}")
    return rgba("#" + digits[1])[:3]


class Curves:
    def __init__(self, draft: Draft, ease: Any) -> None:
        """`ease` is the emitter's, which warps the age that every curve is read at."""
        self.draft = draft
        self._ease = self._segments(ease)

    def points(self, config: Fields, name: str) -> tuple[Points, str]:
        """A curve, and the easing between its points."""
        curve = config.block(name)
        points = _written(curve, name)
        stepped = flag(curve.get("isStepped")) and len(points) > 1
        # A list whose second point is at the end of life is one straight line, whatever else it says.
        if len(points) > 1 and points[1][0] >= 1:
            points, stepped = [(0.0, points[0][1]), (1.0, points[1][1])], False
        points.sort(key=lambda point: point[0])
        if eases := [ease for ease in (self._ease, self._segments(curve.get("ease"))) if ease]:
            times = warped = np.linspace(0, 1, (64 if stepped else 8) * max(*map(len, eases), 4) + 1)
            for ease in eases:
                warped = _warp(ease, warped)
            points = list(zip(times.tolist(), _read(points, warped, stepped), strict=True))
            if stepped:
                points = [point for i, point in enumerate(points) if not i or point[1] != points[i - 1][1]]
        elif points[0][0] != 0 or points[-1][0] > 1:
            first, last = _read(points, np.array([0.0, 1.0]), stepped)
            points = [(0.0, first), *(point for point in points if 0 < point[0] < 1), (1.0, last)]
        return points, "step" if stepped else "linear"

    def product(self, config: Fields, name: str, factor: float = 1.0) -> tuple[tuple[float, float], Any]:
        """A curve with its `minMult`, as the ends of a number and a life curve whose peak is 1."""
        points, easing = self.points(config, name)
        peak = max((value[0] for _, value in points), key=abs)
        ends = peak * factor * number(config.get("minMult"), "minMult", 1), peak * factor
        return ends, keys(((at, value[0] / peak if peak else 1.0) for at, value in points), easing)

    def _segments(self, ease: Any) -> list[list[float]]:
        if ease and not isinstance(ease, list | Fields):
            self.draft.warn(f"the ease {str(ease)[:40]} is not a list of segments, and is left out")
            return []
        segments = [block(segment, "ease") for segment in self.draft.at_most(64, listed(ease or None), "eases")]
        return [[number(segment.get(name), f"ease.{name}") for name in ("s", "cp", "e")] for segment in segments]


def _written(curve: Fields, name: str) -> Points:
    def channels(value: Any) -> tuple[float, ...]:
        return color(value) if name == "color" else (number(value, name),)

    if "list" not in curve and "start" in curve:
        return [(0.0, channels(curve.get("start"))), (1.0, channels(curve.get("end", curve.get("start"))))]
    entries = [block(entry, name) for entry in listed(curve.get("list"))]
    points = [(number(entry.get("time"), f"{name}.time"), channels(entry.get("value"))) for entry in entries]
    return points or [(0.0, channels("ffffff" if name == "color" else 1))]


def _warp(segments: list[list[float]], times: Any) -> Any:
    """Quadratic Béziers of equal length."""
    index = np.clip(times * len(segments), 0, len(segments) - 1).astype(int)
    t, (start, control, end) = times * len(segments) - index, np.array(segments)[index].T
    return start + t * (2 * (1 - t) * (control - start) + t * (end - start))


def _read(points: Points, times: Any, stepped: bool) -> list[tuple[float, ...]]:
    """The first span goes on backwards, and the last goes on if it ends with life, as an ease may overshoot."""
    at, values = np.array([time for time, _ in points]), np.array([value for _, value in points])
    if stepped or len(points) == 1:
        found = values[np.maximum(np.searchsorted(at, times, "right") - 1, 0)]
    else:
        span = np.clip(np.searchsorted(at, times) - 1, 0, len(at) - 2)
        widths = at[span + 1] - at[span]
        share = ((times if at[-1] >= 1 else np.minimum(times, at[-1])) - at[span]) / np.where(widths, widths, np.inf)
        found = values[span] + (values[span + 1] - values[span]) * share[:, None]
    return [tuple(row) for row in found.tolist()]
