"""Random or even coordinates within a shape."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from app.sim.emission.births import SLOT, SLOTS
from app.sim.emission.newborn import Newborn

_GOLDEN = (5**0.5 - 1) / 2


@dataclass(frozen=True)
class Placement:
    """Birthplaces in the emitter's space, and the way out of the shape at each."""

    x: Any
    y: Any
    out_x: Any
    out_y: Any
    color: Any = 1.0


class Spacing:
    """Each method gives every birth a number from 0 to 1."""

    def __init__(self, born: Newborn) -> None:
        self.born = born
        self.even = born.system.node.shape.spacing == "even"
        if self.even:
            table = born.births.table
            self.slots = np.where(table[SLOTS] > 0, table[SLOTS], born.number("shape.slots"))
            self.slot = table[SLOT] % self.slots

    def along(self, closed: Any) -> Any:
        """Along a line. Evenly spaced, an open one has a birth at each end."""
        if not self.even:
            return self.born.random("shape.along")
        return np.where(
            closed, self.slot / self.slots, np.where(self.slots > 1, self.slot / np.maximum(self.slots - 1, 1), 0.5)
        )

    def layers(self) -> Any:
        """Through an area."""
        return (self.slot + 0.5) / self.slots if self.even else self.born.random("shape.layer")

    def across(self) -> Any:
        """A second coordinate. Evenly spaced, it steps by the golden ratio, which never lines up."""
        return (self.slot * _GOLDEN + 0.5) % 1 if self.even else self.born.random("shape.across")
