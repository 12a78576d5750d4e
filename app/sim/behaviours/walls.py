"""When a particle on a parabola first meets a wall. Each search is exact or conservative, so nothing tunnels.

A wall is a row of numbers. Its shape is a unit one (the x axis, the square from -1 to 1, or a circle) under a matrix.
"""

import math

from app.arrays import Floats
from app.kernels.jit import inline, no_alloc

LINE, RECT, CIRCLE = range(3)
SHAPE, CONTAIN, RESPONSE, ROWS, MATRIX, MOTION, SIZE = 0, 1, 2, 3, 4, 10, 16
"""MATRIX places it at the step's end. MOTION gives the velocity of each point that is attached to it."""
BOUNCE, STICK, DIE, VANISH = range(4)
"""VANISH is a death that counts as no collision."""
SKIN = 1e-6
"""A particle is put back this far from a wall, and is on the wrong side of it only beyond this."""
Hit = tuple[float, float, float]
"""The time, infinite if there is none, and the wall's normal."""


@inline
def plane_time(gap: float, speed: float, push: float) -> float:
    """When gap + speed × t + push × t² / 2 falls to zero."""
    gap = max(gap, 0.0)
    square = speed * speed - 2 * push * gap
    if square < 0 or (speed >= 0 and push >= 0):
        return math.inf
    root = math.sqrt(square)
    return 2 * gap / (root - speed) if speed < 0 else (speed + root) / -push


@inline
def _side(walls: Floats, j: int, k: int, x: float, y: float) -> tuple[float, float, float, float, float]:
    """For side k of a rectangle: its outward normal, a point's distance along it, and the point from the side."""
    own, other, sign = MATRIX + k % 2, MATRIX + 1 - k % 2, 1.0 if k < 2 else -1.0
    out_x, out_y, half_x, half_y = sign * walls[j, own], sign * walls[j, own + 3], walls[j, other], walls[j, other + 3]
    length = math.sqrt(half_x * half_x + half_y * half_y)
    length = length if half_y * out_x - half_x * out_y > 0 else -length
    x, y = x - walls[j, MATRIX + 2] - out_x, y - walls[j, MATRIX + 5] - out_y
    along = min(max((x * half_x + y * half_y) / (length * length), -1.0), 1.0)
    return half_y / length, -half_x / length, (x * half_y - y * half_x) / length, x - along * half_x, y - along * half_y


@no_alloc
def nearest(walls: Floats, j: int, x: float, y: float) -> tuple[float, float, float]:
    """A point's distance from a wall's outline, negative inside it or below the line, and the outward normal."""
    across, up = x - walls[j, MATRIX + 2], y - walls[j, MATRIX + 5]
    if walls[j, SHAPE] == LINE:
        normal_x, normal_y = walls[j, MATRIX + 1], walls[j, MATRIX + 4]
        return across * normal_x + up * normal_y, normal_x, normal_y
    if walls[j, SHAPE] == CIRCLE:
        distance = math.sqrt(across * across + up * up)
        radius = math.sqrt(walls[j, MATRIX] ** 2 + walls[j, MATRIX + 3] ** 2)
        return (distance - radius, across / distance, up / distance) if distance > 0 else (-radius, 0.0, 1.0)
    inside, outside = (-math.inf, 0.0, 1.0), (math.inf, 0.0, 1.0)
    for k in range(4):
        normal_x, normal_y, height, off_x, off_y = _side(walls, j, k, x, y)
        distance = math.sqrt(off_x * off_x + off_y * off_y)
        if height > inside[0]:
            inside = (height, normal_x, normal_y)
        if height > 0 and distance < outside[0]:
            corner = distance > height + 1e-9
            outside = (distance, off_x / distance, off_y / distance) if corner else (height, normal_x, normal_y)
    return outside if inside[0] > 0 else inside


