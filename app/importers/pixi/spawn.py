"""When and where a PixiJS emitter gives birth. Its y points down, so every y and angle changes sign."""

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from app.importers.draft import Draft, System, keys
from app.importers.fields import Fields, block, flag, listed, number
from app.importers.pixi.behaviours import Behaviours, ends
from app.importers.terms import Term, call, drawn, plus, times


class Turns:
    """Ranges of angles, each of which adds a draw to the angle that the shape gives."""

    def __init__(self, ranges: Iterable[tuple[float, float]]) -> None:
        ranges = list(ranges)
        self.term = plus(*(drawn(*pair) for pair in ranges))
        self.middle = sum(map(sum, ranges)) / 2
        self.spread = sum(abs(high - low) for low, high in ranges)
        self.draws = sum(low != high for low, high in ranges)


def read(
    draft: Draft, system: System, config: Fields, behaviours: Behaviours, turns: Turns, as_term: bool
) -> Term | None:
    """Sets the emission and the shape, and gives the angle that the shape adds to each particle's.

    None means that the shape aims them itself, with the middle of `turns` included. `as_term` asks it not to.
    """
    each = max(math.ceil(number(config.get("particlesPerWave"), "particlesPerWave", 1)), 1)
    _waves(draft, system, config, each)
    burst, area = behaviours.last("spawnBurst"), behaviours.last("spawnShape")
    start, spacing, distance = (
        number(burst.get(name), f"spawnBurst.{name}") for name in ("start", "spacing", "distance")
    )
    # Each sets the place anew, but a burst with no distance sets only the angle.
    if distance and behaviours.last("spawnBurst", "spawnShape") is burst:
        area = Fields()
    shape, aims = _area(draft, system, area)
    aim: Term | None = 0.0
    if aims and "spawnBurst" in behaviours and behaviours.last("spawnBurst", "spawnShape") is area:
        draft.warn("its burst's angles cannot be added to those of its torus, and are left out")
        spacing = 0.0
    elif "spawnBurst" in behaviours:
        offset = as_offset(system, shape)
        shape, aims = {"type": "circle", "edge": True, "radius": 0.0 if area else distance, "offset": offset}, True
    if spacing and each > 1:
        shape, aim = _even_ring(draft, system, shape, turns.middle, start, spacing, each), None
    elif spacing:
        shape, aim = {"type": "point", "offset": as_offset(system, shape, -start)}, -start
    elif aims and (as_term or turns.middle % 360 not in (0, 180)):
        aim = system.remember("aim", drawn(0, 360))
        shape = {"type": "point", "offset": as_offset(system, shape, aim)}
    elif aims:
        shape, aim = shape | {"aim": "inward" if turns.middle % 360 else "outward"}, None
    place = _point(config.get("pos"), "pos")
    system.node["shape"] = shape | {"offset": [plus(*pair) for pair in zip(place, shape["offset"], strict=True)]}
    return aim


def _waves(draft: Draft, system: System, config: Fields, each: int) -> None:
    gap, life = number(config.get("frequency"), "frequency"), number(config.get("emitterLifetime"), "emitterLifetime")
    gap, chance = gap if gap > 0 else 1.0, min(number(config.get("spawnChance"), "spawnChance"), 1.0)
    chance = chance if chance > 0 else 1.0
    count = _wave_count(life, gap) if life > 0 else None
    if count == 0:
        draft.warn("its emitterLifetime is no longer than its frequency, so it emits nothing, as in PixiJS")
    system.emission["max_particles"] = math.ceil(max(number(config.get("maxParticles"), "maxParticles"), 0)) or 1000
    if gap < 0.002 or (count or 0) > 10_000 or (each == 1 and (chance == 1 or gap < 0.05)):
        system.emission |= {"rate": each * chance / gap, "duration": None if count is None else count * gap}
        return
    # Up to a few, each particle takes its own chance. Beyond that, the count is only rounded at random.
    tries = [f"(math.random(0, 1) < {chance:.7g})"] * each if each <= 8 else [each * chance, drawn(0, 1)]
    burst = {"count": each if chance == 1 else call("floor", plus(*tries))}
    if count is None:
        system.emission |= {"rate": 0, "duration": gap, "repeat": True, "bursts": [burst]}
    else:
        system.emission |= {"rate": 0, "bursts": [burst | {"shots": count, "interval": gap}] if count else []}


