"""The draw list: a tree of plain arrays, back to front.

Everything is in canvas space: pixels from the canvas's centre, y up, with the camera already applied.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from app.draw.materials import Floats, Material
from app.resources.image import Image

WHOLE = np.array([0.0, 0.0, 1.0, 1.0])
"""The UV rectangle of a whole image."""


@dataclass(frozen=True, kw_only=True)
class Batch:
    """N pictures of one node, drawn in order."""

    node: str
    id: NDArray[np.uint64]
    """N. The same from frame to frame: a particle's id, or 0 for a layer."""
    images: tuple[Image, ...]
    image: NDArray[np.int64]
    """N indices into `images`."""
    uv: Floats
    """N × 4: left, top, right and bottom of the part shown, from 0 to 1, with 0 at the image's top left."""
    color: Floats
    """Straight, with the channels last. Red, green and blue may exceed 1."""
    material: Material

    def __len__(self) -> int:
        return len(self.id)


@dataclass(frozen=True, kw_only=True)
class Sprites(Batch):
    """Parallelograms. `color` is N × 4."""

    matrix: Floats
    """N × 2 × 3. Maps the square from -0.5 to 0.5, y up, to the canvas."""

    @property
    def points(self) -> Floats:
        """The corners, laid out as a mesh's: N × 2 × 2 × 2."""
        corners = np.array([[[-0.5, 0.5, 1], [0.5, 0.5, 1]], [[-0.5, -0.5, 1], [0.5, -0.5, 1]]])
        points: Floats = np.einsum("nij,rcj->nrci", self.matrix, corners)
        return points

    def as_meshes(self) -> "Meshes":
        """The same pictures, each as a grid of one cell."""
        return Meshes(
            node=self.node, id=self.id, images=self.images, image=self.image, uv=self.uv, material=self.material,
            color=np.broadcast_to(self.color[:, None, None], (len(self), 2, 2, 4)), points=self.points,
            along=np.tile([0.0, 1.0], (len(self), 1)),
        )  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class Meshes(Batch):
    """Grids of R rows and C columns of points, from the picture's top left. `color` is N × R × C × 4."""

    points: Floats
    """N × R × C × 2."""
    along: Floats
    """N × C: how far across the picture each column is, from 0 to 1. Rows are evenly spaced."""

    @property
    def triangles(self) -> NDArray[np.int64]:
        """T × 3 indices into one mesh's flattened points."""
        rows, columns = self.points.shape[1:3]
        corners = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1].reshape(-1, 1)
        return np.reshape(corners + np.array([0, 1, columns, 1, columns + 1, columns]), (-1, 3))


@dataclass(frozen=True, kw_only=True)
class Glow:
    """Bloom: adds a blur of whatever is behind it and brighter than the threshold."""

    node: str
    threshold: float
    radius: float
    color: tuple[float, float, float]
    """Multiplies the added light."""


@dataclass(frozen=True, kw_only=True)
class Group:
    """Items that show only as far as an opacity and a mask allow. They still blend with what is behind."""

    node: str
    items: "tuple[Item, ...]"
    opacity: float = 1.0
    mask: "tuple[Item, ...] | None" = None
    """Their alpha is the mask."""
    invert: bool = False

    @property
    def reads_behind(self) -> bool:
        """Whether it cannot be drawn apart from what is behind it."""
        return any(isinstance(item, Glow) or item.material.reads_behind for item in leaves(self.items))


Item: TypeAlias = Sprites | Meshes | Glow | Group


@dataclass(frozen=True, kw_only=True)
class DrawList:
    """One frame. A node that neither fades nor masks its children adds no group."""

    width: int
    height: int
    background: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 0.0)
    """Straight."""
    items: tuple[Item, ...] = ()


def leaves(items: tuple[Item, ...]) -> Iterator[Sprites | Meshes | Glow]:
    """Everything that is drawn, in order. Masks are left out."""
    for item in items:
        if isinstance(item, Group):
            yield from leaves(item.items)
        else:
            yield item


def one_sprite(node: str, image: Image, matrix: Floats, color: tuple[float, ...], material: Material) -> Sprites:
    """A batch of one whole image."""
    return Sprites(
        node=node, id=np.zeros(1, np.uint64), images=(image,), image=np.zeros(1, np.int64),
        uv=WHOLE[None], color=np.array([color], float), material=material, matrix=matrix[None],
    )  # fmt: skip
