"""The VALUE of a `PATH=VALUE` override, as text."""

import json
from typing import Any

from app.storage.yaml_text import parse_yaml


def _is_yaml(text: str) -> bool:
    return text == "null" or text[:1] + text[-1:] in ("[]", "{}", '""', "''")


def override_value(text: str) -> Any:
    """It stays text unless it is null, quoted, a [list] or a {block}. Raises TextError."""
    return parse_yaml(text).data if _is_yaml(text) else text


def override_text(value: object) -> str:
    """The inverse of `override_value`, for plain data."""
    is_bare = isinstance(value, str) and not _is_yaml(value) and value == value.strip()
    return str(value) if is_bare else json.dumps(value, ensure_ascii=False)
