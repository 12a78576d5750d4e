"""The old editor's format, as the behaviours that the library's `upgradeConfig` turns it into."""

from collections.abc import Iterator
from typing import Any, TypeAlias

from app.importers.draft import Draft
from app.importers.fields import Fields, block, flag, listed, number
from app.importers.pixi.behaviours import ends

Behaviour: TypeAlias = tuple[str, dict[str, Any]]


def entries(draft: Draft, old: Fields) -> list[dict[str, Any]]:
    # The editor writes these whether or not they apply. The images that orderedArt orders are the game's.
    old.skip("maxSpeed", "particleSpacing", "angleStart", "orderedArt", "minimumScaleMultiplier")
    old.skip("minimumSpeedMultiplier")
    found = [*_look(old), *_move(old), *_turn(old), *_spawn(draft, old)]
    return [{"type": sort, "config": config} for sort, config in found]


def _multiplier(old: Fields, name: str) -> float:
    """It lies inside a start and an end, or beside a list. Version 4 takes it from either place."""
    key, curve = f"minimum{name.title()}Multiplier", old.block(name)
    inside, beside = curve.get(key), old.get(key)
    first, second = (inside, beside) if "start" in curve else (beside, inside)
    return number(second if first is None else first, key, 1)


def _look(old: Fields) -> Iterator[Behaviour]:
    for name in ("alpha", "color", "scale"):
        if curve := old.block(name):
            yield name, {name: curve, "minMult": _multiplier(old, name) if name == "scale" else None}
    yield "blendMode", {"blendMode": old.get("blendMode")}


def _move(old: Fields) -> Iterator[Behaviour]:
    curve, push, least = old.block("speed"), old.block("acceleration"), _multiplier(old, "speed")
    points = [block(point, "speed") for point in listed(curve.get("list"))]
    values = [point.get("value") for point in points] or [curve.get("start"), curve.get("end", curve.get("start"))]
    speeds = [number(value, "speed") for value in values]
    if any(ends(push, "x", "y")):
        start = {"minStart": speeds[0] * least, "maxStart": speeds[0], "maxSpeed": old.get("maxSpeed")}
        yield "moveAcceleration", start | {"accel": push, "rotate": not flag(old.get("noRotation"))}
    elif path := old.block("extraData").get("path"):
        yield "movePath", {"path": path, "speed": curve, "minMult": least}
        return
    elif len(set(speeds)) == 1 and len(points) < 2:
        yield "moveSpeedStatic", {"min": speeds[0] * least, "max": speeds[0]}
    else:
        yield "moveSpeed", {"speed": curve, "minMult": least}
        return
    # Only the first speed counts.
    curve.skip("list", "isStepped", "ease")


def _turn(old: Fields) -> Iterator[Behaviour]:
    start, spin = old.block("startRotation"), old.block("rotationSpeed")
    speeds = {"minSpeed": spin.get("min"), "maxSpeed": spin.get("max"), "accel": old.get("rotationAcceleration")}
    yield "rotation", {"minStart": start.get("min"), "maxStart": start.get("max")} | speeds
    if flag(old.get("noRotation")):
        yield "noRotation", {}


def _spawn(draft: Draft, old: Fields) -> Iterator[Behaviour]:
    sort = str(old.get("spawnType") or "point").lower()
    used = {"circle": "spawnCircle", "ring": "spawnCircle", "rect": "spawnRect", "polygonalchain": "spawnPolygon"}
    old.skip(*set(used.values()) - {used.get(sort)})
    if sort == "burst":
        yield "spawnBurst", {"start": old.get("angleStart"), "spacing": old.get("particleSpacing")}
    elif sort in ("circle", "ring"):
        circle = old.block("spawnCircle")
        inner = circle.get("minR")
        ring = {"innerRadius": inner, "affectRotation": True} if sort == "ring" else {}
        data = {"x": circle.get("x"), "y": circle.get("y"), "radius": circle.get("r")} | ring
        yield "spawnShape", {"type": "torus", "data": data}
    elif sort in used:
        yield "spawnShape", {"type": sort, "data": old.get(used[sort])}
    elif sort != "point":
        draft.warn(f"the spawnType {sort[:40]} is unknown, so a point stands in")
