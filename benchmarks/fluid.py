"""A step of a rising plume on one thread, beside a plain numpy stable-fluids solver at the same residual."""

import json
import tempfile
from itertools import count
from pathlib import Path

import numpy as np

import emberstage
from app.arrays import Floats
from app.effect.effect import Effect
from app.fluid.box import bilinear
from app.fluid.grid import OPEN, Grid
from app.fluid.pressure import TOLERANCE
from app.fluid.solver import HEAT, Feed, Forcing, Solver
from app.record.recorder import record
from benchmarks.timing import medians, timed
from project_schema.codec.decode import decode_project
from project_schema.exports import Export
from project_schema.fluid_presets import FLUID_PRESETS, fluid_preset
from project_schema.project import Canvas, Project, Timeline

TARGETS = {128: 1.5, 256: 6.0, 512: 24.0}
"""Milliseconds for a step, by the cells along a side."""
WARMING, ROUNDS = 30, 15
FRAMES = 16


class StableFluids:
    """Semi-Lagrangian advection on a staggered grid with open edges, and conjugate gradients for the pressure."""

    def __init__(self, source: Floats, lift: float) -> None:
        self.source, self.lift, side = source, lift, len(source)
        self.u, self.v = np.zeros((side, side + 1)), np.zeros((side + 1, side))
        self.density, self.heat = np.zeros((2, side, side))

    def step(self) -> None:
        self.density, self.heat = (
            np.maximum(self._carried(x, 0.5, 0.5), self.source) for x in (self.density, self.heat)
        )
        self.u, self.v = self._carried(self.u, 0.0, 0.5), self._carried(self.v, 0.5, 0.0)
        self.v[1:-1] += (self.heat[1:] + self.heat[:-1]) * (self.lift / 2)
        across, up = self._slopes(self._pressure(-np.diff(self.u, axis=1) - np.diff(self.v, axis=0)))
        self.u, self.v = self.u - across, self.v - up

    def _carried(self, plane: Floats, left: float, low: float) -> Floats:
        row, column = np.indices(plane.shape, float)
        u, v = bilinear(self.u, column + left, row + low - 0.5), bilinear(self.v, column + left - 0.5, row + low)
        return bilinear(plane, column - u, row - v)

    @staticmethod
    def _slopes(p: Floats) -> tuple[Floats, Floats]:
        return np.diff(p, axis=1, prepend=-p[:, :1], append=-p[:, -1:]), np.diff(
            p, axis=0, prepend=-p[:1], append=-p[-1:]
        )

    def _pressure(self, residual: Floats) -> Floats:
        pressure, direction, size = np.zeros_like(residual), residual, float((residual**2).sum())
        enough = size * TOLERANCE**2
        while size > enough:
            across, up = self._slopes(direction)
            outflow = -np.diff(across, axis=1) - np.diff(up, axis=0)
            share = size / float((direction * outflow).sum())
            pressure, residual = pressure + share * direction, residual - share * outflow
            size, before = float((residual**2).sum()), size
            direction = residual + size / before * direction
        return pressure


def _steps(side: int) -> bool:
    """Print a row, and say whether both plumes have risen as far. Only ours spends time on vorticity confinement."""
    row, column = np.indices((side, side)) + 0.5
    source, lift = (side / 12 - np.hypot(column - side / 2, row - side / 5)).clip(0, 1), side / 2000
    feed = Feed(rows=slice(0, side), columns=slice(0, side), cover=source.astype(np.float32), density=1, heat=1)
    solver, peer = Solver(Grid(side, side, OPEN)), StableFluids(source, lift)
    forcing, state = Forcing(feeds=[feed], lift=(0, lift), swirl=0.01), solver.empty()

    def step() -> None:
        nonlocal state
        state = solver.step(state, forcing)

    for _ in range(WARMING if side < 512 else 0):
        step()
        peer.step()
    theirs = medians(ROUNDS, peer.step)[0]
    ours = medians(ROUNDS, step)[0]
    heights = [np.average(row, weights=heat) / side for heat in (solver.fine.cells(state.matter[HEAT]), peer.heat)]
    agrees = bool(abs(heights[0] - heights[1]) < 0.05)
    print(
        f"{side:4}² {ours:7.2f}{TARGETS[side]:7.1f}{ours / side**2 * 1e6:9.0f}{theirs:9.1f}{theirs / ours:7.0f}×",
        end="",
    )
    print(f"{heights[0]:7.2f}{heights[1]:5.2f}{'' if agrees else '  THE PLUMES DIFFER'}", flush=True)
    return agrees


def _playing(name: str) -> None:
    emberstage.load(f"template:{name}").render(1.0)
    effect, frames = emberstage.load(f"template:{name}"), count(1)
    first = timed(lambda: effect.render(0))
    times = [
        timed(lambda: effect.render(next(frames) / 60)) for _ in range(round(effect.project.timeline.duration * 60))
    ]
    print(f"{name:16}{first:8.0f}{np.median(times):8.1f}{np.percentile(times, 99):8.1f}")


def _tweening(name: str) -> bool:
    timeline = Timeline(duration=1.6, fps=FRAMES / 1.6, loop=name != "explosion")
    effect = Effect(Project(canvas=Canvas(width=512, height=512), timeline=timeline, nodes=(fluid_preset(name, "f"),)))
    with tempfile.TemporaryDirectory() as folder:
        options = Export(format="sheet", layout="grid", columns=4, padding=0, extrude=0, motion_vectors=True)
        record(effect, folder, options, name="fx")
        scale = json.loads(Path(folder, "fx.json").read_bytes())["meta"]["motionScale"]

        def error(**tween: object) -> float:
            book = {"type": "grid", "columns": 4, "rows": 4, "rate": timeline.fps, **tween}
            layer = {"type": "flipbook", "id": "b", "images": ["fx.png"], "flipbook": book}
            played = Effect(decode_project({"canvas": {"width": 512, "height": 512}, "nodes": [layer]}), Path(folder))
            between = (np.arange(FRAMES - 1) + 0.5) / timeline.fps
            squares = [np.mean((played.render(time).astype(float) - effect.render(time)) ** 2) for time in between]
            return float(np.sqrt(np.mean(squares)))

        faded, warped = error(smooth=True), error(motion_vectors="fx.motion.png", motion_scale=scale)
    print(f"{name:16}{faded:8.1f}{warped:8.1f}", flush=True)
    return warped < faded


def run() -> bool:
    print("cells      ms target  ns/cell  peer ms   ratio  height of each plume (target: 10×)")
    agreed = [_steps(side) for side in TARGETS]
    print("\nms to simulate and draw the first frame, and each later one: median, 99th percentile (target: 16.7)")
    for name in ("torch", "burning-title"):
        _playing(name)
    print(f"\nRMS error out of 255, halfway between {FRAMES} frames: cross-faded, and with motion vectors")
    return all(agreed + [_tweening(name) for name in FLUID_PRESETS])