@inline
def _out_of_reach(walls: Floats, j: int, x: float, y: float, reach: float) -> bool:
    """Whether a point is surely on the right side of a rectangle, and further from it than `reach`."""
    a, b, c, d = walls[j, MATRIX], walls[j, MATRIX + 1], walls[j, MATRIX + 3], walls[j, MATRIX + 4]
    x, y, area = x - walls[j, MATRIX + 2], y - walls[j, MATRIX + 5], abs(a * d - b * c)
    across, up = abs(d * x - b * y) - area, abs(a * y - c * x) - area
    least_across, least_up = (reach + SKIN) * (abs(b) + abs(d)), (reach + SKIN) * (abs(a) + abs(c))
    if walls[j, CONTAIN] > 0:
        return bool(-across > least_across and -up > least_up)
    return bool(across > least_across or up > least_up)


@inline
def first_hit(
    walls: Floats, j: int, x: float, y: float, vx: float, vy: float, ax: float, ay: float, radius: float, limit: float
) -> Hit:
    """The first hit up to `limit`. One on the wrong side passes freely, unless the wall kills."""
    travel = (abs(vx) + abs(vy) + (abs(ax) + abs(ay)) * limit / 2) * limit
    if walls[j, SHAPE] == RECT and _out_of_reach(walls, j, x, y, travel + abs(radius)):
        return math.inf, 0.0, 0.0
    return _search(walls, j, x, y, vx, vy, ax, ay, radius, limit)


@no_alloc
def _search(
    walls: Floats, j: int, x: float, y: float, vx: float, vy: float, ax: float, ay: float, radius: float, limit: float
) -> Hit:
    distance, normal_x, normal_y = nearest(walls, j, x, y)
    shape, contain = walls[j, SHAPE], walls[j, CONTAIN] > 0
    flipped = (distance < 0 and not contain) if shape == LINE else contain
    if flipped:
        distance, normal_x, normal_y = -distance, -normal_x, -normal_y
    if distance < -SKIN:
        return 0.0 if walls[j, RESPONSE] >= DIE else math.inf, normal_x, normal_y
    # The cheap test that nearly every particle leaves by.
    if distance - radius > (abs(vx) + abs(vy) + (abs(ax) + abs(ay)) * limit / 2) * limit:
        return math.inf, normal_x, normal_y
    if contain and shape == RECT:
        best = (math.inf, normal_x, normal_y)
        for k in range(4):
            out_x, out_y, height, _, _ = _side(walls, j, k, x, y)
            time = plane_time(-height - radius, -(vx * out_x + vy * out_y), -(ax * out_x + ay * out_y))
            if time < best[0]:
                best = (time, -out_x, -out_y)
        return best
    if contain and shape == CIRCLE:
        least, low, high = min(radius, distance), 0.0, limit
        for halving in range(48):
            time = limit if halving == 0 else (low + high) / 2
            distance, normal_x, normal_y = nearest(
                walls, j, x + (vx + ax * time / 2) * time, y + (vy + ay * time / 2) * time
            )
            if halving == 0 and -distance >= least:
                return math.inf, normal_x, normal_y
            low, high = (time, high) if -distance >= least else (low, time)
        return low, -normal_x, -normal_y
    # A solid lies behind the tangent at its nearest point, so advancing to that line cannot skip it.
    time = 0.0
    for _ in range(48):
        stride = plane_time(
            distance - radius, (vx + ax * time) * normal_x + (vy + ay * time) * normal_y, ax * normal_x + ay * normal_y
        )
        time += stride
        if time > limit or shape == LINE:
            return time, normal_x, normal_y
        distance, next_x, next_y = nearest(walls, j, x + (vx + ax * time / 2) * time, y + (vy + ay * time / 2) * time)
        if distance - radius <= 1e-9 and next_x * normal_x + next_y * normal_y > 1 - 1e-12:
            return time, normal_x, normal_y
        normal_x, normal_y = next_x, next_y
    return math.inf, normal_x, normal_y
