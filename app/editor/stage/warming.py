"""Shortens the first start after installing. numba uses one core, so a second process compiles the rasteriser."""

import subprocess
import sys
import threading
from dataclasses import replace
from pathlib import Path

import numpy as np

from app.draw.items import DrawList, Glow, Group, one_sprite
from app.draw.materials import Flowing, Material
from app.draw.renderer import Renderer
from app.editor.stage.blit import blit
from app.effect.devices import default_renderer
from app.kernels.jit import has_run, was_compiled_and_saved
from app.kernels.threads import cores
from app.resources.image import Image

_SCRIPT = f"import sys; sys.path.insert(0, sys.argv[1]); from {__name__} import draw_samples; draw_samples()"


def draw_samples(renderer: Renderer | None = None) -> None:
    """The features that most effects use, commonest first."""
    image = Image(np.full((4, 4, 4), 255, np.uint8))
    sprite = one_sprite("", image, np.eye(2, 3), (2, 2, 2, 1), Material())
    flow = Flowing(map=image, reach=np.ones((1, 2)), phase=np.zeros(1))
    flowing, masked = replace(sprite, material=Material(flow=flow)), Group(node="", items=(sprite,), mask=(sprite,))
    glow = Glow(node="", threshold=0.0, radius=4.0, color=(1.0, 1.0, 1.0))
    for item in (sprite, sprite.as_meshes(), masked, flowing, glow):
        (renderer or default_renderer()).render(DrawList(width=8, height=8, items=(sprite, item)))


def warm_up() -> None:
    """Load `blit`, so that the window never waits for it.

    If it had to be compiled, the cache is empty, so another process starts compiling the rasteriser.
    """
    first = not has_run(blit)
    blit((0, 0), (0, 0), (0, 0), (0, 0, 0, 0), 0, 0)
    unsaved = first and was_compiled_and_saved(blit)
    if unsaved and cores() > 1 and not getattr(sys, "frozen", False):
        threading.Thread(target=compile_elsewhere, name="warming", daemon=True).start()


def compile_elsewhere() -> bool:
    """Fill the cache on disk from another process. If that fails, the stage compiles the kernels itself."""
    # -P keeps the working folder, which may hold anything, out of the imports.
    command = [sys.executable, "-P", "-c", _SCRIPT, str(Path(__file__).parents[3])]
    try:
        return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False).returncode == 0
    except OSError:
        return False
