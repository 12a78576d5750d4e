"""The checks that every edit passes."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from app.errors import EmberstageError
from app.expr.program import compile_expression
from project_schema.decode import decode_field
from project_schema.describe import Field
from project_schema.paths import PathError
from project_schema.problems import SchemaError


@contextmanager
def refusing() -> Iterator[None]:
    """Turn the schema's complaints into the error that the editor shows."""
    try:
        yield
    except (SchemaError, PathError) as error:
        raise EmberstageError(str(error)) from None


def checked_value(field: Field, raw: object) -> Any:
    with refusing():
        value = decode_field(field, raw)
    if field.formula:
        for part in value if isinstance(value, tuple) else (value,):
            if isinstance(part, str) and part:
                compile_expression(part)
    return value
