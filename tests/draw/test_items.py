"""The draw list's own forms: indexed meshes, and the walker."""

from dataclasses import replace

import numpy as np
from pytest import approx

from app.draw.items import WHOLE, DrawList, Group, Meshes, leaves, map_items, one_sprite, walk
from app.draw.materials import Material
from app.raster.renderer import Rasteriser
from app.resources.image import Image

WHITE = Image(np.full((2, 2, 4), 255, np.uint8), "white")


def sprite(name):
    return one_sprite(name, WHITE, np.eye(2, 3), (1, 1, 1, 1), Material())


def test_a_mesh_of_any_triangles_covers_its_polygon_once():
    angles = np.arange(7) * 2 * np.pi / 7 + 0.1
    vertices = np.vstack([[0.3, 0.2], 25 * np.stack([np.cos(angles), np.sin(angles)], axis=1)])[None]
    # The fan's triangles wind both ways.
    triangles = np.array([[0, i + 1, (i + 1) % 7 + 1][:: 1 if i % 2 else -1] for i in range(7)])
    mesh = Meshes(
        node="n", id=np.zeros(1, np.uint64), images=(WHITE,), image=np.zeros(1, np.int64), uv=WHOLE[None],
        color=np.tile([1, 1, 1, 0.5], (1, 8, 1)), material=Material(), vertices=vertices, uvs=np.full((1, 8, 2), 0.5),
        triangles=triangles,
    )  # fmt: skip
    alpha = Rasteriser().render(DrawList(width=64, height=64, items=(mesh,)), None)[..., 3]
    assert alpha.max() == 128 and alpha.sum() / 128 == approx(3.5 * 25**2 * np.sin(2 * np.pi / 7), rel=0.01)


def test_the_walker_replaces_items_at_any_depth_and_leaves_masks_alone():
    inner = Group(node="inner", items=(sprite("b"), sprite("c")), mask=(sprite("b"),))
    items = (sprite("a"), Group(node="outer", items=(inner,)))

    def change(item):
        return {"a": [item, replace(item, node="a2")], "b": []}.get(item.node, [item])

    changed = map_items(items, change)
    assert [item.node for item in walk(changed)] == ["a", "a2", "outer", "inner", "c"]
    assert changed[2].items[0].mask is inner.mask
    assert [item.node for item in leaves(map_items(items, change, lambda g: g.node != "inner"))] == [
        "a",
        "a2",
        "b",
        "c",
    ]
