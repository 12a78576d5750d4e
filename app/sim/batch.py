"""Some particles at some moment, and what the project's numbers are for them."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from app.expr.machine import Scope
from app.sim.columns import KEY, LIFETIME
from app.sim.drawn import Floats, Keys
from app.sim.hashing import draw
from project_schema.paths import value_in
from project_schema.values import rgba

if TYPE_CHECKING:
    from app.sim.system import System


class Batch:
    """Chosen columns of a state table. `time` is the scene's and may differ between them, as it does at birth.

    `moment` tells apart the random draws of expressions that are drawn afresh.
    """

    has_particles = True

    def __init__(self, system: "System", p: Floats, chosen: Any, time: Any, age: Any, moment: object = "") -> None:
        self.system = system
        self.p = p
        self.chosen = chosen
        self.time = time
        self.age = age
        self.moment = moment

    def __getitem__(self, row: int) -> Floats:
        return self.p[row, self.chosen]  # type: ignore[no-any-return]

    def __setitem__(self, row: int, values: Any) -> None:
        self.p[row, self.chosen] = values

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def keys(self) -> Keys:
        return self[KEY].astype(np.uint64)

    @cached_property
    def life(self) -> Floats:
        """The share of the lifetime that has passed. Past 1, curves hold their last value."""
        return np.asarray(self.age / np.maximum(self[LIFETIME], 1e-12))

    @cached_property
    def scope(self) -> Scope:
        return self.system.variables.scope(self)

    def random(self, name: str) -> Floats:
        """Each particle's own draw from 0 up to 1 for a property."""
        return draw(self.keys, name)

    def number(self, path: str, owner: str | None = None, fresh: bool = False) -> Any:
        """A number of this system or another node: a float if it is the same for all, else an array."""
        low, high = self.system.scene.pair(owner or self.system.id, path, self.time)
        if isinstance(low, str):
            return self.system.variables.formula(self, low, path, owner, fresh)
        if low is high or (np.ndim(low) == np.ndim(high) == 0 and low == high):
            return low
        return low + (high - low) * self.random(f"{owner}.{path}" if owner else path)

    def vector(self, path: str) -> tuple[Any, Any]:
        x, y = (
            self.system.variables.formula(self, part, f"{path}.{axis}") if isinstance(part, str) else part
            for axis, part in enumerate(self.system.scene.pair(self.system.id, path, self.time))
        )
        return x, y

    def color(self, path: str) -> Floats:
        """Four rows: straight red, green, blue and alpha."""
        scene = self.system.scene
        for keyed in scene.tracks_under(self.system.id, path):
            return keyed.channels(scene.wrap(self.time)).reshape(4, -1)
        return np.array(rgba(value_in(self.system.node, path.split("."))))[:, None]


class EmitterBatch(Batch):
    """The emitter at several moments, for numbers such as the rate. Each moment has a key for its draws."""

    has_particles = False

    def __init__(self, system: "System", keys: Keys, time: Any) -> None:
        super().__init__(system, np.empty((0, 0)), slice(None), time, 0.0)
        self.keys = keys
