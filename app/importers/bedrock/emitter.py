"""When and where a Bedrock effect gives birth, seen from the front: z is dropped."""

import math
from typing import Any

import numpy as np

from app.importers.bedrock.components import BLOCK, Components
from app.importers.bedrock.formulas import Formulas
from app.importers.fields import Fields, flag
from app.importers.terms import Term, call, drawn, length, over, plus, times

_SHAPES = ("point", "custom", "sphere", "disc", "box", "entity_aabb")
Vector = list[Term]


def timetable(formulas: Formulas, parts: Components) -> None:
    system, steady = formulas.system, "emitter_rate_steady" in parts
    start = parts["emitter_initialization"]
    for field, script in (("creation_expression", "create"), ("per_update_expression", "emitter_step")):
        if statements := formulas.script(start.get(field), field):
            system.run(script, statements)
    system.emission["rate"] = 0.0
    if steady:
        rate = parts["emitter_rate_steady"]
        system.emission["rate"] = formulas.term(rate.get("spawn_rate"), "spawn_rate", 1)
        system.emission["max_particles"] = formulas.guess(formulas.term(rate.get("max_particles"), "max_particles", 50))
    if "emitter_rate_instant" in parts:
        count = formulas.term(parts["emitter_rate_instant"].get("num_particles"), "num_particles", 10)
        system.emission["bursts"] = [{"count": count}]
    elif not steady:
        system.emission["bursts"] = [{"count": 1}]
    parts["emitter_rate_manual"].skip("max_particles")
    looping = "emitter_lifetime_looping" in parts
    cycle = parts["emitter_lifetime_looping" if looping else "emitter_lifetime_once"]
    gates = parts["emitter_lifetime_expression"]
    if looping or "emitter_lifetime_once" in parts:
        active = formulas.guess(formulas.term(cycle.get("active_time"), "active_time", 10))
        sleep = formulas.guess(formulas.term(cycle.get("sleep_time"), "sleep_time")) if looping else 0.0
        system.emission |= {"duration": active} | (
            {"repeat": True, "sleep": sleep} if looping and active + sleep > 0 else {}
        )
    # A burst fires whatever the gates say, as it does in the game before they are first read.
    for field, script, idle in (
        ("activation_expression", "emit_while", 1.0),
        ("expiration_expression", "stop_when", 0.0),
    ):
        gates.skip(field)
        if steady and (gate := formulas.term(gates.get(field), field, idle)) != idle:
            system.scripts[script] = str(gate)


def launch(formulas: Formulas, parts: Components) -> None:
    """The shape, direction and speed. Native shapes serve where they can, and a birth script where they cannot."""
    sort = next((sort for sort in _SHAPES if f"emitter_shape_{sort}" in parts), "point")
    fields, system = parts[f"emitter_shape_{sort}"], formulas.system
    if sort == "entity_aabb":
        formulas.draft.warn(f"{system.id}: there is no entity to take a box from, so a point stands in")
    given = parts.value("particle_initial_speed")
    moves = "particle_motion_dynamic" in parts
    speed = formulas.term(given, "initial speed") if moves and not isinstance(given, list) else 0.0
    aim = fields.get("direction", [0, 0, 0] if sort == "custom" else "outwards")
    if moves and isinstance(given, list):
        aim, speed = given, 0.0
    radial = not isinstance(aim, list)
    if radial and str(aim).lower().rstrip("s") not in ("inward", "outward"):
        formulas.draft.warn(f"{system.id}: the direction {str(aim)[:40]} is unknown, so outwards stands in")
    # An offset's statements may set what the direction reads, so they run first.
    offset = [
        system.remember(f"offset_{axis}", part) if ";" in str(part) else part
        for axis, part in zip("xyz", formulas.vector(fields.get("offset"), "offset", 3), strict=True)
    ]
    shape, place, outward = _shape(formulas, sort, fields, radial and speed != 0)
    system.node["shape"] = shape | {"offset": [times(plus(offset[i], place[i]), BLOCK) for i in (0, 1)]}
    sign = -1.0 if radial and str(aim).lower().startswith("inward") else 1.0
    if radial and outward is None:
        system.node["shape"]["aim"] = "inward" if sign < 0 else "outward"
        system.particle["speed"] = formulas.native(times(speed, BLOCK))
        return
    x, y, z = (
        system.remember(f"aim_{axis}", times(part, sign))
        for axis, part in zip(
            "xyz", formulas.vector(aim, "direction", 3) if outward is None or not radial else outward, strict=True
        )
    )
    seen = length(x, y)
    if aim is not given:
        seen = times(speed, 1.0 if z == 0 and not isinstance(seen, str) and seen else over(seen, length(x, y, z)))
    system.particle |= {"direction": call("atan2", y, x), "speed": formulas.native(times(seen, BLOCK))}


def _shape(formulas: Formulas, sort: str, fields: Fields, aims: bool) -> tuple[dict[str, Any], Vector, Vector | None]:
    """A native shape, or a point with a place in blocks and the way out from there."""
    system, surface, origin = formulas.system, flag(fields.get("surface_only")), [0.0, 0.0, 0.0]
    point: dict[str, Any] = {"type": "point"}
    radius = formulas.term(fields.get("radius"), "radius", 1) if sort in ("sphere", "disc") else 0.0
    if sort == "box":
        return _box(formulas, formulas.vector(fields.get("half_dimensions"), "half_dimensions", 3), surface, aims)
    if sort != "disc":
        ball = {"type": "sphere", "radius": times(radius, BLOCK), "edge": surface}
        return ball if radius != 0 or aims else point, [*origin], None
    named = {"x": [1.0, 0, 0], "y": [0, 1.0, 0], "z": [0, 0, 1.0]}.get(str(fields.get("plane_normal", "y")).lower())
    normal = np.array(
        named or [formulas.guess(part) for part in formulas.vector(fields.get("plane_normal"), "plane_normal", 3)],
        float,
    )
    if math.hypot(*normal[:2]) < 1e-9:
        return {"type": "circle", "radius": times(radius, BLOCK), "edge": surface}, [*origin], None
    level = np.array([normal[1], -normal[0], 0]) / math.hypot(*normal[:2])
    deep = np.cross(normal / np.linalg.norm(normal), level)
    bearing = system.remember("bearing", drawn(0, 360))
    outward = [
        plus(times(call("cos", bearing), float(a)), times(call("sin", bearing), float(b)))
        for a, b in zip(level, deep, strict=True)
    ]
    distance = system.remember("distance_out", times(radius, 1.0 if surface else call("sqrt", drawn(0, 1))))
    return point, [times(part, distance) for part in outward], outward


def _box(formulas: Formulas, halves: Vector, surface: bool, aims: bool) -> tuple[dict[str, Any], Vector, Vector | None]:
    system = formulas.system
    if not surface and not aims:
        return {"type": "rect", "size": [times(call("abs", half), 2 * BLOCK) for half in halves[:2]]}, [0.0] * 3, None
    place: Vector = []
    face = system.remember("face", "math.random_integer(0, 2)") if surface else None
    for index, (axis, half) in enumerate(zip("xyz", halves, strict=True)):
        within = f"{face} == {index} ? math.random_integer(0, 1) * 2 - 1 : math.random(-1, 1)" if face else drawn(-1, 1)
        place.append(system.remember(f"place_{axis}", times(within, half)))
    return {"type": "point"}, place, place
