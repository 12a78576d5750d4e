"""Carries planes along a velocity, by back-and-forth error compensation (BFECC) with a limiter.

A plane is carried a step forwards and back again. Half of what that changed is taken off before it is carried for
good, which makes the step second order. The result is held between the four numbers that it came from, so no step can
make a new peak, however long it is.
"""

from app.fluid.grid import OPEN, WRAP, Grid, Plane, fill_ghosts, start_of
from app.kernels.jit import inline, no_alloc
from app.kernels.lanes import COUNT, Lanes, floor, least, load, magnitude, most, spread, store, total, where, whole
from app.kernels.pairs import counting, gather_pairs

BACK_X, BACK_Y, AHEAD_X, AHEAD_Y, INSIDE, THERE, CORRECTED, LOW, HIGH = range(9)
SWEEP = 12
_TINY = 1e-7
"""Less than this becomes 0, since processors are slow on the very smallest floats."""


class Advection:
    """Carries planes that are `detail` times finer than the velocity's cells, or staggered like one of its parts."""

    def __init__(self, grid: Grid, detail: int = 1, stagger: tuple[int, int] = (0, 0)) -> None:
        self._grid, self._detail, self._stagger = grid.finer(detail), detail, stagger
        self._work = self._grid.planes(HIGH + 1)

    def trace(self, velocity: Plane, steps: float = 1.0) -> None:
        """Find where each sample comes from and goes to."""
        _trace(velocity, self._work, *self._grid, *self._stagger, self._detail, steps)

    @property
    def staying(self) -> Plane:
        """The share of each cell that the traced step leaves inside the box."""
        return self._grid.cells(self._work[INSIDE])

    def carry(self, plane: Plane, out: Plane) -> None:
        """The plane's ghost cells must be filled. Those of `out` are."""
        _carry(plane, out, self._work, *self._grid, *self._stagger)

    def shift(self, plane: Plane, out: Plane) -> None:
        """`carry` to the first order only, for a part of a step."""
        _shift(plane, out, self._work, *self._grid, *self._stagger)

    def sweep(self, plane: Plane, out: Plane, rows: slice, columns: slice) -> None:
        """Over a window of cells, the most that each passed through in the traced step, up to `SWEEP` cells back."""
        _sweep(plane, out, self._work, *self._grid[:2], rows.start, rows.stop, columns.start, columns.stop)


@inline
def _held(place: Lanes, count: int, more: int, edges: int) -> Lanes:
    """An index along one axis, brought within the plane."""
    if edges == WRAP:
        return least(most(place - floor((place - 1) / count) * count, 1), count + 1)
    ghosts = 1 if edges == OPEN else 0
    return least(most(place, 1 - ghosts), count + more + ghosts)


@inline
def _around(start: int, stride: int, x: Lanes, y: Lanes) -> tuple[Lanes, Lanes, Lanes]:
    """The bilinear sample, and the least and the most of the four numbers that it is made of."""
    left, low = floor(x), floor(y)
    index, across = whole(low) * stride + whole(left), x - left
    a, b = gather_pairs(start, index)
    c, d = gather_pairs(start + 4 * stride, index)
    below, above = a + (b - a) * across, c + (d - c) * across
    return below + (above - below) * (y - low), least(least(a, b), least(c, d)), most(most(a, b), most(c, d))


@inline
def _velocity_at(velocity: Plane, x: Lanes, y: Lanes, columns: int, rows: int, edges: int) -> tuple[Lanes, Lanes]:
    """x and y are in cells from the box's corner."""
    start, stride, held = start_of(velocity), velocity.shape[2], max(edges, 1)
    u = _around(start, stride, _held(x + 1, columns, 1, held), _held(y + 0.5, rows, 0, held))[0]
    v = _around(start + velocity.strides[0], stride, _held(x + 0.5, columns, 0, held), _held(y + 1, rows, 1, held))[0]
    return u, v


