"""A fluid as two sprites: its smoke, and its flame in front."""

from dataclasses import replace

import numpy as np

from app.arrays import Floats
from app.draw import surfaces
from app.draw.items import Item, one_sprite
from app.draw.materials import Flowing, Material
from app.draw.moment import Moment
from app.fluid import look
from app.fluid.solver import DENSITY
from app.fluid.velocities import sampled
from app.resources.image import Image
from app.resources.vectors import to_flow_map
from app.scene import affine
from project_schema.fluid import Fluid
from project_schema.surfaces import Flow

SMOKE, FLAME = FLUID_PARTS = "fluid smoke", "fluid flame"


def fluid_items(moment: Moment, fluid: Fluid) -> list[Item]:
    played = moment.fluids and moment.fluids.played.get(fluid.id)
    if not played or fluid.opacity <= 0:
        return []
    matter, box, items = played.matter(moment.scene.base.outer(moment.elapsed)), played.box, list[Item]()
    for part, picture in ((SMOKE, look.smoke(fluid, box, matter)), (FLAME, look.flame(fluid, box, matter))):
        if picture:
            lit = surfaces.lit(moment, fluid.shading) if part == SMOKE else None
            if lit and lit.normals is None:
                lit = replace(lit, normals=look.normals(box, matter[DENSITY], picture.window))
            matrix = affine.compose(moment.matrix(fluid.id), picture.matrix)
            sprite = one_sprite(fluid.id, picture.image, matrix, (1, 1, 1, fluid.opacity), Material(lit=lit))
            items.append(replace(sprite, part=part, redrawn=True))
    return items


def following(moment: Moment, flow: Flow, flowing: Flowing, layer: tuple[str, Floats] | None = None) -> Flowing | None:
    """A flow whose map is its fluid's velocity, if it names one.

    `layer` is an id and its box, which takes the velocity where it lies. A particle takes the fluid's whole box.
    """
    if flow.fluid is None:
        return flowing
    played = moment.fluids and moment.fluids.played.get(flow.fluid)
    if not played or not flow.strength or not moment.scene.exists(flow.fluid, moment.time):
        return None
    velocity = played.velocity(moment.scene.base.outer(moment.elapsed)) / moment.scene.base.speed
    if layer:
        to_fluid = affine.compose(affine.inverse(moment.matrix(flow.fluid)), moment.matrix(layer[0]))
        to_box = affine.compose(to_fluid, layer[1])
        most = max(played.box.grid[:2])
        counts = np.ceil(np.array(affine.scales(to_box)) / min(played.box.cell)).clip(2, most)
        x, y = affine.apply(to_box, *np.meshgrid(*((np.arange(count) + 0.5) / count - 0.5 for count in counts)))
        inside = (abs(x) <= played.box.width / 2) & (abs(y) <= played.box.height / 2)
        velocity = np.array(affine.turn(affine.inverse(to_fluid), *sampled(played.box, velocity, x, y))) * inside
    moved = np.moveaxis(velocity, 0, 2) * flow.period
    moved /= np.maximum(np.hypot(moved[..., :1], moved[..., 1:]), abs(flow.strength))
    return replace(flowing, map=Image(to_flow_map(moved), look.NAME))
