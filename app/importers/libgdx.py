"""libGDX 2D particle files (`.p`)."""

import re
from typing import Any

import numpy as np

from app.errors import EmberstageError
from app.importers.draft import Draft, Picture, System, flag, keys, number
from app.importers.terms import Term, call, drawn, lerp, over, plus, ranged, text, times
from app.resources.image import straighten
from project_schema.values import hex_color

_HEADING = re.compile(r"- (.+?) -")
_CYCLE = {"input": "v.emitter_age", "range": "v.emitter_lifetime"}
_SKIPPED = {"input": "v.particle_age + v.life_offset", "range": "v.particle_lifetime + v.life_offset"}


class _Section:
    """`key: value` lines. A scaled value is low + (high - low) × its curve, or low + high × its curve if relative."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.fields: dict[str, tuple[str, int]] = {}
        self.paths: list[str] = []
        self.reading: dict[str, str] = {}
        """Where its life curve is read, if particles start part of the way through life."""

    def __call__(self, key: str, default: float = 0.0) -> float:
        value, line = self.fields.get(key.lower(), (None, 0))
        return number(value, f"line {line}: {self.name}: {key}", default)

    def word(self, key: str) -> str:
        return self.fields.get(key.lower(), ("", 0))[0].lower()

    def series(self, key: str) -> list[float]:
        return [self(f"{key}{i}") for i in range(int(min(self(f"{key}Count"), len(self.fields))))]

    @property
    def active(self) -> bool:
        return bool(self.fields) and self.word("active") != "false"

    @property
    def points(self) -> list[tuple[float, float]]:
        return sorted(zip(self.series("timeline"), self.series("scaling"), strict=False)) or [(0.0, 1.0)]

    @property
    def flat(self) -> bool:
        return len({scale for _, scale in self.points}) == 1

    def ends(self, side: str, factor: float = 1.0) -> tuple[float, float]:
        return (self(f"{side}Min") * factor, self(f"{side}Max") * factor) if self.active else (0.0, 0.0)

    def mix(self, low: Term, high: Term, scale: Term) -> Term:
        if flag(self.word("relative")):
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
            return drawn(low, high) if flag(self.word("independent")) else lerp(low, high, f"v.emitter_random_{which}")

        scale = (
            self.points[0][1]
            if self.flat
            else system.curve(f"{self.name.replace(' ', '_')}_curve", keys(self.points), **_CYCLE)
        )
        return self.mix(end("low", draw % 4 + 1), end("high", draw), scale)

    def mean(self, factor: float = 1.0) -> float:
        scale = float(np.interp(np.linspace(0, 1, 33), *np.transpose(self.points)).mean())
        return float(self.mix(sum(self.ends("low", factor)) / 2, sum(self.ends("high", factor)) / 2, scale))


class _Emitter(dict[str, _Section]):
    def __missing__(self, name: str) -> _Section:
        return _Section(name)


def read(draft: Draft, source: str) -> None:
    emitters: list[tuple[str, _Emitter]] = []
    lines, section = [line.strip() for line in source.split("\n")], None
    for index, line in enumerate(lines):
        following = next((later for later in lines[index + 1 : index + 4] if later), "")
        if heading := _HEADING.fullmatch(line):
            name = {"scale": "x scale", "image path": "image paths"}.get(heading[1].lower(), heading[1].lower())
            if name == "delay":
                emitters.append(
                    (next((line for line in reversed(lines[max(index - 3, 0) : index]) if line), "Emitter"), _Emitter())
                )
            if emitters:
                section = emitters[-1][1][name] = _Section(name)
        elif section is None or not line or following.lower() == "- delay -":
            continue
        elif section.name == "image paths":
            section.paths.append(line)
        else:
            key, _, value = line.partition(":")
            section.fields[key.strip().lower()] = value.strip(), index + 1
    if not emitters or len(emitters) > 500:
        raise EmberstageError(f"it must have from 1 to 500 emitters, not {len(emitters)}")
    for name, emitter in emitters:
        if lacking := [part for part in ("duration", "count", "emission", "life", "x scale") if part not in emitter]:
            raise EmberstageError(
                f"the emitter {name[:40]!r} has no {lacking[0].title()} section: the file is cut short or damaged"
            )
        system = draft.system(name)
        _births(draft, system, emitter)
        rim = _place(system, emitter)
        _motion(system, emitter, rim)
        _look(draft, system, emitter)


def _births(draft: Draft, system: System, emitter: _Emitter) -> None:
    delay, duration = (sum(emitter[name].ends("low", 0.001)) / 2 for name in ("delay", "duration"))
    for name in ("delay", "duration"):
        if len(set(emitter[name].ends("low"))) > 1:
            draft.warn(f"{system.id}: its {name} is a range, and the middle of it stands in")
    repeat, least, cap = flag(emitter["options"].word("continuous")), emitter["count"]("min"), emitter["count"]("max")
    rate, life = emitter["emission"].over_cycle(system, 1), emitter["life"].mean(0.001)
    system.particle["lifetime"] = emitter["life"].over_cycle(system, 3, 0.001)
    if flag(emitter["life"].word("independent")) and emitter["life"].flat and (native := emitter["life"].native(0.001)):
        system.particle["lifetime"] = native[0]
    if skipped := emitter["life offset"].mean(0.001):
        _skip_ahead(system, emitter)
        life = max(life - skipped, 0.001)
    first = least or float(
        emitter["emission"].mix(emitter["emission"]("lowMax"), 1.0, emitter["emission"].points[0][1]) == 0 or rate == 0
    )
    bursts = [{"count": first}] if first else []
    # While it emits, libGDX tops the count up to its minimum at every step.
    if least and (repeat or life < duration) and least > emitter["emission"].mean() * life:
        rate, cap = least * 60, min(least, cap)
        if emitter["emission"].mean() and cap < emitter["count"]("max"):
            draft.warn(f"{system.id}: it is held at its minimum count, so the emission on top of that is left out")
    system.emission |= {"rate": rate, "start": delay, "duration": duration, "max_particles": cap, "bursts": bursts}
    system.emission |= {"repeat": True, "sleep": delay} if repeat else {}
    system.node["space"] = "local" if flag(emitter["options"].word("attached")) else "world"


def _skip_ahead(system: System, emitter: _Emitter) -> None:
    """Life Offset: a particle lives only the rest of its life, and reads its curves from there on."""
    whole = system.remember("whole_life", emitter["life"].over_cycle(system, 3, 0.001))
    offset = call("min", emitter["life offset"].over_cycle(system, 2, 0.001), plus(whole, -0.001))
    system.run("birth", f"v.life_offset = {text(call('max', offset, 0))}")
    system.particle["lifetime"] = plus(whole, "-v.life_offset")
    for section in emitter.values():
        section.reading = _SKIPPED


def _place(system: System, emitter: _Emitter) -> Term | None:
    """Gives the angle on an ellipse's rim, if births lie there."""
    form, rim = emitter["spawn shape"].word("shape"), None
    x, y = (drawn(*emitter[f"{axis} offset"].ends("low")) for axis in "xy")
    shape: dict[str, Any] = {"type": "point"}
    if form in ("line", "square", "ellipse"):
        width, height = (
            emitter[f"spawn {side}"].over_cycle(system, draw) for side, draw in (("width", 2), ("height", 4))
        )
        if form == "square" or (form == "line" and 0 in (width, height)):
            shape = {"type": "rect", "size": [call("abs", width), call("abs", height)]}
            x, y = (plus(x, times(width, 0.5)), plus(y, times(height, 0.5))) if form == "line" else (x, y)
        elif form == "line":
            along = system.remember("along", drawn(0, 1))
            x, y = plus(x, times(width, along)), plus(y, times(height, along))
        elif flag(emitter["spawn shape"].word("edges")) or (width != height and 0 not in (width, height)):
            on_rim = flag(emitter["spawn shape"].word("edges"))
            side = {"top": (-179, 0), "bottom": (0, 179)}.get(emitter["spawn shape"].word("side") * on_rim, (0, 360))
            angle = system.remember("bearing", drawn(*side))
            depth = 0.5 if on_rim else system.remember("depth", times(call("sqrt", drawn(0, 1)), 0.5))
            x, y = plus(x, times(call("cos", angle), width, depth)), plus(y, times(call("sin", angle), height, depth))
            rim = angle if on_rim else None
        elif width == height:
            shape = {"type": "circle", "radius": times(call("abs", width), 0.5)}
    system.node["shape"] = shape | {"offset": [x, y]}
    return rim


