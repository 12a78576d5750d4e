"""Every type of node."""

from typing import Annotated, TypeAlias

from project_schema import node
from project_schema.drawn import Lightning, ShapeLayer
from project_schema.fluid import Fluid
from project_schema.forces import Attractor, Collider, ForceField, SceneWind, VectorField
from project_schema.guides import BezierPath, Wipe
from project_schema.layers import ClipLayer, FlipbookLayer, ImageLayer, TextLayer
from project_schema.light import Bloom, Light
from project_schema.psd import PsdSource
from project_schema.skeleton import Skeleton
from project_schema.styles import Styled
from project_schema.system import ParticleSystem
from project_schema.values import Blend, meta


class Group(Styled, frozen=True, kw_only=True, tag="group"):
    """Moves, turns and scales its children together."""

    opacity: Annotated[float, meta("Opacity", "Fades its children as one picture.", low=0, high=1)] = 1.0
    blend: Annotated[
        Blend | None,
        meta("Blend", "Mixes its children as one picture. Unset, each mixes with what is behind.", initial="normal"),
    ] = None
    psd: Annotated[PsdSource | None, meta("PSD", "The PSD that it was imported from.")] = None


Node: TypeAlias = (
    ParticleSystem | Group | ForceField | Attractor | Collider | SceneWind | VectorField | BezierPath | Wipe
    | ImageLayer | TextLayer | ShapeLayer | Lightning | FlipbookLayer | ClipLayer
    | Skeleton | Fluid | Light | Bloom
)  # fmt: skip

# `children` names this union before it can exist, and annotations resolve in their own module.
vars(node)["Node"] = Node
