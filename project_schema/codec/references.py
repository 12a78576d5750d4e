"""What nodes and tracks say about other nodes."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from project_schema.codec.describe import Field, fields_of, tag_of
from project_schema.codec.paths import TOP_LEVEL, PathError, field_at, leaves, suggestion, value_in, with_value_in
from project_schema.codec.settings import with_fields_moved
from project_schema.codec.tree import find, map_nodes, nodes_by_id, walk
from project_schema.nodes import Node
from project_schema.project import Animation, Project
from project_schema.system import ParticleSystem
from project_schema.values import Spec

S = TypeVar("S", bound=Spec)
Tracked = TypeVar("Tracked", Project, Animation)
_NEVER_KEYED = ("canvas", "timeline", "nodes", "tracks", "exports", "editor", "schema_version")


class Fault(NamedTuple):
    """A problem at a path inside a node or the project."""

    owner: Spec
    path: str
    message: str


@lru_cache(maxsize=4096)
def references_in(struct: Spec) -> tuple[tuple[str, Field, str], ...]:
    """The path, field and target of every node id that a node, or the project itself, holds."""
    return tuple(leaf for leaf in leaves(struct) if leaf[1].kind == "node" and leaf[2] is not None)


def can_affect(kind: type[Node], node: Node) -> bool:
    """Whether a type of node can name this one in its `affects`."""
    field = fields_of(kind).get("affects")
    return field is not None and tag_of(node) in (field.item or field).refers


def track_field(project: Project, target: str) -> Field:
    """The field that a track animates. Raises PathError if there is none, or it cannot be keyed."""
    field = field_at(project, target)
    owner = target.partition(".")[0]
    if not field.keyable or owner in _NEVER_KEYED or (owner == "animations" and find(project, owner) is None):
        raise PathError(f"{target} cannot be animated")
    return field


def reference_faults(project: Project, declared: Collection[str] = ()) -> Iterator[Fault]:
    """Bad ids, references that lead nowhere, and cycles. `declared` ids count as present."""
    nodes: dict[str, Node] = {}
    for node, _ in walk(project.nodes):
        if message := id_fault(node.id, nodes):
            yield Fault(node, "id", message)
        nodes.setdefault(node.id, node)
    for owner in (project, *(node for node, _ in walk(project.nodes))):
        # Tracks are judged later, once the values of their keys have been read.
        held = replace(project, nodes=(), tracks=(), animations=()) if owner is project else owner
        for path, field, target in references_in(held):
            if (target in nodes or target not in declared) and (message := _target_fault(field, target, nodes)):
                yield Fault(owner, path, message)
    yield from _cycles(project, nodes)


def without_dangling(project: Project) -> Project:
    """The project without the references and tracks that lead nowhere, as after deleting a node."""
    nodes = nodes_by_id(project)

    def cleared(struct: S) -> S:
        # Backwards, so that dropping a list item leaves the earlier paths valid.
        for path, field, target in reversed(references_in(struct)):
            if _target_fault(field, target, nodes):
                struct = _without(struct, path.split("."))
        return struct

    owners = {*nodes, *TOP_LEVEL}
    project = with_fields_moved(project, lambda path: path if path.partition(".")[0] in owners else None)
    return without_dead_tracks(cleared(map_nodes(project, cleared)))


def without_dead_tracks(project: Project) -> Project:
    """The project without the tracks whose field is gone."""

    def alive(target: str) -> bool:
        try:
            track_field(project, target)
        except PathError:
            return False
        return True

    def pruned(owner: Tracked) -> Tracked:
        kept = tuple(track for track in owner.tracks if alive(track.target))
        return owner if len(kept) == len(owner.tracks) else replace(owner, tracks=kept)

    animations = tuple(map(pruned, project.animations))
    return pruned(project if animations == project.animations else replace(project, animations=animations))


def _without(struct: S, parts: list[str]) -> S:
    items, rest = value_in(struct, parts[:-1]), None
    if isinstance(items, tuple):
        index = int(parts.pop())
        rest = items[:index] + items[index + 1 :]
    changed: S = with_value_in(struct, parts, rest)
    return changed


def id_fault(name: str, taken: Collection[str]) -> str:
    if not name.strip():
        return "an id cannot be empty"
    if "." in name:
        return "an id cannot hold a dot, since dots separate the parts of a path"
    if name in TOP_LEVEL:
        return f"{name!r} is a top-level key, so it cannot be an id"
    return f"duplicate id: {name!r} is repeated, and each node needs its own" if name in taken else ""


def _target_fault(field: Field, target: str, nodes: dict[str, Node]) -> str:
    if target not in nodes:
        return f"no node has the id {target!r}{suggestion(target, list(nodes))}"
    if field.refers and tag_of(nodes[target]) not in field.refers:
        return f"{target!r} is a node of type {tag_of(nodes[target])}, not {' or '.join(field.refers)}"
    return ""


def _cycles(project: Project, nodes: dict[str, Node]) -> Iterator[Fault]:
    emits: dict[str, list[str]] = {}
    follows: dict[str, list[str]] = {}
    for node, parent in walk(project.nodes):
        if nodes[node.id] is not node:
            continue
        if isinstance(node, ParticleSystem):
            emits[node.id] = [trigger.emit for trigger in node.triggers if trigger.emit]
        follows[node.id] = [parent.id] if parent else []
        if node.path_motion and node.path_motion.path:
            follows[node.id].append(node.path_motion.path)
        if node.follow and node.follow.node:
            follows[node.id].append(node.follow.node)
    for path, graph, what in (("triggers", emits, "triggers"), ("path_motion", follows, "paths and parents")):
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            cycle = error.args[1][::-1]
            if path == "path_motion" and not any(nodes[name].path_motion for name in cycle):
                path, what = "follow", "rigs and parents"
            owner = next(nodes[name] for name in cycle if getattr(nodes[name], path))
            yield Fault(owner, path, f"the {what} form a cycle: {' -> '.join(cycle)}")
