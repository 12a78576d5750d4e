"""PixiJS particle-emitter JSON, in version 5's form or the old editor's."""

import re
from typing import Any

import numpy as np

from app.errors import EmberstageError
from app.importers.draft import Draft, System, block, flag, keys, listed, number
from app.importers.pixi import spawn, upgrade
from app.importers.pixi.path import as_molang
from app.importers.pixi.textures import Textures
from app.importers.terms import Term, call, drawn, plus, ranged, times
from project_schema.values import hex_color, rgba

_KNOWN = re.compile(
    r"(alpha|color|scale|rotation|moveSpeed)(Static)?|noRotation|move(Acceleration|Path)|spawn(Point|Burst|Shape)"
    r"|texture(Single|Random|Ordered)|animated(Single|Random)|blendMode"
)
Behaviours = dict[str, dict[str, Any]]


def read(draft: Draft, config: dict[str, Any]) -> None:
    if "behaviors" in config:
        entries = [block(entry, "behaviors") for entry in listed(config["behaviors"])]
        behaviours = {str(entry.get("type")): block(entry.get("config"), "config") for entry in entries}
    else:
        behaviours = upgrade.behaviours(config)
    for name in behaviours:
        if not _KNOWN.fullmatch(name):
            draft.warn(f"the behaviour {name[:40]} is unknown, and is left out")
    if flag(config.get("addAtBack")):
        draft.warn("addAtBack cannot be carried over, so newer particles are drawn in front")
    system = draft.system(draft.name)
    system.particle["lifetime"] = ranged(*_ends(block(config.get("lifetime"), "lifetime"), "min", "max"))
    each = max(int(number(config.get("particlesPerWave"), "particlesPerWave", 1)), 1)
    spawn.waves(system, config, each)
    own = behaviours.get("rotation") or behaviours.get("rotationStatic", {})
    low, high = sorted(
        _ends(own, *(("minStart", "maxStart") if "rotation" in behaviours else ("min", "max")), factor=-1)
    )
    aimed = spawn.place(draft, system, config, behaviours, each, (low, high))
    _motion(draft, system, behaviours, config.get("ease"), (low, high), aimed)
    _look(draft, system, behaviours, config.get("ease"))


def _ends(
    fields: dict[str, Any], low: str, high: str, factor: float = 1.0, default: float = 0.0
) -> tuple[float, float]:
    return number(fields.get(low), low, default) * factor, number(fields.get(high), high, default) * factor


def _color(value: Any) -> tuple[float, ...]:
    written = re.sub(r"^#?(\w)(\w)(\w)$", r"\1\1\2\2\3\3", str(value).strip().lower())
    digits = re.fullmatch(r"(?:#|0x)?(?:[0-9a-f]{2})?([0-9a-f]{6})", written)
    if not digits:
        raise EmberstageError(f"color: must be six hex digits, not {str(value)[:40]!r}")
    return rgba("#" + digits[1])[:3]


def _points(curve: Any, name: str, ease: Any) -> tuple[list[tuple[float, Any]], str]:
    """A curve's times and channels, and the easing between them. An `ease` warps the age, so the curve is resampled."""
    curve = block(curve, name)
    entries = [block(entry, name) for entry in listed(curve.get("list"))] or [
        {"value": "ffffff" if name == "color" else 1}
    ]
    points = sorted(
        (
            number(entry.get("time"), f"{name}.time"),
            _color(entry.get("value")) if name == "color" else (number(entry.get("value"), name),),
        )
        for entry in entries
    )
    stepped = flag(curve.get("isStepped")) and len(points) > 1 and points[1][0] < 1
    for warp in (curve.get("ease"), ease):
        if segments := [_segment(segment) for segment in listed(warp) if isinstance(segment, dict)][:64]:
            times = np.linspace(0, 1, 8 * max(len(segments), 3) + 1)
            index = np.minimum(times * len(segments), len(segments) - 1).astype(int)
            t, (start, control, end) = times * len(segments) - index, np.array(segments)[index].T
            warped, at = start + t * (2 * (1 - t) * (control - start) + t * (end - start)), [time for time, _ in points]
            if stepped:
                warped = np.array(at)[np.maximum(np.searchsorted(at, warped, "right") - 1, 0)]
            channels = np.array([np.interp(warped, at, row) for row in np.transpose([value for _, value in points])]).T
            points = [(float(time), tuple(row)) for time, row in zip(times, channels.tolist(), strict=True)]
    return points, "step" if stepped else "linear"


def _segment(segment: dict[str, Any]) -> list[float]:
    return [number(segment.get(name), f"ease.{name}") for name in ("s", "cp", "e")]


def _product(fields: dict[str, Any], name: str, ease: Any, factor: float = 1.0) -> tuple[tuple[float, float], Any]:
    """A curve with its `minMult`, as the ends of a number and a life curve whose peak is 1."""
    points, easing = _points(fields.get(name), name, ease)
    peak = max((value[0] for _, value in points), key=abs)
    ends = peak * factor * number(fields.get("minMult"), "minMult", 1), peak * factor
    return ends, keys(((at, value[0] / peak if peak else 1.0) for at, value in points), easing)


