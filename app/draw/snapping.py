"""Puts pixel art on the canvas's own pixels."""

import numpy as np

from app.arrays import Floats
from project_schema.project import Canvas

_NUDGE = 1e-6
"""Keeps rounding noise from deciding which way an exact half goes."""


def snapped(matrices: Floats, canvas: Canvas) -> Floats:
    """Sprites' matrices with sides of whole pixels, moved so that a picture that is not turned fills whole pixels.

    A turned picture keeps its angle, and is moved as it would be at the nearest right angle.
    """
    axes, centres = matrices[:, :, :2], matrices[:, :, 2]
    sides = np.hypot(axes[:, 0], axes[:, 1])
    whole = np.floor(sides + 0.5 + _NUDGE)
    sideways = np.abs(axes[:, 0, 0]) < np.abs(axes[:, 1, 0])
    # From a sprite's centre to its bottom left corner, measured from the canvas's own bottom left corner.
    corner = (np.array([canvas.width, canvas.height]) - np.where(sideways[:, None], whole[:, ::-1], whole)) / 2
    centres = np.floor(centres + corner + 0.5 + _NUDGE) - corner
    return np.concatenate([axes * (whole / np.maximum(sides, _NUDGE))[:, None], centres[..., None]], axis=2)
