"""From a system's state to its particles as drawn."""

from typing import Any

import numpy as np

from app.sim import affine
from app.sim.batch import Batch
from app.sim.behaviour import Look
from app.sim.behaviours.trail import Trail
from app.sim.columns import (
    BIRTH,
    DRAWN_VX,
    DRAWN_VY,
    END,
    INSTANT,
    KEY,
    LAPS,
    LIFETIME,
    ROTATION,
    SCALE_X,
    SCALE_Y,
    X,
    Y,
)
from app.sim.drawn import Floats, Keys, Particles, Ribbons
from app.sim.placing import cos_sin, living, matrices
from app.sim.system import System

_SHOWN = (KEY, X, Y, DRAWN_VX, DRAWN_VY, LIFETIME, ROTATION, SCALE_X, SCALE_Y)
_SHOWN_ROWS = np.array(_SHOWN)


class _Living(Look):
    """The rows that every display reads are copied out in one go."""

    def __init__(self, system: System, p: Floats, n: int, time: float) -> None:
        alive, taken = living(p, n, float(system.clock.own(time)), _SHOWN_ROWS)
        *rows, age, self.life = taken
        super().__init__(system, p, alive, time, age, time)
        self._taken = dict(zip(_SHOWN, rows, strict=True))

    def __getitem__(self, row: int) -> Floats:
        return self._taken[row] if row in self._taken else super().__getitem__(row)


def painted(system: System, look: Look) -> Look:
    """The look with its place, its colour and its size before the image's shape."""
    system.variables.script(look, "draw")
    for change in (*system.shifts, *system.paints):
        change(look)
    return look


def ids(batch: Batch, lap: int, copies: int) -> Keys:
    """A life longer than the loop meets copies of itself, which have its key. Their ids tell them apart."""
    if copies == 1:
        return batch.keys
    return np.asarray(batch.keys + (np.mod(lap - batch[LAPS], copies).astype(np.uint64) << np.uint64(53)))


def _full(values: Any, count: int) -> Floats:
    return values if isinstance(values, np.ndarray) and values.ndim else np.full(count, values, np.float64)


def display(system: System, p: Floats, n: int, time: float, lap: int, copies: int) -> Particles:
    """The first `n` particles of a table at a scene time."""
    look = painted(system, _Living(system, p, n, time))
    image, uv, frame = system.sprite.dress(look)
    look.rotation = look[ROTATION]
    for change in system.shapes:
        change(look)
    matrix, width, height, rotation = _placed(system, look)
    return Particles(
        id=ids(look, lap, copies),
        x=look.x,
        y=look.y,
        vx=look[DRAWN_VX],
        vy=look[DRAWN_VY],
        age=look.age,
        lifetime=look[LIFETIME],
        width=width,
        height=height,
        rotation=rotation,
        color=look.rgba,
        brightness=_full(look.number("appearance.brightness"), len(look)),
        matrix=matrix,
        image=image,
        uv=uv,
        frame=frame,
        ribbons=_ribbons(system, system.trail, p, n, time, lap, copies) if system.trail else None,
    )


def _placed(system: System, look: Look) -> tuple[Floats, Floats, Floats, Floats]:
    """Each sprite's matrix, and its width, height and rotation in the scene."""
    rotation = _full(look.rotation, len(look))
    cos, sin = cos_sin(rotation)
    plain = look.deform is None and system.node.space == "world"
    look.deform_by(cos, -sin, sin, cos)
    if system.node.space == "local":
        emitter = system.scene.matrix(system.id, look.now)
        look.deform_by(*emitter[:, :2].flat)
        # Whole turns are kept, so that the angle runs on without a jump.
        x, y = affine.turn(emitter, cos, sin)
        rotation = rotation + (np.degrees(np.arctan2(y, x)) - rotation + 180 + 1e-9) % 360 - 180 - 1e-9
    assert look.deform is not None
    matrix = matrices(*look.deform, look.width, look.height, look.x, look.y)
    if pivot := system.sprite.pivot(look):
        matrix[:, :, 2] -= np.stack(affine.turn(matrix, *pivot), axis=1)
    return matrix, *((look.width, look.height) if plain else affine.scales(matrix)), rotation


def _ribbons(system: System, trail: Trail, p: Floats, n: int, time: float, lap: int, copies: int) -> Ribbons:
    spec = system.scene.node_at(system.id, time).modifiers.trail
    ages, ends = np.maximum(float(system.clock.own(time)) - p[BIRTH, :n], 0), p[END, :n]
    chosen = np.flatnonzero((ends > 0) & (ages < ends + (spec.time if spec.linger else 0) - INSTANT))
    along = np.linspace(0, 1, spec.segments + 1)
    age, head = ages[chosen, None], np.minimum(ages, ends)[chosen, None]
    # A young trail spreads its points over what there is; a dead particle's bunch up where it died.
    past = np.minimum(age - np.minimum(age, spec.time) * along, head)
    then = system.clock.scene(float(system.clock.own(time)) - (age - past)).ravel()
    history = Look(system, p, np.repeat(chosen, len(along)), then, past.ravel(), time)
    history.x, history.y, history.fade = trail.places(p, chosen, head.ravel(), past)
    present = Look(system, p, chosen, time, head.ravel(), time)
    width, color = trail.dress(spec, along, painted(system, history), painted(system, present))
    points = np.stack([history.x, history.y], axis=-1).reshape(*past.shape, 2)
    return Ribbons(id=ids(present, lap, copies), points=points, width=width, color=color)
