"""Smoke, fire and ink, simulated on a grid."""

from typing import Annotated, Literal

from project_schema.node import NodeSeed
from project_schema.styles import Styled
from project_schema.surfaces import ShadingBlock
from project_schema.values import Gradient, NodeId, Spec, Stop, Vec2, meta

MAX_CELLS = 1024
MAX_FINE_CELLS = 2048
"""Along the longer side, for velocity and for density."""


def gradient(*stops: tuple[float, str]) -> Gradient:
    return tuple(Stop(at=at, value=color) for at, color in stops)


SMOKE = gradient((0.0, "#9094a000"), (0.35, "#a4a8b280"), (1.0, "#d4d6dcf0"))
FLAME = gradient(
    (0.15, "#b0180000"), (0.25, "#ec4008d0"), (0.42, "#ff8a14"), (0.68, "#ffcf42"), (1.0, "#fff6c8")
)  # fmt: skip


class FluidSource(Spec, frozen=True, kw_only=True):
    """A drawn node whose alpha feeds the fluid, and whose motion pushes it."""

    node: Annotated[NodeId | None, meta("Node", "The node that feeds the fluid, with its children.")] = None
    hide: Annotated[bool, meta("Hide the source", "Use that node only as a source, and do not draw it.")] = False
    solid: Annotated[
        Literal["alpha", "brightness"],
        meta("Solid by", "Where it counts as solid. Brightness suits a black-and-white picture."),
    ] = "alpha"
    density: Annotated[
        float, meta("Density", "The density that it keeps up where it is solid.", low=0, high=100, slider=(0, 2))
    ] = 1.0
    heat: Annotated[
        float, meta("Heat", "The heat that it keeps up where it is solid.", low=0, high=100, slider=(0, 2))
    ] = 1.0
    push: Annotated[
        float,
        meta("Push", "The share of its own motion that it gives the fluid.", low=-100, high=100, slider=(0, 2)),
    ] = 1.0
    jet: Annotated[
        Vec2, meta("Jet", "A velocity that it blows at, along its own axes.", "px/s", slider=(-500, 500))
    ] = (0.0, 0.0)
    expansion: Annotated[
        float,
        meta("Expansion", "How fast the fluid in it swells. Negative sucks it in.", "/s", low=-1000, high=1000,
             slider=(0, 40)),
    ] = 0.0  # fmt: skip
    flicker: Annotated[
        float, meta("Flicker", "How much of it the turbulence's noise eats away.", low=0, high=1)
    ] = 0.0  # fmt: skip
    ink: Annotated[bool, meta("Ink", "Colour the smoke with the source's own colours.")] = False


class Fluid(Styled, frozen=True, kw_only=True, tag="fluid"):
    """Smoke, fire or ink that flows in a box."""

    size: Annotated[
        Vec2, meta("Size", "Its width and height.", "px", low=1, slider=(64, 1024), keyable=False)
    ] = (512.0, 512.0)  # fmt: skip
    cells: Annotated[
        int,
        meta("Cells", "How many lie along the longer side. More give smaller eddies, and take longer.", low=8,
             high=MAX_CELLS, slider=(32, 256), keyable=False),
    ] = 128  # fmt: skip
    detail: Annotated[
        int, meta("Detail", "How many times finer than the cells the smoke is.", low=1, high=4, keyable=False)
    ] = 2
    edges: Annotated[
        Literal["open", "closed", "wrap"], meta("Edges", "Let the fluid out, hold it in, or bring it round again.")
    ] = "open"
    sources: Annotated[tuple[FluidSource, ...], meta("Sources", "The nodes that feed and push it.")] = ()
    obstacles: Annotated[
        tuple[NodeId, ...], meta("Obstacles", "Drawn nodes that block it where they are solid, as colliders do.")
    ] = ()
    buoyancy: Annotated[float, meta("Buoyancy", "The upward pull at heat 1.", "px/s²", slider=(0, 2000))] = 200.0
    weight: Annotated[float, meta("Weight", "The downward pull at density 1.", "px/s²", slider=(0, 500))] = 0.0
    swirl: Annotated[float, meta("Swirl", "Keeps small eddies spinning. 0 is off.", low=0, high=100, slider=(0, 4))] = (
        1.0
    )
    turbulence: Annotated[
        float,
        meta("Turbulence", "Random pushes, wherever there is smoke or heat.", "px/s²", low=0, slider=(0, 6000)),
    ] = 0.0
    turbulence_size: Annotated[
        float,
        meta("Turbulence size", "The width of one random push.", "px", low=1, slider=(8, 200), keyable=False),
    ] = 40.0
    turbulence_rate: Annotated[
        float,
        meta("Turbulence rate", "How often the random pushes change.", "/s", low=0, high=1000, slider=(0, 12),
             keyable=False),
    ] = 4.0  # fmt: skip
    viscosity: Annotated[
        float, meta("Viscosity", "How thick it is. 0 is like air.", "px²/s", low=0, slider=(0, 1000))
    ] = 0.0
    damping: Annotated[
        float, meta("Damping", "How fast its motion dies away.", "/s", low=0, high=1000, slider=(0, 5))
    ] = 0.0
    fade: Annotated[
        float, meta("Fade", "How fast its density dies away.", "/s", low=0, high=1000, slider=(0, 5))
    ] = 1.0  # fmt: skip
    cooling: Annotated[
        float, meta("Cooling", "How fast its heat dies away.", "/s", low=0, high=1000, slider=(0, 10))
    ] = 1.0
    prewarm: Annotated[
        float,
        meta("Prewarm", "How long it has run before time 0. A loop runs for at least 2 seconds.", "s", low=0, high=60,
             slider=(0, 5), keyable=False),
    ] = 0.0  # fmt: skip
    seed: NodeSeed = 0
    smoke: Annotated[Gradient, meta("Smoke colour", "The colour at each density from 0 to 1.")] = SMOKE
    flame: Annotated[
        Gradient | None,
        meta("Flame colour", "The colour at each heat from 0 to 1. Unset, heat is not seen.", initial=FLAME),
    ] = None
    glow: Annotated[
        float, meta("Flame glow", "At 1 the flame is added light, and at 0 it hides what is behind.", low=0, high=1)
    ] = 0.3
    opacity: Annotated[float, meta("Opacity", "0 is invisible and 1 is solid.", low=0, high=1)] = 1.0
    feather: Annotated[
        float, meta("Feather", "How far from an open edge it starts to fade out.", "px", low=0, slider=(0, 200),
                    when=("edges", ("open",)))
    ] = 32.0  # fmt: skip
    shading: ShadingBlock = None
