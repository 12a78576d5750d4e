"""The format as a JSON Schema, in the form that saving writes. The reader accepts more spellings."""

from typing import Any

from project_schema.codec.describe import EASE_NAMES, PROJECT, Field, all_structs, fields_of, tag_of
from project_schema.codec.encode import plain
from project_schema.values import Range, Spec

_TEXT = {"type": "string"}
_NUMBER = {"type": "number"}
_SIMPLE: dict[str, dict[str, Any]] = {
    "bool": {"type": "boolean"},
    "seed": {"type": "integer"},
    "color": _TEXT | {"pattern": "^#([0-9a-f]{6}|[0-9a-f]{8})$"},
    "ease": {"anyOf": [{"enum": list(EASE_NAMES)}, {"type": "array", "items": _NUMBER, "minItems": 4, "maxItems": 4}]},
    "keyed": {},
}


def json_schema() -> dict[str, Any]:
    definitions = {struct.__name__: _struct(struct) for struct in all_structs()}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **_type(PROJECT), "$defs": definitions}


def _struct(struct: type[Spec]) -> dict[str, Any]:
    fields = fields_of(struct)
    properties = {"type": {"const": tag_of(struct)}} if tag_of(struct) else {}
    required = [*properties, *(name for name, field in fields.items() if field.required)]
    for name, field in fields.items():
        default = {} if field.required else {"default": plain(field.default)}
        properties[name] = {"description": field.help, **_type(field), **default}
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


def _type(field: Field) -> dict[str, Any]:
    options = [*_options(field), *([{"type": "null"}] if field.optional else [])]
    return options[0] if len(options) == 1 else {"anyOf": options}


def _options(field: Field) -> list[dict[str, Any]]:
    if field.item:
        return [{"type": "array", "items": _type(field.item)}]
    if field.kind == "vec2":
        return [{"type": "array", "items": _type(field.part("")), "minItems": 2, "maxItems": 2}]
    if field.kind in ("float", "int", "number"):
        limits = {"minimum": plain(field.low), "maximum": plain(field.high)}
        number = {"type": "integer" if field.kind == "int" else "number", **limits}
        return [number, *[_reference(Range)] * (field.kind == "number"), *[_TEXT] * field.formula]
    if field.choices:
        return [{"enum": list(field.choices)}]
    return list(map(_reference, field.structs)) or [_SIMPLE.get(field.kind, _TEXT)]


def _reference(struct: type[Spec]) -> dict[str, Any]:
    return {"$ref": f"#/$defs/{struct.__name__}"}
