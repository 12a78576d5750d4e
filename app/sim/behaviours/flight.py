"""Timed attractors: a particle leaves the physics and flies from where it is to where the attractor is now."""

import math
from typing import Any

import numpy as np

from app.arrays import Floats
from app.kernels.jit import inline, no_alloc
from app.kernels.routines import routine
from app.scene import affine
from app.scene.easing import ease_at, pack_ease
from app.sim.behaviour import Behaviour
from app.sim.behaviours.schedule import arrival_times
from app.sim.emission.births import TRIGGERED
from app.sim.emission.newborn import Newborn
from app.sim.rows import AGE, ARRIVED, BIRTH, DRAWN_VX, DRAWN_VY, END, FADE, FREE, INSTANT, OWN0, OWN1, X, Y
from app.sim.stepping.step import Step
from app.sim.system import System
from project_schema.forces import Attractor, Timed

# A particle's rows for each attractor.
START, DURATION, SIDE, SCHEDULED = range(4)
# A particle's rows for its flight.
OWNER, FROM_X, FROM_Y, ENTRY_VX, ENTRY_VY, ENTRY_FADE = range(6)
# The columns of a step's table of attractors.
ROWS, NUMBER, X0, Y0, X1, Y1, RADIUS, ARC, KEEP, EASE = range(10)
GRAZE = 1 / 8
"""A flight that cuts less than this share of the radius out of it may go unnoticed."""


def attractors_of(system: System) -> list[Attractor]:
    """The ARRIVED row counts in this list, from 1."""
    return [force for force in system.forces if isinstance(force, Attractor)]


def start_ages(born: Newborn, attractor: Attractor, met: Any = 0.0) -> Any:
    """The age at which an attractor starts to draw each particle. `met` is its age when the animation starts."""
    scene, clock, delay = born.system.scene, born.system.clock, born.number("delay", attractor.id)
    if attractor.delay_mode == "shared":
        due = scene.seen_by(attractor.id).time_in(scene, np.asarray(delay))
        return np.maximum(clock.own(due) - born[BIRTH], met)
    if (appears := scene.start(attractor.id)) > 0:
        met = np.maximum(clock.own(appears) - born[BIRTH], met)
    return met + delay


class Flight(Behaviour):
    def __init__(self, system: System) -> None:
        super().__init__(system)
        self.attractors = [
            (attractor, attractor.approach, number, system.reserve(4, ("timed", attractor.id)))
            for number, attractor in enumerate(attractors_of(system), 1)
            if isinstance(attractor.approach, Timed)
        ]
        self._name = "flight", *(attractor.id for attractor, *_ in self.attractors)
        self.rows = system.reserve(6, self._name)
        self._fixed: Floats | None = None
        self._changes = any(system.scene.moves(a.id) or a.id in system.scene.tracks for a, *_ in self.attractors)
        system.can_die = True

    def spawn(self, born: Newborn) -> None:
        for attractor, approach, _, rows in self.attractors:
            born[rows + START], born[rows + DURATION] = (
                start_ages(born, attractor),
                born.number("approach.duration", attractor.id),
            )
            drawn = np.where(born.random(f"{attractor.id}.approach.side") < 0.5, 1.0, -1.0)
            born[rows + SIDE] = {"left": 1.0, "right": -1.0, "random": drawn}[approach.side]
            if approach.schedule:
                self._schedule(born, attractor, rows)
        self._land(born)

    def adopt(self, particles: Newborn, ages: Floats) -> None:
        if self._name not in self.system.inherits:
            for attractor, _, _, rows in self.attractors:
                own = particles[rows + SCHEDULED] > 0 if ("timed", attractor.id) not in self.system.inherits else True
                starts = np.where(own, particles[rows + START], start_ages(particles, attractor, ages))
                particles[rows + START] = np.maximum(starts, ages)
            self._land(particles)

    def _land(self, born: Newborn) -> None:
        """Each leaves the physics at the earliest start, and lives until it lands."""
        born[FREE] = np.min([born[rows + START] for *_, rows in self.attractors], axis=0)
        landing, protected = np.zeros(len(born)), np.zeros(len(born), bool)
        for attractor, _, _, rows in self.attractors:
            claims = born[rows + START] <= born[FREE] + INSTANT
            landing = np.maximum(landing, claims * (born[FREE] + born[rows + DURATION]))
            protected |= claims & attractor.must_arrive
        born[END] = np.where(protected, landing, np.minimum(born[END], landing))

    def _schedule(self, born: Newborn, attractor: Attractor, rows: int) -> None:
        arrival = arrival_times(self.system, attractor, born.births.key)
        listed = ~np.isnan(arrival) & (born.births.table[TRIGGERED] == 0)
        age = np.maximum(self.system.clock.own(np.where(listed, arrival, 0.0)) - born[BIRTH], 0)
        duration = np.minimum(born[rows + DURATION], age)
        born[rows + START] = np.where(listed, age - duration, born[rows + START])
        born[rows + DURATION], born[rows + SCHEDULED] = np.where(listed, duration, born[rows + DURATION]), listed

    def _table(self, step: Step) -> Floats:
        table = []
        for attractor, _, number, rows in self.attractors:
            now, (first, last) = self.system.scene.node_at(attractor.id, step.last_moment), step.poses(attractor.id)
            arc = now.approach.arc if now.approach.path == "curve" else 0.0
            shape = now.radius * affine.mean_scale(last), arc, now.approach.keep_velocity
            table.append((rows, number, *first[:, 2], *last[:, 2], *shape, *pack_ease(now.approach.ease)))
        return np.array(table, dtype=np.float64)

    def settle(self, step: Step) -> None:
        if self._fixed is None or self._changes:
            self._fixed = self._table(step)
        step.run(_fly, self.rows, self._fixed, step.now)


