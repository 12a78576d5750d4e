"""Flow maps for a layer, made from what its scene does."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
from msgspec.structs import replace

from app.effect.effect import Effect
from app.resources.flow_maps import from_samples
from app.resources.vectors import Vectors
from app.scene import affine
from app.scene.layer_box import layer_box
from app.sim.display.particles import Particles
from project_schema.codec.references import without_dead_tracks
from project_schema.codec.tree import map_nodes
from project_schema.emission import Burst, Emission, Particle
from project_schema.forces import ForceField, VectorField
from project_schema.guides import BezierPath
from project_schema.layers import Layer
from project_schema.node import Transform
from project_schema.nodes import Group, Node
from project_schema.shapes import Rect
from project_schema.system import ParticleSystem

CELLS = 128
"""Along the layer's longer side."""
_PROBES = 40_000
_MOMENTS = 120


def grid_size(width: float, height: float, cells: int) -> tuple[int, int]:
    """Columns and rows of about square cells."""
    longer = max(width, height, 1e-9)
    return max(round(cells * width / longer), 1), max(round(cells * height / longer), 1)


def _seen_by(effect: Effect, layer_id: str, samples: Iterable[tuple[float, Particles]]) -> Vectors:
    places, velocities, size = [np.empty((0, 2))], [np.empty((0, 2))], (1, 1)
    for time, particles in samples:
        x, y, width, height = layer_box(effect.scene.node_at(layer_id, time), effect.resources)
        into, size = affine.inverse(effect.scene.matrix(layer_id, time)), grid_size(width, height, CELLS)
        own = np.stack(affine.apply(into, particles.x, particles.y), axis=1)
        some = slice(None, None, len(particles) // (_PROBES + 1) + 1)
        places.append((own[some] - (x, y)) / np.maximum((width, height), 1e-9) + 0.5)
        velocities.append(np.stack(affine.turn(into, particles.vx[some], particles.vy[some]), axis=1))
    return from_samples(np.concatenate(places), np.concatenate(velocities), *size)


def from_particles(effect: Effect, layer_id: str, progress: Callable[[float], None] = lambda _: None) -> Vectors:
    """The mean motion of all the particles that cross a layer, over the timeline. `progress` may raise to stop it."""

    def samples() -> Iterator[tuple[float, Particles]]:
        for moment in range(_MOMENTS):
            progress(moment / _MOMENTS)
            time = effect.project.timeline.duration * moment / _MOMENTS
            yield from ((time, particles) for particles in effect.particles(time).values())

    return _seen_by(effect, layer_id, samples())


def from_fields(effect: Effect, layer_id: str, time: float) -> Vectors:
    """How the fields and vector fields push over a layer: still particles are let go on it for a moment."""
    time = max(float(effect.scene.wrap(time)), 0.0)
    x, y, width, height = layer_box(effect.scene.node_at(layer_id, time), effect.resources)
    probes = ParticleSystem(
        id="probes" + "_" * max(map(len, effect.scene.nodes)),
        transform=Transform(position=(x, y)),
        emission=Emission(rate=0.0, max_particles=_PROBES, bursts=(Burst(time=time, count=_PROBES),)),
        shape=Rect(size=(width, height)),
        particle=Particle(speed=0.0),
    )

    def only_fields(node: Node) -> Node:
        if isinstance(node, ForceField):
            return replace(node, affects=None)
        if isinstance(node, VectorField):
            return replace(node, affects=None, mode="force")
        if isinstance(node, Layer) and node.id == layer_id:
            return replace(node, children=(*node.children, probes))
        if isinstance(node, BezierPath):
            return node
        return Group(
            id=node.id, enabled=node.enabled, transform=node.transform, path_motion=node.path_motion,
            follow=node.follow,
            children=node.children,
        )  # fmt: skip

    project = without_dead_tracks(map_nodes(effect.project, only_fields))
    trial = effect.with_project(replace(project, timeline=replace(project.timeline, loop=False)))
    return _seen_by(effect, layer_id, [(time, trial.particles(time + 0.001)[probes.id])])
