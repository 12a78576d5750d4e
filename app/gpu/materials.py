"""A material as batch.wgsl reads it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from app.draw.materials import Material, Tiling
from app.draw.view import View
from app.rendering.lamps import LEAST_ROUGHNESS, lamp_in_pixels
from app.rendering.levels import FLOW_JITTER
from app.resources.image import Image

EXTRAS = np.dtype([
    ("next_uv", "f4", 4), ("reach", "f4", 2), ("phase", "f4"), ("share", "f4"), ("front", "f4"), ("normals", "u4"),
    ("unused", "u4", 2),
])  # fmt: skip


def maps_of(material: Material) -> dict[str, Image]:
    """The images that it reads whole, by their settings."""
    maps: dict[str, Image] = {}
    if material.flow:
        maps |= {"flow_map": material.flow.map.opaque, "jitter": FLOW_JITTER}
    if material.tween and material.tween.vectors:
        maps["vectors"] = material.tween.vectors.opaque
    if material.dissolve:
        maps["dissolve_map"] = material.dissolve.map
    if material.refraction:
        maps["refraction_map"] = material.refraction.map.opaque
    return maps


def _tiling(tiling: Tiling | None, prefix: str = "") -> dict[str, Any]:
    if tiling is None:
        return {}
    return {f"{prefix}wraps": True, f"{prefix}tiling": (*tiling.count, *(offset % 1 for offset in tiling.offset))}


def settings_of(material: Material, view: View) -> dict[str, Any]:
    settings = {"nearest": material.nearest, "hard_edges": material.hard_edges, **_tiling(material.tiling)}
    if material.flow:
        settings["noise"] = material.flow.noise
    if material.tween:
        settings |= {"tweens": True, "motion": material.tween.reach}
    if lit := material.lit:
        settings |= {
            "is_lit": True, "has_normals": lit.normals is not None, "lamps": len(lit.lamps), "relief": lit.relief,
            "ambient": (*lit.ambient, 0), "specular": lit.specular, "roughness": max(lit.roughness, LEAST_ROUGHNESS),
            "metallic": lit.metallic * lit.specular, "transmittance": lit.transmittance,
        }  # fmt: skip
    if dissolve := material.dissolve:
        settings |= {"softness": max(dissolve.softness, 1e-6), "edge": max(dissolve.edge, 1e-6)}
        settings |= {"edge_color": dissolve.edge_color} if dissolve.edge else {}
    if refraction := material.refraction:
        settings |= {"intensity": refraction.intensity * view.scale, **_tiling(refraction.tiling, "refraction_")}
    return settings


def lamps_of(material: Material, view: View) -> NDArray[np.float32]:
    lamps = material.lit.lamps if material.lit else ()
    return np.array([(*lamp.color, 0, *lamp_in_pixels(lamp, view)) for lamp in lamps], np.float32)


def extras_of(material: Material, count: int) -> NDArray[Any]:
    """What differs between the pictures, but for the keys of their normal maps."""
    extras = np.zeros(count, EXTRAS)
    if material.flow:
        extras["reach"], extras["phase"] = material.flow.reach, material.flow.phase % 1.0
    if material.tween:
        extras["next_uv"], extras["share"] = material.tween.next_uv, material.tween.share
    if material.dissolve:
        extras["front"] = material.dissolve.front
    return extras
