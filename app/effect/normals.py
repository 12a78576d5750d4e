"""A frame as a normal map with green up. Fluids have relief, and all else is flat."""

from dataclasses import replace

import numpy as np

from app.draw.fluids import FLUID_PARTS, SMOKE
from app.draw.items import DrawList, Glow, Group, Item, map_items, one_sprite
from app.draw.materials import Material
from app.draw.moment import Moment
from app.fluid import look
from app.fluid.solver import DENSITY, HEAT
from app.scene import affine

FLAT = (128, 128, 255, 255)


def as_normals(moment: Moment, frame: DrawList) -> DrawList:
    red, green, blue, alpha = (channel / 255 for channel in FLAT)

    def faced(item: Item) -> list[Item]:
        if isinstance(item, Group):
            return [replace(item, styles=(), blend="normal")]
        if isinstance(item, Glow) or item.material.refraction or item.material.blend != "normal":
            return []
        color = np.array(item.color)
        color[..., :3] = red, green, blue
        dissolve = item.material.dissolve and replace(item.material.dissolve, edge_color=(0.0, 0.0, 0.0, 0.0))
        flat = replace(
            item, images=tuple(image.silhouette for image in item.images), color=color,
            material=replace(item.material, lit=None, dissolve=dissolve),
        )  # fmt: skip
        if not moment.fluids or item.part not in FLUID_PARTS:
            return [flat]
        played, pose = moment.fluids.played[item.node], moment.matrix(item.node)
        level = played.matter(moment.elapsed)[DENSITY if item.part == SMOKE else HEAT]
        whole = slice(0, level.shape[0]), slice(0, level.shape[1])
        image = look.normals(played.box, level, whole, np.array(affine.unit(*pose[:, :2])))
        matrix = affine.compose(pose, affine.pose(0.0, 0.0, 0.0, played.box.width, played.box.height))
        relief = one_sprite(item.node, image, matrix, (1, 1, 1, 1), Material())
        return [Group(node=item.node, items=(relief,), mask=(flat,))]

    return replace(frame, items=map_items(frame.items, faced), background=(red, green, blue, alpha))