def _motion(
    draft: Draft, system: System, behaviours: Behaviours, ease: Any, turn: tuple[float, float], aimed: bool
) -> None:
    particle, spin, pushed = system.particle, behaviours.get("rotation", {}), behaviours.get("moveAcceleration")
    particle["spin"], particle["spin_acceleration"] = (
        ranged(*_ends(spin, "minSpeed", "maxSpeed", -1)),
        -number(spin.get("accel"), "accel"),
    )
    heading: Term | None = None
    if not aimed and ("movePath" in behaviours or (pushed and not flag(pushed.get("rotate"))) or turn[0] == turn[1]):
        heading = particle["direction"] = system.remember("heading", drawn(*turn))
    else:
        particle |= {
            "direction": particle.get("direction", (sum(turn) / 2 + 180) % 360 - 180),
            "spread": min(turn[1] - turn[0], 360),
        }
    if pushed:
        particle["speed"] = ranged(*_ends(pushed, "minStart", "maxStart"))
        x, y = _ends(block(pushed.get("accel"), "accel"), "x", "y")
        system.modifiers["gravity"] = {"strength": (x * x + y * y) ** 0.5, "direction": call("atan2", -y, x)}
        if limit := number(pushed.get("maxSpeed"), "maxSpeed"):
            system.modifiers["speed_limit"] = {"speed": limit}
    elif "moveSpeedStatic" in behaviours:
        particle["speed"] = ranged(*_ends(behaviours["moveSpeedStatic"], "min", "max"))
    elif move := behaviours.get("moveSpeed") or behaviours.get("movePath"):
        ends, curve = _product(move, "speed", ease)
        if not ("path" in move and _follow(draft, system, str(move["path"]), ends, curve, heading)):
            particle |= {"speed": ranged(*ends), "speed_over_life": curve}
    # The angle at birth is both the direction of travel and the sprite's own.
    if pushed and flag(pushed.get("rotate")):
        system.appearance |= {"facing": "velocity", "facing_min_speed": 0}
        particle |= {"spin": 0, "spin_acceleration": 0}
    elif "noRotation" in behaviours:
        particle["rotation"] = -number(behaviours["noRotation"].get("rotation"), "noRotation")
    elif heading is not None:
        particle["rotation"] = heading
    else:
        # No speed reaches this, so it keeps the heading that it was born with.
        system.appearance |= {"facing": "velocity", "facing_min_speed": 1e6}


def _follow(
    draft: Draft, system: System, formula: str, ends: tuple[float, float], curve: Any, heading: Term | None
) -> bool:
    if heading is None or as_molang(formula, "v.travelled") is None:
        draft.warn(f"the path {formula[:40]!r} cannot be carried over, so particles move straight")
        return False
    places = np.linspace(0, 1, 17)
    speeds = np.interp((places[1:] + places[:-1]) / 2, [key["at"] for key in curve], [key["value"] for key in curve])
    covered = system.curve(
        "covered", keys(zip(places.tolist(), [0.0, *(np.cumsum(speeds) / 16).tolist()], strict=True))
    )
    along = times(covered, system.remember("pace", drawn(*ends)), "v.particle_lifetime")
    aside = times(as_molang(formula, along) or 0.0, -1)
    cos, sin = call("cos", heading), call("sin", heading)
    x, y = _birthplace(system)
    system.modifiers["drive"] = {
        "x": plus(x, times(along, cos), times(aside, sin, -1)),
        "y": plus(y, times(along, sin), times(aside, cos)),
    }
    return True


def _birthplace(system: System) -> list[Term]:
    """The shape as an offset alone, since a driven position replaces the shape's."""
    shape = system.node["shape"]
    x, y = shape["offset"]
    if shape["type"] == "rect":
        x, y = (plus(middle, drawn(-side / 2, side / 2)) for middle, side in zip((x, y), shape["size"], strict=True))
    elif shape["type"] == "circle":
        bearing, radius = system.remember("bearing", drawn(0, 360)), system.remember("distance", shape["radius"])
        x, y = plus(x, times(call("cos", bearing), radius)), plus(y, times(call("sin", bearing), radius))
    system.node["shape"] = {"type": "point"}
    return [system.remember("born_x", x), system.remember("born_y", y)]


def _look(draft: Draft, system: System, behaviours: Behaviours, ease: Any) -> None:
    look, width = system.appearance, Textures(draft).dress(system, behaviours)
    system.particle["size"] = ranged(*_ends(behaviours.get("scaleStatic", {}), "min", "max", width, default=1))
    if "scale" in behaviours:
        ends, look["size_over_life"] = _product(behaviours["scale"], "scale", ease, width)
        system.particle["size"] = ranged(*ends)
    if isinstance(size := system.particle["size"], float) and size < 0:
        draft.warn("a negative scale cannot be carried over, so its size stands in")
        system.particle["size"] = -size
    look["opacity"] = number(behaviours.get("alphaStatic", {}).get("alpha"), "alpha", 1)
    if "alpha" in behaviours:
        points, easing = _points(behaviours["alpha"].get("alpha"), "alpha", ease)
        look["opacity_over_life"] = keys(((at, value[0]) for at, value in points), easing)
    look["color"] = hex_color(*_color(behaviours.get("colorStatic", {}).get("color", "ffffff")))
    if "color" in behaviours:
        points, easing = _points(behaviours["color"].get("color"), "color", ease)
        look["color_over_life"] = keys(((at, hex_color(*value)) for at, value in points), easing)
    blend = str(behaviours.get("blendMode", {}).get("blendMode") or "normal").lower().removesuffix("_npm")
    look["blend"] = blend if blend in ("add", "multiply", "screen") else "normal"
    if look["blend"] != blend:
        draft.warn(f"the blend mode {blend[:40]} has no match, so normal stands in")
