"""Which part of the canvas a picture shows."""

from dataclasses import dataclass

import numpy as np

from app.arrays import Floats


@dataclass(frozen=True)
class View:
    width: int
    height: int
    matrix: Floats
    """2 × 3, from the canvas (origin at its centre, y up) to pixels (origin at the top left corner, y down)."""

    @classmethod
    def of_region(cls, left: float, top: float, width: float, height: float, scale: float = 1.0) -> "View":
        """A rectangle of canvas space, at `scale` pixels for each of its own."""
        matrix = np.array([[scale, 0.0, -left * scale], [0.0, -scale, top * scale]])
        return cls(max(round(width * scale), 1), max(round(height * scale), 1), matrix)

    @classmethod
    def of_canvas(cls, width: int, height: int, scale: float = 1.0) -> "View":
        return cls.of_region(-width / 2, height / 2, width, height, scale)

    @property
    def scale(self) -> float:
        """Pixels for each canvas pixel."""
        (xx, xy, _), (yx, yy, _) = self.matrix
        return float(abs(xx * yy - xy * yx) ** 0.5)

    def to_pixels(self, points: Floats) -> Floats:
        """x and y are in the last axis."""
        pixels: Floats = points[..., :1] * self.matrix[:, 0] + points[..., 1:] * self.matrix[:, 1] + self.matrix[:, 2]
        return pixels
