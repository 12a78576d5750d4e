"""The solver against flows whose answers are known."""

import numpy as np
import pytest

from app.fluid.advection import Advection
from app.fluid.grid import CLOSED, OPEN, WRAP, Grid, fill_ghosts
from app.fluid.pressure import TOLERANCE, Projection
from app.fluid.solver import DENSITY, FASTEST, HEAT, Feed, Forcing, Solids, Solver


def divergence(grid, velocity):
    u, v = grid.faces(velocity.astype(float))
    return np.diff(u, axis=1) + np.diff(v, axis=0)


def from_stream(grid, stream):
    """The velocity of a stream function, which has no divergence on the grid."""
    values = stream(*np.meshgrid(np.arange(grid.columns + 1.0), np.arange(grid.rows + 1.0)))
    velocity = grid.planes(2)
    u, v = grid.faces(velocity)
    u[:], v[:] = np.diff(values, axis=0), -np.diff(values, axis=1)
    return velocity


def disc(grid, x, y, radius):
    across, up = np.meshgrid(np.arange(grid.columns) + 0.5, np.arange(grid.rows) + 0.5)
    return (radius - np.hypot(across - x, up - y) + 0.5).clip(0, 1).astype(np.float32)


def feed(solver, cover, **amounts):
    return Feed(rows=slice(0, solver.grid.rows), columns=slice(0, solver.grid.columns), cover=cover, **amounts)


def played(solver, state, steps, **forcing):
    for _ in range(steps):
        state = solver.step(state, Forcing(**forcing))
    return state


@pytest.mark.parametrize("edges", [OPEN, CLOSED, WRAP])
@pytest.mark.parametrize("size", [(64, 64), (256, 256), (97, 33), (4, 127), (15, 16)])
def test_projection_leaves_no_divergence_in_a_few_iterations_at_any_size(size, edges):
    grid = Grid(*size, edges)
    velocity = grid.planes(2)
    for face in grid.faces(velocity):
        face[:] = np.random.default_rng(1).normal(size=face.shape).cumsum(axis=0).cumsum(axis=1) / 50
    u, v = grid.faces(velocity)
    if edges != OPEN:
        u[:, 0] = u[:, -1] = v[0] = v[-1] = 0
    before = np.linalg.norm(divergence(grid, velocity))
    assert Projection(grid).project(velocity) <= 9
    assert np.linalg.norm(divergence(grid, velocity)) <= 1.2 * TOLERANCE * before


def test_projection_takes_away_a_gradient_and_keeps_a_curl():
    grid, wave = Grid(48, 48, WRAP), 2 * np.pi / 48
    curl = from_stream(grid, lambda x, y: 5 * np.sin(wave * x) * np.cos(2 * wave * y))
    velocity = curl.copy()
    grid.faces(velocity)[0][:] += np.sin(wave * np.arange(49))
    Projection(grid).project(velocity, tolerance=1e-5)
    assert np.abs(velocity - curl).max() < 1e-4


@pytest.mark.parametrize(("edges", "waves"), [(WRAP, 1), (CLOSED, 0.5)])
def test_a_taylor_green_vortex_decays_at_its_known_rate(edges, waves):
    solver, wave, viscosity, steps = Solver(Grid(64, 64, edges)), 2 * np.pi * waves / 64, 0.5, 100
    start = solver.empty()._replace(
        velocity=from_stream(solver.grid, lambda x, y: np.sin(wave * x) * np.sin(wave * y) * 0.1 / wave)
    )
    solver.seal(start)
    before, after = (
        solver.grid.centred(s.velocity) for s in (start, played(solver, start, steps, viscosity=viscosity))
    )
    assert np.abs(after - before * np.exp(-2 * viscosity * wave**2 * steps)).max() < 0.01 * 0.1


def carried_round(cells, shape, method):
    grid, steps = Grid(cells, cells, OPEN), 2 * cells
    velocity = from_stream(grid, lambda x, y: -np.pi / steps * ((x - cells / 2) ** 2 + (y - cells / 2) ** 2))
    plane, other = grid.planes(2)
    start = grid.cells(plane)[:] = shape(*np.meshgrid(*[(np.arange(cells) + 0.5) / cells] * 2))
    advection = Advection(grid)
    advection.trace(velocity)
    for _ in range(steps):
        getattr(advection, method)(plane, other)
        plane, other = other, plane
    return start, grid.cells(plane)


def test_a_slotted_disc_carried_once_round_keeps_its_shape_and_makes_no_new_peak():
    def slotted(x, y):
        return (np.hypot(x - 0.5, y - 0.75) < 0.15) & ~((abs(x - 0.5) < 0.03) & (y < 0.85))

    (start, end), (_, blurred) = (carried_round(128, slotted, method) for method in ("carry", "shift"))
    assert 0 <= end.min() <= end.max() <= 1
    assert ((end > 0.5) != start).sum() < 0.1 * start.sum() < ((blurred > 0.5) != start).sum() / 4


