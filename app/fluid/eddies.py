"""What strengthens small eddies and what wears them down: vorticity confinement and viscosity."""

import math

from app.fluid.grid import CLOSED, Plane, fill_ghosts, start_of
from app.kernels.jit import no_alloc
from app.kernels.lanes import COUNT, load, magnitude, sqrt, store

_SAFE = 0.2
"""The most diffusion, in cells², that one explicit pass takes without ringing."""
MOST_PASSES = 256


@no_alloc
def confine(
    velocity: Plane, curl: Plane, kick: Plane, columns: int, rows: int, edges: int, strength: float, fastest: float
) -> None:
    """Add strength × N × ω to the kick, where N points to where |ω| is greater. ω levels off at `fastest`."""
    pitch, size = velocity.strides[1], velocity.strides[0]
    for j in range(1, rows + 1):
        for place in range(j * pitch + 4, j * pitch + 4 * (columns + 1), 4 * COUNT):
            u, v = start_of(velocity) + place, start_of(velocity) + size + place
            across = (load(v + 4) + load(v + pitch + 4)) - (load(v - 4) + load(v + pitch - 4))
            up = (load(u + pitch) + load(u + pitch + 4)) - (load(u - pitch) + load(u - pitch + 4))
            store(start_of(curl) + place, (across - up) * 0.25)
    fill_ghosts(curl, columns, rows, 0, 0, max(edges, CLOSED))
    for j in range(1, rows + 1):
        for place in range(j * pitch + 4, j * pitch + 4 * (columns + 1), 4 * COUNT):
            at, out = start_of(curl) + place, start_of(kick) + place
            own, x = load(at), magnitude(load(at + 4)) - magnitude(load(at - 4))
            y = magnitude(load(at + pitch)) - magnitude(load(at - pitch))
            # Where |ω| is nearly level its slope is only rounding, and must not pick a direction.
            slope = sqrt(x * x + y * y) + magnitude(own) * 0.05 + 1e-9
            push = own * strength / ((magnitude(own) / fastest + 1) * slope)
            store(out, load(out) + y * push)
            store(out + size, load(out + size) - x * push)


@no_alloc
def diffuse(
    plane: Plane, spare: Plane, columns: int, rows: int, edges: int, more_x: int, more_y: int, amount: float
) -> None:
    """Spread one part of a velocity by `amount` cells², in passes that are each stable. A closed wall lets it slip."""
    pitch, passes = plane.strides[0], 2 * math.ceil(min(amount / _SAFE, MOST_PASSES) / 2)
    share = min(amount / passes, _SAFE)
    for _ in range(passes):
        if edges == CLOSED:
            for j in range(1, rows * more_x + 1):
                plane[j, 1] = plane[j, columns + 1] = 0
            for i in range(1, columns * more_y + 1):
                plane[1, i] = plane[rows + 1, i] = 0
        fill_ghosts(plane, columns, rows, more_x, more_y, max(edges, CLOSED))
        for j in range(1, rows + more_y + 1):
            for place in range(j * pitch + 4, j * pitch + 4 * (columns + more_x + 1), 4 * COUNT):
                at = start_of(plane) + place
                around = (load(at - 4) + load(at + 4)) + (load(at - pitch) + load(at + pitch))
                store(start_of(spare) + place, load(at) + (around - load(at) * 4) * share)
        plane, spare = spare, plane
