"""The polygon that stands for a hard mask."""

import numpy as np
import pygame
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFilter

from app.arrays import Floats
from app.record.spine.fitting import thinned
from app.record.spine.parts import Cutout, cut_out

_FINENESS = 4
"""Cells to a pixel, where that keeps within `_MOST_CELLS` a side."""
_MOST_CELLS = 2048
_SOFTEST = 3.5
"""An edge that fades over more pixels than this is not hard."""
_FAINT = 24
_MOST_CORNERS = 128


def outline(cutout: Cutout, size: Floats, error: float) -> Floats | None:
    """Corners from -0.5 to 0.5, y up, for a picture that is drawn at up to `size`. None unless it is one solid shape
    with a hard edge and no hole."""
    fineness = min(_FINENESS, _MOST_CELLS / max(float(size.max()), 1))
    width, height = (max(round(side * fineness), 2) for side in size.tolist())
    box, mirror = cut_out(cutout)
    grown = Pillow.fromarray(cutout.image.rgba[..., 3]).resize((width, height), Pillow.Resampling.BILINEAR, box)
    alpha = np.asarray(grown)[mirror]
    if alpha.min() > 255 - _FAINT:
        return np.array([[-0.5, 0.5], [-0.5, -0.5], [0.5, -0.5], [0.5, 0.5]])
    surface = pygame.image.frombytes(alpha.repeat(4).tobytes(), (width, height), "RGBA")
    edge = np.array(pygame.mask.from_surface(surface).outline(), float).reshape(-1, 2)
    if len(edge) < 8:
        return None
    corners = edge[_corners(edge, max(error * fineness, 1.0))]
    drawn = Pillow.new("L", (width, height))
    ImageDraw.Draw(drawn).polygon(corners.ravel().tolist(), 255)
    wrong = np.abs(np.asarray(drawn).astype(int) - alpha) > _FAINT
    # Only a band along the edge may differ, and a thin band leaves nothing solid when it is blurred.
    blurred = Pillow.fromarray(wrong * np.uint8(255)).filter(ImageFilter.BoxBlur(max(_SOFTEST * fineness / 2, 1)))
    if not 3 <= len(corners) <= _MOST_CORNERS or np.asarray(blurred).max() == 255:
        return None
    polygon: Floats = ((corners + 0.5) / (width, height) - 0.5) * (1, -1)
    return polygon


def _corners(edge: Floats, error: float) -> list[int]:
    """Of a closed line whose last point is its first."""
    steps = np.concatenate([[0], np.hypot(*np.diff(edge, axis=0).T).cumsum()]) + np.pi
    return [int(index) for index in thinned(steps, edge, 1 / error, 2)[:-1]]
