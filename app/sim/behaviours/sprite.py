"""A particle's picture and size."""

from typing import TYPE_CHECKING, Any

import numpy as np

from app.sim.behaviour import Behaviour, Look, Newborn
from app.sim.behaviours.expiry import life_curve
from app.sim.columns import SCALE_X, SCALE_Y
from app.sim.curves import sample_curve
from app.sim.drawn import Floats, Ints
from app.sim.flipbook import frame_at, frame_count, frame_uv
from project_schema.appearance import ImagesFlipbook
from project_schema.values import FLAT, Curve

if TYPE_CHECKING:
    from app.sim.system import System


class Sprite(Behaviour):
    def __init__(self, system: "System") -> None:
        super().__init__(system)
        self.images = system.node.appearance.images
        self.size = system.trait("particle.size", changing=True)
        self.height = None if system.node.particle.height is None else system.trait("particle.height", changing=True)
        self.choice = system.reserve() if len(self.images) > 1 else None
        self.pivot_rows = system.reserve(2) if system.uses("particle.pivot", (0.0, 0.0)) else None

    def spawn(self, born: Newborn) -> None:
        if self.pivot_rows is not None:
            born[self.pivot_rows], born[self.pivot_rows + 1] = born.vector("particle.pivot")
        if self.choice is not None:
            weights = np.ones((len(self.images), len(born)))
            for index in range(min(len(self.images), len(self.system.node.appearance.image_weights))):
                weights[index] = born.number(f"appearance.image_weights.{index}")
            totals = np.cumsum(np.where(weights.any(axis=0), weights, 1.0), axis=0)
            born[self.choice] = (born.random("appearance.images") * totals[-1] >= totals[:-1]).sum(axis=0)

    def _over_life(self, look: Look, keys: Curve) -> Any:
        return 1.0 if keys == FLAT else np.maximum(sample_curve(life_curve(self.system, keys), look.life), 0)

    def paint(self, look: Look) -> None:
        appearance, size = look.node.appearance, self.size(look)
        both = self._over_life(look, appearance.size_over_life)
        look.width = size * look[SCALE_X] * both * self._over_life(look, appearance.width_over_life)
        height = size if self.height is None else self.height(look)
        look.height = height * look[SCALE_Y] * both * self._over_life(look, appearance.height_over_life)

    def pivot(self, look: Look) -> tuple[Any, Any]:
        return (0.0, 0.0) if self.pivot_rows is None else (look[self.pivot_rows], look[self.pivot_rows + 1])

    def dress(self, look: Look) -> tuple[Ints, Floats, Any]:
        """Each particle's image, part of it and flipbook frame. An unset height takes that part's shape."""
        book, frame = look.node.appearance.flipbook, np.zeros(len(look))
        image = (frame if self.choice is None else look[self.choice]).astype(np.int64)
        if book:
            count = frame_count(book, len(self.images))
            first = np.floor(look.random("appearance.flipbook.start") * count) if book.random_start else 0
            frame = frame_at(book, count, look.age, look.life, first)
            image = frame.astype(np.int64) if isinstance(book, ImagesFlipbook) else image
        resources, played = self.system.resources, look.node.appearance.clip
        clip = resources.clip(played.file) if played and played.file else None
        pictures = [clip] if clip else [resources.image(ref) for ref in self.images]
        sizes = np.array([(picture.width, picture.height) for picture in pictures] or [(1, 1)], dtype=np.float64)
        width, height = sizes[image].T if len(sizes) > 1 else sizes[0]
        uv = np.empty((len(look), 4))
        if self.system.modifier("crop"):
            left, top, across, down = (
                look.number(f"modifiers.crop.{name}") for name in ("left", "top", "width", "height")
            )
            uv[:, 0], uv[:, 1], uv[:, 2], uv[:, 3] = left, top, left + across, top + down
        else:
            uv[:] = frame_uv(book, frame.astype(np.int64), width, height) if book and not clip else (0.0, 0.0, 1.0, 1.0)
        if self.height is None:
            shown = np.abs(uv[:, 2] - uv[:, 0]) * width
            look.height = look.height * np.abs(uv[:, 3] - uv[:, 1]) * height / np.where(shown > 1e-6, shown, np.inf)
        return image, uv, frame
