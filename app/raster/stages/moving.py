"""Reads a picture that flows along a map, or that is between two frames of a flipbook."""

import numpy as np

from app.draw.materials import Material
from app.kernels.lanes import floor, fma, load, magnitude, spread
from app.kernels.memory import Memory, array_at, layout, record_at
from app.kernels.ops import Op
from app.raster.bands import BAND
from app.raster.queue import BATCH, X, Y, tint, waiting
from app.raster.sampling import chosen_texture, part_window, sample, sample_vector, tiled, whole_window
from app.raster.textures import texture_of
from app.rendering.levels import FLOW_JITTER

_SETTINGS = layout("run map reach phase jitter next_uv share vectors", "noise motion_x motion_y")


@Op
def _read(address: int, band_address: int) -> None:
    stage, band = record_at(address, _SETTINGS), record_at(band_address, BAND)
    batch, item = record_at(band.batch, BATCH), band.item
    texture = chosen_texture(batch, item)
    field = whole_window(stage.map or texture, 0)
    current = part_window(texture, batch.uv, item, batch.wraps)
    following = part_window(texture, stage.next_uv or batch.uv, item, batch.wraps)
    for entry in waiting(band):
        place_x, place_y = load(entry + X), load(entry + Y)
        red = green = blue = alpha = flow_x = flow_y = phase = spread(0)
        if stage.map:
            reach = array_at(stage.reach + 16 * item, np.float64)
            flow_x, flow_y = sample_vector(field, place_x, place_y)
            flow_x, flow_y = flow_x * -reach[0], flow_y * reach[1]
            phase = spread(array_at(stage.phase, np.float64)[item])
            if stage.noise:
                phase += sample_vector(whole_window(stage.jitter, 0), place_x, place_y)[0] * (stage.noise / 2)
        for frame in range(2 if stage.next_uv else 1):
            rectangles, window = (stage.next_uv, following) if frame else (batch.uv, current)
            since = array_at(stage.share, np.float64)[item] - frame if stage.next_uv else 0.0
            for copy in range(2 if stage.map else 1):
                slid = phase + 0.5 * copy
                slid -= floor(slid + 0.5)
                weight = fma(magnitude(slid), -2, 1) * (1 - abs(since))
                x, y = tiled(batch, place_x - flow_x * slid, place_y - flow_y * slid)
                if stage.vectors:
                    motion_x, motion_y = sample_vector(part_window(stage.vectors, rectangles, item, 0), x, y)
                    uv = array_at(rectangles + 32 * item, np.float64)
                    x -= motion_x * (since * stage.motion_x / (uv[2] - uv[0]))
                    y -= motion_y * (since * stage.motion_y / (uv[3] - uv[1]))
                r, g, b, a = sample(window, x, y, batch.nearest)
                red, green = fma(r, weight, red), fma(g, weight, green)
                blue, alpha = fma(b, weight, blue), fma(a, weight, alpha)
        tint(entry, 1 / 255, red, green, blue, alpha)


def moving_stage(material: Material, memory: Memory) -> int:
    fields: dict[str, float] = {}
    if flow := material.flow:
        fields |= {"map": texture_of(flow.map.opaque, memory), "jitter": texture_of(FLOW_JITTER, memory)}
        fields |= {"reach": memory.hold(flow.reach, float), "phase": memory.hold(flow.phase % 1.0), "noise": flow.noise}
    if tween := material.tween:
        fields |= {"next_uv": memory.hold(tween.next_uv, float), "share": memory.hold(tween.share, float)}
        fields |= {"motion_x": tween.reach[0], "motion_y": tween.reach[1]}
        fields["vectors"] = texture_of(tween.vectors.opaque, memory) if tween.vectors else 0
    return memory.record(_SETTINGS, run=_read.address, **fields)