def test_advection_is_of_the_second_order():
    def hill(x, y):
        return np.exp(-((x - 0.5) ** 2 + (y - 0.7) ** 2) / 0.008)

    coarse, fine = (np.abs(np.subtract(*carried_round(cells, hill, "carry"))).mean() for cells in (48, 96))
    assert coarse / fine > 3.5


@pytest.mark.parametrize(("edges", "steps"), [(CLOSED, 200), (WRAP, 200), (OPEN, 20)])
def test_mass_stays_while_it_is_in_the_box(edges, steps):
    solver = Solver(Grid(48, 48, edges), 2)
    start = solver.empty()
    solver.fine.cells(start.matter)[:] = disc(solver.fine, 40, 24, 12)
    end = played(solver, start, steps, lift=(0, 0.06), swirl=0.05)
    before, after = (solver.fine.cells(state.matter[DENSITY]) for state in (start, end))
    assert after.sum() == pytest.approx(before.sum(), rel=1e-4) and np.abs(after - before).sum() > before.sum() / 3


def test_mass_leaves_by_an_open_edge():
    solver = Solver(Grid(32, 32, OPEN))
    start = solver.empty()
    solver.fine.cells(start.matter)[:] = disc(solver.fine, 16, 20, 5)
    end = played(solver, start, 150, lift=(0, 0.1))
    assert solver.fine.cells(end.matter[DENSITY]).sum() < 0.1 * start.matter[DENSITY].sum()


@pytest.mark.parametrize("edges", [OPEN, CLOSED, WRAP])
def test_a_plume_from_the_middle_is_its_own_mirror_image(edges):
    solver = Solver(Grid(64, 64, edges), 2)
    feeds = [feed(solver, disc(solver.fine, 64, 20, 10), density=1, heat=1)]
    end = played(solver, solver.empty(), 50, feeds=feeds, lift=(0, 0.05), swirl=0.03)
    density = solver.fine.cells(end.matter[DENSITY])
    assert density[50:].max() > 0.5 and np.abs(density - density[:, ::-1]).max() < 0.01


def test_a_wall_one_cell_thick_holds_back_a_plume():
    solver = Solver(Grid(48, 48, CLOSED))
    wall = np.zeros((48, 48), np.float32)
    wall[24] = 1
    forcing = {"feeds": [feed(solver, disc(solver.fine, 20, 8, 4), density=1, heat=1)], "lift": (0, 0.05)}
    free = played(solver, solver.empty(), 120, **forcing)
    held = played(solver, solver.empty(), 120, **forcing, solids=Solids(wall, np.zeros((2, 48, 48), np.float32)))
    assert solver.fine.cells(free.matter[DENSITY])[25:].sum() > 50
    assert solver.fine.cells(held.matter[DENSITY])[25:].sum() < 0.01


def test_a_source_that_expands_drives_out_as_much_as_it_grows():
    solver, cover = Solver(Grid(40, 40, OPEN)), disc(Grid(40, 40, OPEN), 20, 20, 5)
    end = played(solver, solver.empty(), 1, feeds=[feed(solver, cover, growth=0.1)])
    assert np.abs(divergence(solver.grid, end.velocity) - 0.1 * cover).max() < 1e-3


def test_confinement_keeps_eddies_alive():
    def spin(swirl):
        solver = Solver(Grid(48, 48, CLOSED))
        start = solver.empty()
        solver.fine.cells(start.matter[HEAT])[:] = disc(solver.fine, 20, 12, 5)
        u, v = solver.grid.centred(played(solver, start, 80, lift=(0, 0.05), swirl=swirl).velocity)
        return ((np.gradient(v, axis=1) - np.gradient(u, axis=0)) ** 2).sum()

    assert spin(0.1) > 1.5 * spin(0.0)


@pytest.mark.parametrize("edges", [OPEN, CLOSED, WRAP])
@pytest.mark.parametrize("viscosity", [0.0, 1e9])
def test_it_is_stable_at_absurd_settings(edges, viscosity):
    solver = Solver(Grid(33, 20, edges), 3, ink=True)
    noise = np.random.default_rng(2).normal(size=(2, 20, 33)).astype(np.float32) * 1e6
    feeds = [feed(solver, disc(solver.fine, 40, 20, 9), density=100, heat=100, growth=1e4, motion=noise)]
    solids = Solids(disc(solver.grid, 20, 10, 6) - disc(solver.grid, 20, 10, 3), noise)
    end = played(
        solver, solver.empty(), 60, feeds=feeds, lift=(1e6, 1e6), swirl=1e3, viscosity=viscosity, solids=solids
    )
    assert np.abs(solver.grid.centred(end.velocity)).max() < 100 * FASTEST * 33
    assert 0 <= solver.fine.cells(end.matter).min() <= solver.fine.cells(end.matter).max() <= 100.01


def test_ghost_cells_of_a_wrapping_plane_hold_its_far_side():
    grid = Grid(5, 4, WRAP)
    plane = grid.planes(1)[0]
    cells = grid.cells(plane)[:] = np.arange(20).reshape(4, 5)
    fill_ghosts(plane, 5, 4, 0, 0, WRAP)
    assert np.array_equal(plane[:6, :7], np.pad(cells, 1, "wrap"))
