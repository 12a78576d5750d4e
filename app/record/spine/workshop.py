"""What all parts of one skeleton are baked with."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from app.effect.steering import Steering
from app.record.capture import Capture
from app.record.spine.model import Mount, Names
from app.record.spine.pictures import Atlas
from app.record.spine.plan import BakePlan
from app.record.spine.tree import Tree
from project_schema.nodes import Node


class Trails(Enum):
    """What moves a trail, from the most bones to the fewest."""

    WEIGHTED = auto()
    CARRIED = auto()
    """Deform keys, and one bone if a moved target steers its particle."""
    DEFORMED = auto()


@dataclass
class Workshop:
    capture: Capture
    plan: BakePlan
    atlas: Atlas
    tree: Tree
    steering: dict[str, Steering]
    """By the spans' parts."""
    slot_names: Names
    trails: Trails
    mounts: Mapping[str, Mount]
    """By node."""

    def node(self, name: str) -> Node:
        return self.capture.effects[self.capture.spans[0].part].scene.nodes[name]

    def steers(self, node: str) -> bool:
        return any(steering.steers(node) for steering in self.steering.values())
