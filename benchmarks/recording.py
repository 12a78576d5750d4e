"""120 PNG frames of 2,000 particles, beside pygame's rotozoom and `image.save`."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pygame
from PIL import Image

import emberstage
from app.draw.items import Sprites
from app.effect.effect import Effect
from app.storage.save import save_project
from benchmarks.others import rotozoom
from benchmarks.scenes import SIDE, scattered
from benchmarks.timing import timed

FRAMES, FPS = 120, 60


def _theirs(folder: Path, effect: Effect) -> float:
    """Only drawing and saving are timed: the peer is handed each frame's sprites."""
    total = 0.0
    for frame in range(FRAMES):
        (batch,) = effect.draw_list(frame / FPS).items
        assert isinstance(batch, Sprites)
        draw = rotozoom(batch, SIDE)
        total += timed(draw) + timed(partial(pygame.image.save, draw(), folder / f"theirs_{frame}.png"))
    return total


def run() -> bool:
    project = scattered(2000, 32, "builtin:glow")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        save_project(project, folder / "fx.ember.yaml")
        emberstage.load(folder / "fx.ember.yaml").record(folder / "warm", fps=1)
        ours = timed(lambda: emberstage.load(folder / "fx.ember.yaml").record(folder / "ours", fps=FPS))
        theirs = _theirs(folder, Effect(project))
        last = (folder / "ours" / f"fx_{FRAMES - 1:04}.png", folder / f"theirs_{FRAMES - 1}.png")
        first, second = (np.array(Image.open(file).getchannel("A").reduce(16), float) for file in last)
    agrees = bool(abs(first - second).mean() < 3)
    print(f"peer {theirs:.0f} ms, ours {ours:.0f} ms on all cores: {theirs / ours:.1f}×, target 10×")
    print("" if agrees else "THE PICTURES DIFFER", end="\n" * (not agrees))
    return agrees
