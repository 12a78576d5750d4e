"""The parts of a material that layers and particles share."""

import math
from collections.abc import Sequence

import numpy as np

from app.arrays import Floats
from app.draw.materials import Dissolving, Flowing, Lamp, Lit, Pair, Refracting, Tiling, Tweening
from app.draw.moment import Moment
from app.resources.image import Image
from app.scene import affine
from app.scene.flipbook import frame_count, frame_uv
from project_schema.appearance import Flipbook, SheetFlipbook
from project_schema.light import Light
from project_schema.surfaces import DissolveBase, Flow, Refraction, Shading
from project_schema.values import rgba


def tiling(moment: Moment, node_id: str, path: str, tiles: Pair, offset: Pair = (0.0, 0.0)) -> Tiling | None:
    """`path` leads to the speed at which it scrolls."""
    scene = moment.scene
    if tiles == (1, 1) and offset == (0, 0) == scene.pair(node_id, path, 0.0) and not scene.tracks_under(node_id, path):
        return None
    right, up = moment.cycles(node_id, path, lambda x, _: x)[0], moment.cycles(node_id, path, lambda _, y: y)[0]
    return Tiling(count=tiles, offset=(-offset[0] - right, offset[1] + up))


def flowing(moment: Moment, flow: Flow, sizes: Floats, phase: Floats) -> Flowing:
    """`sizes` is N × 2, in the pixels that the strength is measured in."""
    signs = np.array([-1 if flow.flip_x else 1, -1 if flow.flip_y else 1])
    reach = signs * flow.strength / np.maximum(sizes, 1e-6)
    return Flowing(map=moment.resources.data_map(flow.map), reach=reach, phase=phase, noise=flow.phase_noise)


def dissolving(dissolve: DissolveBase, pattern: Image, front: Floats) -> Dissolving:
    color = rgba(dissolve.edge_color)
    return Dissolving(map=pattern, front=front, softness=dissolve.softness, edge=dissolve.edge, edge_color=color)


def dissolving_by(moment: Moment, dissolve: DissolveBase, amount: Floats) -> Dissolving:
    """The front starts early enough that 0 shows no trace, and ends late enough that 1 leaves none."""
    lead = dissolve.softness + dissolve.edge + 1e-4
    return dissolving(dissolve, moment.resources.data_map(dissolve.image), amount.clip(0, 1) * (1 + lead + 1e-4) - lead)


def tweening(
    moment: Moment, book: Flipbook | None, frame: Floats, sheets: Sequence[Image], sheet: np.ndarray
) -> Tweening | None:
    """`sheet` has each picture's index into `sheets`."""
    if not isinstance(book, SheetFlipbook) or not (book.smooth or book.motion_vectors):
        return None
    whole, count = np.floor(frame).astype(np.int64), frame_count(book, 1)
    following = (whole + 1) % count if book.loop and book.rate is not None else np.minimum(whole + 1, count - 1)
    sizes = image_sizes(sheets)
    vectors = moment.resources.data_map(book.motion_vectors) if book.motion_vectors else None
    return Tweening(
        next_uv=frame_uv(book, following, *sizes[sheet].T),
        share=np.where(following == whole, 0.0, frame - whole),
        vectors=vectors,
        reach=(book.motion_scale / sizes[0, 0], book.motion_scale / sizes[0, 1]),
    )


def image_sizes(images: Sequence[Image]) -> Floats:
    return np.array([(image.width, image.height) for image in images], float)


def refracting(moment: Moment, node_id: str, path: str, refraction: Refraction | None) -> Refracting | None:
    if refraction is None:
        return None
    zoom = 1.0 if moment.camera is None else float(affine.mean_scale(moment.camera))
    return Refracting(
        map=moment.resources.data_map(refraction.map),
        intensity=refraction.intensity * zoom,
        tiling=tiling(moment, node_id, f"{path}.scroll", refraction.tiles),
    )


def _lamp(light: Light, matrix: Floats, color: tuple[float, float, float]) -> Lamp:
    if light.kind == "point":
        scale = float(affine.mean_scale(matrix))
        return Lamp(
            color=color, position=(matrix[0, 2], matrix[1, 2], light.height * scale), radius=light.radius * scale
        )
    direction, elevation = math.radians(light.direction), math.radians(light.elevation)
    x, y = affine.unit(*affine.turn(matrix, -math.cos(direction), -math.sin(direction)))
    return Lamp(
        color=color, position=(float(x) * math.cos(elevation), float(y) * math.cos(elevation), math.sin(elevation))
    )


def lit(moment: Moment, shading: Shading | None) -> Lit | None:
    """None also when the scene has no lights, so that switching shading on does not turn a picture black."""
    if shading is None:
        return None
    scene = moment.scene
    lights = [
        moment.node(node.id) for node in scene.nodes.values() if isinstance(node, Light) and scene.enabled(node.id)
    ]
    if not lights:
        return None
    ambient, lamps = np.full(3, shading.glow, float), []
    for light in (light for light in lights if scene.exists(light.id, moment.time)):
        *channels, alpha = rgba(light.color)
        red, green, blue = (channel * alpha * light.intensity for channel in channels)
        if light.kind == "ambient":
            ambient += red, green, blue
        else:
            lamps.append(_lamp(light, moment.matrix(light.id), (red, green, blue)))
    return Lit(
        ambient=(ambient[0], ambient[1], ambient[2]),
        lamps=tuple(lamps),
        normals=moment.resources.data_map(shading.normal_map) if shading.normal_map else None,
        relief=(shading.relief, -shading.relief if shading.flip_y else shading.relief),
        specular=shading.model == "standard",
        roughness=shading.roughness,
        metallic=shading.metallic,
        transmittance=shading.transmittance,
    )
