"""Fills as pixels."""

import math
from functools import lru_cache

import numpy as np

from app.resources.image import Pixels
from app.scene.curves import sample_gradient
from project_schema.paint import Fill
from project_schema.values import Gradient, rgba

STEPS = 256


@lru_cache(maxsize=64)
def color_table(gradient: Gradient, color: str = "#ffffff") -> Pixels:
    """256 × 4, straight."""
    colors = sample_gradient(gradient, np.linspace(0, 1, STEPS)) * rgba(color)
    return np.rint(colors * 255).astype(np.uint8, order="C")


def looked_up(table: Pixels, steps: Pixels) -> Pixels:
    """The row of a table for each pixel."""
    return table.view(np.uint32).take(steps).view(np.uint8).reshape(*steps.shape, 4)


def fill_pixels(fill: Fill, columns: int, rows: int, width: float, height: float, color: str = "#ffffff") -> Pixels:
    """A picture of a fill whose box is `width` by `height` pixels, in its middle."""
    table = color_table(fill.gradient, color)
    if len(fill.gradient) <= 1:
        return looked_up(table, np.zeros((rows, columns), np.uint8))
    x = np.arange(columns, dtype=np.float32) + (0.5 - columns / 2)
    y = (rows / 2 - 0.5) - np.arange(rows, dtype=np.float32)[:, None]
    angle, width, height = math.radians(fill.direction), max(width, 1e-6), max(height, 1e-6)
    if fill.form == "radial":
        place = np.sqrt((x * (2 / width)) ** 2 + (y * (2 / height)) ** 2)
    elif fill.form == "angular":
        place = (angle - np.arctan2(y, x)) / math.tau % 1
    else:
        span = abs(width * math.cos(angle)) + abs(height * math.sin(angle))
        place = x * (math.cos(angle) / span) + (y * (math.sin(angle) / span) + 0.5)
    return looked_up(table, (place * (STEPS - 1) + 0.5).clip(0, STEPS - 1).astype(np.uint8))
