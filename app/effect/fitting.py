"""Sizes an imported effect's canvas and duration by playing it."""

import math
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from app.resources.resources import Resources
from app.scene.scene import Scene
from app.sim.simulation import Simulation
from project_schema.codec.tree import map_nodes
from project_schema.nodes import Node
from project_schema.project import Project
from project_schema.system import ParticleSystem

WATCHED = 12.0
"""Seconds. No import is longer."""
SMALLEST, LARGEST = 64, 2048
CROWD = 3000
FURTHEST = 0.5
"""The least zoom. What falls for ever would otherwise shrink to nothing."""


def fitted(project: Project, folder: Path) -> Project:
    """The origin stays in the middle of the canvas. An effect too large for one is seen from further away."""
    systems = [node for node in project.nodes if isinstance(node, ParticleSystem)]
    watched = replace(map_nodes(project, _thinned), timeline=replace(project.timeline, duration=WATCHED, step_rate=15))
    simulation = Simulation(Scene(watched), Resources(folder))
    duration = _duration(simulation, systems)
    reach = np.max(
        [_reach(simulation, time) for time in np.linspace(0, duration, 24, endpoint=False) + duration / 100], axis=0
    )
    zoom = min(max(round(LARGEST / max(2 * float(reach.max()), 1.0), 2), FURTHEST), 1.0)
    width, height = (min(max(16 * math.ceil(side * zoom / 8), SMALLEST), LARGEST) for side in reach)
    return replace(
        project,
        canvas=replace(project.canvas, width=width, height=height),
        timeline=replace(project.timeline, duration=duration),
        camera=replace(project.camera, zoom=zoom),
    )


def _thinned(node: Node) -> Node:
    """A few thousand particles show as much as a million."""
    if not isinstance(node, ParticleSystem):
        return node
    rate = node.emission.rate if isinstance(node.emission.rate, str) else min(node.emission.rate, CROWD)
    return replace(
        node, emission=replace(node.emission, rate=rate, max_particles=min(node.emission.max_particles, 4 * CROWD))
    )


def _duration(simulation: Simulation, systems: list[ParticleSystem]) -> float:
    """Until the last death or, if it goes on, long enough to see a whole cycle and two whole lives."""
    lives = [simulation.lives(node.id) for node in systems]
    births, deaths = np.concatenate([[each.birth, each.death] for each in lives], axis=1)
    if not len(births):
        return 2.0
    cycles = [(node.emission.duration or 0) + node.emission.sleep for node in systems if node.emission.repeat]
    seconds = deaths.max()
    if cycles or seconds > WATCHED - 0.5:
        early = births <= births.min() + WATCHED / 2
        seconds = max(births.min() + 2 * np.quantile((deaths - births)[early].clip(max=WATCHED), 0.95), *cycles, 2.0)
    return min(max(math.ceil(round(seconds * 10, 6)) / 10, 0.1), WATCHED)


def _reach(simulation: Simulation, time: float) -> tuple[float, float]:
    """How far from the origin anything can be seen, leaving out the last stragglers of a crowd."""
    edges = [np.zeros((1, 2))]
    for p in simulation.particles(float(time)).values():
        edges.append(np.abs(p.matrix[p.color[:, 3] > 0.01]) @ (0.5, 0.5, 1.0))
    x, y = np.quantile(np.concatenate(edges), 0.998, axis=0, method="higher")
    return 1.04 * x, 1.04 * y
