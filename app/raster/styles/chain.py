"""Takes a target through its styles. Each works out only the pixels that the next needs."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from app.draw import styles
from app.draw.styles import Style
from app.draw.view import View
from app.kernels.lanes import COUNT
from app.kernels.memory import Memory
from app.raster.styles import recolouring, resampling
from app.raster.styles.blur import blur
from app.raster.styles.outline import outline
from app.raster.styles.patches import ALPHA, BEHIND, COVER, INNER_LIGHT, Patch, by_rows
from app.rendering.boxes import LONGEST, Box, box_after, in_pixels
from app.rendering.filters import premultiplied
from app.scene import affine


def styled(patch: Patch, chain: Sequence[Style], view: View, threads: int | None) -> Patch | None:
    """None if nothing is left in the view. The patch's own pixels may be written to."""
    for index, style in enumerate(chain):
        if (box := box_after(patch.box, chain[index:], view)) is None:
            return None
        patch = _applied(style, patch, box, view, threads).used_as(patch.form)
    return patch


def _applied(style: Style, patch: Patch, box: Box, view: View, threads: int | None) -> Patch:
    def each_pixel(kernel: Callable[..., None], *settings: float) -> Patch:
        start, pitch = memory.hold(patch.pixels), patch.pixels.strides[0]
        by_rows(
            patch.box, threads, lambda y, end: kernel(start + (y - patch.box.top) * pitch, (end - y) * pitch, *settings)
        )
        return patch

    memory, pixels = Memory(), partial(in_pixels, view=view)
    match style:
        case styles.Blur():
            return blur(patch, Patch.of_bytes(box), pixels(style.sigma), threads) if style.sigma else patch
        case styles.Outline():
            # The soft rim of the picture has the line behind it, which must not appear all at once.
            tint = premultiplied((*style.color[:3], style.color[3] * min(2 * pixels(style.width), 1)))
            return outline(patch.used_as(COVER), patch.framed(box).used_as(BEHIND, tint), pixels(style.width), threads)
        case styles.Shadow():
            right, down = (view.matrix[:, :2] @ style.offset).clip(-LONGEST, LONGEST).tolist()
            target = patch.framed(box).used_as(BEHIND, premultiplied(style.color))
            return blur(patch.used_as(ALPHA), target, pixels(style.sigma), threads, (right, down))
        case styles.Halo():
            target = patch.framed(box).used_as(INNER_LIGHT if style.inner else BEHIND, (*style.light, 0.0))
            return blur(patch.used_as(COVER), target, pixels(style.sigma), threads)
        case styles.Adjust():
            settings = style.hue, style.saturation, style.brightness, style.contrast
            return each_pixel(recolouring.adjust, *map(float, settings))
        case styles.Threshold():
            return each_pixel(recolouring.threshold, float(style.level), float(style.softness))
        case styles.GradientMap():
            return each_pixel(recolouring.map_gradient, memory.hold(style.table), style.by_alpha)
        case styles.Displace():
            return _displaced(style, patch, box, view, threads)
        case styles.Pixelate():
            # A cell that the view cuts needs its pixels outside the view too.
            whole = patch.framed(Box(*map(min, box[:2], patch.box[:2]), *map(max, box[2:], patch.box[2:])).whole())
            totals, palette = np.empty(4 * whole.box.width, np.uint32), np.array(style.palette, float).reshape(-1, 3)
            x, y = view.to_pixels(np.array(style.origin)).tolist()
            size = max(pixels(style.size), 1.0)
            resampling.pixelate(whole.record(memory), memory.hold(totals), size, x % size, y % size, palette)
            return whole


def _displaced(style: styles.Displace, patch: Patch, box: Box, view: View, threads: int | None) -> Patch:
    memory, target = Memory(), Patch.of_bytes(box)
    (ux, uy, u), (vx, vy, v) = affine.compose(style.to_tile, affine.inverse(view.matrix)).tolist()
    (xx, xy), (yx, yy) = (view.matrix[:, :2] @ style.axes / 32767).tolist()
    job = memory.record(
        resampling.DISPLACE, source=patch.framed(patch.box.grown(1).whole()).record(memory),
        target=target.record(memory), vectors=memory.hold(np.pad(style.vectors, ((0, 1), (0, 1), (0, 0)), "wrap")),
        columns=style.vectors.shape[1], rows=len(style.vectors), places=memory.hold(np.arange(COUNT), np.float32),
        ux=ux, uy=uy, u=u, vx=vx, vy=vy, v=v, xx=xx, xy=xy, yx=yx, yy=yy,
    )  # fmt: skip
    by_rows(box, threads, lambda top, bottom: resampling.displace(job, top, bottom))
    return target
