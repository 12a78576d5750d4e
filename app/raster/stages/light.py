"""Lights a picture. Vectors are in pixels: x right, y down and z towards the viewer.

Matte light is Lambert's cosine, so a lamp of intensity 1 shows a surface that faces it in its own colour. A point
light fades by (1 - (d / radius)²)², with d measured in the scene's plane. Highlights are GGX.
"""

from typing import TypeAlias

import numpy as np

from app.arrays import Floats
from app.draw.items import Batch
from app.draw.materials import Lit
from app.draw.view import View
from app.kernels.jit import inline
from app.kernels.lanes import BYTES, Lanes, columns, fma, load, most, rows, spread, sqrt
from app.kernels.memory import Memory, layout, record_at
from app.kernels.ops import Op
from app.raster.bands import BAND, load_color, store_color
from app.raster.queue import BATCH, COLOR, ENTRY, X, Y, waiting
from app.raster.sampling import chosen_texture, part_window, sample, tiled
from app.raster.textures import choose_textures
from app.rendering.lamps import LEAST_ROUGHNESS, lamp_in_pixels

Vector: TypeAlias = tuple[Lanes, Lanes, Lanes]
_SETTINGS = layout(
    "run lamps end keys textures specular", "red green blue relief_x relief_y roughness metallic transmittance"
)
_LAMP = layout("", "red green blue x y z radius")
_LAMP_BYTES = _LAMP.itemsize
_PLASTIC = 0.04
"""The share of light that a surface other than metal reflects."""


@inline
def _normalised(x: Lanes, y: Lanes, z: Lanes) -> Vector:
    scale = 1 / sqrt(most(fma(x, x, fma(y, y, z * z)), 1e-12))
    return x * scale, y * scale, z * scale


@inline
def _dot(one: Vector, other: Vector) -> Lanes:
    return fma(one[0], other[0], fma(one[1], other[1], one[2] * other[2]))


@inline
def _highlight(normal: Vector, light: Vector, facing: Lanes, roughness: float) -> Lanes:
    width = roughness * roughness
    cosine = most(_dot(normal, _normalised(light[0], light[1], light[2] + 1)), 0)
    spread_out = fma(cosine * cosine, width * width - 1, 1)
    seen = most(normal[2], 0)
    hidden = fma(facing, 1 - width / 2, width / 2) * fma(seen, 1 - width / 2, width / 2)
    return facing * (width * width / 4) / most(spread_out * spread_out * hidden, 1e-12)


@Op
def _shade(address: int, band_address: int) -> None:
    stage, band = record_at(address, _SETTINGS), record_at(band_address, BAND)
    batch = record_at(band.batch, BATCH)
    texture = chosen_texture(stage, band.item) if stage.keys else chosen_texture(batch, band.item)
    window, matte = part_window(texture, batch.uv, band.item, batch.wraps), 1 - stage.metallic
    for entry in waiting(band):
        block, normal = record_at(entry, ENTRY), (spread(0), spread(0), spread(1))
        if stage.keys:
            x, y = tiled(batch, load(entry + X), load(entry + Y))
            right, up, out, _ = sample(window, x, y, batch.nearest)
            right, down = (right - 128) * stage.relief_x, (128 - up) * stage.relief_y
            x, y = fma(right, block.right_x, down * block.down_x), fma(right, block.right_y, down * block.down_y)
            normal = _normalised(x, y, out - 128)
        r, g, b, a = load_color(entry + COLOR, BYTES)
        red, green, blue, plastic = r * stage.red, g * stage.green, b * stage.blue, a * (_PLASTIC * matte)
        for lamp_address in range(stage.lamps, stage.end, _LAMP_BYTES):
            lamp = record_at(lamp_address, _LAMP)
            x, y, reach = spread(lamp.x), spread(lamp.y), spread(1)
            if lamp.radius:
                x, y = (lamp.x - block.left) - columns(), (lamp.y - block.top) - rows()
                reach = most(1 - fma(x, x, y * y) * (1 / (lamp.radius * lamp.radius)), 0)
            light = _normalised(x, y, spread(lamp.z))
            cosine, reach = _dot(normal, light), reach * reach
            facing = most(cosine, 0)
            own, gloss = fma(facing - cosine, stage.transmittance, facing) * reach * matte, spread(0)
            if stage.specular:
                gloss = _highlight(normal, light, facing, stage.roughness) * reach
            own, gloss = fma(gloss, stage.metallic, own), gloss * plastic
            red, green = fma(fma(r, own, gloss), lamp.red, red), fma(fma(g, own, gloss), lamp.green, green)
            blue = fma(fma(b, own, gloss), lamp.blue, blue)
        store_color(entry + COLOR, BYTES, red, green, blue, a)


def light_stage(lit: Lit, batch: Batch, extents: Floats, view: View, memory: Memory) -> int:
    lamps = np.array([(*lamp.color, *lamp_in_pixels(lamp, view)) for lamp in lit.lamps], _LAMP)
    first = memory.hold(lamps)
    keys, textures = choose_textures(batch, (lit.normals.opaque,), extents, memory) if lit.normals else (0, 0)
    return memory.record(
        _SETTINGS, run=_shade.address, lamps=first, end=first + lamps.nbytes, keys=keys, textures=textures,
        specular=lit.specular, red=lit.ambient[0], green=lit.ambient[1], blue=lit.ambient[2], relief_x=lit.relief[0],
        relief_y=lit.relief[1], roughness=max(lit.roughness, LEAST_ROUGHNESS), metallic=lit.metallic * lit.specular,
        transmittance=lit.transmittance,
    )  # fmt: skip
