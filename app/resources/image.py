"""An image in memory."""

from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Pixels: TypeAlias = NDArray[np.uint8]


def premultiply(straight: Pixels) -> Pixels:
    result = straight.copy()
    result[..., :3] = (straight[..., :3] * straight[..., 3:].astype(np.uint16) + 127) // 255
    return result


def straighten(premultiplied: Pixels) -> Pixels:
    """Straight alpha, raised to the brightest channel so that added light survives."""
    alpha = premultiplied.max(axis=-1, keepdims=True)
    colors = (premultiplied[..., :3] * np.uint16(255) + alpha // 2) // np.maximum(alpha, 1)
    return np.concatenate([colors, alpha], axis=-1).astype(np.uint8)


class Image:
    """Immutable H × W × 4 pixels, row 0 at the top. Images compare and hash by identity."""

    def __init__(self, pixels: Pixels, name: str = "", *, premultiplied: bool = False) -> None:
        self._pixels = np.ascontiguousarray(pixels, dtype=np.uint8).view()
        self._pixels.flags.writeable = False
        self.name = name
        """The reference that it was loaded from, or a word for where it came from."""
        self.holds_light = premultiplied
        """Whether it is a rendered frame, whose colours may exceed its alpha."""
        self.height: int = pixels.shape[0]
        self.width: int = pixels.shape[1]

    @cached_property
    def rgba(self) -> Pixels:
        """With straight alpha."""
        return straighten(self._pixels) if self.holds_light else self._pixels

    @property
    def premultiplied(self) -> Pixels:
        return self._pixels if self.holds_light else premultiply(self._pixels)

    @cached_property
    def opaque(self) -> "Image":
        """Its stored colours, with the alpha ignored."""
        return self if self._pixels[..., 3].min() == 255 else self._with_alpha(255)

    @cached_property
    def cutout(self) -> "Image":
        """Solid where it is at least half solid, and else empty."""
        return self._with_alpha((self.rgba[..., 3] >= 128) * 255)

    @cached_property
    def silhouette(self) -> "Image":
        """White, with its alpha."""
        return self._white(self.rgba[..., 3])

    @cached_property
    def light(self) -> "Image":
        """White, as solid as it is bright."""
        return self._white(self.premultiplied[..., :3].max(axis=-1))

    def with_alpha_mode(self, mode: str) -> "Image":
        return self.opaque if mode == "opaque" else self.cutout if mode == "cutout" else self

    def _with_alpha(self, alpha: int | NDArray[np.int64]) -> "Image":
        pixels = self.rgba.copy()
        pixels[..., 3] = alpha
        return Image(pixels, self.name)

    def _white(self, alpha: Pixels) -> "Image":
        pixels = np.full_like(self._pixels, 255)
        pixels[..., 3] = alpha
        return Image(pixels, self.name)
