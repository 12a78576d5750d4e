"""A node's styles at one time, as the draw list holds them."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from app.arrays import Floats
from app.draw import styles as drawn
from app.draw.moment import Moment
from app.resources.image import Image
from app.resources.vectors import from_flow_map
from app.scene import affine
from app.scene.hashing import child_keys, draw, salt
from app.scene.paint import color_table
from project_schema import styles
from project_schema.values import rgba

_RIPPLES, _CELLS = 8, 96
"""The ripples, and the vectors, along a side of the noise's tile."""


def styles_of(moment: Moment, node: styles.Styled) -> tuple[drawn.Style, ...]:
    """`node` has its tracks applied."""
    if not node.styles:
        return ()
    space = moment.matrix(node.id) if node.style_space == "node" else moment.seen(affine.IDENTITY)
    return tuple(_style(moment, node, index, space) for index, style in enumerate(node.styles) if style.enabled)


def _style(moment: Moment, node: styles.Styled, index: int, space: Floats) -> drawn.Style:
    style, zoom = node.styles[index], float(affine.mean_scale(space))
    match style:
        case styles.BlurStyle():
            return drawn.Blur(style.radius * zoom)
        case styles.OutlineStyle():
            return drawn.Outline(style.width * zoom, rgba(style.color))
        case styles.ShadowStyle():
            right, up = affine.turn(space, *style.offset)
            return drawn.Shadow((float(right), float(up)), style.radius * zoom, rgba(style.color))
        case styles.GlowStyle():
            *channels, alpha = rgba(style.color)
            red, green, blue = (channel * alpha * style.strength for channel in channels)
            return drawn.Halo(style.radius * zoom, (red, green, blue), style.inner)
        case styles.ColorStyle():
            return drawn.Adjust(style.hue / 360 % 1, style.saturation, style.brightness, style.contrast)
        case styles.ThresholdStyle():
            return drawn.Threshold(style.level, style.softness)
        case styles.GradientMapStyle():
            return drawn.GradientMap(color_table(style.gradient), style.source == "alpha")
        case styles.PixelateStyle():
            palette = tuple(rgba(color)[:3] for color in style.palette)
            return drawn.Pixelate(style.size * zoom, (float(space[0, 2]), float(space[1, 2])), palette)
        case styles.DisplaceStyle():
            phase = moment.cycles(node.id, f"styles.{index}.speed", lambda speed, _: speed)[0]
            return _displace(moment, style, phase % 1, space, salt(moment.scene.project.seed, node.id, "displace"))


def _displace(
    moment: Moment, style: styles.DisplaceStyle, phase: float, space: Floats, key: np.uint64
) -> drawn.Displace:
    if style.map:
        image = moment.resources.data_map(style.map)
        vectors, width, height, slid = _map(image), style.scale, style.scale * image.height / image.width, phase
    else:
        turned = _noise(key) * complex(math.cos(math.tau * phase), math.sin(math.tau * phase))
        vectors, width, height, slid = _shorts(turned.real), style.scale * _RIPPLES, style.scale * _RIPPLES, 0.0
    to_tile = affine.compose(affine.pose(0.5, 0.5 + slid, 0.0, 1 / width, -1 / height), affine.inverse(space))
    return drawn.Displace(vectors, to_tile, space[:, :2] * style.strength)


def _shorts(vectors: Floats) -> NDArray[np.int16]:
    return np.rint(vectors * 32767).astype(np.int16, order="C")


@lru_cache(maxsize=8)
def _map(image: Image) -> NDArray[np.int16]:
    return _shorts(from_flow_map(image.rgba)[::-1])


@lru_cache(maxsize=32)
def _noise(key: np.uint64) -> NDArray[np.complex128]:
    """Waves of about one length, in all directions. Turning their phases together ripples them, and loops."""
    frequencies = np.fft.fftfreq(_CELLS, 1 / _CELLS)
    band = np.exp(-0.5 * ((np.hypot(*np.meshgrid(frequencies, frequencies)) / _RIPPLES - 1) / 0.25) ** 2)
    phases = draw(child_keys(key, np.arange(2 * _CELLS**2)), "phase").reshape(_CELLS, _CELLS, 2)
    waves = np.fft.ifft2(band[..., None] * np.exp(1j * math.tau * phases), axes=(0, 1))
    length = np.linalg.norm(waves, axis=-1, keepdims=True)
    # The rare tall crests are rounded off, so that the usual ones come near the full strength.
    rounded: NDArray[np.complex128] = waves / length * np.tanh(length / length.mean())
    return rounded
