"""Trails as strips of mesh, from tail to head."""

import math
from functools import lru_cache

import numpy as np

from app.arrays import Floats
from app.draw.items import WHOLE, Meshes, grid_triangles, grid_uvs
from app.draw.materials import Material
from app.draw.moment import Moment, transformed
from app.kernels.jit import inline, no_alloc
from app.resources.image import Image
from app.sim.display.particles import Ribbons
from project_schema.modifiers import Trail
from project_schema.system import ParticleSystem

_THINNEST = 1e-3
"""A ribbon keeps this width, so that its sides have a direction."""
_SAFE = 0.6
"""At the tightest turn a rib reaches this share of the way to where it would cross the next, so that the two legs of
the turn keep apart too. The share rises to 1 at a turn where ribs only just meet."""
_WIDENING = 0.5
"""How fast each side may spread again after a tight turn, in pixels for each pixel of length."""
# A rib lies across the ribbon at each point: the ribbon's direction there, its half width, what a turn takes from that,
# and the distance from the rib before.
_X, _Y, _HALF, _CUT, _SPAN = range(5)


def ribbon_meshes(moment: Moment, system: ParticleSystem, trail: Trail, ribbons: Ribbons) -> Meshes:
    plain, count, look = moment.resources.image(trail.image), len(ribbons.id), system.appearance
    # Any other image draws its own end.
    image = _with_round_head(plain) if trail.image == Trail().image else plain
    points, along, color = strips(ribbons, plain.width / image.width)
    columns, points = along.shape[1], points.reshape(count, -1, 2)
    return Meshes(
        node=system.id,
        part="trail",
        id=ribbons.id,
        images=(image,),
        image=np.zeros(count, np.int64),
        uv=np.tile(WHOLE, (count, 1)),
        color=color.reshape(count, -1, 4),
        material=Material(blend=trail.blend or look.blend, nearest=look.filter == "nearest", hard_edges=look.snap),
        vertices=points if moment.camera is None else transformed(moment.camera, points),
        uvs=grid_uvs(along, 2),
        triangles=grid_triangles(2, columns),
        grid=(2, columns),
    )


@lru_cache(maxsize=4)
def _with_round_head(image: Image) -> Image:
    """A band with its right edge swept round into half a disc."""
    radius = image.height // 2
    y, x = np.mgrid[: image.height, :radius] + 0.5
    rows = np.maximum(radius - np.hypot(x, y - radius), 0).astype(np.int64)
    return Image(np.hstack([image.rgba, image.rgba[rows, -1]]), image.name)


def strips(ribbons: Ribbons, body: float) -> tuple[Floats, Floats, Floats]:
    """Points, how far along the picture each is, and colours. If `body` is under 1, the rest is a head in front."""
    count, length = ribbons.width.shape
    columns = length + (body < 1)
    points, along, color = np.empty((count, 2, columns, 2)), np.ones((count, columns)), np.empty((count, 2, columns, 4))
    spans, ribs = np.zeros((length + 1, 2)), np.empty((length, 5))
    _fill(ribbons.points, ribbons.width, ribbons.color, ribbons.spent, body, spans, ribs, points, along, color)
    return points, along, color


@inline
def _lie(spans: Floats, k: int, first: float, second: float, last_x: float, last_y: float) -> tuple[float, float]:
    """The mean direction of spans k and k + 1, which count `first` and `second` times, as a unit vector.

    Of its two signs, the one nearer the last is taken. So a sharp turn folds like paper, instead of twisting.
    """
    # Squaring doubles the angles, so a span counts the same forwards and backwards, and a short one counts little.
    ax, ay, bx, by = spans[k, 0], spans[k, 1], spans[k + 1, 0], spans[k + 1, 1]
    real = first * (ax * ax - ay * ay) + second * (bx * bx - by * by)
    imaginary = first * 2 * ax * ay + second * 2 * bx * by
    size = math.sqrt(real * real + imaginary * imaginary)
    if size <= 1e-12:
        return last_x, last_y
    cos = min(max(real / size, -1.0), 1.0)
    x, y = math.sqrt((1 + cos) / 2), math.copysign(math.sqrt((1 - cos) / 2), imaginary)
    return (-x, -y) if x * last_x + y * last_y < 0 else (x, y)


