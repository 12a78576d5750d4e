"""Every type of node."""

from typing import TypeAlias

from project_schema import node
from project_schema.forces import Attractor, Collider, ForceField, SceneWind, VectorField
from project_schema.guides import BezierPath, Wipe
from project_schema.node import NodeBase
from project_schema.system import ParticleSystem


class Group(NodeBase, frozen=True, kw_only=True, tag="group"):
    """Moves, turns and scales its children together."""


Node: TypeAlias = (
    ParticleSystem | Group | ForceField | Attractor | Collider | SceneWind | VectorField | BezierPath | Wipe
)

# `children` names this union before it can exist, and annotations resolve in their own module.
vars(node)["Node"] = Node
