"""Shapes are signed distances in pixels, negative inside. A picture is H × W × 4, straight, from 0 to 1."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

Field: TypeAlias = Any
"""An array with a number, or a colour, for each pixel."""


def grid(width: int, height: int) -> tuple[Field, Field]:
    """Each pixel's x and y, from the centre, y up."""
    x, y = np.meshgrid(np.arange(width) - (width - 1) / 2, (height - 1) / 2 - np.arange(height))
    return x, y


def smooth(start: float, end: float, value: Field) -> Field:
    share = np.clip((value - start) / (end - start), 0, 1)
    return share * share * (3 - 2 * share)


def bell(value: Field, width: Field) -> Field:
    return np.exp(-((value / width) ** 2))


def inside(distance: Field) -> Field:
    return np.clip(0.5 - distance, 0, 1)


def disc(x: Field, y: Field, radius: float) -> Field:
    return np.hypot(x, y) - radius


def box(x: Field, y: Field, width: float, height: float, corner: float) -> Field:
    x, y = abs(x) - width / 2 + corner, abs(y) - height / 2 + corner
    return np.hypot(np.maximum(x, 0), np.maximum(y, 0)) + np.minimum(np.maximum(x, y), 0) - corner


def line(x: Field, y: Field, start: Sequence[float], end: Sequence[float]) -> Field:
    x, y, dx, dy = x - start[0], y - start[1], end[0] - start[0], end[1] - start[1]
    share = np.clip((x * dx + y * dy) / max(dx * dx + dy * dy, 1e-12), 0, 1)
    return np.hypot(x - dx * share, y - dy * share)


def polygon(x: Field, y: Field, corners: Any) -> Field:
    distance, within = np.full(x.shape, np.inf), np.zeros(x.shape, bool)
    for (x0, y0), (x1, y1) in zip(corners, np.roll(corners, -1, axis=0), strict=True):
        distance = np.minimum(distance, line(x, y, (x0, y0), (x1, y1)))
        within ^= ((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) * (x1 - x0) / ((y1 - y0) or 1))
    return np.where(within, -distance, distance)


def star_shape(x: Field, y: Field, outer: float, inner: float, rounding: float, points: int = 5) -> Field:
    angles, radii = np.arange(2 * points) * np.pi / points, np.tile([outer, inner], points)
    return polygon(x, y, np.stack([np.sin(angles) * radii, np.cos(angles) * radii], axis=1)) - rounding


def clouds(size: int, seed: int, finest: float, slope: float, lowest: float = 2.0) -> Field:
    """Noise that tiles, with mean 0 and deviation 1. `lowest` and `finest` are in waves across the image."""
    waves = np.hypot(*np.meshgrid(*[np.fft.fftfreq(size, 1 / size)] * 2))
    gain = np.maximum(waves, lowest) ** -slope * bell(waves, finest) * smooth(0, lowest, waves)
    noise = np.fft.ifft2(gain * np.exp(2j * np.pi * np.random.RandomState(seed).random_sample((size, size)))).real
    return noise / noise.std()


def sheet(frames: Sequence[Field], columns: int) -> Field:
    """A flipbook, row by row."""
    return np.vstack([np.hstack(frames[row : row + columns]) for row in range(0, len(frames), columns)])


def rgb(color: str) -> Field:
    return np.array(list(bytes.fromhex(color[1:]))) / 255


def gradient(share: Field, *colors: str) -> Field:
    stops = np.array([rgb(color) for color in colors]).T
    return np.stack([np.interp(share, np.linspace(0, 1, len(colors)), channel) for channel in stops], axis=-1)


def bevel(distance: Field, width: float) -> Field:
    """From -1 to 1: how much a shape's rounded edge faces a light at the top left."""
    down, right = np.gradient(distance)
    return (-0.45 * right - 0.89 * down) * smooth(-width, 0, distance)


def picture(color: Field, alpha: Field) -> Field:
    result = np.empty((*alpha.shape, 4))
    result[..., :3], result[..., 3] = color, alpha
    return result


def white(alpha: Field) -> Field:
    return picture(1.0, alpha)


def grey(value: Field, alpha: Field = 1.0) -> Field:
    return picture(value[..., None], np.broadcast_to(alpha, value.shape))


def paint(canvas: Field, color: Field, amount: Field) -> None:
    """Colour over what is there, leaving its alpha."""
    color = rgb(color) if isinstance(color, str) else color
    canvas[..., :3] += (color - canvas[..., :3]) * np.clip(amount, 0, 1)[..., None]


def emboss(canvas: Field, shape: Field, color: Field, width: float, light: str, dark: str, depth: float = 1.0) -> None:
    """A raised shape, or a sunken one for a negative depth."""
    paint(canvas, color, inside(shape))
    lit = bevel(shape, width) * inside(shape) * depth
    paint(canvas, light, lit)
    paint(canvas, dark, -lit)
