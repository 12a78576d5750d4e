"""Where a sprite's picture has something to draw: between two pairs of lines, and in a ring. Each is from its centre.

Most particles are round, and skipping their corners and a ring's hole changes no pixel.
"""

import math
from typing import Any, TypeAlias

from app.kernels.jit import inline
from app.kernels.lanes import SIDE

Slab: TypeAlias = tuple[float, float, float]
"""The strip between two opposite edges: its unit normal's x and y, and its width in pixels."""
Crossing: TypeAlias = tuple[float, float, float]
"""Where a slab crosses a strip of rows: x at the centre's y, x for each y, and half a length."""
Ring: TypeAlias = tuple[float, float, float, float, float]
"""Its two radii in the picture. Then, for a radius of 1: x for each y, half the width, and 1 over half the height."""
Footprint: TypeAlias = tuple[Crossing, Crossing, Ring]
EVERYWHERE = ((0.0, 0.0, math.inf), (0.0, 0.0, math.inf), (math.inf, 0.0, 0.0, 0.0, 0.0))
_ROUND = 0.6
"""A wider circle would save less than it costs."""
_HALF_STRIP = (SIDE - 1) / 2


@inline
def _crossing(slab: Slab, start: float, end: float) -> Crossing:
    normal_x, normal_y, size = slab
    start, end = max(start * size, -0.5 * size - 0.5), min(end * size, 0.5 * size + 0.5)
    per_x = 1 / (normal_x if abs(normal_x) > 1e-9 else 1e-9)
    slope = -normal_y * per_x
    return (start + end) * 0.5 * per_x, slope, (end - start) * 0.5 * abs(per_x) + _HALF_STRIP * abs(slope)


@inline
def footprint_of(texture: Any, across: Slab, down: Slab, stray: float) -> Footprint:
    """`stray` is how far from its own place a pixel may read, in shares of the picture."""
    first = _crossing(across, texture.left - stray, texture.right + stray)
    second = _crossing(down, texture.top - stray, texture.bottom + stray)
    # A texel at the edge is held through the soft half pixel beyond it.
    outer, inner = texture.outer + stray + 0.71 / min(across[2], down[2]), texture.inner - stray
    if outer >= _ROUND and not inner > 0:
        return first, second, EVERYWHERE[2]
    xx, xy, yx, yy = across[0] / across[2], across[1] / across[2], down[0] / down[2], down[1] / down[2]
    half = 1 / math.sqrt(xx * xx + yx * yx)
    return first, second, (outer, inner, -(xx * xy + yx * yy) * half * half, half, half * abs(xx * yy - xy * yx))


@inline
def fades_out(texture: Any, across: Slab, down: Slab, stray: float) -> bool:
    """Whether the picture is empty wherever the sprite's edges would soften it."""
    spare_x, spare_y = 0.5 - max(-texture.left, texture.right), 0.5 - max(-texture.top, texture.bottom)
    return bool(min((spare_x - stray) * across[2], (spare_y - stray) * down[2]) >= 0.5)


@inline
def extent_at(footprint: Footprint, y: float) -> tuple[float, float, float, float]:
    """In the strip whose middle is at `y`: the least and the most x, then those of its hole."""
    first, second, (outer, inner, slope, half, per_height) = footprint
    one, other = first[0] + first[1] * y, second[0] + second[1] * y
    low, high, hole = max(one - first[2], other - second[2]), min(one + first[2], other + second[2]), 0.0
    if outer < _ROUND:
        near = max(abs(y) - _HALF_STRIP, 0.0) * per_height
        reach = half * math.sqrt(max(outer * outer - near * near, 0.0)) + _HALF_STRIP * abs(slope)
        low, high = max(low, slope * y - reach), min(high, slope * y + reach)
    if inner > 0:
        far = (abs(y) + _HALF_STRIP) * per_height
        hole = half * math.sqrt(max(inner * inner - far * far, 0.0)) - _HALF_STRIP * abs(slope)
    return low, high, slope * y - hole, slope * y + hole
