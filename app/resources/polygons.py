"""Curves as polygons, their strokes, and the pixels that they cover. A line is N × 2 points."""

import math
from collections.abc import Sequence

import numpy as np
import pyclipper

from app.arrays import Floats
from app.resources.image import Pixels

TOLERANCE = 0.02
"""The furthest that a polygon strays from its curve, in pixels."""
MITER_LIMIT = 4.0
"""In half widths. A sharper corner is cut off."""
_UNITS = 1024
"""Clipper works in whole numbers: this many to a pixel."""
_JOINS = {"round": pyclipper.JT_ROUND, "miter": pyclipper.JT_MITER, "bevel": pyclipper.JT_SQUARE}
_CAPS = {"round": pyclipper.ET_OPENROUND, "butt": pyclipper.ET_OPENBUTT, "square": pyclipper.ET_OPENSQUARE}


def flattened(controls: Floats) -> Floats:
    """A Bézier curve of any degree, without its first point."""
    degree = len(controls) - 1
    bend = degree * (degree - 1) * float(np.hypot(*np.diff(controls, 2, axis=0).T).max(initial=0))
    count = min(max(math.ceil(math.sqrt(bend / 8 / TOLERANCE)), 1), 256)
    t = np.arange(1, count + 1)[:, None] / count
    return np.hstack([math.comb(degree, k) * t**k * (1 - t) ** (degree - k) for k in range(degree + 1)]) @ controls


def _whole(lines: Sequence[Floats]) -> list[list[list[int]]]:
    return [np.rint(line * _UNITS).astype(np.int64).tolist() for line in lines]


def _offset(paths: list[list[list[int]]], distance: float, join: int, ends: int) -> list[Floats]:
    offset = pyclipper.PyclipperOffset(MITER_LIMIT, TOLERANCE * _UNITS)
    offset.AddPaths(paths, join, ends)
    return [np.array(path, float) / _UNITS for path in offset.Execute(distance * _UNITS)]


def stroked(line: Floats, width: float, join: str, cap: str | None) -> list[Floats]:
    """The outline of a stroke. With no cap, the line is closed."""
    return _offset(_whole([line]), width / 2, _JOINS[join], _CAPS[cap] if cap else pyclipper.ET_CLOSEDLINE)


def grown(contours: Sequence[Floats], distance: float) -> list[Floats]:
    """Everything within a distance of their inside."""
    simple = pyclipper.SimplifyPolygons(_whole(contours), pyclipper.PFT_NONZERO) if len(contours) else []
    return _offset(simple, distance, pyclipper.JT_ROUND, pyclipper.ET_CLOSEDPOLYGON)


def _crossings(start: Floats, end: Floats, side: int) -> Floats:
    """Where edges pass whole numbers from 0 to `side`. Each is twice its edge's index, plus its share of it."""
    first = (np.floor(np.minimum(start, end)) + 1).clip(0, side + 1)
    counts = np.maximum(np.ceil(np.maximum(start, end)).clip(0, side + 1) - first, 0).astype(np.int64)
    edge = np.repeat(np.arange(len(counts)), counts)
    line = np.arange(len(edge)) + (first - start - np.cumsum(counts) + counts)[edge]
    places: Floats = 2 * edge + line / (end - start)[edge]
    return places


def cover(contours: Sequence[Floats], width: int, height: int) -> Pixels:
    """The area of each pixel that is inside. y is down, and the contours close themselves.

    As in font rasterisers, signed areas are added up and held to 1, which gives the non-zero winding rule.
    """
    contours = [line for line in contours if len(line)]
    if not contours or not width * height:
        return np.zeros((height, width), np.uint8)
    starts, lasts = np.concatenate(contours), np.cumsum([len(line) for line in contours])
    following = np.arange(1, len(starts) + 1)
    following[lasts - 1] = np.concatenate([[0], lasts[:-1]])
    (x0, y0), (x1, y1), own = starts.T, starts[following].T, np.arange(2.0 * len(starts))
    # Cut at the pixels' sides, each piece of an edge lies in one pixel.
    cuts = np.sort(np.concatenate([own, _crossings(x0, x1, width), _crossings(y0, y1, height)]), kind="stable")
    edge = (cuts[:-1] / 2).astype(np.int64)
    first, last = cuts[:-1] - 2 * edge, np.minimum(cuts[1:] - 2 * edge, 1)
    middle, rise = (first + last) / 2, (y1 - y0)[edge]
    x, y = (x0[edge] + (x1 - x0)[edge] * middle).clip(0, width), y0[edge] + rise * middle
    step = rise * (last - first) * ((y >= 0) & (y < height)) * 255
    column = np.minimum(x.astype(np.int64), width - 1)
    at, past = y.clip(0, height - 1).astype(np.int64) * width + column, x - column
    # The cover changes only where an edge passes. Each row's steps add up to zero, so one running sum serves all.
    places = np.concatenate([[0], at, at + 1])
    order = np.argsort(places, kind="stable")
    levels = np.abs(np.cumsum(np.concatenate([[0], step * (1 - past), step * past])[order]))
    runs = np.diff(places[order], append=width * height)
    return np.repeat((np.minimum(levels, 255) + 0.5).astype(np.uint8), runs).reshape(height, width)
