"""libGDX 2D particle files (`.p`)."""

from app.importers.draft import Draft
from app.importers.libgdx import births, look, motion
from app.importers.libgdx.atlas import Atlases
from app.importers.libgdx.sections import Emitter, parse

_LENGTHS = ("x offset", "y offset", "spawn width", "spawn height", "x scale", "y scale", "velocity", "wind", "gravity")
SPECK, CREEP = 3.0, 15.0
"""A size, and a speed, that make little sense in pixels."""


def read(draft: Draft, source: str) -> None:
    emitters, atlases = parse(source), Atlases(draft)
    if (unit := _pixels_per_unit(emitters)) != 1:
        draft.warn(f"its sizes are too small to be pixels and seem to be metres, so it is scaled by {unit:g}")
    for emitter in emitters:
        for name in _LENGTHS:
            emitter[name].unit = unit
        system = draft.system(emitter.name)
        draft.watch(emitter.fields, system.id)
        births.read(draft, system, emitter)
        motion.read(system, emitter)
        look.read(draft, system, emitter, atlases)
        emitter.skip_idle_values()


def _pixels_per_unit(emitters: list[Emitter]) -> float:
    """Games built on Box2D work in metres. 100 px a metre is usual, and is kept unless the result would not fit."""
    size = max(emitter[name].peak for emitter in emitters for name in ("x scale", "y scale"))
    reach = max(map(_reach, emitters))
    # Pixel art has particles of 1 to 3 px too, but in whole pixels, and they stand still or move briskly.
    speed = max(map(_speed, emitters))
    if not (0 < size < 1 or (0 < size <= SPECK and speed <= CREEP and (speed or not size.is_integer()))):
        return 1.0
    if size < 0.04 and reach <= 1:
        return 1000.0
    return next((unit for unit in (100.0, 50.0, 20.0) if size * unit <= 150 and reach * unit <= 1000), 10.0)


def _speed(emitter: Emitter) -> float:
    return sum(emitter[name].peak for name in ("velocity", "wind", "gravity")) * emitter["velocity"].active


def _reach(emitter: Emitter) -> float:
    has_area = emitter["spawn shape"].word("shape") in ("line", "square", "ellipse")
    area = max(emitter[f"spawn {side}"].peak for side in ("width", "height")) * has_area
    return _speed(emitter) * emitter["life"].peak / 1000 + area / 2
