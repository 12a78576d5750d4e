"""Narrower copies of a picture, for while it turns edge on. A runtime has no mipmaps, and a coin would sparkle."""

from typing import NamedTuple

import numpy as np
from PIL import Image as Pillow

from app.arrays import Floats, Ints
from app.record.pixels import PixelRect
from app.record.spine.pictures import TEXELS, Picture, resized
from app.record.spine.sampling import Lifespan

_SLIVER = 4
"""A copy is numbered by its halvings. This last one is for less than a pixel's width: a game fills a pixel wholly or
not at all, so it is half as solid."""
_RATE = 1000


class Turning(NamedTuple):
    """Which copy shows from each time on."""

    axis: int
    times: Floats
    copies: Ints


def turning(life: Lifespan, whole: tuple[int, int]) -> Turning | None:
    """None unless a sprite turns over about one of its own axes. `whole` is its picture's size in texels."""
    top_left, top_right, bottom_left, _ = life.values[:, :8].copy().view(complex).T
    sides = np.array([top_right - top_left, top_left - bottom_left])
    product, lengths = sides[0].conj() * sides[1], np.abs(sides)
    axis, area = int(np.argmin(lengths.min(axis=1) / np.maximum(lengths.max(axis=1), 1e-9))), np.abs(product).max()
    if min(product.imag.max(), -product.imag.min()) <= 0.01 * area or np.abs(product.real).max() > 0.05 * area:
        return None
    times = np.append(life.on, np.arange(np.floor(life.on * _RATE) + 1, life.times[-1] * _RATE) / _RATE)
    widths = np.abs(np.interp(times + 0.5 / _RATE, life.times, lengths[axis] * np.sign(product.imag)))
    limits = whole[axis] / TEXELS / 2 ** np.arange(_SLIVER - 1)
    copies = np.where(widths < 1, _SLIVER, (widths[:, None] <= limits).sum(axis=1))
    changes = np.append(0, np.flatnonzero(np.diff(copies)) + 1)
    return Turning(axis, times[changes], copies[changes])


def narrowed(picture: Picture, axis: int, copy: int) -> Picture:
    width, height = (-(-side >> copy * (along == axis)) for along, side in enumerate(picture.whole))
    pixels = resized(picture.pixels, (width, height), Pillow.Resampling.BOX, "RGBA").copy()
    pixels[..., 3] >>= copy == _SLIVER
    return Picture(pixels, PixelRect(0, 0, width, height), (width, height), False)
