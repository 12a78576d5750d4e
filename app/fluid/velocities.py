"""A fluid's velocity at places other than its cells."""

import numpy as np

from app.arrays import Floats
from app.fluid.box import Box, bilinear
from app.fluid.fluids import Played

_MOST_STEPS = 32


def sampled(box: Box, velocity: Floats, x: Floats, y: Floats) -> Floats:
    """At places in the node's space, with x and y in the first axis. Outside the box it is that of the edge."""
    return bilinear(velocity, (x + box.width / 2) / box.cell[0] - 0.5, (y + box.height / 2) / box.cell[1] - 0.5)


def carried(fluid: Played, points: Floats, time: float, seconds: float) -> Floats:
    """Where the fluid takes points of the node's space, which have x and y in their first axis."""
    steps = min(max(round(seconds / fluid.steps.seconds), 1), _MOST_STEPS)
    span = seconds / steps
    for step in range(steps):
        velocity = fluid.velocity(time + (step + 0.5) * span)
        halfway = points + sampled(fluid.box, velocity, *points) * (span / 2)
        points = points + sampled(fluid.box, velocity, *halfway) * span
    return np.asarray(points)
