"""What is learnt of one piece over all frames: its pictures, its sizes, and whether slots can show it."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from app.arrays import Floats, Ints, Keys
from app.draw.items import Batch, Item, Meshes, Sprites
from app.kernels.jit import no_alloc
from app.record.spine.pieces import PartKey, obstacle, untiled
from app.resources.image import Image, Pixels

MAX_POOL = 1000
MAX_PICTURES = 512
_MAX_RAMPS = 160


class Cutout(NamedTuple):
    """A rectangle of an image."""

    image: Image
    uv: tuple[float, ...]
    tiles: tuple[int, int] = (1, 1)
    ramp: int = 0


class Rows(NamedTuple):
    """One part's pictures at an instant."""

    id: Keys
    cutout: Ints
    values: Floats
    """Each row is x and y of every point, then the colour."""


def tints(batch: Batch) -> Floats:
    """N × 4: each picture's slot colour. What varies along a mesh is painted into its picture."""
    strongest: Floats = batch.color.reshape(len(batch), -1, 4).max(axis=1)
    return strongest


@no_alloc
def _first_ramps(ramps: Floats, tints: Floats, colors: Floats, error: float, found: Ints) -> None:
    """For each mesh that has none yet, the first ramp that gives its colours, as far as they show."""
    for mesh in range(len(found)):
        for ramp in range(len(ramps) if found[mesh] < 0 else 0):
            for n in range(4 * ramps.shape[1]):
                column, channel = n // 4, n % 4
                off = abs(tints[mesh, channel] * ramps[ramp, column, channel] - colors[mesh, column, channel])
                if not off * (colors[mesh, column, 3] if channel < 3 else 1.0) <= error:
                    break
            else:
                found[mesh] = ramp
                break


@dataclass
class Strip:
    """A part's meshes. Spine fixes a mesh's UVs and gives it one colour, so each run of colours is a picture."""

    first: Meshes
    grid: tuple[int, int]
    ramps: Floats
    """R × C × 4: the colour at each column, as a share of the tint."""
    _along: Floats | float = 0.0
    _count: float = 0.0

    @property
    def along(self) -> Floats:
        """Where each column is in the picture, on average."""
        return np.asarray(self._along / self._count)

    @property
    def slides(self) -> bool:
        return not np.allclose(self.along, self.first.uvs[0, : self.grid[1], 0])

    def ramps_for(self, meshes: Meshes, error: float) -> Ints | None:
        """Each mesh's ramp, with more added as they are needed. None if no few ramps give the colours."""
        tint, color = tints(meshes), meshes.color.reshape(len(meshes), *self.grid, 4)
        if np.abs(color - color[:, :1]).max() > error:
            return None
        self._along = self._along + meshes.uvs[:, : self.grid[1], 0].sum(axis=0)
        self._count += len(meshes)
        color, found = np.ascontiguousarray(color[:, 0]), np.full(len(meshes), -1)
        while len(self.ramps) <= _MAX_RAMPS:
            _first_ramps(self.ramps, tint, color, error, found)
            if found.min() >= 0:
                return found
            row = int(np.where(found < 0, tint[:, 3], -1).argmax())
            ramp = np.divide(color[row], tint[row], np.ones_like(color[row]), where=tint[row] > 0)
            self.ramps = np.concatenate([self.ramps, ramp[None]])
        return None

    def painted(self, straight: Pixels, ramp: int) -> Pixels:
        centres = (np.arange(straight.shape[1]) + 0.5) / straight.shape[1]
        shares = np.stack([np.interp(centres, self.along, channel) for channel in self.ramps[ramp].T], axis=1)
        pixels: Pixels = (straight * shares).round().astype(np.uint8)
        return pixels


@dataclass
class Part:
    """What has been seen of one key."""

    key: PartKey
    color_error: float
    """From 0 to 1."""
    obstacle: str = ""
    peak: int = 0
    cutouts: dict[Cutout, int] = field(default_factory=dict)
    """Numbered as they are first seen."""
    largest: Floats = field(default_factory=lambda: np.zeros(2))
    """The greatest width and height that a picture was drawn at."""
    mesh: Strip | None = None
    nearest: bool = False

    @property
    def is_trail(self) -> bool:
        return self.key.part == "trail" and self.mesh is not None

    def see(self, item: Item) -> Rows | None:
        """Its pictures on the canvas; nothing once there is an obstacle."""
        self.obstacle = self.obstacle or obstacle(self.key, item)
        if self.obstacle or not isinstance(item, Sprites | Meshes):
            return None
        self.peak, self.nearest = max(self.peak, len(item)), item.material.nearest
        tiles, ramps = (1, 1), np.zeros(len(item), np.int64)
        if isinstance(item, Meshes):
            found = self._ramps(item)
            if found is None:
                self.obstacle = "a trail or a shaded mesh whose colours or picture change too much over time"
                return None
            ramps = found
        elif item.material.tiling:
            item, tiles = untiled(item)
        points = item.vertices
        grid = points.reshape(len(item), *(self.mesh.grid if self.mesh else (2, 2)), 2)
        sides = [np.linalg.norm(np.diff(grid, axis=axis), axis=-1).sum(axis=axis).max() for axis in (2, 1)]
        self.largest = np.maximum(self.largest, np.array(sides) / tiles)
        numbers = self._numbers(item, tiles, ramps)
        if len(self.cutouts) > MAX_PICTURES:
            self.obstacle = f"more than {MAX_PICTURES} different pictures"
        return Rows(item.id, numbers, np.hstack([points.reshape(len(item), -1), tints(item)]))

    def _ramps(self, meshes: Meshes) -> Ints | None:
        assert meshes.grid
        self.mesh = self.mesh or Strip(meshes, meshes.grid, np.empty((0, meshes.grid[1], 4)))
        return self.mesh.ramps_for(meshes, self.color_error) if meshes.grid == self.mesh.grid else None

    def _numbers(self, batch: Batch, tiles: tuple[int, int], ramps: Ints) -> Ints:
        """Most pictures of a batch are alike, so each kind is looked up once."""
        rows = list(zip(batch.image.tolist(), ramps.tolist(), *batch.uv.round(6).T.tolist(), strict=True))
        kinds = {row: Cutout(batch.images[row[0]], row[2:], tiles, row[1]) for row in dict.fromkeys(rows)}
        numbers = {row: self.cutouts.setdefault(cutout, len(self.cutouts)) for row, cutout in kinds.items()}
        return np.array([numbers[row] for row in rows])


def cut_out(cutout: Cutout) -> tuple[tuple[float, float, float, float], tuple[slice, slice]]:
    """Its box in the image's pixels, and the slices that mirror it as its UVs do."""
    image = cutout.image
    left, top, right, bottom = (np.clip(cutout.uv, 0, 1) * ([image.width, image.height] * 2)).round(2).tolist()
    box = (min(left, right), min(top, bottom), max(left, right), max(top, bottom))
    return box, (slice(None, None, -1 if bottom < top else 1), slice(None, None, -1 if right < left else 1))