@inline
def _claim(state: Floats, i: int, rows: int, table: Floats) -> None:
    """Of the attractors that start earliest, the nearest takes it."""
    nearest = math.inf
    for j in range(len(table)):
        distance = math.hypot(table[j, X1] - state[X, i], table[j, Y1] - state[Y, i])
        if state[int(table[j, ROWS]) + START, i] <= state[FREE, i] + INSTANT and distance < nearest:
            nearest, state[rows + OWNER, i] = distance, j + 1
    state[rows + FROM_X, i], state[rows + FROM_Y, i], state[rows + ENTRY_FADE, i] = (
        state[X, i],
        state[Y, i],
        state[FADE, i],
    )
    state[rows + ENTRY_VX, i], state[rows + ENTRY_VY, i] = state[DRAWN_VX, i], state[DRAWN_VY, i]


@no_alloc
def _point(
    state: Floats, i: int, rows: int, table: Floats, j: int, u: float, own0: float, own1: float
) -> tuple[float, float, float]:
    """Where it is at a share of its flight, and how far that is outside the radius."""
    own = int(table[j, ROWS])
    flown = u * state[own + DURATION, i]
    through = min(max((state[BIRTH, i] + state[FREE, i] + flown - own0) / max(own1 - own0, 1e-300), -1.0), 2.0)
    goal_x = table[j, X0] + (table[j, X1] - table[j, X0]) * through
    goal_y = table[j, Y0] + (table[j, Y1] - table[j, Y0]) * through
    from_x, from_y, bow = state[rows + FROM_X, i], state[rows + FROM_Y, i], 2 * table[j, ARC] * state[own + SIDE, i]
    e = ease_at(table[j, EASE], table[j, EASE + 1], table[j, EASE + 2], table[j, EASE + 3], table[j, EASE + 4], u)
    to_x, to_y = goal_x, goal_y
    if state[own + SCHEDULED, i]:
        # Its path ends on the radius, where it would have entered, so the crossing is what the schedule times.
        side_x, side_y = (
            (from_x - goal_x) / 2 + bow * (from_y - goal_y),
            (from_y - goal_y) / 2 - bow * (from_x - goal_x),
        )
        length = math.hypot(side_x, side_y)
        side_x, side_y = (side_x / length, side_y / length) if length > 1e-9 else (0.0, 1.0)
        to_x, to_y, e = goal_x + side_x * table[j, RADIUS], goal_y + side_y * table[j, RADIUS], min(e, 1.0)
    out = 2 * e * (1 - e) * bow
    x = from_x + (to_x - from_x) * e - (to_y - from_y) * out
    y = from_y + (to_y - from_y) * e + (to_x - from_x) * out
    if table[j, KEEP]:
        # It starts as the particle would have gone on, and turns into the flight.
        x += (1 - u) ** 2 * (from_x + state[rows + ENTRY_VX, i] * flown - x)
        y += (1 - u) ** 2 * (from_y + state[rows + ENTRY_VY, i] * flown - y)
    return x, y, math.sqrt((x - goal_x) ** 2 + (y - goal_y) ** 2) - table[j, RADIUS]


