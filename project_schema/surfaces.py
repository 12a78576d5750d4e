"""What can happen to the pixels of a layer or a particle. An absent block is off."""

from typing import Annotated, Literal, TypeAlias

from project_schema.values import LONG, RAMP, Color, Curve, ImagePath, NodeId, Spec, Vec2, meta

Period: TypeAlias = Annotated[
    float, meta("Period", "The time for one cycle.", "s", low=0.001, high=LONG, slider=(0.1, 4))
]
Tiles: TypeAlias = Annotated[
    Vec2, meta("Tiles", "How many times it repeats, across and down.", low=0.001, high=1000, slider=(1, 8))
]
Scroll: TypeAlias = Annotated[
    Vec2, meta("Scroll", "Tiles slid each second: right and up.", "/s", low=-1000, high=1000, slider=(-2, 2))
]
Filter: TypeAlias = Annotated[
    Literal["smooth", "nearest"], meta("Filter", "Smooth the image, or keep hard pixels for pixel art.")
]
Snap: TypeAlias = Annotated[
    bool,
    meta("Snap to pixels", "Sits on whole canvas pixels, with hard edges. For pixel art, with the nearest filter."),
]
_STANDARD = ("model", ("standard",))


class Flow(Spec, frozen=True, kw_only=True):
    """Moves the picture's pixels along a map, endlessly."""

    map: Annotated[
        ImagePath, meta("Map", "Red 0 moves right and 255 left, green 0 up and 255 down, and 128 is still.")
    ] = "builtin:swirl"
    fluid: Annotated[
        NodeId | None,
        meta("Fluid", "Follow this fluid instead of the map, by at most the strength.", refers=("fluid",)),
    ] = None
    strength: Annotated[
        float, meta("Strength", "How far it moves in a period, at full deflection.", "px", slider=(0, 200))
    ] = 20.0
    period: Period = 1.0
    flip_x: Annotated[bool, meta("Flip X", "Reverse the map's red channel.")] = False
    flip_y: Annotated[bool, meta("Flip Y", "Reverse the map's green channel.")] = False
    phase_noise: Annotated[
        float, meta("Phase noise", "Puts places out of step, so that the picture does not pulse.", low=0, high=1)
    ] = 0.0


class DissolveBase(Spec, frozen=True, kw_only=True):
    """What every dissolve has."""

    image: Annotated[ImagePath, meta("Pattern", "A grey image. Its dark places go first.")] = "builtin:noise"
    softness: Annotated[
        float, meta("Softness", "The width of the fade, as a share of the whole.", low=0, high=1, slider=(0, 0.5))
    ] = 0.02
    edge: Annotated[
        float, meta("Edge", "The width of the glowing edge, as a share of the whole.", low=0, high=1, slider=(0, 0.5))
    ] = 0.0
    edge_color: Annotated[Color, meta("Edge colour", "The colour of the glowing edge.")] = "#ffb347"


class Dissolve(DissolveBase, frozen=True, kw_only=True):
    """Erases a layer by a pattern, or as a wipe passes."""

    amount: Annotated[
        float, meta("Amount", "0 is whole and 1 is gone.", low=0, high=1, when=("wipe", (None,)))
    ] = 0.5  # fmt: skip
    wipe: Annotated[
        NodeId | None, meta("Wipe", "Erase each place as this wipe reaches it, instead.", refers=("wipe",))
    ] = None
    reveal: Annotated[bool, meta("Reveal", "Bring the picture in, instead of erasing it.")] = False


class LifeDissolve(DissolveBase, frozen=True, kw_only=True):
    """Erases each particle by a pattern as it ages."""

    over_life: Annotated[Curve, meta("Amount over life", "0 is whole and 1 is gone.", slider=(0, 1))] = RAMP


class Refraction(Spec, frozen=True, kw_only=True):
    """Bends what is behind, instead of drawing the picture. The picture's alpha says where."""

    map: Annotated[
        ImagePath, meta("Map", "Which way the view is bent. Its channels are read as a flow map's.")
    ] = "builtin:haze"  # fmt: skip
    intensity: Annotated[
        float, meta("Intensity", "How far it moves things, at full deflection.", "px", slider=(-50, 50))
    ] = 10.0
    tiles: Tiles = (1.0, 1.0)
    scroll: Scroll = (0.0, 0.0)


class Shading(Spec, frozen=True, kw_only=True):
    """Lets the scene's lights fall on it."""

    model: Annotated[
        Literal["simple", "standard"], meta("Model", "Matte, or with highlights by roughness and metal.")
    ] = "simple"
    normal_map: Annotated[
        ImagePath | None,
        meta("Normal map", "Which way each pixel faces, with green up. Unset, it is flat.", initial="builtin:dome"),
    ] = None
    relief: Annotated[
        float, meta("Relief", "Multiplies the normal map's slopes.", low=-100, high=100, slider=(0, 2))
    ] = 1.0
    flip_y: Annotated[bool, meta("Flip Y", "Reverse the map's green channel.")] = False
    roughness: Annotated[
        float, meta("Roughness", "0 gives a sharp highlight, and 1 a broad one.", low=0, high=1, when=_STANDARD)
    ] = 0.5
    metallic: Annotated[
        float, meta("Metallic", "Metal has only highlights, in its own colour.", low=0, high=1, when=_STANDARD)
    ] = 0.0
    transmittance: Annotated[
        float, meta("Transmittance", "How much light from behind comes through.", low=0, high=1)
    ] = 0.0
    glow: Annotated[
        float, meta("Own glow", "How bright it is with no light on it.", low=0, high=100, slider=(0, 2))
    ] = 0.0


FlowBlock: TypeAlias = Annotated[Flow | None, meta("Flow", "Moves the picture's pixels along a map.")]
RefractionBlock: TypeAlias = Annotated[Refraction | None, meta("Refraction", "Bends what is behind it.")]
ShadingBlock: TypeAlias = Annotated[Shading | None, meta("Shading", "Lets the scene's lights fall on it.")]
