"""Takes a target through its styles, in the same boxes and with the same filters as the rasteriser."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from app.arrays import Floats
from app.draw import styles
from app.draw.view import View
from app.gpu.commands import BYTES, Commands, Target
from app.rendering.boxes import LONGEST, Box, box_after, coarser, in_pixels
from app.rendering.filters import WIDEST_BLUR, WIDEST_OUTLINE, blur_weights, coarse_sigma, premultiplied
from app.scene import affine

_COLOR, _ALPHA, _COVER = range(3)
"""What a blur reads, as in filters.wgsl."""


def styled(commands: Commands, patch: Target, chain: Sequence[styles.Style], view: View) -> Target | None:
    """None if nothing is left in the view."""
    for index, style in enumerate(chain):
        if (box := box_after(patch.box, chain[index:], view)) is None:
            return None
        patch = _applied(commands, style, patch, box, view)
    return patch


def _applied(commands: Commands, style: styles.Style, patch: Target, box: Box, view: View) -> Target:
    pixels, blur = partial(in_pixels, view=view), partial(_blurred, commands, patch, box)
    fill, target = commands.fill, commands.target(box, BYTES)
    match style:
        case styles.Blur():
            return fill("styles.rounded", target, blur(pixels(style.sigma), _COLOR)) if style.sigma else patch
        case styles.Outline():
            # The soft rim of the picture has the line behind it, which must not appear all at once.
            tint = premultiplied((*style.color[:3], style.color[3] * min(2 * pixels(style.width), 1)))
            return fill("styles.behind", target, patch, _grown(commands, patch, box, pixels(style.width)), tint=tint)
        case styles.Shadow():
            right, down = (view.matrix[:, :2] @ style.offset).clip(-LONGEST, LONGEST).tolist()
            shadow = blur(pixels(style.sigma), _ALPHA, (right, down))
            return fill("styles.behind", target, patch, shadow, tint=premultiplied(style.color))
        case styles.Halo():
            name = "styles.inner_light" if style.inner else "styles.behind"
            return fill(name, target, patch, blur(pixels(style.sigma), _COVER), tint=(*style.light, 0.0))
        case styles.Adjust():
            return fill(
                "styles.adjusted", target, patch, hue=style.hue % 1, saturation=style.saturation,
                brightness=style.brightness, contrast=style.contrast,
            )  # fmt: skip
        case styles.Threshold():
            return fill("styles.thresholded", target, patch, level=style.level, slope=1 / max(style.softness, 1e-4))
        case styles.GradientMap():
            return fill("styles.gradient_mapped", target, patch, table=style.table / 255, by_alpha=style.by_alpha)
        case styles.Displace():
            tile = commands.target_of(np.pad(style.vectors / np.float32(32767), ((0, 0), (0, 0), (0, 2))))
            to_tile = affine.compose(style.to_tile, affine.inverse(view.matrix))
            axes, steps = (view.matrix[:, :2] @ style.axes).ravel(), to_tile[:, :2].ravel()
            return fill("styles.displaced", target, patch, tile, axes=axes, to_tile=steps, origin=to_tile[:, 2] % 1)
        case styles.Pixelate():
            return _pixelated(commands, style, patch, target, view)


def _blurred(
    commands: Commands, source: Target, box: Box, sigma: float, form: int, shift: tuple[float, float] = (0, 0)
) -> Target:
    """A wide blur halves the picture until a short filter will do, and then doubles it back."""
    fill, target = commands.fill, commands.target(box)
    if sigma > WIDEST_BLUR:
        half = fill("filters.halved", commands.target(source.box.grown(1).halved().whole()), source, form=form)
        coarse = _blurred(commands, half, coarser(box), coarse_sigma(sigma), _COLOR, (shift[0] / 2, shift[1] / 2))
        return fill("filters.doubled", target, coarse)
    (first_x, across), (first_y, down) = (blur_weights(sigma**2, each) for each in shift)
    rows = commands.target(box._replace(top=box.top + first_y, bottom=box.bottom + first_y + len(down)))
    along = partial(fill, "filters.along", tint=(1, 1, 1, 1))
    along(rows, source, table=across, taps=len(across), start=(first_x, 0), step=(1, 0), form=form)
    return along(target, rows, table=down, taps=len(down), start=(0, first_y), step=(0, 1))


def _grown(commands: Commands, source: Target, box: Box, width: float) -> Target:
    fill, target = commands.fill, commands.target(box)
    if width > WIDEST_OUTLINE:
        half = fill("outline.shrunk", commands.target(source.box.halved().whole()), source)
        return fill("filters.doubled", target, _grown(commands, half, coarser(box), width / 2 - 0.25))
    reach = math.floor(width + 1)
    measured = fill("outline.measured", commands.target(box.grown(reach)), source, reach=reach)
    return fill("outline.grown", target, measured, width=width, reach=reach)


def _cells(start: int, end: int, origin: float, size: float) -> tuple[Floats, Floats]:
    """Along one axis: the cell of each pixel, and each cell's first pixel with the one after its last."""
    cells = np.floor((np.arange(start, end) + 0.5 - origin % size) / size)
    edges = np.ceil(origin % size + np.arange(cells[0], cells[-1] + 2) * size - 0.5)
    return cells - cells[0], np.stack([edges[:-1], np.maximum(edges[1:], edges[:-1] + 1)], axis=1)


def _beside(*columns: Floats) -> Floats:
    """Arrays side by side, as a table of four columns."""
    table, at = np.zeros((max(map(len, columns)), 4)), 0
    for part in columns:
        part = part.reshape(len(part), -1)
        table[: len(part), at : at + part.shape[1]], at = part, at + part.shape[1]
    return table


def _pixelated(commands: Commands, style: styles.Pixelate, patch: Target, target: Target, view: View) -> Target:
    (x, y), size, box = view.to_pixels(np.array(style.origin)), max(in_pixels(style.size, view), 1.0), target.box
    (columns, across), (rows, down) = _cells(box.left, box.right, x, size), _cells(box.top, box.bottom, y, size)
    table = np.vstack([_beside(across, down), *((*color, 0) for color in style.palette)])
    strips = commands.target(patch.box._replace(left=0, right=len(across)))
    commands.fill("styles.cell_columns", strips, patch, table=table)
    means = commands.target(Box(0, 0, len(across), len(down)), BYTES)
    commands.fill("styles.cell_means", means, strips, table=table, colors=len(style.palette))
    return commands.fill("styles.cells_shown", target, means, table=_beside(columns, rows))