@no_alloc
def _trace(
    velocity: Plane, work: Plane, columns: int, rows: int, edges: int, more_x: int, more_y: int, detail: int,
    steps: float,
) -> None:  # fmt: skip
    """By the midpoint rule. The bend that it finds behind a sample serves for the way ahead too."""
    size, across, up, reach = work.strides[0], columns // detail, rows // detail, detail * steps
    for j in range(1, rows + more_y + 1):
        for i in range(1, columns + more_x + 1, COUNT):
            at, own_x, own_y = start_of(work) + j * work.strides[1] + 4 * i, counting() + i, spread(j)
            x, y = (own_x - 0.5 * (1 + more_x)) / detail, (own_y - 0.5 * (1 + more_y)) / detail
            u, v = _velocity_at(velocity, x, y, across, up, edges)
            mid_u, mid_v = _velocity_at(velocity, x - u * (steps / 2), y - v * (steps / 2), across, up, edges)
            store(at + BACK_X * size, _held(own_x - mid_u * reach, columns, more_x, edges))
            store(at + BACK_Y * size, _held(own_y - mid_v * reach, rows, more_y, edges))
            x = _held(own_x + (u + u - mid_u) * reach, columns, more_x, edges)
            y = _held(own_y + (v + v - mid_v) * reach, rows, more_y, edges)
            store(at + AHEAD_X * size, x)
            store(at + AHEAD_Y * size, y)
            inside = least(least(x, columns + more_x + 1 - x), 1) * least(least(y, rows + more_y + 1 - y), 1)
            store(at + INSIDE * size, inside if edges == OPEN else spread(1))


@no_alloc
def _shift(
    plane: Plane, out: Plane, work: Plane, columns: int, rows: int, edges: int, more_x: int, more_y: int
) -> None:
    size, stride = work.strides[0], work.shape[2]
    for j in range(1, rows + more_y + 1):
        for place in range(4 * (j * stride + 1), 4 * (j * stride + columns + more_x + 1), 4 * COUNT):
            at = start_of(work) + place
            value, low, high = _around(start_of(plane), stride, load(at + BACK_X * size), load(at + BACK_Y * size))
            store(start_of(out) + place, value)
            store(at + LOW * size, low)
            store(at + HIGH * size, high)
    fill_ghosts(out, columns, rows, more_x, more_y, edges)


@no_alloc
def _carry(
    plane: Plane, out: Plane, work: Plane, columns: int, rows: int, edges: int, more_x: int, more_y: int
) -> None:
    size, stride, start = work.strides[0], work.shape[2], start_of(work)
    _shift(plane, work[THERE], work, columns, rows, edges, more_x, more_y)
    for j in range(1, rows + more_y + 1):
        for place in range(4 * (j * stride + 1), 4 * (j * stride + columns + more_x + 1), 4 * COUNT):
            at, own = start + place, load(start_of(plane) + place)
            back = _around(start + THERE * size, stride, load(at + AHEAD_X * size), load(at + AHEAD_Y * size))[0]
            # What has left the box cannot come back, which is no error.
            store(at + CORRECTED * size, own + (own - back) * 0.5 * floor(load(at + INSIDE * size)))
    fill_ghosts(work[CORRECTED], columns, rows, more_x, more_y, edges)
    for j in range(1, rows + more_y + 1):
        for place in range(4 * (j * stride + 1), 4 * (j * stride + columns + more_x + 1), 4 * COUNT):
            at = start + place
            value = _around(start + CORRECTED * size, stride, load(at + BACK_X * size), load(at + BACK_Y * size))[0]
            value = least(most(value, load(at + LOW * size)), load(at + HIGH * size))
            store(start_of(out) + place, where(magnitude(value) < _TINY, spread(0), value))
    fill_ghosts(out, columns, rows, more_x, more_y, edges)


@inline
def _way(back: Lanes, own: Lanes, count: int) -> Lanes:
    """None for a sample that came round from the far side."""
    return where(magnitude(back - own) < count / 2, least(most(back - own, -SWEEP), SWEEP), spread(0))


@no_alloc
def _sweep(
    plane: Plane, out: Plane, work: Plane, columns: int, rows: int, bottom: int, top: int, left: int, right: int
) -> None:
    size, stride = work.strides[0], work.shape[2]
    for j in range(bottom + 1, top + 1):
        for i in range(left // COUNT * COUNT + 1, right + 1, COUNT):
            place, x, y = 4 * (j * stride + i), least(counting() + i, columns), spread(j)
            across = _way(load(start_of(work) + place + BACK_X * size), x, columns)
            up = _way(load(start_of(work) + place + BACK_Y * size), y, rows)
            length, found = most(most(magnitude(across), magnitude(up)), 1), load(start_of(plane) + place)
            for sample in range(1, SWEEP):
                on_the_way = spread(sample) < length
                if not total(where(on_the_way, spread(1), spread(0))):
                    break
                share = where(on_the_way, spread(sample) / length, spread(0))
                found = most(found, _around(start_of(plane), stride, x + across * share, y + up * share)[0])
            store(start_of(out) + place, found)
