"""How many pictures cover each pixel. A game pays for a picture's empty texels too, so whole shapes count."""

from dataclasses import replace

import numpy as np

from app.draw.items import DrawList, batches
from app.draw.materials import Material
from app.resources.image import Image, Pixels

LEGEND = {
    1: (28, 54, 140),
    2: (30, 130, 190),
    4: (50, 180, 90),
    8: (240, 210, 50),
    16: (225, 50, 40),
    32: (255, 255, 255),
}
"""The colours of some counts. Those in between are blends."""
_LEVELS = 8
"""Of 255, for each layer."""
_SOLID = Image(np.full((1, 1, 4), 255, np.uint8), "solid")


def counted(frame: DrawList) -> DrawList:
    """A frame in which every picture adds the same grey."""
    items = tuple(
        replace(
            batch, images=(_SOLID,), image=0 * batch.image, material=Material(blend="add"),
            color=np.broadcast_to([1, 1, 1, _LEVELS / 255], batch.color.shape).copy(),
        )
        for batch in batches(frame.items)
    )  # fmt: skip
    return replace(frame, background=(0.0, 0.0, 0.0, 1.0), items=items)


def heat_map(grey: Pixels, *, bgra: bool = False) -> Pixels:
    """From the picture of a `counted` frame."""
    colors = np.array([(0, 0, 0), *LEGEND.values()])[:, :: -1 if bgra else 1]
    channels = [np.interp(np.arange(256) / _LEVELS, [0, *LEGEND], channel) for channel in colors.T]
    palette = np.column_stack([*channels, np.full(256, 255)]).round().astype(np.uint8)
    pixels: Pixels = palette.view(np.uint32)[grey[..., 0]].view(np.uint8)
    return pixels
