"""Some particles at some moment, and what the project's numbers are for them."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from app.expr.machine import Scope
from app.sim.columns import KEY, LIFETIME
from app.sim.drawn import Floats, Keys
from app.sim.hashing import draw
from app.sim.lazy import lazy
from project_schema.values import rgba

if TYPE_CHECKING:
    from app.sim.system import System


@lru_cache(maxsize=1024)
def _color_column(color: str) -> Floats:
    return np.array(rgba(color))[:, None]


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
        values: Floats = self.p[row, self.chosen] if isinstance(self.chosen, slice) else self.p[row].take(self.chosen)
        return values

    def __setitem__(self, row: int, values: Any) -> None:
        self.p[row, self.chosen] = values

    def __len__(self) -> int:
        return len(self[KEY]) if self.has_particles else len(self.keys)

    @lazy
    def keys(self) -> Keys:
        return self[KEY].astype(np.int64).view(np.uint64)

    @lazy
    def life(self) -> Floats:
        """The share of the lifetime that has passed. Past 1, curves hold their last value."""
        return np.asarray(self.age / np.maximum(self[LIFETIME], 1e-12))

    @lazy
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
        if low is high or (isinstance(low, float) and isinstance(high, float) and low == high):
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
            return np.ascontiguousarray(keyed.channels(scene.wrap(self.time)).reshape(4, -1))
        return _color_column(scene.pair(self.system.id, path, 0.0)[0])


class EmitterBatch(Batch):
    """The emitter at several moments, for numbers such as the rate. Each moment has a key for its draws."""

    has_particles = False

    def __init__(self, system: "System", keys: Keys, time: Any) -> None:
        super().__init__(system, np.empty((0, 0)), slice(None), time, 0.0)
        self.keys = keys
