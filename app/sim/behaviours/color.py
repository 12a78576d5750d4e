"""A particle's colour: the product of the system's, its own from birth, a random one, and the life curves."""

from typing import Any

import numpy as np

from app.arrays import Floats, each_or_all
from app.kernels.jit import inline, no_alloc
from app.kernels.memory import array_at
from app.scene.curves import between, curve_table, gradient_table, run_at, sample, share_at
from app.scene.hashing import child_keys, draw
from app.sim.behaviour import Behaviour, Look
from app.sim.behaviours.expiry import life_curve
from app.sim.dependencies import triggers_of
from app.sim.emission.newborn import Newborn
from app.sim.system import System
from project_schema.appearance import FromGradient, FromImage, Palette
from project_schema.values import WHITE, rgba

_WHITE = np.ones((4, 1))


class Color(Behaviour):
    def __init__(self, system: System) -> None:
        super().__init__(system)
        inherits = any(trigger.inherit_color for *_, trigger in triggers_of(system.scene, system.id))
        self.tint = system.reserve(3, "tint") if inherits or getattr(system.node.shape, "take_color", False) else None
        self.channels, source = system.modifier("tint"), system.node.appearance.random_color
        self._tabled: object = None
        if source:
            self.change_rate = system.birth_value("appearance.random_color.change_rate")
        if isinstance(source, FromImage):
            pixels = system.asset("image", source.image).rgba.reshape(-1, 4)
            self.pixels = pixels[pixels[:, 3] >= min(128, pixels[:, 3].max()), :3]

    def spawn(self, born: Newborn) -> None:
        if self.tint is not None:
            born.state[self.tint : self.tint + 3] = born.tint

    def paint(self, look: Look) -> None:
        appearance, channels = look.node.appearance, self.channels
        if appearance is not self._tabled:
            fade = curve_table(life_curve(self.system, appearance.opacity_over_life))
            self._tabled, self._tables = appearance, (fade, gradient_table(appearance.color_over_life))
        own = channels and channels.gradient_at is not None and appearance.color_over_life != WHITE
        base, opacity = look.color("appearance.color"), each_or_all(look.number("appearance.opacity"))
        place = look.number("modifiers.tint.gradient_at") + np.zeros(look.count) if own else look.life
        color = look.rgba = np.empty((look.count, 4))
        # Only a keyed colour, seen at each particle's own time, differs between them.
        _paint(color, base if base.shape[1] == 1 else _WHITE, opacity, look.life, place, *self._tables)
        if base.shape[1] != 1:
            color *= base.T
        for column, name in enumerate(("red", "green", "blue") if channels else ()):
            color[:, column] *= look.number(f"modifiers.tint.{name}")
        if self.tint is not None:
            color[:, :3] *= look.state[self.tint : self.tint + 3, look.chosen].T
        if appearance.random_color:
            color *= self._random(look, appearance.random_color).T

    def own_color(self, look: Look) -> Floats:
        """Four rows: the part of each particle's colour that comes from its birth and its random draw."""
        source = look.node.appearance.random_color
        color = np.ones((4, look.count)) * (self._random(look, source) if source else 1.0)
        if self.tint is not None:
            color[:3] *= look.state[self.tint : self.tint + 3, look.chosen]
        return color

    def _random(self, look: Look, source: Palette | FromGradient | FromImage) -> Floats:
        rate = self.change_rate(look)
        if not np.any(rate):
            return self._pick(look, source, 0)
        turn, fraction = np.divmod(look.age * rate + 1e-9, 1.0)
        color = self._pick(look, source, turn)
        return (
            color + (self._pick(look, source, turn + 1) - color) * np.maximum(fraction - 1e-9, 0)
            if source.smooth
            else color
        )

    def _pick(self, look: Look, source: Palette | FromGradient | FromImage, turn: Any) -> Floats:
        shares = draw(child_keys(look.keys, turn), "appearance.random_color")
        if isinstance(source, FromGradient):
            return sample(gradient_table(source.gradient), shares).clip(0, 1)
        if isinstance(source, Palette):
            colors = np.array([rgba(color) for color in source.colors or ("#ffffff",)])
            return colors[(shares * len(colors)).astype(np.int64)].T
        return np.vstack([self.pixels[(shares * len(self.pixels)).astype(np.int64)].T / 255, np.ones(len(shares))])


@no_alloc
def _paint(
    out: Floats, color: Floats, opacity: Floats, life: Floats, place: Floats, fade: Floats, gradient: Floats
) -> None:
    """`color` is one column. `opacity` has a value for each particle, or one for all."""
    r, g, b, a, entries = color[0, 0], color[1, 0], color[2, 0], color[3, 0], array_at(out.ctypes.data, np.float64)
    own, same = len(opacity) > 1, opacity[0] if len(opacity) else 0.0
    begun = faded = tinted = 0
    while begun < len(out):
        if faded == begun:
            faded, first, last, fading = run_at(fade, life, begun, len(out))
            share = between(fade, first, last, 0)
        if tinted == begun:
            tinted, first, last, tinting = run_at(gradient, place, begun, len(out))
            red, green = between(gradient, first, last, 0), between(gradient, first, last, 1)
            blue, alpha = between(gradient, first, last, 2), between(gradient, first, last, 3)
        for i in range(np.uint64(begun), np.uint64(min(faded, tinted))):
            t, j = share_at(tinting, place[i]), 4 * np.int64(i)
            left = a * (opacity[i] if own else same) * max(share[0] + share[1] * share_at(fading, life[i]), 0.0)
            entries[j], entries[j + 1] = r * _channel(red, t), g * _channel(green, t)
            entries[j + 2], entries[j + 3] = b * _channel(blue, t), min(left, 1.0) * _channel(alpha, t)
        begun = min(faded, tinted)


@inline
def _channel(line: tuple[float, float], share: float) -> float:
    return min(max(line[0] + line[1] * share, 0.0), 1.0)
