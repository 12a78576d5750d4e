"""How a Bedrock particle looks: its texture, size, facing and tint."""

import re
from itertools import pairwise
from pathlib import Path
from typing import Any

from app.importers.bedrock.components import BLOCK, Components
from app.importers.bedrock.formulas import Formulas
from app.importers.draft import Draft, Picture, keys
from app.importers.fields import Fields, block, flag, listed, number
from app.importers.terms import LIFE, Term, call, over, plus, times
from project_schema.values import hex_color

_MATERIALS = {
    "particles_alpha": {"alpha_mode": "cutout"},
    "particles_blend": {},
    "particles_add": {"blend": "add"},
    "particles_opaque": {"alpha_mode": "opaque"},
}
_FACINGS = (
    "rotate_xyz", "rotate_y", "lookat_xyz", "lookat_y", "lookat_direction", "direction_x", "direction_y", "direction_z",
    "emitter_transform_xy", "emitter_transform_xz", "emitter_transform_yz",
)  # fmt: skip
_CHANNELS = ("red", "green", "blue")


def look(formulas: Formulas, parts: Components, rendering: Fields, folder: Path) -> None:
    draft, system = formulas.draft, formulas.system
    material = str(rendering.get("material", "particles_blend")).lower()
    if material not in _MATERIALS:
        draft.warn(f"{system.id}: the material {material[:40]} is unknown, so blending stands in")
    picture = _texture(draft, str(rendering.get("texture") or ""), folder)
    system.appearance |= {"images": [picture.ref], "filter": "nearest", **_MATERIALS.get(material, {})}
    billboard = parts["particle_appearance_billboard"]
    if picture.pixels is None:
        billboard.skip("uv")
    shape = _patch(formulas, block(billboard.get("uv"), "uv"), picture) if picture.pixels is not None else 1.0
    _size(formulas, formulas.vector(billboard.get("size"), "size", 2, 0.25), shape)
    _facing(formulas, billboard, parts["particle_motion_parametric"].get("direction"))
    _tint(formulas, parts["particle_appearance_tinting"].get("color"), "alpha_mode" not in system.appearance)


def _texture(draft: Draft, name: str, folder: Path) -> Picture:
    """Its path starts at the resource pack's root, some folders up."""
    files = [f"{name}{extension}" for extension in (".png", ".tga", ".jpg", "")]
    found = (draft.find(file, root) for root in (folder, *folder.parents[:5]) for file in files)
    path = next(filter(None, found), None) or next(filter(None, map(draft.beside, files)), None)
    return draft.picture(path) or draft.missing(name, "builtin:square")


def _patch(formulas: Formulas, uv: Fields, picture: Picture) -> float | None:
    """Sets the part of the texture that shows, and gives its width over its height if that is fixed."""
    system, book = formulas.system, block(uv.get("flipbook"), "flipbook")
    if not uv:
        return picture.width / picture.height
    units = [
        formulas.guess(formulas.term(uv.get(f"texture_{side}", uv.get(f"texture{side}")), f"texture_{side}", 1)) or 1.0
        for side in ("width", "height")
    ]

    def shares(fields: Fields, name: str, default: float = 0.0) -> list[Term]:
        return [
            over(part, unit)
            for part, unit in zip(formulas.vector(fields.get(name), name, 2, default), units, strict=True)
        ]

    corner, size = (
        (shares(book, "base_UV"), shares(book, "size_UV", 1)) if book else (shares(uv, "uv"), shares(uv, "uv_size", 1))
    )
    if book:
        # Mojang's own files keep a dummy rectangle beside a flipbook, and a rate beside stretch_to_lifetime.
        uv.skip("uv", "uv_size")
        book.skip("frames_per_second")
    if not book and "uv_size" not in uv:
        size = [1.0, 1.0]
    fixed = [
        part * side
        for part, side in zip(size, (picture.width, picture.height), strict=True)
        if not isinstance(part, str)
    ]
    shape = abs(fixed[0] / fixed[1]) if len(fixed) == 2 and all(fixed) else None
    if book:
        step, count = shares(book, "step_UV"), formulas.term(book.get("max_frame"), "max_frame", 1)
        rate = (
            None
            if flag(book.get("stretch_to_lifetime"))
            else formulas.term(book.get("frames_per_second"), "frames_per_second")
        )
        if not any(isinstance(part, str) for part in (*corner, *size, *step, count, rate)) and min(fixed) > 0:
            origin, stride = ([times(x, picture.width), times(y, picture.height)] for x, y in (corner, step))
            system.appearance["flipbook"] = {"type": "step", "origin": origin, "size": fixed, "step": stride}
            system.appearance["flipbook"] |= {"count": count, "rate": rate, "loop": flag(book.get("loop"))}
            return shape
        frame = call("floor", times(LIFE, count) if rate is None else times("v.particle_age", rate))
        frame = (
            call("mod", frame, count) if flag(book.get("loop")) else call("min", frame, call("max", plus(count, -1), 0))
        )
        corner = [plus(start, times(frame, stride)) for start, stride in zip(corner, step, strict=True)]
    if [*corner, *size] != [0, 0, 1, 1]:
        system.modifiers["crop"] = dict(zip(("left", "top", "width", "height"), (*corner, *size), strict=True))
    return shape


