"""Ops over a whole buffer of a band: clearing, copying, mixing and reading out."""

from typing import Any

from app.kernels.jit import inline
from app.kernels.lanes import SIDE, Lanes, fma, least, load, most, some, spread, store, store_rows, where, whole
from app.kernels.memory import layout, record_at
from app.kernels.ops import Op
from app.raster.bands import BAND, block_at, blocks_of, load_color, span_at, store_color

FILL = layout("run buffer within alpha_only", "red green blue alpha")
COPY = layout("run source buffer within")
MIX = layout("run buffer before mask within", "base gain")
READ = layout("run out pitch straight bgra", "red green blue alpha")
"""The colour is the background's."""
_HALF = 0.5001
"""The mean of two levels is common, and is rounded up whatever its last bit."""
_HIDDEN = 1e-5
"""A mask that lets less through hides all."""


@inline
def unit(value: Lanes) -> Lanes:
    return least(most(value, 0), 1)


@Op
def fill(address: int, band_address: int) -> None:
    op, band = record_at(address, FILL), record_at(band_address, BAND)
    red, green, blue, alpha = spread(op.red), spread(op.green), spread(op.blue), spread(op.alpha)
    plane = band.plane
    for y in range(band.top, band.bottom, SIDE):
        for x in blocks_of(band, op.within, y):
            if op.alpha_only:
                store(block_at(band, op.buffer, x, y) + 3 * plane, alpha)
            else:
                store_color(block_at(band, op.buffer, x, y), plane, red, green, blue, alpha)


@Op
def copy(address: int, band_address: int) -> None:
    op, band = record_at(address, COPY), record_at(band_address, BAND)
    for y in range(band.top, band.bottom, SIDE):
        for x in blocks_of(band, op.within, y):
            red, green, blue, alpha = load_color(block_at(band, op.source, x, y), band.plane)
            store_color(block_at(band, op.buffer, x, y), band.plane, red, green, blue, alpha)


@Op
def saturate(address: int, band_address: int) -> None:
    op, band = record_at(address, COPY), record_at(band_address, BAND)
    for y in range(band.top, band.bottom, SIDE):
        for x in blocks_of(band, op.within, y):
            block = block_at(band, op.buffer, x, y)
            red, green, blue, alpha = load_color(block, band.plane)
            store_color(block, band.plane, least(red, 1), least(green, 1), least(blue, 1), alpha)


@Op
def narrow(address: int, band_address: int) -> None:
    """Set a mask's spans to the parts of those around it in which `mix` will keep anything."""
    op, band = record_at(address, MIX), record_at(band_address, BAND)
    for y in range(band.top, band.bottom, SIDE):
        around, own = span_at(band, op.within, y), span_at(band, op.mask, y)
        own[0] = own[1] = 0
        for x in range(around[0], around[1], SIDE):
            if some(fma(load(block_at(band, op.mask, x, y) + 3 * band.plane), op.gain, op.base) >= _HIDDEN):
                own[0], own[1] = own[0] if own[1] else x, min(x + SIDE, around[1])


@Op
def mix(address: int, band_address: int) -> None:
    """Keep a share of what has changed since a copy was made: `base + gain × the mask's alpha`."""
    op, band = record_at(address, MIX), record_at(band_address, BAND)
    for y in range(band.top, band.bottom, SIDE):
        for x in blocks_of(band, op.within, y):
            block = block_at(band, op.buffer, x, y)
            share = fma(load(block_at(band, op.mask, x, y) + 3 * band.plane), op.gain, op.base)
            r0, g0, b0, a0 = load_color(block_at(band, op.before, x, y), band.plane)
            r, g, b, a = load_color(block, band.plane)
            r, g, b, a = fma(r - r0, share, r0), fma(g - g0, share, g0), fma(b - b0, share, b0), fma(a - a0, share, a0)
            store_color(block, band.plane, r, g, b, a)


@inline
def _shown(value: Lanes) -> Lanes:
    """A limit of exactly 0 would compile to two instructions."""
    return least(most(value, 1e-20), 1)


@inline
def _packed(op: Any, red: Lanes, green: Lanes, blue: Lanes, alpha: Lanes) -> Lanes:
    red, green, blue, alpha, scale = _shown(red), _shown(green), _shown(blue), _shown(alpha), spread(255)
    if op.bgra:
        red, blue = blue, red
    if op.straight:
        alpha = most(most(alpha, red), most(green, blue))
        scale = where(alpha < 0.5 / 255, 0, scale / alpha)
    low = whole(fma(red, scale, _HALF)) | whole(fma(green, scale, _HALF)) << 8
    return low | whole(fma(blue, scale, _HALF)) << 16 | whole(fma(alpha, 255, _HALF)) << 24


@Op
def read_bytes(address: int, band_address: int) -> None:
    """To 8-bit RGBA or BGRA, in a picture that is padded to whole blocks."""
    op, band = record_at(address, READ), record_at(band_address, BAND)
    plane, pitch = band.plane, op.pitch
    background = _packed(op, spread(op.red), spread(op.green), spread(op.blue), spread(op.alpha))
    for y in range(band.top, band.bottom, SIDE):
        start, end = span_at(band, 0, y)[0], span_at(band, 0, y)[1]
        for x in range(0, band.width, SIDE):
            words = background
            if start <= x < end:
                red, green, blue, alpha = load_color(block_at(band, 0, x, y), plane)
                words = _packed(op, red, green, blue, alpha)
            store_rows(op.out + y * pitch + x * 4, pitch, words)


@Op
def read_floats(address: int, band_address: int) -> None:
    """Unclamped, to a picture whose rows each hold a run of every channel. The background is not written."""
    op, band = record_at(address, READ), record_at(band_address, BAND)
    for y in range(band.top, band.bottom, SIDE):
        for channel in range(4):
            for x in range(span_at(band, 0, y)[0], span_at(band, 0, y)[1], SIDE):
                value = load(block_at(band, 0, x, y) + channel * band.plane)
                store_rows(op.out + y * op.pitch + channel * (op.pitch // 4) + x * 4, op.pitch, value)
