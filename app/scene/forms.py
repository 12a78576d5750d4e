"""The outlines of drawn shapes, with y up. Each starts at the top and runs clockwise, and a hole the other way."""

import math
from functools import lru_cache
from itertools import pairwise

import numpy as np

from app.arrays import Floats
from app.resources.polygons import TOLERANCE, flattened
from project_schema import drawn

USUAL_SIZE = (200.0, 200.0)


def own_box(form: drawn.Form) -> tuple[float, float, float, float]:
    """Its centre and size, when its layer has no size."""
    if not isinstance(form, drawn.PathForm):
        return 0.0, 0.0, *USUAL_SIZE
    line = _path(form, 1.0)
    (x, y), (width, height) = ((line.min(axis=0) + line.max(axis=0)) / 2).tolist(), np.ptp(line, axis=0).tolist()
    return x, y, max(width, 1.0), max(height, 1.0)


def is_closed(form: drawn.Form) -> bool:
    return not isinstance(form, drawn.PathForm) or form.closed


@lru_cache(maxsize=64)
def outlines(form: drawn.Form, width: float, height: float, zoom: float) -> tuple[Floats, ...]:
    """Fitted to a box around the origin, and then multiplied by `zoom`. Do not write to them."""
    half = np.array([width, height]) * zoom / 2
    match form:
        case drawn.RingForm():
            outer = _arc(0, 1, half)[:-1]
            return (outer, _arc(0, -1, half * form.inner)[:-1]) if form.inner else (outer,)
        case drawn.RaysForm():
            reach = form.width / form.count / 2
            spans = [(ray / form.count - reach, ray / form.count + reach) for ray in range(form.count)]
            return tuple(np.vstack([_arc(a, b, half), _arc(b, a, half * form.inner)]) for a, b in spans)
        case drawn.PathForm():
            x, y, own_width, own_height = own_box(form)
            stretch = 2 * half / (own_width, own_height)
            return ((_path(form, float(stretch.max())) - (x, y)) * stretch,)
        case drawn.RectangleForm():
            corners = _rounded(half * [(1, 1), (1, -1), (-1, -1), (-1, 1)], form.corner_radius * zoom)
            return (np.vstack([(0, half[1]), corners]),)
        case drawn.PolygonForm():
            corners = _around(np.arange(form.sides) / form.sides) * half
        case drawn.StarForm():
            radii = np.tile([[1.0], [form.inner]], (form.points, 1))
            corners = _around(np.arange(2 * form.points) / (2 * form.points)) * radii * half
    line = _rounded(corners, form.corner_radius * zoom)
    return (np.roll(line, -int(line[:, 1].argmax()), axis=0),)


def _around(turns: Floats) -> Floats:
    return np.column_stack([np.sin(math.tau * turns), np.cos(math.tau * turns)])


def _arc(start: float, end: float, radii: Floats) -> Floats:
    """Between two places that are measured in turns. Its pieces are even in number, so that it has a middle."""
    pieces = abs(end - start) * math.tau * math.sqrt(float(radii.max()) / 8 / TOLERANCE)
    return _around(np.linspace(start, end, 2 * math.ceil(pieces / 2) + 1)) * radii


def _rounded(corners: Floats, radius: float) -> Floats:
    if not radius:
        return corners
    arcs = []
    for before, corner, after in zip(np.roll(corners, 1, axis=0), corners, np.roll(corners, -1, axis=0), strict=True):
        coming, going = complex(*(corner - before)), complex(*(after - corner))
        turn = float(np.angle(going * coming.conjugate()))
        if not 1e-6 < abs(turn) < math.pi - 1e-6:
            arcs.append(corner[None])
            continue
        inset = min(radius * math.tan(abs(turn) / 2), abs(coming) / 2, abs(going) / 2)
        way, signed_radius = coming / abs(coming), inset / math.tan(turn / 2)
        centre = complex(*corner) - way * inset + 1j * way * signed_radius
        start = 0.25 - float(np.angle(-1j * way * signed_radius)) / math.tau
        arcs.append(
            _arc(start, start - turn / math.tau, np.full(2, abs(signed_radius))) + np.array([centre.real, centre.imag])
        )
    return np.vstack(arcs)


@lru_cache(maxsize=64)
def _path(form: drawn.PathForm, zoom: float) -> Floats:
    """Fine enough to be seen at a zoom."""
    ends, zoom = (*form.points, *form.points[:1]) if form.closed else form.points, max(zoom, 1e-3)
    line = [np.array([ends[0].position], float)]
    for start, end in pairwise(ends):
        a, d = np.array(start.position), np.array(end.position)
        line.append(flattened(np.array([a, a + start.handle_out, d + end.handle_in, d]) * zoom) / zoom)
    return np.vstack(line)
