"""What every node has."""

from typing import Annotated, Any, TypeAlias

from project_schema.values import LONG, RAMP, Curve, NodeId, Seed, Spec, Vec2, meta, rig_name

Node: TypeAlias = Any
"""Stands in for the union of all node types. `nodes` puts the real one here once those types exist."""


class Transform(Spec, frozen=True, kw_only=True):
    """Scales, then rotates, then moves a node and its children."""

    position: Annotated[Vec2, meta("Position", "From its parent's origin: right and up.", "px")] = (0.0, 0.0)
    rotation: Annotated[float, meta("Rotation", "Counter-clockwise.", "°", slider=(-180, 180))] = 0.0
    scale: Annotated[
        Vec2, meta("Scale", "1 is its own size. Negative mirrors it.", low=-10_000, high=10_000, slider=(0, 4))
    ] = (1.0, 1.0)


class PathMotion(Spec, frozen=True, kw_only=True):
    """Carries a node along a path. Its position becomes an offset from the path."""

    path: Annotated[NodeId | None, meta("Path", "The path to follow.", refers=("path",))] = None
    start: Annotated[float, meta("Start", "When it sets off.", "s", low=-LONG, high=LONG, slider=(0, 2))] = 0.0
    duration: Annotated[float, meta("Duration", "The time for one trip.", "s", low=0.001, high=LONG, slider=(0, 4))] = (
        2.0
    )
    repeat: Annotated[bool, meta("Repeat", "Make the trip again and again.")] = True
    progress: Annotated[
        Curve, meta("Progress", "How far along it is through a trip. A straight line is constant speed.", slider=(0, 1))
    ] = RAMP
    offset: Annotated[float, meta("Offset", "Added to the progress.", slider=(0, 1))] = 0.0
    orient: Annotated[bool, meta("Turn with path", "Point the node's x axis along the path.")] = False


class Follow(Spec, frozen=True, kw_only=True):
    """Makes a bone of a rig the node's parent."""

    node: Annotated[NodeId | None, meta("Rig", "The rig to follow.", refers=("skeleton",))] = None
    bone: Annotated[
        str | None, meta("Bone", "The bone that carries it. Unset, the rig's origin."), rig_name("bones")
    ] = None
    slot: Annotated[
        str | None,
        meta("In front of slot", "Draws it just in front of this slot. Unset, at its own place in the tree."),
        rig_name("slots"),
    ] = None
    orient: Annotated[bool, meta("Turn with bone", "Take the bone's rotation and scale too, not only its place.")] = (
        True
    )


class Mask(Spec, frozen=True, kw_only=True):
    """Shows a node and its children only where another node is solid."""

    node: Annotated[NodeId | None, meta("Node", "The node whose alpha, with its children's, is the mask.")] = None
    invert: Annotated[bool, meta("Invert", "Show it only where that node is empty.")] = False
    hide: Annotated[bool, meta("Hide the mask", "Use that node only as a mask, and do not draw it.")] = False


class NodeTime(Spec, frozen=True, kw_only=True):
    """The node and its children see the time (t - offset) × speed."""

    offset: Annotated[
        float,
        meta("Offset", "When it starts. Before that it is absent.", "s", low=-600, high=600, slider=(0, 2),
             keyable=False),
    ] = 0.0  # fmt: skip
    speed: Annotated[
        float, meta("Speed", "2 plays its keys and particles twice as fast.", low=0.01, high=100, slider=(0.1, 4),
                    keyable=False)
    ] = 1.0  # fmt: skip


class NodeBase(Spec, frozen=True, kw_only=True, tag_field="type"):
    """A place in the scene's tree."""

    id: Annotated[str, meta("Id", "How tracks, other nodes and overrides name it. It also seeds its draws.")]
    name: Annotated[str, meta("Name", "What the editor calls it. Empty shows the id.")] = ""
    enabled: Annotated[bool, meta("Enabled", "Off, it and its children are left out, also from exports.")] = True
    transform: Annotated[Transform, meta("Transform", "Where it is.")] = Transform()
    path_motion: Annotated[PathMotion | None, meta("Move along path", "Carries the node along a path.")] = None
    follow: Annotated[Follow | None, meta("Follow a bone", "Makes a bone of a rig its parent.")] = None
    mask: Annotated[Mask | None, meta("Mask", "Shows it only where another node is solid.")] = None
    time: Annotated[NodeTime, meta("Node time", "Starts it later, or plays it at another speed.")] = NodeTime()
    plays_in: Annotated[
        tuple[str, ...] | None, meta("Plays in", "The animations that it is part of. Unset, all of them.", initial=())
    ] = None
    children: Annotated[tuple["Node", ...], meta("Children", "The nodes that it carries, drawn in front of it.")] = ()


NodeSeed = Annotated[Seed, meta("Seed", "Another number gives other random draws.")]
Affects = Annotated[
    tuple[NodeId, ...] | None,
    meta("Affects", "The systems that it acts on. Unset, all of them.", refers=("particles",), initial=()),
]
AffectsFluidsToo = Annotated[
    tuple[NodeId, ...] | None,
    meta(
        "Affects",
        "The systems and fluids that it acts on. Unset, all of them.",
        refers=("particles", "fluid"),
        initial=(),
    ),
]
