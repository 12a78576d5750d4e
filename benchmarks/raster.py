"""Draw list to 8-bit pixels on one thread, beside Mesa's llvmpipe, Skia's drawAtlas and pygame's rotozoom.

Each time covers clearing, drawing and reading the pixels. The contenders take turns, and medians are compared.
"""

from functools import partial
from itertools import count

import numpy as np
import pygame

from app.draw.items import Meshes, Sprites
from app.effect.effect import Effect
from app.raster.renderer import Rasteriser
from app.resources.image import Pixels
from benchmarks.llvmpipe import Llvmpipe
from benchmarks.others import draw_atlas, rotozoom
from benchmarks.scenes import SIDE, TIME, Scene, scenes
from benchmarks.timing import medians

ROUNDS = 15
TOLERANCE = 3.0
"""The mean difference allowed, out of 255, between averages of 4 × 4 pixels: llvmpipe's edges are hard."""


def _difference(ours: Pixels, theirs: Pixels, cell: int) -> float:
    errors = (ours - theirs.astype(float)).reshape(SIDE // cell, cell, SIDE // cell, cell, 4).mean(axis=(1, 3))
    return float(abs(errors)[theirs[::cell, ::cell, 3] > 0].mean())


def _compare(scene: Scene, peer: Llvmpipe) -> bool:
    """Print a row, and say whether the pictures agree."""
    effect, steps = Effect(scene.project), count(1)
    frame = effect.draw_list(TIME)
    (batch,) = frame.items
    assert isinstance(batch, Sprites | Meshes)
    theirs, ours = peer.drawing(batch), partial(Rasteriser(1).render, frame)
    difference = _difference(ours(), theirs(), 4)

    def whole() -> object:
        return Rasteriser(1).render(effect.draw_list(next(steps) / 60), straight=True)

    other, one, two, played = medians(ROUNDS, theirs, ours, partial(Rasteriser(2).render, frame), whole)
    row = f"{scene.name:24}{_difference(ours(), theirs(), 1):5.1f}{difference:5.1f}{other:9.1f}{one:7.1f}"
    row += f"{other / one:7.1f}×{scene.target:6.1f}×{one / two:9.2f}×{other / played:8.1f}×"
    if isinstance(batch, Sprites) and not batch.material.features:
        by_skia, by_pygame = draw_atlas(batch, SIDE), rotozoom(batch, SIDE)
        from_pygame = np.frombuffer(pygame.image.tobytes(by_pygame(), "RGBA"), np.uint8).reshape(SIDE, SIDE, 4)
        own, *times = medians(3, ours, by_skia, by_pygame)
        for milliseconds, pixels in zip(times, (by_skia(), from_pygame), strict=True):
            row += f"{milliseconds / own:7.1f}× ({_difference(ours(), pixels, 16):4.1f})"
    print(row + ("" if difference <= TOLERANCE else "  THE PICTURES DIFFER"), flush=True)
    return difference <= TOLERANCE


def run() -> bool:
    peer = Llvmpipe(SIDE)
    print(f"{SIDE} × {SIDE}; {peer.name}; the target for all of image() is 5×")
    print("in brackets, the difference between averages of 16 × 16 pixels")
    print(f"{'':24} diff  4×4 llvmpipe   ours   ratio target 2 threads  image(){'Skia':>15}{'rotozoom':>15}")
    agreed = [_compare(scene, peer) for scene in scenes()]
    return all(agreed)
