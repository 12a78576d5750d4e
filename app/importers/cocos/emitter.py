"""When a Cocos or Starling emitter gives birth, and how its particles move and turn."""

from app.errors import EmberstageError
from app.importers.cocos.settings import Settings
from app.importers.draft import FRAME, System
from app.importers.fields import flag
from app.importers.terms import LIFE, Term, call, drawn, lerp, over, plus, ranged, times

_GROUPED = 2
_GRAVITY_KEYS = (
    "speed", "speedVariance", "gravityx", "gravityy", "radialAcceleration", "radialAccelVariance", "rotationIsDir",
    "tangentialAcceleration", "tangentialAccelVariance", "sourcePositionVariancex", "sourcePositionVariancey",
)  # fmt: skip
_RADIUS_KEYS = [name + end for name in ("maxRadius", "minRadius", "rotatePerSecond") for end in ("", "Variance")]


def read(system: System, get: Settings) -> None:
    if get.starling:
        system.node["transform"] = {"scale": [1, -1]}
    system.node["space"] = "local" if get("positionType") == _GROUPED else "world"
    _births(system, get)
    _rotation(system, get)
    mode = int(get("emitterType"))
    if mode not in (0, 1) and not get.pex:
        raise EmberstageError(f"emitterType: must be 0 for gravity mode or 1 for radius mode, not {mode}")
    # The editors write the keys of both modes.
    get.fields.skip(*(_GRAVITY_KEYS if mode == 1 else _RADIUS_KEYS))
    (_radius_mode if mode == 1 else _gravity_mode)(system, get)


def _births(system: System, get: Settings) -> None:
    cap, life = int(get("maxParticles")), get("particleLifespan")
    low, high = get.ends("particleLifespan")
    # With no lifespan the rate is endless: every free place fills again at each step.
    rate = max(cap - get.starling, 1) / life if life > 0 else cap / FRAME
    duration = get("duration", -1 if get.pex else 0)
    endless = duration < 0 if get.pex else duration == -1
    system.emission |= {
        "rate": (get.creator and get("emissionRate")) or rate,
        "max_particles": cap,
        # The engines emit a frame's particles before they look at the clock.
        "duration": None if endless else max(duration, FRAME),
    }
    shortest = 0.01 * get.starling
    system.particle["lifetime"] = ranged(low, high) if low >= shortest else call("max", shortest, drawn(low, high))


def _gravity_mode(system: System, get: Settings) -> None:
    flip, up = get.flip, -1.0 if get.starling else 1.0
    if any(size := [2 * abs(get(f"sourcePositionVariance{axis}")) for axis in "xy"]):
        system.node["shape"] = {"type": "rect", "size": size}
    system.particle["speed"] = ranged(*get.ends("speed", factor=flip))
    if flag(get.fields.get("rotationIsDir")):
        _turn_along_launch(system, get)
    elif abs(get("angleVariance")) <= 180:
        system.particle |= {"direction": get("angle"), "spread": 2 * abs(get("angleVariance"))}
    else:
        system.particle["direction"] = ranged(*get.ends("angle"))
    x, y = get("gravityx") * flip, get("gravityy") * flip * up
    if x or y:
        system.modifiers["gravity"] = {"strength": (x * x + y * y) ** 0.5, "direction": call("atan2", y, x)}
    radial = ranged(*get.ends("radialAcceleration", "radialAccelVariance", flip))
    tangential = ranged(*get.ends("tangentialAcceleration", "tangentialAccelVariance", flip * up))
    if radial or tangential:
        system.modifiers["acceleration"] = {"radial": radial, "tangential": tangential}


def _turn_along_launch(system: System, get: Settings) -> None:
    """The sprite starts along its velocity, which points backwards if the speed is negative and right if it is 0."""
    angle = system.particle["direction"] = system.particle["rotation"] = system.remember(
        "launch", drawn(*get.ends("angle"))
    )
    if get.ends("speed")[0] <= 0:
        speed = system.remember("launch_speed", drawn(*get.ends("speed")))
        system.particle["speed"] = times(speed, get.flip)
        system.particle["rotation"] = call("atan2", *(times(call(part, angle), speed) for part in ("sin", "cos")))


def _radius_mode(system: System, get: Settings) -> None:
    whole = bool(get.text("configName")) and not get.creator and not get.pex
    start = system.remember("start_radius", drawn(*get.ends("maxRadius", whole=whole)))
    ends = get.ends("minRadius", whole=whole)
    keeps = get("minRadius") == -1 and not get.starling
    end = start if keeps else system.remember("end_radius", drawn(*ends))
    turning = system.remember("turning", drawn(*get.ends("rotatePerSecond", whole=whole)))
    angle = plus(system.remember("start_angle", drawn(*get.ends("angle"))), times(turning, "v.particle_age"))
    radius = lerp(start, end, LIFE)
    system.modifiers["drive"] = {
        "x": times(call("cos", angle), radius, -1),
        "y": times(call("sin", angle), radius, -get.flip),
    }


def _rotation(system: System, get: Settings) -> None:
    start: Term = drawn(*get.ends("rotationStart", factor=-1))
    end = drawn(*get.ends("rotationEnd", factor=-1))
    if start != end or isinstance(start, str):
        start = system.remember("start_rotation", start)
        system.particle["spin"] = over(plus(end, times(start, -1)), "v.particle_lifetime")
    system.particle["rotation"] = start
