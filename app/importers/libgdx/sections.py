"""A libGDX file's emitters, and the sections that each is made of."""

import math
import re
from typing import Any

from app.errors import EmberstageError
from app.importers.draft import System, keys
from app.importers.fields import Fields, flag, number
from app.importers.terms import Term, call, drawn, lerp, plus, ranged, times

_HEADING = re.compile(r"- (.+?) -")
_OLD_HEADINGS = {"scale": "x scale", "image path": "image paths"}
_CYCLE = {"input": "v.emitter_age", "range": "v.emitter_lifetime"}
_VALUES = (
    "delay", "duration", "emission", "life", "life offset", "x offset", "y offset", "spawn width", "spawn height",
    "x scale", "y scale", "velocity", "angle", "rotation", "wind", "gravity", "transparency",
)  # fmt: skip
_VALUE_KEYS = ("active", "lowMin", "lowMax", "highMin", "highMax", "relative")


class Section:
    """`key: value` lines. A scaled value is low + (high - low) × its curve, or low + high × its curve if relative."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.fields = Fields(fold=str.lower)
        self._lines: dict[str, int] = {}
        self.unit = 1.0
        """Multiplies its low and high."""
        self.ended = False
        """Only the end of its curve is ever read."""
        self.paths: list[str] = []
        self.reading: dict[str, str] = {}
        """Where its life curve is read, if particles start part of the way through life."""

    def add(self, line: str, line_number: int) -> None:
        if self.name == "image paths":
            self.paths.append(line)
        else:
            key, _, value = (part.strip() for part in line.partition(":"))
            self.fields.add(key, value)
            self._lines[key.lower()] = line_number

    def __call__(self, key: str, default: float = 0.0) -> float:
        return number(self.fields.get(key), f"line {self._lines.get(key.lower())}: {self.name}: {key}", default)

    def word(self, key: str) -> str:
        return str(self.fields.get(key, "")).lower()

    def series(self, key: str) -> list[float]:
        return [self(f"{key}{i}") for i in range(int(min(self(f"{key}Count"), len(self.fields))))]

    @property
    def active(self) -> bool:
        return bool(self.fields) and self.word("active") != "false"

    @property
    def points(self) -> list[tuple[float, float]]:
        points = list(zip(self.series("timeline"), self.series("scaling"), strict=False)) or [(0.0, 1.0)]
        return [(0.0, points[-1][1])] if self.ended else sorted(points, key=lambda point: point[0])

    @property
    def changes(self) -> bool:
        """libGDX goes by the number of points, and not by their values."""
        return self.active and len(self.points) > 1

    @property
    def relative(self) -> bool:
        return flag(self.word("relative")) and self.name != "transparency"

    @property
    def flat(self) -> bool:
        return len({scale for _, scale in self.points}) == 1

    def ends(self, side: str, factor: float = 1.0) -> tuple[float, float]:
        low, high = (self(side + end) * self.unit if self.active else 0.0 for end in ("Min", "Max"))
        if self.name == "emission" and low == high:
            low = high = math.trunc(low)
        return low * factor, high * factor

    @property
    def peak(self) -> float:
        """The largest that it can be, either way."""
        pairs = [(low, high) for low in self.ends("low") for high in self.ends("high")]
        return max(abs(float(self.mix(*pair, scale))) for pair in pairs for _, scale in self.points)

    def mix(self, low: Term, high: Term, scale: Term) -> Term:
        if self.relative:
            return plus(low, times(high, scale))
        if not isinstance(scale, str):
            return plus(times(low, 1 - scale), times(high, scale))
        return times(high, scale) if low == 0 else lerp(low, high, scale)

    def native(self, factor: float = 1.0) -> tuple[Any, Any] | None:
        """As a per-particle number and a life curve that multiplies it, if it is such a product."""
        low, high, one = self.ends("low", factor), self.ends("high", factor), keys([(0, 1.0)])
        if self.flat and (low[0] == low[1] or high[0] == high[1] or self.points[0][1] == 0):
            return ranged(*(float(self.mix(low[i], high[i], self.points[0][1])) for i in (0, 1))), one
        if self.reading:
            return None
        if low == (0, 0):
            return ranged(*high), keys(self.points)
        if low[0] == low[1] and high[0] == high[1]:
            values = [(at, float(self.mix(low[0], high[0], scale))) for at, scale in self.points]
            most = max((value for _, value in values), key=abs)
            return most, keys((at, value / most) for at, value in values) if most else one
        return None

    def term(self, system: System, factor: float = 1.0) -> Term:
        """As an expression over a particle's life."""
        name = self.name.replace(" ", "_")
        if self.flat:
            ends = (drawn(*self.ends(side, factor)) for side in ("low", "high"))
            return system.remember(name, self.mix(next(ends), next(ends), self.points[0][1]))
        low, high = (system.remember(f"{name}_{side}", drawn(*self.ends(side, factor))) for side in ("low", "high"))
        return self.mix(low, high, system.curve(f"{name}_curve", keys(self.points), **self.reading))

    def over_cycle(self, system: System, draw: int, factor: float = 1.0) -> Term:
        """As an expression over the emitter's cycle, whose ends are drawn once for each cycle."""

        def end(side: str, which: int) -> Term:
            low, high = self.ends(side, factor)
            if self.name.startswith("life") and flag(self.word("independent")):
                return drawn(low, high)
            value = lerp(low, high, f"v.emitter_random_{which}")
            return call("trunc", value) if self.name == "emission" else value

        scale = (
            self.points[0][1]
            if self.flat
            else system.curve(f"{self.name.replace(' ', '_')}_curve", keys(self.points), **_CYCLE)
        )
        return self.mix(end("low", draw % 4 + 1), end("high", draw), scale)


