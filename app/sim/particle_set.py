"""Some particles at some moment, and what the project's numbers are for them."""

from functools import lru_cache
from typing import Any, Protocol

import numpy as np

from app.arrays import Floats, Keys
from app.expr.machine import Scope
from app.lazy import lazy
from app.scene.hashing import draw
from app.sim.context import SystemContext
from app.sim.rows import KEY, LIFETIME
from project_schema.values import rgba


@lru_cache(maxsize=1024)
def _color_column(color: str) -> Floats:
    return np.array(rgba(color))[:, None]


class Evaluator(Protocol):
    """Runs a system's expressions for a set of particles. `Variables` is the one there is."""

    system: SystemContext

    def scope(self, particles: "ParticleSet") -> Scope: ...

    def formula(
        self, particles: "ParticleSet", text: str, path: str, owner: str | None = None, fresh: bool = False
    ) -> Any: ...


class ParticleSet:
    """Chosen columns of a state table. `time` is the scene's and may differ between them, as it does at birth.

    `moment` is mixed into the random draws of expressions that draw again at each step.
    """

    has_particles = True

    def __init__(
        self, variables: Evaluator, state: Floats, chosen: Any, time: Any, age: Any, moment: object = ""
    ) -> None:
        self.variables, self.system = variables, variables.system
        self.state = state
        self.chosen = chosen
        self.time = time
        self.age = age
        self.moment = moment

    def __getitem__(self, row: int) -> Floats:
        values: Floats = (
            self.state[row, self.chosen] if isinstance(self.chosen, slice) else self.state[row].take(self.chosen)
        )
        return values

    def __setitem__(self, row: int, values: Any) -> None:
        self.state[row, self.chosen] = values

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
        return self.variables.scope(self)

    def random(self, name: str) -> Floats:
        """Each particle's own draw from 0 up to 1 for a property."""
        return draw(self.keys, name)

    def number(self, path: str, owner: str | None = None, fresh: bool = False) -> Any:
        """A number of this system or another node: a float if it is the same for all, else an array."""
        low, high = self.system.scene.pair(owner or self.system.id, path, self.time)
        if isinstance(low, str):
            return self.variables.formula(self, low, path, owner, fresh)
        if low is high or (isinstance(low, float) and isinstance(high, float) and low == high):
            return low
        return low + (high - low) * self.random(f"{owner}.{path}" if owner else path)

    def vector(self, path: str) -> tuple[Any, Any]:
        x, y = (
            self.variables.formula(self, part, f"{path}.{axis}") if isinstance(part, str) else part
            for axis, part in enumerate(self.system.scene.pair(self.system.id, path, self.time))
        )
        return x, y

    def color(self, path: str) -> Floats:
        """Four rows: straight red, green, blue and alpha."""
        scene = self.system.scene
        for keyed in scene.tracks_under(self.system.id, path):
            return np.ascontiguousarray(keyed.channels(scene.wrap(self.time)).reshape(4, -1))
        return _color_column(scene.pair(self.system.id, path, 0.0)[0])


class EmitterSamples(ParticleSet):
    """The emitter at several moments, for numbers such as the rate. Each moment has a key for its draws."""

    has_particles = False

    def __init__(self, variables: Evaluator, keys: Keys, time: Any) -> None:
        super().__init__(variables, np.empty((0, 0)), slice(None), time, 0.0)
        self.keys = keys
