"""Fluids to start from. Each has a hidden child as its source, so it plays as soon as it is added."""

from typing import Any, NamedTuple

from project_schema.emission import Burst, Emission, Particle
from project_schema.fluid import FLAME, Fluid, FluidSource, gradient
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


_SOOT = gradient((0.0, "#5a565400"), (0.3, "#4c484690"), (1.0, "#2e2a2af0"))
_PRESETS = {
    "smoke": _Preset(
        {"buoyancy": 320.0, "turbulence": 420.0, "damping": 0.5, "fade": 0.55, "cooling": 0.7},
        {"flicker": 0.4}, -200.0, (64.0, 44.0),
    ),
    "fire": _Preset(
        {"buoyancy": 1700.0, "swirl": 1.6, "turbulence": 2200.0, "turbulence_size": 28.0, "turbulence_rate": 8.0,
         "damping": 1.2, "fade": 1.6, "cooling": 3.4, "smoke": _SOOT, "flame": FLAME},
        {"density": 0.5, "heat": 1.3, "flicker": 0.6}, -190.0, (120.0, 56.0),
    ),
    "explosion": _Preset(
        {"buoyancy": 260.0, "swirl": 2.0, "turbulence": 900.0, "turbulence_size": 30.0, "damping": 1.6, "fade": 1.5,
         "cooling": 3.2, "smoke": _SOOT, "flame": FLAME},
        {"density": 2.0, "heat": 1.7, "expansion": 14.0, "flicker": 0.5}, -50.0, None,
    ),
    "ink": _Preset(
        {"buoyancy": 0.0, "weight": 130.0, "swirl": 0.3, "turbulence": 160.0, "turbulence_rate": 1.5,
         "viscosity": 8.0, "damping": 0.4, "fade": 0.15, "smoke": gradient((0.0, "#ffffff00"), (0.8, "#ffffff"))},
        {"heat": 0.0, "jet": (0.0, -170.0), "ink": True}, 200.0, (36.0, 36.0),
    ),
    "steam": _Preset(
        {"buoyancy": 260.0, "swirl": 0.4, "turbulence": 380.0, "turbulence_size": 60.0, "turbulence_rate": 2.0,
         "damping": 0.6, "fade": 0.9, "cooling": 0.5, "smoke": gradient((0.0, "#e8eef400"), (1.0, "#f4f8fcc0"))},
        {"density": 0.9, "flicker": 1.0}, -200.0, (170.0, 26.0),
    ),
}  # fmt: skip
FLUID_PRESETS = tuple(_PRESETS)


def fluid_preset(name: str, fluid_id: str, source_id: str) -> Fluid:
    preset = _PRESETS[name]
    source: Node
    place = Transform(position=(0.0, preset.place))
    if preset.size:
        color = "#2a5bd7" if preset.source.get("ink") else "#ffffff"
        source = ImageLayer(id=source_id, transform=place, image="builtin:circle", size=preset.size, color=color)
    else:
        particle = Particle(
            lifetime=Range(min=0.15, max=0.35), speed=Range(min=60.0, max=420.0), spread=360.0, size=56.0, damping=3.0
        )
        emission = Emission(rate=0.0, bursts=(Burst(count=48),))
        source = ParticleSystem(id=source_id, transform=place, emission=emission, particle=particle)
    feed = FluidSource(node=source_id, hide=True, **preset.source)
    return Fluid(id=fluid_id, sources=(feed,), children=(source,), **preset.fluid)
