"""A particle's colour: the product of the system's, its own from birth, a random one, and the life curves."""

from typing import TYPE_CHECKING, Any

import numpy as np

from app.sim.behaviour import Behaviour, Look, Newborn
from app.sim.behaviours.expiry import life_curve
from app.sim.curves import gradient_table, sample, sample_curve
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
        source = system.node.appearance.random_color
        if source:
            self.change_rate = system.trait("appearance.random_color.change_rate")
        if isinstance(source, FromImage):
            pixels = system.asset("image", source.image).rgba.reshape(-1, 4)
            self.pixels = pixels[pixels[:, 3] >= min(128, pixels[:, 3].max()), :3]

    def spawn(self, born: Newborn) -> None:
        if self.tint is not None:
            born.p[self.tint : self.tint + 3] = born.tint

    def paint(self, look: Look) -> None:
        appearance, channels = look.node.appearance, self.system.modifier("tint")
        color = np.ones((4, len(look))) * look.color("appearance.color")
        color[3] *= look.number("appearance.opacity")
        if appearance.opacity_over_life != FLAT:
            color[3] *= sample_curve(life_curve(self.system, appearance.opacity_over_life), look.life)
        if appearance.color_over_life != WHITE:
            place = (
                look.number("modifiers.tint.gradient_at")
                if channels and channels.gradient_at is not None
                else look.life
            )
            color *= sample(gradient_table(appearance.color_over_life), place).reshape(4, -1).clip(0, 1)
        for row, name in enumerate(("red", "green", "blue") if channels else ()):
            color[row] *= look.number(f"modifiers.tint.{name}")
        if self.tint is not None:
            color[:3] *= look.p[self.tint : self.tint + 3, look.chosen]
        if appearance.random_color:
            color *= self._random(look, appearance.random_color)
        look.rgba = color.clip(0, 1, out=color)

    def _random(self, look: Look, source: Palette | FromGradient | FromImage) -> Floats:
        turn, fraction = np.divmod(look.age * self.change_rate(look) + 1e-9, 1.0)
        color = self._pick(look, source, turn)
        return color + (self._pick(look, source, turn + 1) - color) * (fraction - 1e-9) if source.smooth else color

    def _pick(self, look: Look, source: Palette | FromGradient | FromImage, turn: Any) -> Floats:
        shares = draw(child_keys(look.keys, turn), "appearance.random_color")
        if isinstance(source, FromGradient):
            return sample(gradient_table(source.gradient), shares)
        if isinstance(source, Palette):
            colors = np.array([rgba(color) for color in source.colors or ("#ffffff",)])
            return colors[(shares * len(colors)).astype(np.int64)].T
        return np.vstack([self.pixels[(shares * len(self.pixels)).astype(np.int64)].T / 255, np.ones(len(shares))])
