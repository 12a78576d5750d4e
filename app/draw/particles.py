"""A particle system's sprites and trails."""

from functools import lru_cache

import numpy as np

from app.draw import surfaces
from app.draw.clips import frame_now, frames_by_age
from app.draw.items import WHOLE, Item, Meshes, Sprites
from app.draw.materials import Floats, Material
from app.draw.moment import Moment, transformed
from app.resources.image import Image
from app.sim import affine
from app.sim.curves import sample_curve
from app.sim.drawn import Ints, Particles, Ribbons
from project_schema.appearance import Appearance
from project_schema.modifiers import Trail
from project_schema.system import ParticleSystem

_THINNEST = 1e-3
"""A ribbon keeps this width, so that its sides have a direction."""


def system_items(moment: Moment, system: ParticleSystem, particles: Particles) -> list[Item]:
    """Trails lie behind all of the particles."""
    items: list[Item] = []
    if system.modifiers.trail and particles.ribbons is not None and len(particles.ribbons.id):
        items.append(_ribbons(moment, system, system.modifiers.trail, particles.ribbons))
    if len(particles):
        items.append(_sprites(moment, system, particles))
    return items


def _pictures(moment: Moment, look: Appearance, particles: Particles) -> tuple[tuple[Image, ...], Ints, Floats]:
    """The images, each particle's index into them, and the part of it that shows."""
    if look.clip is None or look.clip.file is None:
        images = tuple(moment.resources.image(ref) for ref in look.images or Appearance().images)
        return images, particles.image, particles.uv
    clip, index = moment.resources.clip(look.clip.file), np.zeros(len(particles), np.int64)
    if clip is None:
        images = (moment.resources.placeholder,)
    elif look.clip.timing == "birth":
        images, index = frames_by_age(clip, particles.age * look.clip.speed, look.clip.loop)
    else:
        images = (frame_now(moment, clip, 0.0, look.clip.speed, look.clip.loop) or clip.frame(0.0),)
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
        flow = surfaces.flowing(moment, look.flow, sizes, particles.age / look.flow.period)
    if look.dissolve:
        life = particles.age / np.maximum(particles.lifetime, 1e-9)
        dissolve = surfaces.dissolving_by(moment, look.dissolve, sample_curve(look.dissolve.over_life, life))
    cropped = system.modifiers.enabled and system.modifiers.crop and system.modifiers.crop.enabled
    material = Material(
        blend=look.blend,
        nearest=look.filter == "nearest",
        flow=flow,
        tween=None
        if look.clip or cropped
        else surfaces.tweening(moment, look.flipbook, particles.frame, images, index),
        lit=surfaces.lit(moment, look.shading),
        dissolve=dissolve,
        refraction=surfaces.refracting(moment, system.id, "appearance.refraction", look.refraction),
    )
    return Sprites(
        node=system.id, id=particles.id, images=tuple(image.with_alpha_mode(look.alpha_mode) for image in images),
        image=index, uv=uv, color=color, material=material, matrix=moment.seen(particles.matrix),
    )  # fmt: skip


def _headings(steps: Floats, lengths: Floats) -> Floats:
    """The unit direction at each point of M lines. Points that coincide share that of their place."""
    count = lengths.shape[1]
    moves, spans = lengths > 1e-9, np.arange(count)
    before = np.maximum.accumulate(np.where(moves, spans, -1), axis=1)
    after = np.minimum.accumulate(np.where(moves, spans, count)[:, ::-1], axis=1)[:, ::-1]
    # Both -1 and `count` pick this added row of zeros.
    units = np.pad(steps / np.maximum(lengths, 1e-9)[..., None], ((0, 0), (0, 1), (0, 0)))
    line = np.arange(len(steps))[:, None]
    into = units[line, np.pad(before, ((0, 0), (1, 0)), constant_values=-1)]
    out_of = units[line, np.pad(after, ((0, 0), (0, 1)), constant_values=count)]
    both = into + out_of
    heading = np.where(abs(both).sum(axis=-1, keepdims=True) > 1e-6, both, into)
    return np.stack(affine.unit(heading[..., 0], heading[..., 1]), axis=-1)


def _sides(steps: Floats, ahead: Floats) -> Floats:
    """The unit direction across M lines at each point. A sharp turn folds like paper, instead of twisting."""
    # Squaring doubles the angles, so a span counts the same forwards and backwards, and a short one counts little.
    spans = np.pad((steps @ (1, 1j)) ** 2, ((0, 0), (1, 1)))
    heading = ahead @ (1, 1j)
    mean = spans[:, :-1] + spans[:, 1:]
    lie = np.where(abs(mean) > 1e-12, np.sqrt(mean / np.maximum(abs(mean), 1e-12)), heading)
    following = np.hstack([lie[:, 1:], heading[:, -1:]])
    turns = np.where((lie * following.conj()).real < 0, -1, 1)
    lie *= turns[:, ::-1].cumprod(axis=1)[:, ::-1]
    return np.stack([-lie.imag, lie.real], axis=-1)


@lru_cache(maxsize=4)
def _with_round_head(image: Image) -> Image:
    """A band with its right edge swept round into half a disc."""
    radius = image.height // 2
    y, x = np.mgrid[: image.height, :radius] + 0.5
    rows = np.maximum(radius - np.hypot(x, y - radius), 0).astype(np.int64)
    return Image(np.hstack([image.rgba, image.rgba[rows, -1]]), image.name)


def _ribbons(moment: Moment, system: ParticleSystem, trail: Trail, ribbons: Ribbons) -> Meshes:
    centres, count = ribbons.points[:, ::-1], len(ribbons.id)
    steps = np.diff(centres, axis=1)
    lengths = np.hypot(steps[..., 0], steps[..., 1])
    travelled = np.pad(lengths.cumsum(axis=1), ((0, 0), (1, 0)))
    half = np.maximum(abs(ribbons.width[:, ::-1, None]), _THINNEST) / 2
    ahead = _headings(steps, lengths)
    side = _sides(steps, ahead) * half
    points = np.stack([centres + side, centres - side], axis=1)
    color, along = ribbons.color[:, None, ::-1], travelled / np.maximum(travelled[:, -1:], 1e-9)
    image = plain = moment.resources.image(trail.image)
    # Any other image draws its own end.
    if trail.image == Trail().image:
        image = _with_round_head(plain)
        reach = ahead[:, -1] * np.minimum(half[:, -1], travelled[:, -1:])
        points = np.concatenate([points, points[:, :, -1:] + reach[:, None, None]], axis=2)
        color = np.concatenate([color, color[:, :, -1:]], axis=2)
        along = np.hstack([along * plain.width / image.width, np.ones((count, 1))])
    return Meshes(
        node=system.id,
        id=ribbons.id,
        images=(image,),
        image=np.zeros(count, np.int64),
        uv=np.tile(WHOLE, (count, 1)),
        color=np.broadcast_to(color, (*points.shape[:3], 4)),
        material=Material(blend=trail.blend or system.appearance.blend, nearest=system.appearance.filter == "nearest"),
        points=points if moment.camera is None else transformed(moment.camera, points),
        along=along,
    )
