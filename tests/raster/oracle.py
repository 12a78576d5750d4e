"""A slow, plain rasteriser: every pixel of the view against every sprite, in float64."""

import numpy as np
from PIL import Image as Pillow


def shrunk(image, texels_per_pixel):
    size = []
    for side, ratio in zip((image.width, image.height), texels_per_pixel, strict=True):
        while ratio >= 1.625 and side > 1:
            side, ratio = -(-side // 2), ratio / 2
        size.append(side)
    planes = (
        Pillow.fromarray(plane).resize(size, Pillow.Resampling.BOX) for plane in np.moveaxis(image.premultiplied, 2, 0)
    )
    return np.stack([np.asarray(plane) for plane in planes], axis=-1) / 255


def taps(place, start, end, size, nearest):
    """The two texels around each place, and the weight of the second. Only texels wholly in the span are used."""
    first, last = np.clip(
        [np.ceil(min(start, end) * size - 1e-6), np.floor(max(start, end) * size + 1e-6) - 1], 0, size - 1
    )
    if first > last:
        first = last = np.clip((start + end) / 2 * size - 0.5, 0, size - 1)
    at = np.clip((start + (end - start) * (place + 0.5)) * size - 0.5, first, last)
    at = np.floor(at + 0.5) if nearest else at
    return at.astype(int), np.minimum(at.astype(int) + 1, size - 1), (at % 1)[..., None]


def blended(below, above, mode):
    color, alpha = above[..., :3], above[..., 3:]
    if mode == "normal":
        return above + below * (1 - alpha)
    if mode == "add":
        return below + above * (1, 1, 1, 0)
    if mode == "screen":
        light = np.minimum(np.concatenate([color, color.max(axis=-1, keepdims=True)], axis=-1), 1)
        return below + light * (1 - below)
    factor, clear = color + 1 - alpha, 1 - below[..., 3:]
    through = np.minimum(factor.min(axis=-1, keepdims=True), 1)
    return np.concatenate([below[..., :3] * factor + (factor - through) * clear, 1 - through * clear], axis=-1)


def draw(frame, view):
    x, y = np.meshgrid(np.arange(view.width) + 0.5, np.arange(view.height) + 0.5)
    *color, alpha = frame.background
    canvas = np.tile(np.array([*color, 1.0]) * alpha, (view.height, view.width, 1))
    for batch in frame.items:
        for matrix, index, uv, color in zip(batch.matrix, batch.image, batch.uv, batch.color, strict=True):
            to_pixels = np.vstack([view.matrix, [0, 0, 1]]) @ np.vstack([matrix * (1, -1, 1), [0, 0, 1]])
            if not np.isfinite(to_pixels).all() or abs(np.linalg.det(to_pixels)) < 1e-12:
                continue
            rows = np.linalg.inv(to_pixels)[:2]
            places, sizes = [a * x + b * y + c for a, b, c in rows], 1 / np.hypot(rows[:, 0], rows[:, 1])
            covers = [
                np.clip((0.5 - abs(p)) * size + 0.5, 0, min(size, 1)) for p, size in zip(places, sizes, strict=True)
            ]
            image, nearest = batch.images[index], batch.material.nearest
            texels = shrunk(image, abs(uv[2:] - uv[:2]) * (image.width, image.height) / sizes * (not nearest))
            left, right, across = taps(places[0], uv[0], uv[2], texels.shape[1], nearest)
            top, bottom, down = taps(places[1], uv[1], uv[3], texels.shape[0], nearest)
            upper, lower = (texels[row, left] * (1 - across) + texels[row, right] * across for row in (top, bottom))
            tint = np.array([*color[:3], 1.0]) * color[3] * (covers[0] * covers[1])[..., None]
            canvas = blended(canvas, (upper * (1 - down) + lower * down) * tint, batch.material.blend)
        canvas = canvas.clip(0, 1)
    return np.rint(canvas * 255).astype(np.uint8)
