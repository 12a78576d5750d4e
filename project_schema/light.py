"""Nodes that light the scene."""

from typing import Annotated, Literal

from project_schema.node import NodeBase
from project_schema.values import Color, meta

_POINT = ("kind", ("point",))
_DIRECTIONAL = ("kind", ("directional",))


class Light(NodeBase, frozen=True, kw_only=True, tag="light"):
    """Lights every layer and system that has shading."""

    kind: Annotated[
        Literal["point", "directional", "ambient"], meta("Kind", "From this place, from one side, or from all around.")
    ] = "point"
    color: Annotated[Color, meta("Colour", "The colour of the light.")] = "#ffffff"
    intensity: Annotated[
        float, meta("Intensity", "At 1, a surface that faces it has its own colour.", low=0, high=100, slider=(0, 4))
    ] = 1.0
    radius: Annotated[
        float, meta("Radius", "Where it has faded to nothing.", "px", low=0, slider=(0, 1000), when=_POINT)
    ] = 400.0
    height: Annotated[
        float,
        meta("Height", "How far in front of the scene it is. Negative is behind.", "px", slider=(-300, 300),
             when=_POINT),
    ] = 100.0  # fmt: skip
    direction: Annotated[
        float,
        meta("Direction", "Where it shines, before the node's rotation.", "°", slider=(-180, 180), when=_DIRECTIONAL),
    ] = -45.0
    elevation: Annotated[
        float,
        meta("Elevation", "90 is from the viewer, 0 from the side, and negative from behind.", "°", low=-90, high=90,
             when=_DIRECTIONAL),
    ] = 45.0  # fmt: skip


class Bloom(NodeBase, frozen=True, kw_only=True, tag="bloom"):
    """Makes the bright parts of everything behind it glow."""

    threshold: Annotated[
        float,
        meta("Threshold", "Only brightness above this glows. Added light can pass 1.", low=0, high=100, slider=(0, 2)),
    ] = 0.8
    radius: Annotated[
        float, meta("Radius", "How far the glow spreads on the canvas.", "px", low=1, high=1024, slider=(4, 200))
    ] = 32.0
    strength: Annotated[float, meta("Strength", "Multiplies the glow.", low=0, high=100, slider=(0, 4))] = 1.0
    color: Annotated[Color, meta("Colour", "Tints the glow.")] = "#ffffff"
