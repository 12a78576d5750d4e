"""How particles look."""

from typing import Annotated, Literal, TypeAlias

from project_schema.surfaces import Filter, FlowBlock, LifeDissolve, RefractionBlock, ShadingBlock, Snap
from project_schema.values import (
    FLAT,
    WHITE,
    AtlasPath,
    Blend,
    Color,
    Curve,
    Gradient,
    ImagePath,
    Number,
    ProjectPath,
    SkeletonPath,
    Spec,
    Stop,
    Vec2,
    meta,
    rig_name,
)


class RandomColorBase(Spec, frozen=True, kw_only=True, tag_field="type"):
    """What every source of random colours has."""

    change_rate: Annotated[
        float,
        meta("Change rate", "New colours drawn each second in flight. At 0 it keeps its first.", "/s", low=0,
             high=1000, slider=(0, 20)),
    ] = 0.0  # fmt: skip
    smooth: Annotated[bool, meta("Smooth", "Fade from one drawn colour to the next.")] = False


class Palette(RandomColorBase, frozen=True, kw_only=True, tag="palette"):
    """One of a list of colours."""

    colors: Annotated[tuple[Color, ...], meta("Colours", "The colours to draw from.", initial="#ffffff")] = (
        "#ff5a5f",
        "#ffd24a",
        "#4ad991",
        "#4aa8ff",
    )


class FromGradient(RandomColorBase, frozen=True, kw_only=True, tag="gradient"):
    """Any point of a gradient."""

    gradient: Annotated[Gradient, meta("Gradient", "The colours to draw from.")] = (
        Stop(at=0.0, value="#ff5a5f"),
        Stop(at=1.0, value="#ffd24a"),
    )


class FromImage(RandomColorBase, frozen=True, kw_only=True, tag="image"):
    """Any visible pixel of an image."""

    image: Annotated[ImagePath, meta("Image", "The colours to draw from.")] = "builtin:coin"


class FlipbookBase(Spec, frozen=True, kw_only=True, tag_field="type"):
    """How a flipbook plays."""

    rate: Annotated[
        float | None,
        meta("Frame rate", "Frames each second. Unset, they are stretched over the life.", "/s", low=0, high=10_000,
             slider=(0, 60), initial=24.0),
    ] = None  # fmt: skip
    loop: Annotated[bool, meta("Loop", "Start again after the last frame, instead of holding it.")] = True
    random_start: Annotated[bool, meta("Random start", "Each particle begins on a random frame.")] = False


class SheetFlipbook(FlipbookBase, frozen=True, kw_only=True):
    """What flipbooks with all their frames in one image have."""

    smooth: Annotated[bool, meta("Smooth", "Fade each frame into the next.")] = False
    motion_vectors: Annotated[
        ImagePath | None,
        meta("Motion vectors", "A matching sheet of motion, along which each frame is warped into the next."),
    ] = None
    motion_scale: Annotated[
        float,
        meta("Motion scale", "How far a full vector moves in one frame, in the sheet's pixels.", "px", low=0,
             slider=(0, 64)),
    ] = 16.0  # fmt: skip


class GridFlipbook(SheetFlipbook, frozen=True, kw_only=True, tag="grid"):
    """Frames in rows, from the top left."""

    columns: Annotated[int, meta("Columns", "Frames across the image.", low=1, high=1024, slider=(1, 16))] = 4
    rows: Annotated[int, meta("Rows", "Frames down the image.", low=1, high=1024, slider=(1, 16))] = 4
    count: Annotated[
        int | None,
        meta("Frames", "How many cells are used. Unset, all that remain.", low=1, slider=(1, 64), initial=16),
    ] = None
    start: Annotated[int, meta("First frame", "The first cell used, from 0.", low=0, slider=(0, 64))] = 0


class StepFlipbook(SheetFlipbook, frozen=True, kw_only=True, tag="step"):
    """A rectangle of the image that moves by a step each frame."""

    origin: Annotated[Vec2, meta("Origin", "The first frame's corner, from the top left.", "px")] = (0.0, 0.0)
    size: Annotated[Vec2, meta("Size", "The width and height of a frame.", "px", low=0)] = (32.0, 32.0)
    step: Annotated[Vec2, meta("Step", "From one frame to the next: right and down.", "px")] = (32.0, 0.0)
    count: Annotated[int, meta("Frames", "How many frames there are.", low=1, slider=(1, 64))] = 4


class ImagesFlipbook(FlipbookBase, frozen=True, kw_only=True, tag="images"):
    """The listed images are the frames, in order."""


Flipbook: TypeAlias = GridFlipbook | StepFlipbook | ImagesFlipbook

ClipFile: TypeAlias = Annotated[ProjectPath | None, meta("File", "The project that it plays.")]
ClipSpeed: TypeAlias = Annotated[float, meta("Speed", "How fast the clip plays.", low=0, high=100, slider=(0, 4))]
ClipLoop: TypeAlias = Annotated[bool, meta("Loop", "Start again after the last frame, instead of holding it.")]


