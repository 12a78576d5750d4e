"""How a PixiJS particle moves and turns. Its angle at birth is both its direction of travel and the sprite's own."""

import math
from itertools import pairwise
from typing import Any

import numpy as np

from app.importers.draft import Draft, System, keys
from app.importers.fields import Fields, flag, number
from app.importers.pixi.behaviours import Behaviours, ends
from app.importers.pixi.curves import Curves
from app.importers.pixi.path import as_molang
from app.importers.pixi.spawn import Turns, as_offset
from app.importers.terms import Term, call, drawn, plus, ranged, text, times

_MOVES = ("moveSpeed", "moveSpeedStatic", "moveAcceleration")


def turns(behaviours: Behaviours) -> Turns:
    """Each rotation behaviour adds its own draw to the angle at birth."""
    return Turns(
        ends(config, *(("minStart", "maxStart") if sort == "rotation" else ("min", "max")), factor=-1)
        for sort, config in behaviours.every("rotation", "rotationStatic")
    )


def needs_heading(behaviours: Behaviours, turns: Turns) -> bool:
    """Whether the angle at birth has to be a term, since no native direction and spread will do."""
    steered = "moveSpeed" in behaviours and "moveAcceleration" in behaviours
    return "movePath" in behaviours or steered or turns.draws > 1


def read(draft: Draft, system: System, behaviours: Behaviours, curves: Curves, turns: Turns, aim: Term | None) -> None:
    """`aim` is the angle that the spawn shape gives, or None if the shape aims particles itself."""
    particle, pushed = system.particle, behaviours.last("moveAcceleration")
    faces = flag(pushed.get("rotate"))
    heading: Term | None = None
    if aim is not None and (aim != 0 or needs_heading(behaviours, turns) or (pushed and not faces) or not turns.draws):
        heading = particle["direction"] = system.remember("heading", plus(aim, turns.term))
    else:
        particle |= {"direction": (turns.middle + 180) % 360 - 180, "spread": min(turns.spread, 360)}
    if "movePath" in behaviours:
        _follow(draft, system, behaviours.last("movePath"), curves, heading)
    elif pushed and "moveSpeed" in behaviours and heading is not None:
        _steer(draft, system, behaviours, curves, heading)
    else:
        _move(draft, system, behaviours, curves)
    spins = [config for _, config in behaviours.every("rotation")]
    # All of them add the speed that the last one drew.
    speeds = ends(behaviours.last("rotation"), "minSpeed", "maxSpeed", -len(spins))
    gain = -sum(number(config.get("accel"), "accel") for config in spins)
    still = -number(behaviours.last("noRotation").get("rotation"), "noRotation")
    if faces:
        system.appearance |= {"facing": "velocity", "facing_min_speed": 0}
        return
    particle |= {"spin": ranged(*speeds), "spin_acceleration": gain}
    if "noRotation" in behaviours:
        particle["rotation"] = still
    elif heading is not None:
        particle["rotation"] = heading
    else:
        # No speed reaches this, so it keeps the heading that it was born with.
        system.appearance |= {"facing": "velocity", "facing_min_speed": 1e6}


def _move(draft: Draft, system: System, behaviours: Behaviours, curves: Curves) -> None:
    """The move behaviours share one velocity, which the last one sets, and each of them moves the particle by it."""
    moves, pushed = behaviours.every(*_MOVES), behaviours.last("moveAcceleration")
    if "moveSpeed" in behaviours:
        speeds, system.particle["speed_over_life"] = _speed_curve(draft, behaviours, curves)
        system.particle["speed"] = ranged(*(speed * len(moves) for speed in speeds))
    elif moves:
        names = ("min", "max") if moves[-1][0] == "moveSpeedStatic" else ("minStart", "maxStart")
        system.particle["speed"] = ranged(*ends(moves[-1][1], *names, factor=len(moves)))
        if pushed:
            x, y = ends(pushed.block("accel"), "x", "y", len(moves))
            system.modifiers["gravity"] = {"strength": math.hypot(x, y), "direction": call("atan2", -y, x)}
        if limit := number(pushed.get("maxSpeed"), "maxSpeed"):
            system.modifiers["speed_limit"] = {"speed": limit * len(moves)}


