"""The rasteriser beside Mesa's llvmpipe: `python -m benchmarks.raster`.

Each time covers clearing, drawing and reading 8-bit pixels. The contenders take turns, and the median is shown.
"""

import argparse
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import count

import numpy as np

from app.draw.items import Meshes, Sprites
from app.effect.effect import Effect
from app.raster.render import render
from benchmarks.llvmpipe import Llvmpipe
from benchmarks.scenes import SIDE, TIME, Scene, scenes

TOLERANCE = 3.0
"""The mean difference allowed, out of 255, between averages of 4 × 4 pixels: llvmpipe's edges are hard."""


def medians(rounds: int, *contenders: Callable[[], object]) -> list[float]:
    """In milliseconds, after one round to warm up."""
    times: list[list[float]] = [[] for _ in contenders]
    for _ in range(rounds + 1):
        for contender, own in zip(contenders, times, strict=True):
            start = time.perf_counter()
            contender()
            own.append((time.perf_counter() - start) * 1000)
    return [statistics.median(own[1:]) for own in times]


def compare(scene: Scene, peer: Llvmpipe, rounds: int) -> bool:
    """Print a row, and say whether the pictures agree."""
    effect = Effect(scene.project)
    frame = effect.draw_list(TIME)
    (batch,) = frame.items
    assert isinstance(batch, Sprites | Meshes)
    theirs, ours = peer.drawing(batch), partial(render, frame, threads=1)
    wanted = theirs().astype(float)
    errors, drawn = ours() - wanted, wanted[..., 3] > 0
    cells = errors.reshape(SIDE // 4, 4, SIDE // 4, 4, 4).mean(axis=(1, 3))
    difference = float(abs(cells)[drawn[::4, ::4]].mean())
    row = f"{scene.name:26}{abs(errors)[drawn].mean():6.2f}{difference:6.2f}"
    if rounds:
        steps = count(1)

        def whole() -> object:
            return render(effect.draw_list(next(steps) / 60), straight=True, threads=1)

        other, one, two, played = medians(rounds, theirs, ours, partial(render, frame, threads=2), whole)
        row += f"{other:10.1f}{one:8.1f}{other / one:7.1f}×{scene.target:7.1f}×{one / two:10.2f}×{other / played:9.1f}×"
    print(row + ("" if difference <= TOLERANCE else "  THE PICTURES DIFFER"), flush=True)
    return difference <= TOLERANCE


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only check that the pictures agree, and time nothing")
    parser.add_argument("--rounds", type=int, default=15, help="timed frames for each scene")
    options = parser.parse_args()
    peer, rounds = Llvmpipe(SIDE), 0 if options.check else options.rounds
    print(f"{SIDE} × {SIDE}; {peer.name}; numpy {np.__version__}")
    print(
        f"{'scene':26}{'diff':>6}{'4×4':>6}"
        + ("  llvmpipe    ours   ratio  target  2 threads  with sim" if rounds else "")
    )
    agreed = [compare(scene, peer, rounds) for scene in scenes()]
    return 0 if all(agreed) else 1


if __name__ == "__main__":
    sys.exit(main())
