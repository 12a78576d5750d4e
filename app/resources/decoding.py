"""Image files, as people save them."""

import io
import os
import re
import warnings
from contextlib import suppress

import numpy as np
from PIL import Image as Pillow
from PIL import ImageCms, ImageOps, UnidentifiedImageError

from app.encoding import decode_text
from app.errors import EmberstageError
from app.resources.image import Pixels

MAX_SIDE = 16_384
MAX_PIXELS = 8192 * 8192
MAX_SVG_BYTES = 16 << 20
# Named, so that a file's content can never reach a decoder that starts another program.
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "PSD", "DDS", "QOI", "AVIF", "TGA")
_UNITS = {"": 1.0, "px": 1.0, "pt": 96 / 72, "pc": 16.0, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96.0}
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"


def check_size(width: float, height: float) -> None:
    if not (width <= MAX_SIDE and height <= MAX_SIDE and width * height <= MAX_PIXELS):
        raise EmberstageError(
            f"it is {width:,.0f} × {height:,.0f} px, and the limit is {MAX_SIDE:,} px a side and {MAX_PIXELS:,} in all"
        )


def decode_image(data: bytes, *, to_srgb: bool = True) -> Pixels:
    """Straight RGBA, upright. Without `to_srgb` a colour profile is ignored, as it must be for a map of numbers."""
    if not data:
        raise EmberstageError("the file is empty")
    try:
        with warnings.catch_warnings(action="ignore"), Pillow.open(io.BytesIO(data), formats=_FORMATS) as picture:
            check_size(*picture.size)
            upright, profile = ImageOps.exif_transpose(picture), picture.info.get("icc_profile")
            return _in_srgb(upright, profile) if profile and to_srgb else _rgba(upright)
    except UnidentifiedImageError:
        return _decode_svg(data)
    except Pillow.DecompressionBombError:
        raise EmberstageError(f"it has more than the limit of {MAX_PIXELS:,} pixels") from None
    except EmberstageError:
        raise
    except Exception as error:  # Each of Pillow's decoders has its own ways to fail.
        raise EmberstageError(f"the image is damaged ({error})") from None


def _rgba(picture: Pillow.Image) -> Pixels:
    if not picture.mode.startswith(("I", "F")):
        return np.array(picture.convert("RGBA"))
    # Pillow's own conversion clips deep grey to white.
    values = np.nan_to_num(np.asarray(picture))
    pixels = np.full((*values.shape, 4), 255, dtype=np.uint8)
    pixels[..., :3] = np.rint(values * (255.0 if picture.mode == "F" else 1 / 257)).clip(0, 255)[..., None]
    if "transparency" in picture.info:
        pixels[values == picture.info["transparency"], 3] = 0
    return pixels


def _in_srgb(picture: Pillow.Image, profile: bytes) -> Pixels:
    """A profile that is damaged, or is for another kind of picture, is ignored, as browsers ignore it."""
    pixels = _rgba(picture)
    with suppress(OSError, ImageCms.PyCMSError):
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        is_grey = source.profile.xcolor_space == "GRAY"
        colors = picture if picture.mode == "CMYK" else Pillow.fromarray(pixels[..., 0] if is_grey else pixels[..., :3])
        converted = np.asarray(
            ImageCms.profileToProfile(colors, source, ImageCms.createProfile("sRGB"), outputMode="RGB")
        )
        # Each editor has its own copy of sRGB, and converting from that would only add rounding errors.
        if (np.maximum(converted, pixels[..., :3]) - np.minimum(converted, pixels[..., :3])).max() > 1:
            pixels[..., :3] = converted
    return pixels


def _svg_size(root: str) -> tuple[int, int]:
    attributes = dict(re.findall(r"""\s([\w:-]+)\s*=\s*["']([^"']*)""", root))
    box = [float(number) for number in re.findall(_NUMBER, attributes.get("viewBox", "")[:200])[2:4]]
    lengths = (re.fullmatch(rf"({_NUMBER})\s*(\w*)", attributes.get(name, "")[:50]) for name in ("width", "height"))
    width, height = (float(found[1]) * _UNITS.get(found[2], 0.0) if found else 0.0 for found in lengths)
    if len(box) == 2 and min(box) > 0:
        scale = width / box[0] or height / box[1] or 1.0
        width, height = width or box[0] * scale, height or box[1] * scale
    if not (width > 0 and height > 0):
        raise EmberstageError("the SVG has no size: give it a width and a height, or a viewBox")
    check_size(width, height)
    return max(round(width), 1), max(round(height), 1)


def _decode_svg(data: bytes) -> Pixels:
    text = decode_text(data[:MAX_SVG_BYTES], "replace")[0]
    if not text.lstrip().startswith("<"):
        raise EmberstageError("it is not a PNG, JPEG, WebP, TGA, SVG or other known image")
    if len(data) > MAX_SVG_BYTES:
        raise EmberstageError(f"an SVG file may be at most {MAX_SVG_BYTES >> 20} MB")
    root = re.search(r"<svg\b[^>]{0,10000}>", text)
    if root is None:
        raise EmberstageError("it is text, but not an SVG image")
    size = _svg_size(root[0])
    if "viewBox" in root[0]:
        # The decoder does not work out a missing side from the box.
        rest = re.sub(r"""\s(width|height)\s*=\s*["'][^"']*["']""", "", root[0]).removeprefix("<svg")
        text = text.replace(root[0], f'<svg width="{size[0]}" height="{size[1]}"{rest}', 1)
    # pygame is slow to import, and only SVG needs it.
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pygame

    try:
        surface = pygame.image.load_sized_svg(io.BytesIO(text.encode()), size)
    except pygame.error as error:
        raise EmberstageError(f"the SVG is damaged ({error})") from None
    pixels = np.frombuffer(pygame.image.tobytes(surface, "RGBA"), dtype=np.uint8)
    return pixels.reshape(surface.height, surface.width, 4)
