"""Lights as a view sees them."""

import numpy as np

from app.draw.materials import Lamp
from app.draw.view import View

LEAST_ROUGHNESS = 0.1


def lamp_in_pixels(lamp: Lamp, view: View) -> tuple[float, ...]:
    """x right, y down and z towards the viewer, then the radius, which is 0 for a directional light."""
    place, height = np.array(lamp.position[:2]), lamp.position[2] * view.scale
    if lamp.radius is None:
        return (*(view.matrix[:, :2] @ place), height, 0.0)
    return (*view.to_pixels(place), height, max(lamp.radius * view.scale, 1e-6))
