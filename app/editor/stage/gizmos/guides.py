"""Paths, wipes, and any node that has no gizmo of its own."""

from functools import partial

import numpy as np
from msgspec.structs import replace
from pygame import Vector2

from app.arrays import Floats
from app.editor.i18n import tr
from app.editor.kit import theme
from app.editor.kit.layout import around
from app.editor.kit.menu import Item, show_menu
from app.editor.kit.pointer import Pointer
from app.editor.stage.gizmos.registry import gizmo
from app.editor.stage.sketch import HIT, Changes, Sketch, arc
from app.editor.stage.viewport import mapped
from project_schema.drawn import PathForm
from project_schema.guides import BezierPath, PathPoint, Wipe
from project_schema.node import NodeBase
from project_schema.nodes import Group


@gizmo(NodeBase)
def origin(s: Sketch, _: NodeBase) -> None:
    s.mark_origin()


@gizmo(Group)
def group(s: Sketch, _: Group) -> None:
    """Its children usually share its origin, so it shows only once it is selected in the tree."""
    if s.selected:
        s.mark_origin()


@gizmo(Wipe)
def wipe(s: Sketch, node: Wipe) -> None:
    half, time = node.length / 2, s.time
    share = min(max((time - node.start) / node.duration, 0), 1) if node.duration else float(time >= node.start)
    if node.form == "radial":
        s.edge(s.outline(arc(half), faint=True))
        s.outline(arc(half * share))
    else:
        for x, faint in ((-half, True), (half, True), (node.length * share - half, False)):
            s.edge(s.outline([(x, -half / 2), (x, half / 2)], faint=faint))
    s.arrow(mapped(s.matrix, (0 if node.form == "radial" else -half, 0)), mapped(s.matrix, (half * 0.9, 0)))
    s.length_handles("length", node.length)
    s.mark_origin()


def _span(start: PathPoint, end: PathPoint) -> Floats:
    """The four control points between two points."""
    first, last = np.array(start.position), np.array(end.position)
    return np.array([first, first + start.handle_out, last + end.handle_in, last])


def _curve(controls: Floats) -> Floats:
    t = np.linspace(0, 1, 41)[:, None]
    return np.hstack([(1 - t) ** 3, 3 * (1 - t) ** 2 * t, 3 * (1 - t) * t**2, t**3]) @ controls


@gizmo(BezierPath)
def path(s: Sketch, node: BezierPath) -> None:
    path_points(s, node, "")


def path_points(s: Sketch, node: BezierPath | PathForm, within: str) -> None:
    """`within` leads from the node to the struct that has the points."""
    count = len(node.points)
    s.mark_origin()
    for index in range(count if node.closed else count - 1):
        line = s.outline(_curve(_span(node.points[index], node.points[(index + 1) % count])))
        s.edge(line)
        if s.editing and (centre := Vector2(*line[20])).distance_to(s.origin) < 2 * HIT:
            _split_button(s, node, within, index, Vector2(*line[12]), 0.3)
        elif s.editing:
            _split_button(s, node, within, index, centre, 0.5)
    for index in range(count if s.editing else 0):
        _point(s, node, within, index)


def _split_button(s: Sketch, node: BezierPath | PathForm, within: str, index: int, at: Vector2, t: float) -> None:
    def split(_: Pointer) -> None:
        """De Casteljau's construction, so that the curve keeps its shape."""
        points, after = list(node.points), (index + 1) % len(node.points)
        a, b, c, d = (Vector2(*point) for point in _span(points[index], points[after]))
        ab, bc, cd = a.lerp(b, t), b.lerp(c, t), c.lerp(d, t)
        left, right = ab.lerp(bc, t), bc.lerp(cd, t)
        new = left.lerp(right, t)
        points[index] = replace(points[index], handle_out=_pair(ab - a))
        points[after] = replace(points[after], handle_in=_pair(cd - d))
        added = PathPoint(position=_pair(new), handle_in=_pair(left - new), handle_out=_pair(right - new))
        s.write({f"{within}points": [*points[: index + 1], added, *points[index + 1 :]]})

    lit = s.p.region(f"handle:split{index}", around(at, HIT + 1), click=split, tip=tr("Add a point"))
    s.p.dot(at, 6 if lit else 5, s.color if lit else theme.RAISED)
    s.p.icon("plus", at, theme.WHITE, 9)


def _pair(point: Vector2) -> tuple[float, float]:
    return round(point.x, 3), round(point.y, 3)


def _point(s: Sketch, node: BezierPath | PathForm, within: str, index: int) -> None:
    point, name = node.points[index], f"{within}points.{index}"
    position = Vector2(point.position)

    def bend(side: str, other: str, to: Vector2, pointer: Pointer) -> Changes:
        """The opposite handle turns with it, unless Alt is held."""
        arm, opposite = s.point(to - position), Vector2(getattr(point, other))
        if arm and not pointer.alt:
            opposite = Vector2(_pair(-arm.normalize() * opposite.length()))
        return {f"{name}.{side}": arm, f"{name}.{other}": opposite}

    for side, other in (("handle_in", "handle_out"), ("handle_out", "handle_in")):
        if arm := Vector2(getattr(point, side)):
            s.outline([point.position, _pair(position + arm)], faint=True)
            s.handle(f"{name}.{side}", position + arm, partial(bend, side, other), color=theme.MUTED)

    def toggle_corner(_: object = None) -> None:
        before, after = (node.points[min(max(index + step, 0), len(node.points) - 1)] for step in (-1, 1))
        smooth = any((*point.handle_in, *point.handle_out))
        arm = Vector2() if smooth else (Vector2(after.position) - before.position) / 4
        s.write({f"{name}.handle_in": -arm, f"{name}.handle_out": arm})

    def menu(pointer: Pointer) -> None:
        others = [other for other in range(len(node.points)) if other != index]
        remove = partial(s.editor.document.reorder, f"{s.id}.{within}points", others)
        items = [Item(tr("Corner or smooth"), toggle_corner), Item(tr("Delete"), remove, enabled=len(others) > 1)]
        show_menu(s.editor.ui, pointer.at, items)

    s.handle(name, position, lambda to, _: {f"{name}.position": s.point(to)}, double=toggle_corner, context=menu)
