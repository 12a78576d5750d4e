"""An emitter's behaviours, in the file's order. A type may come more than once."""

import re
from typing import Any

from app.importers.draft import Draft
from app.importers.fields import Fields, block, listed, number

_KNOWN = re.compile(
    r"(alpha|color|scale|rotation|moveSpeed)(Static)?|noRotation|move(Acceleration|Path)|spawn(Point|Burst|Shape)"
    r"|texture(Single|Random|Ordered)|animated(Single|Random)|blendMode"
)


class Behaviours:
    def __init__(self, draft: Draft, entries: Any) -> None:
        self._entries: list[tuple[str, Fields]] = []
        for entry in (block(entry, "behaviors") for entry in listed(entries)):
            if _KNOWN.fullmatch(sort := str(entry.get("type"))):
                self._entries.append((sort, entry.block("config")))
            else:
                draft.warn(f"the behaviour {sort[:40]} is unknown, and is left out")
                entry.skip("config")

    def __contains__(self, sort: str) -> bool:
        return bool(self.every(sort))

    def every(self, *sorts: str) -> list[tuple[str, Fields]]:
        return [entry for entry in self._entries if entry[0] in sorts]

    def last(self, *sorts: str) -> Fields:
        """The config that has the last word, or an empty one."""
        return found[-1][1] if (found := self.every(*sorts)) else Fields()


def ends(fields: Fields, low: str, high: str, factor: float = 1.0, default: float = 0.0) -> tuple[float, float]:
    return number(fields.get(low), low, default) * factor, number(fields.get(high), high, default) * factor
