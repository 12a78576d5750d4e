"""Every birth: its lifetime, place and velocity."""

from typing import Any

import numpy as np

from app.scene import affine
from app.sim.emission.births import FROM_COLOR, FROM_PLACE, FROM_VELOCITY, TRIGGERED, Births
from app.sim.emission.newborn import Newborn
from app.sim.emission.shapes.registry import place
from app.sim.emission.shapes.spacing import Placement, Spacing
from app.sim.rows import (
    BIRTH,
    DRAWN_VX,
    DRAWN_VY,
    END,
    FADE,
    FREE,
    KEY,
    LIFETIME,
    ROTATION,
    SCALE_X,
    SCALE_Y,
    VX,
    VY,
    X,
    Y,
)
from app.sim.system import System
from project_schema.shapes import Point


def launched(system: System, births: Births) -> Newborn:
    """New particles with their lifetimes, places and velocities. No behaviour has filled its rows yet."""
    born, given = Newborn(system, births), births.table
    node, variables = system.node, system.variables
    born[KEY], born[BIRTH], born[FREE], born[FADE] = born.births.key, system.clock.own(born.time), np.inf, 1.0
    variables.clear(born)
    if variables.has("birth") and "variable.particle_lifetime" in variables.programs["scripts.birth"].reads:
        born[LIFETIME] = born.number("particle.lifetime")
    variables.script(born, "birth")
    born[LIFETIME] = born.number("particle.lifetime")
    born[END] = np.inf if node.particle.endless else born[LIFETIME]
    variables.script(born, "particle_step")

    born.frame = system.scene.matrices(system.id, born.time)
    spacing = Spacing(born)
    placed = place(born, spacing)
    if given[TRIGGERED].any():
        born.frame = np.broadcast_to(born.frame, (len(born), 2, 3)).copy()
        born.frame[:, :, 2] = np.where(given[TRIGGERED], given[FROM_PLACE : FROM_PLACE + 2], born.frame[:, :, 2].T).T
    x, y = _offset(born, placed)
    aim_x, aim_y = _aim(born, spacing, placed)
    speed = born.number("particle.speed")
    turned = affine.turn(born.frame, aim_x, aim_y)
    if not node.inherit.scale_speed:
        speed = speed * np.hypot(aim_x, aim_y) / np.maximum(np.hypot(*turned), 1e-6)
    born.local, born.heading = (x, y, aim_x * speed, aim_y * speed), affine.unit(*turned)
    born.tint = given[FROM_COLOR:] * placed.color

    born[X], born[Y] = affine.apply(born.frame, x, y)
    vx, vy = turned[0] * speed + given[FROM_VELOCITY], turned[1] * speed + given[FROM_VELOCITY + 1]
    if system.uses("inherit.velocity") and system.scene.moves(system.id):
        share, (along_x, along_y) = born.number("inherit.velocity"), system.scene.velocity(system.id, born.time, x, y)
        vx, vy = vx + share * along_x, vy + share * along_y
    born[VX] = born[DRAWN_VX] = vx
    born[VY] = born[DRAWN_VY] = vy
    born[ROTATION] = born.number("particle.rotation")
    born[SCALE_X], born[SCALE_Y] = affine.scales(born.frame) if node.space == "world" else (1.0, 1.0)
    return born


def _offset(born: Newborn, placed: Placement) -> tuple[Any, Any]:
    x, y = placed.x, placed.y
    if born.system.uses("shape.offset", (0.0, 0.0)):
        across, up = born.vector("shape.offset")
        x, y = x + across, y + up
    if born.system.uses("shape.jitter", (0.0, 0.0)):
        across, up = born.vector("shape.jitter")
        x, y = x + across * (2 * born.random("shape.jitter.x") - 1), y + up * (2 * born.random("shape.jitter.y") - 1)
    return x, y


def _aim(born: Newborn, spacing: Spacing, placed: Placement) -> tuple[Any, Any]:
    """The launch direction in the emitter's space. It is shorter than 1 where a sphere's is foreshortened."""
    shape, spread = born.system.node.shape, born.number("particle.spread")
    if isinstance(shape, Point) and spacing.even:
        closed = (np.asarray(spread) >= 360) | (shape.aim != "direction")
        fan = 0.0 if shape.aim != "direction" else spread * (spacing.along(closed) - np.where(closed, 0.0, 0.5))
    else:
        fan = spread * (born.random("particle.fan") - 0.5)
    if shape.aim == "direction":
        angle = np.radians(born.number("particle.direction") + fan)
        return np.cos(angle), np.sin(angle)
    sign = 1.0 if shape.aim == "outward" else -1.0
    cos, sin = sign * np.cos(np.radians(fan)), sign * np.sin(np.radians(fan))
    return placed.out_x * cos - placed.out_y * sin, placed.out_x * sin + placed.out_y * cos