def _motion(system: System, emitter: _Emitter, rim: Term | None) -> None:
    velocity, angle, wind, rise, rotation = (
        emitter[name] for name in ("velocity", "angle", "wind", "gravity", "rotation")
    )
    aligned, on_rim = (
        flag(emitter["options"].word("aligned")),
        rim is not None and not (angle.active and len(angle.points) > 1),
    )
    speed, lift, direction = (
        velocity.native(),
        rise.native(),
        angle.native() if angle.flat and not (aligned or on_rim) else None,
    )
    steady = on_rim or angle.flat or not angle.active
    native = speed and lift and steady and wind.ends("low") == wind.ends("high") == (0, 0) and not velocity.reading
    heading: Term = 0.0
    if not (native and direction):
        heading = rim if rim is not None and on_rim else angle.term(system)
    if speed and lift and native:
        system.particle |= {
            "speed": speed[0],
            "speed_over_life": speed[1],
            "direction": direction[0] if direction else heading,
        }
        if velocity.active and lift[0]:
            system.modifiers["rise"] = {"speed": lift[0], "over_life": lift[1]}
    elif velocity.active:
        pace = velocity.term(system)
        x, y = (
            plus(times(pace, call("cos", heading)), wind.term(system)),
            plus(times(pace, call("sin", heading)), rise.term(system)),
        )
        system.modifiers["drive"] = {"velocity_x": x, "velocity_y": y}
        if velocity.reading:
            # The part of life that is skipped is covered in one jump, at the velocity that it ends with.
            shape = system.node["shape"]
            shape["offset"] = [
                plus(place, times(part, "v.life_offset")) for place, part in zip(shape["offset"], (x, y), strict=True)
            ]
    if (rotation.flat or not rotation.active) and not aligned and (turned := rotation.native()):
        system.particle["rotation"] = turned[0]
    elif (rotation.flat or not rotation.active) and (steady or not aligned):
        system.particle["rotation"] = plus(rotation.term(system), heading if aligned else 0.0)
    else:
        system.modifiers.setdefault("drive", {})["rotation"] = plus(rotation.term(system), heading if aligned else 0.0)