class ParticleClip(Spec, frozen=True, kw_only=True):
    """Another project as each particle's picture, in place of the images."""

    file: ClipFile = None
    timing: Annotated[
        Literal["birth", "in_step"], meta("Timing", "Play it from each birth, or in step across the system.")
    ] = "birth"
    speed: ClipSpeed = 1.0
    loop: ClipLoop = True


RigFile: TypeAlias = Annotated[SkeletonPath | None, meta("File", "A Spine skeleton, as JSON or binary.")]
RigAtlas: TypeAlias = Annotated[AtlasPath | None, meta("Atlas", "Its atlas. Unset, the one beside the file.")]
RigAnimation: TypeAlias = Annotated[
    str | None,
    meta("Animation", "The animation that it plays. Unset, the one named like the effect's, or else the first."),
    rig_name("animations"),
]


class ParticleSkeleton(Spec, frozen=True, kw_only=True):
    """A rig as each particle's picture, in place of the images. Each plays it from its birth."""

    file: RigFile = None
    atlas: RigAtlas = None
    animation: RigAnimation = None
    skins: Annotated[
        tuple[Annotated[str, rig_name("skins")], ...],
        meta("Skins", "Each particle wears one of these.", initial="default"),
    ] = ()
    speed: Annotated[
        Number, meta("Speed", "How fast the animation plays.", low=0, high=100, slider=(0, 4), keyable=False)
    ] = 1.0
    random_start: Annotated[bool, meta("Random start", "Each particle begins at a random point of it.")] = False
    loop: ClipLoop = True


class Appearance(Spec, frozen=True, kw_only=True):
    """A particle's picture and colour."""

    images: Annotated[
        tuple[ImagePath, ...], meta("Images", "Each particle draws one of these.", initial="builtin:glow")
    ] = ("builtin:glow",)
    color: Annotated[Color, meta("Colour", "Multiplies the image.")] = "#ffffff"
    blend: Annotated[Blend, meta("Blend", "How it mixes with what is behind it.")] = "normal"
    opacity: Annotated[Number, meta("Opacity", "0 is invisible and 1 is solid.", low=0, high=1)] = 1.0
    size_over_life: Annotated[Curve, meta("Size over life", "Multiplies width and height.", slider=(0, 2))] = FLAT
    opacity_over_life: Annotated[Curve, meta("Opacity over life", "Multiplies the opacity.", slider=(0, 1))] = FLAT
    color_over_life: Annotated[Gradient, meta("Colour over life", "Multiplies the colour.")] = WHITE
    brightness: Annotated[
        Number, meta("Brightness", "Multiplies the colour, also past white.", low=0, high=100, slider=(0, 4))
    ] = 1.0
    image_weights: Annotated[
        tuple[float, ...],
        meta("Image weights", "How often each image is drawn, in order. A missing weight is 1.", low=0,
             slider=(0, 10), initial=1.0),
    ] = ()  # fmt: skip
    width_over_life: Annotated[Curve, meta("Width over life", "Multiplies the width alone.", slider=(0, 2))] = FLAT
    height_over_life: Annotated[Curve, meta("Height over life", "Multiplies the height alone.", slider=(0, 2))] = FLAT
    facing: Annotated[
        Literal["fixed", "velocity", "direction", "emitter"],
        meta("Facing", "What the image's right side points along, before its own rotation."),
    ] = "fixed"
    facing_direction: Annotated[
        Number,
        meta("Facing direction", "Where the image's right side points.", "°", slider=(-180, 180),
             when=("facing", ("direction",))),
    ] = 90.0  # fmt: skip
    facing_min_speed: Annotated[
        float,
        meta("Minimum speed", "Below this speed it keeps its last heading.", "px/s", low=0, slider=(0, 100),
             when=("facing", ("velocity",))),
    ] = 1.0  # fmt: skip
    alpha_mode: Annotated[
        Literal["blended", "cutout", "opaque"],
        meta("Alpha", "Use the image's alpha as it is, as solid or nothing, or not at all."),
    ] = "blended"
    filter: Filter = "smooth"
    snap: Snap = False
    random_color: Annotated[
        Palette | FromGradient | FromImage | None, meta("Random colour", "Tints each particle with a drawn colour.")
    ] = None
    flipbook: Annotated[Flipbook | None, meta("Flipbook", "Plays frames over each particle's life.")] = None
    clip: Annotated[ParticleClip | None, meta("Clip", "Another project as each particle's picture.")] = None
    skeleton: Annotated[ParticleSkeleton | None, meta("Rig", "A Spine rig as each particle's picture.")] = None
    flow: FlowBlock = None
    dissolve: Annotated[LifeDissolve | None, meta("Dissolve", "Erases it bit by bit.")] = None
    shading: ShadingBlock = None
    refraction: RefractionBlock = None
