"""Where a libGDX particle is born, and how it moves and turns."""

from typing import Any

from app.importers.draft import System
from app.importers.fields import flag
from app.importers.libgdx.sections import Emitter
from app.importers.terms import Term, call, drawn, plus, times


def read(system: System, emitter: Emitter) -> None:
    _motion(system, emitter, _place(system, emitter))


def _place(system: System, emitter: Emitter) -> Term | None:
    """Gives the angle on an ellipse's rim, if births lie there."""
    form, rim = emitter["spawn shape"].word("shape"), None
    emitter["spawn shape"].fields.skip("edges", "side")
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
        elif 0 in (width, height):
            pass  # An ellipse with no area is a point, and its rim gives no direction.
        elif flag(emitter["spawn shape"].word("edges")) or width != height:
            on_rim = flag(emitter["spawn shape"].word("edges"))
            side = {"top": (-179, 0), "bottom": (0, 179)}.get(emitter["spawn shape"].word("side") * on_rim, (0, 360))
            angle = system.remember("bearing", drawn(*side))
            depth = 0.5 if on_rim else system.remember("depth", times(call("sqrt", drawn(0, 1)), 0.5))
            x, y = plus(x, times(call("cos", angle), width, depth)), plus(y, times(call("sin", angle), height, depth))
            rim = angle if on_rim else None
        else:
            shape = {"type": "circle", "radius": times(call("abs", width), 0.5)}
    system.node["shape"] = shape | {"offset": [x, y]}
    return rim


def _motion(system: System, emitter: Emitter, rim: Term | None) -> None:
    velocity, angle, wind, rise, rotation = (
        emitter[name] for name in ("velocity", "angle", "wind", "gravity", "rotation")
    )
    on_rim = rim is not None and velocity.active and not angle.changes
    # libGDX adds the angle only where it sets the rotation: at birth, or as it moves a particle.
    if velocity.active:
        can_align = rotation.changes or not angle.changes
    else:
        can_align = rotation.active and not rotation.changes and not angle.changes
    aligned = flag(emitter["options"].word("aligned")) and can_align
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
