"""Births in the plain shapes, evenly by area or by length."""

from typing import Any

import numpy as np

from app.scene import affine
from app.sim.emission.newborn import Newborn
from app.sim.emission.shapes.spacing import Placement, Spacing
from project_schema.shapes import Circle, Cone, Line, Point, Rect, Ring, Sphere


def _polar(radius: Any, turns: Any) -> Placement:
    x, y = np.cos(2 * np.pi * turns), np.sin(2 * np.pi * turns)
    return Placement(radius * x, radius * y, x, y)


def point(born: Newborn, shape: Point, spacing: Spacing) -> Placement:
    return Placement(0.0, 0.0, 1.0, 0.0) if shape.aim == "direction" else _polar(0.0, spacing.along(True))


def circle(born: Newborn, shape: Circle, spacing: Spacing) -> Placement:
    radius = born.number("shape.radius")
    return (
        _polar(radius, spacing.along(True))
        if shape.edge
        else _polar(radius * np.sqrt(spacing.layers()), spacing.across())
    )


def line(born: Newborn, shape: Line, spacing: Spacing) -> Placement:
    return Placement(born.number("shape.length") * (spacing.along(False) - 0.5), 0.0, 0.0, 1.0)


def ring(born: Newborn, shape: Ring, spacing: Spacing) -> Placement:
    radius, half, arc = born.number("shape.radius"), born.number("shape.thickness") / 2, born.number("shape.arc")
    inner, outer = np.maximum(radius - half, 0), radius + half
    distance = np.sqrt(inner**2 + (outer**2 - inner**2) * spacing.across())
    return _polar(distance, (born.number("shape.start_angle") + arc * spacing.along(arc >= 360)) / 360)


def cone(born: Newborn, shape: Cone, spacing: Spacing) -> Placement:
    length, angle = born.number("shape.length"), born.number("shape.angle")
    depth, across = (1.0, spacing.along(angle >= 360)) if shape.edge else (np.sqrt(spacing.layers()), spacing.across())
    return _polar(length * depth, (90 + angle * (across - 0.5)) / 360)


def sphere(born: Newborn, shape: Sphere, spacing: Spacing) -> Placement:
    y = 2 * spacing.layers() - 1
    x = np.sqrt(1 - y * y) * np.cos(2 * np.pi * spacing.across())
    radius = born.number("shape.radius") * (1.0 if shape.edge else np.cbrt(born.random("shape.depth")))
    return Placement(radius * x, radius * y, x, y)


def rect(born: Newborn, shape: Rect, spacing: Spacing) -> Placement:
    width, height = born.vector("shape.size")
    corner = np.minimum(born.number("shape.corner_radius"), np.minimum(width, height) / 2)
    return in_box(width, height, corner, shape.edge, spacing)


def in_box(width: Any, height: Any, corner: Any, edge: bool, spacing: Spacing) -> Placement:
    if edge:
        return _box_edge(width / 2 - corner, height / 2 - corner, corner, spacing.along(True))
    u, v = spacing.across(), spacing.layers()
    if spacing.even:
        columns = np.clip(np.rint(np.sqrt(spacing.slots * width / np.maximum(height, 1e-9))), 1, spacing.slots)
        row, column = np.divmod(spacing.slot, columns)
        u = np.where(corner > 0, u, (column + 0.5) / columns)
        v = np.where(corner > 0, v, (row + 0.5) / np.ceil(spacing.slots / columns))
    x, y = _rounded_area(width, height, corner, u, v) if np.any(corner) else (width * (u - 0.5), height * (v - 0.5))
    return Placement(x, y, *affine.unit(x, y))


def _box_edge(flat_x: Any, flat_y: Any, corner: Any, share: Any) -> Placement:
    """Counter-clockwise from the bottom of the right side. Each quarter is a side and the corner after it."""
    arc = corner * np.pi / 2
    half = 2 * (flat_x + flat_y + arc)
    second_half, distance = share >= 0.5, (2 * share % 1) * half
    on_top = distance >= 2 * flat_y + arc
    distance = np.where(on_top, distance - 2 * flat_y - arc, distance)
    flat, depth = np.where(on_top, flat_x, flat_y), np.where(on_top, flat_y, flat_x)
    bend = np.maximum(distance - 2 * flat, 0) / np.maximum(corner, 1e-9) * (corner > 0)
    out, along = np.cos(bend), np.sin(bend)
    turn = affine.pose(0.0, 0.0, 90.0 * on_top + 180.0 * second_half, 1.0, 1.0)
    place = affine.turn(turn, depth + corner * out, np.minimum(distance - flat, flat) + corner * along)
    return Placement(*place, *affine.turn(turn, out, along))


def _rounded_area(width: Any, height: Any, corner: Any, u: Any, v: Any) -> tuple[Any, Any]:
    """`v` picks, by area, the full-width band, the strips above and below it, or the four corners."""
    flat_x, flat_y = width / 2 - corner, height / 2 - corner
    band, strips, corners = 2 * flat_y * width, 4 * flat_x * corner, np.pi * corner**2
    area = v * (band + strips + corners)
    in_strip = 2 * (area - band) / np.maximum(strips, 1e-300) - 1
    round_part = _polar(corner * np.sqrt(np.clip((area - band - strips) / np.maximum(corners, 1e-300), 0, 1)), u)
    pieces = [(area < band) | (corner == 0), area < band + strips]
    x = np.select(pieces, [width * (u - 0.5), flat_x * (2 * u - 1)], round_part.x + np.copysign(flat_x, round_part.x))
    strip_y = np.copysign(flat_y, in_strip) + corner * np.clip(in_strip, -1, 1)
    band_y = flat_y * (2 * np.where(corner == 0, v, area / np.maximum(band, 1e-300)).clip(0, 1) - 1)
    return x, np.select(pieces, [band_y, strip_y], round_part.y + np.copysign(flat_y, round_part.y))
