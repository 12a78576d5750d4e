"""Builds a Spine 4.2 rig from bones and SVG drawings, all given in the setup pose's own space, with y up."""

import cmath
import io
import json
import math
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pygame
from PIL import Image

Json = dict[str, Any]
EASE, EASE_IN, EASE_OUT = (0.4, 0, 0.6, 1), (0.6, 0, 0.9, 0.5), (0.1, 0.6, 0.35, 1)
_REACH, _TEXELS, _FINE, _PAGE = 300, 2, 2, 512
"""How far a drawing may lie from the origin, texels to a unit, samples along a texel, and a page's width."""


def shaded(name: str, *colors: str, along: tuple[float, float, float, float]) -> str:
    """A gradient that a drawing fills with as `url(#name)`."""
    stops = (f'<stop offset="{n / (len(colors) - 1)}" stop-color="{color}"/>' for n, color in enumerate(colors))
    ends = 'x1="{}" y1="{}" x2="{}" y2="{}"'.format(*along)
    return f'<linearGradient id="{name}" gradientUnits="userSpaceOnUse" {ends}>{"".join(stops)}</linearGradient>'


def keys(*given: tuple[Any, ...], fields: tuple[str, ...] = ("value",)) -> list[Json]:
    """Each is a time, its values, and perhaps the easing that leads on from it."""
    made = [{"time": key[0]} | dict(zip(fields, key[1:], strict=False)) for key in given]
    for key, (start, end) in zip(made, pairwise(given), strict=False):
        x1, y1, x2, y2 = start[-1] if isinstance(start[-1], tuple) else EASE
        shares = [
            (index * (axis % 2), share)
            for index in range(1, len(fields) + 1)
            for axis, share in enumerate((x1, y1, x2, y2))
        ]
        key["curve"] = [round(start[at] + (end[at] - start[at]) * share, 4) for at, share in shares]
    return made


def moves(*given: tuple[Any, ...]) -> list[Json]:
    return keys(*given, fields=("x", "y"))


def _drawn(svg: str) -> tuple[Image.Image, complex]:
    """The picture, trimmed, and where its centre is."""
    side = 2 * _REACH * _TEXELS * _FINE
    head = f'<svg width="{side}" height="{side}" viewBox="0 0 {2 * _REACH} {2 * _REACH}">'
    text = (
        f'{head}<g transform="translate({_REACH} {_REACH}) scale(1 -1)" stroke-linejoin="round" stroke-linecap="round">'
    )
    surface = pygame.image.load(io.BytesIO(f"{text}{svg}</g></svg>".encode()), "part.svg")
    whole = Image.frombytes("RGBA", surface.size, pygame.image.tobytes(surface, "RGBA")).convert("RGBa").reduce(_FINE)
    left, top, right, bottom = np.add(whole.getbbox() or (0, 0, 1, 1), (-2, -2, 2, 2)).tolist()
    centre = complex(left + right, -top - bottom) / 2 / _TEXELS + complex(-_REACH, _REACH)
    return whole.crop((left, top, right, bottom)), centre


class Rigging:
    def __init__(self, width: float, height: float) -> None:
        self.document: Json = {"skeleton": {"spine": "4.2.00", "width": width, "height": height}, "bones": []}
        self._places: dict[str, tuple[complex, complex]] = {}
        self._slots: dict[str, Json] = {}
        self._skins: dict[str, Json] = {"default": {}}
        self._pictures: dict[str, Image.Image] = {}
        self.bone("root", None, 0)

    def _within(self, bone: str | None, point: complex, way: complex) -> Json:
        origin, axis = self._places[bone] if bone else (0j, 1 + 0j)
        local, turn = (point - origin) / axis, math.degrees(cmath.phase(way / axis))
        fields = {"x": round(local.real, 2), "y": round(local.imag, 2), "rotation": round(turn, 2)}
        return {name: value for name, value in fields.items() if value}

    def bone(self, name: str, parent: str | None, joint: complex, tip: complex | None = None) -> None:
        way = 1 + 0j if tip is None else (tip - joint) / abs(tip - joint)
        bone = {"name": name} | ({"parent": parent} if parent else {}) | self._within(parent, joint, way)
        self.document["bones"].append(bone | ({} if tip is None else {"length": round(abs(tip - joint), 2)}))
        self._places[name] = joint, way

    def part(self, slot: str, svg: str, bone: str = "", skin: str = "default") -> None:
        """Slots are drawn in the order that they are first named. A slot's bone has its name, unless told."""
        bone, region = bone or slot, slot if skin == "default" else f"{skin}/{slot}"
        picture, centre = _drawn(svg)
        self._pictures[region] = picture
        self._slots.setdefault(slot, {"name": slot, "bone": bone, "attachment": slot})
        size = {"path": region, "width": picture.width / _TEXELS, "height": picture.height / _TEXELS}
        self._skins.setdefault(skin, {})[slot] = {slot: self._within(bone, centre, 1) | size}

    def save(self, folder: Path, name: str) -> None:
        places, x, y, bottom = {}, 0, 0, 0
        for region, picture in sorted(self._pictures.items(), key=lambda pair: -pair[1].height):
            x, y = (0, bottom) if x + picture.width > _PAGE else (x, y)
            places[region], x, bottom = (x, y), x + picture.width, max(bottom, y + picture.height)
        page = Image.new("RGBA", (_PAGE, bottom))
        lines = [f"{name}.png", f"size:{_PAGE},{bottom}", "filter:Linear,Linear", "pma:true"]
        for region, picture in self._pictures.items():
            page.paste(Image.frombytes("RGBA", picture.size, picture.tobytes()), places[region])
            lines += [region, "bounds:{},{},{},{}".format(*places[region], *picture.size)]
        skins = [{"name": skin, "attachments": attachments} for skin, attachments in self._skins.items()]
        document = self.document | {"slots": list(self._slots.values()), "skins": skins}
        folder.mkdir(exist_ok=True)
        page.save(folder / f"{name}.png", optimize=True)
        (folder / f"{name}.atlas").write_bytes("".join(f"{line}\n" for line in lines).encode())
        (folder / f"{name}.json").write_bytes(json.dumps(document, separators=(",", ":")).encode() + b"\n")
