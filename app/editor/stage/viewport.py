"""Which part of the canvas the stage shows."""

import numpy as np
from pygame import FRect, Vector2

from app.arrays import Floats
from app.scene import affine
from project_schema.project import Canvas

MIN_ZOOM, MAX_ZOOM = 0.02, 64.0


def mapped(matrix: Floats, point: Vector2 | tuple[float, float]) -> Vector2:
    (xx, xy, x), (yx, yy, y) = matrix.tolist()
    return Vector2(xx * point[0] + xy * point[1] + x, yx * point[0] + yy * point[1] + y)


def unmapped(matrix: Floats, point: Vector2 | tuple[float, float]) -> Vector2:
    return mapped(affine.inverse(matrix), point)


class Viewport:
    def __init__(self) -> None:
        self.rect = FRect(0, 0, 1, 1)
        self.centre = Vector2()
        self.zoom = 1.0
        """Window units for each canvas pixel."""
        self.fitted = True
        """Whether it keeps the whole canvas in view, as it does until the user zooms or pans."""

    @property
    def matrix(self) -> Floats:
        """From the canvas to the window."""
        x, y = self.rect.centerx - self.centre.x * self.zoom, self.rect.centery + self.centre.y * self.zoom
        return np.array([[self.zoom, 0.0, x], [0.0, -self.zoom, y]])

    def place(self, rect: FRect, canvas: Canvas) -> None:
        self.rect = rect
        if self.fitted:
            self.centre = Vector2()
            self.zoom = max(min((rect.w - 24) / canvas.width, (rect.h - 24) / canvas.height, MAX_ZOOM), MIN_ZOOM)

    def zoom_to(self, zoom: float, about: Vector2 | None = None) -> None:
        """Keep the canvas point under `about` where it is."""
        about = Vector2(self.rect.center) if about is None else about
        before = unmapped(self.matrix, about)
        self.zoom, self.fitted = min(max(zoom, MIN_ZOOM), MAX_ZOOM), False
        self.centre = self.centre + before - unmapped(self.matrix, about)

    def pan(self, start: Vector2, travel: Vector2) -> None:
        self.centre, self.fitted = start - Vector2(travel.x, -travel.y) / self.zoom, False
