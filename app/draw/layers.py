"""A layer's sprite, or its mesh if it waves."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from app.arrays import Floats
from app.draw import surfaces
from app.draw.clips import frame_now, zoom_for
from app.draw.fluids import following
from app.draw.items import WHOLE, Meshes, Sprites, grid_triangles, grid_uvs
from app.draw.materials import Dissolving, Material, Tweening
from app.draw.moment import Moment, transformed
from app.draw.shapes import is_redrawn, shape_picture
from app.draw.snapping import snapped
from app.draw.wave import waved
from app.resources.image import Image
from app.scene import affine
from app.scene.flipbook import frame_at, frame_count, frame_uv
from app.scene.layer_box import layer_box
from app.scene.lettering import text_image
from app.scene.wipe import wipe_times
from project_schema.appearance import ImagesFlipbook
from project_schema.drawn import ShapeLayer
from project_schema.guides import Wipe
from project_schema.layers import ClipLayer, FlipbookLayer, ImageLayer, Layer, TextLayer
from project_schema.surfaces import Dissolve
from project_schema.values import rgba

_WIPE_CELLS = 512
_FIRST = np.zeros(1, np.int64)


class _Picture(NamedTuple):
    image: Image
    uv: Floats = WHOLE
    tween: Tweening | None = None
    size: tuple[float, float] | None = None
    """What it covers, if that is more than the layer's box."""
    redrawn: bool = False


def _flipbook(moment: Moment, layer: FlipbookLayer) -> _Picture | None:
    book, scene, age = layer.flipbook, moment.scene, moment.time - layer.start
    count, always = frame_count(book, len(layer.images)), book.loop and scene.rhythm is not None
    if not layer.images or (age < -1e-9 and not always):
        return None
    span = scene.rhythm if always and scene.rhythm else scene.project.timeline.duration - layer.start
    rate = count / max(span, 1e-3) if book.rate is None else book.rate
    book = replace(book, rate=scene.snap_rate(rate / count) * count if always else rate)
    age = scene.cyclic_time(moment.time, (book.rate or 0.0) / count) - layer.start if always else age
    frame = frame_at(book, count, np.array([age]), np.zeros(1)).clip(0, count - 1e-9)
    image = moment.resources.image(layer.images[int(frame[0]) if isinstance(book, ImagesFlipbook) else 0])
    uv = frame_uv(book, frame.astype(np.int64), image.width, image.height)[0]
    return _Picture(image, uv, surfaces.tweening(moment, book, frame, (image,), _FIRST))


def _picture(moment: Moment, layer: Layer) -> _Picture | None:
    resources = moment.resources
    if isinstance(layer, ImageLayer):
        return _Picture(resources.image(layer.image))
    if isinstance(layer, TextLayer):
        return _Picture(text_image(layer, resources), redrawn=bool(moment.scene.tracks_under(layer.id, "fill")))
    if isinstance(layer, ShapeLayer):
        image, size = shape_picture(moment, layer, *layer_box(layer, resources)[2:])
        return _Picture(image, size=size, redrawn=is_redrawn(moment, layer))
    if isinstance(layer, FlipbookLayer):
        return _flipbook(moment, layer)
    if not isinstance(layer, ClipLayer) or layer.file is None:
        return None
    clip = resources.clip(layer.file)
    if clip is None:
        return _Picture(resources.placeholder)
    sides = np.array(layer_box(layer, resources)[2:]) / np.maximum(np.abs(layer.tiles), 1e-3)
    zoom = 1.0 if layer.filter == "nearest" else zoom_for(clip, moment.matrix(layer.id)[:, :2] * sides * moment.scale)
    frame = frame_now(moment, clip, layer.start, layer.speed, layer.loop, zoom)
    return _Picture(frame) if frame else None


