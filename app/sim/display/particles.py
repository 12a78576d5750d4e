"""What the simulation hands on: particles as they are drawn, and events."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from app.arrays import Floats, Ints, Keys


@dataclass(frozen=True)
class Ribbons:
    """The trails of one system: M centre lines of P points each, head first, oldest particle first."""

    id: Keys
    points: Floats
    """M × P × 2, in scene space. Neighbours may coincide."""
    width: Floats
    """M × P."""
    color: Floats
    """M × P × 4, straight; red, green and blue may exceed 1."""
    spent: Floats
    """M: the share of each line, from its head, that has bunched up where its particle died."""


@dataclass(frozen=True)
class Particles:
    """The live particles of one system: arrays in birth order, in scene space, as drawn."""

    id: Keys
    x: Floats
    y: Floats
    vx: Floats
    vy: Floats
    age: Floats
    lifetime: Floats
    width: Floats
    height: Floats
    rotation: Floats
    color: Floats
    """N × 4, straight, from 0 to 1."""
    brightness: Floats
    """Multiplies red, green and blue."""
    matrix: Floats
    """N × 2 × 3. Maps the square from -0.5 to 0.5, y up, to the scene: pivot, flips and stretch included."""
    image: Ints
    """An index into `appearance.images`."""
    uv: Floats
    """N × 4: left, top, right and bottom of the part shown, from 0 to 1, with 0 at the image's top left."""
    frame: Floats
    """The flipbook's frame, with the fraction towards the next."""
    ribbons: Ribbons | None = None

    def __len__(self) -> int:
        return len(self.id)

    @staticmethod
    def none() -> "Particles":
        shapes = {"color": (0, 4), "uv": (0, 4), "matrix": (0, 2, 3)}
        kinds = {"id": np.uint64, "image": np.int64}
        names = [field.name for field in fields(Particles) if field.name != "ribbons"]
        empty: dict[str, Any] = {name: np.empty(shapes.get(name, 0), kinds.get(name, np.float64)) for name in names}
        return Particles(**empty)


@dataclass(frozen=True, kw_only=True)
class HeldParticles(Particles):
    """Particles that stay on a GPU, so that the arrays are empty."""

    count: int
    source: object
    """What the GPU's renderer asks for them."""
    plain: Callable[[], Particles]
    """Gives them with their arrays."""

    def __len__(self) -> int:
        return self.count


@dataclass(frozen=True)
class Event:
    """An arrival at an attractor, or a marker."""

    time: float
    name: str
    node: str | None = None