def _speed_curve(draft: Draft, behaviours: Behaviours, curves: Curves) -> tuple[tuple[float, float], Any]:
    """moveSpeed rescales the last frame's velocity. So 0 loses the direction, and less reverses it at each frame."""
    speeds, curve = curves.product(behaviours.last("moveSpeed"), "speed")
    stuck = speeds[1] < 0 or (curve[0]["value"] == 0 and behaviours.every(*_MOVES)[-1][0] == "moveSpeed")
    if stuck and "moveAcceleration" not in behaviours:
        draft.warn("its speed curve starts at 0 or is negative, so particles stay where they are born, as in PixiJS")
        return (0.0, 0.0), keys([(0, 1.0)])
    kept = curve[:1]
    for key, following in pairwise(curve):
        stepped = key.get("ease") == "step"
        if key["value"] == 0 and (stepped or following["value"] == 0) and "moveAcceleration" not in behaviours:
            break
        if key["value"] * following["value"] < 0 and not stepped:
            share = key["value"] / (key["value"] - following["value"])
            kept.append(key | {"at": key["at"] + (following["at"] - key["at"]) * share, "value": 0.0})
        kept.append(following)
    return speeds, [key | {"value": max(key["value"], 0.0)} for key in kept]


def _steer(draft: Draft, system: System, behaviours: Behaviours, curves: Curves, heading: Term) -> None:
    """With moveSpeed, an acceleration only turns the velocity, as the curve sets its length again at each frame."""
    moves, pushed = behaviours.every(*_MOVES), behaviours.last("moveAcceleration")
    speeds, curve = _speed_curve(draft, behaviours, curves)
    x, y = ends(pushed.block("accel"), "x", "y")
    speed = times(system.remember("pace", drawn(*speeds)), system.curve("speed_curve", curve))
    at_rest = ends(pushed, "minStart", "maxStart") == (0, 0) and moves[-1][1] is pushed
    system.run("birth", f"v.course = {text(call('atan2', -y, x) if at_rest else heading)}")
    across, up = (times(speed, call(part, "v.course")) for part in ("cos", "sin"))
    turned = call("atan2", plus(up, times("q.delta_time", -y)), plus(across, times("q.delta_time", x)))
    system.run("particle_step", f"v.course = {text(turned)}")
    system.modifiers["drive"] = {"velocity_x": times(across, len(moves)), "velocity_y": times(up, len(moves))}


def _follow(draft: Draft, system: System, config: Fields, curves: Curves, heading: Term | None) -> None:
    formula, (speeds, curve) = str(config.get("path") or "x"), curves.product(config, "speed")
    if as_molang(formula, "v.travelled") is None:
        draft.warn(f"the path {formula[:40]!r} cannot be carried over, so particles move straight")
        system.particle |= {"speed": ranged(*speeds), "speed_over_life": curve}
        return
    at, values = (np.array([key[name] for key in curve]) for name in ("at", "value"))
    places = np.union1d(np.linspace(0, 1, 17), at)
    middles = (places[1:] + places[:-1]) / 2
    stepped = curve[0].get("ease") == "step"
    shares = values[np.searchsorted(at, middles) - 1] if stepped else np.interp(middles, at, values)
    totals = [0.0, *np.cumsum(shares * np.diff(places)).tolist()]
    covered = system.curve("covered", keys(zip(places.tolist(), totals, strict=True)))
    along = times(covered, system.remember("pace", drawn(*speeds)), "v.particle_lifetime")
    aside = times(as_molang(formula, along) or 0.0, -1)
    # A driven position replaces the shape's.
    shape = system.node["shape"]
    cos: Term
    sin: Term
    if heading is None:
        # Only the shape knows a particle's place in an even burst. A launch at speed 1 keeps that, and moves nothing.
        system.particle["speed"] = 1.0
        cos, sin, (x, y) = "v.particle_vx", "v.particle_vy", shape["offset"]
        along = plus(along, times(shape["radius"], -1 if shape["aim"] == "inward" else 1))
    else:
        cos, sin, (x, y) = call("cos", heading), call("sin", heading), as_offset(system, shape)
        system.node["shape"] = {"type": "point"}
    system.modifiers["drive"] = {
        "x": plus(system.remember("born_x", x), times(along, cos), times(aside, sin, -1)),
        "y": plus(system.remember("born_y", y), times(along, sin), times(aside, cos)),
    }
