"""A fluid's velocity at places other than its cells."""

import numpy as np

from app.arrays import Floats
from app.fluid.box import Box, bilinear
from app.fluid.played import Played

_MOST_STEPS = 16
_ON_THE_WAY = (0.0, 0.25, 0.5, 0.75, 1.0)


def sampled(box: Box, velocity: Floats, x: Floats, y: Floats) -> Floats:
    """At places in the node's space, with x and y in the first axis. Outside the box it is that of the edge."""
    return bilinear(velocity, (x + box.width / 2) / box.cell[0] - 0.5, (y + box.height / 2) / box.cell[1] - 0.5)


def picture_motion(fluid: Played, points: Floats, time: float, seconds: float) -> Floats:
    """How far its picture moves in a frame, at points of the node's space, which have x and y in their first axis.

    A player warps a frame both forwards and backwards by its vectors, so they are the way from half a frame before
    to half a frame after. They are still at a source and on the way into it, since the fluid there is made anew.
    """
    before, after = (_carried(fluid, points, time, side * seconds / 2) for side in (-1, 1))
    cover = fluid.cover(time)
    held = np.max([sampled(fluid.box, cover, *(points + (after - points) * share)) for share in _ON_THE_WAY], axis=0)
    return np.asarray((after - before) * (1 - np.minimum(2 * held, 1)))


def _carried(fluid: Played, points: Floats, time: float, seconds: float) -> Floats:
    steps = min(max(round(abs(seconds) / fluid.step_seconds), 1), _MOST_STEPS)
    span = seconds / steps
    for step in range(steps):
        middle = time + (step + 0.5) * span
        velocity = fluid.velocity(middle if fluid.repeats else max(middle, 0.0))
        halfway = points + sampled(fluid.box, velocity, *points) * (span / 2)
        points = points + sampled(fluid.box, velocity, *halfway) * span
    return np.asarray(points)
