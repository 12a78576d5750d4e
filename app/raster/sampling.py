"""Reading textures. A place in a picture runs from -0.5 to 0.5, right and down; channels come out from 0 to 255."""

from typing import Any, TypeAlias

import numpy as np

from app.kernels.jit import inline
from app.kernels.lanes import (
    Lanes,
    floor,
    fma,
    gather,
    gather_squares,
    least,
    most,
    real,
    spread,
    weighted_bytes,
    whole,
)
from app.kernels.memory import array_at, record_at
from app.raster.bands import Color
from app.raster.textures import TEXTURE

Axis: TypeAlias = tuple[Lanes, Lanes, Lanes, Lanes]
"""How places become texels along one axis: the scale, the centre, and the least and most that may be read."""
Window: TypeAlias = tuple[Axis, Axis, int, int, int]
"""A rectangle of a texture, ready to read: both axes, and its colours, alphas and stride."""
_ONE = 1 << 14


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
    return spread((end - start) * size), spread(centre), spread(low), spread(high)


@inline
def _window(address: int, left: float, top: float, right: float, bottom: float, wraps: bool) -> Window:
    texture = record_at(address, TEXTURE)
    across, down = _axis(left, right, texture.width, wraps), _axis(top, bottom, texture.height, wraps)
    return across, down, texture.colors, texture.alphas, texture.stride


@inline
def whole_window(texture: int, wraps: int) -> Window:
    return _window(texture, 0.0, 0.0, 1.0, 1.0, wraps != 0)


@inline
def part_window(texture: int, rectangles: int, item: int, wraps: int) -> Window:
    uv = array_at(rectangles + item * 32, np.float64)
    return _window(texture, uv[0], uv[1], uv[2], uv[3], wraps != 0)


@inline
def chosen_texture(source: Any, item: int) -> int:
    """`source` has the `keys` and `textures` of `choose_textures`."""
    return array_at(source.textures, np.int64)[array_at(source.keys, np.int32)[item]]  # type: ignore[no-any-return]


@inline
def _texel(axis: Axis, place: Lanes, nearest: int) -> tuple[Lanes, Lanes]:
    scale, centre, low, high = axis
    exact = least(most(fma(place, scale, centre), low), high)
    if nearest:
        exact = floor(exact + 0.5)
    index = whole(exact)
    return index, exact - real(index)


@inline
def _squares(window: Window, x: Lanes, y: Lanes, nearest: int) -> tuple[Lanes, Lanes, Lanes]:
    """The index of the 2 × 2 texels around each place, and how far across and down them it is."""
    (column, across), (row, down) = _texel(window[0], x, nearest), _texel(window[1], y, nearest)
    return row * window[4] + column, across, down


@inline
def sample(window: Window, x: Lanes, y: Lanes, nearest: int) -> Color:
    """Premultiplied. The weights are whole numbers with a fixed sum, so a flat colour stays exact."""
    _, _, colors, alphas, _ = window
    index, across, down = _squares(window, x, y, nearest)
    share = across * _ONE
    right, lower, corner = whole(share + 0.5), whole(fma(down, _ONE, 0.5)), whole(fma(share, down, 0.5))
    even = (corner + _ONE - right - lower) & 0xFFFF | (lower - corner) << 16
    odd = (right - corner) | corner << 16
    if alphas:
        alpha = real(weighted_bytes(gather(alphas, index), even, odd)) * (1 / _ONE)
        return alpha, alpha, alpha, alpha
    red, green, blue, alpha = gather_squares(colors, index)
    return (
        real(weighted_bytes(red, even, odd)) * (1 / _ONE),
        real(weighted_bytes(green, even, odd)) * (1 / _ONE),
        real(weighted_bytes(blue, even, odd)) * (1 / _ONE),
        real(weighted_bytes(alpha, even, odd)) * (1 / _ONE),
    )


@inline
def _signed(square: Lanes, across: Lanes, down: Lanes) -> Lanes:
    first, third = real(square & 255), real(square >> 16 & 255)
    upper = fma(real(square >> 8 & 255) - first, across, first)
    lower = fma(real(square >> 24) - third, across, third)
    return most((fma(lower - upper, down, upper) - 128) * (1 / 127), -1)


@inline
def sample_vector(window: Window, x: Lanes, y: Lanes) -> tuple[Lanes, Lanes]:
    """Red and green from -1 to 1, with 128 exactly 0. They move other reads far, so they are filtered in floats."""
    _, _, colors, alphas, _ = window
    index, across, down = _squares(window, x, y, 0)
    if alphas:
        both = _signed(gather(alphas, index), across, down)
        return both, both
    red, green, _, _ = gather_squares(colors, index)
    return _signed(red, across, down), _signed(green, across, down)


@inline
def tiled(tiling: Any, x: Lanes, y: Lanes) -> tuple[Lanes, Lanes]:
    """`tiling` is a record with the fields of `queue.tiling_fields`."""
    if tiling.wraps:
        x, y = fma(x + 0.5, tiling.tiles_x, tiling.offset_x), fma(y + 0.5, tiling.tiles_y, tiling.offset_y)
        x, y = x - floor(x) - 0.5, y - floor(y) - 0.5
    return x, y
