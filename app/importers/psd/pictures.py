"""A layer's pixels and masks. A box is left, top, right and bottom in the document."""

from typing import Any, TypeAlias

import numpy as np
from PIL import Image as Pillow
from PIL import ImageFilter
from psd_tools.constants import ChannelID, Tag

from app.importers.psd.paint import Unsupported, paint_of
from app.resources.image import Pixels
from app.resources.polygons import cover, flattened

Box: TypeAlias = tuple[int, int, int, int]
_FILLS = (Tag.SOLID_COLOR_SHEET_SETTING, Tag.GRADIENT_FILL_SETTING, Tag.VECTOR_STROKE_CONTENT_DATA)
_EXCLUDE, _COMBINE, _SUBTRACT, _INTERSECT, _CONTINUE = 0, 1, 2, 3, -1


def _fill_of(layer: Any) -> Any:
    return next(filter(None, map(layer.tagged_blocks.get_data, _FILLS)), None)


def own_pixels(layer: Any) -> Pixels | None:
    """Straight RGBA over its box, without masks. None if it is empty."""
    if layer.has_pixels():
        pixels = np.array(layer.topil().convert("RGBA"))
        if layer._psd.pil_mode.startswith("CMYK") and (alpha := layer.topil(ChannelID.TRANSPARENCY_MASK)):
            pixels[..., 3] = alpha
        return pixels
    fill = _fill_of(layer)
    if fill is None and layer.kind != "pixel":
        raise Unsupported("it is an adjustment, or was saved with no pixels")
    if fill is None or not (layer.width and layer.height):
        return None
    paint = np.rint(paint_of(fill, layer.width, layer.height).clip(0, 1) * 255).astype(np.uint8)
    return np.broadcast_to(paint, (layer.height, layer.width, 4)).copy()


def times(one: Pixels, other: Pixels) -> Pixels:
    return ((one * other.astype(np.uint16) + 127) // 255).astype(np.uint8)


def has_painted_mask(layer: Any) -> bool:
    """Photoshop also stores a vector mask as pixels, which must not count twice."""
    mask = layer.mask
    return mask is not None and not mask.disabled and (mask.has_real() or not mask.flags.user_mask_from_render)


def has_vector_mask(layer: Any) -> bool:
    """A shape's stored pixels already follow its path."""
    is_applied = layer.has_pixels() and _fill_of(layer) is not None
    return layer.has_vector_mask() and not layer.vector_mask.disabled and not is_applied


def mask_over(layer: Any, box: Box, document: tuple[int, int]) -> Pixels:
    """How much of each pixel of a box the layer's masks show."""
    left, top, right, bottom = box
    painted = Pillow.new("L", (right - left, bottom - top), 255)
    if has_painted_mask(layer):
        mask = layer.mask
        painted.paste(mask.background_color, (0, 0, *painted.size))
        if mask.width > 0 and mask.height > 0 and (stored := mask.topil()):
            painted.paste(stored.convert("L"), (mask.left - left, mask.top - top))
        if feather := mask.parameters and mask.parameters.user_mask_feather:
            painted = painted.filter(ImageFilter.GaussianBlur(feather))
        if mask.parameters and (density := mask.parameters.user_mask_density) is not None:
            painted = painted.point([255 - (255 - level) * density // 255 for level in range(256)])
    shown = np.asarray(painted)
    return times(shown, _vector_cover(layer.vector_mask, box, document)) if has_vector_mask(layer) else shown


def _vector_cover(mask: Any, box: Box, document: tuple[int, int]) -> Pixels:
    left, top, right, bottom = box
    paths = [path for path in mask.paths if len(path)]
    starts_full = not paths or paths[0].operation in (_SUBTRACT, _INTERSECT)
    shown = np.full((bottom - top, right - left), 255 * starts_full, np.uint8)
    for path in paths:
        knots = np.array([(k.preceding, k.anchor, k.leaving) for k in path])[..., ::-1] * document - (left, top)
        spans = zip(knots, np.roll(knots, -1, axis=0), strict=True)
        inside = cover(
            [np.vstack([flattened(np.vstack([a[1:], b[:2]])) for a, b in spans])], right - left, bottom - top
        )
        if path.operation in (_EXCLUDE, _CONTINUE):
            shown = np.maximum(shown, inside) - np.minimum(shown, inside)
        elif path.operation == _COMBINE:
            shown = np.maximum(shown, inside)
        else:
            shown = times(shown, ~inside if path.operation == _SUBTRACT else inside)
    return ~shown if mask.inverted else shown


def trimmed(pixels: Pixels, box: Box) -> tuple[Pixels, Box] | None:
    """Without its empty rim. None if nothing is left."""
    inner = Pillow.fromarray(pixels[..., 3]).getbbox()
    if inner is None:
        return None
    left, top, right, bottom = inner
    return pixels[top:bottom, left:right], (box[0] + left, box[1] + top, box[0] + right, box[1] + bottom)
