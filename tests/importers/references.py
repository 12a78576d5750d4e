"""Compares imports with statistics taken from the engines that the effects were made for."""

import json

import numpy as np
from msgspec.structs import replace

from app.effect.loading import open_project
from app.resources.resources import Resources
from app.scene.scene import Scene
from app.sim.simulation import Simulation
from tests.shared import CORPUS


def pooled(opened, times, most_runs):
    """For each time, the first system's counts by run, and its particles' x, y, width, height and opacity."""
    resources, project = Resources(opened.folder), opened.project
    project = replace(project, nodes=(replace(project.nodes[0], triggers=()), *project.nodes[1:]))
    runs = []
    while len(runs) < 4 or (len(runs) < most_runs and sum(len(p) for run in runs for p in run) < 4000):
        simulation = Simulation(Scene(replace(project, seed=len(runs))), resources)
        runs.append([simulation.particles(time)[project.nodes[0].id] for time in times])
    return [
        (np.array([len(p) for p in found]), np.hstack([[p.x, p.y, p.width, p.height, p.color[:, 3]] for p in found]))
        for found in zip(*runs, strict=True)
    ]


def disagreements(checks):
    """Each check is a name, our value, theirs, a fixed allowance and the standard error of the difference."""
    return [
        f"{name}: {ours:.4g} against {theirs:.4g}"
        for name, ours, theirs, fixed, error in checks
        if abs(ours - theirs) > fixed + 0.1 * abs(theirs) + 4 * error
    ]


def spread_checks(name, values, mean, sd, their_n, fixed):
    error = sd * (1 / len(values) + 1 / their_n) ** 0.5
    return [(f"mean {name}", values.mean(), mean, fixed, error), (f"sd {name}", values.std(), sd, fixed, error)]


def bedrock_cases():
    files = json.loads((CORPUS / "bedrock-wintersky.json").read_text())["files"]
    return {name: case for name, case in files.items() if case["trust"]}


def bedrock_differences(name, case, most_runs=12):
    samples, checks = [sample for sample in case["samples"] if not sample["edge"]], []
    ours = pooled(open_project(CORPUS / "bedrock" / name), [sample["t"] for sample in samples], most_runs)
    for sample, (counts, values) in zip(samples, ours, strict=True):
        t, n = sample["t"], sample["n"]
        checks.append((f"count at {t}", counts.mean(), sample["count"], 1, sample["count_sd"] * len(counts) ** -0.5))
        if n and values.size:
            for row, axis in enumerate("xy" if "position" in case["trust"] else ""):
                mean, sd = sample[f"mean_{axis}"], sample[f"sd_{axis}"]
                checks += spread_checks(f"{axis} at {t}", values[row] / 100, mean, sd, n, 0.02)
            for row, axis in enumerate("xy", 2):
                error = sample["size_sd"] * (1 / values.shape[1] + 1 / n) ** 0.5
                checks.append((f"size {axis} at {t}", values[row].mean() / 200, sample[f"size_{axis}"], 0.02, error))
    return disagreements(checks)


def pixi_cases():
    return json.loads((CORPUS / "pixi-reference.json").read_text())["effects"]


def pixi_differences(name, samples, most_runs=12):
    opened, checks = open_project(CORPUS / "pixi" / name), []
    look = opened.project.nodes[0].appearance
    width = Resources(opened.folder).image(look.images[0]).width / getattr(look.flipbook, "columns", 1)
    width = 64 if look.images[0].startswith("builtin:") else width
    for sample, (counts, values) in zip(samples, pooled(opened, [s["t"] for s in samples], most_runs), strict=True):
        t, n = sample["t"], sample["count"] * 20
        checks.append((f"count at {t}", counts.mean(), sample["count"], 1, sample["count_sd"] * len(counts) ** -0.5))
        if n and values.size:
            checks += spread_checks(f"x at {t}", values[0], sample["x_mean"], sample["x_sd"], n, 2)
            checks += spread_checks(f"y at {t}", -values[1], sample["y_mean"], sample["y_sd"], n, 2)
            for what, ours in (("scale", values[2] / width), ("alpha", values[4])):
                checks.append(
                    (f"{what} at {t}", ours.mean(), sample[f"{what}_mean"], 0.01, ours.std() * len(ours) ** -0.5)
                )
    return disagreements(checks)
