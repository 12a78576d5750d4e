"""Styles on a 1024 × 1024 picture, on one thread, beside Skia's image filters and Pillow's GaussianBlur.

Each time is from 8-bit premultiplied pixels to the same. "Frame" adds drawing the group and compositing it.
"""

from functools import partial

import numpy as np
import skia
from PIL import Image as Pillow
from PIL import ImageFilter

from app.draw import styles
from app.draw.items import DrawList, Group
from app.draw.view import View
from app.effect.effect import Effect
from app.raster.renderer import Rasteriser
from app.raster.styles.chain import styled
from app.raster.styles.patches import Patch
from app.rendering.boxes import Box
from app.resources.image import Pixels
from benchmarks.timing import medians
from project_schema.codec.decode import decode_project

SIDE, ROUNDS = 1024, 9
WHOLE = Box(0, 0, SIDE, SIDE)
TOLERANCE = 2.0
"""The mean difference allowed, out of 255. Both peers stand three boxes in for a Gaussian."""
RADII = (1, 2, 4, 16, 64, 128)
OTHERS: tuple[dict[str, object], ...] = (
    {"type": "shadow"}, {"type": "outline", "width": 4}, {"type": "outline", "width": 32}, {"type": "color", "hue": 90},
    {"type": "threshold"}, {"type": "gradient_map"}, {"type": "displace"}, {"type": "pixelate"},
)  # fmt: skip


def _frame(style: dict[str, object]) -> DrawList:
    """Coins all over the canvas, with gaps between them."""
    coins = {"type": "image", "id": "coins", "image": "builtin:coin", "size": [SIDE, SIDE], "tiles": [5, 5]}
    group = {"type": "group", "id": "all", "styles": [style], "children": [coins]}
    return Effect(decode_project({"nodes": [group]})).draw_list(0)


def _by_skia(pixels: Pixels, style: styles.Blur | styles.Halo) -> Pixels:
    out, kind = np.zeros_like(pixels), {"colorType": skia.kRGBA_8888_ColorType, "alphaType": skia.kPremul_AlphaType}
    canvas, image = skia.Canvas(out, **kind), skia.Image.fromarray(pixels, copy=False, **kind)
    if isinstance(style, styles.Blur):
        effect = skia.ImageFilters.Blur(style.sigma, style.sigma)
    else:
        effect = skia.ImageFilters.DropShadow(0, 0, style.sigma, style.sigma, skia.ColorWHITE)
    canvas.drawImage(image, 0, 0, skia.SamplingOptions(), skia.Paint(ImageFilter=effect))
    return out


def _by_pillow(pixels: Pixels, style: styles.Blur | styles.Halo) -> Pixels:
    """For a glow, only the blur of the alpha."""
    if isinstance(style, styles.Blur):
        picture = Pillow.frombuffer("RGBa", (SIDE, SIDE), pixels, "raw", "RGBa", 0, 1)
    else:
        picture = Pillow.fromarray(pixels[..., 3])
    return np.asarray(picture.filter(ImageFilter.GaussianBlur(style.sigma)))


def _row(fields: dict[str, object]) -> bool:
    frame, view = _frame(fields), View.of_canvas(SIDE, SIDE)
    (group,) = frame.items
    assert isinstance(group, Group)
    pixels = Rasteriser().render(DrawList(width=SIDE, height=SIDE, items=group.items))
    (style,), patch = group.styles, Patch(pixels.copy(), WHOLE)
    ours, whole = partial(styled, patch, (style,), view, 1), partial(Rasteriser(1).render, frame)
    row = f"{' '.join(map(str, fields.values())):16}"
    if not isinstance(style, styles.Blur | styles.Halo):
        print(row + "".join(f"{milliseconds:8.1f}" for milliseconds in medians(ROUNDS, ours, whole)), flush=True)
        return True
    own, drawn, *peers = medians(ROUNDS, ours, whole, *(partial(by, pixels, style) for by in (_by_skia, _by_pillow)))
    difference = float(abs(whole()[..., :3] - _by_skia(pixels, style)[..., :3].astype(float)).mean())
    row += f"{own:8.1f}{drawn:8.1f}" + "".join(f"{peer:8.1f}{peer / own:6.1f}×" for peer in peers)
    print(f"{row}{difference:6.2f}{'' if difference <= TOLERANCE else '  THE PICTURES DIFFER'}", flush=True)
    return difference <= TOLERANCE


def run() -> bool:
    print(f"{'ms':16}    ours   frame{'Skia':>8}{'':7}{'Pillow':>8}{'':7}  diff from Skia")
    blurs: list[dict[str, object]] = [{"type": kind, "radius": radius} for kind in ("blur", "glow") for radius in RADII]
    agreed = [_row(fields) for fields in (*blurs, *OTHERS)]
    return all(agreed)
