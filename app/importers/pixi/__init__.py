"""PixiJS particle-emitter JSON, in version 5's form or the old editor's."""

from app.errors import EmberstageError
from app.importers.draft import Draft, System, keys
from app.importers.fields import Fields, flag, number
from app.importers.pixi import motion, spawn, upgrade
from app.importers.pixi.behaviours import Behaviours, ends
from app.importers.pixi.curves import Curves, color
from app.importers.pixi.textures import Textures
from app.importers.terms import call, drawn, ranged
from project_schema.values import hex_color


def read(draft: Draft, config: Fields) -> None:
    if "lifetime" not in config:
        raise EmberstageError("it has behaviors but no lifetime, which PixiJS needs")
    draft.watch(config)
    # They say who starts the emitter, and who drives it.
    config.skip("emit", "autoUpdate")
    behaviours = Behaviours(draft, config.get("behaviors") if "behaviors" in config else upgrade.entries(draft, config))
    if flag(config.get("addAtBack")):
        draft.warn("addAtBack cannot be carried over, so newer particles are drawn in front")
    system, curves = draft.system(draft.name), Curves(draft, config.get("ease"))
    system.particle["lifetime"] = ranged(*ends(config.block("lifetime"), "min", "max"))
    turns = motion.turns(behaviours)
    aim = spawn.read(draft, system, config, behaviours, turns, motion.needs_heading(behaviours, turns))
    motion.read(draft, system, behaviours, curves, turns, aim)
    _size(draft, system, behaviours, curves)
    _look(draft, system, behaviours, curves)


def _size(draft: Draft, system: System, behaviours: Behaviours, curves: Curves) -> None:
    width = Textures(draft).dress(system, behaviours)
    # A curve sets its value again at each frame, so it wins over a static one wherever that stands.
    if "scale" in behaviours:
        sizes, system.appearance["size_over_life"] = curves.product(behaviours.last("scale"), "scale", width)
    else:
        sizes = ends(behaviours.last("scaleStatic"), "min", "max", width, default=1)
    if min(sizes) < 0:
        draft.warn("a negative scale cannot be carried over, so its size stands in")
    system.particle["size"] = call("abs", drawn(*sizes)) if min(sizes) < 0 < max(sizes) else ranged(*map(abs, sizes))


def _look(draft: Draft, system: System, behaviours: Behaviours, curves: Curves) -> None:
    look = system.appearance
    if "alpha" in behaviours:
        points, easing = curves.points(behaviours.last("alpha"), "alpha")
        look["opacity_over_life"] = keys(((at, value[0]) for at, value in points), easing)
    else:
        look["opacity"] = number(behaviours.last("alphaStatic").get("alpha"), "alpha", 1)
    if "color" in behaviours:
        points, easing = curves.points(behaviours.last("color"), "color")
        look["color_over_life"] = keys(((at, hex_color(*value)) for at, value in points), easing)
    else:
        look["color"] = hex_color(*color(behaviours.last("colorStatic").get("color", "ffffff")))
    written = str(behaviours.last("blendMode").get("blendMode") or "normal")
    blend = written.lower().replace(" ", "_").removesuffix("_npm")
    look["blend"] = blend if blend in ("add", "multiply", "screen") else "normal"
    if blend not in (look["blend"], "src_over"):
        draft.warn(f"the blend mode {written[:40]} has no match, so normal stands in")
