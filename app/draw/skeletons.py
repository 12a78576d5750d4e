"""What a rig draws: as a node, or as each particle of a system."""

from collections.abc import Mapping, Sequence

import numpy as np

from app.draw.items import Item, one_sprite
from app.draw.materials import Material
from app.draw.moment import Moment
from app.draw.rig_meshes import Copies, rig_items
from app.scene import affine
from app.scene.rigs import shared_player
from app.sim.display.particles import Particles
from app.skeleton.limits import COPIED_NUMBERS, within
from app.skeleton.model import load_model
from project_schema.appearance import ParticleSkeleton
from project_schema.skeleton import Skeleton
from project_schema.system import ParticleSystem
from project_schema.values import rgba

_STAND_IN = affine.pose(0.0, 0.0, 0.0, 100.0, 100.0)


def skeleton_items(moment: Moment, node: Skeleton, guests: Mapping[str, Sequence[Item]]) -> list[Item]:
    """`guests` are drawn just in front of the slots that they are listed under."""
    played, matrix = moment.scene.rig(node.id), moment.matrix(node.id)
    if played is None:
        box = affine.compose(matrix, _STAND_IN)
        return [one_sprite(node.id, moment.resources.placeholder, box, (1, 1, 1, 1), Material())] if node.file else []
    colors = np.array([rgba(node.color)])
    copies = Copies(node.id, played.model, played.poses(moment.time), np.zeros(1, np.uint64), matrix[None], colors)
    return rig_items(copies, {played.rig.slots[name]: items for name, items in guests.items()})


def rig_particles(
    moment: Moment, system: ParticleSystem, spec: ParticleSkeleton, particles: Particles
) -> list[Item] | None:
    """None if the rig cannot be played."""
    model, look = load_model(moment.resources, spec.file, spec.atlas), system.appearance
    if model is None:
        return None
    rig, scene = model.rig, moment.scene
    within(len(particles) * rig.size, COPIED_NUMBERS, f"bones, slots and vertices in the particles of {system.id}")
    animation = rig.animation_for(spec.animation, scene.project.timeline.name)
    poses = rig.blank(len(particles), physics=True)
    for place, name in enumerate(spec.skins or (None,)):
        player = shared_player(rig, animation, rig.skins.get(name, -1), spec.loop, 1.0, scene.steps.seconds)
        player.pose_into(poses, particles.frame, np.flatnonzero(particles.image == place))
    colors = particles.color.copy()
    colors[:, :3] *= particles.brightness[:, None]
    matrices = moment.seen(particles.matrix) / (rig.width, rig.width, 1)
    copies = Copies(system.id, model, poses, particles.id, matrices, colors, look.blend, look.filter == "nearest")
    return rig_items(copies)