class Emitter:
    def __init__(self, name: str) -> None:
        self.name = name
        self.sections: dict[str, Section] = {}
        self.fields = Fields(fold=str.lower)

    def add(self, heading: str) -> Section:
        name = _OLD_HEADINGS.get(heading.lower(), heading.lower())
        section = self.sections[name] = Section(name)
        self.fields.add(heading if name == heading.lower() else name, section.fields)
        return section

    def __getitem__(self, name: str) -> Section:
        self.fields.get(name)
        return self.sections.get(name) or Section(name)

    def skip_idle_values(self) -> None:
        """Every value is written out whole, also where the shape or a switch leaves it, or part of it, no effect."""
        for section in (self[name] for name in _VALUES):
            section.fields.skip(*_VALUE_KEYS, *["independent"] * section.name.startswith("life"))
            for series in ("scaling", "timeline"):
                section.series(series)


def parse(source: str) -> list[Emitter]:
    emitters: list[Emitter] = []
    lines, section, name = [line.strip() for line in source.split("\n")], None, ""
    for index, line in enumerate(lines):
        ahead = [later.lower() for later in lines[index + 1 : index + 4]]
        # An emitter's name may be blank, and the line above that is then the last emitter's image.
        is_image = section is not None and section.name == "image paths" and not section.paths and not any(ahead[:1])
        if line and not is_image and next(filter(None, ahead), "") == "- delay -":
            name = line
        elif heading := _HEADING.fullmatch(line):
            if heading[1].lower() == "delay":
                emitters.append(Emitter(name or "Emitter"))
                name = ""
            section = emitters[-1].add(heading[1]) if emitters else None
        elif section is not None and line:
            section.add(line, index + 1)
    if not emitters or len(emitters) > 500:
        raise EmberstageError(f"it must have from 1 to 500 emitters, not {len(emitters)}")
    for emitter in emitters:
        for part in ("duration", "count", "emission", "life", "x scale"):
            if part not in emitter.sections:
                raise EmberstageError(
                    f"the emitter {emitter.name[:40]!r} has no {part.title()} section: the file is cut short or damaged"
                )
    return emitters
