"""A smooth wander of the drawn position."""

import math

import numpy as np

from app.arrays import Floats, Keys
from app.kernels.jit import no_alloc
from app.scene.curves import curve_integral
from app.scene.hashing import mix, salt, share, smoothed
from app.sim.behaviour import Behaviour, Look
from app.sim.rows import LIFETIME
from app.sim.system import System


class Noise(Behaviour):
    """offset = range × strength / 100 × noise(phase + ∫ speed), eased in from zero at birth."""

    def __init__(self, system: System) -> None:
        super().__init__(system)
        self.speed = system.birth_value("modifiers.noise.speed")

    def shift(self, look: Look) -> None:
        played = curve_integral(look.node.modifiers.noise.speed_over_life, look.life) * np.maximum(
            look[LIFETIME], 1e-12
        )
        reach = look.number("modifiers.noise.range") * look.number("modifiers.noise.strength") / 100 * look.fade
        x, y = np.empty((2, look.count))
        _wander(look.keys, played * self.speed(look), salt("modifiers.noise.x"), salt("modifiers.noise.y"), x, y)
        look.x, look.y = look.x + x * reach, look.y + y * reach


@no_alloc
def _wander(keys: Keys, places: Floats, salt_x: np.uint64, salt_y: np.uint64, x: Floats, y: Floats) -> None:
    for own, out in (salt_x, x), (salt_y, y):
        key, phase, cell, first, second = np.uint64(0), 0.0, math.nan, 0.0, 0.0
        for i in range(len(keys)):
            # A trail's points follow each other, and share their key and mostly their cell.
            if i == 0 or keys[i] != keys[i - 1]:
                key, phase, cell = mix(keys[i], own), share(keys[i], own), math.nan
            if np.floor(places[i] + phase) != cell:
                cell = np.floor(places[i] + phase)
                first, second = share(key, np.uint64(int(cell))), share(key, np.uint64(int(cell) + 1))
            start = min(2 * abs(places[i]), 1.0)
            out[i] = start * start * (3 - 2 * start) * smoothed(first, second, places[i] + phase - cell)
