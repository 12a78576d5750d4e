"""A particle's picture and size."""

import numpy as np

from app.arrays import Floats, Ints, each_or_all, repeated
from app.kernels.jit import no_alloc
from app.scene.curves import between, curve_table, evaluate, run_at, share_at
from app.scene.flipbook import frame_at, frame_count, frame_uv
from app.sim.behaviour import Behaviour, Look
from app.sim.behaviours.expiry import life_curve
from app.sim.emission.newborn import Newborn
from app.sim.rows import SCALE_X, SCALE_Y
from app.sim.system import System
from app.skeleton.model import load_model
from project_schema.appearance import ImagesFlipbook, ParticleSkeleton

_WHOLE = (0.0, 0.0, 1.0, 1.0)


class Sprite(Behaviour):
    def __init__(self, system: System) -> None:
        super().__init__(system)
        self.images = system.node.appearance.images
        self.size = system.birth_value("particle.size", changing=True)
        self.height = (
            None if system.node.particle.height is None else system.birth_value("particle.height", changing=True)
        )
        self._tabled: object = None
        self.cropped = bool(system.modifier("crop"))
        self.choice = system.reserve(1, ("image", len(self.images))) if len(self.images) > 1 else None
        self.pivot_rows = system.reserve(2, "pivot") if system.uses("particle.pivot", (0.0, 0.0)) else None

    def spawn(self, born: Newborn) -> None:
        if self.pivot_rows is not None:
            born[self.pivot_rows], born[self.pivot_rows + 1] = born.vector("particle.pivot")
        if self.choice is not None:
            weights = np.ones((len(self.images), len(born)))
            for index in range(min(len(self.images), len(self.system.node.appearance.image_weights))):
                weights[index] = born.number(f"appearance.image_weights.{index}")
            totals = np.cumsum(np.where(weights.any(axis=0), weights, 1.0), axis=0)
            born[self.choice] = (born.random("appearance.images") * totals[-1] >= totals[:-1]).sum(axis=0)

    def paint(self, look: Look) -> None:
        appearance, size = look.node.appearance, each_or_all(self.size(look))
        if appearance is not self._tabled:
            curves = appearance.size_over_life, appearance.width_over_life, appearance.height_over_life
            self._tabled, self._tables = appearance, [curve_table(life_curve(self.system, keys)) for keys in curves]
        height = size if self.height is None else each_or_all(self.height(look))
        look.width, look.height = np.empty(look.count), np.empty(look.count)
        _size(look.width, look.height, size, height, look[SCALE_X], look[SCALE_Y], look.life, *self._tables)

    def pivot(self, look: Look) -> tuple[Floats, Floats] | None:
        return None if self.pivot_rows is None else (look[self.pivot_rows], look[self.pivot_rows + 1])

    def dress(self, look: Look) -> tuple[Ints, Floats, Floats]:
        """Each particle's image, part of it and flipbook frame. An unset height takes that part's shape."""
        resources, appearance, frame = self.system.resources, look.node.appearance, repeated(0.0, look.count)
        if appearance.skeleton and appearance.skeleton.file:
            return self._rigs(look, appearance.skeleton)
        image = repeated(0, look.count) if self.choice is None else look[self.choice].astype(np.int64)
        clip = resources.clip(appearance.clip.file) if appearance.clip and appearance.clip.file else None
        if book := None if clip else appearance.flipbook:
            count = frame_count(book, len(self.images))
            first = np.floor(look.random("appearance.flipbook.start") * count) if book.random_start else 0
            frame = frame_at(book, count, look.age, look.life, first)
            image = frame.astype(np.int64) if isinstance(book, ImagesFlipbook) else image
        sizes = [(picture.width, picture.height) for picture in ([clip] if clip else map(resources.image, self.images))]
        width, height = np.array(sizes, dtype=np.float64)[image].T if len(set(sizes)) > 1 else sizes[0]
        if self.cropped:
            uv = np.empty((len(look), 4))
            left, top, across, down = (
                look.number(f"modifiers.crop.{name}") for name in ("left", "top", "width", "height")
            )
            uv[:, 0], uv[:, 1], uv[:, 2], uv[:, 3] = left, top, left + across, top + down
        elif book:
            uv = frame_uv(book, frame.astype(np.int64), width, height)
            across, down = uv[:, 2] - uv[:, 0], uv[:, 3] - uv[:, 1]
        else:
            uv, across, down = repeated(_WHOLE, look.count), 1.0, 1.0
        if self.height is None:
            shown = abs(across) * width
            aspect = abs(down) * height / (shown + (shown < 1e-6) * 1e300)
            if isinstance(aspect, np.ndarray) or aspect != 1:
                look.height *= aspect
        return image, uv, frame

    def _rigs(self, look: Look, spec: ParticleSkeleton) -> tuple[Ints, Floats, Floats]:
        """A particle's image is its place in the list of skins, and its frame is the time in its animation."""
        played = look.age * np.clip(look.number("appearance.skeleton.speed"), 0, 100)
        if spec.random_start and (model := load_model(self.system.resources, spec.file, spec.atlas)):
            animation = model.rig.animation_for(spec.animation, self.system.scene.project.timeline.name)
            played += look.random("appearance.skeleton.start") * model.rig.duration(animation)
        skin = (look.random("appearance.skeleton.skins") * len(spec.skins)).astype(np.int64)
        return skin, repeated(_WHOLE, look.count), played


@no_alloc
def _size(
    width: Floats, height: Floats, across: Floats, down: Floats, scale_x: Floats, scale_y: Floats, life: Floats,
    both_curve: Floats, width_curve: Floats, height_curve: Floats,
) -> None:  # fmt: skip
    """`across` and `down` have a size for each particle or for all."""
    evaluate(both_curve, 0, life, width, len(life))
    _side(height, width, down, scale_y, life, height_curve)
    _side(width, width, across, scale_x, life, width_curve)


@no_alloc
def _side(out: Floats, both: Floats, sizes: Floats, scales: Floats, life: Floats, curve: Floats) -> None:
    own, begun = len(sizes) > 1, 0
    while begun < len(life):
        done, first, last, ramp = run_at(curve, life, begun, len(life))
        (base, rise), size = between(curve, first, last, 0), sizes[0]
        for i in range(np.uint64(begun), np.uint64(done)):
            shared = (sizes[i] if own else size) * scales[i] * max(both[i], 0.0)
            out[i] = shared * max(base + rise * share_at(ramp, life[i]), 0.0)
        begun = done
