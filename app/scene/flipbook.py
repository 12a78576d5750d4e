"""Which frame of a flipbook shows, and where it is in the image."""

from typing import Any

import numpy as np

from app.arrays import Floats, Ints
from project_schema.appearance import Flipbook, GridFlipbook, StepFlipbook


def frame_count(book: Flipbook, images: int) -> int:
    """`images` is the length of the list of images."""
    if isinstance(book, GridFlipbook):
        remaining = max(book.columns * book.rows - book.start, 1)
        return min(book.count or remaining, remaining)
    return book.count if isinstance(book, StepFlipbook) else max(images, 1)


def frame_at(book: Flipbook, count: int, age: Floats, life: Floats, first: Any = 0) -> Floats:
    """The frame, with the fraction towards the next. `life` is the share of the lifetime that has passed."""
    played = age * book.rate if book.rate is not None else np.minimum(life * count, count - 1e-6)
    # The nudge keeps a frame that starts exactly now from rounding down to the one before.
    frame: Floats = np.asarray(played + first + 1e-9)
    return frame % count if book.loop else np.minimum(frame, count - 1)


def frame_uv(book: Flipbook, frame: Ints, width: Any, height: Any) -> Floats:
    """Left, top, right and bottom of whole frames, from 0 to 1, in images of a width and height in pixels."""
    if isinstance(book, GridFlipbook):
        row, column = np.divmod(np.minimum(frame + book.start, book.columns * book.rows - 1), book.columns)
        return np.asarray(np.stack([column, row, column + 1, row + 1], axis=-1) / ((book.columns, book.rows) * 2))
    if isinstance(book, StepFlipbook):
        left, top = book.origin[0] + frame * book.step[0], book.origin[1] + frame * book.step[1]
        right, bottom = left + book.size[0], top + book.size[1]
        return np.stack([left / width, top / height, right / width, bottom / height], axis=-1)
    return np.broadcast_to([0.0, 0.0, 1.0, 1.0], (*np.shape(frame), 4)).copy()
