"""The draw list: a tree of plain arrays, back to front.

Everything is in canvas space: pixels from the canvas's centre, y up, with the camera already applied.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from app.arrays import Floats, Ints, Keys
from app.draw.materials import Blend, Material
from app.draw.styles import Style
from app.resources.image import Image

WHOLE = np.array([0.0, 0.0, 1.0, 1.0])
"""The UV rectangle of a whole image."""


@dataclass(frozen=True, kw_only=True)
class Batch:
    """N pictures of one node, drawn in order."""

    node: str
    part: str = ""
    """Tells the batches of one node apart, such as a system's trails from its sprites. It is the same in each frame."""
    id: Keys
    """N. The same from frame to frame: a particle's id, or 0 for a layer."""
    images: tuple[Image, ...]
    image: Ints
    """N indices into `images`."""
    uv: Floats
    """N × 4: left, top, right and bottom of the rectangle shown, from 0 to 1, with 0 at the image's top left."""
    color: Floats
    """Straight, with the channels last. Red, green and blue may exceed 1."""
    material: Material
    redrawn: bool = False
    """Its images are drawn anew as time passes, so no two moments may share one."""

    def __len__(self) -> int:
        return len(self.id)

    @property
    def key(self) -> tuple[str, str]:
        """Finds the same batch in another frame."""
        return self.node, self.part

    @property
    def can_pass_white(self) -> bool:
        """Whether a channel can exceed its alpha."""
        has_light = self.material.lit is not None or any(image.holds_light for image in self.images)
        return has_light or not self.color.size or bool(self.color.max() > 1)


@dataclass(frozen=True, kw_only=True)
class Sprites(Batch):
    """Parallelograms. `color` is N × 4."""

    matrix: Floats
    """N × 2 × 3. Maps the square from -0.5 to 0.5, y up, to the canvas."""

    @property
    def vertices(self) -> Floats:
        """N × 4 × 2: top left, top right, bottom left and bottom right."""
        corners = np.array([[-0.5, 0.5, 1], [0.5, 0.5, 1], [-0.5, -0.5, 1], [0.5, -0.5, 1]])
        vertices: Floats = np.einsum("nij,cj->nci", self.matrix, corners)
        return vertices

    def as_meshes(self) -> "Meshes":
        """The same pictures, each as a grid of one cell."""
        return Meshes(
            node=self.node, part=self.part, id=self.id, images=self.images, image=self.image, uv=self.uv,
            material=self.material, color=np.broadcast_to(self.color[:, None], (len(self), 4, 4)),
            vertices=self.vertices, uvs=grid_uvs(np.tile([0.0, 1.0], (len(self), 1)), 2),
            triangles=grid_triangles(2, 2), grid=(2, 2),
        )  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class HeldSprites(Sprites):
    """Sprites whose numbers are on a GPU, so that the arrays are empty. Only a list that is drawn at once has them."""

    count: int
    source: object
    """What the GPU's renderer asks for them."""
    camera: Floats | None
    plain: Callable[[], Sprites]
    """Gives the same sprites with their arrays."""

    def __len__(self) -> int:
        return self.count


@dataclass(frozen=True, kw_only=True)
class Meshes(Batch):
    """N meshes of V vertices each, which share one list of triangles. `color` is N × V × 4."""

    vertices: Floats
    """N × V × 2."""
    uvs: Floats
    """N × V × 2: where each vertex is in the rectangle shown, from 0 to 1, right and down."""
    triangles: Ints
    """T × 3 indices of vertices, in drawing order."""
    grid: tuple[int, int] | None = None
    """The rows and columns, if the vertices are a grid that covers the picture. A grid's rim is antialiased."""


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
    """Items that show only as far as an opacity and a mask allow."""

    node: str
    items: "tuple[Item, ...]"
    opacity: float = 1.0
    mask: "tuple[Item, ...] | None" = None
    """Their alpha is the mask."""
    invert: bool = False
    isolated: bool = False
    """The items are drawn to an empty target of their own, which is then composited. Otherwise each blends with what
    is behind the group."""
    styles: tuple[Style, ...] = ()
    """What is done to an isolated group's target, in order, before its opacity and mask."""
    blend: Blend = "normal"
    """How an isolated group's target is composited."""

    @property
    def margin(self) -> float:
        """How many canvas pixels its target must extend past its items, and past the view."""
        return sum(style.reach for style in self.styles)


Leaf: TypeAlias = Sprites | Meshes | Glow
Item: TypeAlias = Leaf | Group


@dataclass(frozen=True, kw_only=True)
class DrawList:
    """One frame. A node that neither fades, masks nor styles anything adds no group."""

    width: int
    height: int
    background: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 0.0)
    """Straight."""
    items: tuple[Item, ...] = ()


def map_items(
    items: Iterable[Item], change: Callable[[Item], Iterable[Item]], enters: Callable[[Group], bool] = lambda _: True
) -> tuple[Item, ...]:
    """Replace each item by those that `change` gives for it, back to front. Masks are left as they are.

    A group comes after its own items, and holds their replacements. One that `enters` refuses comes unchanged.
    """
    result: list[Item] = []
    for item in items:
        if isinstance(item, Group) and enters(item):
            item = replace(item, items=map_items(item.items, change, enters))
        result += change(item)
    return tuple(result)


def walk(items: Iterable[Item]) -> Iterator[Item]:
    """Every item at any depth, each group before its own. Masks are left out."""
    for item in items:
        yield item
        if isinstance(item, Group):
            yield from walk(item.items)


def leaves(items: Iterable[Item]) -> Iterator[Leaf]:
    """Everything that is drawn, in order."""
    return (item for item in walk(items) if not isinstance(item, Group))


def batches(items: Iterable[Item]) -> Iterator[Sprites | Meshes]:
    return (item for item in walk(items) if isinstance(item, Sprites | Meshes))


def one_sprite(node: str, image: Image, matrix: Floats, color: tuple[float, ...], material: Material) -> Sprites:
    """A batch of one whole image."""
    return Sprites(
        node=node, id=np.zeros(1, np.uint64), images=(image,), image=np.zeros(1, np.int64),
        uv=WHOLE[None], color=np.array([color], float), material=material, matrix=matrix[None],
    )  # fmt: skip


@lru_cache(maxsize=32)
def grid_triangles(rows: int, columns: int) -> Ints:
    """Two for each cell of a grid whose vertices run row by row from the top left. Do not write to it."""
    corners = np.arange(rows * columns, dtype=np.int64).reshape(rows, columns)[:-1, :-1].reshape(-1, 1)
    return np.reshape(corners + np.array([0, 1, columns, columns + 1, 1, columns]), (-1, 3))


def grid_uvs(along: Floats, rows: int) -> Floats:
    """`along` is N × C: how far across the picture each column is. Rows are evenly spaced."""
    uvs = np.empty((len(along), rows, along.shape[1], 2))
    uvs[..., 0], uvs[..., 1] = along[:, None], (np.arange(rows) / (rows - 1))[:, None]
    return uvs.reshape(len(along), -1, 2)
