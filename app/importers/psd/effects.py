"""Layer effects. Those that reach outside a layer become styles, and those that lie within it are painted in."""

import math
import re
from collections.abc import Callable
from typing import Any

import numpy as np
from PIL import Image as Pillow
from PIL import ImageFilter

from app.importers.psd.paint import Unsupported, color_of, paint_of
from app.resources.image import Pixels
from app.resources.morphology import dilated
from project_schema.styles import GlowStyle, OutlineStyle, ShadowStyle, Style
from project_schema.values import hex_color

_ORDER = ("GradientOverlay", "ColorOverlay", "InnerGlow", "InnerShadow", "Stroke", "OuterGlow", "DropShadow")
"""As they are applied: each inner one over the last, and each outer one behind the last."""
_LIGHTENING = ("SCREEN", "LINEAR_DODGE", "COLOR_DODGE", "LIGHTEN")
_MIXES: dict[str, Callable[[Any, Any], Any]] = {
    "NORMAL": lambda below, above: above,
    "MULTIPLY": lambda below, above: below * above,
    "SCREEN": lambda below, above: below + above - below * above,
    "LINEAR_DODGE": lambda below, above: np.minimum(below + above, 1),
    "OVERLAY": lambda below, above: np.where(below < 0.5, 2 * below * above, 1 - 2 * (1 - below) * (1 - above)),
}
_SIGMA_PER_SIZE = 0.5


def effects_of(layer: Any) -> list[Any]:
    """Those that are switched on, in the order in which they are applied."""
    found = [effect for effect in layer.effects if effect.enabled] if layer.effects.enabled else []
    return sorted(found, key=lambda effect: _ORDER.index(effect.name) if effect.name in _ORDER else 0)


def apply_effects(layer: Any, pixels: Pixels | None, warn: Callable[[str], None]) -> tuple[Style, ...]:
    """Paints into `pixels`, which a group lacks."""
    styles: list[Style] = []
    outlined = 0.0
    for effect in effects_of(layer):
        words = re.sub("(?<=[a-z])(?=[A-Z])", " ", effect.name).lower()
        try:
            if style := _style(effect, pixels, outlined, warn):
                styles.append(style)
                outlined += style.width if isinstance(style, OutlineStyle) else 0
        except Unsupported as error:
            warn(f"its {words} is left out: {error}")
    return tuple(styles)


def _tint(effect: Any) -> str:
    return hex_color(*color_of(effect.color), effect.opacity / 100)


def _sigma(effect: Any) -> float:
    return float(min(max(effect.size * (1 - effect.choke / 100) * _SIGMA_PER_SIZE, 0), 1024))


def _offset(effect: Any) -> tuple[float, float]:
    """The angle points at the light."""
    angle, distance = math.radians(effect.angle), min(max(effect.distance, 0), 2048)
    return round(-distance * math.cos(angle), 3) + 0.0, round(-distance * math.sin(angle), 3) + 0.0


def _style(effect: Any, pixels: Pixels | None, outlined: float, warn: Callable[[str], None]) -> Style | None:
    kind, is_light = effect.name, effect.name in _ORDER and effect.blend_mode.name in _LIGHTENING
    if kind.endswith(("Glow", "Shadow")) and effect.choke:
        warn("the spread or choke of its shadow or glow only sharpens it")
    if kind == "DropShadow":
        return ShadowStyle(offset=_offset(effect), radius=_sigma(effect), color=_tint(effect))
    if kind.endswith("Glow") and is_light:
        return GlowStyle(radius=_sigma(effect), color=_tint(effect), inner=kind == "InnerGlow")
    if kind == "OuterGlow":
        return ShadowStyle(offset=(0.0, 0.0), radius=_sigma(effect), color=_tint(effect))
    if kind == "Stroke":
        return _stroke(effect, pixels, outlined)
    if kind.startswith("Inner"):
        _paint(
            pixels,
            effect,
            lambda alpha: _inside(alpha, _sigma(effect), _offset(effect) if kind == "InnerShadow" else (0, 0)),
        )
    elif kind in _ORDER:
        _paint(pixels, effect, lambda alpha: np.full_like(alpha, 255))
    else:
        raise Unsupported("no style is like it")
    return None


def _stroke(effect: Any, pixels: Pixels | None, outlined: float) -> Style | None:
    size, place = min(max(effect.size, 0), 256), effect.descriptor[b"Styl"].enum
    if effect.descriptor[b"PntT"].enum != b"SClr":
        raise Unsupported("it is not of one colour")
    inner = {b"InsF": size, b"CtrF": size / 2}.get(place, 0)
    if inner:
        _paint(pixels, effect, lambda alpha: dilated(~np.pad(alpha, 1), inner)[1:-1, 1:-1])
    # Photoshop measures each stroke from the layer, and an outline starts where the last one ended.
    width = size - inner - outlined
    return OutlineStyle(width=float(width), color=_tint(effect)) if width > 0 else None


def _inside(alpha: Pixels, sigma: float, offset: tuple[float, float]) -> Pixels:
    """The emptiness around a picture, blurred and moved over it."""
    margin = min(math.ceil(3 * sigma), 512)
    around = Pillow.fromarray(~np.pad(alpha, margin))
    around = around.rotate(0, translate=(round(offset[0]), -round(offset[1])), fillcolor=255)
    return np.asarray(around.filter(ImageFilter.GaussianBlur(sigma)))[margin:, margin:][: len(alpha), : alpha.shape[1]]


def _paint(pixels: Pixels | None, effect: Any, where: Callable[[Pixels], Pixels]) -> None:
    if pixels is None:
        raise Unsupported("it cannot be painted into a group")
    if (mix := _MIXES.get(effect.blend_mode.name)) is None:
        raise Unsupported(f"its blend is {effect.blend_mode.name.lower().replace('_', ' ')}")
    descriptor = {b"Clr ": effect.color} if effect.name == "Stroke" else effect.descriptor
    paint, below = paint_of(descriptor, pixels.shape[1], len(pixels)), pixels[..., :3] / np.float32(255)
    share = where(pixels[..., 3])[..., None] * paint[..., 3:] * (effect.opacity / 100 / 255)
    pixels[..., :3] = np.rint((below + (mix(below, paint[..., :3]) - below) * share).clip(0, 1) * 255)