@lru_cache(maxsize=16)
def _wipe_map(wipe: Wipe, to_wipe: tuple[float, ...], reveal: bool) -> Image:
    """How far through the wipe each place of a layer is reached. `to_wipe` starts from its unit square."""
    matrix = np.reshape(to_wipe, (2, 3))
    columns, rows = (min(max(math.ceil(size), 2), _WIPE_CELLS) for size in affine.scales(matrix))
    x, y = np.meshgrid((np.arange(columns) + 0.5) / columns - 0.5, 0.5 - (np.arange(rows) + 0.5) / rows)
    share = wipe_times(wipe, *affine.apply(matrix, x, y))
    high, low = np.divmod(np.rint((1 - share if reveal else share) * 65535), 256)
    return Image(np.stack([high, low, 0 * low, 0 * low + 255], axis=-1).astype(np.uint8), "wipe")


def _dissolving(moment: Moment, layer: Layer, dissolve: Dissolve, box: Floats) -> Dissolving:
    if dissolve.wipe is None or not moment.scene.enabled(dissolve.wipe):
        amount = 0.0 if dissolve.wipe else 1 - dissolve.amount if dissolve.reveal else dissolve.amount
        return surfaces.dissolving_by(moment, dissolve, np.array([amount]))
    wipe, scene = moment.node(dissolve.wipe), moment.scene
    to_scene = affine.compose(scene.matrix(layer.id, moment.time), box)
    to_wipe = affine.compose(affine.inverse(scene.matrix(wipe.id, moment.time)), to_scene)
    shape = replace(wipe, start=0.0, duration=1.0)
    pattern = _wipe_map(shape, tuple(to_wipe.round(9).ravel().tolist()), dissolve.reveal)
    passed = (moment.of(wipe.id).time - wipe.start + 1e-9) / max(wipe.duration, 1e-12)
    return surfaces.dissolving(dissolve, pattern, np.array([1 - passed if dissolve.reveal else passed]).clip(-4, 4))


def layer_item(moment: Moment, layer: Layer) -> Sprites | Meshes | None:
    picture = _picture(moment, layer)
    if picture is None:
        return None
    x, y, width, height = layer_box(layer, moment.resources)
    width, height = picture.size or (width, height)
    box, matrix = affine.pose(x, y, 0.0, width, height), moment.matrix(layer.id)
    color = np.array(rgba(layer.color))
    if isinstance(layer, TextLayer) and layer.outline:
        color[:3] = 1
    color *= (layer.brightness, layer.brightness, layer.brightness, layer.opacity)
    flow = None
    if layer.flow:
        phase = np.array([moment.cycles(layer.id, "flow.period", lambda period, _: 1 / period)[0]])
        flow = surfaces.flowing(moment, layer.flow, np.array([[width, height]]), phase)
        flow = following(moment, layer.flow, flow, (layer.id, box))
    material = Material(
        blend=layer.blend,
        nearest=layer.filter == "nearest",
        hard_edges=layer.snap,
        tiling=surfaces.tiling(moment, layer.id, "scroll", layer.tiles, layer.offset),
        flow=flow,
        tween=picture.tween,
        lit=surfaces.lit(moment, layer.shading),
        dissolve=_dissolving(moment, layer, layer.dissolve, box) if layer.dissolve else None,
        refraction=surfaces.refracting(moment, layer.id, "refraction", layer.refraction),
    )
    ids, images, uv = np.zeros(1, np.uint64), (picture.image,), picture.uv[None]
    if layer.wave is None:
        placed = affine.compose(matrix, box)[None]
        return Sprites(
            node=layer.id, id=ids, images=images, image=_FIRST, uv=uv, color=color[None], material=material,
            matrix=snapped(placed, moment.scene.project.canvas) if layer.snap else placed, redrawn=picture.redrawn,
        )  # fmt: skip
    points, light = waved(moment, layer.id, layer.wave, width, height)
    colors = color * np.stack([light, light, light, np.ones_like(light)], axis=-1)
    rows, columns = light.shape
    return Meshes(
        node=layer.id, id=ids, images=images, image=_FIRST, uv=uv, color=colors.reshape(1, -1, 4), material=material,
        vertices=transformed(matrix, points + np.array([x, y])).reshape(1, -1, 2), grid=(rows, columns),
        uvs=grid_uvs(np.linspace(0, 1, columns)[None], rows), triangles=grid_triangles(rows, columns),
        redrawn=picture.redrawn,
    )  # fmt: skip
