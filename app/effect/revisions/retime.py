"""The same motion, faster or slower. Node time does it, so formulas, forces and collisions all keep their paths."""

from collections.abc import Collection
from typing import Any, TypeVar

from msgspec.structs import replace

from app.effect.revisions.values import changed_everywhere, checked, outermost, within
from app.errors import EmberstageError
from app.scene.flipbook import frame_count
from project_schema.codec.describe import Field
from project_schema.codec.tree import map_nodes
from project_schema.layers import FlipbookLayer
from project_schema.nodes import Node
from project_schema.project import Animation, Project, Timeline, Track

Timed = TypeVar("Timed", Timeline, Animation)


def retimed(project: Project, speed: float, ids: Collection[str] | None = None) -> Project:
    """At time t it shows what it showed at t × speed. Nodes named in `ids` keep their starts, and the length stays."""
    if not 0.01 <= speed <= 100:
        raise EmberstageError(f"cannot retime: the speed must be from 0.01 to 100, not {speed:g}")
    roots, inside = {node.id for node in outermost(project, ids)}, within(project, ids)

    def node_time(path: str, _: Field, value: Any) -> Any:
        field = path.partition(".")[2]
        return (
            value * speed if field == "time.speed" else value / speed if field == "time.offset" and not ids else value
        )

    project = map_nodes(project, lambda node: _with_own_rate(node, project.timeline) if node.id in inside else node)
    project = changed_everywhere(project, roots, node_time)
    if ids is None:
        animations = (replace(_shortened(a, speed), tracks=_camera_keys(a.tracks, speed)) for a in project.animations)
        timeline, tracks = _shortened(project.timeline, speed), _camera_keys(project.tracks, speed)
        project = replace(project, timeline=timeline, tracks=tracks, animations=tuple(animations))
    return checked(project, "retime")


def _with_own_rate(node: Node, timeline: Timeline) -> Node:
    """A flipbook with no rate takes one from the timeline's length, which is about to change."""
    if not isinstance(node, FlipbookLayer) or node.flipbook.rate is not None or (node.flipbook.loop and timeline.loop):
        return node
    rate = frame_count(node.flipbook, len(node.images)) / max(timeline.duration - node.start, 1e-3)
    return replace(node, flipbook=replace(node.flipbook, rate=rate))


def _shortened(timed: Timed, speed: float) -> Timed:
    markers = tuple(replace(marker, time=marker.time / speed) for marker in timed.markers)
    return replace(timed, duration=timed.duration / speed, markers=markers)


def _camera_keys(tracks: tuple[Track, ...], speed: float) -> tuple[Track, ...]:
    """The camera is no node, so its keys move instead."""
    return tuple(
        replace(track, keys=tuple(replace(key, at=key.at / speed) for key in track.keys))
        if track.target.startswith("camera.")
        else track
        for track in tracks
    )
