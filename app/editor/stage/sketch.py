"""What a gizmo draws with: outlines, arrows, handles, and the areas that pick its node."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
import pygame
from numpy.typing import ArrayLike
from pygame import Vector2

from app.arrays import Floats
from app.draw.moment import camera_matrix
from app.editor.editor import Editor
from app.editor.icons import look_of
from app.editor.inspector.numbers import within
from app.editor.kit import theme
from app.editor.kit.layout import around
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import Drag, Pointer
from app.editor.model.arithmetic import round_step, snapped
from app.editor.stage.viewport import mapped, unmapped
from app.lazy import lazy
from app.scene import affine
from project_schema.codec.describe import tag_of
from project_schema.codec.paths import field_at
from project_schema.values import Range, ends

Point: TypeAlias = Vector2 | tuple[float, float]
Changes: TypeAlias = Mapping[str, object]
HIT = 6
"""Half the width of the smallest thing that can be picked."""


class Rank(IntEnum):
    """The picking order. The selection's handles come before all of these."""

    ATTRACTOR = 0
    ORIGIN = 1
    LINE = 2
    FIELD = 3
    LAYER = 4


@dataclass(frozen=True)
class Body:
    node_id: str
    rank: Rank
    hit: Callable[[Vector2], bool]
    size: float = 0.0
    """Of two bodies of one rank, the smaller is picked first, and then the one in front."""


def scene_matrix(editor: Editor) -> Floats:
    """From the scene to the window."""
    document = editor.document
    return affine.compose(editor.viewport.matrix, camera_matrix(document.scene.camera_at(document.time)))


def polar(length: float, degrees: float) -> Vector2:
    return Vector2(length, 0).rotate(degrees)


def angle_of(point: Vector2) -> float:
    return math.degrees(math.atan2(point.y, point.x))


@lru_cache(maxsize=256)
def arc(radius: float, start: float = 0, sweep: float = 360) -> Floats:
    angles = np.radians(np.linspace(start, start + sweep, max(int(abs(sweep) / 4), 2) + 1))
    return np.column_stack([np.cos(angles) * radius, np.sin(angles) * radius])


def corners(width: float, height: float) -> Floats:
    return np.array([(x * width / 2, y * height / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1))])


def middle(number: float | Range | str) -> float | None:
    """A per-particle number's typical value. An expression has none."""
    return None if isinstance(number, str) else sum(ends(number)) / 2


def recentred(number: float | Range, centre: float) -> float | Range:
    if not isinstance(number, Range):
        return centre
    reach = (number.max - number.min) / 2
    return Range(min=centre - reach, max=centre + reach)


def near_line(points: Floats, at: Vector2) -> bool:
    start, along = points[:-1], np.diff(points, axis=0)
    share = (((tuple(at) - start) * along).sum(axis=1) / np.maximum((along**2).sum(axis=1), 1e-9)).clip(0, 1)
    return bool((np.hypot(*(start + along * share[:, None] - tuple(at)).T) <= HIT).any())


