"""What each fluid is fed by, and the fluids that cannot be simulated."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from project_schema.codec.references import Fault, references_in
from project_schema.codec.tree import nodes_by_id
from project_schema.fluid import MAX_FINE_CELLS, Fluid
from project_schema.nodes import Node
from project_schema.project import Project
from project_schema.system import ParticleSystem


class Need(NamedTuple):
    node: str
    picture: bool
    """Whether it is the node as drawn, with its children and mask, or only its own simulation."""


def drawn_into(fluid: Fluid) -> list[str]:
    """Its sources and obstacles."""
    return [*(source.node for source in fluid.sources if source.node), *fluid.obstacles]


def needs(nodes: Mapping[str, Node], fluid_id: str) -> dict[Need, list[Need]]:
    """All that a fluid's simulation waits for, each with what it waits for in turn."""
    graph: dict[Need, list[Need]] = {}
    waiting = [Need(fluid_id, False)]
    while waiting:
        if (need := waiting.pop()) not in graph:
            graph[need] = [other for other in _needed_by(nodes, need) if other.node in nodes]
            waiting += graph[need]
    return graph


def _needed_by(nodes: Mapping[str, Node], need: Need) -> Iterator[Need]:
    node = nodes[need.node]
    if need.picture:
        yield Need(node.id, False)
        yield from (Need(child.id, True) for child in node.children)
        if node.mask and node.mask.node:
            yield Need(node.mask.node, True)
    elif isinstance(node, Fluid):
        yield from (Need(other, True) for other in drawn_into(node))
    else:
        yield from (Need(target, False) for _, field, target in references_in(node) if field.refers == ("fluid",))
        for other in nodes.values() if isinstance(node, ParticleSystem) else ():
            if isinstance(other, ParticleSystem) and any(trigger.emit == node.id for trigger in other.triggers):
                yield Need(other.id, False)


def fluid_faults(project: Project) -> Iterator[Fault]:
    """Too many cells, and fluids that feed on themselves."""
    nodes = nodes_by_id(project)
    for fluid in (node for node in nodes.values() if isinstance(node, Fluid)):
        if (fine := fluid.cells * fluid.detail) > MAX_FINE_CELLS:
            message = f"{fluid.cells:,} cells at detail {fluid.detail} are {fine:,} along a side, and the limit is "
            yield Fault(fluid, "cells", f"{message}{MAX_FINE_CELLS:,}: lower the cells or the detail")
        if cycle := _cycle(needs(nodes, fluid.id), Need(fluid.id, False)):
            path = "obstacles" if cycle[1] in fluid.obstacles else "sources"
            yield Fault(fluid, path, f"a fluid cannot feed on itself, and this one does: {' <- '.join(cycle)}")


def _cycle(graph: dict[Need, list[Need]], start: Need) -> list[str]:
    """The ids on a way from `start` back to it. Masks may form cycles of their own, which are harmless."""
    ways = {start: [start.node]}
    for need in (found := [start]):
        for other in graph[need]:
            if other == start:
                ids = [name for name, _ in groupby([*ways[need], start.node])]
                return ids if len(ids) > 1 else ids * 2
            if other not in ways:
                ways[other] = [*ways[need], other.node]
                found.append(other)
    return []
