"""The code that paints the built-in images. `python -m assets.images.source` paints them again."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from assets.images.source import kit, maps, objects, props, sprites


def all_images() -> Iterator[tuple[str, NDArray[np.uint8]]]:
    for paint in (*sprites.ALL, *kit.ALL, *objects.ALL, *props.ALL, *maps.ALL):
        yield paint.__name__, np.rint(paint().clip(0, 1) * 255).astype(np.uint8)
