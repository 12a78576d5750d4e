"""The numbers of the blur and the outline. A wide one is worked out at a lower resolution, which bounds its cost."""

import math

import numpy as np

from app.arrays import Floats
from app.draw.styles import Rgba

WIDEST_BLUR = 2.05
"""The largest deviation, in pixels of its level, that is filtered without another halving."""
WIDEST_OUTLINE = 48.0
"""A wider outline is worked out at half the resolution."""
MOST_TAPS = 16
_REACH = 5
"""Taps on each side. What the widest filter loses beyond them is under one level of 255."""
_STEP_VARIANCE = 0.75
"""Of one halving or doubling, in the finer level's pixels."""


def coarse_sigma(sigma: float) -> float:
    """What is left of a blur between a halving and a doubling, which blur too."""
    return math.sqrt(sigma**2 - 2 * _STEP_VARIANCE) / 2


def blur_weights(variance: float, shift: float) -> tuple[int, Floats]:
    """A filter that also moves the picture, and the place of its first tap."""
    whole, part = math.floor(-shift), -shift % 1
    if variance < 0.5:
        # Samples of so narrow a Gaussian would have the wrong variance. Two short filters have the right one.
        short = np.array([variance / 4, 1 - variance / 2, variance / 4])
        return whole - 2, np.convolve(np.convolve(short, short), [1 - part, part]).astype(float)
    reach = min(math.ceil(3.2 * math.sqrt(variance)), _REACH)
    weights = np.exp(-0.5 * (np.arange(-reach, reach + 1 + (part > 0)) - part) ** 2 / variance)
    return whole - reach, weights / weights.sum()


def premultiplied(color: Rgba) -> Rgba:
    red, green, blue, alpha = color
    return red * alpha, green * alpha, blue * alpha, alpha
