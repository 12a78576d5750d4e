"""Whole frames on the GPU beside the CPU at 1920 × 1080: stepping, drawing and reading the pixels back."""

from itertools import count
from typing import Any

import numpy as np

from app.draw.view import View
from app.effect.devices import Device
from app.effect.effect import Effect
from app.effect.loading import TEMPLATE, open_project
from app.gpu.adapter import find_gpu
from benchmarks.scenes import burst_of, every_modifier
from benchmarks.timing import medians
from project_schema.codec.decode import decode_project
from project_schema.project import Project

WIDTH, HEIGHT = 1920, 1080
TARGET = 16.0
"""Milliseconds, for a million particles."""


def _swarm(particles: int) -> Project:
    system: dict[str, Any] = burst_of(particles, WIDTH, HEIGHT)
    system["modifiers"]["turbulence"] = {}
    return decode_project({"canvas": {"width": WIDTH, "height": HEIGHT}, "nodes": [system]})


def _compare(name: str, project: Project, rounds: int, target: float | None = None) -> bool:
    ours, reference = (Effect(project, device=Device(device)) for device in ("gpu", "cpu"))
    view, (steps, others) = _view(project), (count(61), count(61))
    difference = float(np.abs(ours.render(1, view) - reference.render(1, view).astype(float)).mean())
    cpu, gpu = medians(
        rounds, lambda: reference.render(next(steps) / 60, view), lambda: ours.render(next(others) / 60, view)
    )
    row = f"{name:36}{difference:6.2f}{cpu:9.1f}{gpu:9.1f}{cpu / gpu:7.2f}×" + (f"{target:8.0f}" if target else "")
    print(row + ("" if difference <= 1 else "  THE PICTURES DIFFER"), flush=True)
    return difference <= 1


def _view(project: Project) -> View:
    scale = HEIGHT / project.canvas.height
    return View.of_region(-WIDTH / 2 / scale, HEIGHT / 2 / scale, WIDTH / scale, HEIGHT / scale, scale)


def run() -> bool:
    if (gpu := find_gpu(software=True)) is None:
        print("skipped: there is no GPU adapter")
        return True
    print(gpu.name + ("" if gpu.is_hardware else " runs on the CPU, so its times say nothing of a graphics card"))
    print(f"{'ms':36}{'diff':>6}{'CPU':>9}{'GPU':>9}{'ratio':>8}{'target':>8}")
    rounds = 60 if gpu.is_hardware else 2
    scenes = {name: open_project(TEMPLATE + name).project for name in ("coins", "portal")}
    scenes |= {"5 × 400, every modifier": every_modifier(), "100,000 particles": _swarm(100_000)}
    agreed = [_compare(name, project, rounds) for name, project in scenes.items()]
    return all([*agreed, _compare("1,000,000 particles", _swarm(1_000_000), rounds, TARGET)])
