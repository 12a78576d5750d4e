"""From a system's state to its particles as drawn."""

from typing import Any

import numpy as np

from app.sim import affine
from app.sim.behaviour import Look
from app.sim.behaviours.sprite import Sprite
from app.sim.behaviours.trail import Trail
from app.sim.columns import BIRTH, DRAWN_VX, DRAWN_VY, END, INSTANT, KEY, LAPS, LIFETIME, ROTATION
from app.sim.drawn import Floats, Keys, Particles, Ribbons
from app.sim.system import System


def painted(system: System, look: Look) -> Look:
    """The look with its place, its colour and what multiplies its size."""
    system.variables.script(look, "draw")
    for change in (*system.phase("shift"), *system.phase("paint")):
        change(look)
    return look


def ids(p: Floats, chosen: Any, lap: int, copies: int) -> Keys:
    """A life longer than the loop meets copies of itself, which have its key. Their ids tell them apart."""
    copy = np.mod(lap - p[LAPS, chosen], copies).astype(np.uint64)
    return np.asarray(p[KEY, chosen].astype(np.uint64) + (copy << np.uint64(53)))


def display(system: System, p: Floats, n: int, time: float, lap: int, copies: int) -> Particles:
    """The first `n` particles of a table at a scene time."""
    ages = np.maximum(float(system.clock.own(time)) - p[BIRTH, :n], 0)
    alive = np.flatnonzero(ages < p[END, :n] - INSTANT)
    look = painted(system, Look(system, p, alive, time, ages[alive], time))
    sprite = system.find(Sprite)
    assert sprite is not None
    image, uv, frame = sprite.dress(look)
    look.rotation = look[ROTATION]
    for change in system.phase("shape"):
        change(look)
    matrix, width, height, rotation = _placed(system, look, sprite.pivot(look))
    trail = system.find(Trail)

    def full(values: Any) -> Floats:
        return np.broadcast_to(values, len(alive)).astype(np.float64)

    return Particles(
        id=ids(p, alive, lap, copies),
        x=look.x,
        y=look.y,
        vx=look[DRAWN_VX],
        vy=look[DRAWN_VY],
        age=look.age,
        lifetime=look[LIFETIME],
        width=full(width),
        height=full(height),
        rotation=full(rotation),
        color=np.ascontiguousarray(look.rgba.clip(0, 1).T),
        brightness=full(look.number("appearance.brightness")),
        matrix=matrix,
        image=image,
        uv=uv,
        frame=full(frame),
        ribbons=_ribbons(system, trail, p, ages, time, lap, copies) if trail else None,
    )


def _placed(system: System, look: Look, pivot: tuple[Any, Any]) -> tuple[Floats, Any, Any, Any]:
    angle = np.radians(look.rotation)
    cos, sin, width, height = np.cos(angle), np.sin(angle), look.width, look.height
    plain = look.deform is None and system.node.space == "world"
    look.deform_by(cos, -sin, sin, cos)
    rotation = look.rotation
    if system.node.space == "local":
        emitter = system.scene.matrix(system.id, look.now)
        look.deform_by(*emitter[:, :2].flat)
        # Whole turns are kept, so that the angle runs on without a jump.
        x, y = affine.turn(emitter, cos, sin)
        rotation = rotation + (np.degrees(np.arctan2(y, x)) - rotation + 180 + 1e-9) % 360 - 180 - 1e-9
    assert look.deform is not None
    a, b, c, d = look.deform
    matrix = np.empty((len(look), 2, 3))
    matrix[:, 0, 0], matrix[:, 0, 1], matrix[:, 1, 0], matrix[:, 1, 1] = a * width, b * height, c * width, d * height
    shift_x, shift_y = affine.turn(matrix, *pivot) if np.any(pivot[0]) or np.any(pivot[1]) else (0.0, 0.0)
    matrix[:, 0, 2], matrix[:, 1, 2] = look.x - shift_x, look.y - shift_y
    if not plain:
        width, height = affine.scales(matrix)
    return matrix, width, height, rotation


def _ribbons(system: System, trail: Trail, p: Floats, ages: Floats, time: float, lap: int, copies: int) -> Ribbons:
    spec = system.scene.node_at(system.id, time).modifiers.trail
    ends = p[END, : len(ages)]
    chosen = np.flatnonzero((ends > 0) & (ages < ends + (spec.time if spec.linger else 0) - INSTANT))
    along = np.linspace(0, 1, spec.segments + 1)
    age, head = ages[chosen, None], np.minimum(ages, ends)[chosen, None]
    # A young trail spreads its points over what there is; a dead particle's bunch up where it died.
    past = np.minimum(age - np.minimum(age, spec.time) * along, head)
    then = system.clock.scene(float(system.clock.own(time)) - (age - past)).ravel()
    history = Look(system, p, np.repeat(chosen, len(along)), then, past.ravel(), time)
    history.x, history.y, history.fade = trail.places(p, chosen, head[:, 0].copy(), past)
    present = Look(system, p, chosen, time, head[:, 0], time)
    width, color = trail.dress(spec, along, painted(system, history), painted(system, present))
    points = np.stack([history.x, history.y], axis=-1).reshape(*past.shape, 2)
    return Ribbons(id=ids(p, chosen, lap, copies), points=points, width=width, color=color)
