"""A layer's grid, moved by a travelling wave."""

import math

import numpy as np

from app.arrays import Floats
from app.draw.moment import Moment
from app.resources.image import Image
from project_schema.layers import Wave

_AWAY = {"left": 0.0, "bottom": 90.0, "right": 180.0, "top": -90.0, "none": 0.0}
"""The direction that leads away from each pinned edge."""
_NOISE_WAVES = 4
"""The noise image is stretched over this many wavelengths, or over fewer if that is needed for a loop."""


def _noise_at(image: Image, x: Floats, y: Floats) -> Floats:
    """From -1 to 1, tiled and smoothly filtered."""
    x, y, value = x * image.width - 0.5, y * image.height - 0.5, np.zeros_like(x)
    for column in (np.floor(x), np.floor(x) + 1):
        for row in (np.floor(y), np.floor(y) + 1):
            texel = image.rgba[(row % image.height).astype(int), (column % image.width).astype(int), 0]
            value += texel * (1 - abs(x - column)) * (1 - abs(y - row))
    return value / 127.5 - 1


def waved(moment: Moment, node_id: str, wave: Wave, width: float, height: float) -> tuple[Floats, Floats]:
    """The points, from the layer's centre, as rows × columns × 2; and how bright each is, from 0 to 1."""
    across, up = np.meshgrid(np.linspace(0, 1, wave.columns + 1), np.linspace(1, 0, wave.rows + 1))
    x, y = (across - 0.5) * width, (up - 0.5) * height
    weight = {"left": across, "right": 1 - across, "bottom": up, "top": 1 - up, "none": np.ones_like(up)}[wave.pinned]
    away, path = (math.radians(_AWAY[wave.pinned] + turn) for turn in (0.0, wave.direction))
    from_x, from_y = x + math.cos(away) * width / 2, y + math.sin(away) * height / 2
    cos, sin = math.cos(path), math.sin(path)
    passed, in_loop = moment.cycles(node_id, "wave.period", lambda period, _: 1 / period)
    phase = (from_x * cos + from_y * sin) / wave.wavelength - passed
    bent, swing = phase, np.zeros_like(phase)
    if wave.roughness:
        waves = math.gcd(in_loop, _NOISE_WAVES)
        aside = (from_y * cos - from_x * sin) / wave.wavelength
        noise = moment.resources.data_map(wave.noise)
        swing = wave.roughness * _noise_at(noise, phase / waves, aside / _NOISE_WAVES)
        # The folds wander with the noise too.
        bent = phase + swing / math.tau
    swing = wave.amplitude * weight * (np.sin(math.tau * bent) + swing) / (1 + wave.roughness / 2)
    steepness = np.tanh(2 * math.tau * wave.amplitude * weight / wave.wavelength)
    light = 1 - wave.shading * abs(steepness) * (1 - np.sign(steepness) * np.cos(math.tau * bent)) / 2
    return np.stack([x - sin * swing, y + cos * swing], axis=-1), light
