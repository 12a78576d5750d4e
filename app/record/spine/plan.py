"""Looks through the effect, and settles what becomes bones and what becomes frames."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from app.draw.items import DrawList, Group, Item, map_items
from app.errors import EmberstageError
from app.record.capture import Capture
from app.record.spans import Span
from app.record.spine.parts import MAX_POOL, REFRACTION, Part, PartKey, is_see_through, pieces
from app.record.spine.sampling import Blocked, Sampler, Trace
from project_schema.drawn import Lightning
from project_schema.layers import Layer
from project_schema.nodes import Node
from project_schema.system import ParticleSystem

_MAX_MESHES = 40
_MAX_WORK = 3_000_000
"""Births times the peak alive: about how many rows sampling must hold."""


@dataclass
class BakePlan:
    parts: dict[PartKey, Part]
    """From back to front."""
    sequences: dict[PartKey, set[PartKey]] = field(default_factory=dict)
    """The parts drawn into each frame sequence, by the frontmost one."""
    traces: dict[Span, dict[PartKey, Trace]] = field(default_factory=dict)


def make_plan(capture: Capture) -> BakePlan:
    parts = _survey(capture)
    _limit_pools(capture, parts)
    nodes = {node: place for place, node in enumerate(capture.effects[capture.spans[0].part].scene.nodes)}

    def depth(key: PartKey) -> tuple[int, PartKey]:
        return nodes.get(key.node, len(nodes)), key

    while True:
        sequences: dict[PartKey, set[PartKey]] = {}
        for key in sorted(parts, key=depth):
            if parts[key].obstacle == REFRACTION:
                sequences = {key: {other for other in parts if depth(other) <= depth(key)}}
            elif parts[key].obstacle:
                sequences[key] = {key}
        flat = set[PartKey]().union(*sequences.values())
        try:
            traces = {span: _traces(capture, span, parts, flat) for span in capture.spans}
        except Blocked:
            continue
        return BakePlan({key: parts[key] for key in sorted(parts, key=depth)}, sequences, traces)


def _traces(capture: Capture, span: Span, parts: dict[PartKey, Part], flat: set[PartKey]) -> dict[PartKey, Trace]:
    all_flat = {key.node for key in flat} - {key.node for key in parts.keys() - flat}
    masked = {key.node for key in flat if key.is_masked}

    def drawing(nodes: Iterable[Node], only: Collection[str] | None) -> Iterator[str]:
        """What is under a mask is one picture with the mask's owner."""
        for node in (node for node in nodes if node.enabled and node.id not in masked):
            chosen = only is None or node.id in only
            if (
                chosen
                and node.id not in all_flat
                and (node.mask or isinstance(node, ParticleSystem | Layer | Lightning))
            ):
                yield node.id
            yield from drawing(node.children, None if chosen else only)

    nodes = drawing(capture.effects[span.part].scene.project.nodes, capture.options.only)
    return {key: trace for node in nodes for key, trace in Sampler(capture, span, node, parts, flat).traces().items()}


def frames_of(capture: Capture, span: Span) -> Iterator[tuple[int, DrawList]]:
    for frame in capture.job.over(span.frames):
        yield frame, capture.effects[span.part].draw_list(span.time(frame), capture.options.only)


def _survey(capture: Capture) -> dict[PartKey, Part]:
    parts: dict[PartKey, Part] = {}
    for span in capture.spans:
        for _, frame in frames_of(capture, span):
            for key, item in pieces(frame):
                parts.setdefault(key, Part()).see(item)
            for node in _faded_groups(frame.items):
                capture.report.notes.append(f"{node}: its opacity is applied to each picture, so overlaps show through")
    return parts


def _faded_groups(items: tuple[Item, ...]) -> list[str]:
    faded = []

    def noted(item: Item) -> list[Item]:
        if isinstance(item, Group) and is_see_through(item) and item.opacity < 1:
            faded.append(item.node)
        return []

    map_items(items, noted, is_see_through)
    return faded


def _limit_pools(capture: Capture, parts: dict[PartKey, Part]) -> None:
    for key, part in parts.items():
        births = max(len(effect.simulation.lives(key.node).id) for effect in capture.effects.values())
        if not part.obstacle and part.mesh and part.peak > _MAX_MESHES:
            part.obstacle = f"too many trails for deform keys: {part.peak:,} at once"
        if not part.obstacle and (part.peak > MAX_POOL or births * part.peak > _MAX_WORK):
            needs = {other.node: each.peak for other, each in parts.items() if not each.obstacle and not each.mesh}
            require_budget(needs, capture.options.max_bones, "at least ")
            part.obstacle = f"too many particles for bones: {births:,}, with {part.peak:,} at once"


def require_budget(needs: dict[str, int], budget: int | None, about: str = "") -> None:
    total = 1 + sum(needs.values())
    if budget is not None and total > budget:
        listed = ", ".join(f"{node} needs {count}" for node, count in sorted(needs.items(), key=lambda item: -item[1]))
        raise EmberstageError(
            f"the skeleton needs {about}{total} bones, and the budget is {budget}: {listed}, and the root is 1. "
            "Lower a system's rate, lifetime or max_particles"
        )