class Sketch:
    """One node's gizmo for one painting. Points are in the node's own space unless a matrix says otherwise."""

    def __init__(self, editor: Editor, p: Painter, node_id: str, view: Floats, *, hovered: bool) -> None:
        document = editor.document
        self.editor, self.p, self.id, self.view = editor, p, node_id, view
        self.node: Any = document.scene.node_at(node_id, document.time)
        self.still = node_id not in document.scene.tracks
        """Whether the gizmo looks the same at any time. Reading `time`, or a moving node's `pose_of`, clears it."""
        self.matrix = affine.compose(view, self.pose_of(node_id))
        self.origin = mapped(self.matrix, (0, 0))
        self.selected, self.hovered = node_id in document.selection, hovered
        self.editing = document.selection == (node_id,) and not document.locked(node_id)
        """Whether it shows handles."""
        self.color = look_of(tag_of(self.node))[1]
        self.bodies: list[Body] = []

    @property
    def time(self) -> float:
        self.still = False
        return self.editor.document.time

    def pose_of(self, node_id: str) -> Floats:
        """From a node's space to the scene's."""
        scene = self.editor.document.scene
        return scene.matrix(node_id, self.time if scene.moves(node_id) else 0.0)

    @lazy
    def ink(self) -> theme.Color:
        """Dim at rest, full under the pointer, and brighter still when selected and when dragged."""
        if self.selected:
            return theme.mix(self.color, theme.WHITE, 0.6 if self.editor.ui.dragging else 0.2)
        return self.color if self.hovered else theme.mix(self.color, theme.PANEL, 0.3)

    @property
    def round_matrix(self) -> Floats:
        """The node's space with its mean scale, in which circles stay round."""
        scale = float(affine.mean_scale(self.matrix))
        return affine.pose(self.origin.x, self.origin.y, 0.0, scale, -scale)

    @property
    def upright(self) -> Floats:
        """The scene's directions at the node's origin, in window units."""
        return affine.pose(self.origin.x, self.origin.y, affine.heading(self.view), 1.0, -1.0)

    def shifted(self, offset: Point) -> Floats:
        return affine.compose(self.matrix, affine.pose(offset[0], offset[1], 0.0, 1.0, 1.0))

    def place(self, points: ArrayLike, matrix: Floats | None = None) -> Floats:
        x, y = np.asarray(points, dtype=np.float64).T
        return np.column_stack(affine.apply(self.matrix if matrix is None else matrix, x, y))

    # Drawing

    def outline(
        self, points: ArrayLike, matrix: Floats | None = None, *, faint: bool = False, fill: bool = False
    ) -> Floats:
        """Draw a line through points, and return them in the window."""
        line = self.place(points, matrix)
        if fill:
            self.p.polygon(line, self.color, 34 if self.selected else 26 if self.hovered else 12)
        color = theme.mix(self.ink, theme.PANEL, 0.45) if faint else self.ink
        self.p.lines(line, color, 1.6 if (self.selected or self.hovered) and not faint else 1)
        return line

    def arrow(self, start: Vector2, end: Vector2, color: theme.Color | None = None, head: float = 8) -> None:
        """Between two window points."""
        if start.distance_to(end) > 1:
            back = (start - end).normalize() * min(head, start.distance_to(end) / 2)
            self.p.lines([start, end + back], color or self.ink, 1.5 if head > 5 else 1)
            self.p.polygon([end, end + back.rotate(24), end + back.rotate(-24)], color or self.ink)

    def label(self, text: str, at: Vector2, color: theme.Color) -> None:
        self.p.text(text, pygame.FRect(at.x + 9, at.y - 9, 140, 18), color, size=theme.SMALL)

    def mark_origin(self, rank: Rank = Rank.ORIGIN) -> None:
        """A badge with the node's icon, which picks it."""
        self.p.dot(self.origin, 9, theme.mix(theme.WINDOW, self.color, 0.35 if self.selected else 0.1), self.ink)
        self.p.icon(look_of(tag_of(self.node))[0], self.origin, self.ink, 11)
        self.disc(rank, 11)

    # Picking

    def disc(self, rank: Rank, radius: float) -> None:
        self.bodies.append(Body(self.id, rank, lambda at: at.distance_to(self.origin) <= max(radius, HIT), radius))

    def edge(self, line: Floats) -> None:
        self.bodies.append(Body(self.id, Rank.LINE, lambda at: near_line(line, at)))

    def area(self, rank: Rank, matrix: Floats, width: float, height: float) -> None:
        def hit(at: Vector2) -> bool:
            x, y = unmapped(matrix, at)
            return bool(affine.determinant(matrix)) and abs(x) <= width / 2 and abs(y) <= height / 2

        self.bodies.append(Body(self.id, rank, hit))

    # Handles

    def handle(
        self,
        name: str,
        point: Point,
        change: Callable[[Vector2, Pointer], Changes],
        matrix: Floats | None = None,
        color: theme.Color | None = None,
        **handlers: Any,
    ) -> None:
        """A knob. `change` gets where it has been dragged to, and gives new values by path within the node."""
        if not self.editing:
            return
        space = self.matrix if matrix is None else matrix
        at, key = mapped(space, point), f"handle:{name}"
        # Never on top of the origin, or a tiny shape could not be moved.
        if at.distance_to(self.origin) < 2 * HIT + 4 and self.p.active != key and "double" not in handlers:
            knob = self.origin + ((at - self.origin) or Vector2(1, 0)).normalize() * (2 * HIT + 4)
        else:
            knob = at

        def drag(press: Pointer) -> Drag:
            return Drag(lambda now: self.write(change(unmapped(space, at + now.at - press.at), now)))

        lit = self.p.region(key, around(knob, HIT + 1), drag=drag, cursor=pygame.SYSTEM_CURSOR_HAND, **handlers)
        fill = theme.KEYED if self.p.active == key else (color or self.color) if lit else theme.WHITE
        self.p.dot(knob, 4.5 if lit else 3.2, fill, color or self.color)

    def write(self, changes: Changes) -> None:
        """Change fields, holding numbers within their limits."""
        document, values = self.editor.document, {}
        for name, value in changes.items():
            path = f"{self.id}.{name}"
            field = field_at(document.project, path)
            if isinstance(value, Range):
                value = Range(min=within(field, value.min), max=within(field, value.max))
            elif isinstance(value, Vector2):
                value = tuple(within(field, part) for part in value)
            values[path] = within(field, value) if isinstance(value, float | int) else value
        document.set_many(values)

    def length(self, number: float) -> float:
        """Round a dragged distance: to the grid when snapping, or else to about half a screen pixel."""
        settings = self.editor.settings
        fine = round_step(0.5 / max(float(affine.mean_scale(self.matrix)), 0.05))
        return snapped(number, settings.grid_size / 2 if settings.snap else min(fine, 1))

    def point(self, point: Vector2) -> Vector2:
        return Vector2(self.length(point.x), self.length(point.y))

    def angle(self, degrees: float, pointer: Pointer) -> float:
        return snapped(degrees, 15 if pointer.shift or self.editor.settings.snap else 1)

    def radius_handle(self, path: str, radius: float, matrix: Floats | None = None, toward: float = 0) -> None:
        self.handle(path, polar(radius, toward), lambda to, _: {path: self.length(to.length())}, matrix)

    def length_handles(self, path: str, length: float, matrix: Floats | None = None) -> None:
        for name, side in ((path, 1), (f"{path}:left", -1)):
            self.handle(name, (side * length / 2, 0), lambda to, _: {path: self.length(2 * abs(to.x))}, matrix)

    def size_handles(self, path: str, size: Point, matrix: Floats | None = None, pivot: Point = (0, 0)) -> None:
        """A knob at each corner of a box around the origin. Shift keeps its shape."""

        def corner(index: int, share: Vector2) -> None:
            def change(to: Vector2, pointer: Pointer) -> Changes:
                new = Vector2([abs(to[axis] / share[axis]) if share[axis] else size[axis] for axis in (0, 1)])
                keeping = pointer.shift and size[0]
                return {path: Vector2(size) * (self.length(new.x) / size[0]) if keeping else self.point(new)}

            self.handle(f"{path}:{index}", (share.x * size[0], share.y * size[1]), change, matrix)

        for index, share in enumerate(corners(1, 1)[:4].tolist()):
            corner(index, Vector2(share) - pivot)

    def force_arrow(
        self, paths: tuple[str, str], gain: float, matrix: Floats, color: theme.Color | None = None, text: str = ""
    ) -> Vector2 | None:
        """An arrow for a strength and a direction, whose tip sets both. Its length grows with the square root."""
        strength, direction = (self.editor.document.get(f"{self.id}.{path}") for path in paths)
        typical, heading = middle(strength), middle(direction)
        if typical is None or heading is None:
            return None
        sign, least = math.copysign(1, typical), 26
        tip = polar(sign * (least + gain * math.sqrt(abs(typical))), heading)

        def change(to: Vector2, pointer: Pointer) -> Changes:
            amount = sign * round((max(to.length() - least, 0) / gain) ** 2)
            turned = recentred(direction, self.angle(angle_of(to * sign), pointer))
            return {paths[1]: turned} if pointer.shift else {paths[0]: recentred(strength, amount), paths[1]: turned}

        end = mapped(matrix, tip)
        if (reach := end - mapped(matrix, (0, 0))).length() > 12:
            self.arrow(end - reach + reach.normalize() * 11, end - reach.normalize() * 4 * self.editing, color)
        self.label(text, end, color or self.ink)
        self.handle(paths[0], tip, change, matrix, color)
        return tip
