"""Nodes that draw one picture."""

from typing import Annotated, Literal, TypeAlias

from project_schema.appearance import ClipFile, ClipLoop, ClipSpeed, Flipbook, GridFlipbook
from project_schema.cues import Counter
from project_schema.letters import LetterMotion
from project_schema.paint import Fill
from project_schema.styles import Styled
from project_schema.surfaces import (
    Dissolve,
    Filter,
    FlowBlock,
    Period,
    RefractionBlock,
    Scroll,
    ShadingBlock,
    Snap,
    Tiles,
)
from project_schema.values import LONG, Blend, Color, FontPath, ImagePath, Spec, Vec2, meta

Start: TypeAlias = Annotated[
    float, meta("Start", "When it begins to play. It is hidden until then.", "s", low=-LONG, high=LONG, slider=(0, 2))
]


class Wave(Spec, frozen=True, kw_only=True):
    """A sine wave that travels away from the pinned edge, and moves points across its path."""

    amplitude: Annotated[
        float, meta("Amplitude", "How far the free edge swings either way.", "px", slider=(0, 100))
    ] = 20.0
    wavelength: Annotated[
        float, meta("Wavelength", "From one crest to the next.", "px", low=0.001, slider=(20, 1000))
    ] = 200.0
    period: Period = 1.0
    pinned: Annotated[
        Literal["left", "right", "top", "bottom", "none"], meta("Pinned edge", "The edge that never moves.")
    ] = "left"
    direction: Annotated[
        float,
        meta("Direction", "Turns its path from straight away from the pinned edge.", "°", slider=(-90, 90)),
    ] = 0.0
    columns: Annotated[int, meta("Columns", "Cells across the mesh.", low=1, high=256, slider=(1, 64))] = 32
    rows: Annotated[int, meta("Rows", "Cells down the mesh.", low=1, high=256, slider=(1, 64))] = 16
    roughness: Annotated[
        float, meta("Roughness", "Noise that travels with it, as a share of the amplitude.", low=0, high=10,
                    slider=(0, 1))
    ] = 0.0  # fmt: skip
    noise: Annotated[ImagePath, meta("Noise image", "A grey image that tiles.")] = "builtin:swell"
    shading: Annotated[float, meta("Fold shading", "How much darker the far side of a fold is.", low=0, high=1)] = 0.3


class Layer(Styled, frozen=True, kw_only=True):
    """What every layer has."""

    size: Annotated[
        Vec2 | None,
        meta("Size", "Its width and height. Unset, the picture's own.", "px", low=0, slider=(0, 1024),
             initial=(256.0, 256.0)),
    ] = None  # fmt: skip
    pivot: Annotated[
        Vec2, meta("Pivot", "Its origin, from its centre, in shares of its size: right and up.", slider=(-0.5, 0.5))
    ] = (0.0, 0.0)
    color: Annotated[Color, meta("Colour", "Multiplies the image.")] = "#ffffff"
    opacity: Annotated[float, meta("Opacity", "0 is invisible and 1 is solid.", low=0, high=1)] = 1.0
    brightness: Annotated[
        float, meta("Brightness", "Multiplies the colour, also past white.", low=0, high=100, slider=(0, 4))
    ] = 1.0
    blend: Annotated[Blend, meta("Blend", "How it mixes with what is behind it.")] = "normal"
    filter: Filter = "smooth"
    snap: Snap = False
    tiles: Tiles = (1.0, 1.0)
    scroll: Scroll = (0.0, 0.0)
    offset: Annotated[Vec2, meta("Tile offset", "Slides the picture by tiles: right and up.", slider=(-1, 1))] = (
        0.0,
        0.0,
    )
    wave: Annotated[Wave | None, meta("Wave", "Ripples it like cloth.")] = None
    flow: FlowBlock = None
    dissolve: Annotated[Dissolve | None, meta("Dissolve", "Erases it bit by bit.")] = None
    shading: ShadingBlock = None
    refraction: RefractionBlock = None


class ImageLayer(Layer, frozen=True, kw_only=True, tag="image"):
    """A picture."""

    image: Annotated[ImagePath, meta("Image", "The picture that it shows.")] = "builtin:card"


class TextLayer(Layer, frozen=True, kw_only=True, tag="text"):
    """Letters, centred on their ink."""

    text: Annotated[str, meta("Text", "The letters that it shows.")] = "Text"
    font: Annotated[FontPath | None, meta("Font", "A font file. Unset, the built-in font.")] = None
    font_size: Annotated[
        float, meta("Font size", "The height of an em.", "px", low=1, high=2048, slider=(8, 256))
    ] = 96.0  # fmt: skip
    align: Annotated[Literal["left", "center", "right"], meta("Align", "How several lines line up.")] = "center"
    outline: Annotated[
        float, meta("Outline", "The width of a line around the letters.", "px", low=0, high=256, slider=(0, 16))
    ] = 0.0
    outline_color: Annotated[Color, meta("Outline colour", "The colour of the line around the letters.")] = "#000000"
    counter: Annotated[Counter | None, meta("Counter", "A number that takes the place of {} in the text.")] = None
    fallback_fonts: Annotated[
        tuple[FontPath, ...],
        meta("Fallback fonts", "Tried in turn for a letter that the font lacks, before the built-in ones.", initial=""),
    ] = ()
    fill: Annotated[Fill | None, meta("Fill", "Paints the inside.")] = None
    entrance: Annotated[LetterMotion | None, meta("Entrance", "Brings the letters in, one after another.")] = None
    exit: Annotated[LetterMotion | None, meta("Exit", "Takes the letters away, one after another.")] = None


class FlipbookLayer(Layer, frozen=True, kw_only=True, tag="flipbook"):
    """Frames played in turn. With no frame rate they are stretched over the rest of the timeline."""

    images: Annotated[
        tuple[ImagePath, ...], meta("Images", "A sheet of frames, or one image for each.", initial="builtin:puff")
    ] = ("builtin:puff",)
    flipbook: Annotated[Flipbook, meta("Flipbook", "Where the frames are, and how they play.")] = GridFlipbook()
    start: Start = 0.0


class ClipLayer(Layer, frozen=True, kw_only=True, tag="clip"):
    """Another project, playing."""

    file: ClipFile = None
    start: Start = 0.0
    speed: ClipSpeed = 1.0
    loop: ClipLoop = True
