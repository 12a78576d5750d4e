"""Limits on a project as a whole, judged from its numbers before anything is allocated."""

import math
from collections.abc import Iterator
from graphlib import TopologicalSorter

from project_schema.codec.reader import MAX_NESTING, MAX_NODES
from project_schema.codec.references import Fault
from project_schema.codec.tree import walk
from project_schema.forces import Attractor
from project_schema.project import Project
from project_schema.system import ParticleSystem
from project_schema.values import MAX_PARTICLES, Range, ends

MAX_PIXELS = 8192 * 8192
MAX_BIRTHS_PER_STEP = MAX_PARTICLES


def size_faults(project: Project) -> Iterator[Fault]:
    """Too many pixels, nodes or levels."""
    width, height = project.canvas.width, project.canvas.height
    if width * height > MAX_PIXELS:
        yield Fault(project, "canvas", f"{width} × {height} is more than the limit of {MAX_PIXELS:,} pixels")
    level, depth, count = project.nodes, 0, 0
    while level:
        depth, count = depth + 1, count + len(level)
        level = tuple(child for node in level for child in node.children)
    if count > MAX_NODES:
        yield Fault(project, "nodes", f"more than the limit of {MAX_NODES:,} nodes")
    if depth > MAX_NESTING:
        yield Fault(project, "nodes", f"nesting is deeper than the limit of {MAX_NESTING} levels")


def particle_faults(project: Project) -> Iterator[Fault]:
    """Too many births in a step, or too many particles alive. The triggers must hold no cycle."""
    nodes = [node for node, _ in walk(project.nodes)]
    systems = {node.id: node for node in nodes if isinstance(node, ParticleSystem)}
    keyed: dict[str, list[object]] = {track.target: [key.value for key in track.keys] for track in project.tracks}
    kept_alive = any(isinstance(node, Attractor) and node.must_arrive for node in nodes)
    emits = {name: [each.emit for each in system.triggers if each.emit in systems] for name, system in systems.items()}
    triggered = dict.fromkeys(systems, 0.0)
    load: dict[str, float] = {}
    for name in reversed(list(TopologicalSorter(emits).static_order())):
        system = systems[name]
        step = system.play_speed / project.timeline.step_rate
        if (births := _births(system, keyed, step, unknown=0)) > MAX_BIRTHS_PER_STEP:
            message = f"{births:,.0f} births in one step is more than the limit of {MAX_BIRTHS_PER_STEP:,} particles"
            yield Fault(system, "emission", message)
        alive = min(_own_alive(system, keyed, kept_alive) + triggered[name], system.emission.max_particles)
        for trigger in system.triggers:
            if trigger.emit in systems:
                each = _own_alive(systems[trigger.emit], keyed, kept_alive) if trigger.whole else trigger.count
                triggered[trigger.emit] += alive * each
        trail = system.modifiers.trail
        load[name] = alive * (1 + trail.segments if trail and trail.enabled else 1) * system.enabled
    if (total := sum(load.values())) > MAX_PARTICLES:
        worst = max(load, key=load.__getitem__)
        yield Fault(
            systems[worst],
            "emission.max_particles",
            f"up to {total:,.0f} particles could be alive, sub-emitters and trail segments counted, and the limit is "
            f"{MAX_PARTICLES:,}; this system makes {load[worst]:,.0f} of them, so lower its cap",
        )


def _most(value: object, keys: list[object] | None, unknown: float) -> float:
    """The largest that a field gets. An expression's value is not known."""
    return max(max(ends(each)) if isinstance(each, int | float | Range) else unknown for each in keys or [value])


def _births(system: ParticleSystem, keyed: dict[str, list[object]], span: float, unknown: float) -> float:
    """The most births that the system's own emission gives in a span of time."""
    emission = system.emission
    total = _most(emission.rate, keyed.get(f"{system.id}.emission.rate"), unknown) * span
    for index, burst in enumerate(emission.bursts):
        shots = min(burst.shots, 1 + span // burst.interval) if burst.interval else burst.shots
        total += shots * _most(burst.count, keyed.get(f"{system.id}.emission.bursts.{index}.count"), unknown)
    return total


def _own_alive(system: ParticleSystem, keyed: dict[str, list[object]], kept_alive: bool) -> float:
    emission, cap = system.emission, system.emission.max_particles
    life = _most(system.particle.lifetime, keyed.get(f"{system.id}.particle.lifetime"), math.inf)
    if system.particle.endless or emission.per_distance or math.isinf(life):
        return cap
    # A flight to an attractor may outlast the lifetime.
    life += 2.0 * kept_alive
    if emission.duration is None or life < emission.duration:
        return min(cap, _births(system, keyed, life, cap))
    cycles = math.ceil(life / max(emission.duration + emission.sleep, 1e-3)) if emission.repeat else 1
    return min(cap, cycles * _births(system, keyed, emission.duration, cap))
