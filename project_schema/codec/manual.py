"""The reference page of every field."""

import inspect
import json
from collections.abc import Iterator

from project_schema.codec.describe import EASE_NAMES, Field, all_structs, fields_of, tag_of
from project_schema.codec.encode import plain
from project_schema.node import NodeBase
from project_schema.values import FAR, Spec

_HEAD = f"""# Fields

Every field of a version 3 project. `python -m project_schema` writes this page from the declarations.
[The file format](file-format.md) explains the kinds of value. A number with no stated limits runs from -{FAR:,.0f}
to {FAR:,.0f}. A field marked ◆ can have a track, if it belongs to a node or the camera.

Easings: {", ".join(f"`{name}`" for name in EASE_NAMES)}, or `[x1, y1, x2, y2]`.
"""
_KINDS = {
    "float": "number",
    "int": "whole number",
    "seed": "any whole number",
    "bool": "true or false",
    "number": "number, range",
    "vec2": "[x, y]",
    "color": "colour",
    "ease": "easing",
    "keyed": "as the target",
    "script": "Molang",
}


def manual() -> str:
    shared = fields_of(NodeBase)
    sections = [_HEAD, *_section("Every node", "", shared)]
    for struct in all_structs():
        is_node = issubclass(struct, NodeBase)
        own = {name: field for name, field in fields_of(struct).items() if not is_node or field != shared.get(name)}
        about = " ".join((inspect.getdoc(struct) or "").split())
        if tag_of(struct):
            about = (
                f"`type: {tag_of(struct)}`. {about}" + " It also has the fields of [every node](#every-node)." * is_node
            )
        sections += _section(struct.__name__, about, own)
    return "\n".join(sections)


def _section(title: str, about: str, fields: dict[str, Field]) -> Iterator[str]:
    yield f"## {title}\n" + (f"\n{about}\n" if about else "")
    if fields:
        rows = [
            f"| `{name}`{' ◆' * field.keyable} | {_kind(field)} | {_default(field)} | {field.help} |\n"
            for name, field in fields.items()
        ]
        yield "| Field | Value | Default | Meaning |\n|---|---|---|---|\n" + "".join(rows)


def _link(struct: type[Spec]) -> str:
    return f"[{tag_of(struct) or struct.__name__}](#{struct.__name__.lower()})"


def _kind(field: Field) -> str:
    if field.kind == "list" and field.item:
        return f"list of {_kind(field.item)}"
    if field.structs or field.choices:
        return ", ".join([*map(_link, field.structs), *(f"`{choice}`" for choice in field.choices)])
    if field.kind == "node":
        return "node id" + (f" ({', '.join(field.refers)})" if field.refers else "")
    if field.kind == "asset":
        return f"{field.asset.replace('_', ' ')} file"
    text = _KINDS.get(field.kind, field.kind) + " or Molang" * (field.formula and field.kind != "script")
    if (field.low, field.high) != (-FAR, FAR):
        text += f", {field.low:,.10g} to {field.high:,.10g}"
    return text + (f" ({field.unit})" if field.unit else "")


def _default(field: Field) -> str:
    if field.required:
        return "required"
    value = plain(field.default)
    return "unset" if value is None else "" if value == {} else f"`{json.dumps(value, ensure_ascii=False)}`"
