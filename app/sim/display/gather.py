"""From a system's state to its particles as drawn."""

from typing import Any, TypeVar

import numpy as np

from app.arrays import Flags, Floats, Keys, repeated
from app.scene import affine
from app.sim.behaviour import Look
from app.sim.behaviours.trail import Trail, shares_along
from app.sim.compiled import CompiledSystem
from app.sim.display.particles import Particles, Ribbons
from app.sim.display.placing import cos_sin, deformed, living, take, turned
from app.sim.particle_set import ParticleSet
from app.sim.rows import BIRTH, DRAWN_VX, DRAWN_VY, END, FREE, INSTANT, LIFETIME, ROTATION, SEAMS, X, Y

SomeLook = TypeVar("SomeLook", bound=Look)
_DRAFT_SEGMENTS, _FEWEST_SEGMENTS = 1500, 3
"""A draft shares the first among a system's trails, but gives none fewer than the second."""
_SHOWN = (X, Y, DRAWN_VX, DRAWN_VY, ROTATION, LIFETIME)
_SHOWN_ROWS = np.array(_SHOWN)


class _Living(Look):
    """The rows that are handed on are copied out in one go, unless they are `lent`. Any other may be a view."""

    def __init__(self, system: CompiledSystem, state: Floats, n: int, time: float, lent: bool = False) -> None:
        own, alive = float(system.clock.own(time)), np.empty(n, np.int64)
        first, count = living(state, n, own, alive)
        chosen = alive[:count] if first < 0 else slice(first, first + count)
        rows = _SHOWN_ROWS[-1:] if lent and first >= 0 else _SHOWN_ROWS
        taken, self.keys = np.empty((len(rows) + 2, count)), np.empty(count, np.uint64)
        take(state, own, first, alive, rows, taken, self.keys)
        shown: Any = taken if rows is _SHOWN_ROWS else (*[state[row, chosen] for row in _SHOWN[:-1]], *taken)
        self.x, self.y, self.vx, self.vy, self.rotation, self.lifetime, age, self.life = shown
        super().__init__(system, state, chosen, time, age, time)


def painted(system: CompiledSystem, look: SomeLook) -> SomeLook:
    """Run the `shift` and `paint` phases, which give the drawn place, the colour and the size."""
    system.variables.script(look, "draw")
    for change in system.shifts + system.paints:
        change(look)
    return look


def ids(particles: ParticleSet, iteration: int, copies: int) -> Keys:
    """A particle that outlives the period is born again with the same key. An id adds the iteration to the key."""
    if copies == 1:
        return particles.keys
    return np.asarray(
        particles.keys + (np.mod(iteration - particles[SEAMS], copies).astype(np.uint64) << np.uint64(53))
    )


def in_flight(system: CompiledSystem, state: Floats, n: int, time: float) -> Flags:
    """For each particle that `display` gives, whether a timed attractor has taken it over."""
    look = _Living(system, state, n, time)
    return np.asarray(look.age >= look[FREE] - INSTANT)


def _full(values: Any, count: int) -> Floats:
    if isinstance(values, np.ndarray) and values.ndim:
        return values
    return np.full(count, values, np.float64)


def display(
    system: CompiledSystem,
    state: Floats,
    n: int,
    time: float,
    iteration: int,
    copies: int,
    *,
    draft: bool = False,
    lent: bool = False,
) -> Particles:
    """The first `n` particles of a table at a scene time. In a `draft`, many trails have fewer segments each.

    If they are `lent`, their places, velocities and rotations last only until the table is stepped.
    """
    look = painted(system, _Living(system, state, n, time, lent))
    image, uv, frame = system.sprite.dress(look)
    for change in system.shapes:
        change(look)
    matrix, width, height, rotation = _placed(system, look)
    brightness = look.number("appearance.brightness")
    plain = isinstance(brightness, float) and brightness == 1
    return Particles(
        id=ids(look, iteration, copies),
        x=look.x,
        y=look.y,
        vx=look.vx,
        vy=look.vy,
        age=look.age,
        lifetime=look.lifetime,
        width=width,
        height=height,
        rotation=rotation,
        color=look.rgba,
        brightness=repeated(1.0, look.count) if plain else _full(brightness, look.count),
        matrix=matrix,
        image=image,
        uv=uv,
        frame=frame,
        ribbons=_ribbons(system, system.trail, state, n, time, iteration, copies, draft) if system.trail else None,
    )


def _placed(system: CompiledSystem, look: Look) -> tuple[Floats, Floats, Floats, Floats]:
    """Each sprite's matrix, and its width, height and rotation in the scene."""
    rotation, matrix = _full(look.rotation, look.count), np.empty((look.count, 2, 3))
    plain = look.deform is None and system.node.space == "world"
    if plain:
        turned(matrix, rotation, look.width, look.height, look.x, look.y)
    else:
        cos, sin = cos_sin(rotation)
        look.deform_by(cos, -sin, sin, cos)
        if system.node.space == "local":
            emitter = system.scene.matrix(system.id, look.now)
            look.deform_by(*emitter[:, :2].flat)
            # Whole turns are kept, so that the angle runs on without a jump.
            x, y = affine.turn(emitter, cos, sin)
            rotation = rotation + (np.degrees(np.arctan2(y, x)) - rotation + 180 + 1e-9) % 360 - 180 - 1e-9
        assert look.deform is not None
        deformed(matrix, *look.deform, look.width, look.height, look.x, look.y)
    if pivot := system.sprite.pivot(look):
        matrix[:, :, 2] -= np.stack(affine.turn(matrix, *pivot), axis=1)
    return matrix, *((look.width, look.height) if plain else affine.scales(matrix)), rotation


def _ribbons(
    system: CompiledSystem, trail: Trail, state: Floats, n: int, time: float, iteration: int, copies: int, draft: bool
) -> Ribbons:
    spec = system.scene.node_at(system.id, time).modifiers.trail
    ages, ends = np.maximum(float(system.clock.own(time)) - state[BIRTH, :n], 0), state[END, :n]
    chosen = np.flatnonzero((ends > 0) & (ages < ends + (spec.time if spec.linger else 0) - INSTANT))
    most = max(_DRAFT_SEGMENTS // max(len(chosen), 1), _FEWEST_SEGMENTS) if draft else spec.segments
    along = shares_along(min(spec.segments, most) + 1)
    age, head = ages[chosen, None], np.minimum(ages, ends)[chosen, None]
    # A young trail spreads its points over what there is; a dead particle's bunch up where it died.
    past = np.minimum(age - np.minimum(age, spec.time) * along, head)
    then = system.clock.scene(float(system.clock.own(time)) - (age - past)).ravel()
    history = Look(system, state, np.repeat(chosen, len(along)), then, past.ravel(), time)
    history.x, history.y, history.fade = trail.places(state, chosen, head.ravel(), past)
    present = Look(system, state, chosen, time, head.ravel(), time)
    if "present" in (spec.width_from, spec.color_from, spec.opacity_from):
        painted(system, present)
    width, color = trail.dress(spec, len(along), painted(system, history), present)
    points = np.empty((*past.shape, 2))
    points[..., 0], points[..., 1] = history.x.reshape(past.shape), history.y.reshape(past.shape)
    spent = ((age - head) / np.maximum(np.minimum(age, spec.time), INSTANT)).ravel()
    return Ribbons(id=ids(present, iteration, copies), points=points, width=width, color=color, spent=spent)
