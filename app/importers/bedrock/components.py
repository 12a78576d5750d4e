"""An effect's components."""

from typing import Any

from app.importers.fields import Fields

BLOCK = 100.0
"""Pixels."""


class Components:
    def __init__(self, fields: Fields) -> None:
        fields.refold(lambda name: name.lower().removeprefix("minecraft:"))
        self._fields = fields

    def __contains__(self, name: str) -> bool:
        return name in self._fields

    def value(self, name: str) -> Any:
        return self._fields.get(name)

    def __getitem__(self, name: str) -> Fields:
        return self._fields.block(name)
