"""GIF, APNG and WebP. Pillow keeps every frame of an animation in memory, so it encodes one at a time here.

PyAV can stream them, but its lossless APNG and WebP do not read back as the frames that went in (the premultiplied
chest is 64/255 and 255/255 off), and its GIF needs as much code as this one.
"""

import io
import struct
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

import numpy as np
from PIL import GifImagePlugin, Image, ImageSequence

from app.errors import EmberstageError
from app.record import png
from app.record.capture import Capture
from app.record.pixels import bled
from app.record.spans import Span
from app.resources.image import Pixels

_CLEAR = 255
_WEBP_SIDE = 16_383
_TOO_SHORT = 10


def gif_delays(span: Span) -> dict[int, int]:
    """In hundredths of a second. Browsers play a delay of 1 as 10."""
    return span.delays(100, shortest=2)


def write_gif(capture: Capture, span: Span, path: Path) -> None:
    delays = gif_delays(span)
    if len(delays) < len(span.frames):
        capture.report.warnings.append("GIF plays at most 50 frames a second, so some frames were left out")
    soft = False
    with path.open("wb") as file:
        file.write(b"GIF89a" + struct.pack("<HHBBB", *capture.window[2:], 0x80, 0, 0) + bytes(6))
        if span.loop:
            file.write(b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0")
        for frame, pixels in capture.frames(span, straight=True):
            if frame in delays:
                soft = soft or bool(((pixels[..., 3] > 0) & (pixels[..., 3] < 255)).any())
                settings = {"duration": delays[frame] * 10, "disposal": 2, "transparency": _CLEAR}
                parts = GifImagePlugin.getdata(_paletted(pixels), (0, 0), include_color_table=True, **settings)
                file.writelines(parts)
                # Pillow hands every caller the same list.
                parts.clear()
        file.write(b";")
    if soft:
        capture.report.warnings.append(
            "GIF has no partial transparency, so soft edges are cut at half alpha; a solid background keeps them"
        )


def _paletted(pixels: Pixels) -> Image.Image:
    solid = pixels[..., 3] >= 128
    indices = np.full(solid.shape, _CLEAR, np.uint8)
    palette: list[int] = []
    if solid.any():
        reduced = Image.fromarray(pixels[solid][None, :, :3]).quantize(_CLEAR, Image.Quantize.MAXCOVERAGE)
        indices[solid], palette = np.asarray(reduced)[0], (reduced.getpalette() or [])[: 3 * _CLEAR]
    picture = Image.fromarray(indices)
    picture.putpalette(bytes(palette).ljust(768, b"\0"))
    return picture


def _warn_of_short_delays(capture: Capture, span: Span, milliseconds: Fraction | int) -> None:
    # Browsers drop a delay's fraction of a millisecond.
    if int(milliseconds) <= _TOO_SHORT and len(span.frames) > 1:
        capture.report.warnings.append(
            f"at {float(span.fps):g} frames a second some delays are {_TOO_SHORT} ms or less, which browsers play as "
            "100 ms; use --fps 90 or lower, or a video format"
        )


def write_apng(capture: Capture, span: Span, path: Path) -> None:
    size = capture.window[2:]
    # Both parts of the fraction are 16 bits wide.
    delay = Fraction(1 / span.fps).limit_denominator(min(65_535, int(65_535 * span.fps)))
    _warn_of_short_delays(capture, span, delay * 1000)
    with path.open("wb") as file:
        file.write(png.header(*size) + png.chunk(b"acTL", struct.pack(">II", len(span.frames), not span.loop)))
        for index, (_, pixels) in enumerate(capture.frames(span)):
            control = struct.pack(">5I2H2B", max(2 * index - 1, 0), *size, 0, 0, *delay.as_integer_ratio(), 0, 0)
            kind, number = (b"fdAT", struct.pack(">I", 2 * index)) if index else (b"IDAT", b"")
            file.write(png.chunk(b"fcTL", control) + png.chunk(kind, number + png.deflated(pixels)))
        file.write(png.chunk(b"IEND"))


def write_webp(capture: Capture, span: Span, path: Path) -> None:
    if max(capture.window[2:]) > _WEBP_SIDE:
        raise EmberstageError(f"WebP is limited to {_WEBP_SIDE:,} px a side")
    size = b"".join((side - 1).to_bytes(3, "little") for side in capture.window[2:])
    delays = span.delays(1000)
    _warn_of_short_delays(capture, span, min(delays.values()))
    with path.open("wb") as file:
        file.write(b"RIFF\0\0\0\0WEBP" + _riff(b"VP8X", b"\x12\0\0\0" + size))
        file.write(_riff(b"ANIM", struct.pack("<IH", 0, not span.loop)))
        for frame, pixels in capture.frames(span):
            if frame in delays:
                # The last byte makes a frame replace the one before, rather than blend with it.
                place = bytes(6) + size + delays[frame].to_bytes(3, "little") + b"\2"
                file.write(_riff(b"ANMF", place + _webp_picture(pixels, capture)))
        length = file.tell() - 8
        if length >> 32:
            raise EmberstageError("a WebP file is limited to 4 GB")
        file.seek(4)
        file.write(struct.pack("<I", length))


def _riff(kind: bytes, data: bytes) -> bytes:
    return kind + struct.pack("<I", len(data)) + data + bytes(len(data) % 2)


def _webp_picture(pixels: Pixels, capture: Capture) -> bytes:
    """The chunks of a still WebP that hold its pixels."""
    lossless = capture.options.quality == 100
    buffer = io.BytesIO()
    picture = Image.fromarray(bled(pixels) if capture.straight and not lossless else pixels)
    # A higher method takes far longer over a lossy picture, for a few percent of its bytes.
    quality, method = (30, 4) if lossless else (capture.options.quality, 2)
    picture.save(buffer, "WEBP", lossless=lossless, quality=quality, method=method, exact=True)
    data = buffer.getvalue()[12:]
    return data[18:] if data.startswith(b"VP8X") else data


def read(path: Path, span: Span) -> Iterator[tuple[int, Pixels]]:
    with Image.open(path) as animation:
        frames = gif_delays(span) if animation.format == "GIF" else span.frames
        for frame, picture in zip(frames, ImageSequence.Iterator(animation), strict=False):
            yield frame, np.asarray(picture.convert("RGBA"))
