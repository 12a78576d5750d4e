"""Colliders, and the box modifier. They take over the moving of particles, to resolve each hit at its own time."""

import math
from typing import TYPE_CHECKING

import numpy as np

from app.jit import in_place, inline
from app.sim import affine
from app.sim.behaviour import Behaviour, Look, Newborn
from app.sim.behaviours.walls import (
    BOUNCE,
    CIRCLE,
    CONTAIN,
    DIE,
    LINE,
    MOTION,
    RECT,
    RESPONSE,
    ROWS,
    SHAPE,
    SIZE,
    SKIN,
    STICK,
    VANISH,
    first_hit,
    nearest,
)
from app.sim.columns import (
    AGE,
    AX,
    AY,
    BIRTH,
    DAMPING,
    DRAWN_VX,
    DRAWN_VY,
    END,
    FROM_X,
    FROM_Y,
    OWN1,
    PACE,
    SPAN,
    SPIN,
    UX,
    UY,
    VX,
    VY,
    X,
    Y,
)
from app.sim.drawn import Floats
from app.sim.motion import advance, in_physics, weights
from app.sim.routine import routine
from app.sim.stepping import Step
from project_schema.forces import CircleWall, Collider, RectWall

if TYPE_CHECKING:
    from app.sim.system import System

# A particle's rows for each wall, and for all walls.
REBOUND, FRICTION, RADIUS, TOUCHED = range(4)
STUCK, HITS, SOLID = range(3)
HIT_SIZE = 8
MOST_HITS = 64
"""In one step. A particle that would need more waits for the next."""
HOP = 1 / 120
"""A bounce that would land again within twice this time comes to rest instead."""
RUBS = 30.0
"""Sliding counts as this many hits a second, for friction."""
FASTEST = 1e9
_UNHEARD = np.empty((0, HIT_SIZE))
_RESPONSES = {"bounce": BOUNCE, "stick": STICK, "die": DIE}


class Collisions(Behaviour):
    def __init__(self, system: "System") -> None:
        super().__init__(system)
        scene, box = system.scene, system.modifier("box")
        self.hides = box is not None and box.outside == "hide"
        self.owners = [force.id for force in system.forces if isinstance(force, Collider)]
        self.owners += [system.id] if box and not self.hides else []
        self.own = system.reserve(3)
        self.rows = [system.reserve(4) for _ in self.owners]
        for owner, rows in zip(self.owners, self.rows, strict=True):
            for offset, name in enumerate(("bounce", "friction", "particle_radius") if owner != system.id else ()):
                system.live(name, owner, row=rows + offset)
            system.can_die |= owner == system.id or scene.node_at(owner, 0.0).response == "die"
        self._changes = any(scene.moves(owner) or owner in scene.tracks for owner in self.owners)
        self._walls: Floats | None = None
        self._gated = system.variables.has("collide_while")
        self._listened = any(trigger.when == "collision" for trigger in system.node.triggers)
        if self.owners:
            system.move = self.move

    def spawn(self, born: Newborn) -> None:
        born[self.own + SOLID] = 1.0
        for rows in self.rows:
            born[rows + TOUCHED] = -np.inf

    def _outline(self, owner: str, time: float, matrix: Floats) -> tuple[int, Floats]:
        node = self.system.scene.node_at(owner, time)
        if owner == self.system.id:
            box = node.modifiers.box
            return RECT, affine.compose(
                matrix, affine.pose(box.offset[0], box.offset[1], 0.0, *np.maximum(box.size, 1e-3) / 2)
            )
        if isinstance(node.shape, RectWall):
            return RECT, affine.compose(matrix, affine.pose(0.0, 0.0, 0.0, *np.maximum(node.shape.size, 1e-3) / 2))
        (x, y), heading = matrix[:, 2], affine.heading(matrix)
        if isinstance(node.shape, CircleWall):
            radius = node.shape.radius * affine.mean_scale(matrix)
            return CIRCLE, affine.pose(x, y, heading, radius, radius)
        return LINE, affine.pose(x, y, heading, 1.0, -1.0 if affine.determinant(matrix) < 0 else 1.0)

    def _table(self, step: Step) -> Floats:
        walls = np.zeros((len(self.owners), SIZE))
        for wall, owner, rows in zip(walls, self.owners, self.rows, strict=True):
            first, last = step.poses(owner)
            before, (shape, after) = (
                self._outline(owner, step.t0, first)[1],
                self._outline(owner, step.last_moment, last),
            )
            motion = np.zeros((2, 3))
            if step.own1 > step.own0 and abs(affine.determinant(before)) > 1e-12 and (before != after).any():
                motion = (affine.compose(after, affine.inverse(before)) - affine.IDENTITY) / (step.own1 - step.own0)
            node = step.node(owner)
            sort = (True, VANISH) if owner == self.system.id else (node.contain, _RESPONSES[node.response])
            # A wall with no size has no rows, and is skipped.
            wall[:] = shape, *sort, rows if abs(affine.determinant(after)) > 1e-12 else 0, *after.flat, *motion.flat
        return walls

    def move(self, step: Step) -> None:
        if self._walls is None or self._changes:
            self._walls = self._table(step)
        if self._gated:
            step.middle[self.own + SOLID] = self.system.variables.script(step.middle, "collide_while") != 0
        if not self._listened:
            step.run(_collide_unheard, step.now, self.own, self._walls, _UNHEARD)
            return
        done = 0
        while done < step.n:
            hits = np.empty((4 * MOST_HITS, HIT_SIZE))
            done, count = _collide(step.p, step.w, done, step.n, self.own, self._walls, step.own1, hits)
            if count:
                step.hits.append(hits[:count])

    def shape(self, look: Look) -> None:
        if self.hides:
            box, into = look.node.modifiers.box, affine.inverse(self.system.scene.matrix(self.system.id, look.now))
            x, y = affine.apply(into, look.x, look.y)
            look.rgba[:, 3] *= (np.abs(x - box.offset[0]) <= box.size[0] / 2) & (
                np.abs(y - box.offset[1]) <= box.size[1] / 2
            )


