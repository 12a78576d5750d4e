"""Where particles are born."""

from typing import Annotated, Literal, TypeAlias

from project_schema.values import Color, FontPath, Formula, ImagePath, NodeId, Spec, Vec2, Vec2Formula, meta, rig_name

Radius: TypeAlias = Annotated[Formula, meta("Radius", "From the centre to the edge.", "px", low=0, slider=(0, 500))]
Size: TypeAlias = Annotated[Vec2Formula, meta("Size", "Its width and height.", "px", low=0, slider=(0, 1000))]
Edge: TypeAlias = Annotated[bool, meta("Edge only", "Births lie on the outline, not all over the area.")]
WipeId: TypeAlias = Annotated[
    NodeId | None, meta("Wipe", "A burst's particles each wait until this wipe reaches them.", refers=("wipe",))
]


class ShapeBase(Spec, frozen=True, kw_only=True, tag_field="type"):
    """What every shape has."""

    offset: Annotated[Vec2Formula, meta("Offset", "Moves the shape from the emitter's origin.", "px")] = (0.0, 0.0)
    jitter: Annotated[
        Vec2, meta("Position jitter", "Moves each birth at random, up to this far either way.", "px", low=0)
    ] = (0.0, 0.0)
    aim: Annotated[
        Literal["direction", "outward", "inward"],
        meta("Aim", "Head in the particle's set direction, or away from or into the shape."),
    ] = "direction"
    spacing: Annotated[Literal["random", "even"], meta("Spacing", "Place births at random, or evenly.")] = "random"
    slots: Annotated[
        int,
        meta("Slots", "The even places that a stream steps through. A burst uses its own count.", low=1, high=100_000,
             slider=(1, 64), when=("spacing", ("even",))),
    ] = 12  # fmt: skip


class Point(ShapeBase, frozen=True, kw_only=True, tag="point"):
    """One point. Even spacing spreads the directions over the fan."""


class Circle(ShapeBase, frozen=True, kw_only=True, tag="circle"):
    """A disc."""

    radius: Radius = 50.0
    edge: Edge = False


class Rect(ShapeBase, frozen=True, kw_only=True, tag="rect"):
    """A rectangle, with square or rounded corners."""

    size: Size = (100.0, 100.0)
    corner_radius: Annotated[float, meta("Corner radius", "Rounds the corners.", "px", low=0, slider=(0, 100))] = 0.0
    edge: Edge = False


class Line(ShapeBase, frozen=True, kw_only=True, tag="line"):
    """A centred line along the emitter's x axis. Outward is up."""

    length: Annotated[Formula, meta("Length", "From end to end.", "px", low=0, slider=(0, 1000))] = 200.0


class Ring(ShapeBase, frozen=True, kw_only=True, tag="ring"):
    """A ring or an arc of one."""

    radius: Radius = 100.0
    thickness: Annotated[
        Formula, meta("Thickness", "The band's width, centred on the radius.", "px", low=0, slider=(0, 200))
    ] = 0.0
    arc: Annotated[float, meta("Arc", "How much of the ring is used.", "°", low=0, high=360)] = 360.0
    start_angle: Annotated[float, meta("Start angle", "Where the arc begins.", "°", slider=(-180, 180))] = 0.0


class Cone(ShapeBase, frozen=True, kw_only=True, tag="cone"):
    """A wedge that opens upwards from the origin. Its edge is the far end."""

    length: Annotated[Formula, meta("Length", "From end to end.", "px", low=0, slider=(0, 1000))] = 100.0
    angle: Annotated[float, meta("Angle", "The whole opening.", "°", low=0, high=360)] = 45.0
    edge: Edge = False


class Sphere(ShapeBase, frozen=True, kw_only=True, tag="sphere"):
    """A ball seen flat. Its edge is the surface, and outward speeds are foreshortened."""

    radius: Radius = 50.0
    edge: Edge = False


class OnPath(ShapeBase, frozen=True, kw_only=True, tag="path"):
    """Along a path node."""

    path: Annotated[NodeId | None, meta("Path", "The path that births lie on.", refers=("path",))] = None


class NodeBounds(ShapeBase, frozen=True, kw_only=True, tag="bounds"):
    """The box of another node."""

    node: Annotated[NodeId | None, meta("Node", "The node whose box births lie in.")] = None
    edge: Edge = False


class ImageShape(ShapeBase, frozen=True, kw_only=True, tag="image"):
    """The solid pixels of an image."""

    image: Annotated[ImagePath, meta("Image", "Its alpha says where births lie.")] = "builtin:star"
    size: Annotated[
        Vec2 | None,
        meta("Size", "Its width and height. Unset, the image's own.", "px", low=0, initial=(200.0, 200.0)),
    ] = None
    threshold: Annotated[float, meta("Threshold", "The least alpha that counts as solid.", low=0, high=1)] = 0.5
    edge: Edge = False
    take_color: Annotated[bool, meta("Take colour", "Tint each particle with the pixel that it is born on.")] = False
    wipe: WipeId = None


class TextShape(ShapeBase, frozen=True, kw_only=True, tag="text"):
    """The letters of a text."""

    text: Annotated[str, meta("Text", "The letters that births lie on.")] = "Text"
    font: Annotated[FontPath | None, meta("Font", "A font file. Unset, the built-in font.")] = None
    font_size: Annotated[float, meta("Font size", "The height of an em.", "px", low=1, high=2048, slider=(8, 256))] = (
        96.0
    )
    color: Annotated[Color, meta("Colour", "The colour of the letters.")] = "#ffffff"
    outline: Annotated[
        float, meta("Outline", "The width of a line around the letters.", "px", low=0, high=256, slider=(0, 16))
    ] = 0.0
    outline_color: Annotated[Color, meta("Outline colour", "The colour of the line around the letters.")] = "#000000"
    edge: Edge = False
    take_color: Annotated[bool, meta("Take colour", "Tint each particle with the pixel that it is born on.")] = False
    wipe: WipeId = None


class SkeletonShape(ShapeBase, frozen=True, kw_only=True, tag="skeleton"):
    """The solid pixels of a rig, as it is posed at each birth."""

    node: Annotated[NodeId | None, meta("Rig", "The rig that births lie on.", refers=("skeleton",))] = None
    only: Annotated[
        tuple[Annotated[str, rig_name("slots")], ...],
        meta("Only these slots", "The slots that births lie on. Empty, all of them.", initial=""),
    ] = ()
    take_color: Annotated[bool, meta("Take colour", "Tint each particle with the pixel that it is born on.")] = False


Shape: TypeAlias = (
    Point | Circle | Rect | Line | Ring | Cone | Sphere | OnPath | NodeBounds | ImageShape | TextShape | SkeletonShape
)
