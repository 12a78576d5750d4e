"""Making flow maps, and writing them out. Vectors are as in `vectors.py`, and at most 1 along each axis."""

import io

import numpy as np
from PIL import Image as Pillow
from PIL.PngImagePlugin import PngInfo

from app.resources.image import Image, Pixels
from app.resources.vectors import Vectors, from_flow_map, to_flow_map

MAX_CELLS = 1024
"""The longest side of a map that is made from an image, or painted on."""
CONVENTIONS = {
    "uv_up": ((1, 1), "High red moves the picture left and high green down: add it to UVs whose v is up."),
    "uv_down": ((1, -1), "High red moves the picture left and high green up: add it to UVs whose v is down."),
    "motion_up": ((-1, -1), "High red moves the picture right and high green up: subtract it from UVs whose v is up."),
    "motion_down": (
        (-1, 1),
        "High red moves the picture right and high green down: subtract it from UVs whose v is down.",
    ),
}
"""Each one's signs, and what it means. The first is our own."""


def flow_map_png(vectors: Vectors, convention: str = "uv_up") -> bytes:
    """The file's description states the convention."""
    signs, meaning = CONVENTIONS[convention]
    notes, file = PngInfo(), io.BytesIO()
    notes.add_text("Description", f"Flow map. 128 is still. {meaning}")
    Pillow.fromarray(to_flow_map(vectors * signs)[..., :3]).save(file, "PNG", pnginfo=notes)
    return file.getvalue()


def resized(vectors: Vectors, columns: int, rows: int) -> Vectors:
    planes = (Pillow.fromarray(plane.astype(np.float32)) for plane in np.moveaxis(vectors, 2, 0))
    scaled = [np.asarray(plane.resize((columns, rows), Pillow.Resampling.BILINEAR)) for plane in planes]
    return np.stack(scaled, axis=-1).astype(np.float64)


def shrunk(image: Image) -> Pixels:
    """Its colours over black, at no more than `MAX_CELLS` a side."""
    picture = Pillow.fromarray(image.premultiplied[..., :3])
    picture.thumbnail((MAX_CELLS, MAX_CELLS), Pillow.Resampling.BOX)
    return np.asarray(picture)


def blurred(grid: Vectors, passes: int) -> Vectors:
    """Each pass adds half a cell squared to the blur's variance. The edges are held."""
    for _ in range(2 * passes):
        wide = np.concatenate([grid[:1], grid, grid[-1:]])
        grid = ((wide[:-2] + 2 * grid + wide[2:]) / 4).swapaxes(0, 1)
    return grid


def _filling_the_range(vectors: Vectors) -> Vectors:
    """Scaled so that all but the very strongest fit."""
    lengths = np.hypot(vectors[..., :1], vectors[..., 1:])
    moving = lengths[lengths > 1e-9]
    return vectors / np.maximum(lengths, np.percentile(moving, 98)) if len(moving) else np.zeros_like(vectors)


def from_heights(image: Image, *, across: bool = False) -> Vectors:
    """Down a grey image's slopes, from light to dark; or across them, counter-clockwise around light places."""
    heights = blurred(shrunk(image)[::-1].mean(axis=-1, keepdims=True), 4)[..., 0]
    wide = np.pad(heights, 1, mode="reflect", reflect_type="odd")
    right, up = wide[1:-1, :-2] - wide[1:-1, 2:], wide[:-2, 1:-1] - wide[2:, 1:-1]
    return _filling_the_range(np.stack([-up, right] if across else [right, up], axis=-1))


def from_normals(image: Image) -> Vectors:
    """Downhill, on a normal map whose green is up."""
    return _filling_the_range(-from_flow_map(shrunk(image.opaque)))


def from_samples(places: Vectors, velocities: Vectors, columns: int, rows: int) -> Vectors:
    """The mean of N velocities near each cell. `places` are N × 2, from 0 to 1, right and up."""
    inside = ((places >= 0) & (places < 1)).all(axis=1)
    column, row = (places[inside] * (columns, rows)).astype(np.int64).T
    weights = (*velocities[inside].T, np.ones(len(row)))
    sums = [np.bincount(row * columns + column, each, rows * columns) for each in weights]
    grid = blurred(np.stack(sums, axis=-1, dtype=float).reshape(rows, columns, 3), 8)
    # Where samples thin out, the flow fades.
    return _filling_the_range(grid[..., :2] / np.maximum(grid[..., 2:], max(grid[..., 2].mean() / 10, 1e-9)))
