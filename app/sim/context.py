"""What the project says about one particle system, before any expression is run."""

import math
from collections.abc import Collection, Hashable
from typing import Any

import numpy as np

from app.resources.resources import Resources
from app.scene.hashing import salt
from app.scene.integral import Clock
from app.scene.scene import Scene
from app.sim.cycles import Cycles
from app.sim.dependencies import forces_on
from app.sim.rows import CORE_ROWS, INSTANT
from project_schema.codec.paths import value_in
from project_schema.modifiers import Modifier
from project_schema.system import ParticleSystem


class SystemContext:
    def __init__(self, scene: Scene, resources: Resources, node_id: str, inherits: Collection[Hashable] = ()) -> None:
        """`inherits` names the rows that the particles of another animation bring with them."""
        node = scene.nodes[node_id]
        assert isinstance(node, ParticleSystem)
        self.scene, self.resources, self.id, self.node = scene, resources, node_id, node
        self.root = salt(scene.project.seed, node_id, node.seed)
        """The key that all of its random draws come from."""
        self.forces = forces_on(scene, node_id)
        self.clock = Clock(scene, node_id, "play_speed")
        """Turns scene time into its own time, which runs at its play speed."""
        self.cycles = Cycles(scene, node, self.clock)
        self.warnings: dict[str, None] = {}
        self.assets: dict[tuple[Any, ...], object] = {}
        """The resources that it has read, by the call that gave each."""
        self.rows = CORE_ROWS
        self.inherits = inherits
        self.layout: dict[Hashable, slice] = {}
        """The reserved rows by name, through which particles pass from one animation to the next."""

    def reserve(self, count: int = 1, name: Hashable = None) -> int:
        """Add rows to the state table, and give the index of the first. They start as 0 for each particle.

        Rows without a name start afresh when a particle passes to another animation.
        """
        if name is not None:
            self.layout[name] = slice(self.rows, self.rows + count)
        self.rows += count
        return self.rows - count

    def warn(self, message: str) -> None:
        self.warnings[f"{self.id}: {message}"] = None

    def asset(self, loader: str, *arguments: object) -> Any:
        """Call a method of the resources, and remember the call so that a change on disk is noticed."""
        if (loader, *arguments) not in self.assets:
            self.assets[loader, *arguments] = getattr(self.resources, loader)(*arguments)
        return self.assets[loader, *arguments]

    def modifier(self, name: str) -> Any:
        """The modifier if it is on, else None."""
        modifier: Modifier | None = getattr(self.node.modifiers, name)
        return modifier if modifier and modifier.enabled and self.node.modifiers.enabled else None

    def uses(self, path: str, neutral: object = 0.0) -> bool:
        """Whether a field is keyed, or differs from the value at which it does nothing."""
        return value_in(self.node, path.split(".")) != neutral or bool(self.scene.tracks_under(self.id, path))

    def step_index(self, times: Any) -> Any:
        steps = (times + INSTANT) / self.scene.steps.seconds
        return math.floor(steps) if isinstance(steps, float) else np.floor(steps).astype(np.int64)
