"""One emitter's keys, and which engine's rules they follow."""

import re
from collections.abc import Iterable
from typing import Any

from app.importers.fields import Fields, number

_CREATOR_KEYS = ("emissionRate", "positionType", "spriteFrameUuid", "textureUuid")


class Settings:
    def __init__(self, pairs: Iterable[tuple[str, Any]], pex: bool) -> None:
        self.fields = Fields(pairs, lambda name: name.strip().lower())
        self.pex = pex
        self.creator = not pex and any(name in self.fields for name in _CREATOR_KEYS)
        # A pex does not say which way y points. Particle Designer, with y up, writes this key; Starling does not.
        self.starling = pex and self("yCoordFlipped") != 1
        self.flip = -1.0 if self("yCoordFlipped") == -1 and not pex and not self.creator else 1.0
        # Where the emitter stood on its author's canvas, and two switches that no engine reads.
        self.fields.skip("sourcePositionx", "sourcePositiony", "absolutePosition", "blendAdditive")

    def __call__(self, name: str, default: float = 0.0) -> float:
        value = self.fields.get(name)
        # One editor leaves its own placeholders, such as __maxRadius__, in the mode that is not used.
        return default if re.fullmatch(r"\s*(__\w+__)?\s*", str(value)) else number(value, name, default)

    def text(self, name: str) -> str:
        return str(self.fields.get(name) or "").strip()

    def ends(self, name: str, variance: str = "", factor: float = 1.0, whole: bool = False) -> tuple[float, float]:
        base, reach = (int(self(name)) if whole else self(name)) * factor, abs(self(variance or f"{name}Variance"))
        return base - reach, base + reach
