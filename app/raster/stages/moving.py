"""Reads a picture that flows along a map, or that is between two frames of a flipbook."""

import numpy as np

from app.draw.materials import Material
from app.kernels.jit import inline
from app.kernels.lanes import BYTES, Lanes, floor, fma, load, magnitude, spread, store
from app.kernels.memory import Memory, array_at, layout, record_at
from app.kernels.ops import Op
from app.raster.bands import BAND
from app.raster.queue import BATCH, SPARE, X, Y, tint, waiting
from app.raster.sampling import (
    FULL,
    chosen_texture,
    filtered,
    filtered_alpha,
    filtered_color,
    located,
    part_window,
    sample_vector,
    tiled,
    whole_window,
)
from app.raster.textures import texture_of
from app.rendering.levels import FLOW_JITTER

_SETTINGS = layout("run map reach phase jitter next_uv share vectors", "noise motion_x motion_y")
_BACK_X, _BACK_Y, _PHASE = SPARE, SPARE + BYTES, SPARE + 2 * BYTES
"""Against the flow, in shares of the picture for each period; and how far each pixel is through its period."""


@inline
def _slid(phase: Lanes) -> tuple[Lanes, Lanes]:
    """How far a copy has slid, from -0.5 to 0.5, and its weight."""
    slid = phase - floor(phase + 0.5)
    return slid, fma(magnitude(slid), -2, 1)


@Op
def _find_flow(address: int, band_address: int) -> None:
    stage, band = record_at(address, _SETTINGS), record_at(band_address, BAND)
    field, jitter = whole_window(stage.map, 0), whole_window(stage.jitter, 0)
    reach = array_at(stage.reach + 16 * band.item, np.float64)
    reach_x, reach_y, own = spread(reach[0]), spread(-reach[1]), spread(array_at(stage.phase, np.float64)[band.item])
    for entry in waiting(band):
        x, y = sample_vector(field, load(entry + X), load(entry + Y))
        store(entry + _BACK_X, x * reach_x)
        store(entry + _BACK_Y, y * reach_y)
        store(entry + _PHASE, own)
    for entry in waiting(band) if stage.noise else range(0):
        noise, _ = sample_vector(jitter, load(entry + X), load(entry + Y))
        store(entry + _PHASE, fma(noise, stage.noise / 2, own))


@Op
def _read_flowing(address: int, band_address: int) -> None:
    """Two copies slide half a period apart."""
    band = record_at(band_address, BAND)
    batch = record_at(band.batch, BATCH)
    window = part_window(chosen_texture(batch, band.item), batch.uv, band.item, batch.wraps)
    for entry in waiting(band):
        x, y, back_x, back_y = load(entry + X), load(entry + Y), load(entry + _BACK_X), load(entry + _BACK_Y)
        (slid, weight), (other, _) = _slid(load(entry + _PHASE)), _slid(load(entry + _PHASE) + 0.5)
        one_x, one_y = tiled(batch, fma(back_x, slid, x), fma(back_y, slid, y))
        index, left, right = located(window, one_x, one_y, batch.nearest)
        two_x, two_y = tiled(batch, fma(back_x, other, x), fma(back_y, other, y))
        second = located(window, two_x, two_y, batch.nearest)
        if window[3]:
            a, alpha = filtered_alpha(window[3], index, left, right), filtered_alpha(window[3], *second)
            alpha = fma(a - alpha, weight, alpha) * (1 / FULL)
            tint(entry, 1, alpha, alpha, alpha, alpha)
        else:
            r, g, b, a = filtered_color(window[2], index, left, right)
            red, green, blue, alpha = filtered_color(window[2], *second)
            red, green = fma(r - red, weight, red), fma(g - green, weight, green)
            tint(entry, 1 / FULL, red, green, fma(b - blue, weight, blue), fma(a - alpha, weight, alpha))


@Op
def _read_between(address: int, band_address: int) -> None:
    stage, band = record_at(address, _SETTINGS), record_at(band_address, BAND)
    batch, item = record_at(band.batch, BATCH), band.item
    texture = chosen_texture(batch, item)
    current = part_window(texture, batch.uv, item, batch.wraps)
    following = part_window(texture, stage.next_uv, item, batch.wraps)
    for entry in waiting(band):
        red = green = blue = alpha = spread(0)
        for frame in range(2):
            rectangles, window = (stage.next_uv, following) if frame else (batch.uv, current)
            since = array_at(stage.share, np.float64)[item] - frame
            for copy in range(2 if stage.map else 1):
                x, y, weight = load(entry + X), load(entry + Y), spread(1 - abs(since))
                if stage.map:
                    slid, own = _slid(load(entry + _PHASE) + 0.5 * copy)
                    x, y, weight = (
                        fma(load(entry + _BACK_X), slid, x),
                        fma(load(entry + _BACK_Y), slid, y),
                        weight * own,
                    )
                x, y = tiled(batch, x, y)
                if stage.vectors:
                    motion_x, motion_y = sample_vector(part_window(stage.vectors, rectangles, item, 0), x, y)
                    uv = array_at(rectangles + 32 * item, np.float64)
                    x -= motion_x * (since * stage.motion_x / (uv[2] - uv[0]))
                    y -= motion_y * (since * stage.motion_y / (uv[3] - uv[1]))
                r, g, b, a = filtered(window, x, y, batch.nearest)
                red, green = fma(r, weight, red), fma(g, weight, green)
                blue, alpha = fma(b, weight, blue), fma(a, weight, alpha)
        tint(entry, 1 / FULL, red, green, blue, alpha)


def moving_stages(material: Material, memory: Memory) -> list[int]:
    fields: dict[str, float] = {}
    if flow := material.flow:
        fields |= {"map": texture_of(flow.map.opaque, memory), "jitter": texture_of(FLOW_JITTER, memory)}
        fields |= {"reach": memory.hold(flow.reach, float), "phase": memory.hold(flow.phase % 1.0), "noise": flow.noise}
    if tween := material.tween:
        fields |= {"next_uv": memory.hold(tween.next_uv, float), "share": memory.hold(tween.share, float)}
        fields |= {"motion_x": tween.reach[0], "motion_y": tween.reach[1]}
        fields["vectors"] = texture_of(tween.vectors.opaque, memory) if tween.vectors else 0
    ops = [*([_find_flow] if flow else []), _read_between if tween else _read_flowing]
    return [memory.record(_SETTINGS, run=op.address, **fields) for op in ops]
