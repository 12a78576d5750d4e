"""A rig's events, in its lane."""

from pygame import FRect

from app.editor.icons import look_of
from app.editor.kit import theme
from app.editor.kit.painter import Painter
from app.editor.timeline.lanes import Lane, lane_painter, paint_ticks
from app.sim.rig_events import rig_events


@lane_painter
def events(p: Painter, lane: Lane) -> None:
    scene, color = lane.editor.document.scene, theme.mix(look_of("skeleton")[1], theme.WHITE, 0.5)
    by_name: dict[str, list[float]] = {}
    found = sorted(rig_events(scene, [lane.node.id]), key=lambda event: event.time)
    for event, after in zip(found, [*found[1:], None], strict=False):
        by_name.setdefault(event.name, []).append(event.time)
        left, right = lane.axis.x(event.time) + 4, lane.axis.x(after.time) if after else lane.rect.right
        if left >= lane.rect.x and right - left > 30:
            p.text(event.name, FRect(left, lane.rect.y, right - left - 2, lane.rect.h), theme.WHITE, size=theme.SMALL)
    for name, times in by_name.items():
        paint_ticks(p, lane, f"event:{name}", name, times, color)
