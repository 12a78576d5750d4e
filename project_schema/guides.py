"""Nodes that draw nothing themselves, and that other nodes refer to."""

from typing import Annotated, Literal

from project_schema.node import NodeBase
from project_schema.values import LONG, Spec, Vec2, meta


class PathPoint(Spec, frozen=True, kw_only=True):
    """A point of a path, with its Bézier handles."""

    position: Annotated[Vec2, meta("Position", "From the path's origin.", "px")] = (0.0, 0.0)
    handle_in: Annotated[Vec2, meta("Handle in", "Bends the span before, from this point.", "px")] = (0.0, 0.0)
    handle_out: Annotated[Vec2, meta("Handle out", "Bends the span after, from this point.", "px")] = (0.0, 0.0)


class BezierPath(NodeBase, frozen=True, kw_only=True, tag="path"):
    """A curve that particles are born on, or that particles and nodes follow."""

    points: Annotated[tuple[PathPoint, ...], meta("Points", "The points that it passes through.")] = (
        PathPoint(position=(-200.0, 0.0), handle_in=(-120.0, -160.0), handle_out=(120.0, 160.0)),
        PathPoint(position=(200.0, 0.0), handle_in=(-120.0, -160.0), handle_out=(120.0, 160.0)),
    )
    closed: Annotated[bool, meta("Closed", "Join the last point to the first.")] = False


class Wipe(NodeBase, frozen=True, kw_only=True, tag="wipe"):
    """A front that sweeps over the scene, and gives each place a time."""

    form: Annotated[
        Literal["linear", "radial"], meta("Form", "Sweep along the node's x axis, or outwards from its origin.")
    ] = "linear"
    length: Annotated[
        float, meta("Length", "The width that it crosses, centred on the node.", "px", low=0.001, slider=(0, 1024))
    ] = 400.0
    start: Annotated[float, meta("Start", "When it sets off.", "s", low=0, high=LONG, slider=(0, 2))] = 0.0
    duration: Annotated[float, meta("Duration", "The time to cross.", "s", low=0, high=LONG, slider=(0, 4))] = 1.0
    roughness: Annotated[
        float, meta("Roughness", "How far the front is ragged, either way.", "px", low=0, slider=(0, 100))
    ] = 0.0
    grain: Annotated[float, meta("Grain", "The width of its rags.", "px", low=0.1, slider=(2, 100))] = 24.0
