"""What dress.wgsl needs to draw particles that never leave the device."""

from typing import Any

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from app.arrays import Floats
from app.gpu.particles.tables import Tables
from app.scene.curves import curve_table, gradient_table
from app.sim.behaviour import Look
from app.sim.behaviours.color import Color
from app.sim.behaviours.turning import Facing, Stretch
from app.sim.compiled import CompiledSystem
from app.sim.rows import SCALE_X, SCALE_Y
from project_schema.appearance import Appearance
from project_schema.values import rgba

_DRESSED = (
    "images", "image_weights", "color", "blend", "opacity", "brightness", "size_over_life", "width_over_life",
    "height_over_life", "opacity_over_life", "color_over_life", "random_color", "facing", "facing_direction",
    "facing_min_speed", "alpha_mode", "filter",
)  # fmt: skip
"""The fields of an appearance that the shader follows."""
_RANGES = {"opacity": "appearance.opacity", "brightness": "appearance.brightness", "stretch": "modifiers.stretch.time"}
_NEVER = 1e30


def is_dressed_on_gpu(system: CompiledSystem) -> bool:
    """Any other system's particles are read back at each frame, and the CPU works out their sprites."""
    node, variables, plain = system.node, system.variables, Appearance()
    look, drawing = node.appearance, ("appearance.", "modifiers.stretch", "scripts.draw")
    return (
        structs.replace(look, **{name: getattr(plain, name) for name in _DRESSED}) == plain
        and look.facing in ("fixed", "velocity")
        and node.space == "world"
        and not (look.random_color and look.random_color.change_rate)
        and not system.scene.tracks_under(system.id, "appearance.random_color")
        and not (system.shifts or system.modifier("tint") or system.modifier("crop"))
        and all(
            isinstance(behaviour, Facing | Stretch) for behaviour in system.behaviours if behaviour.acts_in("shape")
        )
        and not any(path.startswith(drawing) for path in variables.programs)
        and not (variables.changes("particle.size") or variables.changes("particle.height"))
    )


def split(times: Any) -> tuple[Any, Any]:
    """Two floats that add up to each time. Comparing them in turn compares the times, to 48 bits."""
    times = np.clip(times, -_NEVER, _NEVER)
    high = np.asarray(times, np.float32)
    return high, np.asarray(times - high, np.float32)


def looks_of(system: CompiledSystem, state: Floats, deaths: Floats) -> NDArray[np.float32]:
    """A `Look` for each particle."""
    sprite, count = system.sprite, state.shape[1]
    look = Look(system, state, slice(None), 0.0, np.zeros(count), 0.0)
    color = next(behaviour for behaviour in system.behaviours if isinstance(behaviour, Color))
    size = sprite.size(look)
    height = size if sprite.height is None else sprite.height(look)
    rows = (
        *color.own_color(look), size * look[SCALE_X], height * look[SCALE_Y], *(sprite.pivot(look) or (0, 0)),
        *map(look.random, _RANGES.values()), 0 if sprite.choice is None else look[sprite.choice], *split(deaths), 0, 0,
    )  # fmt: skip
    looks = np.empty((len(rows), count), np.float32)
    for index, row in enumerate(rows):
        looks[index] = row
    return looks.T


def look_settings(system: CompiledSystem, tables: Tables, time: float) -> dict[str, Any]:
    """What is the same for all of a system's particles at a scene time."""
    scene, look = system.scene, system.scene.node_at(system.id, time).appearance
    ranges = {name: path for name, path in _RANGES.items() if name != "stretch" or system.modifier("stretch")}
    keyed = scene.tracks_under(system.id, "appearance.color")
    curves = {
        "fade": look.opacity_over_life, "size_curve": look.size_over_life, "width_curve": look.width_over_life,
        "height_curve": look.height_over_life,
    }  # fmt: skip
    return {
        **{name: tuple(map(float, scene.pair(system.id, path, time))) for name, path in ranges.items()},
        **{name: tables.curve(curve_table(keys)) for name, keys in curves.items()},
        "gradient": tables.curve(gradient_table(look.color_over_life)),
        "color": keyed[0].channels(scene.wrap(time)).ravel() if keyed else rgba(look.color),
        "faces_heading": look.facing == "velocity",
        "takes_aspect": system.sprite.height is None,
    }
