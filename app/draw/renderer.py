"""What every renderer of the draw list offers."""

from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from app.draw.items import DrawList, Item
from app.draw.view import View
from app.resources.image import Pixels

WIDTH_STEP = 4
"""A picture whose width is a multiple of this is handed over without a copy."""

Motion: TypeAlias = NDArray[np.float32]
"""H × W × 2, in pixels: right and down."""


class Renderer(Protocol):
    """With no `view`, a picture shows the canvas."""

    def render(
        self, frame: DrawList, view: View | None = None, *, straight: bool = False, bgra: bool = False
    ) -> Pixels:
        """H × W × 4, premultiplied unless `straight`. `bgra` is the order that screens want."""

    def bloomed(self, frame: DrawList) -> tuple[Item, ...]:
        """Its items, with a sprite of added light in place of each bloom that has any."""

    def motion(self, frame: DrawList, later: DrawList, view: View | None = None) -> Motion:
        """How far each pixel moves from one draw list to a later one."""
