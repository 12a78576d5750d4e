"""Fluids to start from. Each has a hidden child as its source, so it plays as soon as it is added."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from project_schema.emission import Burst, Emission, Particle
from project_schema.fluid import FLAME, Fluid, FluidSource, gradient
from project_schema.forces import SceneWind
from project_schema.layers import ImageLayer
from project_schema.node import Transform
from project_schema.nodes import Node
from project_schema.system import ParticleSystem
from project_schema.values import Range


class _Preset(NamedTuple):
    fluid: dict[str, Any]
    source: dict[str, Any]
    place: float
    """How far up the box the source is."""
    size: tuple[float, float] | None
    """That of a steady source. Without one it is a burst of particles."""
    draught: float = 0.0
    """An upward wind. It draws flames out into tongues, where still air would curl them into mushrooms."""


_SOOT = gradient((0.05, "#7a706c00"), (0.35, "#5e5654a0"), (1.0, "#342c2cf0"))
_PRESETS = {
    "smoke": _Preset(
        {"buoyancy": 380.0, "swirl": 1.6, "turbulence": 1100.0, "turbulence_size": 30.0, "damping": 1.0, "fade": 0.7,
         "cooling": 0.8, "feather": 64.0},
        {"density": 1.3, "heat": 1.4, "flicker": 0.6, "expansion": 6.0}, -180.0, (170.0, 90.0), draught=110.0,
    ),
    "fire": _Preset(
        {"buoyancy": 1000.0, "turbulence": 3200.0, "turbulence_size": 24.0, "turbulence_rate": 7.5, "damping": 2.4,
         "fade": 1.5, "cooling": 3.4, "smoke": _SOOT, "flame": FLAME, "glow": 0.15, "feather": 64.0},
        {"density": 0.9, "heat": 2.0, "flicker": 0.65, "jet": (0.0, 130.0), "expansion": 5.0}, -160.0, (290.0, 110.0),
        draught=520.0,
    ),
    "explosion": _Preset(
        {"buoyancy": 420.0, "swirl": 2.2, "turbulence": 2200.0, "turbulence_size": 30.0, "damping": 1.6, "fade": 1.7,
         "cooling": 3.0, "smoke": _SOOT, "flame": FLAME, "glow": 0.15},
        {"density": 2.0, "heat": 1.35, "expansion": 20.0, "flicker": 0.7}, -40.0, None, draught=60.0,
    ),
    "ink": _Preset(
        {"buoyancy": 0.0, "weight": 260.0, "swirl": 0.8, "turbulence": 620.0, "turbulence_size": 34.0,
         "turbulence_rate": 2.0, "damping": 0.5, "fade": 0.45, "feather": 48.0,
         "smoke": gradient((0.0, "#ffffff00"), (0.5, "#ffffffb0"), (1.0, "#9098b8"))},
        {"heat": 0.0, "jet": (0.0, -260.0), "density": 1.6, "flicker": 0.6, "ink": True}, 190.0, (80.0, 80.0),
    ),
    "steam": _Preset(
        {"buoyancy": 240.0, "swirl": 0.3, "turbulence": 520.0, "turbulence_size": 56.0, "turbulence_rate": 2.0,
         "viscosity": 12.0, "damping": 1.2, "fade": 0.9, "cooling": 0.5, "feather": 64.0,
         "smoke": gradient((0.0, "#e8eef400"), (1.0, "#f4f8fcb0"))},
        {"density": 1.3, "heat": 1.3, "flicker": 1.0}, -180.0, (340.0, 60.0), draught=190.0,
    ),
}  # fmt: skip
FLUID_PRESETS = tuple(_PRESETS)


def fluid_preset(name: str, fluid_id: str) -> Fluid:
    """Its children's ids are its own with `_source` and `_draught` added."""
    preset, source_id = _PRESETS[name], f"{fluid_id}_source"
    children: list[Node] = []
    place = Transform(position=(0.0, preset.place))
    if preset.size:
        color = "#2a5bd7" if preset.source.get("ink") else "#ffffff"
        children.append(ImageLayer(id=source_id, transform=place, image="builtin:glow", size=preset.size, color=color))
    else:
        particle = Particle(
            lifetime=Range(min=0.12, max=0.35), speed=Range(min=60.0, max=620.0), spread=360.0, size=60.0, damping=3.0
        )
        emission = Emission(rate=0.0, bursts=(Burst(count=40),))
        children.append(ParticleSystem(id=source_id, transform=place, emission=emission, particle=particle))
    if preset.draught:
        wind = SceneWind(id=f"{fluid_id}_draught", strength=preset.draught, direction=90.0, gust=0.2)
        children.append(replace(wind, affects=(fluid_id,)))
    feed = FluidSource(node=source_id, hide=True, **preset.source)
    return Fluid(id=fluid_id, sources=(feed,), children=tuple(children), **preset.fluid)
