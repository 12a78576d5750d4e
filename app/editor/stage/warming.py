"""The first start after installing. numba compiles on one core, so another process does the rasteriser meanwhile."""

import subprocess
import sys
import threading
from pathlib import Path
from typing import Any, cast

import numpy as np

from app.draw.items import DrawList, one_sprite
from app.draw.materials import Material
from app.raster.render import render
from app.raster.showing import show
from app.resources.image import Image
from app.threads import cores

_SCRIPT = f"import sys; sys.path.insert(0, sys.argv[1]); from {__name__} import draw_one_sprite; draw_one_sprite()"


def draw_one_sprite() -> None:
    image = Image(np.full((4, 4, 4), 255, np.uint8))
    render(DrawList(width=8, height=8, items=(one_sprite("", image, np.eye(2, 3), (1, 1, 1, 1), Material()),)))


def warm_up() -> None:
    """Get `show` ready, so that the window never waits for it. If it was not on disk, neither is the rest."""
    kernel = cast(Any, show)
    first = not kernel.signatures
    show((0, 0), (0, 0), (0, 0), (0, 0, 0, 0), 0, 0)
    if first and kernel.stats.cache_misses and cores() > 1 and not getattr(sys, "frozen", False):
        threading.Thread(target=compile_elsewhere, name="warming", daemon=True).start()


def compile_elsewhere() -> bool:
    """It leaves its code in the cache on disk. If it fails, the stage compiles that itself."""
    # -P keeps the working folder, which may hold anything, out of the imports.
    command = [sys.executable, "-P", "-c", _SCRIPT, str(Path(__file__).parents[3])]
    try:
        return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False).returncode == 0
    except OSError:
        return False