@inline
def _wall_velocity(walls: Floats, j: int, x: float, y: float) -> tuple[float, float]:
    across = walls[j, MOTION] * x + walls[j, MOTION + 1] * y + walls[j, MOTION + 2]
    return across, walls[j, MOTION + 3] * x + walls[j, MOTION + 4] * y + walls[j, MOTION + 5]


@in_place
def _rebound(
    p: Floats, w: Floats, i: int, rows: int, nx: float, ny: float, cx: float, cy: float, impact: bool, left: float
) -> bool:
    """Bounce off a wall with normal n that moves at c. True if it comes to rest against it."""
    pace = w[PACE, i]
    vx, vy = pace * p[VX, i] - cx, pace * p[VY, i] - cy
    into, along, pressing = vx * nx + vy * ny, vy * nx - vx * ny, pace * (w[AX, i] * nx + w[AY, i] * ny)
    away = min(-into * p[rows + REBOUND, i], FASTEST) if into < 0 else into
    resting = away <= max(-pressing * HOP, 1e-9)
    grip = 1 - p[rows + FRICTION, i]
    grip = grip if impact else grip ** (RUBS * left)
    if resting:
        away, slope = 0.0, (w[AY, i] * nx - w[AX, i] * ny) * grip
        lift = max(pressing, 0.0) / pace if abs(pace) > 1e-6 else 0.0
        w[AX, i], w[AY, i] = lift * nx - slope * ny, lift * ny + slope * nx
    vx, vy = cx + away * nx - along * grip * ny, cy + away * ny + along * grip * nx
    if abs(pace) > 1e-6:
        p[VX, i], p[VY, i] = vx / pace, vy / pace
    else:
        w[UX, i], w[UY, i] = w[UX, i] + vx, w[UY, i] + vy
    # A current does not bounce: it slides along.
    current = min(w[UX, i] * nx + w[UY, i] * ny - (0.0 if abs(pace) > 1e-6 else cx * nx + cy * ny), 0.0)
    w[UX, i], w[UY, i] = w[UX, i] - current * nx, w[UY, i] - current * ny
    return resting