def _look(draft: Draft, system: System, emitter: _Emitter) -> None:
    options, look, tint = emitter["options"], system.appearance, emitter["tint"]
    both = not emitter["y scale"].active
    for section, field, curve in (("x scale", "size", "size" if both else "width"), ("y scale", "height", "height"))[
        : 2 - both
    ]:
        size, shape = emitter[section].native() or (emitter[section].term(system), keys([(0, 1.0)]))
        if isinstance(size, dict) and size["min"] < 0:
            size = call("abs", drawn(size["min"], size["max"]))
        system.particle[field], look[f"{curve}_over_life"] = abs(size) if isinstance(size, float) else size, shape
    emitter["transparency"].fields.pop("relative", None)
    if emitter["transparency"].active:
        look["opacity"], look["opacity_over_life"] = emitter["transparency"].native() or (
            emitter["transparency"].term(system),
            keys([(0, 1.0)]),
        )
    channels = tint.series("colors")
    colors = [hex_color(*channels[i : i + 3]) for i in range(0, len(channels) - 2, 3)]
    if stops := list(zip(tint.series("timeline"), colors, strict=False)):
        look["color_over_life"] = keys(stops)
        if tint.reading and len(look["color_over_life"]) > 1:
            system.modifiers["tint"] = {"gradient_at": over(tint.reading["input"], tint.reading["range"])}
    look["blend"] = "add" if flag(options.word("additive")) else "normal"
    paths = emitter["image paths"].paths or [""]
    mode = options.word("spriteMode")
    pictures = [
        _picture(draft, path, flag(options.word("premultipliedAlpha")))
        for path in paths[: 256 if mode in ("random", "animated") else 1]
    ]
    look["images"] = [picture.ref for picture in pictures]
    if mode == "animated":
        look["flipbook"] = {"type": "images", "loop": False}
        if tint.reading:
            draft.warn(f"{system.id}: its animation starts at the first frame, whatever the Life Offset")


def _picture(draft: Draft, path: str, premultiplied: bool) -> Picture:
    picture = draft.picture(draft.beside(path)) or draft.missing(re.split(r"[\\/]", path)[-1])
    return draft.made(path, straighten(picture.pixels)) if premultiplied and picture.pixels is not None else picture
