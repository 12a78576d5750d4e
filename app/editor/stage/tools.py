"""Stage tools. A tool paints over the gizmos, and its hit regions take the pointer before anything else."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import pygame
from pygame import FRect, Vector2

from app.arrays import Floats
from app.editor.commands.registry import command
from app.editor.editor import Editor
from app.editor.i18n import tr
from app.editor.kit import theme
from app.editor.kit.layout import around
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import Drag, Pointer, span
from app.editor.model.arithmetic import round_step, snapped
from app.editor.stage.sketch import angle_of, arc, polar, scene_matrix
from app.editor.stage.viewport import mapped, unmapped
from app.scene import affine

Tool: TypeAlias = Callable[[Editor, Painter, FRect], None]
TOOLS: dict[str, Tool] = {}
_REACH = 62
_AXIS_COLORS = (theme.RED, theme.GREEN)


def tool(name: str, label: str, icon: str, key: str) -> Callable[[Tool], Tool]:
    """Register a tool. It gets a toolbar button, a menu item and a shortcut."""

    def register(paint: Tool) -> Tool:
        TOOLS[name] = paint
        choose = command(
            f"tool.{name}", label, menu="Scene", group=8, keys=(key,), icon=icon, checked=lambda e: e.tool == name
        )
        choose(lambda editor: setattr(editor, "tool", name))
        return paint

    return register


def movable(editor: Editor) -> list[str]:
    return [name for name in editor.document.selected_roots() if not editor.document.locked(name)]


def _own_matrix(editor: Editor, name: str) -> Floats:
    return affine.compose(scene_matrix(editor), editor.document.scene.matrix(name, editor.document.time))


def _parent_matrix(editor: Editor, name: str) -> Floats:
    return affine.compose(scene_matrix(editor), editor.document.scene.parent_matrix(name, editor.document.time))


def mover(editor: Editor, step: float = 0) -> Callable[[Vector2], None]:
    """A function that puts the selection a window distance from where it is now, rounded to `step`."""
    document = editor.document
    starts = {name: Vector2(document.get(f"{name}.transform.position")) for name in movable(editor)}
    spaces = {name: _parent_matrix(editor, name) * (1, 1, 0) for name in starts}

    def move(travel: Vector2) -> None:
        changes = {}
        for name, start in starts.items():
            shift = unmapped(spaces[name], travel)
            changes[f"{name}.transform.position"] = [
                round(old + (snapped(by, step) if step else by), 3) for old, by in zip(start, shift, strict=True)
            ]
        document.set_many(changes, tr("Move"))

    return move


def move_drag(editor: Editor, press: Pointer, axis: int | None = None) -> Drag | None:
    names, view = movable(editor), scene_matrix(editor)
    if not names:
        return None
    origin = mapped(_own_matrix(editor, names[-1]), (0, 0))
    small = any(
        affine.mean_scale(editor.document.scene.parent_matrix(name, editor.document.time)) > 1 for name in names
    )
    move = mover(editor, 0 if editor.settings.snap or small else min(round_step(0.5 / editor.viewport.zoom), 1))

    def follow(now: Pointer) -> None:
        travel = now.at - press.at
        locked = int(abs(travel.y) > abs(travel.x)) if now.shift and axis is None else axis
        if editor.settings.snap:
            x, y = (snapped(part, editor.settings.grid_size) for part in unmapped(view, origin + travel))
            travel = mapped(view, (x, y)) - origin
        if locked is not None:
            travel[1 - locked] = 0
        move(travel)

    return Drag(follow)


def _pivot(editor: Editor) -> Vector2 | None:
    """The middle of the selection's origins."""
    origins = [mapped(_own_matrix(editor, name), (0, 0)) for name in movable(editor)]
    return sum(origins, Vector2()) / len(origins) if origins and editor.settings.gizmos else None


def _about(editor: Editor, pivot: Vector2) -> Callable[[Callable[[Vector2], Vector2]], dict[str, object]]:
    """For turning or scaling several nodes as one. The result maps a change of offset from the pivot to positions."""
    names = movable(editor)
    spaces = {name: _parent_matrix(editor, name) for name in names if names[1:]}
    offsets = {name: mapped(_own_matrix(editor, name), (0, 0)) - pivot for name in spaces}
    return lambda change: {
        f"{name}.transform.position": [round(part, 3) for part in unmapped(spaces[name], pivot + change(offset))]
        for name, offset in offsets.items()
    }


@tool("move", "Move", "move", "W")
def move_tool(editor: Editor, p: Painter, _: FRect) -> None:
    """Arrows that move along one axis. They point the way that x and y grow."""
    pivot = _pivot(editor)
    if pivot is None:
        return
    for axis, way in enumerate((Vector2(1, 0), Vector2(0, -1))):
        tail, tip = pivot + way * 16, pivot + way * 40
        drag, shaft = partial(move_drag, editor, axis=axis), span(tail, tip).inflate(8, 8)
        lit = p.region(f"move:{'xy'[axis]}", shaft, drag=drag, cursor=pygame.SYSTEM_CURSOR_SIZEALL)
        color = theme.WHITE if lit else _AXIS_COLORS[axis]
        p.lines([tail, tip - way * 6], color, 2)
        p.polygon([tip, tip - way.rotate(28) * 10, tip - way.rotate(-28) * 10], color)
    # A node's own handle may lie on an arrow. It is the smaller target, so it takes the press.
    p.regions.sort(key=lambda region: region.key.startswith("handle:"))


