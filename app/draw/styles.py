"""The styles of an isolated group, as plain data. Lengths are canvas pixels, and y is up.

They work on premultiplied pixels, whose colour may exceed their alpha. A pixel's *cover* is the largest of its four
channels: its alpha, or more where it holds added light. Each style's `reach` is the furthest that a pixel can affect.
"""

import math
from dataclasses import dataclass
from typing import ClassVar, TypeAlias

import numpy as np
from numpy.typing import NDArray

from app.arrays import Floats
from app.draw.materials import Pair, Rgb

Rgba: TypeAlias = tuple[float, float, float, float]
"""Straight."""
SPREAD = 3.0
"""The deviations at which a Gaussian ends."""
LUMA = (0.2126, 0.7152, 0.0722)


@dataclass(frozen=True)
class Blur:
    sigma: float

    @property
    def reach(self) -> float:
        return SPREAD * self.sigma


@dataclass(frozen=True)
class Outline:
    """Put behind: the cover, grown by a disc. It is nowhere more solid than the most solid pixel in reach."""

    width: float
    color: Rgba

    @property
    def reach(self) -> float:
        return self.width


@dataclass(frozen=True)
class Shadow:
    """Put behind: the alpha, blurred and moved."""

    offset: Pair
    sigma: float
    color: Rgba

    @property
    def reach(self) -> float:
        return SPREAD * self.sigma + math.hypot(*self.offset)


@dataclass(frozen=True)
class Halo:
    """The glow style. It adds light × blurred cover × (1 − alpha), or if inner, light × (1 − blurred cover) × cover."""

    sigma: float
    light: Rgb
    inner: bool = False

    @property
    def reach(self) -> float:
        return SPREAD * self.sigma


@dataclass(frozen=True)
class Adjust:
    """Turns the HSV hue, mixes with the luma, multiplies, and then stretches about half the cover."""

    hue: float
    """In turns."""
    saturation: float
    brightness: float
    contrast: float
    reach: ClassVar[float] = 0.0


@dataclass(frozen=True)
class Threshold:
    """Scales each pixel so that its cover becomes (cover − level) / softness + ½, held from 0 to 1."""

    level: float
    softness: float
    reach: ClassVar[float] = 0.0


@dataclass(frozen=True)
class GradientMap:
    """A pixel's colour becomes its cover × the table's premultiplied colour. The table's alpha multiplies its own."""

    table: NDArray[np.uint8]
    """256 × 4, straight."""
    by_alpha: bool
    """The cover picks the row. Otherwise the straight colour's luma does, which for pure light is the light's own."""
    reach: ClassVar[float] = 0.0


@dataclass(frozen=True)
class Displace:
    """The place p shows what was at p − axes × the vector at p."""

    vectors: NDArray[np.int16]
    """H × W × 2, row 0 at the top: right and up, with 32767 for 1. It tiles, and is read bilinearly."""
    to_tile: Floats
    """2 × 3, from the canvas to shares of `vectors`, right and down."""
    axes: Floats
    """2 × 2."""

    @property
    def reach(self) -> float:
        return float(np.abs(self.axes).sum(axis=1).max())


@dataclass(frozen=True)
class Pixelate:
    """Each pixel takes the mean of those whose centres are in its cell."""

    size: float
    origin: Pair
    """A corner of a cell."""
    palette: tuple[Rgb, ...] = ()
    """A cell's straight colour becomes the nearest of these."""

    @property
    def reach(self) -> float:
        return self.size


Style: TypeAlias = Blur | Outline | Shadow | Halo | Adjust | Threshold | GradientMap | Displace | Pixelate
