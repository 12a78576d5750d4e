"""Mesh attachments: a grid, a grid bound to bones, and a block of tiles."""

from collections.abc import Mapping

import numpy as np

from app.arrays import Floats, Ints
from app.record.spine.model import Bone
from app.record.spine.parts import Strip
from app.record.spine.skinning import Skin
from app.record.spine.timelines import Fields, short


def hull_first(strip: Strip) -> tuple[Ints, int]:
    """Spine lists a mesh's outline first."""
    grid = np.arange(strip.grid[0] * strip.grid[1]).reshape(strip.grid)
    outline = np.concatenate([grid[0, :-1], grid[:-1, -1], grid[-1, :0:-1], grid[:0:-1, 0]])
    return np.concatenate([outline, grid[1:-1, 1:-1].ravel()]), len(outline)


def in_spine_order(strip: Strip, points: Floats) -> Floats:
    """Rows of flat points."""
    return points.reshape(len(points), -1, 2)[:, hull_first(strip)[0]].reshape(len(points), -1)


def grid_mesh(strip: Strip, vertices: list[float | Bone]) -> Fields:
    order, hull = hull_first(strip)
    uv = np.stack(np.meshgrid(strip.along, np.linspace(0, 1, strip.grid[0])), axis=-1)
    # Turning every second triangle over winds them all the same way.
    triangles = strip.first.triangles.copy()
    triangles[1::2, :2] = strip.first.triangles[1::2, 1::-1]
    return {
        "type": "mesh",
        "uvs": [short(share, 4) for share in in_spine_order(strip, uv[None])[0]],
        "triangles": np.argsort(order)[triangles].ravel().tolist(),
        "vertices": vertices,
        "hull": hull,
    }


def weighted_vertices(strip: Strip, skin: Skin, bones: Mapping[int, Bone]) -> list[float | Bone]:
    """With bones in place of their numbers, which are not known yet."""
    listed: list[float | Bone] = []
    for vertex in hull_first(strip)[0].tolist():
        row, column = divmod(vertex, strip.grid[1])
        listed.append(len(skin.influences[column]))
        for bone, weight, x, y in skin.influences[column]:
            listed += [bones[bone], short(x, 2), short(-y if row else y, 2), short(weight, 4)]
    return listed


def tiled_mesh(tiles: tuple[int, int], size: Floats) -> Fields:
    """Each tile has four vertices of its own, since it shows the whole region."""
    square = np.array([[0, 0], [0, 1], [1, 1], [1, 0]])
    corners = np.array([np.add(square, (column, row)) for row, column in np.ndindex(tiles[1], tiles[0])])
    return {
        "type": "mesh",
        "uvs": np.tile(square.ravel(), len(corners)).tolist(),
        "triangles": (4 * np.arange(len(corners))[:, None] + [0, 1, 2, 2, 3, 0]).ravel().tolist(),
        "vertices": [short(number, 2) for number in ((corners / tiles - 0.5) * size * (1, -1)).flat],
        "hull": 4,
    }
