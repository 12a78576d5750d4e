"""Painting a flow map. Places are in a layer's own pixels, from its centre, y up."""

import math
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from app.resources.flow_maps import blurred
from app.resources.vectors import Vectors

Point: TypeAlias = tuple[float, float]
Kind: TypeAlias = Literal["comb", "swirl", "push", "pull", "smooth", "erase"]
_SPACING = 0.25
"""The most between dabs, in radii."""


@dataclass(frozen=True)
class Brush:
    kind: Kind = "comb"
    size: float = 96.0
    """Its diameter."""
    hardness: float = 0.3
    """The share of its radius that has its full strength."""
    strength: float = 0.6
    """How far a click, or moving by one radius, takes the map towards what the brush paints."""
    reverse: bool = False
    """Comb backwards, swirl clockwise, or swap push and pull."""


def painted(vectors: Vectors, extent: Point, brush: Brush, start: Point, end: Point) -> Vectors:
    """The map after the brush has moved, or clicked if it has not. `extent` is the layer's width and height."""
    result, radius = vectors.copy(), max(brush.size / 2, 1e-6)
    move = np.subtract(end, start)
    radii = math.hypot(*move) / radius
    if radii == 0 and brush.kind == "comb":
        return result
    dabs = min(max(math.ceil(radii / _SPACING), 1), 1000)
    # The same path paints as much, however many pointer events it came in.
    amount = 1 - (1 - min(brush.strength, 0.999)) ** (radii / dabs) if radii else brush.strength
    for dab in range(dabs):
        _dab(result, extent, brush, start + move * (dab + 0.5) / dabs, move / max(radii * radius, 1e-12), amount)
    return result


def _dab(vectors: Vectors, extent: Point, brush: Brush, centre: Vectors, heading: Vectors, amount: float) -> None:
    spans, offsets, radius = [], [], max(brush.size / 2, 1e-6)
    for cells, size, middle in zip(vectors.shape[1::-1], extent, centre, strict=True):
        offset = (((np.arange(cells) + 0.5) / cells - 0.5) * size - middle) / radius
        spans.append(slice(*np.searchsorted(offset, (-1, 1))))
        offsets.append(offset[spans[-1]])
    patch = vectors[spans[1], spans[0]]
    if not patch.size:
        return
    outward = np.stack(np.meshgrid(*offsets), axis=-1)
    distance = np.hypot(outward[..., :1], outward[..., 1:])
    # Easing off near the centre avoids a tear there.
    outward /= np.maximum(distance, 0.2)
    if brush.kind == "smooth":
        target = blurred(patch, min(max(patch.shape[0] // 3, 1), 24))
    else:
        targets = {"comb": heading, "swirl": outward[..., ::-1] * (-1, 1), "push": outward, "pull": -outward}
        target = targets.get(brush.kind, np.zeros(2)) * (-1 if brush.reverse else 1)
    reach = ((1 - distance) / max(1 - brush.hardness, 1e-6)).clip(0, 1)
    patch += (target - patch) * (amount * reach * reach * (3 - 2 * reach))
