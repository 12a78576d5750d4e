"""Erases a picture by a map, with a glowing edge."""

import numpy as np

from app.draw.materials import Dissolving
from app.kernels.lanes import BYTES, fma, load
from app.kernels.memory import Memory, array_at, layout, record_at
from app.kernels.ops import Op
from app.raster.bands import BAND, load_color, store_color
from app.raster.buffers import unit
from app.raster.queue import COLOR, X, Y, waiting
from app.raster.sampling import sample, whole_window
from app.raster.textures import texture_of

_SETTINGS = layout("run map front", "softness edge red green blue heat")


@Op
def _erase(address: int, band_address: int) -> None:
    stage, band = record_at(address, _SETTINGS), record_at(band_address, BAND)
    window, front = whole_window(stage.map, 0), array_at(stage.front, np.float64)[band.item]
    for entry in waiting(band):
        high, low, _, _ = sample(window, load(entry + X), load(entry + Y), 0)
        ahead = fma(fma(high, 256, low), 1 / 65535, -front)
        left = unit(ahead * (1 / stage.softness))
        # The edge is fully lit for its nearer half.
        glow = unit((stage.softness + stage.edge - ahead) * (2 / stage.edge)) * stage.heat
        r, g, b, a = load_color(entry + COLOR, BYTES)
        r, g, b = fma(a * stage.red - r, glow, r), fma(a * stage.green - g, glow, g), fma(a * stage.blue - b, glow, b)
        store_color(entry + COLOR, BYTES, r * left, g * left, b * left, a * left)


def dissolve_stage(dissolve: Dissolving, memory: Memory) -> int:
    red, green, blue, heat = dissolve.edge_color
    return memory.record(
        _SETTINGS, run=_erase.address, map=texture_of(dissolve.map, memory), front=memory.hold(dissolve.front, float),
        softness=max(dissolve.softness, 1e-6), edge=max(dissolve.edge, 1e-6), red=red, green=green, blue=blue,
        heat=heat if dissolve.edge else 0.0,
    )  # fmt: skip