@in_place
def _collide(
    p: Floats, w: Floats, first: int, n: int, own: int, walls: Floats, own1: float, hits: Floats
) -> tuple[int, int]:
    """Move particles until `hits` may overflow. Gives the next particle to move, and the hits written."""
    count = 0
    for i in range(first, n):
        if count and count + MOST_HITS > len(hits):
            return i, count
        if not in_physics(p, w, i):
            continue
        age, left, rests, bowl = w[AGE, i], w[SPAN, i], 0, -1
        for contact in range(0 if p[own + STUCK, i] else MOST_HITS):
            if left <= 1e-12:
                advance(p, w, i, 0.0, False)
                break
            # The parabola that ends where the damped motion does.
            _, near, far = weights(p[DAMPING, i], left, False)
            pace = w[PACE, i]
            vx, vy = pace * p[VX, i] + w[UX, i], pace * p[VY, i] + w[UY, i]
            ax = 2 * pace * (p[VX, i] * (near - left) + w[AX, i] * far) / (left * left)
            ay = 2 * pace * (p[VY, i] * (near - left) + w[AY, i] * far) / (left * left)
            time, wall, nx, ny, lead = left, -1, 0.0, 0.0, own1 - p[BIRTH, i] - age
            for j in range(len(walls)):
                rows = int(walls[j, ROWS])
                if rows and j != bowl and (p[own + SOLID, i] or walls[j, RESPONSE] == VANISH):
                    # Seen from the wall, which stands still where it ends the step.
                    cx, cy = _wall_velocity(walls, j, w[FROM_X, i], w[FROM_Y, i])
                    x, y = p[X, i] + cx * lead, p[Y, i] + cy * lead
                    hit = first_hit(walls, j, x, y, vx - cx, vy - cy, ax, ay, p[rows + RADIUS, i], time)
                    if hit[0] <= time:
                        time, wall, nx, ny = hit[0], j, hit[1], hit[2]
            x, y = p[X, i] + (vx + ax * time / 2) * time, p[Y, i] + (vy + ay * time / 2) * time
            advance(p, w, i, time, False)
            age, left = age + time, left - time
            if wall < 0:
                break
            rows, response = int(walls[wall, ROWS]), walls[wall, RESPONSE]
            cx, cy = _wall_velocity(walls, wall, w[FROM_X, i], w[FROM_Y, i])
            p[X, i], p[Y, i] = x + nx * SKIN / 10, y + ny * SKIN / 10
            speed = max((cx - pace * p[VX, i]) * nx + (cy - pace * p[VY, i]) * ny, 0.0)
            # Lying on a wall, a particle touches it again every step. That is no new hit.
            impact = age - p[rows + TOUCHED, i] > 1.5 * w[SPAN, i] + HOP or speed > 1 + 4 * w[SPAN, i] * (
                abs(ax) + abs(ay)
            )
            p[rows + TOUCHED, i] = age
            if response == BOUNCE:
                resting = _rebound(p, w, i, rows, nx, ny, cx, cy, impact, left)
                rests += resting or time == 0
                if walls[wall, SHAPE] == CIRCLE and walls[wall, CONTAIN] and (resting or contact > MOST_HITS // 2):
                    bowl = wall
                advance(p, w, i, 0.0, False)
            if impact and response != VANISH and len(hits):
                p[own + HITS, i] += 1
                row = (float(i), age, p[X, i], p[Y, i], p[DRAWN_VX, i], p[DRAWN_VY, i], speed, p[own + HITS, i])
                for column in range(HIT_SIZE):
                    hits[count, column] = row[column]
                count += 1
            if response == STICK:
                p[own + STUCK, i], p[VX, i], p[VY, i], p[SPIN, i] = wall + 1, 0.0, 0.0, 0.0
            elif response != BOUNCE:
                p[END, i] = age
            if response != BOUNCE or rests > 4:
                break
        if p[own + STUCK, i]:
            cx, cy = _wall_velocity(walls, int(p[own + STUCK, i]) - 1, w[FROM_X, i], w[FROM_Y, i])
            p[X, i], p[Y, i], p[DRAWN_VX, i], p[DRAWN_VY, i] = p[X, i] + cx * left, p[Y, i] + cy * left, cx, cy
        elif bowl >= 0:
            _keep_in_bowl(p, i, walls, bowl)
    return n, count


@routine
def _collide_unheard(p: Floats, w: Floats, n: int, now: Floats, own: int, walls: Floats, hits: Floats) -> None:
    _collide(p, w, 0, n, own, walls, now[OWN1], hits)


@inline
def _keep_in_bowl(p: Floats, i: int, walls: Floats, j: int) -> None:
    """Sliding inside a circle would be endless hits, so it slides straight and is put back, at its own speed."""
    distance, nx, ny = nearest(walls, j, p[X, i], p[Y, i])
    over, outward = distance + p[int(walls[j, ROWS]) + RADIUS, i] + SKIN / 10, p[VX, i] * nx + p[VY, i] * ny
    if over > 0:
        p[X, i], p[Y, i] = p[X, i] - nx * over, p[Y, i] - ny * over
        if outward > 0:
            along = math.copysign(math.hypot(p[VX, i], p[VY, i]), p[VY, i] * nx - p[VX, i] * ny)
            p[VX, i], p[VY, i] = -along * ny, along * nx
