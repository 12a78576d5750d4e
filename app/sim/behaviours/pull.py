"""Pull attractors: a velocity towards a point or a segment, on top of the particle's own motion."""

import math

import numpy as np

from app.arrays import Floats
from app.kernels.jit import inline
from app.kernels.routines import routine
from app.scene import affine
from app.sim.behaviour import Behaviour
from app.sim.behaviours.flight import attractors_of, start_ages
from app.sim.emission.newborn import Newborn
from app.sim.rows import AGE, ARRIVED, CURVE, END, FADE, FROM_X, FROM_Y, PACE, SPAN, UX, UY, VX, VY, X, Y
from app.sim.stepping.step import Step
from app.sim.system import System

START, SPEED, ORBIT, REACHED = range(4)
NOISE_FADE = 60.0
"""Noise fades out over this many pixels before the radius."""


class Pulled(Behaviour):
    """Each step the distance to the target shrinks by speed × dt, and the bearing turns by orbit × dt."""

    def __init__(self, system: System, number: int) -> None:
        super().__init__(system)
        self.number, self.attractor = number, attractors_of(system)[number - 1]
        self.rows = system.reserve(4, ("pull", self.attractor.id))
        system.number_row("approach.speed", self.attractor.id, row=self.rows + SPEED)
        system.number_row("approach.orbit", self.attractor.id, row=self.rows + ORBIT)
        self._made: tuple[object, Floats] = None, np.empty(0)
        system.can_die = True

    def spawn(self, born: Newborn) -> None:
        born[self.rows + START] = start_ages(born, self.attractor)
        if self.attractor.must_arrive:
            born[END] = np.inf

    def adopt(self, particles: Newborn, ages: Floats) -> None:
        if ("pull", self.attractor.id) not in self.system.inherits:
            particles[self.rows + START] = start_ages(particles, self.attractor, ages)
            particles[END] = np.inf if self.attractor.must_arrive else particles[END]

    def _target(self, step: Step) -> Floats:
        """Its centre at both ends of the step, half of its segment, and its radius."""
        scene, node = self.system.scene, step.node(self.attractor.id)
        owner = self.system.id if node.approach.target == "emitter" else node.id
        changes = scene.moves(owner) or scene.moves(node.id) or node.id in scene.tracks
        if self._made[0] != (made := (step.t0, step.t1) if changes else ()):
            (first, last), half = step.poses(owner), node.approach.length / 2 * (node.approach.target == "segment")
            radius = node.radius * affine.mean_scale(step.poses(node.id)[1])
            self._made = made, np.array([*first[:, 2], *last[:, 2], *last[:, 0] * half, radius])
        return self._made[1]

    def push(self, step: Step) -> None:
        step.over_life(step.node(self.attractor.id).approach.speed_over_life)
        step.run(_pull, self.rows, self._target(step))

    def settle(self, step: Step) -> None:
        step.run(_arrive, self.rows, self._target(step), self.number)


@inline
def _from_segment(x: float, y: float, target: Floats) -> tuple[float, float, float]:
    """The unit direction and the distance to a point, given from the segment's centre, from its nearest point."""
    along = min(max((x * target[4] + y * target[5]) / max(target[4] ** 2 + target[5] ** 2, 1e-300), -1.0), 1.0)
    x, y = x - along * target[4], y - along * target[5]
    distance = math.sqrt(x * x + y * y)
    return (x / distance, y / distance, distance) if distance > 1e-12 else (0.0, 0.0, 0.0)


@routine
def _pull(state: Floats, scratch: Floats, n: int, rows: int, target: Floats) -> None:
    for i in range(n):
        active = min(scratch[AGE, i] + scratch[SPAN, i] - state[rows + START, i], scratch[SPAN, i])
        state[rows + REACHED, i] = 0.0
        if active > 0:
            # It is pulled from where its own motion takes it, by the step's end or by the time that it gets there.
            speed, ahead = state[rows + SPEED, i] * scratch[CURVE, i], 0.0
            x = y = distance = 0.0
            for _ in range(3):
                across, up = (
                    state[X, i] + scratch[PACE, i] * state[VX, i] * ahead,
                    state[Y, i] + scratch[PACE, i] * state[VY, i] * ahead,
                )
                x, y, distance = _from_segment(across - target[2], up - target[3], target)
                ahead = scratch[SPAN, i] - (max(active - distance / speed, 0.0) if speed > 0 else 0.0)
            left = distance - speed * active
            state[rows + REACHED, i] = left <= target[6]
            turn = math.radians(state[rows + ORBIT, i]) * active * (left > 0)
            cos, sin = math.cos(turn) * left, math.sin(turn) * left
            scratch[UX, i] += (x * cos - y * sin - x * distance) / scratch[SPAN, i]
            scratch[UY, i] += (x * sin + y * cos - y * distance) / scratch[SPAN, i]


@routine
def _arrive(state: Floats, scratch: Floats, n: int, rows: int, target: Floats, number: int) -> None:
    radius = target[6]
    for i in range(n):
        if scratch[SPAN, i] <= 0 or state[ARRIVED, i] or state[END, i] < scratch[AGE, i] + scratch[SPAN, i]:
            continue
        end_x, end_y = state[X, i] - target[2], state[Y, i] - target[3]
        state[FADE, i] = min(state[FADE, i], max(_from_segment(end_x, end_y, target)[2] - radius, 0.0) / NOISE_FADE)
        share = max((state[rows + START, i] - scratch[AGE, i]) / scratch[SPAN, i], 0.0)
        start_x, start_y = scratch[FROM_X, i] - target[0], scratch[FROM_Y, i] - target[1]
        move_x, move_y = end_x - start_x, end_y - start_y
        # The target lies behind the tangent at its nearest point, so advancing to that line cannot skip it.
        for _ in range(16):
            if share >= 1.0 + 1e-9:
                break
            x, y = start_x + move_x * share, start_y + move_y * share
            out_x, out_y, distance = _from_segment(x, y, target)
            closing = -(move_x * out_x + move_y * out_y)
            # No chord meets a point exactly, so one whose pull has covered the distance is taken to its edge.
            covered = state[rows + REACHED, i] and 0 < distance - radius <= closing * (1 - share) and radius < closing
            if covered or distance <= radius + 1e-7:
                gap = max(distance - radius, 0.0)
                share = min(share + (gap / closing if covered else 0.0), 1.0)
                state[X, i] = x - out_x * gap + target[0] + (target[2] - target[0]) * share
                state[Y, i] = y - out_y * gap + target[1] + (target[3] - target[1]) * share
                state[ARRIVED, i], state[END, i], state[FADE, i] = (
                    number,
                    scratch[AGE, i] + scratch[SPAN, i] * share,
                    0.0,
                )
                break
            share += (distance - radius) / closing if closing > 0 else 2.0