def _size(formulas: Formulas, halves: list[Term], shape: float | None) -> None:
    particle, appearance = formulas.system.particle, formulas.system.appearance
    square = halves[0] == halves[1] and shape is not None
    for half, field, curve in zip(halves, ("size", "height"), ("size" if square else "width", "height"), strict=True):
        pixels = times(half if isinstance(half, str) else abs(half), 2 * BLOCK)
        if product := formulas.over_life(pixels):
            particle[field], appearance[f"{curve}_over_life"] = product
        else:
            # Two sides that share a draw must stay expressions, or they would be drawn apart.
            tied = halves[0] == halves[1] and not square
            particle[field] = pixels if tied else formulas.native(pixels, least=0)
        if square:
            appearance["height_over_life"] = keys([(0, shape)])
            return


def _facing(formulas: Formulas, billboard: Fields, driven: Any) -> None:
    system = formulas.system
    mode = str(billboard.get("facing_camera_mode", billboard.get("face_camera_mode", "rotate_xyz"))).lower()
    direction = block(billboard.get("direction"), "direction")
    custom = direction.get("custom_direction") if str(direction.get("mode")).startswith("custom") else driven
    direction.skip("custom_direction", "min_speed_threshold")
    if mode not in _FACINGS:
        formulas.draft.warn(f"{system.id}: the facing mode {mode[:40]} is unknown, so it faces the viewer")
    x, y, _ = formulas.vector(custom, "custom_direction", 3) if custom else (None, None, None)
    if mode in ("lookat_direction", "direction_x", "direction_y"):
        if x is None or y is None:
            least = formulas.guess(formulas.term(direction.get("min_speed_threshold"), "min_speed_threshold", 0.01))
            system.appearance |= {"facing": "velocity", "facing_min_speed": least * BLOCK}
        else:
            system.appearance |= {"facing": "direction", "facing_direction": call("atan2", y, x)}
        if mode == "direction_y":
            fields = system.modifiers["drive"] if "rotation" in system.modifiers.get("drive", {}) else system.particle
            turn = fields["rotation"]
            fields["rotation"] = (
                {end: value - 90 for end, value in turn.items()} if isinstance(turn, dict) else plus(turn, -90)
            )
    elif mode in ("emitter_transform_xz", "emitter_transform_yz") or (mode == "direction_z" and (x, y) != (0, 0)):
        formulas.draft.warn(f"{system.id}: the 3D facing mode {mode} would be seen edge-on, so it faces the viewer")


def _color(formulas: Formulas, value: Any) -> list[Term]:
    if isinstance(value, str) and (digits := re.fullmatch(r"#?((?:[0-9a-f]{2}){3,4})", value.strip().lower())):
        alpha, *color = (byte / 255 for byte in bytes.fromhex(digits[1].rjust(8, "f")))
        return [*color, alpha]
    return formulas.vector(value if isinstance(value, list) else [value] * 3, "color", 4, 1.0)


def _tint(formulas: Formulas, value: Any, uses_alpha: bool) -> None:
    system, place = (
        formulas.system,
        formulas.term(value.get("interpolant", LIFE), "interpolant") if isinstance(value, Fields) else 0.0,
    )
    gradient = value.get("gradient") if isinstance(value, Fields) else [value]
    if isinstance(gradient, Fields):
        stops = sorted(((number(at, "gradient"), color) for at, color in gradient.items()), key=lambda stop: stop[0])
    else:
        stops = [(i / max(len(listed(gradient)) - 1, 1), color) for i, color in enumerate(listed(gradient))]
    stops = formulas.draft.at_most(64, stops, "colour stops")
    colors = [(at, _color(formulas, color)[: 3 + uses_alpha]) for at, color in stops]
    if not colors:
        return
    fixed = [[1.0] * 4 for _ in colors]
    for channel in range(3 + uses_alpha):
        values = [color[channel] for _, color in colors]
        if any(isinstance(part, str) for part in values):
            _set_channel(formulas, channel, _along([at for at, _ in colors], values, place))
        for row, part in zip(fixed, values, strict=True) if not any(isinstance(part, str) for part in values) else ():
            row[channel] = float(part)
    first, span = min(colors[0][0], 0), max(colors[-1][0], 1) - min(colors[0][0], 0)
    ramp = keys(((at - first) / span, hex_color(*row)) for (at, _), row in zip(colors, fixed, strict=True))
    if len(ramp) == 1:
        system.appearance["color"] = ramp[0]["value"]
        return
    system.appearance["color_over_life"], place = ramp, over(plus(place, -first), span)
    if formulas.over_life(place) != (1.0, keys([(0.0, 0.0), (1.0, 1.0)])):
        system.modifiers.setdefault("tint", {})["gradient_at"] = place


def _along(places: list[float], values: list[Term], place: Term) -> Term:
    """A gradient's channel as a sum of ramps."""
    ramps = (
        times(plus(after, times(before, -1)), call("clamp", over(plus(place, -start), max(end - start, 1e-6)), 0, 1))
        for (start, end), (before, after) in zip(pairwise(places), pairwise(values), strict=True)
        if before != after
    )
    return plus(values[0], *ramps)


def _set_channel(formulas: Formulas, channel: int, term: Term) -> None:
    system = formulas.system
    if channel < 3:
        system.modifiers.setdefault("tint", {})[_CHANNELS[channel]] = term
    elif (product := formulas.over_life(term)) and product[0] <= 1:
        system.appearance["opacity"], system.appearance["opacity_over_life"] = product
    else:
        system.appearance["opacity"] = term