@inline
def _narrow(spans: Floats, ribs: Floats, length: int) -> None:
    """Shorten the ribs at a turn that is tighter than the ribbon is wide. Ribs that cross draw a bright crease."""
    tight = False
    for k in range(1, length):
        sine = abs(ribs[k - 1, _X] * ribs[k, _Y] - ribs[k - 1, _Y] * ribs[k, _X])
        for own in range(k - 1, k + 1):
            other = 2 * k - 1 - own
            room = abs(spans[k, 0] * ribs[other, _X] + spans[k, 1] * ribs[other, _Y])
            if room < ribs[own, _HALF] * sine - 1e-6:
                half, reach = ribs[own, _HALF], room / sine
                reach *= _SAFE + (1 - _SAFE) * reach / half
                ribs[own, _CUT], tight = max(ribs[own, _CUT], half - reach), True
    if tight:
        for k in range(1, length):
            ribs[k, _CUT] = max(ribs[k, _CUT], ribs[k - 1, _CUT] - _WIDENING * ribs[k, _SPAN])
        for k in range(length - 1, 0, -1):
            ribs[k - 1, _CUT] = max(ribs[k - 1, _CUT], ribs[k, _CUT] - _WIDENING * ribs[k, _SPAN])


@no_alloc
def _fill(
    centres: Floats, widths: Floats, colors: Floats, spent: Floats, body: float, spans: Floats, ribs: Floats,
    points: Floats, along: Floats, color: Floats,
) -> None:  # fmt: skip
    count, length = widths.shape
    for i in range(count):
        ahead_x = ahead_y = total = along[i, 0] = 0.0
        for k in range(length - 1, 0, -1):
            x, y = centres[i, k - 1, 0] - centres[i, k, 0], centres[i, k - 1, 1] - centres[i, k, 1]
            size = math.sqrt(x * x + y * y)
            if size > 1e-9:
                ahead_x, ahead_y = x * (1 / size), y * (1 / size)
            total += size
            spans[k, 0], spans[k, 1], along[i, length - k], ribs[k, _SPAN] = x, y, total, size
        bunched, front = spent[i] * (length - 1), -1
        if 0 < bunched < length - 1:
            # The front span shrinks away. The next one takes over from it by degrees, or the head would jerk.
            # With these weights the head keeps quite still on an arc.
            front, gone = int(bunched), bunched - int(bunched)
            ahead_x, ahead_y = _lie(spans, front + 1, 2 / (1 - gone), gone, ahead_x, ahead_y)
        x, y = ahead_x, ahead_y
        for k in range(length):
            if k > front:
                x, y = _lie(spans, k, 1.0, 1.0, x, y)
            width = widths[i, k]
            if k <= front:
                width = widths[i, front] + (widths[i, front + 1] - widths[i, front]) * (bunched - front)
            ribs[k, _X], ribs[k, _Y], ribs[k, _HALF], ribs[k, _CUT] = x, y, abs(width) / 2, 0.0
        _narrow(spans, ribs, length)
        for k in range(length):
            x, y, column = ribs[k, _X], ribs[k, _Y], length - 1 - k
            half = max(ribs[k, _HALF] - ribs[k, _CUT], _THINNEST / 2)
            along[i, column] *= body / max(total, 1e-9)
            for row in range(2):
                side = half - 2 * half * row
                points[i, row, column, 0] = centres[i, k, 0] - y * side
                points[i, row, column, 1] = centres[i, k, 1] + x * side
                for channel in range(4):
                    color[i, row, column, channel] = colors[i, k, channel]
        reach = min(max(ribs[0, _HALF] - ribs[0, _CUT], _THINNEST / 2), total)
        for row in range(2 if body < 1 else 0):
            points[i, row, length, 0] = points[i, row, length - 1, 0] + ahead_x * reach
            points[i, row, length, 1] = points[i, row, length - 1, 1] + ahead_y * reach
            for channel in range(4):
                color[i, row, length, channel] = colors[i, 0, channel]
