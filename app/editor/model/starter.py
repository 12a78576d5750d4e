"""What a new project holds: golden sparks, on a canvas that the stage can show nearly at full size."""

from project_schema.appearance import Appearance
from project_schema.emission import Emission, Particle
from project_schema.project import Canvas, Project
from project_schema.system import ParticleSystem
from project_schema.values import Key, Range

_SPARKS = ParticleSystem(
    id="ParticleSystem1",
    emission=Emission(rate=60.0),
    particle=Particle(
        lifetime=Range(min=0.9, max=1.4),
        size=Range(min=32.0, max=72.0),
        speed=Range(min=180.0, max=380.0),
        spread=360.0,
        damping=1.3,
        spin=Range(min=-90.0, max=90.0),
    ),
    appearance=Appearance(
        images=("builtin:spark",),
        color="#ffb347",
        blend="add",
        size_over_life=(Key(at=0.0, value=0.3, ease="ease_out"), Key(at=0.2, value=1.0), Key(at=1.0, value=0.6)),
        opacity_over_life=(Key(at=0.6, value=1.0), Key(at=1.0, value=0.0)),
    ),
)


def new_project() -> Project:
    return Project(canvas=Canvas(width=512, height=512), nodes=(_SPARKS,))
