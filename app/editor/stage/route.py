"""The motion path of a node whose position is keyed. Its keys can be moved, added and removed on the stage."""

from functools import partial

import numpy as np
import pygame
from pygame import Vector2

from app.arrays import Floats
from app.editor.i18n import tr
from app.editor.inspector.numbers import within
from app.editor.kit import theme
from app.editor.kit.layout import around
from app.editor.kit.menu import Item, show_menu
from app.editor.kit.pointer import Drag, Pointer
from app.editor.model import keying
from app.editor.stage.sketch import HIT, Sketch
from app.editor.stage.viewport import unmapped
from app.scene import affine
from project_schema.codec.paths import field_at, value_at, with_value

_MOST_DOTS = 240


def paint_route(s: Sketch) -> None:
    """A line with a dot for each frame, so that their spacing shows the speed, and a diamond for each key."""
    scene, timeline = s.editor.document.scene, s.editor.document.project.timeline
    keys = sorted({time for keyed in scene.tracks_under(s.id, "transform.position") for time in keyed.times})
    # In a loop the end is the start again, so a key there is looked at just before it.
    last = timeline.duration - 1e-9
    keys = [time for time in keys if time <= timeline.duration]
    count = max(round(timeline.duration * timeline.fps), 1)
    frames = np.arange(0, count, count // _MOST_DOTS + 1) / timeline.fps
    line = np.union1d(np.linspace(0, last, 121), np.minimum(keys, last))

    def places(times: Floats) -> Floats:
        return np.column_stack(affine.apply(s.view, *scene.matrices(s.id, np.minimum(times, last))[..., 2].T))

    s.p.lines(places(line), theme.FAINT)
    dots, drawn = places(frames).tolist(), Vector2(-1e9, 0)
    for index, (time, dot) in enumerate(zip(frames.tolist(), map(Vector2, dots), strict=True)):
        if dot.distance_to(drawn) >= 3:
            drawn, lit = dot, False
            if s.editing and dot.distance_to(s.origin) > 2 * HIT:
                lit = _region(s, f"route:frame{index}", dot, 3, time)
            s.p.dot(dot, 2.5 if lit else 1.2, theme.WHITE if lit else theme.MUTED)
    for index, (time, point) in enumerate(zip(keys, map(Vector2, places(np.array(keys)).tolist()), strict=True)):
        # The key under the node is moved by dragging the node.
        usable = s.editing and (point.distance_to(s.origin) > 2 * HIT or s.p.active == f"route:{index}")
        lit = usable and _region(s, f"route:{index}", point, HIT + 1, time, is_key=True)
        s.p.diamond(point, 6.5, theme.WINDOW)
        s.p.diamond(point, 5 if lit else 4.5, theme.WHITE if lit else theme.KEYED)


def _region(s: Sketch, key: str, at: Vector2, radius: float, time: float, *, is_key: bool = False) -> bool:
    return s.p.region(
        key,
        around(at, radius),
        click=lambda _: s.editor.document.seek(time),
        drag=partial(_drag, s, time),
        context=partial(_menu, s, time) if is_key else None,
        cursor=pygame.SYSTEM_CURSOR_HAND,
    )


def _drag(s: Sketch, time: float, press: Pointer) -> Drag:
    """Give the node another position at a time. Dragging a frame that has no key adds one."""
    document, path = s.editor.document, f"{s.id}.transform.position"
    project, scene = document.project, document.scene
    seen = min(time, project.timeline.duration - 1e-9)
    start, field = Vector2(scene.node_at(s.id, seen).transform.position), field_at(project, path)
    space = affine.compose(s.view, scene.parent_matrix(s.id, seen)) * (1, 1, 0)

    def move(now: Pointer) -> None:
        travel = now.at - press.at
        if now.shift:
            travel[int(abs(travel.x) > abs(travel.y))] = 0
        shift = unmapped(space, travel)
        position = tuple(
            within(field, s.length(old + by) if by else round(old, 6)) for old, by in zip(start, shift, strict=True)
        )
        # X and Y may each have a track of their own.
        moved, keyed = with_value(project, path, position), project
        for track in keying.tracks_under(project, path):
            keyed = keying.with_key(keyed, track.target, time, value_at(moved, track.target))
        document.apply(keyed, tr("Move keys"))

    return Drag(move)


def _menu(s: Sketch, time: float, pointer: Pointer) -> None:
    document = s.editor.document
    keys = [(track.target, time) for track in keying.tracks_under(document.project, f"{s.id}.transform.position")]
    show_menu(s.editor.ui, pointer.at, [Item(tr("Remove key"), partial(document.remove_keys, keys))])
