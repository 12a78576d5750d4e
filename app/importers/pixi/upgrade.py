"""The old editor's format, as the behaviours that the library turns it into."""

from typing import Any

from app.importers.draft import block, flag, number


def behaviours(old: dict[str, Any]) -> dict[str, dict[str, Any]]:
    found: dict[str, dict[str, Any]] = {}
    for name, multiplier in (
        ("alpha", ""),
        ("color", ""),
        ("scale", "minimumScaleMultiplier"),
        ("speed", "minimumSpeedMultiplier"),
    ):
        if value := block(old.get(name), name):
            ends = {"list": [{"time": 0, "value": value.get("start")}, {"time": 1, "value": value.get("end")}]}
            least = (value if "start" in value else old).get(multiplier)
            found["moveSpeed" if name == "speed" else name] = {
                name: ends if "start" in value else value,
                "minMult": least,
            }
    push, path = block(old.get("acceleration"), "acceleration"), block(old.get("extraData"), "extraData").get("path")
    if number(push.get("x"), "acceleration.x") or number(push.get("y"), "acceleration.y"):
        move = found.pop("moveSpeed", {})
        first = block(next(iter(move.get("speed", {}).get("list") or []), None), "speed")
        speed = number(first.get("value"), "speed")
        found["moveAcceleration"] = {
            "accel": push,
            "minStart": speed * number(move.get("minMult"), "minimumSpeedMultiplier", 1),
            "maxStart": speed,
            "rotate": not flag(old.get("noRotation")),
            "maxSpeed": old.get("maxSpeed"),
        }
    elif path:
        found["movePath"] = found.pop("moveSpeed", {}) | {"path": path}
    start, spin = block(old.get("startRotation"), "startRotation"), block(old.get("rotationSpeed"), "rotationSpeed")
    found["rotation"] = {
        "minStart": start.get("min"),
        "maxStart": start.get("max"),
        "minSpeed": spin.get("min"),
        "maxSpeed": spin.get("max"),
        "accel": old.get("rotationAcceleration"),
    }
    if flag(old.get("noRotation")):
        found["noRotation"] = {}
    return found | {"blendMode": {"blendMode": old.get("blendMode")}} | _spawn(old)


def _spawn(old: dict[str, Any]) -> dict[str, dict[str, Any]]:
    sort, circle = str(old.get("spawnType")).lower(), block(old.get("spawnCircle"), "spawnCircle")
    if sort == "burst":
        return {"spawnBurst": {"start": old.get("angleStart"), "spacing": old.get("particleSpacing")}}
    if sort in ("circle", "ring"):
        ring = {"innerRadius": circle.get("minR"), "affectRotation": True} if sort == "ring" else {}
        return {"spawnShape": {"type": "torus", "data": circle | {"radius": circle.get("r")} | ring}}
    if sort in ("rect", "polygonalchain"):
        return {"spawnShape": {"type": sort, "data": old.get("spawnRect" if sort == "rect" else "spawnPolygon")}}
    return {}