@no_alloc
def _crossing(
    state: Floats, i: int, rows: int, table: Floats, j: int, low: float, high: float, own0: float, own1: float
) -> float:
    """The first share of the flight, from `low` to `high`, at which it is within the radius; else infinity."""
    x, y, gap = _point(state, i, rows, table, j, low, own0, own1)
    if gap <= 0:
        return low
    stride, stride_most = (high - low) / 2, (high - low) / 2
    for _ in range(512):
        if low >= high:
            return math.inf
        ahead = min(low + stride, high)
        next_x, next_y, next_gap = _point(state, i, rows, table, j, ahead, own0, own1)
        travel = math.sqrt((next_x - x) ** 2 + (next_y - y) ** 2) + abs(next_gap - gap)
        if next_gap <= 0 and (travel < 1e-7 or stride < 1e-14):
            return ahead
        # A stride is safe if it is too short to have reached the radius and come out again.
        if next_gap <= 0 or (travel > gap + next_gap and travel > table[j, RADIUS] * GRAZE):
            stride /= 2
        else:
            low, x, y, gap, stride = ahead, next_x, next_y, next_gap, min(stride * 1.5, stride_most)
    return math.inf


@routine
def _fly(state: Floats, scratch: Floats, n: int, rows: int, table: Floats, now: Floats) -> None:
    own0, own1 = now[OWN0], now[OWN1]
    for i in range(n):
        age = min(own1 - state[BIRTH, i], state[END, i])
        if (
            age < state[FREE, i] - INSTANT
            or state[ARRIVED, i]
            or scratch[AGE, i] > state[END, i] + INSTANT
            or state[END, i] < 0
        ):
            continue
        if not state[rows + OWNER, i]:
            _claim(state, i, rows, table)
        j = int(state[rows + OWNER, i]) - 1
        own = int(table[j, ROWS])
        duration = state[own + DURATION, i]
        ended = age >= state[FREE, i] + duration - INSTANT
        first = min(max(scratch[AGE, i] - state[FREE, i], 0.0) / max(duration, 1e-300), 1.0)
        u, arrived = 1.0 if ended else max(age - state[FREE, i], 0.0) / duration, ended
        if table[j, RADIUS] > 0 and not state[own + SCHEDULED, i]:
            crossing = _crossing(state, i, rows, table, j, first, u, own0, own1)
            u, arrived = min(u, crossing), ended or crossing <= u
        x, y, gap = _point(state, i, rows, table, j, u, own0, own1)
        nudge = 1e-6 if u < 1e-6 else -1e-6
        near_x, near_y, _ = _point(state, i, rows, table, j, u + nudge, own0, own1)
        if duration > INSTANT:
            state[DRAWN_VX, i], state[DRAWN_VY, i] = (
                (near_x - x) / (nudge * duration),
                (near_y - y) / (nudge * duration),
            )
        whole_gap = (
            math.hypot(state[rows + FROM_X, i] - table[j, X1], state[rows + FROM_Y, i] - table[j, Y1])
            - table[j, RADIUS]
        )
        left = 1.0 - u if state[own + SCHEDULED, i] else min(1.0 - u, max(gap, 0.0) / max(whole_gap, 1e-9))
        state[X, i], state[Y, i], state[FADE, i] = x, y, state[rows + ENTRY_FADE, i] * left * left * (3 - 2 * left)
        if arrived:
            state[ARRIVED, i], state[END, i], state[FADE, i] = table[j, NUMBER], state[FREE, i] + u * duration, 0.0
