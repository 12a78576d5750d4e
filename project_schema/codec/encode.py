"""Structs as plain dicts and lists, ready for YAML or JSON."""

from typing import Any

from project_schema.codec.describe import fields_of, tag_of
from project_schema.values import Spec


def to_plain(struct: Spec) -> dict[str, Any]:
    """A struct's fields in declared order, with defaults left out. A node's children come last."""
    result: dict[str, Any] = {"type": tag_of(struct)} if tag_of(struct) else {}
    for name, field in fields_of(type(struct)).items():
        value = getattr(struct, name)
        if value != field.default or name == "schema_version":
            result[name] = plain(value)
    if "children" in result:
        result["children"] = result.pop("children")
    return result


def plain(value: object) -> Any:
    """Any field's value. Whole numbers lose their `.0`."""
    if isinstance(value, Spec):
        return to_plain(value)
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if isinstance(value, float):
        return int(value) if value.is_integer() else float(value)
    return value
