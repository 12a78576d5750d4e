"""Changes a kind of value wherever a project holds it: in nodes, in keys and in overrides."""

from collections.abc import Callable, Collection
from typing import Any, TypeVar

from msgspec.structs import replace

from app.encoding import TextError
from app.errors import EmberstageError
from app.storage.overrides import override_text, override_value
from project_schema.codec.decode import decode_field, decode_project
from project_schema.codec.describe import Field
from project_schema.codec.encode import plain, to_plain
from project_schema.codec.paths import PathError, field_at, leaves, suggestion, with_value_in
from project_schema.codec.problems import SchemaError
from project_schema.codec.tree import map_nodes, nodes_by_id, walk
from project_schema.nodes import Node
from project_schema.project import Project, Track
from project_schema.values import Spec

Change = Callable[[str, Field, Any], Any]
"""Gives the new value for a field's path, declaration and value."""
S = TypeVar("S", bound=Spec)


def outermost(project: Project, ids: Collection[str] | None) -> list[Node]:
    """The nodes that a revision starts from: those named, less any inside another of them. None means the project."""
    nodes = nodes_by_id(project)
    for name in ids or ():
        if name not in nodes:
            raise EmberstageError(f"no node has the id {name!r}{suggestion(name, list(nodes))}")
    if ids is None:
        return list(project.nodes)
    inside = {child.id for name in ids for child, _ in walk(nodes[name].children)}
    return [node for name, node in nodes.items() if name in ids and name not in inside]


def within(project: Project, ids: Collection[str] | None) -> set[str]:
    """The ids of those nodes and of all that they hold."""
    return {node.id for node, _ in walk(tuple(outermost(project, ids)))}


def changed_struct(struct: S, prefix: str, change: Change) -> S:
    for path, field, value in list(leaves(struct)):
        if value is not None and (new := change(prefix + path, field, value)) != value:
            struct = with_value_in(struct, path.split("."), new)
    return struct


def changed_everywhere(project: Project, owners: Collection[str], change: Change) -> Project:
    """`owners` are node ids, and may include `camera` and `canvas`."""

    def keys(track: Track) -> Track:
        if track.target.partition(".")[0] not in owners:
            return track
        field = field_at(project, track.target)
        return replace(track, keys=tuple(replace(k, value=change(track.target, field, k.value)) for k in track.keys))

    def override(assignment: str) -> str:
        path, _, text = (part.strip() for part in assignment.partition("="))
        try:
            field = field_at(project, path)
            old = decode_field(field, override_value(text))
        except (PathError, TextError, SchemaError):
            return assignment
        new = _changed_value(path, field, old, change) if path.partition(".")[0] in owners else old
        return assignment if new == old else f"{path}={override_text(plain(new))}"

    result = map_nodes(project, lambda n: changed_struct(n, f"{n.id}.", change) if n.id in owners else n)
    for name in {"camera", "canvas"}.intersection(owners):
        result = replace(result, **{name: changed_struct(getattr(project, name), f"{name}.", change)})
    animations = tuple(
        replace(each, tracks=tuple(map(keys, each.tracks)), set=tuple(map(override, each.set)))
        for each in project.animations
    )
    exports = tuple(
        replace(export, variants=tuple(replace(v, set=tuple(map(override, v.set))) for v in export.variants))
        for export in project.exports
    )
    return replace(result, tracks=tuple(map(keys, project.tracks)), animations=animations, exports=exports)


def _changed_value(path: str, field: Field, value: Any, change: Change) -> Any:
    if value is not None and field.kind == "struct":
        return changed_struct(value, f"{path}.", change)
    if value is not None and field.kind == "list" and field.item:
        return tuple(_changed_value(f"{path}.{index}", field.item, item, change) for index, item in enumerate(value))
    return value if value is None else change(path, field, value)


def checked(project: Project, what: str) -> Project:
    """The project, if every value is still within its limits."""
    try:
        decode_project(to_plain(project))
    except SchemaError as error:
        raise EmberstageError("\n".join(f"cannot {what}: {problem}" for problem in error.problems)) from None
    return project


def tidy(number: float) -> float:
    """Without the digits that only rounding has made."""
    return float(f"{number:.12g}")
