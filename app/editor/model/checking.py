"""The checks that every edit passes."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from app.errors import EmberstageError
from app.expr.program import compile_expression
from project_schema.codec.decode import decode_field
from project_schema.codec.describe import Field, fields_of
from project_schema.codec.paths import PathError
from project_schema.codec.problems import SchemaError
from project_schema.codec.tree import nodes_by_id
from project_schema.project import Project


@contextmanager
def refusing() -> Iterator[None]:
    """Turn the schema's complaints into the error that the editor shows."""
    try:
        yield
    except (SchemaError, PathError) as error:
        raise EmberstageError(str(error)) from None


def check_changes(before: Project, after: Project) -> None:
    """Check each changed field with the file reader, so that no edit can make a project that fails to reopen."""
    old_nodes = nodes_by_id(before)
    pairs = [(f"{name}.", old_nodes.get(name), node) for name, node in nodes_by_id(after).items()]
    for prefix, old, new in (("", before, after), *pairs):
        for name, field in fields_of(type(new)).items() if new is not old else ():
            if name not in ("nodes", "children", "tracks") and getattr(new, name) is not getattr(old, name, None):
                decode_field(field, getattr(new, name), prefix + name)


def checked_value(field: Field, raw: object) -> Any:
    with refusing():
        value = decode_field(field, raw)
    if field.formula:
        for part in value if isinstance(value, tuple) else (value,):
            if isinstance(part, str) and part:
                compile_expression(part)
    return value
