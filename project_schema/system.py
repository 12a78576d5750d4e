"""The particle system node."""

from typing import Annotated, Literal

from project_schema.appearance import Appearance
from project_schema.emission import Emission, Inherit, Particle, Trigger
from project_schema.modifiers import Modifiers
from project_schema.node import NodeSeed
from project_schema.scripts import Scripts
from project_schema.shapes import Point, Shape
from project_schema.styles import Styled
from project_schema.values import meta


class ParticleSystem(Styled, frozen=True, kw_only=True, tag="particles"):
    """Emits, moves and draws particles."""

    seed: NodeSeed = 0
    space: Annotated[
        Literal["world", "local"], meta("Space", "Leave live particles behind, or carry them with the emitter.")
    ] = "world"
    play_speed: Annotated[
        float, meta("Play speed", "How fast this system's own time runs.", low=0, high=100, slider=(0, 4))
    ] = 1.0
    calculation: Annotated[
        Literal["auto", "cpu", "gpu"],
        meta("Calculation", "Where particles move when a GPU draws. Auto gives it the large systems that it can step."),
    ] = "auto"
    emission: Annotated[Emission, meta("Emission", "When particles are born.")] = Emission()
    shape: Annotated[Shape, meta("Shape", "Where particles are born.")] = Point()
    particle: Annotated[Particle, meta("Particle", "What a particle is born with.")] = Particle()
    appearance: Annotated[Appearance, meta("Appearance", "How particles look.")] = Appearance()
    modifiers: Annotated[Modifiers, meta("Modifiers", "Forces and extra behaviour.")] = Modifiers()
    inherit: Annotated[Inherit, meta("Inherit", "What is taken from the parent and the emitter.")] = Inherit()
    triggers: Annotated[tuple[Trigger, ...], meta("Sub-emitters", "Births in other systems, set off by events.")] = ()
    scripts: Annotated[Scripts, meta("Scripts", "Variables, named curves and Molang scripts.")] = Scripts()
