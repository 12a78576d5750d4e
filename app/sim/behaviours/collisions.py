"""Colliders, and the box modifier. They take over the moving of particles, to resolve each hit at its own time."""

import math

import numpy as np

from app.arrays import Floats
from app.kernels.jit import inline, no_alloc
from app.kernels.routines import routine
from app.scene import affine
from app.sim.behaviour import Behaviour, Look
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
from app.sim.dependencies import collisions_watched
from app.sim.emission.newborn import Newborn
from app.sim.rows import (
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
from app.sim.stepping.motion import advance, in_physics, weights
from app.sim.stepping.step import Step
from app.sim.system import System
from project_schema.forces import CircleWall, Collider, RectWall

# A particle's rows for each wall, and for all walls.
REBOUND, FRICTION, RADIUS, TOUCHED = range(4)
STUCK, HITS, SOLID = range(3)
HIT_SIZE = 9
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
    def __init__(self, system: System) -> None:
        super().__init__(system)
        scene, box = system.scene, system.modifier("box")
        self.hides = box is not None and box.outside == "hide"
        self.owners = [force.id for force in system.forces if isinstance(force, Collider)]
        self.owners += [system.id] if box and not self.hides else []
        self.own = system.reserve(3, ("walls", *self.owners))
        self.rows = [system.reserve(4, ("wall", owner)) for owner in self.owners]
        for owner, rows in zip(self.owners, self.rows, strict=True):
            for offset, name in enumerate(("bounce", "friction", "particle_radius") if owner != system.id else ()):
                system.number_row(name, owner, row=rows + offset)
            system.can_die |= owner == system.id or scene.node_at(owner, 0.0).response == "die"
        self._changes = any(scene.moves(owner) or owner in scene.tracks for owner in self.owners)
        self._starts = {owner: start if (start := scene.start(owner)) > 0 else -np.inf for owner in self.owners}
        self._changes |= any(start > 0 for start in self._starts.values())
        self._walls: Floats | None = None
        self._gated = system.variables.has("collide_while")
        self._listened = any(trigger.when == "collision" for trigger in system.node.triggers)
        self._listened |= collisions_watched(scene, system.id)
        self.moves_particles = bool(self.owners)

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
            # A wall that has no size, or has yet to appear, has no rows, and is skipped.
            solid = abs(affine.determinant(after)) > 1e-12 and step.time >= self._starts[owner]
            wall[:] = shape, *sort, rows if solid else 0, *after.flat, *motion.flat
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
            done, count = _collide(step.state, step.scratch, done, step.n, self.own, self._walls, step.own1, hits)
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


@no_alloc
def _rebound(
    state: Floats,
    scratch: Floats,
    i: int,
    rows: int,
    nx: float,
    ny: float,
    cx: float,
    cy: float,
    impact: bool,
    left: float,
) -> bool:
    """Bounce off a wall with normal n that moves at c. True if it comes to rest against it."""
    pace = scratch[PACE, i]
    vx, vy = pace * state[VX, i] - cx, pace * state[VY, i] - cy
    into, along, pressing = vx * nx + vy * ny, vy * nx - vx * ny, pace * (scratch[AX, i] * nx + scratch[AY, i] * ny)
    away = min(-into * state[rows + REBOUND, i], FASTEST) if into < 0 else into
    resting = away <= max(-pressing * HOP, 1e-9)
    grip = 1 - state[rows + FRICTION, i]
    grip = grip if impact else grip ** (RUBS * left)
    if resting:
        away, slope = 0.0, (scratch[AY, i] * nx - scratch[AX, i] * ny) * grip
        lift = max(pressing, 0.0) / pace if abs(pace) > 1e-6 else 0.0
        scratch[AX, i], scratch[AY, i] = lift * nx - slope * ny, lift * ny + slope * nx
    vx, vy = cx + away * nx - along * grip * ny, cy + away * ny + along * grip * nx
    if abs(pace) > 1e-6:
        state[VX, i], state[VY, i] = vx / pace, vy / pace
    else:
        scratch[UX, i], scratch[UY, i] = scratch[UX, i] + vx, scratch[UY, i] + vy
    # A current does not bounce: it slides along.
    current = min(scratch[UX, i] * nx + scratch[UY, i] * ny - (0.0 if abs(pace) > 1e-6 else cx * nx + cy * ny), 0.0)
    scratch[UX, i], scratch[UY, i] = scratch[UX, i] - current * nx, scratch[UY, i] - current * ny
    return resting


@no_alloc
def _collide(
    state: Floats, scratch: Floats, first: int, n: int, own: int, walls: Floats, own1: float, hits: Floats
) -> tuple[int, int]:
    """Move particles until `hits` may overflow. Gives the next particle to move, and the hits written."""
    count = 0
    for i in range(first, n):
        if count and count + MOST_HITS > len(hits):
            return i, count
        if not in_physics(state, scratch, i):
            continue
        age, left, rests, bowl = scratch[AGE, i], scratch[SPAN, i], 0, -1
        for contact in range(0 if state[own + STUCK, i] else MOST_HITS):
            if left <= 1e-12:
                advance(state, scratch, i, 0.0, False)
                break
            # The parabola that ends where the damped motion does.
            _, near, far = weights(state[DAMPING, i], left, False)
            pace = scratch[PACE, i]
            vx, vy = pace * state[VX, i] + scratch[UX, i], pace * state[VY, i] + scratch[UY, i]
            ax = 2 * pace * (state[VX, i] * (near - left) + scratch[AX, i] * far) / (left * left)
            ay = 2 * pace * (state[VY, i] * (near - left) + scratch[AY, i] * far) / (left * left)
            time, wall, nx, ny, lead = left, -1, 0.0, 0.0, own1 - state[BIRTH, i] - age
            for j in range(len(walls)):
                rows = int(walls[j, ROWS])
                if rows and j != bowl and (state[own + SOLID, i] or walls[j, RESPONSE] == VANISH):
                    # Seen from the wall, which stands still where it ends the step.
                    cx, cy = _wall_velocity(walls, j, scratch[FROM_X, i], scratch[FROM_Y, i])
                    x, y = state[X, i] + cx * lead, state[Y, i] + cy * lead
                    hit = first_hit(walls, j, x, y, vx - cx, vy - cy, ax, ay, state[rows + RADIUS, i], time)
                    if hit[0] <= time:
                        time, wall, nx, ny = hit[0], j, hit[1], hit[2]
            x, y = state[X, i] + (vx + ax * time / 2) * time, state[Y, i] + (vy + ay * time / 2) * time
            advance(state, scratch, i, time, False)
            age, left = age + time, left - time
            if wall < 0:
                break
            rows, response = int(walls[wall, ROWS]), walls[wall, RESPONSE]
            cx, cy = _wall_velocity(walls, wall, scratch[FROM_X, i], scratch[FROM_Y, i])
            state[X, i], state[Y, i] = x + nx * SKIN / 10, y + ny * SKIN / 10
            speed = max((cx - pace * state[VX, i]) * nx + (cy - pace * state[VY, i]) * ny, 0.0)
            # Lying on a wall, a particle touches it again every step. That is no new hit.
            impact = age - state[rows + TOUCHED, i] > 1.5 * scratch[SPAN, i] + HOP or speed > 1 + 4 * scratch[
                SPAN, i
            ] * (abs(ax) + abs(ay))
            state[rows + TOUCHED, i] = age
            if response == BOUNCE:
                resting = _rebound(state, scratch, i, rows, nx, ny, cx, cy, impact, left)
                rests += resting or time == 0
                if walls[wall, SHAPE] == CIRCLE and walls[wall, CONTAIN] and (resting or contact > MOST_HITS // 2):
                    bowl = wall
                advance(state, scratch, i, 0.0, False)
            if impact and response != VANISH and len(hits):
                state[own + HITS, i] += 1
                row = (
                    float(i),
                    age,
                    state[X, i],
                    state[Y, i],
                    state[DRAWN_VX, i],
                    state[DRAWN_VY, i],
                    speed,
                    state[own + HITS, i],
                    float(wall),
                )
                for column in range(HIT_SIZE):
                    hits[count, column] = row[column]
                count += 1
            if response == STICK:
                state[own + STUCK, i], state[VX, i], state[VY, i], state[SPIN, i] = wall + 1, 0.0, 0.0, 0.0
            elif response != BOUNCE:
                state[END, i] = age
            if response != BOUNCE or rests > 4:
                break
        if state[own + STUCK, i]:
            cx, cy = _wall_velocity(walls, int(state[own + STUCK, i]) - 1, scratch[FROM_X, i], scratch[FROM_Y, i])
            state[X, i], state[Y, i], state[DRAWN_VX, i], state[DRAWN_VY, i] = (
                state[X, i] + cx * left,
                state[Y, i] + cy * left,
                cx,
                cy,
            )
        elif bowl >= 0:
            _keep_in_bowl(state, i, walls, bowl)
    return n, count


@routine
def _collide_unheard(
    state: Floats, scratch: Floats, n: int, now: Floats, own: int, walls: Floats, hits: Floats
) -> None:
    _collide(state, scratch, 0, n, own, walls, now[OWN1], hits)


@inline
def _keep_in_bowl(state: Floats, i: int, walls: Floats, j: int) -> None:
    """Sliding inside a circle would be endless hits, so it slides straight and is put back, at its own speed."""
    distance, nx, ny = nearest(walls, j, state[X, i], state[Y, i])
    over, outward = distance + state[int(walls[j, ROWS]) + RADIUS, i] + SKIN / 10, state[VX, i] * nx + state[VY, i] * ny
    if over > 0:
        state[X, i], state[Y, i] = state[X, i] - nx * over, state[Y, i] - ny * over
        if outward > 0:
            along = math.copysign(math.hypot(state[VX, i], state[VY, i]), state[VY, i] * nx - state[VX, i] * ny)
            state[VX, i], state[VY, i] = -along * ny, along * nx
