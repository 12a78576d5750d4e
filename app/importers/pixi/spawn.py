"""When and where a PixiJS emitter gives birth. Its y points down, so every y and angle changes sign."""

import math
from itertools import pairwise
from typing import Any

from app.importers.draft import Draft, System, block, flag, keys, listed, number
from app.importers.terms import Term, call, drawn, plus, times


def waves(system: System, config: dict[str, Any], each: int) -> None:
    gap, life = number(config.get("frequency"), "frequency"), number(config.get("emitterLifetime"), "emitterLifetime")
    gap, chance = gap if gap > 0 else 1.0, min(number(config.get("spawnChance"), "spawnChance"), 1.0)
    chance = chance if chance > 0 else 1.0
    count = math.ceil(min(life / gap, 1e12) - 1e-9) - 1 if life > 0 else None
    system.emission["max_particles"] = number(config.get("maxParticles"), "maxParticles") or 1000
    if each == 1 or gap < 0.002 or (count or 0) > 10_000:
        system.emission |= {"rate": each * chance / gap, "duration": None if count is None else count * gap}
        return
    burst = {"count": each if chance == 1 else call("floor", plus(each * chance, drawn(0, 1)))}
    if count is None:
        system.emission |= {"rate": 0, "duration": gap, "repeat": True, "bursts": [burst]}
    else:
        system.emission |= {"rate": 0, "bursts": [burst | {"shots": count, "interval": gap}] if count else []}


def place(
    draft: Draft,
    system: System,
    config: dict[str, Any],
    behaviours: dict[str, dict[str, Any]],
    each: int,
    turn: tuple[float, float],
) -> bool:
    """Sets the shape. True if the shape aims each particle, with the middle of `turn`, its own rotation, included."""
    x, y = _point(config.get("pos"), "pos")
    shape: dict[str, Any] = {"type": "point"}
    spawn, middle, aims = behaviours.get("spawnShape", {}), sum(turn) / 2, False
    sort, data = str(spawn.get("type")).lower(), spawn.get("data")
    across: Term = 0.0
    up: Term = 0.0
    if burst := behaviours.get("spawnBurst"):
        start, spacing, distance = (
            number(burst.get(name), f"spawnBurst.{name}") for name in ("start", "spacing", "distance")
        )
        shape, aims = {"type": "ring", "radius": distance, "aim": "outward"}, True
        if spacing:
            arc = abs(spacing) * (each - 1)
            turns = abs(spacing) * each / 360
            closed = arc > 360 or math.isclose(turns, 1)
            if closed and not math.isclose(turns, 1):
                draft.warn("its burst goes round more than once, so an evenly spaced ring stands in")
            shape |= {"spacing": "even", "slots": each, "arc": 360 if closed else arc}
            shape["start_angle"] = middle - start - (0 if closed or spacing < 0 else arc)
    elif sort == "rect":
        (left, top), (width, height) = (
            _point(data, "rect"),
            (number(block(data, "rect").get(side), f"rect.{side}") for side in "wh"),
        )
        shape, across, up = {"type": "rect", "size": [abs(width), abs(height)]}, left + width / 2, top - height / 2
    elif sort == "torus":
        ring, (across, up) = block(data, "torus"), _point(data, "torus")
        # Its radius is even, not its area, so the middle is denser than a circle's.
        radius = drawn(*(number(ring.get(name), f"torus.{name}") for name in ("innerRadius", "radius")))
        aims = flag(ring.get("affectRotation")) and turn[1] - turn[0] < 360
        if aims and middle % 360 not in (0, 180):
            bearing, radius = system.remember("bearing", drawn(0, 360)), system.remember("distance", radius)
            across, up = (
                plus(across, times(call("cos", bearing), radius)),
                plus(up, times(call("sin", bearing), radius)),
            )
            system.particle["direction"] = plus(bearing, middle)
        elif radius != 0 or aims:
            aim = ("inward" if middle % 360 else "outward") if aims else "direction"
            shape = {"type": "circle", "edge": True, "radius": radius, "aim": aim}
    elif sort == "polygonalchain":
        across, up = _chains(system, listed(data))
    elif spawn:
        draft.warn(f"the spawn shape {sort[:40]} is unknown, so a point stands in")
    system.node["shape"] = shape | {"offset": [plus(x, across), plus(y, up)]}
    return aims


def _point(value: Any, name: str) -> tuple[float, float]:
    point = block(value, name)
    return number(point.get("x"), f"{name}.x"), -number(point.get("y"), f"{name}.y")


def _chains(system: System, data: list[Any]) -> tuple[Term, Term]:
    """Curves for x and y by the share of the whole length, which jump from one chain to the next."""
    chains = [
        [_point(point, "polygonalChain") for point in listed(chain)]
        for chain in (data if data and isinstance(data[0], list) else [data])
    ]
    corners, travelled = [], 0.0
    for chain in filter(None, chains):
        corners.append((travelled, chain[0]))
        for before, after in pairwise(chain):
            travelled += math.dist(before, after)
            corners.append((travelled, after))
    if not travelled:
        return corners[0][1] if corners else (0.0, 0.0)
    x, y = (
        system.curve(
            f"chain_{name}",
            keys((at / travelled, point[axis]) for at, point in corners),
            input="v.particle_random_1",
            range=1.0,
        )
        for axis, name in enumerate("xy")
    )
    return x, y
