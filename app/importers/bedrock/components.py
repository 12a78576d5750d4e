"""An effect's components, with a record of which have been read."""

from typing import Any

from app.importers.draft import block

BLOCK = 100.0
"""Pixels."""


class Components:
    def __init__(self, fields: dict[str, Any]) -> None:
        self._fields = {name.lower().removeprefix("minecraft:"): value for name, value in fields.items()}
        self.unread = set(self._fields)

    def __contains__(self, name: str) -> bool:
        return name in self._fields

    def value(self, name: str) -> Any:
        self.unread.discard(name)
        return self._fields.get(name)

    def __getitem__(self, name: str) -> dict[str, Any]:
        return block(self.value(name), name)
