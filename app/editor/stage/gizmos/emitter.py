"""Particle systems: the origin, the shape, and arrows for emission, gravity and wind."""

import numpy as np
from pygame import Vector2

from app.arrays import Floats
from app.editor.i18n import tr
from app.editor.kit import theme
from app.editor.kit.pointer import Pointer
from app.editor.stage.gizmos.registry import draw_gizmo, gizmo
from app.editor.stage.sketch import Changes, Sketch, angle_of, arc, corners, middle, polar, recentred
from app.scene import affine
from project_schema import shapes
from project_schema.modifiers import Box, Gravity, Wind
from project_schema.system import ParticleSystem

_FAN = 44


@gizmo(ParticleSystem)
def system(s: Sketch, node: ParticleSystem) -> None:
    if s.selected or s.hovered:
        if _is_plain(*node.shape.offset):
            draw_gizmo(s, node.shape)
        _emission(s, node)
    if s.selected and node.modifiers.enabled:
        for name in node.modifiers.__struct_fields__:
            if getattr(modifier := getattr(node.modifiers, name), "enabled", False):
                draw_gizmo(s, modifier)
    s.mark_origin()
    if node.shape.offset != (0, 0) and _is_plain(*node.shape.offset):
        s.handle("shape.offset", (0, 0), lambda to, _: {"shape.offset": s.point(to + s.node.shape.offset)}, _space(s))


def _is_plain(*numbers: float | str) -> bool:
    """A size that is an expression has no outline and no handle."""
    return not any(isinstance(number, str) for number in numbers)


def _space(s: Sketch) -> Floats:
    return s.shifted(s.node.shape.offset)


def _emission(s: Sketch, node: ParticleSystem) -> None:
    scale = float(affine.mean_scale(s.matrix))
    if node.shape.aim != "direction" or scale < 1e-9:
        return
    matrix = s.matrix * (1 / scale, 1 / scale, 1)
    s.force_arrow(("particle.speed", "particle.direction"), 3.2, matrix)
    heading, spread = middle(node.particle.direction), middle(node.particle.spread)
    if heading is None or spread is None:
        return
    s.outline(np.vstack([(0, 0), arc(_FAN, heading - spread / 2, spread), (0, 0)]), matrix, faint=True)

    def change(to: Vector2, pointer: Pointer) -> Changes:
        half = abs((angle_of(to) - heading + 180) % 360 - 180)
        return {"particle.spread": recentred(s.node.particle.spread, s.angle(2 * half, pointer))}

    s.handle("particle.spread", polar(_FAN, heading - spread / 2), change, matrix)


@gizmo(Gravity)
def gravity(s: Sketch, _: Gravity) -> None:
    paths = "modifiers.gravity.strength", "modifiers.gravity.direction"
    s.force_arrow(paths, 1.8, s.upright, theme.GREEN, tr("Gravity"))


@gizmo(Wind)
def wind(s: Sketch, _: Wind) -> None:
    s.force_arrow(("modifiers.wind.strength", "modifiers.wind.direction"), 3, s.upright, (98, 210, 214), tr("Wind"))


@gizmo(Box)
def box(s: Sketch, modifier: Box) -> None:
    matrix = s.shifted(modifier.offset)
    s.outline(corners(*modifier.size), matrix, faint=True)
    s.size_handles("modifiers.box.size", modifier.size, matrix)
    top = Vector2(0, modifier.size[1] / 2)
    s.handle("modifiers.box.offset", top + modifier.offset, lambda to, _: {"modifiers.box.offset": s.point(to - top)})


@gizmo(shapes.Circle, shapes.Sphere)
def circle(s: Sketch, shape: shapes.Circle | shapes.Sphere) -> None:
    if not isinstance(shape.radius, str):
        s.outline(arc(shape.radius), _space(s))
        if isinstance(shape, shapes.Sphere):
            s.outline(arc(shape.radius) * (1, 0.3), _space(s), faint=True)
        s.radius_handle("shape.radius", shape.radius, _space(s))


