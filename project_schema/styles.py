"""Styles: what is done to a node's finished picture."""

from typing import Annotated, Literal, TypeAlias

from project_schema.node import NodeBase
from project_schema.values import Color, Enabled, Gradient, ImagePath, Spec, Stop, Vec2, meta

Softening: TypeAlias = Annotated[
    float, meta("Radius", "The Gaussian's standard deviation.", "px", low=0, high=1024, slider=(0, 64))
]


class StyleBase(Spec, frozen=True, kw_only=True, tag_field="type"):
    """What every style has."""

    enabled: Enabled = True


class BlurStyle(StyleBase, frozen=True, kw_only=True, tag="blur"):
    """A Gaussian blur, which keeps the total alpha."""

    radius: Softening = 4.0


class OutlineStyle(StyleBase, frozen=True, kw_only=True, tag="outline"):
    """A line behind the picture, with round corners."""

    width: Annotated[
        float, meta("Width", "How far it reaches past the picture.", "px", low=0, high=256, slider=(0, 32))
    ] = 4.0
    color: Annotated[Color, meta("Colour", "The colour of the line.")] = "#000000"


class ShadowStyle(StyleBase, frozen=True, kw_only=True, tag="shadow"):
    """A soft copy behind the picture. Added light casts none."""

    offset: Annotated[
        Vec2, meta("Offset", "Where it falls: right and up.", "px", low=-2048, high=2048, slider=(-32, 32))
    ] = (4.0, -4.0)
    radius: Softening = 4.0
    color: Annotated[Color, meta("Colour", "The colour of the shadow.")] = "#00000080"


class GlowStyle(StyleBase, frozen=True, kw_only=True, tag="glow"):
    """Added light that spreads from the picture's edge."""

    radius: Softening = 12.0
    color: Annotated[Color, meta("Colour", "The colour of the light.")] = "#ffffff"
    strength: Annotated[float, meta("Strength", "Multiplies the glow.", low=0, high=100, slider=(0, 4))] = 1.0
    inner: Annotated[bool, meta("Inner", "Spread inwards from the edge, instead of outwards.")] = False


class ColorStyle(StyleBase, frozen=True, kw_only=True, tag="color"):
    """Adjusts the colours, in the order of its fields."""

    hue: Annotated[float, meta("Hue", "120 turns red into green.", "°", slider=(-180, 180))] = 0.0
    saturation: Annotated[
        float, meta("Saturation", "0 is grey, and 1 changes nothing.", low=0, high=100, slider=(0, 2))
    ] = 1.0
    brightness: Annotated[
        float, meta("Brightness", "0 is black, and 1 changes nothing.", low=0, high=100, slider=(0, 2))
    ] = 1.0
    contrast: Annotated[
        float, meta("Contrast", "0 is flat grey, and 1 changes nothing.", low=0, high=100, slider=(0, 2))
    ] = 1.0


class ThresholdStyle(StyleBase, frozen=True, kw_only=True, tag="threshold"):
    """Makes each pixel solid or empty by its alpha. After a blur it makes liquid and cartoon smoke."""

    level: Annotated[float, meta("Level", "The alpha at which the edge lies.", low=0, high=1)] = 0.5
    softness: Annotated[
        float, meta("Softness", "The span of alpha over which the edge fades.", low=0, high=1, slider=(0, 0.5))
    ] = 0.05


class GradientMapStyle(StyleBase, frozen=True, kw_only=True, tag="gradient_map"):
    """Recolours the picture from a gradient."""

    gradient: Annotated[Gradient, meta("Gradient", "The colours from dark or empty to bright or solid.")] = (
        Stop(at=0.0, value="#400010"),
        Stop(at=0.4, value="#ff6a00"),
        Stop(at=1.0, value="#fff6c8"),
    )
    source: Annotated[Literal["brightness", "alpha"], meta("Source", "What picks a pixel's colour.")] = "brightness"


class DisplaceStyle(StyleBase, frozen=True, kw_only=True, tag="displace"):
    """Warps the picture by looping noise, or by an image."""

    strength: Annotated[
        float, meta("Strength", "The furthest that a pixel moves.", "px", low=-1024, high=1024, slider=(0, 64))
    ] = 8.0
    scale: Annotated[
        float, meta("Scale", "The width of a ripple, or of one tile of the map.", "px", low=1, slider=(8, 512))
    ] = 64.0
    speed: Annotated[
        float,
        meta("Speed", "Cycles of the noise each second, or tiles that the map slides up.", "/s", low=-1000, high=1000,
             slider=(0, 4)),
    ] = 1.0  # fmt: skip
    map: Annotated[
        ImagePath | None,
        meta("Map", "A flow map that moves the pixels. Unset, noise does.", initial="builtin:haze"),
    ] = None


class PixelateStyle(StyleBase, frozen=True, kw_only=True, tag="pixelate"):
    """Averages the picture over square cells."""

    size: Annotated[float, meta("Size", "The side of a cell.", "px", low=1, high=1024, slider=(1, 32))] = 8.0
    palette: Annotated[
        tuple[Color, ...], meta("Palette", "Each cell takes the nearest of these colours, if any.", initial="#ffffff")
    ] = ()


Style: TypeAlias = (
    GlowStyle | BlurStyle | OutlineStyle | ShadowStyle | ColorStyle | ThresholdStyle | GradientMapStyle
    | DisplaceStyle | PixelateStyle
)  # fmt: skip


class Styled(NodeBase, frozen=True, kw_only=True):
    """A node that draws, or a group. A group's styles see its children, and any other node's see only itself."""

    styles: Annotated[tuple[Style, ...], meta("Styles", "What is done to its finished picture, in order.")] = ()
    style_space: Annotated[
        Literal["scene", "node"],
        meta("Style space", "Keep the styles' lengths in scene pixels, or scale and turn them with the node."),
    ] = "scene"
