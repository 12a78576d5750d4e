"""Reading textures. A place in a picture runs from -0.5 to 0.5, right and down."""

from typing import Any, TypeAlias

import numpy as np

from app.kernels.jit import inline
from app.kernels.lanes import Lanes, floor, fma, gather, gather_fours, least, most, real, spread, whole
from app.kernels.memory import array_at, record_at
from app.kernels.texels import TEXEL, WEIGHTS, even_bytes, odd_bytes, texel_index, texel_weights
from app.raster.bands import Color
from app.raster.textures import TEXTURE

Axis: TypeAlias = tuple[Lanes, Lanes, Lanes, Lanes]
"""How places become 65536ths of texels on one axis: the scale, the centre, and the least and most that are read."""
Window: TypeAlias = tuple[Axis, Axis, int, int, int]
"""A rectangle of a texture, ready to read: both axes, and its colours, alphas and pitches."""
FULL = 255 * WEIGHTS
"""A full channel, as `filtered` gives it."""


@inline
def bounded(value: float, low: float, high: float) -> float:
    """A NaN becomes `low`."""
    value = value if value > low else low
    return value if value < high else high


@inline
def _axis(start: float, end: float, size: float, wraps: bool) -> Axis:
    """Only texels wholly inside the rectangle are read, so a flipbook's frames never bleed into each other."""
    centre = (start + end) * 0.5 * size + 0.5
    if start == 0 and end == 1:
        low, high = (0.5, size + 0.5) if wraps else (1.0, size)
    else:
        low = bounded(np.ceil(min(start, end) * size - 1e-6) + 1, 1.0, size)
        high = bounded(np.floor(max(start, end) * size + 1e-6), 1.0, size)
        if low > high:
            low = high = bounded(centre, 1.0, size)
    # Weights drop the last two bits, and the 2 rounds them.
    return spread((end - start) * size * TEXEL), spread(centre * TEXEL + 2), spread(low * TEXEL), spread(high * TEXEL)


@inline
def _window(address: int, left: float, top: float, right: float, bottom: float, wraps: bool) -> Window:
    texture = record_at(address, TEXTURE)
    across, down = _axis(left, right, texture.width, wraps), _axis(top, bottom, texture.height, wraps)
    return across, down, texture.colors, texture.alphas, 1 + texture.stride * TEXEL


@inline
def whole_window(texture: int, wraps: int) -> Window:
    return _window(texture, 0.0, 0.0, 1.0, 1.0, wraps != 0)


@inline
def part_window(texture: int, rectangles: int, item: int, wraps: int) -> Window:
    uv = array_at(rectangles + item * 32, np.float64)
    return _window(texture, uv[0], uv[1], uv[2], uv[3], wraps != 0)


@inline
def scaled(window: Window, per_x: float, per_y: float) -> Window:
    """The same window, for places in other units."""
    x, y, colors, alphas, pitches = window
    return (x[0] * per_x, x[1], x[2], x[3]), (y[0] * per_y, y[1], y[2], y[3]), colors, alphas, pitches


@inline
def chosen_texture(source: Any, item: int) -> int:
    """`source` has the `keys` and `textures` of `choose_textures`."""
    return array_at(source.textures, np.int64)[array_at(source.keys, np.int32)[item]]  # type: ignore[no-any-return]


@inline
def _texel(axis: Axis, place: Lanes, nearest: int) -> Lanes:
    scale, centre, low, high = axis
    exact = whole(least(most(fma(place, scale, centre), low), high))
    return (exact + TEXEL // 2) & -TEXEL if nearest else exact


@inline
def located(window: Window, x: Lanes, y: Lanes, nearest: int) -> tuple[Lanes, Lanes, Lanes]:
    """The index of the 2 × 2 texels around each place, and their weights."""
    across, down = _texel(window[0], x, nearest), _texel(window[1], y, nearest)
    left, right = texel_weights(across, down)
    return texel_index(across, down, window[4]), left, right


@inline
def filtered_alpha(alphas: int, index: Lanes, left: Lanes, right: Lanes) -> Lanes:
    """Of a white texture."""
    squares = gather(alphas, index)
    return real(even_bytes(squares, left) + odd_bytes(squares, right))


@inline
def filtered_color(colors: int, index: Lanes, left: Lanes, right: Lanes) -> Color:
    """Of any other."""
    rg, ba, next_rg, next_ba = gather_fours(colors, index)
    return (
        real(even_bytes(rg, left) + even_bytes(next_rg, right)), real(odd_bytes(rg, left) + odd_bytes(next_rg, right)),
        real(even_bytes(ba, left) + even_bytes(next_ba, right)), real(odd_bytes(ba, left) + odd_bytes(next_ba, right)),
    )  # fmt: skip


@inline
def filtered(window: Window, x: Lanes, y: Lanes, nearest: int) -> Color:
    """Premultiplied, from 0 to `FULL`."""
    index, left, right = located(window, x, y, nearest)
    if window[3]:
        alpha = filtered_alpha(window[3], index, left, right)
        return alpha, alpha, alpha, alpha
    return filtered_color(window[2], index, left, right)


@inline
def sample(window: Window, x: Lanes, y: Lanes, nearest: int) -> Color:
    """Premultiplied, from 0 to 255."""
    red, green, blue, alpha = filtered(window, x, y, nearest)
    return red * (1 / WEIGHTS), green * (1 / WEIGHTS), blue * (1 / WEIGHTS), alpha * (1 / WEIGHTS)


@inline
def _signed(channel: Lanes) -> Lanes:
    return most((channel - 128 * WEIGHTS) * (1 / (127 * WEIGHTS)), -1)


@inline
def sample_vector(window: Window, x: Lanes, y: Lanes) -> tuple[Lanes, Lanes]:
    """Red and green from -1 to 1, with 128 exactly 0."""
    red, green, _, _ = filtered(window, x, y, 0)
    return _signed(red), _signed(green)


@inline
def tiled(tiling: Any, x: Lanes, y: Lanes) -> tuple[Lanes, Lanes]:
    """`tiling` is a record with the fields of `queue.tiling_fields`."""
    if tiling.wraps:
        x, y = fma(x + 0.5, tiling.tiles_x, tiling.offset_x), fma(y + 0.5, tiling.tiles_y, tiling.offset_y)
        x, y = x - floor(x) - 0.5, y - floor(y) - 0.5
    return x, y
