"""Version 2 kept a field and an attractor inside each system. They are now nodes that affect it alone."""

from collections.abc import Iterator
from typing import Any

from migrations.layout import ANY, SWITCHES, Data, pick, require, word


def _block(*keys: str, **layouts: object) -> Data:
    return {"enabled": set(SWITCHES), **dict.fromkeys(keys, ANY), **layouts}


_FORCE = _block("strength", "min", "max", "direction", mode={"fixed", "random"}, curve=[(ANY, ANY)])
_SYSTEM: Data = {
    **dict.fromkeys(("name", "seed", "position", "rate", "image", "color"), ANY),
    "particle": dict.fromkeys(("lifetime", "speed", "direction", "spread", "size"), ANY),
    "gravity": _FORCE,
    "wind": _FORCE,
    "noise": _block("strength", "range", "speed"),
    "field": _block("x", "y", "strength", "radius", "falloff"),
    "attraction": _block("x", "y", "radius", "duration", "delay", "delay_mode", "path"),
}
_LAYOUT: Data = {**dict.fromkeys(("schema_version", "name", "duration"), ANY), "systems": [_SYSTEM]}


def v2_to_v3(project: Data) -> Data:
    require(project, _LAYOUT)
    systems = enumerate(project.get("systems", []), start=1)
    return {
        **pick(project, "name"),
        "timeline": pick(project, "duration"),
        "nodes": [node for number, system in systems for node in _nodes(f"system{number}", system)],
    }


def _nodes(name: str, system: Data) -> Iterator[Data]:
    modifiers = {key: _force(system[key]) for key in ("gravity", "wind") if system.get(key)}
    yield {
        "type": "particles",
        "id": name,
        **pick(system, "name", "seed"),
        "transform": pick(system, "position"),
        "emission": pick(system, "rate"),
        "particle": {key: _number(value) for key, value in (system.get("particle") or {}).items()},
        "appearance": pick(system, "color") | ({"images": [system["image"]]} if "image" in system else {}),
        "modifiers": modifiers | pick(system, "noise"),
    }
    if field := system.get("field"):
        yield _placed("field", name, field) | pick(field, "strength", "falloff")
    if pull := system.get("attraction"):
        approach = {"type": "timed", **pick(pull, "duration", "path")}
        yield _placed("attractor", name, pull) | pick(pull, "delay", "delay_mode") | {"approach": approach}


def _placed(kind: str, system: str, block: Data) -> Data:
    return {
        "type": kind,
        "id": f"{system}_{kind}",
        "transform": {"position": [block.get("x", 0), block.get("y", 0)]},
        "affects": [system],
        **pick(block, "enabled", "radius"),
    }


def _number(value: Any) -> Any:
    return {"min": value[0], "max": value[1]} if isinstance(value, list) and len(value) == 2 else value


def _force(block: Data) -> Data:
    force = pick(block, "enabled", "strength", "direction")
    if word(block.get("mode")) == "random":
        force["strength"] = pick(block, "min", "max")
    if block.get("curve"):
        force["over_life"] = [{"at": at, "value": value} for at, value in block["curve"]]
    return force
