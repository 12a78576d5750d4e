"""The scenes that are measured. Each is an ordinary project."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from project_schema.codec.decode import decode_project
from project_schema.codec.describe import fields_of
from project_schema.modifiers import Modifiers
from project_schema.project import Project

SIDE = 1024
TIME = 0.31
SPRITES = ((400, 48), (2000, 32), (10_000, 16), (100_000, 4), (300, 192), (250, 200), (12_000, 14))
"""Counts and sizes."""


class Scene(NamedTuple):
    name: str
    project: Project
    target: float
    """How many times faster than llvmpipe it should be drawn."""


def _project(node: dict[str, Any]) -> Project:
    return decode_project({"canvas": {"width": SIDE, "height": SIDE}, "nodes": [node]})


def scattered(count: int, size: int, image: str) -> Project:
    """Rotated and tinted, evenly over the canvas."""
    return _project({
        "type": "particles",
        "id": "sprites",
        "emission": {"rate": 0, "max_particles": count, "bursts": [{"count": count}]},
        "shape": {"type": "rect", "size": [SIDE, SIDE]},
        "particle": {"lifetime": 10, "speed": 5, "spread": 360, "size": size, "rotation": {"min": 0, "max": 360}},
        "appearance": {"images": [image], "opacity": {"min": 0.4, "max": 1}, "random_color": {"type": "gradient"}},
    })  # fmt: skip


def scenes() -> Iterator[Scene]:
    for count, size in SPRITES:
        yield Scene(f"{count:,} × {size} px, white", scattered(count, size, "builtin:glow"), 2.5 if size == 4 else 3)
    for count, size in SPRITES:
        yield Scene(f"{count:,} × {size} px, colour", scattered(count, size, "builtin:coin"), 2)
    layer = {"type": "image", "id": "layer", "image": "builtin:water", "size": [SIDE, SIDE]}
    yield Scene("flow-mapped layer", _project(layer | {"flow": {"strength": 40}}), 1.5)
    yield Scene("64 × 64 waving mesh", _project(layer | {"wave": {"columns": 64, "rows": 64}}), 1.5)


def five_systems() -> dict[str, Any]:
    """Of 400 particles each, with every modifier of format version 3 at its defaults, under one field."""
    modifiers: dict[str, Any] = {name: {} for name in fields_of(Modifiers) if name not in ("enabled", "drift")}
    system = {"type": "particles", "emission": {"rate": 400}, "modifiers": modifiers}
    systems = [system | {"id": f"s{i}", "transform": {"position": [i * 160 - 320, 0]}} for i in range(5)]
    field = {"type": "field", "id": "field", "transform": {"position": [150, 100]}, "radius": 200}
    return {"timeline": {"duration": 10}, "nodes": [*systems, field]}


def every_modifier() -> Project:
    return decode_project(five_systems())


def burst_of(particles: int, width: int, height: int) -> dict[str, Any]:
    """Specks that fall and spin, all over a canvas."""
    return {
        "type": "particles",
        "id": "specks",
        "emission": {"rate": 0, "max_particles": particles, "bursts": [{"count": particles}]},
        "shape": {"type": "rect", "size": [width, height]},
        "particle": {"lifetime": 10, "speed": 20, "spread": 360, "size": 4, "spin": 90},
        "modifiers": {"gravity": {"strength": 10}},
    }


MILLION = {"canvas": {"width": 512, "height": 512}, "timeline": {"duration": 0.2}, "nodes": [burst_of(10**6, 512, 512)]}
