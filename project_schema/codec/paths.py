"""Dotted paths to fields: `canvas.width`, or a node id and the rest, as in `sparks.emission.bursts.0.count`."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import Any

from msgspec.structs import replace

from project_schema.codec.describe import PROJECT, Field, fields_of
from project_schema.codec.tree import find, nodes_by_id, with_node
from project_schema.project import Project
from project_schema.values import Range, Spec

TOP_LEVEL = frozenset(Project.__struct_fields__) - {"animations"}
"""The names that no node may have. Version 3 allowed the id `animations`, so such a node keeps its paths."""
_AXES = {"0": 0, "1": 1, "x": 0, "y": 1}
Leaf = tuple[str, Field, Any]
_WALKED: dict[int, tuple[Spec, list[Leaf]]] = {}
"""By identity: an edit leaves most structs as they were, and hashing one would be a walk of its own."""


class PathError(ValueError):
    """A path leads nowhere. The message says which part is wrong."""


def field_at(project: Project, path: str) -> Field:
    """The declaration of the field at a path."""
    return _follow(*_root(project, path))[1]


def value_at(project: Project, path: str) -> Any:
    """The value at a path. Inside an absent block it is the default."""
    return _follow(*_root(project, path))[0]


def with_value(project: Project, path: str, value: object) -> Project:
    """The project with a ready-made value at a path, unchecked. An absent block on the way is switched on."""
    root, field, parts = _root(project, path)
    changed = _replace(root, field, parts, value)
    return changed if root is project else with_node(project, changed)


def value_in(struct: Spec, parts: Sequence[str]) -> Any:
    """Like `value_at`, from any struct."""
    value: Any = struct
    for part in parts:
        if not (isinstance(value, Spec) and part in value.__struct_fields__):
            return _follow(struct, PROJECT, parts)[0]
        value = getattr(value, part)
    return value


def field_in(struct: Spec, parts: Sequence[str]) -> Field:
    """Like `field_at`, from any struct."""
    return _follow(struct, PROJECT, parts)[1]


def with_value_in(struct: Any, parts: Sequence[str], value: object) -> Any:
    """Like `with_value`, from any struct."""
    return _replace(struct, PROJECT, parts, value)


def leaves(struct: Spec, prefix: str = "") -> Iterator[Leaf]:
    """The path, field and value of everything set in a struct, down to list items. Child nodes are left out."""
    known = _WALKED.get(id(struct))
    if known is None:
        if len(_WALKED) >= 512:
            _WALKED.clear()
        fields = (item for item in fields_of(type(struct)).items() if item[0] not in ("children", "nodes"))
        found = [leaf for name, field in fields for leaf in _leaves(name, field, getattr(struct, name))]
        known = _WALKED[id(struct)] = struct, found
    return ((prefix + path, field, value) for path, field, value in known[1]) if prefix else iter(known[1])


def _leaves(path: str, field: Field, value: Any) -> Iterator[Leaf]:
    if value is not None and field.kind == "struct":
        yield from leaves(value, path + ".")
    elif value is not None and field.kind == "list" and field.item:
        for index, item in enumerate(value):
            yield from _leaves(f"{path}.{index}", field.item, item)
    else:
        yield path, field, value


def _root(project: Project, path: str) -> tuple[Any, Field, list[str]]:
    parts = path.split(".")
    if parts[0] in TOP_LEVEL:
        return project, PROJECT, parts
    node = find(project, parts[0])
    if node is None and parts[0] == "animations":
        return project, PROJECT, parts
    if node is None:
        raise PathError(f"no node has the id {parts[0]!r}{suggestion(parts[0], [*nodes_by_id(project), *TOP_LEVEL])}")
    return node, Field(kind="struct", structs=(type(node),)), parts[1:]


def suggestion(word: str, known: Sequence[str]) -> str:
    """`; did you mean ...?` with the nearest known word, or nothing."""
    near = get_close_matches(word[:100].lower(), known, n=1)
    return f"; did you mean {near[0]!r}?" if near else ""


def _opened(value: Any, field: Field, part: str) -> Any:
    """What to look inside: an absent block counts as its defaults, and a fixed number as a range."""
    if value is None:
        value = field.structs[0]() if field.kind == "struct" else field.initial
    if field.kind == "number" and part in ("min", "max") and isinstance(value, int | float):
        return Range(min=value, max=value)
    return value


def _child(value: Any, field: Field, part: str) -> tuple[Any, Field]:
    if isinstance(value, Range) and part in ("min", "max"):
        return getattr(value, part), field.part(part)
    if isinstance(value, Spec):
        fields = fields_of(type(value))
        if part not in fields:
            raise PathError(f"there is no field {part!r}{suggestion(part, list(fields))}")
        return getattr(value, part), fields[part]
    if field.kind == "vec2" and part in _AXES:
        return value[_AXES[part]], field.part(part)
    if field.item and isinstance(value, tuple):
        if not (part.isascii() and part.isdigit() and len(part) < 10 and int(part) < len(value)):
            raise PathError(f"{field.name} has {len(value)} items, counted from 0, and no item {part!r}")
        return value[int(part)], field.item
    raise PathError(f"{field.name} has no part {part!r}")


def _follow(value: Any, field: Field, parts: Sequence[str]) -> tuple[Any, Field]:
    for part in parts:
        value, field = _child(_opened(value, field, part), field, part)
    return value, field


def _replace(value: Any, field: Field, parts: Sequence[str], new: object) -> Any:
    if not parts:
        return new
    part = parts[0]
    value = _opened(value, field, part)
    changed = _replace(*_child(value, field, part), parts[1:], new)
    if isinstance(value, Spec):
        return replace(value, **{part: changed})
    index = _AXES[part] if field.kind == "vec2" else int(part)
    return (*value[:index], changed, *value[index + 1 :])
