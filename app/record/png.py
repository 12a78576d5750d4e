"""A fast PNG writer: the Up filter and one quick deflate, which frees the GIL."""

import struct
from pathlib import Path

import numpy as np
from PIL.PngImagePlugin import PngImageFile

from app.resources.image import Pixels

try:
    from isal.isal_zlib import compress, crc32
except ImportError:  # It has no wheel for Windows on ARM.
    from zlib import compress, crc32

_UP = 2


def chunk(kind: bytes, data: bytes = b"") -> bytes:
    return struct.pack(">I4s", len(data), kind) + data + struct.pack(">I", crc32(data, crc32(kind)))


def header(width: int, height: int) -> bytes:
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))


def deflated(pixels: Pixels) -> bytes:
    rows = pixels.reshape(len(pixels), -1)
    filtered = np.empty((len(rows), rows.shape[1] + 1), np.uint8)
    filtered[:, 0] = _UP
    filtered[0, 1:] = rows[0]
    np.subtract(rows[1:], rows[:-1], out=filtered[1:, 1:])
    return compress(filtered.data, 1)


def write_png(path: Path, pixels: Pixels) -> None:
    path.write_bytes(header(pixels.shape[1], len(pixels)) + chunk(b"IDAT", deflated(pixels)) + chunk(b"IEND"))


def read_picture(path: Path) -> Pixels:
    """One of our own files, which may be larger than `Image.open` allows."""
    with PngImageFile(path) as picture:
        return np.asarray(picture)
