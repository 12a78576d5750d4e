"""A particle's colour: the product of the system's, its own from birth, a random one, and the life curves."""

from typing import TYPE_CHECKING, Any

import numpy as np

from app.jit import kernel
from app.sim.behaviour import Behaviour, Look, Newborn
from app.sim.behaviours.expiry import life_curve
from app.sim.curves import curve_table, gradient_table, multiply, sample
from app.sim.dependencies import triggers_of
from app.sim.drawn import Floats
from app.sim.hashing import child_keys, draw
from project_schema.appearance import FromGradient, FromImage, Palette
from project_schema.values import FLAT, WHITE, rgba

if TYPE_CHECKING:
    from app.sim.system import System


class Color(Behaviour):
    def __init__(self, system: "System") -> None:
        super().__init__(system)
        inherits = any(trigger.inherit_color for *_, trigger in triggers_of(system.scene, system.id))
        self.tint = system.reserve(3) if inherits or getattr(system.node.shape, "take_color", False) else None
        self.channels, source = system.modifier("tint"), system.node.appearance.random_color
        if source:
            self.change_rate = system.trait("appearance.random_color.change_rate")
        if isinstance(source, FromImage):
            pixels = system.asset("image", source.image).rgba.reshape(-1, 4)
            self.pixels = pixels[pixels[:, 3] >= min(128, pixels[:, 3].max()), :3]

    def spawn(self, born: Newborn) -> None:
        if self.tint is not None:
            born.p[self.tint : self.tint + 3] = born.tint

    def paint(self, look: Look) -> None:
        appearance, channels = look.node.appearance, self.channels
        color = look.rgba = _filled(
            len(look), look.color("appearance.color"), np.atleast_1d(look.number("appearance.opacity"))
        )
        if appearance.opacity_over_life != FLAT:
            multiply(
                curve_table(life_curve(self.system, appearance.opacity_over_life)), look.life, color, 3, 0.0, np.inf
            )
            np.minimum(color[:, 3], 1.0, out=color[:, 3])
        if appearance.color_over_life != WHITE:
            own = channels and channels.gradient_at is not None
            place = look.number("modifiers.tint.gradient_at") + np.zeros(len(look)) if own else look.life
            multiply(gradient_table(appearance.color_over_life), place, color, 0, 0.0, 1.0)
        for column, name in enumerate(("red", "green", "blue") if channels else ()):
            color[:, column] *= look.number(f"modifiers.tint.{name}")
        if self.tint is not None:
            color[:, :3] *= look.p[self.tint : self.tint + 3, look.chosen].T
        if appearance.random_color:
            color *= self._random(look, appearance.random_color).T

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


@kernel
def _filled(count: int, color: Floats, opacity: Floats) -> Floats:
    """`color` has a column, and `opacity` a value, for each particle or for all."""
    filled, last_color, last_opacity = np.empty((count, 4)), color.shape[1] - 1, len(opacity) - 1
    for i in range(count):
        for channel in range(4):
            filled[i, channel] = color[channel, min(i, last_color)]
        filled[i, 3] *= opacity[min(i, last_opacity)]
    return filled
