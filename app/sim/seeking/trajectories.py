"""The paths that a few particles take, for the stage to draw."""

import numpy as np

from app.arrays import Floats
from app.sim.behaviour import Look
from app.sim.rows import BIRTH, END, INSTANT, KEY, SEAMS
from app.sim.seeking.run import Check, Run

MOST = 32
REACH = 4.0
"""The most seconds that are followed, before and after."""
SAMPLES_PER_SECOND = 30


def trajectories(run: Run, iteration: int, step: int, check: Check) -> list[Floats]:
    """Those with the lowest keys are chosen, so that a path stays on show for as long as its particle lives."""
    system, steps = run.system, run.system.scene.steps
    player = run.seek(iteration, step, check)
    ages = float(system.clock.own(player.time)) - player.state[BIRTH]
    alive = np.flatnonzero((ages >= -INSTANT) & (ages < player.state[END]))
    # With none alive, show those that are about to be born.
    chosen = alive if len(alive) else np.arange(player.n, len(ages))
    chosen = chosen[np.argsort(player.state[KEY, chosen], kind="stable")[:MOST]]
    if not len(chosen):
        return []
    wanted = player.state[KEY, chosen] + 1j * (iteration - player.state[SEAMS, chosen])
    speed = max(system.scene.node_at(system.id, player.time).play_speed, 1e-3)
    spans = (ages[chosen].max(), (player.state[END, chosen] - ages[chosen]).max())
    before, after = (int(min(max(span, 0) / speed, REACH) / steps.seconds) + 2 for span in spans)
    now, stride = iteration * steps.per_period + step, max(round(1 / (SAMPLES_PER_SECOND * steps.seconds)), 1)
    first = max(now - before, run.steps_of(run.first).start)

    states, marks = [], []
    for index in range(first - first % stride + stride * (first % stride > 0), now + after + stride, stride):
        at_iteration, at_step = divmod(index, steps.per_period) if steps.per_period else (0, index)
        player = run.seek(at_iteration, at_step, check)
        state = player.state
        # Those that the block has yet to give birth to wait at their birthplaces, which is where each path begins.
        followed = state[:, np.flatnonzero(np.isin(state[KEY], wanted.real))]
        age = np.clip(float(system.clock.own(player.time)) - followed[BIRTH], 0, followed[END])
        states.append(followed)
        marks.append(np.stack([age, np.full_like(age, player.time), at_iteration - followed[SEAMS]]))
    age, times, birth_iteration = np.concatenate(marks, axis=1)
    look = Look(system, np.concatenate(states, axis=1), slice(None), times, np.maximum(age, 0), steps.time(step))
    for shift in system.shifts:
        shift(look)
    points, owner = np.stack([look.x, look.y], axis=1), look[KEY] + 1j * birth_iteration
    return [path for particle in wanted if len(path := points[(owner == particle) & (age >= 0)]) > 1]