@gizmo(shapes.Rect)
def rect(s: Sketch, shape: shapes.Rect) -> None:
    width, height = shape.size
    if isinstance(width, str) or isinstance(height, str):
        return
    radius = min(shape.corner_radius, width / 2, height / 2)
    centres = corners(width - 2 * radius, height - 2 * radius)
    line = np.vstack([arc(radius, 180 + 90 * index, 90) + centres[index] for index in range(4)])
    s.outline(np.vstack([line, line[:1]]), _space(s))
    s.size_handles("shape.size", (width, height), _space(s))
    # It starts a little way along the top edge, clear of the corner's own handle.
    start = width / 2 - 14 / max(float(affine.mean_scale(s.matrix)), 1e-9)

    def round_corners(to: Vector2, _: Pointer) -> Changes:
        return {"shape.corner_radius": s.length(min(start - to.x, width / 2, height / 2))}

    s.handle("shape.corner_radius", (start - radius, height / 2), round_corners, _space(s), theme.MUTED)


@gizmo(shapes.Line)
def line(s: Sketch, shape: shapes.Line) -> None:
    if not isinstance(shape.length, str):
        s.outline([(-shape.length / 2, 0), (shape.length / 2, 0)], _space(s))
        s.length_handles("shape.length", shape.length, _space(s))


@gizmo(shapes.Ring)
def ring(s: Sketch, shape: shapes.Ring) -> None:
    radius, thickness, start, matrix = shape.radius, shape.thickness, shape.start_angle, _space(s)
    if isinstance(radius, str) or isinstance(thickness, str):
        return
    outer, inner = (arc(max(radius + side * thickness / 2, 0), start, shape.arc) for side in (1, -1))
    for edge in (outer, inner) if shape.arc == 360 else (np.vstack([outer, inner[::-1], outer[:1]]),):
        s.outline(edge, matrix)

    def widen(to: Vector2, _: Pointer) -> Changes:
        return {"shape.thickness": s.length(2 * abs(to.length() - radius))}

    def turn(to: Vector2, pointer: Pointer) -> Changes:
        return {"shape.start_angle": s.angle(angle_of(to), pointer)}

    def sweep(to: Vector2, pointer: Pointer) -> Changes:
        return {"shape.arc": s.angle((angle_of(to) - start) % 360, pointer) or 360}

    s.radius_handle("shape.radius", radius, matrix, start + shape.arc / 2)
    s.handle("shape.thickness", polar(radius + thickness / 2, start + shape.arc * 0.75), widen, matrix, theme.MUTED)
    s.handle("shape.start_angle", polar(radius * 0.7, start), turn, matrix, theme.MUTED)
    s.handle("shape.arc", polar(radius, start + shape.arc), sweep, matrix)


@gizmo(shapes.Cone)
def cone(s: Sketch, shape: shapes.Cone) -> None:
    if isinstance(shape.length, str):
        return
    s.outline(np.vstack([(0, 0), arc(shape.length, 90 - shape.angle / 2, shape.angle), (0, 0)]), _space(s))

    def widen(to: Vector2, pointer: Pointer) -> Changes:
        return {"shape.angle": s.angle(2 * abs(angle_of(to.rotate(-90))), pointer)}

    s.radius_handle("shape.length", shape.length, _space(s), 90 + shape.angle / 2)
    s.handle("shape.angle", polar(shape.length, 90 - shape.angle / 2), widen, _space(s), theme.MUTED)


@gizmo(shapes.ImageShape)
def image(s: Sketch, shape: shapes.ImageShape) -> None:
    picture = s.editor.resources.image(shape.image)
    size = shape.size or (picture.width, picture.height)
    s.outline(corners(*size), _space(s), faint=True)
    s.size_handles("shape.size", size, _space(s))


@gizmo(shapes.TextShape)
def text(s: Sketch, shape: shapes.TextShape) -> None:
    # Measured at one size, so that dragging does not draw the letters again and again.
    letters = s.editor.resources.text(shape.text[:200], shape.font, 96)
    corner = Vector2(letters.width, letters.height) * shape.font_size / 96 / 2
    s.outline(corners(*corner * 2), _space(s), faint=True)

    def resize(to: Vector2, _: Pointer) -> Changes:
        return {"shape.font_size": round(shape.font_size * to.length() / corner.length())}

    s.handle("shape.font_size", corner, resize, _space(s))


@gizmo(shapes.OnPath, shapes.NodeBounds)
def borrowed(s: Sketch, shape: shapes.OnPath | shapes.NodeBounds) -> None:
    """A line to the node whose shape it uses."""
    if other := shape.path if isinstance(shape, shapes.OnPath) else shape.node:
        ends = [s.pose_of(name)[:, 2] for name in (s.id, other)]
        s.outline(ends, s.view, faint=True)
