"""A particle system's sprites, and its trails behind them."""

import numpy as np

from app.arrays import Floats, Ints
from app.draw import surfaces
from app.draw.clips import frame_now, frames_by_age, zoom_for
from app.draw.fluids import following
from app.draw.items import WHOLE, HeldSprites, Item, Sprites
from app.draw.materials import Material
from app.draw.moment import Moment
from app.draw.ribbons import ribbon_meshes
from app.draw.skeletons import rig_particles
from app.draw.snapping import snapped
from app.resources.image import Image
from app.scene.curves import sample_curve
from app.sim.display.particles import HeldParticles, Particles
from project_schema.appearance import Appearance
from project_schema.system import ParticleSystem


def system_items(moment: Moment, system: ParticleSystem, particles: Particles) -> list[Item]:
    """Trails lie behind all of the particles."""
    items: list[Item] = []
    if system.modifiers.trail and particles.ribbons is not None and len(particles.ribbons.id):
        items.append(ribbon_meshes(moment, system, system.modifiers.trail, particles.ribbons))
    if not len(particles):
        return items
    if isinstance(particles, HeldParticles):
        return [_held_sprites(moment, system, particles)]
    spec = system.appearance.skeleton
    rigs = rig_particles(moment, system, spec, particles) if spec else None
    return items + ([_sprites(moment, system, particles)] if rigs is None else rigs)


def _held_sprites(moment: Moment, system: ParticleSystem, particles: HeldParticles) -> HeldSprites:
    return HeldSprites(
        **vars(_sprites(moment, system, Particles.none())), count=len(particles), source=particles.source,
        camera=moment.camera, plain=lambda: _sprites(moment, system, particles.plain()),
    )  # fmt: skip


def _pictures(moment: Moment, look: Appearance, particles: Particles) -> tuple[tuple[Image, ...], Ints, Floats]:
    """The images, each particle's index into them, and the part of it that shows."""
    if look.skeleton and look.skeleton.file:
        return (moment.resources.placeholder,), np.zeros(len(particles), np.int64), particles.uv
    if look.clip is None or look.clip.file is None:
        images = tuple(moment.resources.image(ref) for ref in look.images or Appearance().images)
        return images, particles.image, particles.uv
    clip, index = moment.resources.clip(look.clip.file), np.zeros(len(particles), np.int64)
    if clip is None:
        return (moment.resources.placeholder,), index, np.tile(WHOLE, (len(particles), 1))
    # A flow's strength is in the picture's own pixels.
    zoom = (
        1.0 if look.filter == "nearest" or look.flow else zoom_for(clip, moment.seen(particles.matrix) * moment.scale)
    )
    if look.clip.timing == "birth":
        images, index = frames_by_age(clip, particles.age * look.clip.speed, look.clip.loop, zoom)
    else:
        images = (frame_now(moment, clip, 0.0, look.clip.speed, look.clip.loop, zoom) or clip.frame(0.0, zoom),)
    return images, index, np.tile(WHOLE, (len(particles), 1))


def _sprites(moment: Moment, system: ParticleSystem, particles: Particles) -> Sprites:
    look, color = system.appearance, particles.color
    images, index, uv = _pictures(moment, look, particles)
    if (particles.brightness != 1).any():
        color = color.copy()
        color[:, :3] *= particles.brightness[:, None]
    flow = dissolve = None
    if look.flow:
        sizes = surfaces.image_sizes(images)[index] * abs(uv[:, 2:] - uv[:, :2])
        flow = following(
            moment, look.flow, surfaces.flowing(moment, look.flow, sizes, particles.age / look.flow.period)
        )
    if look.dissolve:
        life = particles.age / np.maximum(particles.lifetime, 1e-9)
        dissolve = surfaces.dissolving_by(moment, look.dissolve, sample_curve(look.dissolve.over_life, life))
    cropped = system.modifiers.enabled and system.modifiers.crop and system.modifiers.crop.enabled
    material = Material(
        blend=look.blend,
        nearest=look.filter == "nearest",
        hard_edges=look.snap,
        flow=flow,
        tween=None
        if look.clip or look.skeleton or cropped
        else surfaces.tweening(moment, look.flipbook, particles.frame, images, index),
        lit=surfaces.lit(moment, look.shading),
        dissolve=dissolve,
        refraction=surfaces.refracting(moment, system.id, "appearance.refraction", look.refraction),
    )
    matrix = moment.seen(particles.matrix)
    if look.snap:
        matrix = snapped(matrix, moment.scene.project.canvas)
    return Sprites(
        node=system.id, id=particles.id, images=tuple(image.with_alpha_mode(look.alpha_mode) for image in images),
        image=index, uv=uv, color=color, material=material, matrix=matrix,
    )  # fmt: skip
