"""Grids of vectors, from FGA files and flow maps. A flat grid is ny × nx × 2, row 0 at the bottom, +y up."""

import math
import re
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from app.encoding import decode_text
from app.errors import EmberstageError
from app.resources.image import Pixels

Vectors: TypeAlias = NDArray[np.float64]
MAX_FGA_BYTES = 128 << 20
LARGEST = 1e6
_HEADER = 9
_CHUNK = 1 << 20


def _numbers(text: str) -> Vectors:
    # Some writers cut numbers short, which can leave the start of an exponent.
    words = re.sub(r"(?<=[\d.])[eE][-+]?(?![-+\d])", "", text).replace(",", " ").split()
    numbers = np.empty(len(words))
    for index, word in enumerate(words):
        try:
            numbers[index] = float(word)
        except ValueError:
            raise EmberstageError(f"it is not an FGA vector field: {word[:20]!r} is not a number") from None
    return numbers


def _all_numbers(text: str) -> Vectors:
    """Read in pieces, so that a large file never becomes millions of strings at once."""
    pieces, start, gap = [np.empty(0)], 0, re.compile(r"[,\s]|$")
    while start < len(text):
        found = gap.search(text, min(start + _CHUNK, len(text)))
        end = found.end() if found else len(text)
        pieces.append(_numbers(text[start:end]))
        start = end
    return np.concatenate(pieces)


def read_fga(data: bytes) -> Vectors:
    """nz × ny × nx × 3. Numbers after the last vector are ignored."""
    text = decode_text(data, "replace")[0]
    if re.match(r"(\s|#[^\n]*\n)*+(model|module|type)\b", text[:4096]):
        raise EmberstageError("it seems to be an OpenFGA authorisation model, not an FGA vector field")
    numbers = _all_numbers(text)
    if len(numbers) < _HEADER:
        cause = "is too short: it ends within the sizes and the box" if len(numbers) else "is empty"
        raise EmberstageError(f"the FGA file {cause}")
    if not np.isfinite(numbers).all():
        raise EmberstageError("the FGA file holds a number that is not finite")
    sizes = numbers[:3]
    if (sizes < 1).any() or (sizes > MAX_FGA_BYTES).any() or (sizes % 1).any():
        raise EmberstageError("it is not an FGA vector field: its first three numbers are not counts of samples")
    nx, ny, nz = (int(size) for size in sizes)
    needed = _HEADER + 3 * nx * ny * nz
    if len(numbers) < needed:
        counts = f"{nx} × {ny} × {nz} samples need {needed:,} numbers, and it has {len(numbers):,}"
        raise EmberstageError(f"the FGA file is too short: {counts}")
    return numbers[_HEADER:needed].reshape(nz, ny, nx, 3).clip(-LARGEST, LARGEST)


def fga_text(vectors: Vectors, width: float, height: float) -> str:
    """A flat grid, whose outer samples lie on a box of that size."""
    rows, columns, _ = vectors.shape
    box = [f"{side * width / 2:.6g},{side * height / 2:.6g},{side * 0.5}," for side in (-1, 1)]
    samples = (f"{x:.4f},{y:.4f},0," for x, y in vectors.reshape(-1, 2).tolist())
    return "\n".join([f"{columns},{rows},1,", *box, *samples, ""])


def cut(field: Vectors, plane: str, share: float) -> Vectors:
    """A flat grid from a solid one, `share` of the way along the third axis."""
    right, up = ("xyz".index(axis) for axis in plane)
    layers = np.moveaxis(field, right + up - 1, 0)[..., [right, up]]
    place = share * (len(layers) - 1)
    below, above = layers[math.floor(place)], layers[math.ceil(place)]
    return np.ascontiguousarray(below + (above - below) * (place % 1))


def from_flow_map(pixels: Pixels) -> Vectors:
    """Red 0 is right and 255 left; green 0 is up and 255 down; 128 is exactly still."""
    return np.ascontiguousarray(((128.0 - pixels[::-1, :, :2]) / 127).clip(-1, 1))


def to_flow_map(vectors: Vectors) -> Pixels:
    """The inverse of `from_flow_map`: solid, with no blue."""
    pixels = np.zeros((*vectors.shape[:2], 4), dtype=np.uint8)
    pixels[..., :2] = np.rint(128 - 127 * vectors[::-1].clip(-1, 1))
    pixels[..., 3] = 255
    return pixels
