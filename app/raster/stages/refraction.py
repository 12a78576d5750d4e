"""Puts down a bent copy of what is behind, in place of the picture."""

from app.draw.materials import Refracting
from app.draw.view import View
from app.kernels.lanes import BYTES, columns, fma, least, load, rows
from app.kernels.memory import Memory, layout, record_at
from app.kernels.ops import Op
from app.raster.bands import BAND, load_color, store_color
from app.raster.queue import COLOR, COVER, ENTRY, X, Y, tiling_fields, waiting
from app.raster.sampling import sample, sample_vector, tiled, whole_window
from app.raster.textures import texture_of
from app.resources.image import Image

_SETTINGS = layout("run map behind wraps", "intensity width height tiles_x tiles_y offset_x offset_y")
_FEATHER = 8
"""Faint pixels bend little and replace little, so that overlapping sprites show no square edges."""


@Op
def _bend(address: int, band_address: int) -> None:
    stage, band = record_at(address, _SETTINGS), record_at(band_address, BAND)
    field, behind = whole_window(stage.map, stage.wraps), whole_window(stage.behind, 0)
    for entry in waiting(band):
        block, strength = record_at(entry, ENTRY), load(entry + COLOR + 3 * BYTES)
        x, y = tiled(stage, load(entry + X), load(entry + Y))
        right, down = sample_vector(field, x, y)
        right, down = right * strength * -stage.intensity, down * strength * stage.intensity
        x = columns() + (block.left - stage.width / 2) - fma(right, block.right_x, down * block.down_x)
        y = rows() + (block.top - stage.height / 2) - fma(right, block.right_y, down * block.down_y)
        red, green, blue, alpha = sample(behind, x * (1 / stage.width), y * (1 / stage.height), 0)
        share = least(strength * _FEATHER, 1) * load(entry + COVER)
        r, g, b, a = load_color(block.target, band.plane)
        r, g = fma(fma(red, 1 / 255, 0 - r), share, r), fma(fma(green, 1 / 255, 0 - g), share, g)
        b, a = fma(fma(blue, 1 / 255, 0 - b), share, b), fma(fma(alpha, 1 / 255, 0 - a), share, a)
        store_color(block.target, band.plane, r, g, b, a)


def refraction_stage(refraction: Refracting, behind: Image, view: View, memory: Memory) -> int:
    return memory.record(
        _SETTINGS, run=_bend.address, map=texture_of(refraction.map.opaque, memory), behind=texture_of(behind, memory),
        intensity=refraction.intensity * view.scale, width=view.width, height=view.height,
        **tiling_fields(refraction.tiling),
    )  # fmt: skip