def _wave_count(life: float, gap: float) -> int:
    """The gap comes off the life before each wave. Where it divides the life, rounding decides the last one."""
    if life / gap > 10_000:
        return math.ceil(min(life / gap, 1e12)) - 1
    count = 0
    while (life := life - gap) > 0:
        count += 1
    return count


def _area(draft: Draft, system: System, config: Fields) -> tuple[dict[str, Any], bool]:
    """A spawnShape, and whether it turns each particle outwards."""
    sort, data = str(config.get("type")).lower(), config.get("data")
    if sort == "rect":
        (left, top), (width, height) = _point(data, "rect"), ends(block(data, "rect"), "w", "h")
        middle = [left + width / 2, top - height / 2]
        return {"type": "rect", "size": [abs(width), abs(height)], "offset": middle}, False
    if sort in ("torus", "circle"):
        ring = block(data, sort)
        # Its radius is even, not its area, so the middle is denser than a circle's.
        radius = drawn(*ends(ring, "innerRadius", "radius"))
        shape = {"type": "circle", "edge": True, "radius": radius, "offset": _point(data, sort)}
        return shape, flag(ring.get("affectRotation"))
    if config and sort != "polygonalchain":
        draft.warn(f"the spawn shape {sort[:40]} is unknown, so a point stands in")
        config.skip("data")
    return {"type": "point", "offset": _chains(system, listed(data) if sort == "polygonalchain" else [])}, False


def _even_ring(
    draft: Draft, system: System, circle: dict[str, Any], turn: float, start: float, spacing: float, each: int
) -> dict[str, Any]:
    """Particle i of a wave lies at start + i × spacing, and heads `turn` further round."""
    inward = bool(circle["radius"]) and turn % 360 == 180
    if circle["radius"] and turn % 180:
        draft.warn("its burst's places cannot be kept apart from their directions, so the rotation turns both")
    slots = round(min(360 / abs(spacing), 1e9))
    whole_turns = math.isclose(slots * abs(spacing), 360) and each % slots == 0 and each // slots <= 16
    bursts, arc = system.emission.get("bursts", []), abs(spacing) * (each - 1)
    if whole_turns and each > slots and bursts and bursts[0]["count"] == each:
        system.emission["bursts"] = [bursts[0] | {"count": slots}] * (each // slots)
    elif arc > 360 and not whole_turns:
        draft.warn("its burst goes round more than once, so an evenly spaced ring stands in")
    closed = whole_turns or arc > 360
    return {
        "type": "ring",
        "radius": circle["radius"],
        "offset": circle["offset"],
        "aim": "inward" if inward else "outward",
        "spacing": "even",
        "slots": slots if whole_turns else each,
        "arc": 360 if closed else arc,
        "start_angle": turn * (not inward) - start - (0 if closed or spacing < 0 else arc),
    }


def as_offset(system: System, shape: dict[str, Any], bearing: Term | None = None) -> list[Term]:
    """A birthplace in a shape, as two terms. `bearing` says where on a circle it lies."""
    x, y = shape["offset"]
    if shape["type"] == "rect":
        return [plus(middle, drawn(-side / 2, side / 2)) for middle, side in zip((x, y), shape["size"], strict=True)]
    if shape["type"] == "circle" and shape["radius"] != 0:
        bearing = system.remember("bearing", drawn(0, 360)) if bearing is None else bearing
        radius = system.remember("distance", shape["radius"])
        return [plus(x, times(call("cos", bearing), radius)), plus(y, times(call("sin", bearing), radius))]
    return [x, y]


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
