"""Looks through the effect, and settles what becomes bones and what becomes frames."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from app.draw.items import DrawList, Group, Item
from app.errors import EmberstageError
from app.record.camera import Camera
from app.record.clips import Span
from app.record.spine.parts import MAX_POOL, REFRACTION, Key, Part, pieces
from app.record.spine.sampling import Blocked, Sampler, Trace
from project_schema.layers import Layer
from project_schema.nodes import Node
from project_schema.system import ParticleSystem

_MAX_MESHES = 40
_MAX_WORK = 3_000_000
"""Births times the peak alive: about how many rows sampling must hold."""


@dataclass
class Plan:
    parts: dict[Key, Part]
    """From back to front."""
    sequences: dict[Key, set[Key]] = field(default_factory=dict)
    """The parts drawn into each frame sequence, by the frontmost one."""
    traces: dict[Span, dict[Key, Trace]] = field(default_factory=dict)


def make_plan(camera: Camera) -> Plan:
    parts = _survey(camera)
    _limit_pools(camera, parts)
    nodes = {node: place for place, node in enumerate(camera.effects[camera.spans[0].part].scene.nodes)}

    def depth(key: Key) -> tuple[int, Key]:
        return nodes.get(key.node, len(nodes)), key

    while True:
        sequences: dict[Key, set[Key]] = {}
        for key in sorted(parts, key=depth):
            if parts[key].obstacle == REFRACTION:
                sequences = {key: {other for other in parts if depth(other) <= depth(key)}}
            elif parts[key].obstacle:
                sequences[key] = {key}
        flat = set[Key]().union(*sequences.values())
        try:
            traces = {span: _traces(camera, span, parts, flat) for span in camera.spans}
        except Blocked:
            continue
        return Plan({key: parts[key] for key in sorted(parts, key=depth)}, sequences, traces)


def _traces(camera: Camera, span: Span, parts: dict[Key, Part], flat: set[Key]) -> dict[Key, Trace]:
    all_flat = {key.node for key in flat} - {key.node for key in parts.keys() - flat}
    masked = {key.node for key in flat if key.is_masked}

    def drawing(nodes: Iterable[Node], only: Collection[str] | None) -> Iterator[str]:
        """What is under a mask is one picture with the mask's owner."""
        for node in (node for node in nodes if node.enabled and node.id not in masked):
            chosen = only is None or node.id in only
            if chosen and node.id not in all_flat and (node.mask or isinstance(node, ParticleSystem | Layer)):
                yield node.id
            yield from drawing(node.children, None if chosen else only)

    nodes = drawing(camera.effects[span.part].project.nodes, camera.options.only)
    return {key: trace for node in nodes for key, trace in Sampler(camera, span, node, parts, flat).traces().items()}


def frames_of(camera: Camera, span: Span) -> Iterator[tuple[int, DrawList]]:
    for frame in camera.job.over(span.frames):
        yield frame, camera.effects[span.part].draw_list(span.time(frame), camera.options.only)


def _survey(camera: Camera) -> dict[Key, Part]:
    parts: dict[Key, Part] = {}
    for span in camera.spans:
        for _, frame in frames_of(camera, span):
            for key, item in pieces(frame):
                parts.setdefault(key, Part()).see(item)
            for node in _faded_groups(frame.items):
                camera.report.notes.append(f"{node}: its opacity is applied to each picture, so overlaps show through")
    return parts


def _faded_groups(items: tuple[Item, ...]) -> Iterator[str]:
    for item in items:
        if isinstance(item, Group) and item.mask is None:
            yield from [item.node] * (item.opacity < 1)
            yield from _faded_groups(item.items)


def _limit_pools(camera: Camera, parts: dict[Key, Part]) -> None:
    for key, part in parts.items():
        births = max(len(effect.simulation.lives(key.node).id) for effect in camera.effects.values())
        if not part.obstacle and part.mesh and part.peak > _MAX_MESHES:
            part.obstacle = f"too many trails for deform keys: {part.peak:,} at once"
        if not part.obstacle and (part.peak > MAX_POOL or births * part.peak > _MAX_WORK):
            needs = {other.node: each.peak for other, each in parts.items() if not each.obstacle and not each.mesh}
            require_budget(needs, camera.options.max_bones, "at least ")
            part.obstacle = f"too many particles for bones: {births:,}, with {part.peak:,} at once"


def require_budget(needs: dict[str, int], budget: int | None, about: str = "") -> None:
    total = 1 + sum(needs.values())
    if budget is not None and total > budget:
        listed = ", ".join(f"{node} needs {count}" for node, count in sorted(needs.items(), key=lambda item: -item[1]))
        raise EmberstageError(
            f"the skeleton needs {about}{total} bones, and the budget is {budget}: {listed}, and the root is 1. "
            "Lower a system's rate, lifetime or max_particles"
        )
