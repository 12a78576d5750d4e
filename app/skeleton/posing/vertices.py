"""An attachment's vertices in the world."""

from typing import Any

from app.arrays import Floats
from app.kernels.jit import no_alloc
from app.skeleton.posing.bones import along, axes_of
from app.skeleton.tables import ORIGIN, Points, Records


@no_alloc
def place_vertices(influences: Records, values: Floats, world: Points, shape: Any, deform: int, out: Points) -> None:
    for vertex in range(shape.vertices):
        out[vertex] = 0
    for index in range(shape.influences_end - shape.influences):
        influence = influences[shape.influences + index]
        point = influence.point
        if deform >= 0:
            point += complex(values[deform + 2 * index], values[deform + 2 * index + 1])
        point = world[influence.bone, ORIGIN] + along(axes_of(world, influence.bone), point)
        out[influence.vertex] += point * influence.weight
