"""Fills the cache of compiled code after installing. numba uses one core, so a second process works ahead."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

import assets
from app.draw.items import DrawList, Glow, Group, one_sprite
from app.draw.materials import Flowing, Material
from app.draw.renderer import Renderer
from app.draw.ribbons import strips
from app.draw.rig_layers import layers_for
from app.effect.effect import Effect
from app.effect.loading import TEMPLATE, open_project, template_names
from app.kernels.jit import can_be_saved, is_on_disk, no_alloc
from app.kernels.threads import cores
from app.raster.renderer import Rasteriser
from app.resources.image import Image
from app.sim.display.particles import Ribbons

SAMPLER = assets.FOLDER / "sampler.ember.yaml"
_SCRIPT = "import sys; sys.path.insert(0, sys.argv[1]); import {0}; {0}.warm()"


# These two are compiled last, as marks. Like any kernel, they go stale when code that this module imports changes.
@no_alloc
def _drawing_is_ready() -> None:
    pass


@no_alloc
def _all_is_ready() -> None:
    pass


def _samples() -> list[DrawList]:
    """The ways of drawing that most effects use, commonest first."""
    image = Image(np.full((4, 4, 4), 255, np.uint8))
    sprite = one_sprite("", image, np.eye(2, 3), (2, 2, 2, 1), Material())
    flow = Flowing(map=image, reach=np.ones((1, 2)), phase=np.zeros(1))
    flowing, masked = replace(sprite, material=Material(flow=flow)), Group(node="", items=(sprite,), mask=(sprite,))
    glow = Glow(node="", threshold=0.0, radius=4.0, color=(1.0, 1.0, 1.0))
    items = sprite, sprite.as_meshes(), masked, glow, flowing
    return [DrawList(width=8, height=8, items=(sprite, item)) for item in items]


def draw_samples(renderer: Renderer) -> None:
    for frame in _samples():
        renderer.render(frame)


def warm() -> None:
    """What most frames need. Whoever waits starts with the particles, so this starts with drawing."""
    Rasteriser().render(_samples()[0])
    strips(Ribbons(np.zeros(1, np.uint64), np.ones((1, 2, 2)), np.ones((1, 2)), np.ones((1, 2, 4)), np.zeros(1)), 1.0)
    draw_samples(Rasteriser())
    _drawing_is_ready()


def warm_everything(last: Callable[[], object]) -> None:
    warm()
    if hasattr(os, "nice"):
        os.nice(10)
    for file in (str(SAMPLER), *(TEMPLATE + name for name in template_names())):
        opened = open_project(file)
        effect = Effect(opened.project, opened.folder)
        for time in (0.1, min(effect.timeline.duration / 2, 1.0)):
            effect.render(time)
    effect.motion(0.1, 0.1)
    layers_for(np.zeros((1, 4)), np.zeros(1, np.int64))
    last()
    _all_is_ready()


class Warming:
    """The second process, if one is needed."""

    def __init__(self, everything: str | None) -> None:
        """`everything` names the module whose `warm` compiles all that there is."""
        self._process: subprocess.Popen[bytes] | None = None
        mark = _all_is_ready if everything else _drawing_is_ready
        self.is_cold = not is_on_disk(mark)
        """Whether there was anything left to compile."""
        # With one core it would only take turns with the first picture, but the editor has idle time after that.
        if self.is_cold and can_be_saved(mark) and (everything or cores() > 1) and not getattr(sys, "frozen", False):
            # -P keeps the working folder, which may hold anything, out of the imports.
            command = [
                sys.executable,
                "-P",
                "-c",
                _SCRIPT.format(everything or __name__),
                str(Path(__file__).parents[2]),
            ]
            quiet = subprocess.DEVNULL
            with suppress(OSError):
                self._process = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet)

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def wait(self) -> bool:
        """Whether it ran to its end. If it failed, each kernel is compiled when it is first used."""
        return self._process is not None and self._process.wait() == 0

    def stop(self) -> None:
        """Each kernel is saved whole or not at all, so the next run goes on from here."""
        if self._process:
            self._process.kill()
            self._process.wait()


@contextmanager
def warming(everything: str | None = None) -> Iterator[Warming]:
    helper = Warming(everything)
    try:
        yield helper
        if helper.is_cold and not everything:
            # The work has compiled what it needs. A later, short run would only start a helper and stop it again.
            _drawing_is_ready()
    finally:
        helper.stop()
