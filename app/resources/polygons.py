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
_SCANLINES = 16
"""In each row of pixels."""
_UNITS = 1024
"""Clipper works in whole numbers: this many to a pixel."""
_MOST_CROSSINGS = 4_000_000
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


def cover(contours: Sequence[Floats], width: int, height: int) -> Pixels:
    """How much of each pixel is inside, by the non-zero winding rule. y is down, and the contours close themselves."""
    result = np.zeros((height, width), np.uint8)
    if not len(contours):
        return result
    starts, ends = np.concatenate(contours), np.concatenate([np.roll(line, -1, axis=0) for line in contours])
    rises = float(np.abs(ends[:, 1].clip(0, height) - starts[:, 1].clip(0, height)).sum())
    rows = max(int(height * _MOST_CROSSINGS / max(rises * _SCANLINES, _MOST_CROSSINGS)), 1)
    for top in range(0, height, rows):
        _fill(starts - (0, top), ends - (0, top), result[top : top + rows])
    return result


def _fill(starts: Floats, ends: Floats, out: Pixels) -> None:
    height, width = out.shape
    (x0, y0), (x1, y1) = (starts * (1, _SCANLINES)).T, (ends * (1, _SCANLINES)).T
    first, last = (np.ceil(y - 0.5).clip(0, height * _SCANLINES).astype(np.int64) for y in (y0, y1))
    counts = abs(last - first)
    edge = np.repeat(np.arange(len(counts)), counts)
    if not len(edge):
        return
    line = np.arange(len(edge)) + (np.minimum(first, last) - np.cumsum(counts) + counts)[edge]
    x = (x0[edge] + (line + 0.5 - y0[edge]) * (x1 - x0)[edge] / (y1 - y0)[edge]).clip(0, width)
    order = np.argsort(line * (width + 1) + x)
    # Every scanline's windings add up to zero, so one running sum serves them all.
    inside = np.cumsum(np.sign(last - first)[edge[order]]) != 0
    step = np.diff(inside.astype(np.int8), prepend=0) * (255 / _SCANLINES)
    x, row = x[order], line[order] // _SCANLINES
    column = np.minimum(x.astype(np.int64), width - 1)
    # The cover changes only where an edge passes, and is constant in between.
    at, past = row * width + column, x - column
    places, slot = np.unique(np.concatenate([at, at + 1]), return_inverse=True)
    levels = np.cumsum(np.bincount(slot, np.concatenate([step * (1 - past), step * past])))
    runs = np.repeat(np.rint(levels).clip(0, 255).astype(np.uint8), np.diff(places, append=out.size))
    out.reshape(-1)[places[0] :] = runs
