"""How a libGDX particle looks: its images, size, tint and blend."""

import re
from typing import Any

from app.importers.draft import Draft, Picture, System, keys
from app.importers.fields import flag
from app.importers.libgdx.atlas import Atlases
from app.importers.libgdx.sections import Emitter, Section
from app.importers.terms import call, drawn, over
from app.resources.image import straighten
from project_schema.values import hex_color


def read(draft: Draft, system: System, emitter: Emitter, atlases: Atlases) -> None:
    options, look, tint = emitter["options"], system.appearance, emitter["tint"]
    _images(draft, system, emitter, atlases)
    if emitter["y scale"].active:
        system.particle["size"], look["width_over_life"] = _side(system, emitter["x scale"])
        system.particle["height"], look["height_over_life"] = _side(system, emitter["y scale"])
    else:
        system.particle["size"], look["size_over_life"] = _side(system, emitter["x scale"])
    if (fade := emitter["transparency"]).active:
        look["opacity"], look["opacity_over_life"] = fade.native() or (fade.term(system), keys([(0, 1.0)]))
    channels = tint.series("colors")
    colors = [hex_color(*channels[i : i + 3]) for i in range(0, len(channels) - 2, 3)]
    if stops := list(zip(tint.series("timeline"), colors, strict=False)):
        look["color_over_life"] = keys(stops)
        if tint.reading and len(look["color_over_life"]) > 1:
            system.modifiers["tint"] = {"gradient_at": over(tint.reading["input"], tint.reading["range"])}
    look["blend"] = "add" if flag(options.word("additive")) else "normal"
    if flag(options.word("behind")):
        draft.warn(f"{system.id}: behind only tells the game where to draw it, and is left out")


def _side(system: System, scale: Section) -> tuple[Any, Any]:
    """A number and a life curve. A negative scale mirrors the sprite, which keeps its size."""
    size, curve = scale.native() or (scale.term(system), keys([(0, 1.0)]))
    if min(*scale.ends("low"), *scale.ends("high")) < 0:
        size = call("abs", drawn(size["min"], size["max"]) if isinstance(size, dict) else size)
    return size, curve


def _images(draft: Draft, system: System, emitter: Emitter, atlases: Atlases) -> None:
    options, paths = emitter["options"], emitter["image paths"].paths or [""]
    mode, premultiplied = options.word("spriteMode") or "single", flag(options.word("premultipliedAlpha"))
    if mode not in ("single", "random", "animated"):
        draft.warn(f"{system.id}: the spriteMode {mode[:40]} is unknown, so single stands in")
    paths = draft.at_most(256, paths, "images") if mode in ("random", "animated") else paths[:1]
    pictures = [_picture(draft, atlases, path, premultiplied) for path in paths]
    if mode == "animated":
        # The scales give the first frame's size, and the others keep theirs in proportion.
        first, pictures = pictures[0], draft.alike(pictures)
        emitter["x scale"].unit *= pictures[0].width / first.width
        emitter["y scale"].unit *= pictures[0].height / first.height
        system.appearance["flipbook"] = {"type": "images", "loop": False}
        if emitter["tint"].reading:
            draft.warn(f"{system.id}: its animation starts at the first frame, whatever the Life Offset")
    system.appearance["images"] = [picture.ref for picture in pictures]


def _picture(draft: Draft, atlases: Atlases, path: str, premultiplied: bool) -> Picture:
    picture = draft.picture(draft.beside(path)) or atlases.picture(path) or draft.missing(re.split(r"[\\/]", path)[-1])
    return draft.made(path, straighten(picture.pixels)) if premultiplied and picture.pixels is not None else picture