def turning(editor: Editor, pivot: Vector2, press: Pointer, turn: Callable[[float], None]) -> Drag:
    """`turn` gets the degrees that the pointer has gone clockwise around a pivot, whole turns included."""
    turned = 0.0

    def follow(now: Pointer) -> None:
        nonlocal turned
        turned += (angle_of(now.at - pivot) - angle_of(press.at - pivot) - turned + 180) % 360 - 180
        turn(snapped(turned, 15 if now.shift or editor.settings.snap else 1))

    return Drag(follow)


@tool("rotate", "Rotate", "rotate-cw", "E")
def rotate_tool(editor: Editor, p: Painter, _: FRect) -> None:
    pivot, document = _pivot(editor), editor.document
    if pivot is None:
        return

    def drag(press: Pointer) -> Drag:
        starts = {name: document.get(f"{name}.transform.rotation") for name in movable(editor)}
        signs = {name: 1 if affine.determinant(_parent_matrix(editor, name)) > 0 else -1 for name in starts}
        placed = _about(editor, pivot)

        def turn(by: float) -> None:
            changes = {f"{name}.transform.rotation": start + signs[name] * by for name, start in starts.items()}
            document.set_many({**changes, **placed(lambda offset: offset.rotate(by))}, tr("Rotate"))

        return turning(editor, pivot, press, turn)

    # The ring is a chain of hit regions, since those are rectangles.
    parts = [(f"rotate:{angle}", around(pivot + polar(_REACH, angle), 7)) for angle in range(0, 360, 10)]
    lit = sum(p.region(key, rect, drag=drag, cursor=pygame.SYSTEM_CURSOR_HAND) for key, rect in parts)
    color = theme.KEYED if p.active.startswith("rotate:") else theme.WHITE if lit else theme.ACCENT
    p.lines(arc(_REACH) + tuple(pivot), color, 2)
    p.dot(pivot + polar(_REACH, float(affine.heading(_own_matrix(editor, movable(editor)[-1])))), 4, color)


@tool("scale", "Scale", "scaling", "R")
def scale_tool(editor: Editor, p: Painter, _: FRect) -> None:
    pivot, document = _pivot(editor), editor.document
    if pivot is None:
        return
    name = movable(editor)[-1]
    turned = affine.pose(0.0, 0.0, document.get(f"{name}.transform.rotation"), 1.0, 1.0)
    frame = affine.compose(_parent_matrix(editor, name) * (1, 1, 0), turned)
    across, up = ((mapped(frame, axis) or Vector2(axis)).normalize() for axis in ((1, 0), (0, 1)))

    def drag(way: Vector2, axes: tuple[int, ...], press: Pointer) -> Drag:
        starts = {name: document.get(f"{name}.transform.scale") for name in movable(editor)}
        placed = _about(editor, pivot)

        def follow(now: Pointer) -> None:
            factor = snapped(
                1 + (now.at - press.at).dot(way) / way.length_squared(), 0.25 if editor.settings.snap else 0.01
            )
            x, y = (factor if axis in axes or now.shift else 1 for axis in (0, 1))
            changes = {f"{n}.transform.scale": (round(s[0] * x, 4), round(s[1] * y, 4)) for n, s in starts.items()}
            spread = placed(lambda offset: across * offset.dot(across) * x + up * offset.dot(up) * y)
            document.set_many({**changes, **spread}, tr("Scale"))

        return Drag(follow)

    knobs = (
        ("x", across, (0,), theme.RED),
        ("y", up, (1,), theme.GREEN),
        ("xy", (across + up) * 0.7, (0, 1), theme.ACCENT),
    )
    for label, way, axes, color in knobs:
        if way:
            tip = pivot + way * _REACH
            lit = p.region(
                f"scale:{label}",
                around(tip, 8),
                drag=partial(drag, way * _REACH, axes),
                cursor=pygame.SYSTEM_CURSOR_HAND,
            )
            p.lines([pivot + way * 13, tip], color, 1.5)
            p.fill(around(tip, 5), theme.KEYED if p.active == f"scale:{label}" else theme.WHITE if lit else color, 2)


@tool("pan", "Pan", "hand", "H")
def pan_tool(editor: Editor, p: Painter, area: FRect) -> None:
    p.region("stage:pan", area, drag=partial(pan_drag, editor), cursor=pygame.SYSTEM_CURSOR_SIZEALL)


def pan_drag(editor: Editor, press: Pointer) -> Drag:
    start = editor.viewport.centre.copy()
    return Drag(lambda now: editor.viewport.pan(start, now.at - press.at))
