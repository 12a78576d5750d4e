"""The same sprites drawn by pygame's rotozoom and by Skia's drawAtlas. Both give premultiplied pixels."""

from collections.abc import Callable

import numpy as np
import pygame
import skia

from app.draw.items import Sprites
from app.resources.image import Pixels


def _poses(batch: Sprites, side: int) -> list[list[float]]:
    """Each sprite's pixel x and y, and its x axis with y up."""
    matrix = batch.matrix
    rows: list[list[float]] = np.stack(
        [side / 2 + matrix[:, 0, 2], side / 2 - matrix[:, 1, 2], *matrix[:, :, 0].T], axis=1
    ).tolist()
    return rows


def _tints(batch: Sprites) -> Pixels:
    return np.array(np.rint(batch.color.clip(0, 1) * 255), np.uint8)


def _near_size(batch: Sprites) -> pygame.Surface:
    """The premultiplied texture at the mip level that the sprites use, since neither peer has mipmaps here."""
    image, drawn = batch.images[0], np.hypot(*batch.matrix[0, :, 0])
    surface = pygame.image.frombytes(image.premultiplied.tobytes(), (image.width, image.height), "RGBA")
    while surface.width >= 2 * drawn:
        surface = pygame.transform.smoothscale_by(surface, 0.5)
    return surface


def rotozoom(batch: Sprites, side: int) -> Callable[[], pygame.Surface]:
    texture, target = _near_size(batch), pygame.Surface((side, side), pygame.SRCALPHA)
    tints = _tints(batch).astype(int)
    tints[:, :3] = tints[:, :3] * tints[:, 3:] // 255
    sprites = [
        (x, y, float(np.degrees(np.arctan2(up, across))), float(np.hypot(across, up)) / texture.width, tint)
        for (x, y, across, up), tint in zip(_poses(batch, side), tints.tolist(), strict=True)
    ]

    def draw() -> pygame.Surface:
        target.fill((0, 0, 0, 0))
        for x, y, angle, scale, tint in sprites:
            turned = pygame.transform.rotozoom(texture, angle, scale)
            turned.fill(tint, special_flags=pygame.BLEND_RGBA_MULT)
            target.blit(turned, turned.get_rect(center=(x, y)), special_flags=pygame.BLEND_PREMULTIPLIED)
        return target

    return draw


def draw_atlas(batch: Sprites, side: int) -> Callable[[], Pixels]:
    texture, form = _near_size(batch), {"colorType": skia.kRGBA_8888_ColorType, "alphaType": skia.kPremul_AlphaType}
    texels = np.frombuffer(pygame.image.tobytes(texture, "RGBA"), np.uint8).reshape(texture.height, texture.width, 4)
    atlas, pixels = skia.Image.fromarray(texels.copy(), **form), np.zeros((side, side, 4), np.uint8)
    surface, width = skia.Surface(pixels, **form), texture.width
    forms = [
        skia.RSXform(across / width, -up / width, x - (across + up) / 2, y - (across - up) / 2)
        for x, y, across, up in _poses(batch, side)
    ]
    places, colors = (
        [skia.Rect(width, texture.height)] * len(forms),
        [skia.Color(*tint) for tint in _tints(batch).tolist()],
    )

    def draw() -> Pixels:
        canvas = surface.getCanvas()
        canvas.clear(0)
        canvas.drawAtlas(
            atlas, forms, places, colors, skia.BlendMode.kModulate, skia.SamplingOptions(skia.FilterMode.kLinear)
        )
        return pixels

    return draw
