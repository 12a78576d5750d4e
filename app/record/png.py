"""A fast PNG writer: the Up filter and one quick deflate, which frees the GIL."""

import struct
from pathlib import Path

import numpy as np
from PIL.PngImagePlugin import PngImageFile

from app.resources.image import Pixels

try:
    from isal.isal_zlib import compress, crc32

    # At levels 1 and 2 its bytes depend on where in memory it works, and an export must repeat exactly.
    _QUICK = 0
except ImportError:  # It has no wheel for Windows on ARM.
    from zlib import compress, crc32

    _QUICK = 1

_UP = 2
_SMALL = 3


def chunk(kind: bytes, data: bytes = b"") -> bytes:
    return struct.pack(">I4s", len(data), kind) + data + struct.pack(">I", crc32(data, crc32(kind)))


def header(width: int, height: int) -> bytes:
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))


def deflated(pixels: Pixels, level: int = _QUICK) -> bytes:
    rows = pixels.reshape(len(pixels), -1)
    filtered = np.empty((len(rows), rows.shape[1] + 1), np.uint8)
    filtered[:, 0] = _UP
    filtered[0, 1:] = rows[0]
    np.subtract(rows[1:], rows[:-1], out=filtered[1:, 1:])
    return compress(filtered.data, level)


def write_png(path: Path, pixels: Pixels, level: int = _QUICK) -> None:
    path.write_bytes(header(pixels.shape[1], len(pixels)) + chunk(b"IDAT", deflated(pixels, level)) + chunk(b"IEND"))


def write_page(path: Path, pixels: Pixels) -> None:
    """Pages are few and a game ships them, so they are worth a slower search."""
    write_png(path, pixels, _SMALL)


def read_picture(path: Path) -> Pixels:
    """One of our own files, which may be larger than `Image.open` allows."""
    with PngImageFile(path) as picture:
        return np.asarray(picture)
